//! A ball of masses and springs: what the `shell` and `lattice` models share.
//!
//! A step is drift, kick, drift. It is symplectic, so springs and gas neither gain nor lose
//! energy, and it leaves positions and velocities at the same moment, so free fall is exact.

mod asleep;
mod bending;
mod bundles;
mod collide;
mod dent;
mod drift;
mod framework;
mod layout;
mod meet;
mod membrane;
mod model;
mod modes;
mod nearest;
mod nodes;
mod press;
mod prestress;
mod self_contact;
pub(crate) mod skin;
mod sleep;
mod specimen;
mod springs;
mod start;
mod statics;
mod step;
mod stiffness;
mod subspace;
pub(crate) mod surface;
pub(crate) mod touch;
pub(crate) mod wall;

use std::f64::consts::PI;

use smallvec::SmallVec;

pub use framework::Framework;
pub(crate) use meet::Probe;
pub use model::Soft;
pub use modes::Mode;
pub(super) use nodes::Nodes;
pub use press::{Gauges, Press};
pub use skin::Skin;
pub use specimen::{Failure, Specimen};
pub(crate) use wall::Wall;

use super::gas::Charge;
use super::{Ball, Dent, Proxy, ProxyPush, Readings, Site, SkinReadings};
use crate::Vec3;
use crate::physics::aero::AirLoad;
use crate::physics::event::Log;
use crate::physics::simd::run_kernel;
use crate::physics::solid::Solids;
use crate::physics::tolerances::MOST_TURN;
use crate::physics::{Energy, Environment, Motion, Party};
use dent::{measure, press};
use drift::Moments;
use model::Build;
use nodes::respin;
use self_contact::Folds;
use sleep::{Calm, Sleep};
use step::Stride;
use touch::Touch;

/// A ball that is pressed to this share of its radius is crushed.
const CRUSHED_THICKNESS: f64 = 0.1;
/// How far the gas may swing in a step, rad.
const MOST_GAS_PHASE: f64 = 0.3;

#[derive(Debug, Clone, PartialEq)]
pub struct SoftState {
    /// Its place among all the world's balls.
    pub index: usize,
    /// A sink has taken it.
    pub is_sunk: bool,
    /// The step that it is taking, or has just taken.
    pub stride: Stride,
    pub motion: Motion,
    nodes: Nodes,
    moments: Moments,
    charge: Charge,
    /// The volume as pumped, m³.
    round_volume: f64,
    /// Volume and gauge pressure in the middle of the last step.
    volume: f64,
    pressure: f64,
    /// With all that pushes it, or has just done so.
    touches: SmallVec<[Touch; 3]>,
    folds: Folds,
    sleep: Option<Sleep>,
    calm: Calm,
    /// The time until which a net dents it, s.
    dented_until: f64,
}

/// A ball with all that its step needs.
#[derive(Clone, Copy)]
pub struct SoftBall<'a> {
    pub ball: &'a Ball,
    pub soft: &'a Soft,
    pub environment: &'a Environment,
    pub solids: &'a Solids,
}

impl SoftState {
    /// From the centre to the farthest node, m.
    pub fn reach(&self) -> f64 {
        self.moments.reach
    }

    /// Takes over the room in which the `last` ball was kicked, which is still in the cache.
    pub fn take_room_of(&mut self, last: &mut Self) {
        self.nodes.work.trade_stresses(&mut last.nodes.work);
    }

    /// Moves the centre by the nodes' mean `shift` and `velocity`.
    fn take_means(&mut self, (shift, velocity, moments): drift::Means) {
        self.motion.position += shift;
        self.motion.velocity += velocity;
        self.motion.spin = moments.spin();
        self.moments = moments;
    }

    /// Tells every contact, but for that with the `source`, of a change in the centre's velocity.
    fn note_jolt(&mut self, source: Option<Party>, change: Vec3) {
        for touch in self
            .touches
            .iter_mut()
            .filter(|touch| source != Some(touch.with))
        {
            touch.note_jolt(change);
        }
    }

    /// From the centre to a `node`.
    fn offset(&self, soft: &Soft, node: usize) -> Vec3 {
        let offset = self.nodes.offset(soft, node);
        self.sleep.map_or(offset, |sleep| sleep.turn * offset)
    }

    pub fn is_touching(&self, party: Party) -> bool {
        (self.touches.iter()).any(|touch| touch.with == party && touch.is_open())
    }

    /// What each solid and ball puts on it, N.
    pub fn forces(&self) -> impl Iterator<Item = (Party, Vec3)> {
        self.touches.iter().map(|touch| (touch.with, touch.force.0))
    }

    /// Records the contacts that are not over yet, as they stand.
    pub fn report_open_contacts(&self, log: &mut Log) {
        log.ball = self.index;
        self.touches.iter().for_each(|touch| touch.report(log));
    }
}

