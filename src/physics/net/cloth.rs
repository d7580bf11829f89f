//! The net's knots, and the kernel that moves them all in one pass.
//!
//! A strand pulls with EA·(strain − give) and never pushes. Its *give* is what the knots have
//! yielded; it creeps toward a multiple of the elastic strain (a standard linear solid). That
//! takes the energy out of a shot without shortening the step, as dashpots would.

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::weave::{Strands, Weave};
use crate::Vec3;
use crate::physics::lanes::{LANES, Packed, Wide, Wide3, each_axis, splat, total};

/// Of twine on the ground. Assumed.
const GROUND_FRICTION: f32 = 0.6;

/// Eight cells. Shifts from home are kept, not positions: in `f32` a position 4 m from the
/// origin rounds off more strain than a knot's weight makes.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Chunk {
    pub shift: Packed,
    pub velocity: Packed,
    /// Rightward and downward.
    pub give: [[f32; LANES]; 2],
}

#[derive(Debug, Clone, PartialEq)]
pub struct Cloth {
    pub chunks: Vec<Chunk>,
    /// For each chunk of a row, the pull of the strands that come down to it.
    from_above: Vec<Packed>,
    /// For each chunk of the top edge, the pull of the roof.
    from_roof: Vec<Packed>,
}

/// The constants of one step.
#[derive(Debug, Clone, Copy)]
pub struct Forcing {
    pub dt: f64,
    /// Of a knot, kg.
    pub mass: f64,
    /// EA, N.
    pub stiffness: f64,
    /// The give that lasts, over the elastic strain.
    pub lasting_give: f64,
    /// The share of the way there that the give goes in this step.
    pub creep: f64,
    /// m/s², downward.
    pub gravity: f64,
    pub wind: Vec3,
    /// The air's pull over the knot's mass and its speed squared, 1/m.
    pub drag: f64,
    /// The share of the velocity that is kept: 1, except while settling.
    pub kept: f64,
    pub has_ground: bool,
}

/// What one step did.
#[derive(Debug, Clone, Copy, Default)]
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
        let row = vec![Packed::default(); weave.stride];
        Self { chunks: vec![Chunk::default(); weave.homes.len()], from_above: row.clone(), from_roof: row }
    }

    pub fn shift(&self, cell: usize) -> Vec3 {
        self.chunks[cell / LANES].shift.lane(cell % LANES)
    }

    pub fn velocity(&self, cell: usize) -> Vec3 {
        self.chunks[cell / LANES].velocity.lane(cell % LANES)
    }

    /// Changes the velocity with which a knot has just moved for `dt`.
    pub fn deflect(&mut self, cell: usize, change: Vec3, dt: f64) {
        let chunk = &mut self.chunks[cell / LANES];
        chunk.velocity.add_to_lane(cell % LANES, change);
        chunk.shift.add_to_lane(cell % LANES, change * dt);
    }
}

/// The sums over the strands of one step, by lane.
struct StrandSums<S: Simd> {
    peak_strain: Wide<S>,
    peak_elastic: Wide<S>,
    /// Over EA.
    loss: Wide<S>,
}

/// The pull of eight strands on the cells that they leave, over EA. Lets them creep.
#[inline(always)]
fn pull<S: Simd>(simd: S, strands: &Strands, apart: Wide3<S>, give: &mut [f32; LANES], law: [Wide<S>; 3], sums: &mut StrandSums<S>) -> Wide3<S> {
    let [lasting, inverse_lasting, creep] = law;
    let span = strands.span.load(simd) + apart;
    let length = span.length();
    let strain = length.mul_sub(Wide::load_array_ref(simd, &strands.inverse_length), 1.0);
    let given = Wide::load_array_ref(simd, give);
    // The floor keeps a slack strand's give from decaying into slow subnormal numbers.
    let elastic = (strain - given).max(1e-12);
    let unmet = elastic.mul_sub(lasting, given);
    let crept = unmet * creep;
    *give = (given + crept).to_array();
    sums.loss = (crept * Wide::load_array_ref(simd, &strands.rest_length)).mul_add(unmet * inverse_lasting, sums.loss);
    sums.peak_strain = sums.peak_strain.max(strain);
    sums.peak_elastic = sums.peak_elastic.max(elastic);
    span * (elastic / length)
}

