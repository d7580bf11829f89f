//! Builds a soft ball's masses and springs from its mesh.

use std::collections::BTreeMap;
use std::f64::consts::PI;

use super::layout::Layout;
use crate::error::bad_input;
use crate::mesh::{Mesh, Surface};
use crate::physics::ball::{Gas, Lattice};
use crate::{Result, Vec3};

/// The share of the stability limit that the step takes.
const STEP_MARGIN: f64 = 0.9;
/// Pumping may stretch a spring by at most this share of its pumped length.
const MOST_PRESTRAIN: f64 = 0.5;

/// The material of a soft ball.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Skin {
    /// N/m: of the membrane for a shell, of each spring for a lattice.
    pub stiffness: f64,
    /// N·s/m, likewise. It resists differences in velocity between neighbours, in any
    /// direction, other than the ball's turning as a whole.
    pub damping: f64,
}

#[derive(Debug, Clone, PartialEq)]
pub(super) enum Filling {
    Gas(Gas),
    Lattice(Lattice),
}

/// A spring between two nodes.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Spring {
    /// Its nodes.
    pub ends: [usize; 2],
    /// N/m
    pub stiffness: f64,
    /// m
    pub rest_length: f64,
}

/// One end of a spring, as the force kernel reads it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Link {
    /// The slot at this end, and the slot or ghost at the other.
    pub own: u32,
    pub other: u32,
    /// N/m
    pub stiffness: f32,
    /// Stiffness times rest length, N.
    pub preload: f32,
}

/// The constants of one slot.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Slot {
    /// Of each of its nodes, 1/kg.
    pub inverse_mass: f32,
    /// What each lane counts for in a sum over the ball, kg.
    pub counted_mass: f32,
    /// How many links it has.
    pub links: u32,
}

/// A ball of masses and springs.
#[derive(Debug, Clone, PartialEq)]
pub struct Soft {
    /// Its nodes and triangles, at radius 1.
    pub surface: Surface,
    /// Its springs, in rising order of their ends.
    pub springs: Vec<Spring>,
    pub(super) filling: Filling,
    pub(super) layout: Layout,
    pub(super) slots: Vec<Slot>,
    /// Slot after slot.
    pub(super) links: Vec<Link>,
    /// Each spring's damping over its stiffness, s.
    pub(super) damping_time: f64,
    /// kg/m²
    pub(super) area_density: f64,
    /// The skin's volume when slack, over its volume when pumped.
    pub(super) slack_volume_share: f64,
    /// Whether all of its nodes are at its radius.
    pub(super) is_sphere: bool,
    /// What the springs and their damping allow, s.
    pub(super) step: f64,
}

/// A ball's nodes and edges before any size or material is put on them.
struct Framework {
    surface: Surface,
    rings: Vec<Vec<usize>>,
    /// In proportion to each node's mass.
    weights: Vec<f64>,
    edges: BTreeMap<[usize; 2], Edge>,
}

#[derive(Clone, Copy, Default)]
struct Edge {
    /// Its stiffness over the skin's.
    stiffness: f64,
    /// In proportion to its tension over its length, when pumped.
    tension: f64,
}

impl Soft {
    /// The `shell` ball: a membrane of triangles round a gas.
    ///
    /// # Errors
    /// Refuses a skin that is too soft for the pressure.
    pub fn shell(
        mesh: &Mesh,
        subdivisions: u32,
        mass: f64,
        radius: f64,
        skin: Skin,
        gas: Gas,
    ) -> Result<Self> {
        let surface = Surface::new(mesh, subdivisions);
        let mut weights = vec![0.0; surface.nodes.len()];
        let mut edges: BTreeMap<_, Edge> = BTreeMap::new();
        for &[a, b, c] in &surface.triangles {
            for [from, to, across] in [[a, b, c], [b, c, a], [c, a, b]] {
                let [leg, other_leg] =
                    [from, to].map(|end| surface.nodes[end] - surface.nodes[across]);
                let area = leg.cross(&other_leg).norm() / 2.0;
                weights[across] += area;
                let edge = edges.entry([from.min(to), from.max(to)]).or_default();
                // Van Gelder 1998: √3/2 on a mesh of equal triangles.
                edge.stiffness += area / (leg - other_leg).norm_squared();
                // The cotangent weights are how an even tension pulls on the edges.
                edge.tension += leg.dot(&other_leg) / area;
            }
        }
        let virial = 3.0 * gas.pressure * surface.volume(&surface.nodes) * radius.powi(3);
        // A membrane's viscosity puts 1/√3 on each edge, where its stiffness puts √3/2.
        let skin = Skin {
            damping: skin.damping * 2.0 / 3.0,
            ..skin
        };
        let rings = surface.rings();
        Self::new(
            Framework {
                surface,
                rings,
                weights,
                edges,
            },
            mass,
            radius,
            skin,
            virial,
            Filling::Gas(gas),
        )
    }

    /// The `lattice` ball: a mass at each corner of the football and a spring along each seam.
    ///
    /// # Errors
    /// Refuses springs that are too soft for the pressure.
    pub fn lattice(mass: f64, radius: f64, skin: Skin, lattice: Lattice) -> Result<Self> {
        let mesh = Mesh::football();
        let count = mesh.vertices.len();
        let mut rings = vec![Vec::new(); count];
        let mut edges = BTreeMap::new();
        for [a, b] in mesh.edges() {
            rings[a].push(b);
            rings[b].push(a);
            edges.insert(
                [a, b],
                Edge {
                    stiffness: 1.0,
                    tension: 1.0,
                },
            );
        }
        let framework = Framework {
            surface: Surface::unrefined(mesh),
            rings,
            weights: vec![1.0; count],
            edges,
        };
        let virial = lattice.strength(radius, count) * count as f64;
        Self::new(
            framework,
            mass,
            radius,
            skin,
            virial,
            Filling::Lattice(lattice),
        )
    }

