//! A ball of masses and springs: what the `shell` and `lattice` models share.
//!
//! A step is drift, kick, drift. It is symplectic, so springs and gas neither gain nor lose
//! energy, and it leaves positions and velocities at the same moment, so free fall is exact.

mod collide;
mod dent;
mod framework;
mod layout;
mod lying;
mod meet;
mod model;
mod nearest;
mod nodes;
mod self_contact;
mod shared_patch;
mod start;
mod step;
pub(crate) mod surface;
pub(crate) mod touch;

use std::f64::consts::PI;

use smallvec::SmallVec;

pub use framework::Framework;
pub(crate) use meet::Probe;
pub use model::{Skin, Soft};
pub(super) use nodes::Nodes;

use super::gas::Charge;
use super::{Ball, Proxy, ProxyPush, Readings, Site, SkinReadings};
use crate::Vec3;
use crate::physics::aero::AirLoad;
use crate::physics::event::Log;
use crate::physics::simd::run_kernel;
use crate::physics::solid::Solids;
use crate::physics::tolerances::MOST_TURN;
use crate::physics::{Energy, Environment, Motion, Party};
use dent::{measure, press};
use model::Filling;
use nodes::{Moments, extent, recentre, respin};
use step::Stride;
use touch::Touch;

/// Without gas to hold it taut, the skin wrinkles between the nodes instead of pushing. Over
/// this range of fill its springs lose all but [`LIMP_FIRMNESS`] of their push.
const WRINKLING_FILL: [f64; 2] = [0.94, 0.99];
/// Assumed: enough to keep a flat ball a ball, too little to carry its weight.
const LIMP_FIRMNESS: f64 = 5e-4;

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
    /// Over the ground, while it lies there.
    is_sliding: bool,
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

    fn touch(&mut self, with: Party) -> &mut Touch {
        let known = self.touches.iter().position(|touch| touch.with == with);
        let place = known.unwrap_or_else(|| {
            self.touches.push(Touch::new(with));
            self.touches.len() - 1
        });
        &mut self.touches[place]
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
        let position = |node| state.motion.position + state.nodes.offset(self, node);
        (0..self.framework.surface.nodes.len()).map(position)
    }

    /// In the order of its surface.
    pub(crate) fn node_velocities(&self, state: &SoftState) -> impl ExactSizeIterator<Item = Vec3> {
        let velocity = |node| state.motion.velocity + state.nodes.flow_of(self, node);
        (0..self.framework.surface.nodes.len()).map(velocity)
    }

    /// A new pressure or fill pumps the ball afresh; any other edit leaves its gas alone.
    pub(crate) fn adopt(&self, old: &Self, state: &mut SoftState) {
        if let (Filling::Gas(new), Filling::Gas(old)) = (&self.filling, &old.filling)
            && new.charge(1.0) != old.charge(1.0)
        {
            state.charge = new.charge(state.round_volume);
            state.pressure = new.gauge(state.charge, state.volume);
        }
    }

    /// The share of their stiffness with which the springs push.
    fn firmness(&self, state: &SoftState) -> f64 {
        let [limp, taut] = WRINKLING_FILL;
        let fill = state.charge.0 / (state.round_volume * self.slack_volume_share);
        match self.filling {
            Filling::Gas(_) if fill < taut => {
                LIMP_FIRMNESS.powf(((taut - fill) / (taut - limp)).min(1.0))
            }
            _ => 1.0,
        }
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

    /// The springs set the step, unless the ball spins very fast, or the gas is squeezed so
    /// hard that it is the stiffer.
    pub fn longest_step(&self, state: &SoftState) -> f64 {
        let step = self.soft.step.min(MOST_TURN / state.motion.spin.norm());
        let Filling::Gas(gas) = &self.soft.filling else {
            return step;
        };
        let area = 4.0 * PI * self.ball.radius.powi(2);
        let breathing = gas.bulk_modulus(state.pressure) * area / state.volume;
        let node_spacing = (area / self.soft.framework.surface.nodes.len() as f64).sqrt();
        let rate_squared =
            (breathing + state.pressure.abs() / node_spacing) / self.soft.area_density;
        step.min(MOST_GAS_PHASE / rate_squared.sqrt())
    }

    pub fn proxy(&self, state: &SoftState, toward: Vec3) -> Proxy {
        let (dent, _) = run_kernel!(measure(self.soft, &state.nodes, self.ball.radius, toward));
        Proxy::new(
            self.ball,
            &state.motion,
            state.moments.inverse_inertia,
            dent,
        )
    }

    /// Returns the work done on the ball.
    pub fn receive(&self, state: &mut SoftState, push: &ProxyPush) -> f64 {
        let before = self.kinetic_energy(state);
        let velocity = state.motion.velocity + push.impulse / self.ball.mass;
        let (_, patch_mass) = run_kernel!(measure(
            self.soft,
            &state.nodes,
            self.ball.radius,
            push.toward
        ));
        run_kernel!(press(
            &mut state.nodes,
            push.toward,
            -push.impulse.dot(&push.toward) / patch_mass
        ));
        run_kernel!(respin(
            &mut state.nodes,
            1.0,
            state.moments.inverse_inertia * push.twist
        ));
        self.recentre(state);
        // The patch took the part of the impulse along its middle; all nodes share the rest.
        state.motion.velocity = velocity;
        state.note_jolt(None, push.impulse / self.ball.mass);
        self.kinetic_energy(state) - before
    }

    /// Of the centre and of the nodes round it, J.
    fn kinetic_energy(&self, state: &SoftState) -> f64 {
        state.moments.kinetic_energy + 0.5 * self.ball.mass * state.motion.velocity.norm_squared()
    }

    pub fn readings(&self, state: &SoftState) -> Readings {
        let soft = self.soft;
        let offsets: Vec<Vec3> = (0..soft.framework.surface.nodes.len())
            .map(|node| state.nodes.offset(soft, node))
            .collect();
        let volume = soft.framework.surface.volume(&offsets);
        let (pressure, gas, air) = match &soft.filling {
            Filling::Gas(gas) => (
                gas.gauge(state.charge, volume),
                gas.energy(state.charge, volume),
                self.ball.air_load(self.environment, &state.motion),
            ),
            Filling::Lattice(lattice) => (
                lattice.pressure,
                lattice.energy(self.ball.radius, &offsets),
                AirLoad::default(),
            ),
        };
        let spin = 0.5 * state.moments.angular_momentum.dot(&state.motion.spin);
        let deformation = state
            .touches
            .iter()
            .map(|touch| touch.deformation)
            .fold(0.0, f64::max);
        Readings {
            energy: Energy {
                spin,
                vibration: (state.moments.kinetic_energy - spin).max(0.0),
                skin: soft.spring_energy(|node| offsets[node], soft.firmness(state)),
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
            let (low, high) = run_kernel!(extent(&state.nodes, hit.normal));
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
        let (shift, velocity, moments) =
            run_kernel!(recentre(self.soft, &mut state.nodes, self.ball.mass));
        state.motion.position += shift;
        state.motion.velocity += velocity;
        state.motion.spin = moments.spin();
        state.moments = moments;
    }
}
