//! A large body's kernels, on two threads.
//!
//! Whether the work is cut in two goes by the body's size alone, so that its sums are taken in the same
//! order on any number of threads. The halves run side by side only within rayon's pool, where another
//! thread takes one over in a microsecond or two.

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};

use crossbeam_utils::{Backoff, CachePadded};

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
fn side_by_side<A: Send, B: Send>(
    first: impl FnOnce() -> A + Send,
    second: impl FnOnce() -> B + Send,
) -> (A, B) {
    match rayon::current_thread_index() {
        Some(_) => rayon::join(first, second),
        None => (first(), second()),
    }
}

/// What each of two halves tells the other, before its even steps and before its odd ones.
#[derive(Debug, Default)]
pub struct Mail<M>([[CachePadded<Mutex<M>>; 2]; 2]);

impl<M> Mail<M> {
    pub fn all(&mut self) -> impl Iterator<Item = &mut M> {
        let boxes = self.0.as_flattened_mut().iter_mut();
        boxes.map(|it| it.get_mut().unwrap_or_else(PoisonError::into_inner))
    }
}

/// Has two `halves` each take so many steps. Before each `step` they `post` what the other needs of them.
///
/// Their threads wait only for that, which costs less than to meet after every step. The first thread
/// steps both halves until a second one takes its own, so it cannot wait for one that never comes.
pub fn in_lockstep<H: Send, M: Send>(
    halves: [H; 2],
    mail: &mut Mail<M>,
    count: usize,
    post: impl Fn(&H, &mut M) + Sync,
    step: impl Fn(&mut H, &M) + Sync,
) -> [H; 2] {
    let halves = halves.map(|half| CachePadded::new(Mutex::new(half)));
    // A half posts on its even turns, and steps on its odd ones.
    let turns: [CachePadded<AtomicUsize>; 2] = Default::default();
    let turn_of = |side: usize| turns[side].load(Ordering::Acquire);
    let take_turn = |side: usize, half: &mut H| {
        let turn = turn_of(side);
        let letter =
            |of: usize| (mail.0[of][turn / 2 % 2].lock()).unwrap_or_else(PoisonError::into_inner);
        match turn % 2 {
            0 if turn < 2 * count => post(half, &mut letter(side)),
            1 if turn_of(1 - side) >= turn => step(half, &letter(1 - side)),
            _ => return false,
        }
        turns[side].store(turn + 1, Ordering::Release);
        true
    };
    let work = |side: usize| {
        let (mut own, mut is_alone, waiting) = (None, true, Backoff::new());
        while turn_of(side) < 2 * count {
            own = own.or_else(|| halves[side].try_lock().ok());
            if own.as_mut().is_some_and(|half| take_turn(side, half)) {
                waiting.reset();
            } else if is_alone {
                let other = halves[1 - side].try_lock();
                is_alone = other.map(|mut half| take_turn(1 - side, &mut half)).is_ok();
            } else if waiting.is_completed() && halves.iter().any(|half| half.is_poisoned()) {
                return;
            } else {
                waiting.snooze();
            }
        }
    };
    side_by_side(|| work(0), || work(1));
    halves.map(|half| {
        half.into_inner()
            .into_inner()
            .unwrap_or_else(PoisonError::into_inner)
    })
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn halves_in_lockstep_see_each_others_last_step_on_any_number_of_threads() {
        for threads in [1, 2, 4] {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
            let ends = pool.unwrap().install(|| {
                let post = |half: &[u64; 2], letter: &mut u64| *letter = half[0];
                let step = |half: &mut [u64; 2], letter: &u64| {
                    half[0] = half[0].wrapping_mul(half[1]).wrapping_add(*letter);
                };
                in_lockstep([[1, 3], [2, 5]], &mut Mail::default(), 20_000, post, step)
            });
            let in_turn = (0..20_000).fold([1u64, 2], |[a, b], _| {
                [
                    a.wrapping_mul(3).wrapping_add(b),
                    b.wrapping_mul(5).wrapping_add(a),
                ]
            });
            assert_eq!(ends.map(|half| half[0]), in_turn);
        }
    }

    #[test]
    #[should_panic(expected = "torn")]
    fn a_half_that_panics_does_not_leave_the_other_waiting() {
        let step = |(side, steps): &mut (usize, usize), _: &()| {
            *steps += 1;
            assert!(*side == 0 || *steps < 10_000, "torn");
        };
        pooled(true, || {
            in_lockstep(
                [(0, 0), (1, 0)],
                &mut Mail::default(),
                20_000,
                |_, _| (),
                step,
            )
        });
    }
}