    /// `virial` is the sum of outward force times radius, J. At rest it equals the sum of
    /// tension times length, which sets the rest lengths that hold the ball at its radius.
    fn new(
        framework: Framework,
        mass: f64,
        radius: f64,
        skin: Skin,
        virial: f64,
        filling: Filling,
    ) -> Result<Self> {
        let Framework {
            surface,
            rings,
            weights,
            edges,
        } = framework;
        let length = |&[a, b]: &[usize; 2]| (surface.nodes[a] - surface.nodes[b]).norm() * radius;
        let tension = virial
            / edges
                .iter()
                .map(|(ends, edge)| edge.tension * length(ends).powi(2))
                .sum::<f64>();
        let prestrain = |edge: &Edge| tension * edge.tension / (skin.stiffness * edge.stiffness);
        let most = edges.values().map(prestrain).fold(0.0, f64::max);
        if most > MOST_PRESTRAIN {
            let needed = (skin.stiffness * most / MOST_PRESTRAIN).ceil();
            return Err(bad_input!(
                "the skin is too soft to hold this pressure; raise `ball.skin.stiffness` to {needed} N/m or lower `ball.pressure_bar`"
            ));
        }
        let spring = |(ends, edge): (&[usize; 2], &Edge)| Spring {
            ends: *ends,
            stiffness: skin.stiffness * edge.stiffness,
            rest_length: length(ends) * (1.0 - prestrain(edge)),
        };
        let springs: Vec<Spring> = edges.iter().map(spring).collect();
        let shrinkage = springs.iter().map(|spring| spring.rest_length).sum::<f64>()
            / edges.keys().map(length).sum::<f64>();

        let mass_per_weight = mass / weights.iter().sum::<f64>();
        let masses: Vec<f64> = weights
            .iter()
            .map(|weight| weight * mass_per_weight)
            .collect();
        let layout = Layout::new(&surface.nodes, &rings);
        let (mut slots, mut links) = (Vec::new(), Vec::new());
        for ((&[node, ..], &share), places) in layout
            .members
            .iter()
            .zip(&layout.shares)
            .zip(&layout.neighbours)
        {
            let mass = masses[node] as f32;
            slots.push(Slot {
                inverse_mass: 1.0 / mass,
                counted_mass: mass * share,
                links: places.len() as u32,
            });
            for (&other, &place) in rings[node].iter().zip(places) {
                let ends = [node.min(other), node.max(other)];
                let Spring {
                    stiffness,
                    rest_length,
                    ..
                } = springs[springs.partition_point(|spring| spring.ends < ends)];
                links.push(Link {
                    own: slots.len() as u32 - 1,
                    other: place as u32,
                    stiffness: stiffness as f32,
                    preload: (stiffness * rest_length) as f32,
                });
            }
        }
        let damping_time = skin.damping / skin.stiffness;
        Ok(Self {
            step: stable_step(&springs, &masses, damping_time),
            area_density: mass / (4.0 * PI * radius * radius),
            is_sphere: surface.nodes.iter().all(|node| node.norm() > 0.995),
            slack_volume_share: shrinkage.powi(3),
            surface,
            springs,
            filling,
            layout,
            slots,
            links,
            damping_time,
        })
    }

    /// The energy in the springs, J, when they push with `firmness` of their stiffness.
    pub(super) fn spring_energy(&self, node: impl Fn(usize) -> Vec3, firmness: f64) -> f64 {
        let energy = |spring: &Spring| {
            let stretch = (node(spring.ends[0]) - node(spring.ends[1])).norm() - spring.rest_length;
            0.5 * spring.stiffness * stretch * stretch * if stretch < 0.0 { firmness } else { 1.0 }
        };
        self.springs.iter().map(energy).sum()
    }
}

/// However the ball is folded, no mode is faster than the fastest one of the same springs
/// all laid along one line. Power iteration finds that one.
fn stable_step(springs: &[Spring], masses: &[f64], damping_time: f64) -> f64 {
    let mut mode: Vec<f64> = (0..masses.len())
        .map(|node| (node as f64 * 2.4).sin() / masses[node])
        .collect();
    let mut next = mode.clone();
    let mut rate_squared = 0.0;
    for _ in 0..60 {
        next.fill(0.0);
        for &Spring {
            ends: [a, b],
            stiffness,
            ..
        } in springs
        {
            let force = stiffness * (mode[a] - mode[b]);
            next[a] += force;
            next[b] -= force;
        }
        next.iter_mut()
            .zip(masses)
            .for_each(|(force, mass)| *force /= mass);
        rate_squared = next
            .iter()
            .zip(masses)
            .map(|(x, mass)| mass * x * x)
            .sum::<f64>()
            .sqrt();
        mode.iter_mut()
            .zip(&next)
            .for_each(|(old, new)| *old = new / rate_squared);
    }
    // The leapfrog is stable while ω²·dt² + 2·ω²·τ·dt < 4.
    STEP_MARGIN * ((damping_time * damping_time + 4.0 / rate_squared).sqrt() - damping_time)
}
