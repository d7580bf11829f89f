//! Runge-Kutta steps for a flight in each lane.

use arrayvec::ArrayVec;
use fearless_simd::{mask32x16, prelude::*, u32x16};
use fearless_simd_macros::simd;

use super::table::{MIDDLE_SPIN, SIDE, Table};
use super::{DRAG_SHARE, Flight, LANDED, LONGEST_STEP, NO_APEX, STEP_AT_KINK, TURN_SHARE};
use crate::physics::aero::LEAST_SPIN;
use crate::physics::simd::sixteen::{LANES, Wide, Wide3, splat};
use crate::physics::simd::{each_axis, run_kernel};

/// Each stage of a step waits for the last, and for the table. So this many groups of lanes take
/// turns, and the processor works on one while another waits.
const GROUPS: usize = 8;

/// Flies each ball until it lands or its time is up.
pub fn fly(flights: &mut [Flight], table: &Table) {
    for batch in flights.chunks_mut(GROUPS * LANES) {
        run_kernel!(fly_together(batch, &table.points));
    }
}

#[simd]
fn fly_together<S: Simd>(simd: S, flights: &mut [Flight], table: &[[f32; 2]]) {
    let mut groups = ArrayVec::<Group<S>, GROUPS>::new();
    for lanes in flights.chunks(LANES) {
        groups.push(Group::new(simd, lanes));
    }
    let mut flying: ArrayVec<_, GROUPS> = groups.iter_mut().collect();
    while !flying.is_empty() {
        for stage in 0..4 {
            for group in &mut flying {
                group.trial.locate(&group.air);
            }
            for group in &mut flying {
                group.trial.fetch(table);
            }
            for group in &mut flying {
                group.take_stage(simd, stage);
            }
        }
        flying.retain(|group| !group.is_done);
    }
    drop(flying);
    for (group, lanes) in groups.iter().zip(flights.chunks_mut(LANES)) {
        group.store(lanes);
    }
}

/// One field of every lane's flight.
macro_rules! across {
    ($simd:ident, $flights:ident.$field:ident[]) => {
        Wide3 { x: across!($simd, $flights.$field[0]), y: across!($simd, $flights.$field[1]), z: across!($simd, $flights.$field[2]) }
    };
    ($simd:ident, $flights:ident.$($field:tt)+) => {
        Wide::load_array_ref($simd, &std::array::from_fn(|lane| $flights[lane.min($flights.len() - 1)].$($field)+))
    };
}

/// What the air and gravity need.
struct Surroundings<S: Simd> {
    wind: Wide3<S>,
    gravity: Wide<S>,
    air_rate: Wide<S>,
    spin_rate: Wide<S>,
    radius: Wide<S>,
    middle_speed: Wide<S>,
    drag: Wide<S>,
    lift: Wide<S>,
    tabled: Wide<S>,
}

/// The motion at which a stage finds the forces, with its place in the table.
struct Trial<S: Simd> {
    velocity: Wide3<S>,
    spin: Wide3<S>,
    through_air: Wide3<S>,
    /// The spin crossed with that.
    across: Wide3<S>,
    /// The lengths of those two.
    speed: Wide<S>,
    swirl: Wide<S>,
    cells: [u32; LANES],
    /// How far into its cell each lane is.
    down: Wide<S>,
    along: Wide<S>,
    /// The cell's corners in its own row, and in the next.
    near: [[[f32; 2]; 2]; LANES],
    far: [[[f32; 2]; 2]; LANES],
}

impl<S: Simd> Trial<S> {
    #[inline(always)]
    fn locate(&mut self, air: &Surroundings<S>) {
        self.through_air = self.velocity - air.wind;
        self.across = self.spin.cross(self.through_air);
        (self.speed, self.swirl) = (self.through_air.length(), self.across.length());
        let (speed, skin, last) = (self.speed, self.swirl * air.radius, SIDE as f32 - 1.001);
        let row = (speed / (speed + air.middle_speed) * (SIDE - 1) as f32)
            .max(0.0)
            .min(last);
        let column = (skin / (speed * speed).mul_add(MIDDLE_SPIN as f32, skin) * (SIDE - 1) as f32)
            .max(0.0)
            .min(last);
        (self.down, self.along) = (row - row.floor(), column - column.floor());
        let cells: u32x16<S> = row.floor().mul_add(SIDE as f32, column.floor()).to_int();
        self.cells = cells.to_array();
    }

