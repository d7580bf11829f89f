//! The net's knots.

use super::advance::{Forcing, OVERSHOOT, Part, Room, Tally};
use super::weave::Weave;
use crate::Vec3;
use crate::physics::halves::{Mail, in_lockstep};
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
    rooms: Scratch<[Room; 2]>,
    /// The row of each that is next to the other.
    borders: Scratch<Mail<Vec<Chunk>>>,
}

impl Cloth {
    pub fn new(weave: &Weave) -> Self {
        Self {
            chunks: vec![Chunk::default(); weave.homes.len()],
            rooms: Scratch::default(),
            borders: Scratch::default(),
        }
    }

    /// A copy has no room to work in, until it takes a step.
    pub fn make_room(&mut self, weave: &Weave) {
        self.rooms.iter_mut().for_each(|room| room.fit(weave));
        for border in self.borders.all().filter(|_| weave.middle.is_some()) {
            border.resize_with(weave.stride, Chunk::default);
        }
    }

    /// Takes so many steps.
    pub fn advance(&mut self, weave: &Weave, forcing: &Forcing, count: usize) -> Tally {
        self.make_room(weave);
        let ([upper_room, lower_room], end) = (&mut *self.rooms, weave.stops.len());
        let part = |stops, first, chunks, room| Part {
            stops,
            first,
            chunks,
            room,
        };
        let Some(middle) = weave.middle else {
            let mut whole = part(0..end, 0, &mut self.chunks[..], upper_room);
            let steps = (0..count).map(|_| whole.advance(weave, &[], forcing));
            return steps.fold(Tally::default(), Tally::merge);
        };
        let first = (weave.stops[middle].chunk - weave.stops[middle].column) as usize;
        let (upper, lower) = self.chunks.split_at_mut(first);
        let halves = [
            part(0..middle, 0, upper, upper_room),
            part(middle..end, first, lower, lower_room),
        ];
        let post = |(half, _): &(Part, Tally), border: &mut Vec<Chunk>| {
            let start = if half.first == 0 {
                first - weave.stride
            } else {
                0
            };
            for (copy, chunk) in border.iter_mut().zip(&half.chunks[start..]) {
                copy.shift = chunk.shift;
                // Only the upper half has strands that run to the other.
                if half.first == 0 {
                    copy.creep_strain[1] = chunk.creep_strain[1];
                }
            }
        };
        let step = |(half, tally): &mut (Part, Tally), halo: &Vec<Chunk>| {
            *tally = tally.merge(half.advance(weave, halo, forcing));
        };
        let halves = halves.map(|half| (half, Tally::default()));
        let [upper, lower] = in_lockstep(halves, &mut self.borders, count, post, step);
        upper.1.merge(lower.1)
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
