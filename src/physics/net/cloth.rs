//! The net's knots.

use super::advance::{OVERSHOOT, Room};
use super::weave::Weave;
use crate::Vec3;
use crate::physics::scratch::Scratch;
use crate::physics::simd::sixteen::{LANES, Packed};

/// Sixteen cells. Shifts from home are kept, not positions: in `f32` a position 4 m from the
/// origin rounds off more strain than a knot's weight makes.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
#[repr(align(64))]
pub struct Chunk {
    pub shift: Packed,
    pub velocity: Packed,
    /// Rightward and downward.
    pub creep_strain: [[f32; LANES]; 2],
}

#[derive(Debug, Clone, PartialEq)]
pub struct Cloth {
    pub chunks: Vec<Chunk>,
    /// For each half of the net.
    pub rooms: Scratch<[Room; 2]>,
}

impl Cloth {
    pub fn new(weave: &Weave) -> Self {
        Self {
            chunks: vec![Chunk::default(); weave.homes.len()],
            rooms: Scratch::default(),
        }
    }

    /// A copy has no room to work in, until it takes a step.
    pub fn make_room(&mut self, weave: &Weave) {
        self.rooms.iter_mut().for_each(|room| room.fit(weave));
    }

    pub fn stop(&mut self) {
        (self.chunks.iter_mut()).for_each(|chunk| chunk.velocity = Packed::default());
    }

    pub fn shift(&self, cell: usize) -> Vec3 {
        self.chunks[cell / LANES].shift.lane(cell % LANES)
    }

    pub fn velocity(&self, cell: usize) -> Vec3 {
        self.chunks[cell / LANES].velocity.lane(cell % LANES)
    }

    /// Changes the velocity with which a knot, which had the velocity `old`, has just moved for
    /// `dt`. Returns what that adds to the overshoot's loss, J/kg.
    pub fn deflect(&mut self, cell: usize, old: Vec3, change: Vec3, dt: f64) -> f64 {
        let kicked = self.velocity(cell);
        let chunk = &mut self.chunks[cell / LANES];
        chunk.velocity.add_to_lane(cell % LANES, change);
        chunk
            .shift
            .add_to_lane(cell % LANES, change * (dt * (1.0 + OVERSHOOT)));
        change.dot(&(kicked - old + change / 2.0)) * 2.0 * OVERSHOOT
    }
}