    #[inline(always)]
    fn fetch(&mut self, table: &[[f32; 2]]) {
        let (numbers, row): (&[f32], _) = (table.as_flattened(), 2 * SIDE);
        for lane in 0..LANES {
            let first = 2 * self.cells[lane] as usize;
            let block = &numbers[first..first + row + 4];
            (self.near[lane].as_flattened_mut()).copy_from_slice(&block[..4]);
            (self.far[lane].as_flattened_mut()).copy_from_slice(&block[row..]);
        }
    }

    /// The acceleration, and the rate at which the spin decays.
    #[inline(always)]
    fn act(&self, simd: S, air: &Surroundings<S>) -> (Wide3<S>, Wide<S>) {
        let (speed, swirl, speed_squared) = (self.speed, self.swirl, self.speed * self.speed);
        let near = blend(simd, &self.near, self.along);
        let far = blend(simd, &self.far, self.along);
        let drag = (far[0] - near[0]).mul_add(self.down, near[0]) * air.tabled;
        let lift = (far[1] - near[1]).mul_add(self.down, near[1]) * air.tabled;
        let lift = swirl
            .simd_gt(speed * LEAST_SPIN as f32)
            .select((lift + air.lift) * speed_squared / swirl, splat(simd, 0.0));
        let mut acceleration =
            (self.across * lift - self.through_air * ((drag + air.drag) * speed)) * air.air_rate;
        acceleration.z -= air.gravity;
        let skin_speed = (air.radius * air.radius)
            .mul_add(self.spin.dot(self.spin), speed_squared)
            .sqrt();
        (acceleration, air.spin_rate * skin_speed)
    }
}

/// The drag and the lift, `along` the way from the first of each lane's two points to the second.
#[inline(always)]
fn blend<S: Simd>(simd: S, points: &[[[f32; 2]; 2]; LANES], along: Wide<S>) -> [Wide<S>; 2] {
    let [a, b, c, d]: &[[f32; LANES]; 4] = bytemuck::cast_ref(points);
    let early = Wide::load_array_ref(simd, a).deinterleave(Wide::load_array_ref(simd, b));
    let late = Wide::load_array_ref(simd, c).deinterleave(Wide::load_array_ref(simd, d));
    let (drag, lift) = (early.0.deinterleave(late.0), early.1.deinterleave(late.1));
    [
        (drag.1 - drag.0).mul_add(along, drag.0),
        (lift.1 - lift.0).mul_add(along, lift.0),
    ]
}

/// A flight in each lane. One that is over takes steps of no length.
struct Group<S: Simd> {
    air: Surroundings<S>,
    end_time: Wide<S>,
    floor: Wide<S>,
    stride: Wide<S>,
    t: Wide<S>,
    position: Wide3<S>,
    velocity: Wide3<S>,
    spin: Wide3<S>,
    apex: Wide<S>,
    last_acceleration: Wide3<S>,
    is_flying: mask32x16<S>,
    /// In every lane.
    is_done: bool,
    /// The step that is under way, and the accelerations that its stages have found.
    dt: Wide<S>,
    accelerations: [Wide3<S>; 4],
    trial: Trial<S>,
}

impl<S: Simd> Group<S> {
    #[inline(always)]
    fn new(simd: S, flights: &[Flight]) -> Self {
        let (zero, origin) = (splat(simd, 0.0), Wide3::zero(simd));
        let (velocity, spin) = (
            across!(simd, flights.velocity[]),
            across!(simd, flights.spin[]),
        );
        let end_time = across!(simd, flights.end_time);
        Self {
            air: Surroundings {
                wind: across!(simd, flights.wind[]),
                gravity: across!(simd, flights.gravity),
                air_rate: across!(simd, flights.air_rate),
                spin_rate: across!(simd, flights.spin_rate),
                radius: across!(simd, flights.radius),
                middle_speed: across!(simd, flights.middle_speed),
                drag: across!(simd, flights.drag),
                lift: across!(simd, flights.lift),
                tabled: across!(simd, flights.tabled),
            },
            end_time,
            floor: across!(simd, flights.floor),
            stride: across!(simd, flights.stride),
            t: zero,
            position: origin,
            velocity,
            spin,
            apex: splat(simd, NO_APEX.into()),
            last_acceleration: origin,
            is_flying: end_time.simd_gt(0.0),
            is_done: false,
            dt: zero,
            accelerations: [origin; 4],
            trial: Trial {
                velocity,
                spin,
                through_air: origin,
                across: origin,
                speed: zero,
                swirl: zero,
                cells: [0; LANES],
                down: zero,
                along: zero,
                near: Default::default(),
                far: Default::default(),
            },
        }
    }

