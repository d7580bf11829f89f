//! The net's knots, and the kernel that moves them all in one pass.
//!
//! A strand pulls with EA·(strain − creep strain) and never pushes. The creep strain is what the knots
//! have yielded; it moves toward a multiple of the elastic strain (a standard linear solid), and back
//! at a rate of its own, which is 0 for knots that stay tight. That takes the energy out of a shot
//! without shortening the step, as dashpots would.

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::weave::{Pattern, Row, Weave};
use crate::Vec3;
use crate::physics::simd::sixteen::{LANES, Packed, Wide, Wide3, splat};
use crate::physics::simd::{each_axis, total};

/// Strands that snap from slack to taut between two steps make a symplectic step gain energy
/// without bound. So a knot moves by this share of its change of velocity more (the scheme of
/// Tchamwa and Wielgosz), which damps modes as fast as the step and vanishes with the step.
pub const OVERSHOOT: f64 = 0.02;
/// The knots are then as tight as they go. Netting under load stretches by 9 to 28% as its knots
/// tighten, and by up to 5% more in creep.
pub const MOST_CREEP_STRAIN: f64 = 0.33;
/// Of twine and of the weighted line on the ground. Assumed.
const GROUND_FRICTION: f32 = 0.6;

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
    /// One for each chunk of a row.
    columns: Vec<Column>,
}

/// What the passes over a row hand to each other. Pulls are over EA.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
#[repr(align(64))]
struct Column {
    /// Of the rightward and the downward strands.
    spans: [Packed; 2],
    lengths: [[f32; LANES]; 2],
    /// Tension over length.
    tautness: [[f32; LANES]; 2],
    /// On the row above, of the strands that come down from it.
    from_above: Packed,
    /// The same for the top edge, of the strands that come from the roof.
    from_roof: Packed,
}

/// The constants of one step.
#[derive(Debug, Clone, Copy)]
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
            columns: vec![Column::default(); weave.stride],
        }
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
///
/// Each row takes three short loops. As one long loop they are half as fast, because the
/// processor cannot look far enough ahead to overlap the roots and divisions.
#[simd]
pub fn advance<S: Simd>(simd: S, weave: &Weave, cloth: &mut Cloth, forcing: &Forcing) -> Tally {
    let roof_rows = weave.cells[1];
    for (ghost, sewn) in (0..roof_rows).flat_map(|row| weave.seam(row)) {
        let shift = cloth.shift(sewn);
        cloth.chunks[ghost / LANES]
            .shift
            .set_lane(ghost % LANES, shift);
    }
    let Cloth { chunks, columns } = cloth;
    columns
        .iter_mut()
        .for_each(|column| column.from_above = Packed::default());
    let zero = splat(simd, 0.0);
    let mut sums = Sums {
        peak_strain: zero,
        peak_elastic: zero,
        creep: zero,
        twice_braking: zero,
        overshot: zero,
        blown: zero,
    };
    for (index, row) in weave.rows.iter().enumerate() {
        if index == roof_rows {
            for column in &mut *columns {
                column
                    .from_above
                    .store(column.from_above.load(simd) + column.from_roof.load(simd));
            }
        }
        let (first, count) = (row.chunks.start - index * weave.stride, row.chunks.len());
        let (patterns, of_row) = (
            &weave.patterns[row.pattern..][..count],
            &mut columns[first..][..count],
        );
        measure(
            simd,
            patterns,
            &chunks[row.chunks.start..],
            weave.stride,
            of_row,
        );
        stretch(
            simd,
            patterns,
            &mut chunks[row.chunks.clone()],
            of_row,
            forcing,
            &mut sums,
        );
        move_knots(
            simd,
            patterns,
            &mut chunks[row.chunks.clone()],
            of_row,
            row,
            forcing,
            &mut sums,
        );
        if index < roof_rows {
            sew(weave, index, columns);
        }
    }
    // The creep's loss is by the tension at the start of its step where that is kept up, and at
    // the middle where it relaxes. A shot does some of each.
    let relaxed = forcing.creep * (1.0 + forcing.creep_ratio) / 2.0;
    let creep_loss = total(sums.creep) * forcing.stiffness * (1.0 - relaxed / 2.0);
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
    /// Energy over EA.
    creep: Wide<S>,
    /// Energies over a plain knot's mass.
    twice_braking: Wide<S>,
    overshot: Wide<S>,
    blown: Wide<S>,
}

/// Finds the spans and lengths of the strands that leave the row at the start of `chunks`.
#[inline(always)]
fn measure<S: Simd>(
    simd: S,
    patterns: &[Pattern],
    chunks: &[Chunk],
    stride: usize,
    columns: &mut [Column],
) {
    let neighbours = chunks.iter().zip(&chunks[1..]).zip(&chunks[stride..]);
    for ((pattern, column), ((chunk, next), below)) in patterns.iter().zip(columns).zip(neighbours)
    {
        let (shift, next) = (chunk.shift.load(simd), next.shift.load(simd));
        let ends = [
            each_axis!(|shift, next| shift.slide::<1>(next)),
            below.shift.load(simd),
        ];
        for (direction, end) in ends.into_iter().enumerate() {
            let span = pattern.strands[direction].span.load(simd) + (end - shift);
            column.spans[direction].store(span);
            column.lengths[direction] = span.length().to_array();
        }
    }
}

