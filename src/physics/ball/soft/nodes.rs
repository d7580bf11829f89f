//! A soft ball's nodes, and the kernels that move them.
//!
//! Positions and velocities are `f32`, relative to a centre of mass that is held in `f64`.

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;
use nalgebra::{Matrix3, UnitQuaternion};

use super::Soft;
use super::bending::Hinges;
use super::membrane::{Dashpots, Strained};
use super::model::Slot;
use super::wall::PerLane;
use crate::Vec3;
use crate::physics::scratch::Scratch;
use crate::physics::simd::eight::{LANES, Packed, Wide, Wide3, splat};
use crate::physics::simd::{Triple, each_axis, total};

#[derive(Debug, Clone, PartialEq)]
pub struct Nodes {
    /// Slots, then ghosts.
    pub position: Vec<Packed>,
    pub velocity: Vec<Packed>,
    /// A shell's: those of each bundle, and of each slot.
    pub(super) dashpots: Vec<Dashpots>,
    pub(super) hinges: Vec<Hinges>,
    pub work: Scratch<Work>,
}

/// What the kernels of one step hand to each other.
#[derive(Debug, Default)]
pub struct Work {
    /// N. A shell's has only its springs' pull.
    pub force: Vec<Packed>,
    /// Out of the skin. On a shell it is the gradient of the volume, m².
    pub(super) outward: Vec<Packed>,
    pub(super) kicks: Vec<Kicked>,
    /// A shell's bundles, and an idle one.
    pub(super) bundles: Vec<Strained>,
    /// How the energy of bending falls with a node's Laplacian, and with its outward vector; slots,
    /// then ghosts.
    pub(super) by_laplacian: Vec<Packed>,
    pub(super) by_area: Vec<Packed>,
    /// A lattice's velocities less its turning as a whole, with ghosts, and its damping's forces.
    pub(super) flow: Vec<Packed>,
    pub(super) viscous: Vec<Packed>,
}

/// A slot's velocities before the step's forces, and after them but before its contacts.
#[derive(Debug, Clone, Copy, Default)]
pub struct Kicked {
    pub before: Packed,
    free: Packed,
}

/// The length of a kick, s, and an angular acceleration of the whole ball that comes with it.
#[derive(Debug, Clone, Copy)]
pub struct Thrust {
    pub dt: f64,
    pub spin_up: Vec3,
}

/// The same in registers.
#[derive(Clone, Copy)]
pub struct Kick<S: Simd> {
    dt: Wide<S>,
    added_spin: Wide3<S>,
}

impl Thrust {
    /// With no angular acceleration.
    pub fn lasting(dt: f64) -> Self {
        let spin_up = Vec3::zeros();
        Self { dt, spin_up }
    }

    #[inline(always)]
    pub fn widen<S: Simd>(self, simd: S) -> Kick<S> {
        Kick {
            dt: splat(simd, self.dt),
            added_spin: Wide3::splat(simd, self.spin_up * self.dt),
        }
    }
}

impl<S: Simd> Kick<S> {
    #[inline(always)]
    pub(super) fn apply(
        self,
        simd: S,
        slot: &Slot,
        (position, force): (&Packed, Wide3<S>),
        velocity: &mut Packed,
        kicked: &mut Kicked,
    ) {
        // Added to the velocity by itself, a slight spin would be rounded away at every step.
        let change = (force * (slot.inverse_mass.load(simd) * self.dt))
            .add_cross(self.added_spin, position.load(simd));
        let before = velocity.load(simd);
        kicked.before.store(before);
        kicked.free.store(before + change);
        velocity.store(before + change);
    }
}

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

impl Nodes {
    /// Still nodes at `offset(node)` from the centre.
    pub fn new(soft: &Soft, offset: impl Fn(usize) -> Vec3) -> Self {
        let layout = &soft.framework.layout;
        let pack = |members: &[usize; _]| Packed::from_fn(|lane| offset(members[lane]));
        let mut position: Vec<Packed> = layout.members.iter().map(pack).collect();
        let slots = position.len();
        position.resize(slots + layout.ghosts.len(), Packed::default());
        let of_shell = |count: usize| soft.wall().map_or(0, |_| count);
        let mut nodes = Self {
            position,
            velocity: vec![Packed::default(); slots],
            dashpots: vec![Dashpots::default(); of_shell(layout.bundles.pulling)],
            hinges: vec![Hinges::default(); of_shell(slots)],
            work: Scratch::default(),
        };
        nodes.make_room(soft);
        nodes
    }

