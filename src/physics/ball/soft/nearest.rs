//! Finds the nodes that are near a surface, and the point of the skin that is nearest to another.

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;
use smallvec::SmallVec;

use super::{Nodes, Soft};
use crate::Vec3;
use crate::physics::motion::nearest_weights;
use crate::physics::simd::eight::{Wide, Wide3, splat};
use crate::physics::simd::run_kernel;

/// Nearer to the skin than this, m, the way to it is lost in the rounding of the nodes.
const ON_SKIN: f64 = 1e-5;

/// A point that seems deeper inside than this share of the nodes' spacing is where the skin has
/// crossed itself, and is no contact.
const DEEPEST: f64 = 0.25;
/// In a crease the nodes may be this many times their spacing apart.
const MOST_STRETCH: f64 = 2.0;
/// A point is behind a node if the cosine from the skin's normal there is under this.
const BEHIND: f32 = -0.4;
/// Squared distances that are alike within this share are equal.
const TIE: f64 = 1e-9;

/// A point of the skin.
#[derive(Debug, Clone, Copy)]
pub struct SkinPoint {
    /// The corners of its triangle, and their barycentric weights.
    pub nodes: [usize; 3],
    pub weights: [f64; 3],
    /// From the centre.
    pub offset: Vec3,
    pub outward: Vec3,
    /// To the point that it is nearest to; below 0 if that is inside the ball.
    pub distance: f64,
    /// The same from its triangle's plane.
    height: f64,
}

impl Nodes {
    /// The point of the skin that is nearest to one at `offset` from the centre, unless that is
    /// farther off than `within`.
    pub fn nearest_point(&self, soft: &Soft, offset: Vec3, within: f64) -> Option<SkinPoint> {
        let (node, distance) = run_kernel!(nearest_node(soft, self, offset));
        if distance > within + MOST_STRETCH * soft.node_spacing {
            return None;
        }
        // Of the triangles at one edge or corner, that which faces the point most squarely tells
        // which side of a fold it is on.
        let rank = |point: &SkinPoint| point.distance.powi(2) - TIE * point.height.powi(2);
        let in_fan = |node: usize| {
            let bounded = |&at: &usize| (self.bound_on(soft, at, offset).0, at);
            let mut fan =
                SmallVec::<[_; 6]>::from_iter(soft.framework.fans[node].iter().map(bounded));
            fan.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
            let mut best = self.on_triangle(soft, fan.first()?.1, offset);
            for &(bound, at) in &fan[1..] {
                if bound < best.distance.powi(2) * (1.0 + TIE) + TIE * TIE {
                    let point = self.on_triangle(soft, at, offset);
                    best = std::cmp::min_by(best, point, |a, b| rank(a).total_cmp(&rank(b)));
                }
            }
            Some(best)
        };
        // The nearest triangle need not be at the nearest node. Then the fan's best is on its rim.
        let (mut hub, mut best) = (node, in_fan(node)?);
        while (0..3).any(|at| best.nodes[at] == hub && best.weights[at] == 0.0) {
            hub = best.nodes[Vec3::from(best.weights).imax()];
            match in_fan(hub) {
                Some(better) if rank(&better) < rank(&best) => best = better,
                _ => break,
            }
        }
        (-DEEPEST * soft.node_spacing..within)
            .contains(&best.distance)
            .then_some(best)
    }

    /// The other faces round the `nearest` point that face the one at `offset`, and are `within`
    /// reach of it: the other sides of a crease that it lies in.
    pub fn creased_with(
        &self,
        soft: &Soft,
        nearest: &SkinPoint,
        offset: Vec3,
        within: f64,
    ) -> impl Iterator<Item = SkinPoint> {
        let (framework, corners) = (&soft.framework, nearest.nodes);
        let round = (0..3).flat_map(move |at| {
            let is_new = move |&&triangle: &&usize| {
                let nodes = framework.surface.triangles[triangle];
                nodes != corners && !corners[..at].iter().any(|corner| nodes.contains(corner))
            };
            framework.fans[corners[at]].iter().filter(is_new)
        });
        round
            .filter(move |&&triangle| self.bound_on(soft, triangle, offset).1)
            .map(move |&triangle| self.on_triangle(soft, triangle, offset))
            .filter(move |point| {
                !point.weights.contains(&0.0) && point.distance > 0.0 && point.distance < within
            })
    }

