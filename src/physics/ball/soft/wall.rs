//! A shell's wall: a skin of some size on a framework, as the kernels take it.

use fearless_simd::prelude::*;

use super::bending::{Survey, bend, closed_fold, press_and_kick};
use super::bundles::{Bundles, Link};
use super::framework::Edge;
use super::membrane::stretch;
use super::nodes::Thrust;
use super::skin::Relaxation;
use super::{Framework, Nodes, Skin, Soft};
use crate::Vec3;
use crate::physics::ball::Gas;
use crate::physics::halves::{At, in_halves, nothing};
use crate::physics::simd::eight::{LANES, Wide};
use crate::physics::simd::run_kernel;

/// A node has at most this many neighbours. One with fewer has its last again, with no spring.
pub const VALENCE: usize = 6;

/// A constant of each lane of a slot. On a ball that is its own mirror image, one serves for all.
pub trait PerLane: Copy + Sync {
    fn of(lane: impl Fn(usize) -> f64) -> Self;

    fn load<S: Simd>(&self, simd: S) -> Wide<S>;
}

impl PerLane for f32 {
    fn of(lane: impl Fn(usize) -> f64) -> Self {
        lane(0) as f32
    }

    #[inline(always)]
    fn load<S: Simd>(&self, simd: S) -> Wide<S> {
        Wide::splat(simd, *self)
    }
}

impl PerLane for [f32; LANES] {
    fn of(lane: impl Fn(usize) -> f64) -> Self {
        std::array::from_fn(|at| lane(at) as f32)
    }

    #[inline(always)]
    fn load<S: Simd>(&self, simd: S) -> Wide<S> {
        Wide::load_array_ref(simd, self)
    }
}

/// The ends and the pumped length, m, of a bundle of edges.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Span<C> {
    pub ends: [u32; 2],
    pub length: C,
}

/// The springs of a bundle.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Springs<C> {
    pub wings: [u32; 4],
    /// On its own stretch, and then on its wings', N/m.
    pub stiffnesses: [C; 5],
    /// As pumped, N.
    pub pretension: C,
    /// What each lane counts for in a sum over the ball.
    pub share: f32,
}

/// A slot's neighbours.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Ring<C> {
    pub places: [u32; VALENCE],
    pub bundles: [u32; VALENCE],
    /// The Laplacian's: of each neighbour, and of the node itself.
    pub weights: [C; VALENCE],
    pub own_weight: C,
    /// 1/m²
    pub inverse_area: C,
    pub inverse_projected_area: C,
    /// As pumped, 1/m.
    pub curvature: C,
    /// What each lane counts for in a sum over the ball, and that times its area.
    pub share: f32,
    pub counted_area: C,
}

/// A part's bundles.
#[derive(Debug, Clone, PartialEq)]
pub struct Edges<C> {
    /// Those that pull on a slot, and then those that are only wings.
    pub spans: Vec<Span<C>>,
    pub springs: Vec<Springs<C>>,
}

#[derive(Debug, Clone, PartialEq)]
struct Tables<C> {
    parts: Vec<Edges<C>>,
    rings: Vec<Ring<C>>,
}

#[derive(Debug, Clone, PartialEq)]
enum Constants {
    Mirrored(Tables<f32>),
    Uneven(Tables<[f32; LANES]>),
}

/// Runs `$body` with whichever `$tables` a wall has.
macro_rules! with_tables {
    ($wall:expr, |$tables:ident| $body:expr) => {
        match &$wall.constants {
            Constants::Mirrored($tables) => $body,
            Constants::Uneven($tables) => $body,
        }
    };
}

/// A skin round a gas.
#[derive(Debug, Clone, PartialEq)]
pub struct Wall {
    pub skin: Skin,
    pub gas: Gas,
    /// m
    pub radius: f64,
    /// N·m
    pub bending: f64,
    /// What a node in a closed fold holds, J.
    pub closed_fold: f64,
    /// The relaxing stiffness over the lasting one, and its time, s.
    pub relaxing_share: f64,
    pub relaxation_time: f64,
    /// The stretch that pumping gives, over the pumped length.
    pub prestrain: f64,
    /// The part of the pressure that the panels hold, and not the seams, Pa.
    panel_pressure: f64,
    constants: Constants,
}

