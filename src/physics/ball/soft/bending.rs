//! A shell's bending: a spring on each node's curvature.
//!
//! The law holds ½·B·((κ₁ + κ₂)² − 2(1 − ν)·κ₁κ₂) for each unit of area. On a closed skin the second
//! term sums to nearly nothing, whatever the shape (Gauss-Bonnet), so only the first is kept. The sum
//! of the curvatures is the cotangent Laplacian of the positions, along the normal.
//!
//! That sum follows the angle of a fold up to about 90° at one node, and falls back to zero as the fold
//! closes. A second term, in the loss of the node's projected area, keeps the energy rising
//! up to 180°. It is of the eighth order in the angle.

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::layout::WithGhosts;
use super::membrane::PerEdge;
use super::nodes::{Kicking, Thrust};
use super::skin::Relaxation;
use super::wall::{PerLane, Ring, VALENCE};
use super::{Framework, Skin, Soft, Wall};
use crate::Vec3;
use crate::physics::simd::eight::{LANES, Packed, Wide, Wide3, splat};
use crate::physics::simd::total;

/// The energy of a node in a fold that has closed, over ½·B. It follows the angle's square within a fifth.
const CLOSED_FOLD: f64 = 9.2;
/// A skin that crumples more finely than its mesh can would fold through itself. So for that energy B is at
/// least this share of C times a node's area, which vanishes as the mesh is refined.
const LEAST_BENDING: f64 = 0.06;

/// What a node with this `area` holds in a closed fold of a `skin`, J.
pub(super) fn closed_fold(skin: &Skin, area: f64) -> f64 {
    let least = LEAST_BENDING * skin.membrane_stiffness() * area;
    0.5 * CLOSED_FOLD * skin.bending_stiffness().max(least)
}

/// How a node lies when the ball is pumped, at a radius of 1.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Curvature {
    /// κ₁ + κ₂
    pub sum: f64,
    /// The length of the volume's gradient there.
    pub projected_area: f64,
}

impl Curvature {
    /// For each node.
    pub(super) fn of_nodes(framework: &Framework) -> Vec<Self> {
        let nodes = &framework.surface.nodes;
        let areas = framework.area_vectors(nodes);
        let of_node = |(node, laplacian): (usize, Vec3)| {
            let outward = areas[node];
            Self {
                sum: -laplacian.dot(&outward.normalize()) / framework.areas[node],
                projected_area: outward.norm(),
            }
        };
        let laplacians = laplacians(framework, nodes).into_iter();
        laplacians.enumerate().map(of_node).collect()
    }
}

fn laplacians(framework: &Framework, points: &[Vec3]) -> Vec<Vec3> {
    let mut sums = vec![Vec3::zeros(); points.len()];
    for edge in &framework.edges {
        let [from, to] = edge.ends;
        let weighted = (points[to] - points[from]) * edge.weight;
        sums[from] += weighted;
        sums[to] -= weighted;
    }
    sums
}

impl Wall {
    /// The energy of bending with the nodes at `points`, J. `crept` gives the change of curvature that
    /// a node's dashpot has taken up, unless they have all relaxed.
    pub(super) fn bending_energy(
        &self,
        framework: &Framework,
        points: &[Vec3],
        crept: impl Fn(usize) -> Option<f64>,
    ) -> f64 {
        let (scale, areas) = (self.radius * self.radius, framework.area_vectors(points));
        let of_node = |(node, laplacian): (usize, Vec3)| {
            let (pumped, area) = (framework.curvatures[node], framework.areas[node] * scale);
            let outward = areas[node] / (pumped.projected_area * scale);
            let square = outward.norm_squared();
            let curvature = -2.0 * laplacian.dot(&outward) / (area * (1.0 + square));
            let change = curvature - pumped.sum / self.radius;
            let unrelaxed = crept(node).map_or(0.0, |crept| change - crept);
            0.5 * self.bending
                * area
                * (change * change + self.relaxing_share * unrelaxed * unrelaxed)
                + self.closed_fold * (1.0 - square).max(0.0).powi(4)
        };
        let laplacians = laplacians(framework, points).into_iter();
        laplacians.enumerate().map(of_node).sum()
    }
}

/// The dashpots on a slot's curvatures.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
#[repr(align(32))]
pub struct Hinges {
    /// The change of curvature that they have taken up, and that which was left in the last step, 1/m.
    pub crept: [f32; LANES],
    unrelaxed: [f32; LANES],
}

/// What a pass over the nodes finds of the skin as a whole.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Survey {
    /// m³
    pub volume: f64,
    /// In the dashpots, J.
    pub loss: f64,
    /// The least distance of the centre behind the skin's tangent plane at any node, m.
    pub least_height: f64,
}

impl Survey {
    pub(super) fn merge(self, other: Self) -> Self {
        Self {
            volume: self.volume + other.volume,
            loss: self.loss + other.loss,
            least_height: self.least_height.min(other.least_height),
        }
    }
}

/// Some slots' springs' pulls, their outward vectors, and how the energy of bending falls with their
/// Laplacians and with those vectors.
pub type Stresses<'a> = (
    &'a mut [Packed],
    &'a mut [Packed],
    WithGhosts<'a>,
    WithGhosts<'a>,
);

