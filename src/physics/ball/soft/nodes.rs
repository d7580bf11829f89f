//! A soft ball's nodes, and the kernels that move them.
//!
//! Positions and velocities are `f32`, relative to a centre of mass that is held in `f64`.

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;
use nalgebra::Matrix3;

use super::Soft;
use crate::Vec3;
use crate::physics::simd::eight::{LANES, Packed, Wide, Wide3, splat};
use crate::physics::simd::total;

/// A limp skin's springs snap from slack to taut, as the net's do, which gains energy unless
/// their damping time is at least this share of the step. The default skin's is more.
const CHATTER_DAMPING: f64 = 0.03;

#[derive(Debug, Clone, PartialEq)]
pub struct Nodes {
    /// Slots, then ghosts.
    pub position: Vec<Packed>,
    pub velocity: Vec<Packed>,
    /// The velocity less the ball's turning as a whole; slots, then ghosts.
    flow: Vec<Packed>,
    /// Each bundle's tension over its length, N/m.
    tautness: Vec<[f32; LANES]>,
    pub loads: Vec<Loads>,
}

/// What acts on one slot in the current step.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Loads {
    /// N
    pub elastic: Packed,
    viscous: Packed,
    /// The gradient of the volume, m².
    area: Packed,
    start_velocity: Packed,
    /// The change of velocity that solid surfaces made.
    pub contact: Packed,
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
}

impl Moments {
    pub fn spin(&self) -> Vec3 {
        self.inverse_inertia * self.angular_momentum
    }
}

impl Nodes {
    /// Still nodes at `offset(node)` from the centre.
    pub fn new(soft: &Soft, offset: impl Fn(usize) -> Vec3) -> Self {
        let (slots, ghosts) = (soft.slots.len(), soft.framework.layout.ghosts.len());
        let pack = |members: &[usize; _]| Packed::from_fn(|lane| offset(members[lane]));
        let mut position: Vec<Packed> = soft.framework.layout.members.iter().map(pack).collect();
        position.resize(slots + ghosts, Packed::default());
        Self {
            position,
            velocity: vec![Packed::default(); slots],
            flow: vec![Packed::default(); slots + ghosts],
            tautness: vec![[0.0; LANES]; soft.bundles.len()],
            loads: vec![Loads::default(); slots],
        }
    }

    /// From the centre to `node`.
    pub fn offset(&self, soft: &Soft, node: usize) -> Vec3 {
        let (slot, lane) = soft.framework.layout.homes[node];
        self.position[slot].lane(lane)
    }

    /// Vectors out of the skin at the nodes of a `slot`. A lattice has no skin, and takes its radii.
    #[inline(always)]
    pub fn outward(&self, soft: &Soft, slot: usize) -> &Packed {
        match soft.gas() {
            Some(_) => &self.loads[slot].area,
            None => &self.position[slot],
        }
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
            self.loads[slot].contact.add_to_lane(lane, change);
        }
    }
}

/// Moves the nodes to the middle of the step and finds the skin's forces there. Springs push
/// with `firmness` of their stiffness. Returns the volume, and the torque of the damping.
#[simd]
pub fn skin_forces<S: Simd>(
    simd: S,
    soft: &Soft,
    nodes: &mut Nodes,
    spin: Vec3,
    firmness: f64,
    dt: f64,
) -> (f64, Vec3) {
    let Nodes {
        position,
        velocity,
        flow,
        tautness,
        loads,
    } = nodes;
    let (spin, half_step) = (Wide3::splat(simd, spin), splat(simd, dt / 2.0));
    for ((position, velocity), flow) in position.iter_mut().zip(&*velocity).zip(&mut *flow) {
        let velocity = velocity.load(simd);
        let middle = position.load(simd).add_scaled(velocity, half_step);
        position.store(middle);
        flow.store(velocity.add_cross(middle, spin));
    }
    for ghost in &soft.framework.layout.ghosts {
        ghost.apply(simd, position);
        ghost.apply(simd, flow);
    }

    let (position, flow) = (&position[..], &flow[..position.len()]);
    // The root and the division are slow to finish. In a loop of their own many are under way at once.
    let (is_limp, firmness) = (firmness < 1.0, splat(simd, firmness));
    for (bundle, tautness) in soft.bundles.iter().zip(&mut *tautness) {
        let [from, to] = bundle.ends;
        let edge = position[to as usize].load(simd) - position[from as usize].load(simd);
        let taut =
            Wide::splat(simd, bundle.stiffness) - Wide::splat(simd, bundle.preload) / edge.length();
        *tautness = taut.max(taut * firmness).to_array();
    }

    let damping_time = if is_limp {
        soft.damping_time.max(CHATTER_DAMPING * soft.step)
    } else {
        soft.damping_time
    };
    let sixth = Wide::load_array_ref(simd, &soft.framework.layout.handedness) * (1.0 / 6.0);
    let (mut volume, mut torque) = (splat(simd, 0.0), Wide3::zero(simd));
    let mut first_link = 0;
    for (index, ((slot, &share), loads)) in soft
        .slots
        .iter()
        .zip(&soft.framework.layout.shares)
        .zip(loads)
        .enumerate()
    {
        let links = first_link..first_link + slot.links as usize;
        first_link = links.end;
        let ring = &soft.links[links];
        let (here, own_flow) = (position[index].load(simd), flow[index].load(simd));
        let (mut elastic, mut viscous, mut area) =
            (Wide3::zero(simd), Wide3::zero(simd), Wide3::zero(simd));
        let mut previous = position[ring[ring.len() - 1].other as usize].load(simd) - here;
        for link in ring {
            let stiffness = Wide::splat(simd, link.stiffness);
            let edge = position[link.other as usize].load(simd) - here;
            elastic = elastic.add_scaled(
                edge,
                Wide::load_array_ref(simd, &tautness[link.bundle as usize]),
            );
            viscous =
                viscous.add_scaled(flow[link.other as usize].load(simd) - own_flow, stiffness);
            area = area.add_cross(previous, edge);
            previous = edge;
        }
        let (viscous, area) = (viscous * damping_time as f32, area * sixth);
        volume += here.dot(area) * share;
        torque = torque.add_cross(here * share, viscous);
        loads.elastic.store(elastic);
        loads.viscous.store(viscous);
        loads.area.store(area);
    }
    // Euler's theorem: the volume is a cubic in the positions.
    (total(volume) / 3.0, torque.total())
}

