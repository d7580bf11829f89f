//! The kernel that moves a net's knots.
//!
//! A strand pulls with EA·(strain − creep strain) and never pushes. The creep strain is what the knots
//! have yielded; it moves toward a multiple of the elastic strain (a standard linear solid), and back
//! at a rate of its own, which is 0 for knots that stay tight. That takes the energy out of a shot
//! without shortening the step, as dashpots would.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::cloth::Chunk;
use super::weave::{Pattern, Stitch, Stop, Weave};
use crate::Vec3;
use crate::physics::simd::sixteen::{LANES, Packed, Wide, Wide3, splat};
use crate::physics::simd::{align_spills, each_axis, run_kernel, total};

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

/// So many chunks at a time go through each of a step's loops, and stay in the nearest cache.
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

/// What one step did, or several.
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
    block: [Spans; BLOCK],
    /// For each column of chunks, the pull of the strands that come down from the latest row. Below a
    /// chunk that is no stop it is out of date, but all knots there are tied.
    from_above: Vec<Aligned>,
    /// On each chunk of the top edge, of the strands that come from the roof's sides.
    of_seams: Vec<Aligned>,
}

#[derive(Debug, Clone, Copy, Default)]
#[repr(align(64))]
struct Aligned(Packed);

/// What the loops hand to each other of one chunk's rightward and downward strands.
#[derive(Debug, Clone, Copy, Default)]
#[repr(align(64))]
struct Spans {
    vectors: [Packed; 2],
    /// First the lengths, and then the tensions over them.
    tautness: [[f32; LANES]; 2],
    /// Were it as long as a chunk, their addresses would keep colliding in the cache.
    _padding: [f32; LANES],
}

/// Some whole rows.
pub struct Part<'a> {
    pub stops: Range<usize>,
    /// Their chunks, from this one on.
    pub first: usize,
    pub chunks: &'a mut [Chunk],
    pub room: &'a mut Room,
}

impl Room {
    pub fn fit(&mut self, weave: &Weave) {
        self.from_above.resize_with(weave.stride, Aligned::default);
        self.of_seams.resize_with(weave.stride, Aligned::default);
    }
}

impl Tally {
    pub fn merge(self, other: Self) -> Self {
        Self {
            loss: self.loss + other.loss,
            wind_work: self.wind_work + other.wind_work,
            peak_strain: self.peak_strain.max(other.peak_strain),
            peak_tension: self.peak_tension.max(other.peak_tension),
        }
    }
}

impl Part<'_> {
    /// Changes the velocities by the forces, then moves the knots with them. The `halo` is the other
    /// half's nearest row, as it was before the step.
    pub fn advance(&mut self, weave: &Weave, halo: &[Chunk], forcing: &Forcing) -> Tally {
        // The roof and the top edge are in the upper half.
        for stitch in weave.stitches.iter().take_while(|_| self.first == 0) {
            let [sewn, ghost] =
                [stitch.sewn, stitch.ghost].map(|cell| (cell / LANES, cell % LANES));
            for axis in 0..3 {
                self.chunks[ghost.0].shift.0[axis][ghost.1] =
                    self.chunks[sewn.0].shift.0[axis][sewn.1];
            }
        }
        run_kernel!(advance_part(weave, (self, halo), forcing))
    }
}