impl Wall {
    pub(super) fn new(framework: &Framework, radius: f64, skin: Skin, gas: Gas) -> Self {
        // At rest the sum of tension times length is three times the pressure times the volume.
        let area: f64 = framework.areas.iter().sum();
        let panels = 2.0 * skin.stiffness / (1.0 - skin.poisson) * area;
        let seams: f64 = (framework.edges.iter().zip(&framework.couplings))
            .map(|(edge, coupling)| coupling.seam_stiffness(&skin) * edge.length * edge.length)
            .sum();
        let mut wall = Self {
            skin,
            gas,
            radius,
            bending: skin.bending_stiffness(),
            closed_fold: closed_fold(&skin, area * radius * radius / framework.areas.len() as f64),
            relaxing_share: skin.relaxing_share(),
            relaxation_time: skin.time_to_relax(),
            prestrain: 3.0 * gas.pressure * framework.volume * radius / (panels + seams),
            panel_pressure: gas.pressure * panels / (panels + seams),
            constants: Constants::Mirrored(Tables {
                parts: Vec::new(),
                rings: Vec::new(),
            }),
        };
        wall.constants = if framework.is_mirrored {
            Constants::Mirrored(wall.tables(framework))
        } else {
            Constants::Uneven(wall.tables(framework))
        };
        wall
    }

    /// The square of a rate that no mode is faster than, at this mass for a unit of area. Stretching
    /// is no stiffer than the Laplacian times C, and bending than its square times B.
    pub(super) fn top_rate_squared(&self, framework: &Framework, area_density: f64) -> f64 {
        let (scale, skin) = (self.radius * self.radius, &self.skin);
        let wavenumber_squared = framework.stiffest_mode / scale;
        let of_seam = |(edge, coupling): (&Edge, &super::membrane::Coupling)| {
            4.0 * coupling.seam_stiffness(skin) / (framework.areas[edge.ends[0]] * scale)
        };
        let seams = (framework.edges.iter().zip(&framework.couplings))
            .filter(|(edge, _)| edge.is_seam)
            .map(of_seam);
        let lasting = skin.membrane_stiffness() * wavenumber_squared
            + self.bending * wavenumber_squared * wavenumber_squared
            + seams.fold(0.0, f64::max);
        let tension = self.gas.pressure.abs() * self.radius / 2.0;
        (lasting * (1.0 + self.relaxing_share) + tension * wavenumber_squared) / area_density
    }

    /// At this angular `rate`, rad/s.
    pub(super) fn loss_tangent_at(&self, rate: f64) -> f64 {
        let (phase, share) = (rate * self.relaxation_time, self.relaxing_share);
        share * phase / (1.0 + (1.0 + share) * phase * phase)
    }

    /// Finds the skin's stresses where the `nodes` are, and lets its dashpots creep.
    pub(super) fn strain(&self, soft: &Soft, nodes: &mut Nodes, relaxation: Relaxation) -> Survey {
        let (layout, work) = (&soft.framework.layout, &mut *nodes.work);
        let stresses = (
            &mut work.force[..],
            &mut work.outward[..],
            layout.with_ghosts(&mut work.by_laplacian),
            layout.with_ghosts(&mut work.by_area),
        );
        let position = &nodes.position[..];
        with_tables!(self, |tables| {
            let parts = At(
                1,
                (
                    &tables.parts[..],
                    &mut nodes.dashpots[..],
                    &mut work.strains[..],
                ),
            );
            let slots = (&tables.rings[..], position, &mut nodes.hinges[..], stresses);
            in_halves(
                layout.middle,
                (parts, slots),
                |(At(_, (edges, dashpots, strains)), slots)| {
                    let (dashpots, strains) = (&mut dashpots[0], &mut strains[0]);
                    let loss =
                        run_kernel!(stretch(&edges[0], position, dashpots, strains, relaxation));
                    let around = (position, &strains.tautness[..]);
                    let survey = run_kernel!(bend((soft, self), around, relaxation, slots));
                    Survey {
                        loss: survey.loss + loss,
                        ..survey
                    }
                },
                Survey::merge,
            )
        })
    }

    /// Applies those stresses and a gauge `pressure`.
    pub(super) fn kick(&self, soft: &Soft, nodes: &mut Nodes, pressure: f64, thrust: Thrust) {
        let (position, work) = (&nodes.position[..], &mut *nodes.work);
        let around = [position, &work.by_laplacian, &work.by_area];
        let kicking = (
            &soft.slots[..],
            position,
            &mut nodes.velocity[..],
            &mut work.kicks[..],
        );
        with_tables!(self, |tables| {
            let slots = (
                &tables.rings[..],
                around[1],
                (&work.force[..], &work.outward[..]),
                kicking,
            );
            let of_half =
                |half| run_kernel!(press_and_kick(soft, around, (pressure, thrust), half));
            in_halves(soft.framework.layout.middle, slots, of_half, nothing);
        });
    }

