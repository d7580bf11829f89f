//! A bounding volume hierarchy: which of many boxes overlap one.

use crate::Vec3;

/// A box along the axes. Its sides may be infinite.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Bounds {
    /// Its least corner.
    pub low: Vec3,
    /// Its greatest.
    pub high: Vec3,
}

impl Bounds {
    /// What holds nothing.
    pub(crate) const EMPTY: Self = Self {
        low: Vec3::new(f64::INFINITY, f64::INFINITY, f64::INFINITY),
        high: Vec3::new(f64::NEG_INFINITY, f64::NEG_INFINITY, f64::NEG_INFINITY),
    };

    /// Round all that is within `reach` of `point`.
    #[inline]
    pub(crate) fn around(point: Vec3, reach: f64) -> Self {
        Self {
            low: point.add_scalar(-reach),
            high: point.add_scalar(reach),
        }
    }

    #[inline]
    pub(crate) fn of(points: impl IntoIterator<Item = Vec3>) -> Self {
        let boxes = points.into_iter().map(|point| Self {
            low: point,
            high: point,
        });
        boxes.fold(Self::EMPTY, Self::union)
    }

    #[inline]
    pub(crate) fn union(self, other: Self) -> Self {
        // Plain comparisons are one instruction each, which `min` and `max` are not.
        Self {
            low: (self.low).zip_map(
                &other.low,
                |ours, theirs| if theirs < ours { theirs } else { ours },
            ),
            high: (self.high).zip_map(
                &other.high,
                |ours, theirs| if theirs > ours { theirs } else { ours },
            ),
        }
    }

    pub(crate) fn grown(self, margin: f64) -> Self {
        Self {
            low: self.low.add_scalar(-margin),
            high: self.high.add_scalar(margin),
        }
    }

    #[inline]
    pub(crate) fn overlaps(&self, other: &Self) -> bool {
        (0..3).fold(true, |so_far, axis| {
            so_far & (self.low[axis] <= other.high[axis]) & (other.low[axis] <= self.high[axis])
        })
    }

    /// Corner 1 is at the greatest x, 2 at the greatest y, and 4 at the greatest z.
    pub(crate) fn corner(&self, index: usize) -> Vec3 {
        Vec3::from_fn(|axis, _| [self.low, self.high][index >> axis & 1][axis])
    }

    pub(crate) fn is_finite(&self) -> bool {
        (self.high - self.low).sum().is_finite()
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
struct Node {
    bounds: Bounds,
    /// The first node that is not below this one.
    next: u32,
    /// For a leaf.
    item: Option<u32>,
}

/// The nodes in depth-first order, so that a search needs no stack.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Tree(Vec<Node>);

impl Tree {
    pub fn new(boxes: impl Iterator<Item = Bounds>) -> Self {
        let mut items: Vec<(u32, Bounds)> = (0..).zip(boxes).collect();
        let mut tree = Self(Vec::with_capacity(2 * items.len()));
        // An endless box would make every one above it endless.
        let endless: Vec<_> = items.extract_if(.., |item| !item.1.is_finite()).collect();
        endless.into_iter().for_each(|item| tree.add(&mut [item]));
        if !items.is_empty() {
            tree.add(&mut items);
        }
        tree
    }

    /// Splits `items` at their median, along the axis on which they are spread the most.
    fn add(&mut self, items: &mut [(u32, Bounds)]) {
        let place = self.0.len();
        self.0.push(Node {
            bounds: (items.iter().map(|item| item.1)).fold(Bounds::EMPTY, Bounds::union),
            next: 0,
            item: (items.len() == 1).then_some(items[0].0),
        });
        if items.len() > 1 {
            let middle = |item: &(u32, Bounds)| item.1.low + item.1.high;
            let spread = Bounds::of(items.iter().map(middle));
            let (axis, half) = ((spread.high - spread.low).imax(), items.len() / 2);
            items.select_nth_unstable_by(half, |a, b| middle(a)[axis].total_cmp(&middle(b)[axis]));
            let (first, second) = items.split_at_mut(half);
            self.add(first);
            self.add(second);
        }
        self.0[place].next = self.0.len() as u32;
    }

    /// The index of each box that overlaps `region`.
    #[inline]
    pub fn overlapping(&self, region: Bounds) -> impl Iterator<Item = usize> {
        let mut place = 0;
        std::iter::from_fn(move || {
            while let Some(node) = self.0.get(place) {
                if !node.bounds.overlaps(&region) {
                    place = node.next as usize;
                    continue;
                }
                place += 1;
                if let Some(item) = node.item {
                    return Some(item as usize);
                }
            }
            None
        })
    }
}