#[simd]
fn advance_part<S: Simd>(
    simd: S,
    weave: &Weave,
    part: (&mut Part, &[Chunk]),
    forcing: &Forcing,
) -> Tally {
    align_spills();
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
    (part, halo): (&mut Part, &[Chunk]),
    forcing: &Forcing,
) -> Sums<S> {
    let (chunks, room, zero) = (&mut *part.chunks, &mut *part.room, splat(simd, 0.0));
    let (from_above, first) = (&mut room.from_above[..], part.first);
    let (patterns, stride) = (&weave.patterns[..], weave.stride);
    let mut sums = Sums {
        peak_strain: zero,
        peak_elastic: zero,
        creep: zero,
        twice_braking: zero,
        overshot: zero,
        blown: zero,
    };
    from_above.fill(Aligned::default());
    // The row above is the other half's, which counts it. Here it only pulls.
    for stop in weave.stops[..part.stops.start].iter().rev() {
        if stop.chunk as usize + stride < first {
            break;
        }
        let (at, spans) = (stop.column as usize, &mut room.block[0]);
        let (pattern, mut creep) = (&patterns[stop.pattern as usize], halo[at].creep_strain);
        let shifts = [&halo[at], &halo[at], &chunks[at]].map(|chunk| &chunk.shift);
        spans.measure(simd, pattern, shifts);
        stretch::<S, HAS_LOSSES>(simd, pattern, &mut creep, forcing, spans, &mut { sums });
        from_above[at].0.store(spans.pull(simd, 1));
    }
    let floor = forcing.floor.map_or(f32::MIN, |level| level as f32);
    let near_floor = floor + (TOP_FALLING_SPEED * forcing.dt) as f32;
    let (mut leftward, mut stitches) = (Wide3::zero(simd), &weave.stitches[..]);
    // In fewer loops this is slower: the processor cannot look far enough ahead to overlap the roots
    // and divisions.
    for stops in weave.stops[part.stops.clone()].chunks(BLOCK) {
        for (stop, spans) in stops.iter().zip(&mut room.block) {
            let pattern = &patterns[stop.pattern as usize];
            let [chunk, next, later @ ..] = &mut chunks[stop.chunk as usize - first..] else {
                unreachable!("a row ends with a spare chunk")
            };
            let below = (later.get(stride - 2)).unwrap_or_else(|| &halo[stop.column as usize]);
            spans.measure(simd, pattern, [&chunk.shift, &next.shift, &below.shift]);
            if !HAS_LOSSES {
                stretch::<S, false>(
                    simd,
                    pattern,
                    &mut chunk.creep_strain,
                    forcing,
                    spans,
                    &mut sums,
                );
            }
        }
        if HAS_LOSSES {
            for (stop, spans) in stops.iter().zip(&mut room.block) {
                let pattern = &patterns[stop.pattern as usize];
                let creep = &mut chunks[stop.chunk as usize - first].creep_strain;
                stretch::<S, true>(simd, pattern, creep, forcing, spans, &mut sums);
            }
        }
        for (stop, spans) in stops.iter().zip(&room.block) {
            let (rightward, downward) = (spans.pull(simd, 0), spans.pull(simd, 1));
            // No strand leaves the last cell of a row, so the next row can follow on.
            let mut pulled = downward + rightward
                - each_axis!(|leftward, rightward| leftward.slide::<{ LANES - 1 }>(rightward));
            leftward = rightward;
            let above = &mut from_above[stop.column as usize].0;
            pulled -= above.load(simd);
            above.store(downward);
            let at = stop.chunk as usize;
            if stop.is_sewn {
                let top_edge = weave.cells[1] * stride;
                while let Some(stitch) = stitches.first().filter(|it| it.source / LANES == at) {
                    spans.sew(stitch, &mut room.of_seams[stitch.sewn / LANES - top_edge].0);
                    stitches = &stitches[1..];
                }
                if let Some(seam) = room.of_seams.get(at.wrapping_sub(top_edge)) {
                    pulled += seam.0.load(simd);
                }
            }
            let place @ (_, pattern) = (stop, &patterns[stop.pattern as usize]);
            let chunk = &mut chunks[at - first];
            // Two calls, so that the usual one has no branch.
            if rise(simd, pattern, chunk)
                .simd_lt(near_floor - stop.height)
                .any_true()
            {
                let height = rise(simd, pattern, chunk) - (floor - stop.height);
                move_knots::<S, HAS_LOSSES>(
                    simd,
                    place,
                    chunk,
                    (pulled, Some(height)),
                    forcing,
                    &mut sums,
                );
            } else {
                move_knots::<S, HAS_LOSSES>(simd, place, chunk, (pulled, None), forcing, &mut sums);
            }
        }
    }
    sums
}

impl Spans {
    /// From the shifts of a chunk, of the `next` and of the one `below`.
    #[inline(always)]
    fn measure<S: Simd>(&mut self, simd: S, pattern: &Pattern, [shift, next, below]: [&Packed; 3]) {
        let (shift, next) = (shift.load(simd), next.load(simd));
        let ends = [
            each_axis!(|shift, next| shift.slide::<1>(next)),
            below.load(simd),
        ];
        for (direction, end) in ends.into_iter().enumerate() {
            let span = pattern.strands[direction].span.load(simd) + (end - shift);
            self.vectors[direction].store(span);
            self.tautness[direction] = span.length().to_array();
        }
    }