    /// The least that the squared distance from `offset` to a `triangle` can be, and whether that point
    /// is right over it or under it. This is far quicker to find than the nearest point.
    #[inline]
    fn bound_on(&self, soft: &Soft, triangle: usize, offset: Vec3) -> (f64, bool) {
        let nodes = soft.framework.surface.triangles[triangle];
        let [a, b, c] = nodes.map(|node| self.offset(soft, node) - offset);
        let face = (b - a).cross(&(c - a));
        let mut outside = 0.0_f64;
        for (from, to) in [(a, b), (b, c), (c, a)] {
            let inward = from.cross(&to).dot(&face);
            if inward < 0.0 {
                outside = outside.max(inward * inward / (to - from).norm_squared());
            }
        }
        let square = (a.dot(&face).powi(2) + outside) / face.norm_squared().max(f64::MIN_POSITIVE);
        (square, outside == 0.0)
    }

    /// The point of one `triangle` that is nearest to one at `offset` from the centre.
    pub fn on_triangle(&self, soft: &Soft, triangle: usize, offset: Vec3) -> SkinPoint {
        let nodes = soft.framework.surface.triangles[triangle];
        let corners @ [a, b, c] = nodes.map(|node| self.offset(soft, node));
        let weights = nearest_weights(corners, offset);
        let point: Vec3 = (0..3).map(|at| corners[at] * weights[at]).sum();
        let face = (b - a)
            .cross(&(c - a))
            .try_normalize(0.0)
            .unwrap_or_default();
        let height = (offset - point).dot(&face);
        let distance = (offset - point).norm().copysign(height);
        SkinPoint {
            nodes,
            weights,
            offset: point,
            outward: if distance.abs() > ON_SKIN {
                (offset - point) / distance
            } else {
                face
            },
            distance,
            height,
        }
    }
}

/// The node that is nearest to `offset` from the centre, and its distance. Those that have the point
/// behind them do not count: in a deep dent they are on the far side of the ball.
#[simd]
fn nearest_node<S: Simd>(simd: S, soft: &Soft, nodes: &Nodes, offset: Vec3) -> (usize, f64) {
    let point = Wide3::splat(simd, offset);
    least_square(
        simd,
        soft,
        #[inline(always)]
        |slot| {
            let (apart, outward) = (
                point - nodes.position[slot].load(simd),
                nodes.work.outward[slot].load(simd),
            );
            let (along, square) = (apart.dot(outward), apart.dot(apart));
            let is_behind =
                (along * along.abs()).simd_lt(square * outward.dot(outward) * -(BEHIND * BEHIND));
            is_behind.select(splat(simd, f64::INFINITY), square)
        },
    )
}

/// The node that has the least of the `squares` of all slots, and the root of that.
#[inline(always)]
pub fn least_square<S: Simd>(
    simd: S,
    soft: &Soft,
    squares: impl Fn(usize) -> Wide<S>,
) -> (usize, f64) {
    let (mut least, mut slots) = (splat(simd, f64::INFINITY), splat(simd, 0.0));
    for slot in 0..soft.slots.len() {
        let square = squares(slot);
        slots = square
            .simd_lt(least)
            .select(splat(simd, slot as f64), slots);
        least = least.min(square);
    }
    let square = least.reduce_min();
    let (squares, slots) = (least.to_array(), slots.to_array());
    let lane = squares.iter().position(|&it| it == square).unwrap_or(0);
    let node = soft.framework.layout.members[slots[lane] as usize][lane];
    (node, f64::from(square).sqrt())
}

/// Gives each node that is farther than `least` from the centre along `direction`.
#[simd]
pub fn nodes_beyond<S: Simd>(
    simd: S,
    soft: &Soft,
    nodes: &Nodes,
    direction: Vec3,
    least: f64,
    take: &mut dyn FnMut(usize),
) {
    let direction = Wide3::splat(simd, direction);
    for (slot, position) in nodes.position[..soft.slots.len()].iter().enumerate() {
        let along = position.load(simd).dot(direction);
        each_node(soft, slot, along.simd_gt(least as f32).to_bitmask(), take);
    }
}

/// Gives the nodes in some `lanes` of a `slot`, each once.
#[inline(always)]
pub fn each_node(soft: &Soft, slot: usize, mut lanes: u64, take: &mut dyn FnMut(usize)) {
    let layout = &soft.framework.layout;
    while lanes != 0 {
        let lane = lanes.trailing_zeros() as usize;
        let node = layout.members[slot][lane];
        // A node on a mirror fills several lanes.
        if layout.homes[node].1 == lane {
            take(node);
        }
        lanes &= lanes - 1;
    }
}
