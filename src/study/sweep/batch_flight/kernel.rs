//! Runge-Kutta steps for a flight in each lane.

use fearless_simd::{prelude::*, u32x16};
use fearless_simd_macros::simd;

use super::table::{MIDDLE_SPIN, SIDE, Table};
use super::{DRAG_SHARE, Flight, LANDED, LONGEST_STEP, NO_APEX};
use crate::physics::aero::LEAST_SPIN;
use crate::physics::simd::run_kernel;
use crate::physics::simd::sixteen::{LANES, Wide, Wide3, splat};

/// Flies each ball until it lands or its time is up.
pub fn fly(flights: &mut [Flight], table: &Table) {
    for group in flights.chunks_mut(LANES) {
        run_kernel!(fly_together(group, &table.points));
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

impl<S: Simd> Surroundings<S> {
    /// The acceleration, the rate at which the spin decays, and the speed through the air.
    #[inline(always)]
    fn act(
        &self,
        simd: S,
        velocity: Wide3<S>,
        spin: Wide3<S>,
        table: &[[f32; 2]],
    ) -> (Wide3<S>, Wide<S>, Wide<S>) {
        let through_air = velocity - self.wind;
        let across = spin.cross(through_air);
        let (speed, swirl) = (through_air.length(), across.length());
        let (speed_squared, last) = (speed * speed, SIDE as f32 - 1.001);
        let row = (speed / (speed + self.middle_speed) * (SIDE - 1) as f32)
            .max(0.0)
            .min(last);
        let skin = swirl * self.radius;
        let column = (skin / speed_squared.mul_add(MIDDLE_SPIN as f32, skin) * (SIDE - 1) as f32)
            .max(0.0)
            .min(last);
        let (down, along) = (row - row.floor(), column - column.floor());
        let cells: u32x16<S> = row.floor().mul_add(SIDE as f32, column.floor()).to_int();
        let (mut near, mut far) = ([[[0.0; 2]; 2]; LANES], [[[0.0; 2]; 2]; LANES]);
        for (lane, cell) in cells.to_array().into_iter().enumerate() {
            let block = &table[cell as usize..][..SIDE + 2];
            (near[lane], far[lane]) = ([block[0], block[1]], [block[SIDE], block[SIDE + 1]]);
        }
        let (near, far) = (blend(simd, &near, along), blend(simd, &far, along));
        let drag = (far[0] - near[0]).mul_add(down, near[0]) * self.tabled;
        let lift = (far[1] - near[1]).mul_add(down, near[1]) * self.tabled;
        let lift = swirl
            .simd_gt(speed * LEAST_SPIN as f32)
            .select((lift + self.lift) * speed_squared / swirl, splat(simd, 0.0));
        let mut acceleration =
            (across * lift - through_air * ((drag + self.drag) * speed)) * self.air_rate;
        acceleration.z -= self.gravity;
        let skin_speed = (self.radius * self.radius)
            .mul_add(spin.dot(spin), speed_squared)
            .sqrt();
        (acceleration, self.spin_rate * skin_speed, speed)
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

#[simd]
fn fly_together<S: Simd>(simd: S, flights: &mut [Flight], table: &[[f32; 2]]) {
    let air = Surroundings {
        wind: across!(simd, flights.wind[]),
        gravity: across!(simd, flights.gravity),
        air_rate: across!(simd, flights.air_rate),
        spin_rate: across!(simd, flights.spin_rate),
        radius: across!(simd, flights.radius),
        middle_speed: across!(simd, flights.middle_speed),
        drag: across!(simd, flights.drag),
        lift: across!(simd, flights.lift),
        tabled: across!(simd, flights.tabled),
    };
    let (end_time, floor) = (
        across!(simd, flights.end_time),
        across!(simd, flights.floor),
    );
    let (mut velocity, mut spin) = (
        across!(simd, flights.velocity[]),
        across!(simd, flights.spin[]),
    );
    let (zero, never) = (splat(simd, 0.0), splat(simd, 1e30));
    let (mut position, mut last_acceleration) = (Wide3::zero(simd), Wide3::zero(simd));
    let (mut t, mut apex, mut is_flying) =
        (zero, splat(simd, NO_APEX.into()), end_time.simd_gt(0.0));
    while is_flying.any_true() {
        let (a1, decay1, speed) = air.act(simd, velocity, spin, table);
        // The later root of the parabola that it is on now.
        let gap = (position.z - floor).max(0.0);
        let discriminant = velocity.z * velocity.z - a1.z * gap * 2.0;
        let root = discriminant.max(0.0).sqrt();
        let falling = discriminant
            .simd_gt(0.0)
            .select(gap * 2.0 / (root - velocity.z), never);
        let rising = a1.z.simd_lt(0.0).select((velocity.z + root) / -a1.z, never);
        let to_ground = velocity.z.simd_lt(0.0).select(falling, rising);
        let longest = (splat(simd, DRAG_SHARE)
            / (air.air_rate * speed + decay1 + (air.air_rate * air.gravity).sqrt() * 0.5 + 1e-9))
            .min(LONGEST_STEP as f32);
        let dt = is_flying.select(longest.min(to_ground).min(end_time - t), zero);

        let half = dt * 0.5;
        let (a2, decay2, _) = air.act(
            simd,
            velocity.add_scaled(a1, half),
            spin.add_scaled(spin, -decay1 * half),
            table,
        );
        let middle_spin = spin.add_scaled(spin, -decay2 * half);
        let (a3, decay3, _) = air.act(simd, velocity.add_scaled(a2, half), middle_spin, table);
        spin = spin.add_scaled(middle_spin, -decay3 * dt);
        let (a4, ..) = air.act(simd, velocity.add_scaled(a3, dt), spin, table);
        let (sixth, height, rise) = (dt * (1.0 / 6.0), position.z, velocity.z);
        position = position.add_scaled(velocity.add_scaled(a1 + a2 + a3, sixth), dt);
        velocity = velocity.add_scaled(a1 + (a2 + a3) * 2.0 + a4, sixth);
        last_acceleration = Wide3 {
            x: is_flying.select(a4.x, last_acceleration.x),
            y: is_flying.select(a4.y, last_acceleration.y),
            z: is_flying.select(a4.z, last_acceleration.z),
        };

        // The top of the cubic through both ends.
        let share = rise / (rise - velocity.z);
        let top = height
            + share
                * ((position.z - height) * share * (share * -2.0 + 3.0)
                    + dt * (share - 1.0) * (rise * (share - 1.0) + velocity.z * share));
        apex =
            (rise.simd_gt(0.0) & velocity.z.simd_le(0.0) & apex.simd_eq(NO_APEX)).select(top, apex);
        let is_time_up = dt.simd_ge(end_time - t);
        t = (is_flying & is_time_up).select(end_time, t + dt);
        let has_landed = velocity.z.simd_le(0.0) & (position.z - floor).simd_lt(LANDED);
        // A lane that has blown up fails the last test, and stops too.
        is_flying = is_flying & !is_time_up & !has_landed & dt.simd_gt(0.0);
    }
    let lane_of = |vector: Wide3<S>, lane: usize| [vector.x[lane], vector.y[lane], vector.z[lane]];
    for (lane, flight) in flights.iter_mut().enumerate() {
        (flight.position, flight.velocity) = (lane_of(position, lane), lane_of(velocity, lane));
        (flight.spin, flight.acceleration) =
            (lane_of(spin, lane), lane_of(last_acceleration, lane));
        (flight.t, flight.apex, flight.done) = (t[lane], apex[lane], 1.0);
    }
}
