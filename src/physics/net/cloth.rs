//! The net's knots, and the kernel that moves them all in one pass.
//!
//! A strand pulls with EA·(strain − creep strain) and never pushes. The creep strain is what the knots
//! have yielded; it moves toward a multiple of the elastic strain (a standard linear solid), and back
//! at a rate of its own, which is 0 for knots that stay tight. That takes the energy out of a shot
//! without shortening the step, as dashpots would.

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::weave::{Pattern, Stop, Weave};
use crate::Vec3;
use crate::physics::scratch::Scratch;
use crate::physics::simd::sixteen::{LANES, Packed, Wide, Wide3, splat};
use crate::physics::simd::{each_axis, total};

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
    pulls: Scratch<Pulls>,
}

/// What the strands pull with, over EA.
#[derive(Debug, Default)]
struct Pulls {
    /// The latest stops', by their low bits. Its length is a power of two.
    latest: Vec<Pull>,
    /// On each chunk of the top edge, of the strands that come from the roof's sides.
    of_seams: Vec<Packed>,
}

/// What the loops hand to each other of one chunk's rightward and downward strands.
#[derive(Debug, Clone, Copy, Default)]
#[repr(align(64))]
struct Pull {
    /// First the spans, and then the pulls.
    vectors: [Packed; 2],
    /// First the lengths, and then the tensions over them.
    scalars: [[f32; LANES]; 2],
    /// Were it as long as a chunk, their addresses would keep colliding in the cache.
    _padding: [f32; LANES],
}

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

impl Cloth {
    pub fn new(weave: &Weave) -> Self {
        Self {
            chunks: vec![Chunk::default(); weave.homes.len()],
            pulls: Scratch::default(),
        }
    }