/// Finds the strands' tensions, and lets them creep.
#[inline(always)]
fn stretch<S: Simd>(
    simd: S,
    patterns: &[Pattern],
    chunks: &mut [Chunk],
    columns: &mut [Column],
    forcing: &Forcing,
    sums: &mut Sums<S>,
) {
    let (lasting, creep, recovery) = (
        splat(simd, forcing.creep_ratio),
        splat(simd, forcing.creep),
        splat(simd, forcing.recovery),
    );
    let most_creep = splat(simd, MOST_CREEP_STRAIN);
    let inverse_lasting = splat(
        simd,
        if forcing.creep_ratio == 0.0 {
            0.0
        } else {
            1.0 / forcing.creep_ratio
        },
    );
    for ((pattern, column), chunk) in patterns.iter().zip(columns).zip(chunks) {
        for (direction, strands) in pattern.strands.iter().enumerate() {
            let length = Wide::load_array_ref(simd, &column.lengths[direction]);
            let strain = length.mul_sub(Wide::load_array_ref(simd, &strands.inverse_length), 1.0);
            let creep_strain = Wide::load_array_ref(simd, &chunk.creep_strain[direction]);
            // The floor keeps a slack strand's creep strain from decaying into slow subnormal numbers.
            let elastic = (strain - creep_strain).max(1e-12);
            column.tautness[direction] = (elastic / length).to_array();
            sums.peak_strain = sums.peak_strain.max(strain);
            sums.peak_elastic = sums.peak_elastic.max(elastic);
            if forcing.creep_ratio != 0.0 {
                let unmet = elastic.mul_sub(lasting, creep_strain);
                let crept = (unmet * unmet.simd_gt(0.0).select(creep, recovery))
                    .min(most_creep - creep_strain);
                chunk.creep_strain[direction] = (creep_strain + crept).to_array();
                sums.creep = (crept * Wide::load_array_ref(simd, &strands.rest_length))
                    .mul_add(unmet * inverse_lasting, sums.creep);
            }
        }
    }
}

/// Applies strands, gravity, air and the ground to one `row`.
#[inline(always)]
fn move_knots<S: Simd>(
    simd: S,
    patterns: &[Pattern],
    chunks: &mut [Chunk],
    columns: &mut [Column],
    row: &Row,
    forcing: &Forcing,
    sums: &mut Sums<S>,
) {
    let (zero, dt) = (splat(simd, 0.0), splat(simd, forcing.dt));
    let speed_per_pull = splat(
        simd,
        forcing.stiffness * forcing.dt / (forcing.mass * row.mass),
    );
    let floor = (forcing.floor).map_or(f32::MIN, |level| (level - row.height) as f32);
    let [mut twice_braking, mut blown, mut overshot] = [zero; 3];
    let (fall, kept) = (
        splat(simd, forcing.gravity * forcing.dt),
        splat(simd, forcing.kept),
    );
    let (wind, drag) = (
        Wide3::splat(simd, forcing.wind),
        splat(simd, forcing.drag * forcing.dt / row.mass),
    );
    let mut leftward = Wide3::zero(simd);
    for ((pattern, column), chunk) in patterns.iter().zip(columns).zip(chunks) {
        let rightward =
            column.spans[0].load(simd) * Wide::load_array_ref(simd, &column.tautness[0]);
        let downward = column.spans[1].load(simd) * Wide::load_array_ref(simd, &column.tautness[1]);
        let pulled = (rightward
            - each_axis!(|leftward, rightward| leftward.slide::<{ LANES - 1 }>(rightward)))
            + (downward - column.from_above.load(simd));
        column.from_above.store(downward);
        leftward = rightward;

        let (shift, old) = (chunk.shift.load(simd), chunk.velocity.load(simd));
        let free = Wide::load_array_ref(simd, &pattern.free);
        let mut new = Wide3 {
            z: old.z - fall,
            ..old
        }
        .add_scaled(pulled, speed_per_pull)
            * (free * kept);
        if forcing.drag > 0.0 {
            let through_air = old - wind;
            let braked = through_air * ((through_air.length() * drag).min(1.0) * free);
            new -= braked;
            twice_braking += braked.dot(old + new);
            blown -= braked.dot(wind);
        }
        let height = shift.z + Wide::load_array_ref(simd, &pattern.rise) - floor;
        if new.z.mul_add(dt, height).simd_lt(0.0).any_true() {
            let lift = (-height.max(zero) / dt - new.z).max(zero);
            let slip = Wide3 { z: zero, ..new };
            let braked = Wide3 {
                z: -lift,
                ..slip * (lift * GROUND_FRICTION / slip.length()).min(1.0)
            };
            new -= braked;
            twice_braking += braked.dot(old + new);
        }
        let change = new - old;
        overshot += change.dot(change);
        chunk.velocity.store(new);
        chunk
            .shift
            .store(shift.add_scaled(new.add_scaled(change, splat(simd, OVERSHOOT)), dt));
    }
    sums.twice_braking += twice_braking * row.mass as f32;
    sums.blown += blown * row.mass as f32;
    sums.overshot += overshot * row.mass as f32;
}

/// Passes the pull of a roof row's outermost strands to the top edge.
fn sew(weave: &Weave, row: usize, columns: &mut [Column]) {
    let [left, right] = weave.seam(row);
    let place = |cell: usize, row: usize| (cell / LANES - row * weave.stride, cell % LANES);
    // The strand of the right seam leaves the cell before its ghost.
    for (source, sewn, sign) in [(left.0, left.1, -1.0), (right.0 - 1, right.1, 1.0)] {
        let (column, lane) = place(source, row);
        let pull =
            columns[column].spans[0].lane(lane) * f64::from(columns[column].tautness[0][lane]);
        let (column, lane) = place(sewn, weave.cells[1]);
        columns[column].from_roof.set_lane(lane, pull * sign);
    }
}
