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
use crate::physics::halves::Halve;
use crate::physics::simd::each_axis;
use crate::physics::simd::eight::{LANES, Packed, Wide3};

/// With no more slots than this, a step is too short for two threads to share.
const MOST_UNDIVIDED: usize = 400;

/// Reads a slot with its lanes in a new order.
#[derive(Debug, Clone, PartialEq)]
pub struct Shuffle {
    slot: usize,
    /// The byte of the slot that each byte takes.
    bytes: [u8; 4 * LANES],
}

impl Shuffle {
    fn new(slot: usize, source_lane: impl Fn(usize) -> usize) -> Self {
        Self {
            slot,
            bytes: std::array::from_fn(|byte| (4 * source_lane(byte / 4) + byte % 4) as u8),
        }
    }

    #[inline(always)]
    fn of<S: Simd>(&self, simd: S, slot: &Packed) -> Wide3<S> {
        let (bytes, value) = (u8x32::load_array_ref(simd, &self.bytes), slot.load(simd));
        each_axis!(|value| value.swizzle_dyn(bytes))
    }

    /// Shuffles its slot in place, if that is among the `slots` from the `first` on.
    #[inline(always)]
    pub fn apply<S: Simd>(&self, simd: S, first: usize, slots: &mut [Packed]) {
        if let Some(slot) = slots.get_mut(self.slot.wrapping_sub(first)) {
            slot.store(self.of(simd, slot));
        }
    }
}

/// A vector for each of some slots, and for their ghosts.
pub struct WithGhosts<'a> {
    first: usize,
    pub slots: &'a mut [Packed],
    shuffles: &'a [Shuffle],
    ghosts: &'a mut [Packed],
}

impl WithGhosts<'_> {
    #[inline(always)]
    pub fn fill_ghosts<S: Simd>(self, simd: S) {
        for (ghost, shuffle) in self.ghosts.iter_mut().zip(self.shuffles) {
            ghost.store(shuffle.of(simd, &self.slots[shuffle.slot - self.first]));
        }
    }
}

impl Halve for WithGhosts<'_> {
    fn halve(self, middle: usize) -> (Self, Self) {
        let count = self.shuffles.partition_point(|it| it.slot < middle);
        let (slots, ghosts) = (
            self.slots.halve(middle),
            (self.shuffles, self.ghosts).halve(count),
        );
        let half = |first, slots, (shuffles, ghosts)| Self {
            first,
            slots,
            shuffles,
            ghosts,
        };
        (half(0, slots.0, ghosts.0), half(middle, slots.1, ghosts.1))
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
    /// The edges, eight at a time: of all the slots, or of each half of a large ball's.
    pub parts: Vec<Bundles>,
    /// A part, a bundle and a lane that hold each edge.
    pub edge_homes: Vec<[usize; 3]>,
    /// Give the ghosts, which follow the slots, and are in their order.
    pub ghosts: Vec<Shuffle>,
    /// Keep the lanes of a node on a mirror alike, which rounding would part.
    pub twins: Vec<Shuffle>,
    /// −1 in the lanes whose rings run clockwise.
    pub handedness: [f32; LANES],
    /// Where the slots of a large ball are cut in two.
    pub middle: Option<usize>,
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
        let mut members = Vec::from_iter((0..points.len()).map(images).filter(leads));
        // In strips across the octant, so that a slot's neighbours are near it in memory.
        let across = |nodes: &[usize; LANES]| points[nodes[0]].x - points[nodes[0]].y;
        members.sort_by(|a, b| across(a).total_cmp(&across(b)));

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
            .map(|(slot, nodes)| Shuffle::new(slot, |lane| homes[nodes[lane]].1))
            .collect();

        let around = |nodes: &[usize; LANES]| rings[nodes[0]].iter().map(|&node| homes[node]);
        let mut sources =
            Vec::from_iter(members.iter().flat_map(around).filter(|home| home.1 != 0));
        sources.sort_unstable();
        sources.dedup();
        let ghost = |&(slot, flipped): &(usize, usize)| Shuffle::new(slot, |lane| lane ^ flipped);
        let ghosts = sources.iter().map(ghost).collect();
        let mut places = members.clone();
        places.extend(
            (sources.iter())
                .map(|&(slot, flipped)| std::array::from_fn(|lane| members[slot][lane ^ flipped])),
        );
        let count = members.len();
        let place_of = |home| {
            sources
                .binary_search(&home)
                .map_or(home.0, |ghost| count + ghost)
        };
        let neighbours = Vec::from_iter(
            members
                .iter()
                .map(|nodes| around(nodes).map(place_of).collect()),
        );

        let middle = (count > MOST_UNDIVIDED).then_some(count / 2);
        let ends = Vec::from_iter([0].into_iter().chain(middle).chain([count]));
        let part =
            |&[first, end]: &[usize; 2]| Bundles::new(&places, &neighbours, rings, first..end);
        let mut parts = Vec::from_iter(ends.array_windows().map(part));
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
            edge_homes: Bundles::share_out(
                &mut parts,
                rings.iter().map(Vec::len).sum::<usize>() / 2,
            ),
            middle,
            parts,
            members,
            homes,
            ghosts,
            twins,
        }
    }

    /// From a vector for each slot and then for each ghost.
    pub fn with_ghosts<'a>(&'a self, places: &'a mut [Packed]) -> WithGhosts<'a> {
        let (slots, ghosts) = places.split_at_mut(self.members.len());
        WithGhosts {
            first: 0,
            slots,
            shuffles: &self.ghosts,
            ghosts,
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