    /// A copy has no room to work in, until it takes a step.
    pub(super) fn make_room(&mut self, soft: &Soft) {
        if !self.work.force.is_empty() {
            return;
        }
        let (slots, places) = (self.velocity.len(), self.position.len());
        let (packed, work) = (|count| vec![Packed::default(); count], &mut *self.work);
        (work.force, work.outward) = (packed(slots), packed(slots));
        work.kicks = vec![Kicked::default(); slots];
        if soft.wall().is_some() {
            work.bundles = vec![Strained::default(); soft.framework.layout.bundles.all.len() + 1];
            (work.by_laplacian, work.by_area) = (packed(places), packed(places));
        } else {
            (work.flow, work.viscous) = (packed(places), packed(slots));
        }
    }

    /// From the centre to `node`.
    #[inline]
    pub fn offset(&self, soft: &Soft, node: usize) -> Vec3 {
        let (slot, lane) = soft.framework.layout.homes[node];
        self.position[slot].lane(lane)
    }

    /// Those of all the nodes.
    pub(super) fn offsets(&self, soft: &Soft) -> Vec<Vec3> {
        Vec::from_iter((0..soft.masses.len()).map(|node| self.offset(soft, node)))
    }

    /// The velocity of `node`, less the centre's.
    pub fn flow_of(&self, soft: &Soft, node: usize) -> Vec3 {
        let (slot, lane) = soft.framework.layout.homes[node];
        self.velocity[slot].lane(lane)
    }

    /// Adds a contact's `change` to the velocity of `node`, in every lane that holds it.
    pub fn deflect(&mut self, soft: &Soft, node: usize, change: Vec3) {
        let layout = &soft.framework.layout;
        let slot = layout.homes[node].0;
        for lane in (0..LANES).filter(|&lane| layout.members[slot][lane] == node) {
            self.velocity[slot].add_to_lane(lane, change);
        }
    }
}

/// Moves the nodes to the middle of a step of `dt`, and their ghosts with them.
#[simd]
pub fn drift_to_middle<S: Simd>(simd: S, soft: &Soft, nodes: &mut Nodes, dt: f64) {
    let half_step = splat(simd, dt / 2.0);
    for (position, velocity) in nodes.position.iter_mut().zip(&nodes.velocity) {
        position.store((position.load(simd)).add_scaled(velocity.load(simd), half_step));
    }
    for ghost in &soft.framework.layout.ghosts {
        ghost.apply(simd, &mut nodes.position);
    }
}

/// Applies the forces as they stand, with a `thrust`.
#[simd]
pub fn kick<S: Simd>(simd: S, soft: &Soft, nodes: &mut Nodes, thrust: Thrust) {
    let (kick, work) = (thrust.widen(simd), &mut *nodes.work);
    let states = (soft.slots.iter().zip(&mut nodes.velocity)).zip(&mut work.kicks);
    for (((slot, velocity), kicked), (position, force)) in
        states.zip(nodes.position.iter().zip(&work.force))
    {
        kick.apply(simd, slot, (position, force.load(simd)), velocity, kicked);
    }
}

/// Moves the nodes to the end of the step. Returns the work of the contacts, J, at the mean of the
/// step's velocities and relative to the centre.
#[simd]
pub fn drift<S: Simd>(simd: S, soft: &Soft, nodes: &mut Nodes, dt: f64) -> f64 {
    let (mut work, half_step) = (splat(simd, 0.0), splat(simd, dt / 2.0));
    let states = nodes.position.iter_mut().zip(&nodes.velocity);
    for ((slot, kicked), (position, velocity)) in
        soft.slots.iter().zip(&nodes.work.kicks).zip(states)
    {
        let velocity = velocity.load(simd);
        position.store(position.load(simd).add_scaled(velocity, half_step));
        let deflection = velocity - kicked.free.load(simd);
        work = (deflection.dot(velocity + kicked.before.load(simd)))
            .mul_add(slot.counted_mass.load(simd), work);
    }
    total(work) / 2.0
}

