//! Spreads a ball's nodes over the SIMD lanes, so that no kernel has to gather.
//!
//! A truncated icosahedron is its own image in the three coordinate planes. The eight images of a node
//! share one *slot*, an octant in each lane, and so have their neighbours in the same slots.
//! A neighbour across a mirror is in another lane, and is read from a *ghost*: a copy of its
//! slot with the lanes exchanged. A node on a mirror is its own image; it fills several lanes,
//! and counts as a share in each.
//!
//! Only the connections have to be symmetric: the ball moves and deforms freely, and a user's shape
//! is laid out as the round one is.

use std::collections::HashMap;

use fearless_simd::{prelude::*, u8x32};

use super::bundles::Bundles;
use crate::Vec3;
use crate::physics::simd::each_axis;
use crate::physics::simd::eight::{LANES, Packed};

/// Copies one slot to another, with its lanes in a new order.
#[derive(Debug, Clone, PartialEq)]
pub struct LaneCopy {
    from: usize,
    to: usize,
    /// The byte of `from` that each byte of `to` takes.
    bytes: [u8; 4 * LANES],
}

impl LaneCopy {
    fn new(from: usize, to: usize, source_lane: impl Fn(usize) -> usize) -> Self {
        Self {
            from,
            to,
            bytes: std::array::from_fn(|byte| (4 * source_lane(byte / 4) + byte % 4) as u8),
        }
    }

    #[inline(always)]
    pub fn apply<S: Simd>(&self, simd: S, slots: &mut [Packed]) {
        let (bytes, value) = (
            u8x32::load_array_ref(simd, &self.bytes),
            slots[self.from].load(simd),
        );
        slots[self.to].store(each_axis!(|value| value.swizzle_dyn(bytes)));
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct Layout {
    /// The node in each lane of each slot.
    pub members: Vec<[usize; LANES]>,
    /// For each slot, one over the number of lanes that each of its nodes fills.
    pub shares: Vec<f32>,
    /// The slot and first lane of each node.
    pub homes: Vec<(usize, usize)>,
    /// The edges, eight at a time.
    pub bundles: Bundles,
    /// Fill the ghosts, which follow the slots.
    pub ghosts: Vec<LaneCopy>,
    /// Keep the lanes of a node on a mirror alike, which rounding would part.
    pub twins: Vec<LaneCopy>,
    /// −1 in the lanes whose rings run clockwise.
    pub handedness: [f32; LANES],
}

impl Layout {
    pub fn new(points: &[Vec3], rings: &[Vec<usize>]) -> Self {
        let mirrors = [0, 1, 2].map(|axis| mirror(points, rings, axis));
        let flips = |lane: usize| {
            mirrors
                .iter()
                .enumerate()
                .filter(move |(axis, _)| lane >> axis & 1 == 1)
                .filter_map(|(_, map)| map.as_ref())
        };
        let images =
            |node: usize| std::array::from_fn(|lane| flips(lane).fold(node, |node, map| map[node]));
        // Lane 0 holds the octant where x, y and z are positive.
        let leads = |members: &[usize; LANES]| {
            members
                .iter()
                .all(|&other| points[other].sum() <= points[members[0]].sum())
        };
        let members: Vec<[usize; LANES]> = (0..points.len()).map(images).filter(leads).collect();

        let mut homes = vec![(0, 0); points.len()];
        for (slot, nodes) in members.iter().enumerate() {
            (0..LANES)
                .rev()
                .for_each(|lane| homes[nodes[lane]] = (slot, lane));
        }
        let repeats =
            |nodes: &[usize; LANES]| nodes.iter().filter(|&&node| node == nodes[0]).count();
        let repeated = members
            .iter()
            .enumerate()
            .filter(|(_, nodes)| repeats(nodes) > 1);
        let twins = repeated
            .map(|(slot, nodes)| LaneCopy::new(slot, slot, |lane| homes[nodes[lane]].1))
            .collect();

        let (mut ghosts, mut ghost_of, mut places) = (Vec::new(), HashMap::new(), members.clone());
        let mut place_of = |&node: &usize| match homes[node] {
            (slot, 0) => slot,
            (slot, flipped) => *ghost_of.entry(node).or_insert_with(|| {
                let ghost = members.len() + ghosts.len();
                ghosts.push(LaneCopy::new(slot, ghost, |lane| lane ^ flipped));
                places.push(std::array::from_fn(|lane| members[slot][lane ^ flipped]));
                ghost
            }),
        };
        let neighbours: Vec<Vec<usize>> = members
            .iter()
            .map(|nodes| rings[nodes[0]].iter().map(&mut place_of).collect())
            .collect();
        Self {
            shares: members
                .iter()
                .map(|nodes| 1.0 / repeats(nodes) as f32)
                .collect(),
            handedness: std::array::from_fn(|lane| {
                if flips(lane).count() % 2 == 0 {
                    1.0
                } else {
                    -1.0
                }
            }),
            bundles: Bundles::new(&places, &neighbours, rings),
            members,
            homes,
            ghosts,
            twins,
        }
    }
}

/// Each node's image in the plane across `axis`, if nodes and springs are symmetric in it.
fn mirror(points: &[Vec3], rings: &[Vec<usize>], axis: usize) -> Option<Vec<usize>> {
    let key = |point: Vec3| point.map(|x| (x * 1e7).round() as i64);
    let node_at: HashMap<_, _> = points
        .iter()
        .enumerate()
        .map(|(node, &point)| (key(point), node))
        .collect();
    let image = |&point: &Vec3| {
        let mut reflected = point;
        reflected[axis] = -point[axis];
        node_at.get(&key(reflected)).copied()
    };
    let images: Vec<usize> = points.iter().map(image).collect::<Option<_>>()?;
    let keeps_springs = |(node, ring): (usize, &Vec<usize>)| {
        ring.iter()
            .all(|&other| rings[images[node]].contains(&images[other]))
    };
    rings
        .iter()
        .enumerate()
        .all(keeps_springs)
        .then_some(images)
}
