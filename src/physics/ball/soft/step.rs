//! One step of a soft ball, in three parts. The world solves its contacts after the first.

use smallvec::SmallVec;

use super::collide::Blunt;
use super::drift::Extent;
use super::model::Build;
use super::nodes::{Thrust, kick};
use super::skin::Relaxation;
use super::springs::{damping_power, spring_forces};
use super::touch::Hit;
use super::{SoftBall, SoftState, Wall};
use crate::Vec3;
use crate::physics::aero::AirLoad;
use crate::physics::ball::{Gas, Lattice, PressureLaw};
use crate::physics::event::Log;
use crate::physics::simd::run_kernel;
use crate::physics::solid::Mobility;
use crate::physics::{Motion, Party};

/// What acts on the ball as a whole in one step.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
struct Outside {
    air: AirLoad,
    /// On the centre, N.
    force: Vec3,
    /// The sum of the forces whose work on the centre comes from outside the ledger, N.
    driving: Vec3,
}

/// What the parts of a step hand to each other.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Stride {
    pub(super) before: Motion,
    outside: Outside,
    /// A lattice's.
    viscous_torque: Vec3,
    /// A shell's: how far the centre is behind its skin, at the least, m.
    pub(super) least_height: f64,
    /// The solid that carries the ball as a whole.
    pub(super) lies_on: Option<Party>,
    /// The fixed surfaces that are left to the kernel, each with its solid.
    pub(super) blunt: SmallVec<[(usize, Blunt); 4]>,
    /// One for each party that is near.
    pub hits: SmallVec<[Hit; 3]>,
    /// The normal of a contact that goes on, and the nodes' extent along it as the step ended.
    gauged: Option<(Vec3, Extent)>,
}

impl Stride {
    /// Keeps `hit` if it is the first or the nearest of its party.
    pub(super) fn note_near(&mut self, hit: Hit) {
        match self.hit(hit.with) {
            Some(known) if hit.distance < known.distance => *known = hit,
            Some(_) => {}
            None => self.hits.push(hit),
        }
    }

    /// Adds the `impulse` of some nodes, of which the nearest was `gap` away.
    pub fn note_push(&mut self, with: Party, impulse: Vec3, gap: f64) {
        if let Some(hit) = self.hit(with) {
            hit.impulse += impulse;
            hit.gap = hit.gap.min(gap);
        }
    }

    pub fn hit(&mut self, with: Party) -> Option<&mut Hit> {
        self.hits.iter_mut().find(|hit| hit.with == with)
    }
}

