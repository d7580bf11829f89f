//! Finds the next ball to act, and the balls near one, without going through them one by one.

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use crate::physics::simd::run_kernel;
use crate::physics::simd::sixteen::{LANES, Wide};

/// A time for each ball, as a tournament: each entry is the earlier of the two below it.
#[derive(Debug, Default)]
pub struct Times(Vec<(f64, usize)>);

impl Times {
    pub fn new(balls: usize) -> Self {
        Self(vec![(f64::INFINITY, 0); 2 * balls.next_power_of_two()])
    }

    pub fn set(&mut self, ball: usize, t: f64) {
        let mut place = self.0.len() / 2 + ball;
        self.0[place] = (t, ball);
        while place > 1 {
            place /= 2;
            let (left, right) = (self.0[2 * place], self.0[2 * place + 1]);
            self.0[place] = if right.0 < left.0 { right } else { left };
        }
    }

    /// The earliest time, and the first ball that has it.
    pub fn earliest(&self) -> (f64, usize) {
        self.0[1]
    }
}

/// A rectangle on the ground for each ball: its least x and y, then its greatest.
#[derive(Debug, Default)]
pub struct Rectangles(Vec<[[f32; LANES]; 4]>);

impl Rectangles {
    pub fn new(balls: usize) -> Self {
        Self(vec![[[0.0; LANES]; 4]; balls.div_ceil(LANES)])
    }

    pub fn set(&mut self, ball: usize, sides: [f64; 4]) {
        // Rounding keeps the order of two sides or makes them equal, so no overlap is lost.
        for (stored, side) in self.0[ball / LANES].iter_mut().zip(sides) {
            stored[ball % LANES] = side as f32;
        }
    }

    /// Calls `visit` with each of the first `count` balls that overlaps `ball`, in order.
    pub fn overlapping(&self, ball: usize, count: usize, mut visit: impl FnMut(usize)) {
        let own = self.0[ball / LANES]
            .each_ref()
            .map(|sides| sides[ball % LANES]);
        run_kernel!(overlapping(
            &self.0[..count.div_ceil(LANES)],
            own,
            &mut |other| {
                if other < count && other != ball {
                    visit(other);
                }
            }
        ));
    }
}

#[simd]
fn overlapping<S: Simd>(
    simd: S,
    chunks: &[[[f32; LANES]; 4]],
    own: [f32; 4],
    visit: &mut dyn FnMut(usize),
) {
    for (index, [left, near, right, far]) in chunks.iter().enumerate() {
        let mut overlaps = (Wide::load_array_ref(simd, left).simd_le(own[2])
            & Wide::load_array_ref(simd, near).simd_le(own[3])
            & Wide::load_array_ref(simd, right).simd_ge(own[0])
            & Wide::load_array_ref(simd, far).simd_ge(own[1]))
        .to_bitmask();
        while overlaps != 0 {
            visit(index * LANES + overlaps.trailing_zeros() as usize);
            overlaps &= overlaps - 1;
        }
    }
}
