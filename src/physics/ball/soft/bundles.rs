//! Spreads a ball's edges over the SIMD lanes. The eight images of an edge make one *bundle*, which
//! joins two slots or ghosts lane by lane.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::physics::simd::eight::LANES;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Bundle {
    /// Slots or ghosts.
    pub ends: [u32; 2],
    /// The edge in each lane.
    pub edges: [usize; LANES],
    /// On a shell, the bundles that hold the other edges of its two triangles.
    pub wings: [u32; 4],
    /// One over the number of lanes, in all the bundles that pull, which hold each of its edges.
    pub share: f32,
}

/// One end of a bundle.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Link {
    /// The slot or ghost at the other end.
    pub place: usize,
    pub bundle: usize,
}

/// All that a range of slots needs. Two ranges each have their own copy of the bundles between them.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Bundles {
    /// Those that pull on a slot, and then those between two ghosts, which are only wings.
    pub all: Vec<Bundle>,
    /// How many of them pull.
    pub pulling: usize,
    pub slots: Range<usize>,
    /// For each of those, in the order of its ring.
    pub links: Vec<Vec<Link>>,
}

impl Bundles {
    /// `members` are the nodes of the slots and then of the ghosts, `neighbours` the places round each
    /// slot, and `rings` the nodes round each node. Edges are numbered in rising order of their ends.
    pub fn new(
        members: &[[usize; LANES]],
        neighbours: &[Vec<usize>],
        rings: &[Vec<usize>],
        slots: Range<usize>,
    ) -> Self {
        let higher = |node: usize| rings[node].iter().filter(move |&&other| other > node);
        let mut firsts = vec![0];
        (0..rings.len()).for_each(|node| firsts.push(firsts[node] + higher(node).count()));
        let edge_between = |a: usize, b: usize| {
            firsts[a.min(b)] + higher(a.min(b)).filter(|&&other| other < a.max(b)).count()
        };
        let (mut all, mut known) = (Vec::new(), FxHashMap::default());
        let mut between = |all: &mut Vec<Bundle>, a: usize, b: usize| {
            *known.entry([a.min(b), a.max(b)]).or_insert_with(|| {
                all.push(Bundle {
                    ends: [a as u32, b as u32],
                    edges: std::array::from_fn(|lane| {
                        edge_between(members[a][lane], members[b][lane])
                    }),
                    wings: [0; 4],
                    share: 0.0,
                });
                all.len() - 1
            })
        };
        let links = Vec::from_iter(slots.clone().map(|slot| {
            Vec::from_iter(neighbours[slot].iter().map(|&place| Link {
                place,
                bundle: between(&mut all, slot, place),
            }))
        }));
        let pulling = all.len();
        for ring in &links {
            for (at, link) in ring.iter().enumerate() {
                let beside = [at + ring.len() - 1, at + 1].map(|at| ring[at % ring.len()]);
                let is_triangle =
                    |other: &Link| rings[members[link.place][0]].contains(&members[other.place][0]);
                if beside.iter().all(is_triangle) {
                    let [a, b] = beside.map(|other| between(&mut all, link.place, other.place));
                    all[link.bundle].wings =
                        [beside[0].bundle, beside[1].bundle, a, b].map(|wing| wing as u32);
                }
            }
        }
        Self {
            all,
            pulling,
            slots,
            links,
        }
    }

    /// Gives the bundles of all the `parts` their shares. Returns a part, a bundle and a lane for each of so
    /// many edges.
    pub fn share_out(parts: &mut [Self], count: usize) -> Vec<[usize; 3]> {
        let (mut homes, mut repeats) = (vec![[0; 3]; count], vec![0.0; count]);
        for (part, bundles) in parts.iter().enumerate() {
            for (index, bundle) in bundles.all[..bundles.pulling].iter().enumerate() {
                for (lane, &edge) in bundle.edges.iter().enumerate() {
                    homes[edge] = [part, index, lane];
                    repeats[edge] += 1.0;
                }
            }
        }
        let bundles = parts.iter_mut().flat_map(|bundles| &mut bundles.all);
        bundles.for_each(|bundle| bundle.share = 1.0 / repeats[bundle.edges[0]]);
        homes
    }
}
