//! The kernel that moves all of a net's knots.
//!
//! A strand pulls with EA·(strain − creep strain) and never pushes. The creep strain is what the knots
//! have yielded; it moves toward a multiple of the elastic strain (a standard linear solid), and back
//! at a rate of its own, which is 0 for knots that stay tight. That takes the energy out of a shot
//! without shortening the step, as dashpots would.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::cloth::{Chunk, Cloth};
use super::weave::{Pattern, Stitch, Stop, Weave};
use crate::Vec3;
use crate::physics::halves::side_by_side;
use crate::physics::simd::sixteen::{LANES, Packed, Wide, Wide3, splat};
use crate::physics::simd::{each_axis, run_kernel, total};

/// Strands that snap from slack to taut between two steps make a symplectic step gain energy
/// without bound. So a knot moves by this share of its change of velocity more (the scheme of
/// Tchamwa and Wielgosz), which damps modes as fast as the step and vanishes with the step.
pub const OVERSHOOT: f64 = 0.02;
/// The knots are then as tight as they go. Netting under load stretches by 9 to 28% as its knots
/// tighten, and by up to 5% more in creep.
pub const MOST_CREEP_STRAIN: f64 = 0.33;
/// It sets how near to the ground a knot has to be to meet it, m/s.
const TOP_FALLING_SPEED: f64 = 200.0;
/// Of twine and of the weighted line on the ground. Assumed.
const GROUND_FRICTION: f32 = 0.6;

/// So many chunks at a time go through each of a step's three loops, and stay in the nearest cache.
const BLOCK: usize = 8;

/// The constants of one step.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Forcing {
    pub dt: f64,
    /// Of a plain knot, kg.
    pub mass: f64,
    /// EA, N.
    pub stiffness: f64,
    /// The creep strain that lasts, over the elastic strain.
    pub creep_ratio: f64,
    /// The share of the way there that the creep strain goes in this step.
    pub creep: f64,
    /// The same where the creep strain falls.
    pub recovery: f64,
    /// m/s², downward.
    pub gravity: f64,
    pub wind: Vec3,
    /// The air's pull over the knot's mass and its speed squared, 1/m.
    pub drag: f64,
    /// The most that the netting's own friction slows a knot by along each axis, m/s².
    pub rubbing: f64,
    /// The share of the velocity that is kept: 1, except while settling.
    pub kept: f64,
    /// [`OVERSHOOT`], or more.
    pub overshoot: f64,
    /// The height of the ground, m.
    pub floor: Option<f64>,
}

/// What one step did.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Tally {
    /// J
    pub loss: f64,
    /// J
    pub wind_work: f64,
    pub peak_strain: f64,
    /// N
    pub peak_tension: f64,
}

/// Where some rows are worked on. Pulls are over EA.
#[derive(Debug, Default)]
pub struct Room {
    /// The latest stops', by their low bits. Its length is a power of two.
    latest: Vec<Pull>,
    /// On each chunk of the top edge, of the strands that come from the roof's sides.
    of_seams: Vec<Packed>,
    /// The other half's nearest row, as it was before the step.
    halo: Vec<Chunk>,
}

/// What the loops hand to each other of one chunk's rightward and downward strands.
#[derive(Debug, Clone, Copy, Default)]
#[repr(align(64))]
struct Pull {
    /// First the spans, and then the downward pull in the second.
    vectors: [Packed; 2],
    /// First the lengths, and then the tensions over them.
    scalars: [[f32; LANES]; 2],
    /// Were it as long as a chunk, their addresses would keep colliding in the cache.
    _padding: [f32; LANES],
}

/// Some whole rows.
struct Part<'a> {
    stops: Range<usize>,
    /// Their chunks, from this one on.
    first: usize,
    chunks: &'a mut [Chunk],
    room: &'a mut Room,
}

impl Room {
    pub fn fit(&mut self, weave: &Weave) {
        let count = (weave.stride + BLOCK).next_power_of_two();
        self.latest.resize_with(count, Pull::default);
        self.of_seams.resize_with(weave.stride, Packed::default);
        self.halo.resize_with(weave.stride, Chunk::default);
    }
}

