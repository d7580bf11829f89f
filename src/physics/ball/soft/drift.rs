//! Moves a soft ball's nodes on at their velocities, and sums them up as one body.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;
use nalgebra::Matrix3;
use smallvec::SmallVec;

use super::collide::{Blunt, collide};
use super::layout::WithGhosts;
use super::model::Slot;
use super::nodes::Kicked;
use super::wall::PerLane;
use super::{Nodes, Soft};
use crate::Vec3;
use crate::physics::halves::{in_halves, nothing};
use crate::physics::simd::eight::{Packed, Wide3, splat};
use crate::physics::simd::{each_axis, run_kernel, total};
use crate::physics::solid::Material;

/// The sums that describe the nodes as one body.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Moments {
    pub inverse_inertia: Matrix3<f64>,
    pub angular_momentum: Vec3,
    /// Of all motion relative to the centre, J.
    pub kinetic_energy: f64,
    /// From the centre to the farthest node, m.
    pub reach: f64,
    /// Of the fastest node, relative to the centre, m/s.
    pub top_speed: f64,
}

impl Moments {
    pub fn spin(&self) -> Vec3 {
        self.inverse_inertia * self.angular_momentum
    }

    /// Of the ball turning as a whole, J.
    pub fn spin_energy(&self) -> f64 {
        0.5 * self.angular_momentum.dot(&self.spin())
    }
}

/// Some slots' masses, positions and velocities.
type Moving<'a> = (&'a [Slot], &'a mut [Packed], &'a mut [Packed]);

/// What a step's contacts did.
pub struct Collisions {
    /// For each blunt obstacle: its impulse, and the least gap of any node.
    pub pushes: SmallVec<[(Vec3, f64); 4]>,
    /// Of all contacts, at the mean of the step's velocities and relative to the centre, J.
    pub work: f64,
}

impl Collisions {
    fn merge(mut self, other: Self) -> Self {
        for (ours, theirs) in self.pushes.iter_mut().zip(other.pushes) {
            *ours = (ours.0 + theirs.0, ours.1.min(theirs.1));
        }
        self.work += other.work;
        self
    }
}

/// What [`Moments`] are made from.
struct Sums {
    /// Of the mass times x², y² and z², and times yz, zx and xy.
    squares: Vec3,
    products: Vec3,
    moments: Moments,
}

/// The least and the greatest offset of any node along some direction, m.
pub type Extent = (f64, f64);

/// The nodes' mean position and velocity, and the moments of what is left without those.
pub type Means = (Vec3, Vec3, Moments);

impl Nodes {
    fn moving<'a>(&'a mut self, soft: &'a Soft) -> Moving<'a> {
        (
            &soft.slots,
            &mut self.position[..soft.slots.len()],
            &mut self.velocity,
        )
    }

    /// Moves them to the middle of a step of `dt`, and their ghosts with them.
    pub(super) fn drift_to_middle(&mut self, soft: &Soft, dt: f64) {
        let layout = &soft.framework.layout;
        let of_half = |half| run_kernel!(drift_half_a_step(dt, half));
        let moving = (layout.with_ghosts(&mut self.position), &self.velocity[..]);
        in_halves(layout.middle, moving, of_half, nothing);
    }