/// Takes the mean position and velocity out of the nodes of a ball of `mass`, and returns
/// them, for the centre, with the moments of what is left.
#[simd]
pub fn recentre<S: Simd>(
    simd: S,
    soft: &Soft,
    nodes: &mut Nodes,
    mass: f64,
) -> (Vec3, Vec3, Moments) {
    for twin in &soft.framework.layout.twins {
        twin.apply(simd, &mut nodes.position);
        twin.apply(simd, &mut nodes.velocity);
    }
    let (mut first_moment, mut momentum) = (Wide3::zero(simd), Wide3::zero(simd));
    for ((slot, position), velocity) in soft.slots.iter().zip(&nodes.position).zip(&nodes.velocity)
    {
        let mass = slot.counted_mass.load(simd);
        first_moment = first_moment.add_scaled(position.load(simd), mass);
        momentum = momentum.add_scaled(velocity.load(simd), mass);
    }
    let (shift, mean_velocity) = (first_moment.total() / mass, momentum.total() / mass);

    let (wide_shift, wide_velocity) =
        (Wide3::splat(simd, shift), Wide3::splat(simd, mean_velocity));
    let [mut squares, mut products, mut angular] = [Wide3::zero(simd); 3];
    let [mut twice_kinetic, mut reach_squared, mut speed_squared] = [splat(simd, 0.0); 3];
    let states = nodes.position.iter_mut().zip(&mut nodes.velocity);
    for (slot, (position, velocity)) in soft.slots.iter().zip(states) {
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
    let (s, p) = (squares.total(), -products.total());
    let inertia = Matrix3::from([
        [s.y + s.z, p.z, p.y],
        [p.z, s.x + s.z, p.x],
        [p.y, p.x, s.x + s.y],
    ]);
    let moments = Moments {
        inverse_inertia: inertia.try_inverse().unwrap_or_default(),
        angular_momentum: angular.total(),
        kinetic_energy: total(twice_kinetic) / 2.0,
        reach: f64::from(reach_squared.reduce_max()).sqrt(),
        top_speed: f64::from(speed_squared.reduce_max()).sqrt(),
    };
    (shift, mean_velocity, moments)
}

/// Multiplies the velocities by `kept`, then adds a turning at `spin`.
#[simd]
pub fn respin<S: Simd>(simd: S, nodes: &mut Nodes, kept: f64, spin: Vec3) {
    for (position, velocity) in nodes.position.iter().zip(&mut nodes.velocity) {
        let turning = Wide3::splat(simd, spin).cross(position.load(simd));
        velocity.store(turning.add_scaled(velocity.load(simd), splat(simd, kept)));
    }
}

/// Turns the positions about the centre.
#[simd]
pub fn turn<S: Simd>(simd: S, nodes: &mut Nodes, by: UnitQuaternion<f64>) {
    let axes = Triple {
        x: by.inverse() * Vec3::x(),
        y: by.inverse() * Vec3::y(),
        z: by.inverse() * Vec3::z(),
    };
    for position in &mut nodes.position {
        let offset = position.load(simd);
        position.store(each_axis!(|axes| offset.dot(Wide3::splat(simd, axes))));
    }
}

/// The least and the greatest offset of any node along `direction`.
#[simd]
pub fn extent<S: Simd>(simd: S, nodes: &Nodes, direction: Vec3) -> (f64, f64) {
    let (mut low, mut high) = (splat(simd, 0.0), splat(simd, 0.0));
    for position in &nodes.position[..nodes.velocity.len()] {
        let along = position.load(simd).dot(Wide3::splat(simd, direction));
        (low, high) = (low.min(along), high.max(along));
    }
    (f64::from(low.reduce_min()), f64::from(high.reduce_max()))
}