impl Cloth {
    /// Changes the velocities by the forces, then moves the knots with them.
    pub fn advance(&mut self, weave: &Weave, forcing: &Forcing) -> Tally {
        self.make_room(weave);
        for stitch in &weave.stitches {
            let shift = self.shift(stitch.sewn);
            (self.chunks[stitch.ghost / LANES].shift).set_lane(stitch.ghost % LANES, shift);
        }
        let ([upper_room, lower_room], count) = (&mut *self.rooms, weave.stops.len());
        let advance = |stops, first, chunks, room| {
            run_kernel!(advance_part(
                weave,
                Part {
                    stops,
                    first,
                    chunks,
                    room
                },
                forcing
            ))
        };
        let Some(middle) = weave.middle else {
            return advance(0..count, 0, &mut self.chunks, upper_room);
        };
        let first = weave.stops[middle].chunk as usize / weave.stride * weave.stride;
        let (upper, lower) = self.chunks.split_at_mut(first);
        upper_room.halo.copy_from_slice(&lower[..weave.stride]);
        lower_room
            .halo
            .copy_from_slice(&upper[first - weave.stride..]);
        let (upper, lower) = side_by_side(
            || advance(0..middle, 0, upper, upper_room),
            || advance(middle..count, first, lower, lower_room),
        );
        Tally {
            loss: upper.loss + lower.loss,
            wind_work: upper.wind_work + lower.wind_work,
            peak_strain: upper.peak_strain.max(lower.peak_strain),
            peak_tension: upper.peak_tension.max(lower.peak_tension),
        }
    }
}

#[simd]
fn advance_part<S: Simd>(simd: S, weave: &Weave, part: Part, forcing: &Forcing) -> Tally {
    let losses = forcing.creep_ratio + forcing.drag + forcing.rubbing + (1.0 - forcing.kept);
    let sums = if losses == 0.0 {
        let sums = go_through::<S, false>(simd, weave, part, forcing);
        Sums {
            peak_elastic: sums.peak_strain,
            ..sums
        }
    } else {
        go_through::<S, true>(simd, weave, part, forcing)
    };
    // The creep's loss is by the tension at the start of its step where that is kept up, and at
    // the middle where it relaxes. A shot does some of each.
    let relaxed = forcing.creep * (1.0 + forcing.creep_ratio) / 2.0;
    let creep_loss = match forcing.creep_ratio {
        0.0 => 0.0,
        ratio => total(sums.creep) / ratio * forcing.stiffness * (1.0 - relaxed / 2.0),
    };
    let wind_work = total(sums.blown) * forcing.mass;
    Tally {
        loss: creep_loss
            + (total(sums.twice_braking) / 2.0 + total(sums.overshot) * forcing.overshoot)
                * forcing.mass
            + wind_work,
        wind_work,
        peak_strain: f64::from(sums.peak_strain.reduce_max()),
        peak_tension: f64::from(sums.peak_elastic.reduce_max()) * forcing.stiffness,
    }
}

/// What a [`Tally`] is made from, by lane.
#[derive(Clone, Copy)]
struct Sums<S: Simd> {
    peak_strain: Wide<S>,
    peak_elastic: Wide<S>,
    /// Energy times the creep ratio, over EA.
    creep: Wide<S>,
    /// Energies over a plain knot's mass.
    twice_braking: Wide<S>,
    overshot: Wide<S>,
    blown: Wide<S>,
}