/// Changes the velocities by the forces, then moves the knots with them.
#[simd]
pub fn advance<S: Simd>(simd: S, weave: &Weave, cloth: &mut Cloth, forcing: &Forcing) -> Tally {
    let roof_rows = weave.cells[1];
    for (ghost, sewn) in (0..roof_rows).flat_map(|row| weave.seam(row)) {
        let shift = cloth.shift(sewn);
        cloth.chunks[ghost / LANES].shift.set_lane(ghost % LANES, shift);
    }
    let Cloth { chunks, from_above, from_roof } = cloth;
    from_above.fill(Packed::default());
    from_roof.fill(Packed::default());

    let inverse_lasting = if forcing.lasting_give == 0.0 { 0.0 } else { 1.0 / forcing.lasting_give };
    let law = [splat(simd, forcing.lasting_give), splat(simd, inverse_lasting), splat(simd, forcing.creep)];
    let (zero, dt) = (splat(simd, 0.0), splat(simd, forcing.dt));
    let speed_per_pull = splat(simd, forcing.stiffness * forcing.dt / forcing.mass);
    let (fall, kept) = (splat(simd, forcing.gravity * forcing.dt), splat(simd, forcing.kept));
    let (wind, drag) = (Wide3::splat(simd, forcing.wind), splat(simd, forcing.drag * forcing.dt));
    let per_step = splat(simd, 1.0 / forcing.dt);
    let mut sums = StrandSums { peak_strain: zero, peak_elastic: zero, loss: zero };
    let (mut twice_braking, mut blown) = (zero, zero);

    for (index, row) in weave.rows.iter().enumerate() {
        if index == roof_rows {
            for (above, roof) in from_above.iter_mut().zip(&*from_roof) {
                above.store(above.load(simd) + roof.load(simd));
            }
        }
        let seam = (index < roof_rows).then(|| weave.seam(index));
        // The strand of the right seam leaves the cell before its ghost.
        let seam_chunks = seam.map_or([usize::MAX; 2], |[left, right]| [left.0 / LANES, (right.0 - 1) / LANES]);
        let floor = splat(simd, if forcing.has_ground { -f64::from(row.height) } else { -1e9 });
        let mut leftward = Wide3::zero(simd);
        let above_row = &mut from_above[row.chunks.start % weave.stride..];
        for ((at, pattern), above) in row.chunks.clone().zip(&weave.patterns[row.pattern..]).zip(above_row) {
            let (next, below) = (chunks[at + 1].shift.load(simd), chunks[at + weave.stride].shift.load(simd));
            let chunk = &mut chunks[at];
            let shift = chunk.shift.load(simd);
            let beside = each_axis!(|shift, next| shift.slide::<1>(next));
            let rightward = pull(simd, &pattern.strands[0], beside - shift, &mut chunk.give[0], law, &mut sums);
            let downward = pull(simd, &pattern.strands[1], below - shift, &mut chunk.give[1], law, &mut sums);
            let pulled = rightward - each_axis!(|leftward, rightward| leftward.slide::<7>(rightward)) + downward - above.load(simd);
            above.store(downward);
            leftward = rightward;
            if let Some(seam) = seam.filter(|_| at == seam_chunks[0] || at == seam_chunks[1]) {
                let mut pulls = Packed::default();
                pulls.store(rightward);
                sew(weave, seam, at, &pulls, from_roof);
            }

            let free = Wide::load_array_ref(simd, &pattern.free);
            let old = chunk.velocity.load(simd);
            let mut new = old.add_scaled(pulled, speed_per_pull);
            new.z -= fall;
            new = new * (free * kept);
            if forcing.drag > 0.0 {
                let through_air = old - wind;
                let braked = through_air * ((through_air.length() * drag).min(1.0) * free);
                new -= braked;
                twice_braking += braked.dot(old + new);
                blown -= braked.dot(wind);
            }
            let lift = ((floor - shift.z) * per_step).min(zero) - new.z;
            if lift.simd_gt(0.0).any_true() {
                let (lift, slip) = (lift.max(zero), Wide3 { z: zero, ..new });
                let braked = Wide3 { z: -lift, ..slip * (lift * GROUND_FRICTION / slip.length()).min(1.0) };
                new -= braked;
                twice_braking += braked.dot(old + new);
            }
            chunk.velocity.store(new);
            chunk.shift.store(shift.add_scaled(new, dt));
        }
    }
    // The creep's loss is taken at the middle of its step.
    let creep_loss = total(sums.loss) * forcing.stiffness * (1.0 - forcing.creep * (1.0 + forcing.lasting_give) / 2.0);
    let wind_work = total(blown) * forcing.mass;
    Tally {
        loss: creep_loss + total(twice_braking) * forcing.mass / 2.0 + wind_work,
        wind_work,
        peak_strain: f64::from(sums.peak_strain.reduce_max()),
        peak_tension: f64::from(sums.peak_elastic.reduce_max()) * forcing.stiffness,
    }
}

/// Passes the pull of a roof row's outermost strands, where they leave chunk `at`, to the top
/// edge. It is kept as a strand from above would be: as the pull on the other end.
fn sew(weave: &Weave, [left, right]: [(usize, usize); 2], at: usize, rightward: &Packed, from_roof: &mut [Packed]) {
    for (source, sewn, sign) in [(left.0, left.1, -1.0), (right.0 - 1, right.1, 1.0)] {
        if source / LANES == at {
            from_roof[sewn / LANES % weave.stride].set_lane(sewn % LANES, rightward.lane(source % LANES) * sign);
        }
    }
}

/// Lists the cells whose knots are within `reach` of `point`.
#[simd]
pub fn find_near<S: Simd>(simd: S, weave: &Weave, cloth: &Cloth, point: Vec3, reach: f64, cells: &mut Vec<usize>) {
    let (point, reach_squared) = (Wide3::splat(simd, point), splat(simd, reach * reach));
    for row in &weave.rows {
        let chunks = weave.homes[row.chunks.clone()].iter().zip(&cloth.chunks[row.chunks.clone()]);
        for (at, (home, chunk)) in row.chunks.clone().zip(chunks) {
            let offset = home.load(simd) - point + chunk.shift.load(simd);
            let mut near = offset.dot(offset).simd_lt(reach_squared).to_bitmask();
            while near != 0 {
                cells.push(at * LANES + near.trailing_zeros() as usize);
                near &= near - 1;
            }
        }
    }
}
