//! A large body's kernels, on two threads.
//!
//! Whether the work is cut in two goes by the body's size alone, so that its sums are taken in the same
//! order on any number of threads. The halves run side by side only within rayon's pool, where another
//! thread takes one over in a fraction of a microsecond.

use std::ops::Range;

use super::Model;
use super::ball::Soft;
use super::net::Net;

/// Data with an entry for each item of the work.
pub trait Halve: Sized + Send {
    fn halve(self, middle: usize) -> (Self, Self);
}

impl<T: Sync> Halve for &[T] {
    fn halve(self, middle: usize) -> (Self, Self) {
        self.split_at(middle)
    }
}

impl<T: Send> Halve for &mut [T] {
    fn halve(self, middle: usize) -> (Self, Self) {
        self.split_at_mut(middle)
    }
}

impl Halve for Range<usize> {
    fn halve(self, middle: usize) -> (Self, Self) {
        (self.start..middle, middle..self.end)
    }
}

/// Data that has a middle of its own.
pub struct At<D>(pub usize, pub D);

impl<D: Halve> Halve for At<D> {
    fn halve(self, _: usize) -> (Self, Self) {
        let (first, second) = self.1.halve(self.0);
        (Self(0, first), Self(0, second))
    }
}

macro_rules! halve_tuples {
    ($(($($part:ident $place:tt),+))+) => {$(
        impl<$($part: Halve),+> Halve for ($($part,)+) {
            fn halve(self, middle: usize) -> (Self, Self) {
                let pairs = ($(self.$place.halve(middle),)+);
                (($(pairs.$place.0,)+), ($(pairs.$place.1,)+))
            }
        }
    )+};
}

halve_tuples!((A 0, B 1) (A 0, B 1, C 2) (A 0, B 1, C 2, D 3) (A 0, B 1, C 2, D 3, E 4));

/// Does the `work` on `data`: all at once, or else on each side of its `middle`, and then `merge`s the results.
#[inline]
pub fn in_halves<D: Halve, R: Send>(
    middle: Option<usize>,
    data: D,
    work: impl Fn(D) -> R + Sync,
    merge: impl FnOnce(R, R) -> R,
) -> R {
    let Some(middle) = middle else {
        return work(data);
    };
    let (first, second) = data.halve(middle);
    let (first, second) = side_by_side(|| work(first), || work(second));
    merge(first, second)
}

/// On two threads, if this one is of rayon's pool.
pub fn side_by_side<A: Send, B: Send>(
    first: impl FnOnce() -> A + Send,
    second: impl FnOnce() -> B + Send,
) -> (A, B) {
    match rayon::current_thread_index() {
        Some(_) => rayon::join(first, second),
        None => (first(), second()),
    }
}

/// For work that has no result.
pub fn nothing((): (), (): ()) {}

/// Does some `work` in the pool if it `has_halves`. Getting there takes as long as a few steps.
pub fn pooled<R: Send>(has_halves: bool, work: impl FnOnce() -> R + Send) -> R {
    match has_halves {
        true => rayon::scope(|_| work()),
        false => work(),
    }
}

impl Model {
    /// Whether any of its bodies is large enough for two threads.
    pub(crate) fn has_halves(&self) -> bool {
        let mut skins = self.balls.iter().filter_map(|launch| launch.ball.soft());
        self.nets.iter().any(Net::is_halved) || skins.any(Soft::is_halved)
    }
}