    /// Finds the forces on the trial, and sets up the next one.
    #[inline(always)]
    fn take_stage(&mut self, simd: S, stage: usize) {
        let (acceleration, decay) = self.trial.act(simd, &self.air);
        self.accelerations[stage] = acceleration;
        if stage == 0 {
            self.dt = self.step(simd, acceleration.z, decay);
        }
        (self.trial.velocity, self.trial.spin) = match stage {
            0 | 1 => (
                self.velocity.add_scaled(acceleration, self.dt * 0.5),
                self.spin.add_scaled(self.spin, -decay * (self.dt * 0.5)),
            ),
            2 => {
                self.spin = self.spin.add_scaled(self.trial.spin, -decay * self.dt);
                (self.velocity.add_scaled(acceleration, self.dt), self.spin)
            }
            _ => {
                self.end_step();
                (self.velocity, self.spin)
            }
        };
    }

    /// The length of the next step, at this `upward` acceleration and `decay` of the spin.
    #[inline(always)]
    fn step(&self, simd: S, upward: Wide<S>, decay: Wide<S>) -> Wide<S> {
        let (air, rise, never) = (&self.air, self.velocity.z, splat(simd, 1e30));
        // The later root of the parabola that it is on now.
        let gap = (self.position.z - self.floor).max(0.0);
        let discriminant = rise * rise - upward * gap * 2.0;
        let root = discriminant.max(0.0).sqrt();
        let falling = discriminant
            .simd_gt(0.0)
            .select(gap * 2.0 / (root - rise), never);
        let rising = upward.simd_lt(0.0).select((rise + root) / -upward, never);
        let to_ground = rise.simd_lt(0.0).select(falling, rising);
        let (speed, swirl, least) = (self.trial.speed, self.trial.swirl, LEAST_SPIN as f32);
        let rate = air.air_rate * speed + decay + (air.air_rate * air.gravity).sqrt() * 0.5;
        let to_kink = (swirl + speed * least) / ((self.spin.length() + least) * air.gravity + 1e-9);
        let longest = (to_kink * TURN_SHARE as f32)
            .max(STEP_AT_KINK as f32)
            .min(LONGEST_STEP as f32)
            .min(splat(simd, DRAG_SHARE) / (rate + 1e-9));
        let dt = (longest * self.stride)
            .min(to_ground)
            .min(self.end_time - self.t);
        self.is_flying.select(dt, splat(simd, 0.0))
    }

    #[inline(always)]
    fn end_step(&mut self) {
        let ([a1, a2, a3, a4], dt, is_flying) = (self.accelerations, self.dt, self.is_flying);
        let (sixth, height, rise) = (dt * (1.0 / 6.0), self.position.z, self.velocity.z);
        let mean_velocity = self.velocity.add_scaled(a1 + a2 + a3, sixth);
        let position = self.position.add_scaled(mean_velocity, dt);
        let velocity = self.velocity.add_scaled(a1 + (a2 + a3) * 2.0 + a4, sixth);
        (self.position, self.velocity) = (position, velocity);
        let last = self.last_acceleration;
        self.last_acceleration = each_axis!(|a4, last| is_flying.select(a4, last));

        // The top of the cubic through both ends.
        let share = rise / (rise - velocity.z);
        let top = height
            + share
                * ((position.z - height) * share * (share * -2.0 + 3.0)
                    + dt * (share - 1.0) * (rise * (share - 1.0) + velocity.z * share));
        let is_first_apex =
            rise.simd_gt(0.0) & velocity.z.simd_le(0.0) & self.apex.simd_eq(NO_APEX);
        self.apex = is_first_apex.select(top, self.apex);
        let is_time_up = dt.simd_ge(self.end_time - self.t);
        self.t = (is_flying & is_time_up).select(self.end_time, self.t + dt);
        let has_landed = velocity.z.simd_le(0.0) & (position.z - self.floor).simd_lt(LANDED);
        // A lane that has blown up fails the last test, and stops too.
        self.is_flying = is_flying & !is_time_up & !has_landed & dt.simd_gt(0.0);
        self.is_done = !self.is_flying.any_true();
    }

    #[inline(always)]
    fn store(&self, flights: &mut [Flight]) {
        for (lane, flight) in flights.iter_mut().enumerate() {
            let own = |vector: &Wide3<S>| [vector.x[lane], vector.y[lane], vector.z[lane]];
            (flight.position, flight.velocity) = (own(&self.position), own(&self.velocity));
            (flight.spin, flight.acceleration) = (own(&self.spin), own(&self.last_acceleration));
            (flight.t, flight.apex, flight.done) = (self.t[lane], self.apex[lane], 1.0);
        }
    }
}