/// Applies the forces, a gauge `pressure` and an angular acceleration for `dt`.
#[simd]
pub fn kick<S: Simd>(
    simd: S,
    soft: &Soft,
    nodes: &mut Nodes,
    pressure: f64,
    spin_up: Vec3,
    dt: f64,
) {
    let (pressure, added_spin) = (splat(simd, pressure), Wide3::splat(simd, spin_up * dt));
    let states = nodes.position.iter().zip(&mut nodes.velocity);
    for ((slot, loads), (position, velocity)) in soft.slots.iter().zip(&mut nodes.loads).zip(states)
    {
        let force = (loads.elastic.load(simd) + loads.viscous.load(simd))
            .add_scaled(loads.area.load(simd), pressure);
        // Added to the velocity by itself, a slight spin would be rounded away at every step.
        let change = (force * Wide::splat(simd, slot.inverse_mass * dt as f32))
            .add_cross(added_spin, position.load(simd));
        loads.start_velocity = *velocity;
        loads.contact = Packed::default();
        velocity.store(velocity.load(simd) + change);
    }
}

/// Moves the nodes to the end of the step. Returns the work of the damping and of the
/// contacts, J, each at the mean of the step's velocities and relative to the centre.
#[simd]
pub fn drift<S: Simd>(simd: S, soft: &Soft, nodes: &mut Nodes, dt: f64) -> (f64, f64) {
    let (mut viscous, mut contact) = (splat(simd, 0.0), splat(simd, 0.0));
    let constants = soft.slots.iter().zip(&soft.framework.layout.shares);
    let states = nodes.position.iter_mut().zip(&nodes.velocity);
    for (((slot, &share), loads), (position, velocity)) in constants.zip(&nodes.loads).zip(states) {
        let velocity = velocity.load(simd);
        position.store(
            position
                .load(simd)
                .add_scaled(velocity, splat(simd, dt / 2.0)),
        );
        let twice_mean = velocity + loads.start_velocity.load(simd);
        viscous += loads.viscous.load(simd).dot(twice_mean) * share;
        contact += loads.contact.load(simd).dot(twice_mean) * slot.counted_mass;
    }
    (total(viscous) * dt / 2.0, total(contact) / 2.0)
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
        let mass = Wide::splat(simd, slot.counted_mass);
        first_moment = first_moment.add_scaled(position.load(simd), mass);
        momentum = momentum.add_scaled(velocity.load(simd), mass);
    }
    let (shift, mean_velocity) = (first_moment.total() / mass, momentum.total() / mass);

    let (wide_shift, wide_velocity) =
        (Wide3::splat(simd, shift), Wide3::splat(simd, mean_velocity));
    let (mut squares, mut products, mut angular) =
        (Wide3::zero(simd), Wide3::zero(simd), Wide3::zero(simd));
    let (mut twice_kinetic, mut reach_squared) = (splat(simd, 0.0), splat(simd, 0.0));
    for ((slot, position), velocity) in soft
        .slots
        .iter()
        .zip(&mut nodes.position)
        .zip(&mut nodes.velocity)
    {
        let (r, v) = (
            position.load(simd) - wide_shift,
            velocity.load(simd) - wide_velocity,
        );
        position.store(r);
        velocity.store(v);
        let weighted = r * slot.counted_mass;
        squares += Wide3 {
            x: weighted.x * r.x,
            y: weighted.y * r.y,
            z: weighted.z * r.z,
        };
        products += Wide3 {
            x: weighted.y * r.z,
            y: weighted.z * r.x,
            z: weighted.x * r.y,
        };
        angular = angular.add_cross(weighted, v);
        twice_kinetic += v.dot(v) * slot.counted_mass;
        reach_squared = reach_squared.max(r.dot(r));
    }
    let (s, p) = (squares.total(), -products.total());
    let inertia = Matrix3::new(
        s.y + s.z,
        p.z,
        p.y,
        p.z,
        s.x + s.z,
        p.x,
        p.y,
        p.x,
        s.x + s.y,
    );
    let moments = Moments {
        inverse_inertia: inertia.try_inverse().unwrap_or_default(),
        angular_momentum: angular.total(),
        kinetic_energy: total(twice_kinetic) / 2.0,
        reach: f64::from(reach_squared.reduce_max()).sqrt(),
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
