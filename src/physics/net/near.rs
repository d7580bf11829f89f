//! Finds the knots that are near a ball or a solid.

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::cloth::Cloth;
use super::weave::Weave;
use crate::Vec3;
use crate::physics::simd::sixteen::{LANES, Wide3, splat};

/// Lists the cells whose knots are within `reach` of `point`, among some `chunks`.
#[simd]
pub fn find_near<S: Simd>(
    simd: S,
    weave: &Weave,
    cloth: &Cloth,
    chunks: &[usize],
    point: Vec3,
    reach: f64,
    cells: &mut Vec<usize>,
) {
    let (point, reach_squared) = (Wide3::splat(simd, point), splat(simd, reach * reach));
    for &at in chunks {
        let offset = weave.homes[at].load(simd) - point + cloth.chunks[at].shift.load(simd);
        let mut near = offset.dot(offset).simd_lt(reach_squared).to_bitmask();
        while near != 0 {
            cells.push(at * LANES + near.trailing_zeros() as usize);
            near &= near - 1;
        }
    }
}

/// Lists the chunks that have a knot within `reach` of `point`.
#[simd]
pub fn find_chunks<S: Simd>(
    simd: S,
    weave: &Weave,
    cloth: &Cloth,
    point: Vec3,
    reach: f64,
    chunks: &mut Vec<usize>,
) {
    let (point, reach_squared) = (Wide3::splat(simd, point), splat(simd, reach * reach));
    chunks.clear();
    for at in 0..weave.homes.len() {
        let offset = weave.homes[at].load(simd) - point + cloth.chunks[at].shift.load(simd);
        if offset.dot(offset).simd_lt(reach_squared).any_true() {
            chunks.push(at);
        }
    }
}
