//! A soft ball's nodes, and the kernels that move them.
//!
//! Positions and velocities are `f32`, relative to a centre of mass that is held in `f64`.

use std::mem::swap;

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;
use nalgebra::UnitQuaternion;

use super::Soft;
use super::bending::Hinges;
use super::membrane::{Dashpots, Strains};
use super::model::Slot;
use super::wall::PerLane;
use crate::Vec3;
use crate::physics::scratch::Scratch;
use crate::physics::simd::eight::{LANES, Packed, Wide, Wide3, splat};
use crate::physics::simd::{Triple, each_axis};

#[derive(Debug, Clone, PartialEq)]
pub struct Nodes {
    /// Slots, then ghosts.
    pub position: Vec<Packed>,
    pub velocity: Vec<Packed>,
    /// A shell's: those of each bundle of each part, and of each slot.
    pub(super) dashpots: Vec<Vec<Dashpots>>,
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
    /// Of each of a shell's parts.
    pub(super) strains: Vec<Strains>,
    /// How the energy of bending falls with a node's Laplacian, and with its outward vector; slots,
    /// then ghosts.
    pub(super) by_laplacian: Vec<Packed>,
    pub(super) by_area: Vec<Packed>,
    /// A lattice's velocities less its turning as a whole, with ghosts, and its damping's forces.
    pub(super) flow: Vec<Packed>,
    pub(super) viscous: Vec<Packed>,
}

impl Work {
    /// Trades what only a shell's kick uses with `other`, if that is of the same size.
    pub(super) fn trade_stresses(&mut self, other: &mut Self) {
        if !self.by_area.is_empty() && self.by_area.len() == other.by_area.len() {
            swap(&mut self.force, &mut other.force);
            swap(&mut self.strains, &mut other.strains);
            swap(&mut self.by_laplacian, &mut other.by_laplacian);
            swap(&mut self.by_area, &mut other.by_area);
        }
    }
}

/// A slot's velocities before the step's forces, and after them but before its contacts.
#[derive(Debug, Clone, Copy, Default)]
pub struct Kicked {
    pub before: Packed,
    pub free: Packed,
}

/// What a kick needs of some slots: their masses, positions and velocities, and room for its record.
pub type Kicking<'a> = (&'a [Slot], &'a [Packed], &'a mut [Packed], &'a mut [Kicked]);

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
            dashpots: (layout
                .parts
                .iter()
                .map(|part| vec![Dashpots::default(); of_shell(part.pulling)]))
            .collect(),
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
            work.strains = soft
                .framework
                .layout
                .parts
                .iter()
                .map(Strains::new)
                .collect();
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