/// Sums the springs' pulls on each node, finds its curvature and moment, and lets its
/// dashpot creep.
#[simd]
pub fn bend<S: Simd, C: PerLane>(
    simd: S,
    (soft, wall): (&Soft, &Wall),
    (position, tautness): (&[Packed], &[PerEdge]),
    relaxation: Relaxation,
    (rings, own, hinges, stresses): (&[Ring<C>], &[Packed], &mut [Hinges], Stresses),
) -> Survey {
    let (layout, (pulls, outward, by_laplacian, by_area)) = (&soft.framework.layout, stresses);
    let sixth = Wide::load_array_ref(simd, &layout.handedness) * (1.0 / 6.0);
    let (mut volume, mut loss) = (splat(simd, 0.0), splat(simd, 0.0));
    let mut least_height = splat(simd, f64::INFINITY);
    let outputs = (pulls.iter_mut().zip(&mut *outward)).zip(&mut *by_laplacian.slots);
    for ((ring, here), ((force, outward), laplacian)) in rings.iter().zip(own).zip(outputs) {
        let here = here.load(simd);
        let [mut pull, mut area, mut sum] = [Wide3::zero(simd); 3];
        let mut previous = position[ring.places[VALENCE - 1] as usize].load(simd) - here;
        for at in 0..VALENCE {
            let edge = position[ring.places[at] as usize].load(simd) - here;
            let tautness = &tautness[ring.bundles[at] as usize].0;
            pull = pull.add_scaled(edge, Wide::load_array_ref(simd, tautness));
            sum = sum.add_scaled(edge, ring.weights[at].load(simd));
            area = area.add_cross(previous, edge);
            previous = edge;
        }
        let area = area * sixth;
        let height = here.dot(area);
        volume = height.mul_add(Wide::splat(simd, ring.share), volume);
        least_height = least_height.min(height * ring.inverse_projected_area.load(simd));
        force.store(pull);
        outward.store(area);
        laplacian.store(sum);
    }

    let (force, creep) = (splat(simd, relaxation.force), splat(simd, relaxation.creep));
    let (bending, one) = (splat(simd, wall.bending), splat(simd, 1.0));
    let closing = splat(simd, 8.0 * wall.closed_fold);
    let inputs = (rings.iter().zip(&*outward)).zip(hinges);
    let outputs = by_laplacian.slots.iter_mut().zip(&mut *by_area.slots);
    for (((ring, area), hinges), (by_laplacian, by_area)) in inputs.zip(outputs) {
        let inverse_area = ring.inverse_projected_area.load(simd);
        let (outward, laplacian) = (area.load(simd) * inverse_area, by_laplacian.load(simd));
        let square = outward.dot(outward);
        let inverse_length = splat(simd, 2.0) / (square + one);
        let along = laplacian.dot(outward) * inverse_length;
        let change = -along.mul_add(ring.inverse_area.load(simd), ring.curvature.load(simd));
        let crept = Wide::load_array_ref(simd, &hinges.crept);
        let unrelaxed = change - crept;
        let both = unrelaxed + Wide::load_array_ref(simd, &hinges.unrelaxed);
        hinges.crept = unrelaxed.mul_add(creep, crept).to_array();
        hinges.unrelaxed = unrelaxed.to_array();
        loss = (both * ring.counted_area.load(simd)).mul_add(unrelaxed, loss);
        let moment = unrelaxed.mul_add(force, change) * bending * inverse_length;
        let folded = (one - square).max(0.0);
        let opening = (folded * folded * folded).mul_sub(closing, moment * along);
        by_laplacian.store(outward * moment);
        by_area.store((laplacian * moment).add_scaled(outward, opening) * inverse_area);
    }
    by_laplacian.fill_ghosts(simd);
    by_area.fill_ghosts(simd);
    Survey {
        // Euler's theorem: the volume is a cubic in the positions.
        volume: total(volume) / 3.0,
        loss: total(loss) / 2.0 * wall.bending * relaxation.force * relaxation.creep,
        least_height: f64::from(least_height.reduce_min()),
    }
}

/// Some slots' rings, their own `by_laplacian`, and their springs' pulls and outward vectors.
pub type Pressing<'a, C> = (
    &'a [Ring<C>],
    &'a [Packed],
    (&'a [Packed], &'a [Packed]),
    Kicking<'a>,
);

/// Adds the forces of the moments and of a gauge `pressure`, and applies them all with a `thrust`.
#[simd]
pub fn press_and_kick<S: Simd, C: PerLane>(
    simd: S,
    soft: &Soft,
    [position, by_laplacian, by_area]: [&[Packed]; 3],
    (pressure, thrust): (f64, Thrust),
    (rings, own, (pulls, outward), kicking): Pressing<C>,
) {
    let (by_laplacian, by_area) = (&by_laplacian[..position.len()], &by_area[..position.len()]);
    let sixth = Wide::load_array_ref(simd, &soft.framework.layout.handedness) * (1.0 / 6.0);
    let (pressure, kick) = (splat(simd, pressure), thrust.widen(simd));
    let (slots, here, velocity, kicks) = kicking;
    let own = (here.iter().zip(own)).zip(pulls.iter().zip(outward));
    let states = (slots.iter().zip(velocity)).zip(kicks);
    for ((ring, ((here, own_moment), (pull, area))), ((slot, velocity), kicked)) in
        rings.iter().zip(own).zip(states)
    {
        let mut force = (pull.load(simd).add_scaled(area.load(simd), pressure))
            .add_scaled(own_moment.load(simd), ring.own_weight.load(simd));
        let mut tilting = Wide3::zero(simd);
        let places = ring.places.map(|place| place as usize);
        for at in 0..VALENCE {
            let chord = position[places[(at + VALENCE - 1) % VALENCE]].load(simd)
                - position[places[(at + 1) % VALENCE]].load(simd);
            tilting = tilting.add_cross(chord, by_area[places[at]].load(simd));
            let moment = by_laplacian[places[at]].load(simd);
            force = force.add_scaled(moment, ring.weights[at].load(simd));
        }
        let force = force.add_scaled(tilting, sixth);
        kick.apply(simd, slot, (here, force), velocity, kicked);
    }
}