/// Without `HAS_LOSSES` it leaves out the creep, the air, the netting's own friction and the settling.
#[inline(always)]
fn go_through<S: Simd, const HAS_LOSSES: bool>(
    simd: S,
    weave: &Weave,
    part: Part,
    forcing: &Forcing,
) -> Sums<S> {
    let (
        chunks,
        Room {
            latest,
            of_seams,
            halo,
        },
    ) = (part.chunks, part.room);
    let (latest, patterns, stride) = (&mut latest[..], &weave.patterns[..], weave.stride);
    let (zero, low_bits) = (splat(simd, 0.0), latest.len() - 1);
    let place_of = |stop: usize| stop.wrapping_sub(part.stops.start) & low_bits;
    let mut sums = Sums {
        peak_strain: zero,
        peak_elastic: zero,
        creep: zero,
        twice_braking: zero,
        overshot: zero,
        blown: zero,
    };
    // The row above is the other half's, which counts it. Here it only pulls.
    for (index, stop) in weave.stops[..part.stops.start].iter().enumerate().rev() {
        let Some(at) = (stop.chunk as usize + stride).checked_sub(part.first) else {
            break;
        };
        let (pattern, pull) = (
            &patterns[stop.pattern as usize],
            &mut latest[place_of(index)],
        );
        measure(simd, pattern, [&halo[at], &halo[at + 1], &chunks[at]], pull);
        stretch::<S, HAS_LOSSES>(simd, pattern, &mut halo[at], forcing, pull, &mut { sums });
        pull.complete(simd);
    }
    let (mut leftward, mut stitches) = (Wide3::zero(simd), &weave.stitches[..]);
    // As one loop these are slower: the processor cannot look far enough ahead to overlap the roots
    // and divisions.
    for (first, stops) in (0..)
        .step_by(BLOCK)
        .zip(weave.stops[part.stops.clone()].chunks(BLOCK))
    {
        let block = &mut latest[first & low_bits..][..stops.len()];
        for (stop, pull) in stops.iter().zip(&mut *block) {
            let at = stop.chunk as usize - part.first;
            let below =
                (chunks.get(at + stride)).unwrap_or_else(|| &halo[at + stride - chunks.len()]);
            let around = [&chunks[at], &chunks[at + 1], below];
            measure(simd, &patterns[stop.pattern as usize], around, pull);
        }
        for (stop, pull) in stops.iter().zip(block) {
            let pattern = &patterns[stop.pattern as usize];
            let chunk = &mut chunks[stop.chunk as usize - part.first];
            stretch::<S, HAS_LOSSES>(simd, pattern, chunk, forcing, pull, &mut sums);
        }
        for (place, stop) in (first & low_bits..).zip(stops) {
            let (pull, at) = (&mut latest[place], stop.chunk as usize);
            let [rightward, downward] = pull.complete(simd);
            // No strand leaves the last cell of a row, so the next row can follow on.
            let mut pulled = downward + rightward
                - each_axis!(|leftward, rightward| leftward.slide::<{ LANES - 1 }>(rightward));
            leftward = rightward;
            if stop.is_sewn {
                let top_edge = weave.cells[1] * stride;
                while let Some(stitch) = stitches.first().filter(|it| it.source / LANES == at) {
                    pull.sew(stitch, &mut of_seams[stitch.sewn / LANES - top_edge]);
                    stitches = &stitches[1..];
                }
                if let Some(seam) = of_seams.get(at.wrapping_sub(top_edge)) {
                    pulled += seam.load(simd);
                }
            }
            if let Some(above) = stop.above {
                pulled -= latest[place_of(above as usize)].vectors[1].load(simd);
            }
            let (pattern, chunk) = (
                &patterns[stop.pattern as usize],
                &mut chunks[at - part.first],
            );
            let floor = forcing.floor.map_or(f32::MIN, |level| level as f32) - stop.height;
            let level = chunk.shift.load(simd).z + Wide::load_array_ref(simd, &pattern.rise);
            let (place, near) = (
                (stop, pattern),
                floor + (TOP_FALLING_SPEED * forcing.dt) as f32,
            );
            // Two calls, so that the usual one has no branch.
            if level.simd_lt(near).any_true() {
                let loads = (pulled, Some(level - floor));
                move_knots::<S, HAS_LOSSES>(simd, place, chunk, loads, forcing, &mut sums);
            } else {
                move_knots::<S, HAS_LOSSES>(simd, place, chunk, (pulled, None), forcing, &mut sums);
            }
        }
    }
    sums
}

impl Pull {
    /// The rightward and the downward pulls. The second is kept for the row below.
    #[inline(always)]
    fn complete<S: Simd>(&mut self, simd: S) -> [Wide3<S>; 2] {
        let rightward = self.vectors[0].load(simd) * Wide::load_array_ref(simd, &self.scalars[0]);
        let downward = self.vectors[1].load(simd) * Wide::load_array_ref(simd, &self.scalars[1]);
        self.vectors[1].store(downward);
        [rightward, downward]
    }

    /// Passes the pull of a `stitch` to its chunk of the top `edge`.
    #[inline(always)]
    fn sew(&self, stitch: &Stitch, edge: &mut Packed) {
        let (from, to) = (stitch.source % LANES, stitch.sewn % LANES);
        let sign = if stitch.source == stitch.ghost {
            1.0
        } else {
            -1.0
        };
        for (edge, span) in edge.0.iter_mut().zip(&self.vectors[0].0) {
            edge[to] = span[from] * self.scalars[0][from] * sign;
        }
    }
}

/// Finds the spans and lengths of the strands that leave a `chunk`.
#[inline(always)]
fn measure<S: Simd>(
    simd: S,
    pattern: &Pattern,
    [chunk, next, below]: [&Chunk; 3],
    pull: &mut Pull,
) {
    let (shift, next) = (chunk.shift.load(simd), next.shift.load(simd));
    let ends = [
        each_axis!(|shift, next| shift.slide::<1>(next)),
        below.shift.load(simd),
    ];
    for (direction, end) in ends.into_iter().enumerate() {
        let span = pattern.strands[direction].span.load(simd) + (end - shift);
        pull.vectors[direction].store(span);
        pull.scalars[direction] = span.length().to_array();
    }
}