    /// A copy has no room to work in, until it takes a step.
    pub fn make_room(&mut self, weave: &Weave) {
        let count = (weave.stride + BLOCK).next_power_of_two();
        self.pulls.latest.resize_with(count, Pull::default);
        self.pulls
            .of_seams
            .resize_with(weave.stride, Packed::default);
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

/// Changes the velocities by the forces, then moves the knots with them.
#[simd]
pub fn advance<S: Simd>(simd: S, weave: &Weave, cloth: &mut Cloth, forcing: &Forcing) -> Tally {
    cloth.make_room(weave);
    for stitch in &weave.stitches {
        let shift = cloth.shift(stitch.sewn);
        (cloth.chunks[stitch.ghost / LANES].shift).set_lane(stitch.ghost % LANES, shift);
    }
    let sums = if [
        forcing.creep_ratio,
        forcing.drag,
        forcing.rubbing,
        forcing.kept - 1.0,
    ] == [0.0; 4]
    {
        let sums = go_through::<S, false>(simd, weave, cloth, forcing);
        Sums {
            peak_elastic: sums.peak_strain,
            ..sums
        }
    } else {
        go_through::<S, true>(simd, weave, cloth, forcing)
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
            + (total(sums.twice_braking) / 2.0 + total(sums.overshot) * OVERSHOOT) * forcing.mass
            + wind_work,
        wind_work,
        peak_strain: f64::from(sums.peak_strain.reduce_max()),
        peak_tension: f64::from(sums.peak_elastic.reduce_max()) * forcing.stiffness,
    }
}

/// What a [`Tally`] is made from, by lane.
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
    cloth: &mut Cloth,
    forcing: &Forcing,
) -> Sums<S> {
    let (chunks, Pulls { latest, of_seams }) = (&mut cloth.chunks[..], &mut *cloth.pulls);
    let (latest, stops, patterns) = (&mut latest[..], &weave.stops[..], &weave.patterns[..]);
    let (zero, low_bits) = (splat(simd, 0.0), latest.len() - 1);
    let mut sums = Sums {
        peak_strain: zero,
        peak_elastic: zero,
        creep: zero,
        twice_braking: zero,
        overshot: zero,
        blown: zero,
    };
    let (mut leftward, mut stitches) = (Wide3::zero(simd), weave.stitches.iter().peekable());
    // As one loop these are slower: the processor cannot look far enough ahead to overlap the roots
    // and divisions.
    for (first, stops) in (0..).step_by(BLOCK).zip(stops.chunks(BLOCK)) {
        let block = &mut latest[first & low_bits..][..stops.len()];
        for (stop, pull) in stops.iter().zip(&mut *block) {
            let around = &chunks[stop.chunk as usize..][..=weave.stride];
            measure(simd, &patterns[stop.pattern as usize], around, pull);
        }
        for (stop, pull) in stops.iter().zip(block) {
            let (pattern, chunk) = (
                &patterns[stop.pattern as usize],
                &mut chunks[stop.chunk as usize],
            );
            stretch::<S, HAS_LOSSES>(simd, pattern, chunk, forcing, pull, &mut sums);
        }
        for (place, stop) in (first & low_bits..).zip(stops) {
            let (
                Pull {
                    vectors, scalars, ..
                },
                at,
            ) = (&mut latest[place], stop.chunk as usize);
            let rightward = vectors[0].load(simd) * Wide::load_array_ref(simd, &scalars[0]);
            let downward = vectors[1].load(simd) * Wide::load_array_ref(simd, &scalars[1]);
            vectors[1].store(downward);
            // No strand leaves the last cell of a row, so the next row can follow on.
            let mut pulled = downward + rightward
                - each_axis!(|leftward, rightward| leftward.slide::<{ LANES - 1 }>(rightward));
            leftward = rightward;
            if stop.is_sewn {
                let top_edge = weave.cells[1] * weave.stride;
                while let Some(stitch) = stitches.next_if(|stitch| stitch.source / LANES == at) {
                    let sign = if stitch.source == stitch.ghost {
                        1.0
                    } else {
                        -1.0
                    };
                    let tautness = scalars[0][stitch.source % LANES] * sign;
                    let seam = of_seams[stitch.sewn / LANES - top_edge].0.iter_mut();
                    for (seam, span) in seam.zip(&vectors[0].0) {
                        seam[stitch.sewn % LANES] = span[stitch.source % LANES] * tautness;
                    }
                }
                if let Some(seam) = of_seams.get(at.wrapping_sub(top_edge)) {
                    pulled += seam.load(simd);
                }
            }
            if let Some(above) = stop.above {
                pulled -= latest[above as usize & low_bits].vectors[1].load(simd);
            }
            let place = (stop, &patterns[stop.pattern as usize]);
            move_knots::<S, HAS_LOSSES>(simd, place, &mut chunks[at], pulled, forcing, &mut sums);
        }
    }
    sums
}

/// Finds the spans and lengths of the strands that leave the first of some `chunks`. The last is the one
/// below it.
#[inline(always)]
fn measure<S: Simd>(simd: S, pattern: &Pattern, chunks: &[Chunk], pull: &mut Pull) {
    let [chunk, next, .., below] = chunks else {
        return;
    };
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

/// Applies what the strands have `pulled` with, gravity, the air and the ground to one `chunk`.
#[inline(always)]
fn move_knots<S: Simd, const HAS_LOSSES: bool>(
    simd: S,
    (stop, pattern): (&Stop, &Pattern),
    chunk: &mut Chunk,
    pulled: Wide3<S>,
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
    let shift = chunk.shift.load(simd);
    let floor = forcing.floor.map_or(f32::MIN, |level| level as f32) - stop.height;
    let level = shift.z + Wide::load_array_ref(simd, &pattern.rise);
    if (level.simd_lt(floor + (TOP_FALLING_SPEED * forcing.dt) as f32)).any_true() {
        let height = level - floor;
        let lift = (-height.max(zero) / dt - new.z).max(zero);
        let slip = Wide3 { z: zero, ..new };
        let braked = Wide3 {
            z: -lift,
            ..slip * (lift * GROUND_FRICTION / slip.length()).min(1.0)
        };
        new -= braked;
        sums.twice_braking = braked.dot(old + new).mul_add(mass, sums.twice_braking);
    }
    let change = new - old;
    sums.overshot = change.dot(change).mul_add(mass, sums.overshot);
    chunk.velocity.store(new);
    (chunk.shift).store(shift.add_scaled(new.add_scaled(change, splat(simd, OVERSHOOT)), dt));
}