    /// Lets them meet the blunt `obstacles` of a ball whose centre moves at `approach`, moves them to the end
    /// of the step, and recentres them. Their extent along a `gauged` direction is found in the same pass.
    pub(super) fn drift(
        &mut self,
        soft: &Soft,
        (obstacles, approach): (&[(&Blunt, &Material)], Vec3),
        dt: f64,
        gauged: Option<Vec3>,
    ) -> (Collisions, Means, Option<Extent>) {
        let (slots, count) = (&soft.slots[..], soft.slots.len());
        let moving = (slots, &mut self.position[..count], &mut self.velocity[..]);
        let of_half = |(range, kicks, (slots, position, velocity)): (_, _, Moving)| {
            let meet = |&obstacle| {
                run_kernel!(collide(
                    soft,
                    obstacle,
                    approach,
                    dt,
                    (slots, position, velocity)
                ))
            };
            let pushes = obstacles.iter().map(meet).collect();
            let work = run_kernel!(drift_to_end(dt, kicks, (slots, position, velocity)));
            let sums = run_kernel!(first_moments(soft, range, (slots, position, velocity)));
            (Collisions { pushes, work }, sums)
        };
        let data = (0..count, &self.work.kicks[..], moving);
        let merge = |a: (Collisions, _), b: (_, _)| (a.0.merge(b.0), add(a.1, b.1));
        let (collisions, sums) = in_halves(soft.framework.layout.middle, data, of_half, merge);
        let (means, extent) = self.take_out_means(soft, sums, gauged);
        (collisions, means, extent)
    }

    /// Takes out their mean position and velocity, for the centre.
    pub(super) fn recentre(&mut self, soft: &Soft) -> Means {
        let of_half = |(range, half)| run_kernel!(first_moments(soft, range, half));
        let data = (0..soft.slots.len(), self.moving(soft));
        let sums = in_halves(soft.framework.layout.middle, data, of_half, add);
        self.take_out_means(soft, sums, None).0
    }

    fn take_out_means(
        &mut self,
        soft: &Soft,
        sums: [Vec3; 2],
        gauged: Option<Vec3>,
    ) -> (Means, Option<Extent>) {
        let means @ [shift, velocity] = sums.map(|sum| sum / soft.mass);
        let of_half = |(slots, position, velocity): Moving| {
            let sums = run_kernel!(second_moments(means, (slots, position, velocity)));
            (
                sums,
                gauged.map(|direction| run_kernel!(extent(direction, position))),
            )
        };
        let merge = |a: (Sums, Option<_>), b: (_, _)| {
            (a.0.merge(b.0), a.1.zip(b.1).map(|(a, b)| union(a, b)))
        };
        let (sums, extent) = in_halves(
            soft.framework.layout.middle,
            self.moving(soft),
            of_half,
            merge,
        );
        let (s, p) = (sums.squares, -sums.products);
        let inertia = Matrix3::from([
            [s.y + s.z, p.z, p.y],
            [p.z, s.x + s.z, p.x],
            [p.y, p.x, s.x + s.y],
        ]);
        let moments = Moments {
            inverse_inertia: inertia.try_inverse().unwrap_or_default(),
            ..sums.moments
        };
        ((shift, velocity, moments), extent)
    }

    pub(super) fn extent(&self, soft: &Soft, direction: Vec3) -> Extent {
        in_halves(
            soft.framework.layout.middle,
            &self.position[..soft.slots.len()],
            |half| run_kernel!(extent(direction, half)),
            union,
        )
    }
}

fn union(first: Extent, second: Extent) -> Extent {
    (first.0.min(second.0), first.1.max(second.1))
}

fn add(first: [Vec3; 2], second: [Vec3; 2]) -> [Vec3; 2] {
    [first[0] + second[0], first[1] + second[1]]
}

impl Sums {
    fn merge(self, other: Self) -> Self {
        let (ours, theirs) = (self.moments, other.moments);
        Self {
            squares: self.squares + other.squares,
            products: self.products + other.products,
            moments: Moments {
                angular_momentum: ours.angular_momentum + theirs.angular_momentum,
                kinetic_energy: ours.kinetic_energy + theirs.kinetic_energy,
                reach: ours.reach.max(theirs.reach),
                top_speed: ours.top_speed.max(theirs.top_speed),
                ..ours
            },
        }
    }
}

#[simd]
fn drift_half_a_step<S: Simd>(simd: S, dt: f64, (position, velocity): (WithGhosts, &[Packed])) {
    let half_step = splat(simd, dt / 2.0);
    for (position, velocity) in position.slots.iter_mut().zip(velocity) {
        position.store((position.load(simd)).add_scaled(velocity.load(simd), half_step));
    }
    position.fill_ghosts(simd);
}