    /// What the skin holds with its nodes at `points`, J, with the dashpots of `nodes` or else relaxed.
    pub(super) fn energy(
        &self,
        framework: &Framework,
        points: &[Vec3],
        nodes: Option<&Nodes>,
    ) -> f64 {
        let stretch = |edge: &Edge| {
            (points[edge.ends[0]] - points[edge.ends[1]]).norm() - edge.length * self.radius
        };
        let stretches = Vec::from_iter(framework.edges.iter().map(stretch));
        let layout = &framework.layout;
        let of_edge = |(index, edge): (usize, &Edge)| {
            let (coupling, stretch) = (&framework.couplings[index], stretches[index]);
            let [own, of_wings @ ..] = coupling.stiffnesses(&self.skin);
            let wings = (coupling.wings.iter().zip(of_wings))
                .map(|(&wing, stiffness)| stiffness * stretches[wing]);
            let tension = own * stretch + wings.sum::<f64>();
            let unrelaxed = nodes.map_or(0.0, |nodes| {
                let [part, bundle, lane] = layout.edge_homes[index];
                let dashpots = &nodes.dashpots[part][bundle];
                (stretch - f64::from(dashpots.stretch[lane]))
                    * (tension - f64::from(dashpots.tension[lane]))
            });
            let pumping = self.prestrain * edge.length * self.radius;
            self.pretension(framework, index) * (stretch + pumping / 2.0)
                + (tension * stretch + self.relaxing_share * unrelaxed) / 2.0
        };
        let crept = |node: usize| {
            let (slot, lane) = layout.homes[node];
            nodes.map(|nodes| f64::from(nodes.hinges[slot].crept[lane]))
        };
        framework.edges.iter().enumerate().map(of_edge).sum::<f64>()
            + self.bending_energy(framework, points, crept)
    }

    /// Of the edge with this `index`, N.
    fn pretension(&self, framework: &Framework, index: usize) -> f64 {
        let edge = &framework.edges[index];
        let seam = framework.couplings[index].seam_stiffness(&self.skin);
        (self.panel_pressure * edge.tension * self.radius + seam * self.prestrain * edge.length)
            * self.radius
    }

    fn tables<C: PerLane>(&self, framework: &Framework) -> Tables<C> {
        let parts = &framework.layout.parts;
        Tables {
            parts: (parts.iter().map(|part| self.edges(framework, part))).collect(),
            rings: (parts.iter().flat_map(|part| self.rings(framework, part))).collect(),
        }
    }

    fn edges<C: PerLane>(&self, framework: &Framework, bundles: &Bundles) -> Edges<C> {
        let spans = bundles.all.iter().map(|bundle| Span {
            ends: bundle.ends,
            length: C::of(|lane| framework.edges[bundle.edges[lane]].length * self.radius),
        });
        let springs = bundles.all[..bundles.pulling].iter().map(|bundle| {
            let stiffness = |lane: usize, wing: Option<u32>| {
                let coupling = &framework.couplings[bundle.edges[lane]];
                let edge = wing.map(|wing| bundles.all[wing as usize].edges[lane]);
                let place = coupling.wings.iter().position(|&own| Some(own) == edge);
                coupling.stiffnesses(&self.skin)[place.map_or(0, |place| place + 1)]
            };
            let wing = |at: usize| at.checked_sub(1).map(|at| bundle.wings[at]);
            Springs {
                wings: bundle.wings,
                stiffnesses: std::array::from_fn(|at| C::of(|lane| stiffness(lane, wing(at)))),
                pretension: C::of(|lane| self.pretension(framework, bundle.edges[lane])),
                share: bundle.share,
            }
        });
        Edges {
            spans: spans.collect(),
            springs: springs.collect(),
        }
    }

    fn rings<C: PerLane>(&self, framework: &Framework, bundles: &Bundles) -> Vec<Ring<C>> {
        let (layout, scale) = (&framework.layout, self.radius * self.radius);
        let rings = bundles
            .slots
            .clone()
            .zip(&bundles.links)
            .map(|(slot, links)| {
                let (nodes, share) = (&layout.members[slot], layout.shares[slot]);
                let weight = |at: usize, lane: usize| {
                    let edge = |link: &Link| bundles.all[link.bundle].edges[lane];
                    (links.get(at)).map_or(0.0, |link| framework.edges[edge(link)].weight)
                };
                let idle = bundles.all.len();
                let curvature = |lane: usize| framework.curvatures[nodes[lane]];
                let area = |lane: usize| framework.areas[nodes[lane]] * scale;
                Ring {
                    places: std::array::from_fn(|at| links[at.min(links.len() - 1)].place as u32),
                    bundles: std::array::from_fn(|at| {
                        links.get(at).map_or(idle, |link| link.bundle) as u32
                    }),
                    weights: std::array::from_fn(|at| C::of(|lane| weight(at, lane))),
                    own_weight: C::of(|lane| -(0..VALENCE).map(|at| weight(at, lane)).sum::<f64>()),
                    inverse_area: C::of(|lane| 1.0 / area(lane)),
                    inverse_projected_area: C::of(|lane| {
                        1.0 / (curvature(lane).projected_area * scale)
                    }),
                    curvature: C::of(|lane| curvature(lane).sum / self.radius),
                    share,
                    counted_area: C::of(|lane| area(lane) * f64::from(share)),
                }
            });
        rings.collect()
    }
}