/// Finds their tensions, and lets them creep.
#[inline(always)]
fn stretch<S: Simd, const HAS_LOSSES: bool>(
    simd: S,
    pattern: &Pattern,
    chunk: &mut Chunk,
    forcing: &Forcing,
    pull: &mut Pull,
    sums: &mut Sums<S>,
) {
    for (direction, strands) in pattern.strands.iter().enumerate() {
        let length = Wide::load_array_ref(simd, &pull.scalars[direction]);
        let strain = length.mul_sub(Wide::load_array_ref(simd, &strands.inverse_length), 1.0);
        // The floor keeps a slack strand's creep strain from decaying into slow subnormal numbers.
        let mut elastic = strain.max(1e-12);
        if HAS_LOSSES {
            let creep_strain = Wide::load_array_ref(simd, &chunk.creep_strain[direction]);
            elastic = (strain - creep_strain).max(1e-12);
            sums.peak_elastic = sums.peak_elastic.max(elastic);
            let unmet = elastic.mul_sub(splat(simd, forcing.creep_ratio), creep_strain);
            let share = (unmet.simd_gt(0.0))
                .select(splat(simd, forcing.creep), splat(simd, forcing.recovery));
            let crept = (unmet * share).min(splat(simd, MOST_CREEP_STRAIN) - creep_strain);
            chunk.creep_strain[direction] = (creep_strain + crept).to_array();
            let rest_length = Wide::load_array_ref(simd, &strands.rest_length);
            sums.creep = (crept * rest_length).mul_add(unmet, sums.creep);
        }
        pull.scalars[direction] = (elastic / length).to_array();
        sums.peak_strain = sums.peak_strain.max(strain);
    }
}

/// Applies what the strands have `pulled` with, gravity and the air to one `chunk`, and the ground if it
/// is near: at this `height` under the knots.
#[inline(always)]
fn move_knots<S: Simd, const HAS_LOSSES: bool>(
    simd: S,
    (stop, pattern): (&Stop, &Pattern),
    chunk: &mut Chunk,
    (pulled, height): (Wide3<S>, Option<Wide<S>>),
    forcing: &Forcing,
    sums: &mut Sums<S>,
) {
    let (zero, dt) = (splat(simd, 0.0), splat(simd, forcing.dt));
    let (mass, inverse_mass) = (
        Wide::splat(simd, stop.mass),
        Wide::splat(simd, stop.inverse_mass),
    );
    let speed_per_pull = splat(simd, forcing.stiffness * forcing.dt / forcing.mass) * inverse_mass;
    let old = chunk.velocity.load(simd);
    let free = Wide::load_array_ref(simd, &pattern.free);
    let fallen = Wide3 {
        z: old.z - splat(simd, forcing.gravity * forcing.dt),
        ..old
    };
    let mut new = fallen.add_scaled(pulled, speed_per_pull) * free;
    if HAS_LOSSES {
        new = new * splat(simd, forcing.kept);
        let wind = Wide3::splat(simd, forcing.wind);
        let (through_air, drag) = (old - wind, splat(simd, forcing.drag * forcing.dt));
        let dragged =
            through_air * ((through_air.length() * (drag * inverse_mass)).min(1.0) * free);
        sums.blown -= dragged.dot(wind) * mass;
        new -= dragged;
        let most = splat(simd, forcing.rubbing * forcing.dt);
        let rubbed = each_axis!(|new| new.min(most).max(-most));
        new -= rubbed;
        sums.twice_braking = ((dragged + rubbed).dot(old + new)).mul_add(mass, sums.twice_braking);
    }
    if let Some(height) = height {
        let lift = (-height.max(zero) / dt - new.z).max(zero);
        let slip = Wide3 { z: zero, ..new };
        let braked = Wide3 {
            z: -lift,
            ..slip * (lift * GROUND_FRICTION / slip.length()).min(1.0)
        };
        new -= braked;
        sums.twice_braking = braked.dot(old + new).mul_add(mass, sums.twice_braking);
        // The overshoot works against the strands and gravity, and not against the ground.
        sums.overshot = braked.dot(new - old).mul_add(mass, sums.overshot);
    }
    let change = new - old;
    sums.overshot = change.dot(change).mul_add(mass, sums.overshot);
    chunk.velocity.store(new);
    let shift = chunk.shift.load(simd);
    (chunk.shift)
        .store(shift.add_scaled(new.add_scaled(change, splat(simd, forcing.overshoot)), dt));
}