    /// Rightward for 0, and downward for 1.
    #[inline(always)]
    fn pull<S: Simd>(&self, simd: S, direction: usize) -> Wide3<S> {
        self.vectors[direction].load(simd) * Wide::load_array_ref(simd, &self.tautness[direction])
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
            edge[to] = span[from] * self.tautness[0][from] * sign;
        }
    }
}

/// Of each knot of a `chunk` over its row's height, m.
#[inline(always)]
fn rise<S: Simd>(simd: S, pattern: &Pattern, chunk: &Chunk) -> Wide<S> {
    chunk.shift.load(simd).z + Wide::load_array_ref(simd, &pattern.rise)
}

/// Finds the tensions of some `spans`, and lets them creep.
#[inline(always)]
fn stretch<S: Simd, const HAS_LOSSES: bool>(
    simd: S,
    pattern: &Pattern,
    creep_strains: &mut [[f32; LANES]; 2],
    forcing: &Forcing,
    spans: &mut Spans,
    sums: &mut Sums<S>,
) {
    for (direction, strands) in pattern.strands.iter().enumerate() {
        let length = Wide::load_array_ref(simd, &spans.tautness[direction]);
        let strain = length.mul_sub(Wide::load_array_ref(simd, &strands.inverse_length), 1.0);
        // The floor keeps a slack strand's creep strain from decaying into slow subnormal numbers.
        let mut elastic = strain.max(1e-12);
        if HAS_LOSSES {
            let creep_strain = Wide::load_array_ref(simd, &creep_strains[direction]);
            elastic = (strain - creep_strain).max(1e-12);
            sums.peak_elastic = sums.peak_elastic.max(elastic);
            let unmet = elastic.mul_sub(splat(simd, forcing.creep_ratio), creep_strain);
            let share = (unmet.simd_gt(0.0))
                .select(splat(simd, forcing.creep), splat(simd, forcing.recovery));
            let crept = (unmet * share).min(splat(simd, MOST_CREEP_STRAIN) - creep_strain);
            creep_strains[direction] = (creep_strain + crept).to_array();
            let rest_length = Wide::load_array_ref(simd, &strands.rest_length);
            sums.creep = (crept * rest_length).mul_add(unmet, sums.creep);
        }
        spans.tautness[direction] = (elastic / length).to_array();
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
    let mut change = pulled * (speed_per_pull * free);
    change.z = free.mul_add(splat(simd, -forcing.gravity * forcing.dt), change.z);
    let mut new = old + change;
    if HAS_LOSSES {
        let wind = Wide3::splat(simd, forcing.wind);
        let (through_air, drag) = (old - wind, splat(simd, forcing.drag * forcing.dt));
        let dragged =
            through_air * ((through_air.length() * (drag * inverse_mass)).min(1.0) * free);
        sums.blown -= dragged.dot(wind) * mass;
        new = new * splat(simd, forcing.kept) - dragged;
        let most = splat(simd, forcing.rubbing * forcing.dt);
        let rubbed = each_axis!(|new| new.min(most).max(-most));
        new -= rubbed;
        sums.twice_braking = ((dragged + rubbed).dot(old + new)).mul_add(mass, sums.twice_braking);
        change = new - old;
    }
    if let Some(height) = height {
        let lift = (-height.max(zero) / dt - new.z).max(zero);
        let slip = Wide3 { z: zero, ..new };
        let braked = Wide3 {
            z: -lift,
            ..slip * (lift * GROUND_FRICTION / slip.length()).min(1.0)
        };
        (new, change) = (new - braked, change - braked);
        sums.twice_braking = braked.dot(old + new).mul_add(mass, sums.twice_braking);
        // The overshoot works against the strands and gravity, and not against the ground.
        sums.overshot = braked.dot(change).mul_add(mass, sums.overshot);
    }
    sums.overshot = change.dot(change).mul_add(mass, sums.overshot);
    chunk.velocity.store(new);
    let shift = chunk.shift.load(simd);
    (chunk.shift)
        .store(shift.add_scaled(new.add_scaled(change, splat(simd, forcing.overshoot)), dt));
}