impl Soft {
    /// In the order of its surface.
    pub(crate) fn node_positions(&self, state: &SoftState) -> impl ExactSizeIterator<Item = Vec3> {
        let turn = state.sleep.map(|sleep| sleep.turn.to_rotation_matrix());
        (0..self.masses.len()).map(move |node| {
            let offset = state.nodes.offset(self, node);
            state.motion.position + turn.map_or(offset, |turn| turn * offset)
        })
    }

    /// In the order of its surface.
    pub(crate) fn node_velocities(&self, state: &SoftState) -> impl ExactSizeIterator<Item = Vec3> {
        (0..self.masses.len()).map(|node| match state.sleep {
            Some(_) => state.motion.velocity_at(state.offset(self, node)),
            None => state.motion.velocity + state.nodes.flow_of(self, node),
        })
    }
}

impl<'a> SoftBall<'a> {
    pub fn site(&self) -> Site<'a> {
        Site {
            ball: self.ball,
            environment: self.environment,
            solids: self.solids,
        }
    }

    /// Takes a `state` over from an `old` ball. A new pressure or fill pumps it afresh; any other edit
    /// leaves its gas alone.
    pub fn adopt(&self, old: &Self, state: &mut SoftState) {
        let (Some(new), Some(was)) = (self.soft.wall(), old.soft.wall()) else {
            return;
        };
        if new.gas.charge(1.0) != was.gas.charge(1.0) {
            state.charge = new.gas.charge(state.round_volume);
            state.pressure = new.gas.gauge(state.charge, state.volume);
        }
        let stiffer = (new.skin.membrane_stiffness() / was.skin.membrane_stiffness()) as f32;
        let tensions =
            (state.nodes.dashpots.iter_mut().flatten()).flat_map(|dashpots| &mut dashpots.tension);
        tensions.for_each(|tension| *tension *= stiffer);
        if new != was || state.is_resting() {
            state.stir();
        }
    }

    /// The springs set the step, unless the ball spins very fast, or the gas is squeezed so
    /// hard that it is the stiffer.
    pub fn longest_step(&self, state: &SoftState) -> f64 {
        if !state.is_awake() {
            return Self::sleeping_step(state);
        }
        (self.step_at(state.pressure, state.volume)).min(MOST_TURN / state.motion.spin.norm())
    }

    /// The share of its pumped volume below which a full ball's gas shortens its step.
    #[cfg(feature = "gpu")]
    pub fn least_volume_at_whole_step(&self, gas: &super::Gas) -> f64 {
        let round = self.soft.framework.volume * self.ball.radius.powi(3);
        1.0 - crate::physics::motion::last_share(|lost| {
            let volume = round * (1.0 - lost);
            self.step_at(gas.gauge(gas.charge(round), volume), volume) >= self.soft.step
        })
    }

    /// With its gas at this gauge `pressure` and `volume`.
    fn step_at(&self, pressure: f64, volume: f64) -> f64 {
        let step = self.soft.step;
        let Some(gas) = self.soft.gas() else {
            return step;
        };
        let area = 4.0 * PI * self.ball.radius.powi(2);
        let breathing = gas.bulk_modulus(pressure) * area / volume;
        let node_spacing = (area / self.soft.masses.len() as f64).sqrt();
        let rate_squared = (breathing + pressure.abs() / node_spacing) / self.soft.area_density;
        step.min(MOST_GAS_PHASE / rate_squared.sqrt())
    }

    pub fn proxy(&self, state: &SoftState, toward: Vec3) -> Proxy {
        let is_dented = self.soft.wall().is_none() || state.motion.t < state.dented_until;
        let dent = match is_dented && state.sleep.is_none() {
            true => run_kernel!(measure(self.soft, &state.nodes, self.ball.radius, toward)),
            false => Dent::default(),
        };
        let inverse_inertia = state.moments.inverse_inertia;
        Proxy::new(self.ball, &state.motion, inverse_inertia, dent)
    }

    /// Returns the work done on the ball.
    pub fn receive(&self, state: &mut SoftState, push: &ProxyPush) -> f64 {
        let before = self.kinetic_energy(state);
        let velocity = state.motion.velocity + push.impulse / self.ball.mass;
        if state.sleep.is_some() {
            state.moments.angular_momentum += push.twist;
            state.moments.kinetic_energy = state.moments.spin_energy();
            state.motion.spin = state.moments.spin();
        } else {
            let Dent {
                toward, patch_mass, ..
            } = push.dent;
            if patch_mass > 0.0 {
                let speed = -push.impulse.dot(&toward) / patch_mass;
                run_kernel!(press(&mut state.nodes, toward, speed));
            }
            let added_spin = state.moments.inverse_inertia * push.twist;
            run_kernel!(respin(&mut state.nodes, 1.0, added_spin));
            self.recentre(state);
        }
        // The patch took the part of the impulse along its middle; all nodes share the rest.
        state.motion.velocity = velocity;
        state.note_jolt(None, push.impulse / self.ball.mass);
        self.feel(state, push.load);
        self.kinetic_energy(state) - before
    }

    /// The contact `with` a party, which is begun unless it has been.
    fn touch<'s>(&self, state: &'s mut SoftState, with: Party) -> &'s mut Touch {
        let known = state.touches.iter().position(|touch| touch.with == with);
        let place = known.unwrap_or_else(|| {
            (state.touches).push(Touch::new(with, self.soft.reading_time));
            state.touches.len() - 1
        });
        &mut state.touches[place]
    }

    /// What the air does to a shell that has this `motion`. It acts at the middle of the skin, from
    /// which a valve moves the centre of mass.
    fn air_load(&self, state: &SoftState, motion: &Motion) -> AirLoad {
        let axis = (self.soft.framework.surface).axis(|node| state.offset(self.soft, node));
        let mut load = self.ball.air_load(self.environment, motion, axis);
        if let Some(skin) = self.soft.skin().filter(|skin| skin.valve_mass > 0.0) {
            let part = |&(node, share): &(usize, f64)| state.offset(self.soft, node) * share;
            let valve: Vec3 = self.soft.valve.iter().map(part).sum();
            let middle = valve * (-skin.valve_mass / (self.ball.mass - skin.valve_mass));
            load.torque += middle.cross(&load.force());
        }
        load
    }

    /// In the springs, J.
    fn skin_energy(&self, nodes: &Nodes) -> f64 {
        let points = nodes.offsets(self.soft);
        match &self.soft.build {
            Build::Shell(wall) => wall.energy(&self.soft.framework, &points, Some(nodes)),
            Build::Lattice(lattice) => lattice.spring_energy(self.soft, &points),
        }
    }

    /// Of the centre and of the nodes round it, J.
    fn kinetic_energy(&self, state: &SoftState) -> f64 {
        state.moments.kinetic_energy + 0.5 * self.ball.mass * state.motion.velocity.norm_squared()
    }

    /// At the end of the step, m³.
    fn volume(&self, state: &SoftState) -> f64 {
        match state.sleep {
            Some(_) => state.volume,
            None => {
                (self.soft.framework.surface).volume_at(|node| state.nodes.offset(self.soft, node))
            }
        }
    }

    pub fn readings(&self, state: &SoftState) -> Readings {
        let volume = self.volume(state);
        let (pressure, gas, air) = match &self.soft.build {
            Build::Shell(wall) => (
                wall.gas.gauge(state.charge, volume),
                wall.gas.energy(state.charge, volume),
                self.air_load(state, &state.motion),
            ),
            Build::Lattice(lattice) => (
                lattice.pressure,
                lattice.energy(self.ball.radius, &state.nodes.offsets(self.soft)),
                AirLoad::default(),
            ),
        };
        let spin = state.moments.spin_energy();
        let skin = self.skin_energy(&state.nodes);
        let deformation = state
            .touches
            .iter()
            .map(|touch| touch.deformation)
            .fold(0.0, f64::max);
        Readings {
            energy: Energy {
                spin,
                vibration: (state.moments.kinetic_energy - spin).max(0.0),
                skin,
                gas,
                ..self.site().energy_of_centre(&state.motion)
            },
            air,
            skin: Some(SkinReadings {
                pressure,
                volume,
                deformation,
            }),
        }
    }

    /// Whether it has been pressed so thin that no skin would hold.
    pub fn is_crushed(&self, state: &SoftState) -> bool {
        let is_thin = |hit: &touch::Hit| {
            let (low, high) = state.nodes.extent(self.soft, hit.normal);
            hit.impulse != Vec3::zeros() && high - low < CRUSHED_THICKNESS * self.ball.radius
        };
        state.stride.hits.iter().any(is_thin)
    }

    /// Lays the ball aside if it has entered a sink.
    pub fn watch_sinks(&self, state: &mut SoftState, log: &mut Log) {
        let Some(kind) = self.site().sink_at(state.motion.position, 0.0) else {
            return;
        };
        state.report_open_contacts(log);
        state.touches.clear();
        log.record(crate::physics::EventKind::Sensor { kind }, state.motion);
        let (before, aside) = (
            self.readings(state).energy.total(),
            self.site().laid_aside(state.index, &state.motion),
        );
        run_kernel!(respin(&mut state.nodes, 0.0, Vec3::zeros()));
        self.recentre(state);
        (state.motion, state.is_sunk) = (aside, true);
        log.ledger.contact += before - self.readings(state).energy.total();
    }

    /// Hands the nodes' mean motion to the centre.
    fn recentre(&self, state: &mut SoftState) {
        let means = state.nodes.recentre(self.soft);
        state.take_means(means);
    }
}