#[simd]
fn drift_to_end<S: Simd>(
    simd: S,
    dt: f64,
    kicks: &[Kicked],
    (slots, position, velocity): Moving,
) -> f64 {
    let (mut work, half_step) = (splat(simd, 0.0), splat(simd, dt / 2.0));
    let states = position.iter_mut().zip(velocity);
    for ((slot, kicked), (position, velocity)) in slots.iter().zip(kicks).zip(states) {
        let velocity = velocity.load(simd);
        position.store(position.load(simd).add_scaled(velocity, half_step));
        let deflection = velocity - kicked.free.load(simd);
        work = (deflection.dot(velocity + kicked.before.load(simd)))
            .mul_add(slot.counted_mass.load(simd), work);
    }
    total(work) / 2.0
}

/// The sums of mass times position and velocity over this `range` of slots, once their twins are alike.
#[simd]
fn first_moments<S: Simd>(
    simd: S,
    soft: &Soft,
    range: Range<usize>,
    (slots, position, velocity): Moving,
) -> [Vec3; 2] {
    for twin in &soft.framework.layout.twins {
        twin.apply(simd, range.start, position);
        twin.apply(simd, range.start, velocity);
    }
    let (mut first_moment, mut momentum) = (Wide3::zero(simd), Wide3::zero(simd));
    for ((slot, position), velocity) in slots.iter().zip(position).zip(velocity) {
        let mass = slot.counted_mass.load(simd);
        first_moment = first_moment.add_scaled(position.load(simd), mass);
        momentum = momentum.add_scaled(velocity.load(simd), mass);
    }
    [first_moment.total(), momentum.total()]
}

/// Takes a `shift` and a `mean_velocity` out of the slots, and sums what is left.
#[simd]
fn second_moments<S: Simd>(
    simd: S,
    [shift, mean_velocity]: [Vec3; 2],
    (slots, position, velocity): Moving,
) -> Sums {
    let (wide_shift, wide_velocity) =
        (Wide3::splat(simd, shift), Wide3::splat(simd, mean_velocity));
    let [mut squares, mut products, mut angular] = [Wide3::zero(simd); 3];
    let [mut twice_kinetic, mut reach_squared, mut speed_squared] = [splat(simd, 0.0); 3];
    let states = position.iter_mut().zip(velocity);
    for (slot, (position, velocity)) in slots.iter().zip(states) {
        let (r, v) = (
            position.load(simd) - wide_shift,
            velocity.load(simd) - wide_velocity,
        );
        position.store(r);
        velocity.store(v);
        let mass = slot.counted_mass.load(simd);
        let weighted = r * mass;
        squares = each_axis!(|weighted, r, squares| weighted.mul_add(r, squares));
        products = Wide3 {
            x: weighted.y.mul_add(r.z, products.x),
            y: weighted.z.mul_add(r.x, products.y),
            z: weighted.x.mul_add(r.y, products.z),
        };
        angular = angular.add_cross(weighted, v);
        twice_kinetic = v.dot(v).mul_add(mass, twice_kinetic);
        reach_squared = reach_squared.max(r.dot(r));
        speed_squared = speed_squared.max(v.dot(v));
    }
    Sums {
        squares: squares.total(),
        products: products.total(),
        moments: Moments {
            angular_momentum: angular.total(),
            kinetic_energy: total(twice_kinetic) / 2.0,
            reach: f64::from(reach_squared.reduce_max()).sqrt(),
            top_speed: f64::from(speed_squared.reduce_max()).sqrt(),
            ..Moments::default()
        },
    }
}

#[simd]
fn extent<S: Simd>(simd: S, direction: Vec3, position: &[Packed]) -> Extent {
    let (mut low, mut high) = (splat(simd, 0.0), splat(simd, 0.0));
    for position in position {
        let along = position.load(simd).dot(Wide3::splat(simd, direction));
        (low, high) = (low.min(along), high.max(along));
    }
    (f64::from(low.reduce_min()), f64::from(high.reduce_max()))
}
