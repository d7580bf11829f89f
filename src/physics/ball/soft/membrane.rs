//! A shell's stretching: a spring on each edge, coupled to the others of its two triangles.
//!
//! Three edges' stretches fix a triangle's strain ε, and it holds ½·C·((1 − ν)·ε:ε + ν·(tr ε)²) for
//! each unit of area. Stretches are counted from the pumped lengths, where the springs hold the
//! pressure.

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::bundles::Bundles;
use super::skin::Relaxation;
use super::wall::{Edges, PerLane};
use super::{Framework, Skin};
use crate::physics::simd::eight::{LANES, Packed, Wide, splat};
use crate::physics::simd::total;

/// A seam is this share of the radius wide: 5 mm on a football. Assumed.
const SEAM_WIDTH: f64 = 0.045;

/// How an edge's tension depends on five stretches: its own, and then its wings'.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Coupling {
    /// The other edges of its two triangles.
    pub wings: [usize; 4],
    /// From the term in ε:ε, and from that in (tr ε)².
    pub of_strain: [f64; 5],
    pub of_area: [f64; 5],
    /// What a seam along it would add to its own stiffness, over the skin's.
    pub of_seam: f64,
}

impl Coupling {
    /// For each edge.
    pub(super) fn of_edges(framework: &Framework) -> Vec<Self> {
        let seam = |edge: &super::framework::Edge| Self {
            of_seam: f64::from(edge.is_seam) * SEAM_WIDTH / edge.length,
            ..Self::default()
        };
        let mut couplings = Vec::from_iter(framework.edges.iter().map(seam));
        let mut filled = vec![0; couplings.len()];
        for &corners in &framework.surface.triangles {
            let [a, b, c] = corners.map(|node| framework.surface.nodes[node]);
            let (sides, edges) = ([c - b, a - c, b - a], framework.edges_of(corners));
            let area = sides[0].cross(&sides[1]).norm() / 2.0;
            // A stretch of side k by 1 makes the strain −length·sym(∇λᵢ ⊗ ∇λⱼ), where the λ are the
            // barycentric weights of its ends. This is ∇λᵢ·∇λⱼ.
            let metric = |i: usize, j: usize| sides[i % 3].dot(&sides[j % 3]) / (4.0 * area * area);
            for own in 0..3 {
                let (coupling, filled) = (&mut couplings[edges[own]], &mut filled[edges[own]]);
                for other in 0..3 {
                    let mut place = 0;
                    if other != own {
                        coupling.wings[*filled] = edges[other];
                        *filled += 1;
                        place = *filled;
                    }
                    let scale = area * sides[own].norm() * sides[other].norm();
                    let ([i, j], [p, q]) = ([own + 1, own + 2], [other + 1, other + 2]);
                    coupling.of_strain[place] +=
                        scale * (metric(i, p) * metric(j, q) + metric(i, q) * metric(j, p)) / 2.0;
                    coupling.of_area[place] += scale * metric(i, j) * metric(p, q);
                }
            }
        }
        couplings
    }

    /// N/m, for each of the five.
    pub(super) fn stiffnesses(&self, skin: &Skin) -> [f64; 5] {
        let (membrane, poisson) = (skin.membrane_stiffness(), skin.poisson);
        let mut stiffnesses: [f64; 5] = std::array::from_fn(|at| {
            membrane * ((1.0 - poisson) * self.of_strain[at] + poisson * self.of_area[at])
        });
        stiffnesses[0] += self.seam_stiffness(skin);
        stiffnesses
    }

    /// What its seam adds, N/m.
    pub(super) fn seam_stiffness(&self, skin: &Skin) -> f64 {
        self.of_seam * (skin.seam_stiffness - 1.0) * skin.stiffness
    }
}

/// The dashpots of a bundle of edges.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
#[repr(align(32))]
pub struct Dashpots {
    /// m
    pub stretch: [f32; LANES],
    /// What that stretch would give in the lasting springs, N.
    pub tension: [f32; LANES],
    /// The stretch of the springs behind them in the last step, m.
    unrelaxed: [f32; LANES],
}

/// A number for each edge of a bundle.
#[derive(Debug, Clone, Copy, Default)]
#[repr(align(32))]
pub struct PerEdge(pub [f32; LANES]);

/// Of a part's bundles, and of an idle one.
#[derive(Debug, Clone, Default)]
pub struct Strains {
    /// From the pumped length, m.
    stretches: Vec<PerEdge>,
    /// First one over the length, and then the tension over it, N/m.
    pub tautness: Vec<PerEdge>,
}

impl Strains {
    pub fn new(bundles: &Bundles) -> Self {
        let zeros = vec![PerEdge::default(); bundles.all.len() + 1];
        Self {
            stretches: zeros.clone(),
            tautness: zeros,
        }
    }
}

/// Finds the tautness of each of a part's bundles, and lets its dashpots creep. Returns their loss, J.
#[simd]
pub fn stretch<S: Simd, C: PerLane>(
    simd: S,
    Edges { spans, springs }: &Edges<C>,
    position: &[Packed],
    dashpots: &mut [Dashpots],
    strains: &mut Strains,
    relaxation: Relaxation,
) -> f64 {
    let (stretches, tautness) = (&mut strains.stretches[..], &mut strains.tautness[..]);
    // The root and the division are slow to finish. In a loop of their own many are under way at once.
    for (span, (stretch, inverse)) in spans.iter().zip(stretches.iter_mut().zip(&mut *tautness)) {
        let [from, to] = span.ends;
        let (from, to) = (position[from as usize], position[to as usize]);
        let length = (to.load(simd) - from.load(simd)).length();
        stretch.0 = (length - span.length.load(simd)).to_array();
        inverse.0 = (splat(simd, 1.0) / length).to_array();
    }
    let (force, creep) = (splat(simd, relaxation.force), splat(simd, relaxation.creep));
    let mut loss = splat(simd, 0.0);
    for ((springs, own), (dashpots, tautness)) in
        (springs.iter().zip(&*stretches)).zip(dashpots.iter_mut().zip(tautness))
    {
        let stretch = Wide::load_array_ref(simd, &own.0);
        let mut tension = stretch * springs.stiffnesses[0].load(simd);
        for (&wing, stiffness) in springs.wings.iter().zip(&springs.stiffnesses[1..]) {
            let stretch = Wide::load_array_ref(simd, &stretches[wing as usize].0);
            tension = stretch.mul_add(stiffness.load(simd), tension);
        }
        let crept = Wide::load_array_ref(simd, &dashpots.stretch);
        let eased = Wide::load_array_ref(simd, &dashpots.tension);
        let (unrelaxed, relaxing) = (stretch - crept, tension - eased);
        dashpots.stretch = unrelaxed.mul_add(creep, crept).to_array();
        dashpots.tension = relaxing.mul_add(creep, eased).to_array();
        // The mean of two steps' stretches gives just the work that this scheme does.
        let both = unrelaxed + Wide::load_array_ref(simd, &dashpots.unrelaxed);
        dashpots.unrelaxed = unrelaxed.to_array();
        loss = (both * springs.share).mul_add(relaxing, loss);
        let tension = relaxing.mul_add(force, tension + springs.pretension.load(simd));
        tautness.0 = (tension * Wide::load_array_ref(simd, &tautness.0)).to_array();
    }
    total(loss) / 2.0 * relaxation.force * relaxation.creep
}