impl SoftBall<'_> {
    /// Drifts to the middle of a step of `dt`, and applies the forces there.
    pub fn kick(&self, state: &mut SoftState, dt: f64, log: &mut Log) {
        log.ball = state.index;
        let stride = &mut state.stride;
        (stride.before, stride.lies_on, stride.gauged) = (state.motion, None, None);
        stride.blunt.clear();
        stride.hits.clear();
        if state.is_resting() {
            return;
        }
        state.motion.position += state.motion.velocity * (dt / 2.0);
        if state.sleep.is_none() {
            state.nodes.make_room(self.soft);
            state.nodes.drift_to_middle(self.soft, dt);
        }
        match &self.soft.build {
            Build::Shell(wall) => self.kick_shell(wall, state, dt, log),
            Build::Lattice(lattice) => self.kick_lattice(lattice, state, dt, log),
        }
    }

    fn kick_shell(&self, wall: &Wall, state: &mut SoftState, dt: f64, log: &mut Log) {
        // The last step's force is near enough to give the velocity in the middle of this one.
        let middle = Motion {
            t: state.motion.t + dt / 2.0,
            velocity: state.motion.velocity + self.acceleration(state) * (dt / 2.0),
            ..state.motion
        };
        let air = self.air_load(state, &middle);
        state.stride.outside = Outside {
            air,
            force: air.force(),
            driving: Vec3::zeros(),
        };
        state.motion.velocity += self.acceleration(state) * dt;
        if state.sleep.is_some() {
            return self.kick_asleep(state, air.torque, dt, log);
        }
        let relaxation = Relaxation::over(dt, wall.relaxing_share, wall.relaxation_time);
        let survey = wall.strain(self.soft, &mut state.nodes, relaxation);
        log.ledger.skin += survey.loss;
        (state.volume, state.stride.least_height) = (survey.volume, survey.least_height);
        if wall.gas.puncture > 0.0 {
            self.leak(&wall.gas, state, dt, log);
        }
        state.pressure = wall.gas.gauge(state.charge, state.volume);
        let spin_up = state.moments.inverse_inertia * air.torque;
        let thrust = Thrust { dt, spin_up };
        wall.kick(self.soft, &mut state.nodes, state.pressure, thrust);
    }

    fn kick_lattice(&self, lattice: &Lattice, state: &mut SoftState, dt: f64, log: &mut Log) {
        let (nodes, spin) = (&mut state.nodes, state.motion.spin);
        let torque = run_kernel!(spring_forces((self.soft, lattice), nodes, spin));
        state.stride.viscous_torque = torque;
        state.stride.outside = self.lattice_drive(lattice, state, dt, log);
        state.motion.velocity += self.acceleration(state) * dt;
        // Damping is inside the ball, so what torque it has on a dented one is taken out.
        let spin_up = state.moments.inverse_inertia * -torque;
        run_kernel!(kick(self.soft, &mut state.nodes, Thrust { dt, spin_up }));
    }

    /// Of the centre, but for its contacts, m/s².
    fn acceleration(&self, state: &SoftState) -> Vec3 {
        self.environment.free_fall() + state.stride.outside.force / self.ball.mass
    }

    /// Meets the blunt surfaces, which have the last word, and drifts to the time `until`.
    pub fn drift(&self, state: &mut SoftState, until: f64, log: &mut Log) {
        let (soft, before) = (self.soft, state.stride.before);
        let dt = until - before.t;
        state.motion.t = until;
        if state.is_resting() {
            return;
        }
        let frame_velocity = (before.velocity + state.motion.velocity) / 2.0;

        state.motion.position += state.motion.velocity * (dt / 2.0);
        if state.sleep.is_none() {
            let blunt = std::mem::take(&mut state.stride.blunt);
            let obstacles =
                (blunt.iter()).map(|(solid, surface)| (surface, &self.solids[*solid].material));
            let obstacles = SmallVec::<[_; 4]>::from_iter(obstacles);
            let touched = (state.stride.hits.iter()).find(|hit| state.is_touching(hit.with));
            let normal = touched.map(|hit| hit.normal);
            let (collisions, means, extent) =
                (state.nodes).drift(soft, (&obstacles, state.motion.velocity), dt, normal);
            state.stride.gauged = normal.zip(extent);
            for ((solid, _), (impulse, gap)) in blunt.iter().zip(collisions.pushes) {
                state.stride.note_push(Party::Solid(*solid), impulse, gap);
            }
            if soft.wall().is_none() {
                log.ledger.skin -= run_kernel!(damping_power(soft, &state.nodes)) * dt;
            }
            log.ledger.contact -= collisions.work;
            state.take_means(means);
        }

        let Stride {
            outside: Outside { air, driving, .. },
            viscous_torque,
            hits,
            ..
        } = &state.stride;
        let (velocity, spin) = (
            (before.velocity + state.motion.velocity) / 2.0,
            (before.spin + state.motion.spin) / 2.0,
        );
        let contact_impulse: Vec3 = hits.iter().map(|hit| hit.impulse).sum();
        log.ledger.skin += viscous_torque.dot(&spin) * dt;
        log.ledger.contact -= contact_impulse.dot(&frame_velocity);
        log.ledger.air -= (air.force().dot(&(velocity - air.wind)) + air.torque.dot(&spin)) * dt;
        log.ledger.outside_work += (air.force().dot(&air.wind) + driving.dot(&velocity)) * dt;
        log.ball = state.index;
        log.follow(&self.environment.gates, &before, &state.motion);
    }

    /// Measures each contact, once the world has told its hit how the other side moves, and
    /// applies a fixed surface's drag.
    pub fn follow_contacts(&self, state: &mut SoftState, log: &mut Log) {
        let before = state.stride.before;
        let dt = state.motion.t - before.t;
        log.ball = state.index;
        if state.is_resting() {
            return log.note_push();
        }
        for place in 0..state.stride.hits.len() {
            let hit = state.stride.hits[place];
            if hit.impulse == Vec3::zeros() {
                continue;
            }
            // A net follows its own contacts.
            if !matches!(hit.with, Party::Net(_)) {
                self.press(state, &hit, &before, log);
            }
            state.note_jolt(Some(hit.with), hit.impulse / self.ball.mass);
            log.note_push();
        }
        let SoftState {
            touches, stride, ..
        } = state;
        touches.retain(|touch| {
            let is_lain_on = stride.lies_on == Some(touch.with);
            let hit = stride.hit(touch.with);
            if !is_lain_on && hit.as_ref().is_none_or(|hit| hit.impulse == Vec3::zeros()) {
                touch.rest(hit.copied(), state.motion.t, dt, log);
            }
            !touch.is_spent()
        });
        for touch in state.touches.iter().filter(|touch| touch.is_open()) {
            if let Party::Ball(other) = touch.with {
                log.ball = other;
                log.note_push();
            }
            log.ball = state.index;
            log.note_push();
        }
        self.watch_sinks(state, log);
    }

    fn press(&self, state: &mut SoftState, hit: &Hit, before: &Motion, log: &mut Log) {
        let (low, high) = match state.stride.gauged {
            Some((normal, extent)) if normal == hit.normal => extent,
            _ => state.nodes.extent(self.soft, hit.normal),
        };
        let dt = state.motion.t - before.t;
        // The skin wraps round anything but a plane or a skin, and the dent's floor is that thing.
        let closing = (state.motion.velocity - hit.other.velocity).dot(&hit.normal) * (dt / 2.0);
        let height = high
            + if hit.is_flat {
                -low
            } else {
                hit.distance + closing
            };
        let fixed = match hit.with {
            Party::Solid(solid) => Some(&self.solids[solid]),
            _ => None,
        };
        let fixed = fixed.filter(|solid| solid.mobility == Mobility::Fixed);
        if let Some(solid) = fixed {
            log.ledger.contact += self.ride_surface(state, hit, &solid.material, dt);
        }
        let after = state.motion;
        let touch = self.touch(state, hit.with);
        touch.press(hit, self.solids, height, before, &after);
        if fixed.is_some() {
            touch.watch_rolling(self.ball.radius, log);
        }
    }

    fn leak(&self, gas: &Gas, state: &mut SoftState, dt: f64, log: &mut Log) {
        let held = gas.energy(state.charge, state.volume);
        state.charge = gas.leaked(state.charge, state.volume, dt);
        log.ledger.leak += held - gas.energy(state.charge, state.volume);
    }

    fn lattice_drive(
        &self,
        lattice: &Lattice,
        state: &mut SoftState,
        dt: f64,
        log: &mut Log,
    ) -> Outside {
        let (shares, motion) = (&self.soft.framework.layout.shares, &state.motion);
        let imbalance = lattice.inflate(
            &mut state.nodes,
            shares,
            self.ball.radius,
            self.soft.framework.surface.nodes.len(),
        );
        let wind = self.environment.wind.at(motion.position.z, motion.t);
        log.ledger.outside_work += lattice.drive(&mut state.nodes, shares, motion, wind) * dt;
        let kick = lattice.kick(motion.t, dt);
        match lattice.law {
            PressureLaw::Balanced => Outside {
                force: kick - imbalance,
                driving: kick,
                ..Outside::default()
            },
            PressureLaw::Printed => Outside {
                force: kick,
                driving: kick + imbalance,
                ..Outside::default()
            },
        }
    }
}
