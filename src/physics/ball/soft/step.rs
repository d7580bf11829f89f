//! One step of a soft ball.

use super::collide::collide;
use super::model::Filling;
use super::nodes::{drift, extent, kick, skin_forces};
use super::touch::Hit;
use super::{SoftBall, SoftState};
use crate::Vec3;
use crate::physics::Motion;
use crate::physics::aero::AirLoad;
use crate::physics::ball::{Gas, Lattice, PressureLaw};
use crate::physics::contact::{Obstacle, Part, Shape};
use crate::physics::event::Log;
use crate::physics::lanes::run_kernel;
use crate::physics::striker::{Striker, Swing};

/// No node outruns the centre by more than this, m/s; it sets how early contact is tested.
const NODE_SPEED_BOUND: f64 = 150.0;

type Hits = [Option<Hit>; Part::COUNT];

/// What acts on the ball as a whole in one step.
#[derive(Default)]
struct Outside {
    air: AirLoad,
    /// On the centre, N.
    force: Vec3,
    /// The sum of the forces whose work on the centre comes from outside the ledger, N.
    driving: Vec3,
}

impl SoftBall<'_> {
    pub fn step(
        &self,
        state: &mut SoftState,
        mut striker: Option<(&Striker, &mut Swing)>,
        until: f64,
        log: &mut Log,
    ) {
        let (soft, before) = (self.soft, state.motion);
        let dt = until - before.t;

        // Drift to the middle of the step, and find the forces there.
        state.motion.position += before.velocity * (dt / 2.0);
        let firmness = soft.firmness(state);
        let viscous_torque;
        (state.volume, viscous_torque) = run_kernel!(skin_forces(
            soft,
            &mut state.nodes,
            before.spin,
            firmness,
            dt
        ));
        let (outside, pressure) = match &soft.filling {
            Filling::Gas(gas) => (self.gas_and_air(gas, state, dt, log), state.pressure),
            Filling::Lattice(lattice) => (self.lattice_drive(lattice, state, dt, log), 0.0),
        };

        // Kick. Damping is inside the ball, so what torque it has on a dented one is taken out.
        state.motion.velocity +=
            (self.environment.free_fall() + outside.force / self.ball.mass) * dt;
        let rolling_up = self.lie(state, before.velocity, dt, log);
        let spin_up = state.moments.inverse_inertia * (outside.air.torque - viscous_torque)
            + rolling_up.unwrap_or_default()
            + self.meet_netting(state, before.velocity, dt, log);
        run_kernel!(kick(soft, &mut state.nodes, pressure, spin_up, dt));
        let mut hits: Hits = Default::default();
        let is_met_by_nodes = |part: usize| rolling_up.is_none() || part != Part::Ground as usize;
        for obstacle in self.environment.obstacles.iter().filter(|obstacle| {
            is_met_by_nodes(obstacle.part as usize) && !obstacle.material.gives_way
        }) {
            self.collide(state, obstacle, Vec3::zeros(), dt, &mut hits);
        }
        if let Some((striker, swing)) = &mut striker {
            log.ledger.contact -= self.strike(state, striker, swing, dt, &mut hits);
        }
        let frame_velocity = (before.velocity + state.motion.velocity) / 2.0;

        // Drift to the end.
        let (viscous_work, contact_work) = run_kernel!(drift(soft, &mut state.nodes, dt));
        state.motion.position += state.motion.velocity * (dt / 2.0);
        state.motion.t = until;
        self.recentre(state);

        // Keep the books.
        let (velocity, spin) = (
            (before.velocity + state.motion.velocity) / 2.0,
            (before.spin + state.motion.spin) / 2.0,
        );
        let (air, contact_impulse) = (
            &outside.air,
            hits.iter().flatten().map(|hit| hit.impulse).sum::<Vec3>(),
        );
        log.ledger.skin -= viscous_work - viscous_torque.dot(&spin) * dt;
        log.ledger.contact -= contact_work + contact_impulse.dot(&frame_velocity);
        log.ledger.air -= (air.force().dot(&(velocity - air.wind)) + air.torque.dot(&spin)) * dt;
        log.ledger.outside_work +=
            (air.force().dot(&air.wind) + outside.driving.dot(&velocity)) * dt;
        log.follow(&before, &state.motion);
        let struck = self.follow_contacts(
            state,
            hits.iter()
                .enumerate()
                .filter(|(part, _)| is_met_by_nodes(*part)),
            &before,
            log,
        );
        if let Some((_, swing)) = striker.filter(|_| struck) {
            swing.armed = false;
        }
    }

    fn gas_and_air(&self, gas: &Gas, state: &mut SoftState, dt: f64, log: &mut Log) -> Outside {
        if gas.puncture > 0.0 {
            self.leak(gas, state, dt, log);
        }
        state.pressure = gas.gauge(state.charge, state.volume);
        let air = self.environment.air_load(
            self.ball.radius,
            &Motion {
                t: state.motion.t + dt / 2.0,
                ..state.motion
            },
        );
        Outside {
            air,
            force: air.force(),
            driving: Vec3::zeros(),
        }
    }

    fn leak(&self, gas: &Gas, state: &mut SoftState, dt: f64, log: &mut Log) {
        let (charge, firmness) = (state.charge, self.soft.firmness(state));
        state.charge = gas.leaked(charge, state.volume, state.round_volume, dt);
        log.ledger.leak +=
            gas.energy(charge, state.volume) - gas.energy(state.charge, state.volume);
        let limper = self.soft.firmness(state);
        if limper != firmness {
            let energy = |firmness| {
                self.soft
                    .spring_energy(|node| state.nodes.offset(self.soft, node), firmness)
            };
            log.ledger.leak += energy(firmness) - energy(limper);
        }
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

    fn collide(
        &self,
        state: &mut SoftState,
        obstacle: &Obstacle,
        velocity: Vec3,
        dt: f64,
        hits: &mut Hits,
    ) {
        let (centre, approach) = (state.motion.position, state.motion.velocity - velocity);
        let reach = state.moments.reach
            + (approach.abs().sum() + NODE_SPEED_BOUND) * self.soft.step.max(dt);
        if !obstacle.shape.is_within(reach, centre) {
            return;
        }
        let (impulse, gap) = run_kernel!(collide(
            self.soft,
            &mut state.nodes,
            obstacle,
            centre,
            approach,
            dt
        ));
        let hit = hits[obstacle.part as usize].get_or_insert(Hit {
            obstacle: *obstacle,
            impulse: Vec3::zeros(),
            gap,
            velocity,
        });
        if impulse.norm_squared() > hit.impulse.norm_squared() {
            hit.obstacle = *obstacle;
        }
        hit.impulse += impulse;
        hit.gap = hit.gap.min(gap);
    }

    /// Moves the striker through the step. Returns the work that the ball did on it.
    fn strike(
        &self,
        state: &mut SoftState,
        striker: &Striker,
        swing: &mut Swing,
        dt: f64,
        hits: &mut Hits,
    ) -> f64 {
        let before = striker.energy(swing);
        state.striker_mass = striker.mass;
        swing.position += swing.velocity * (dt / 2.0);
        if swing.armed {
            self.collide(state, &striker.obstacle(swing), swing.velocity, dt, hits);
        }
        if let Some(hit) = &mut hits[Part::Striker as usize] {
            swing.velocity -= hit.impulse / striker.mass;
            hit.velocity = swing.velocity;
        }
        swing.position += swing.velocity * (dt / 2.0);
        striker.energy(swing) - before
    }

    /// Measures each contact, and applies its drag. True if one with the striker ended.
    fn follow_contacts<'a>(
        &self,
        state: &mut SoftState,
        hits: impl Iterator<Item = (usize, &'a Option<Hit>)>,
        before: &Motion,
        log: &mut Log,
    ) -> bool {
        let mut struck = false;
        let is_being_struck = state.touches[Part::Striker as usize].is_open();
        for (part, hit) in hits {
            let Some(hit) = hit.as_ref().filter(|hit| hit.impulse != Vec3::zeros()) else {
                let gap = hit.as_ref().map_or(f64::INFINITY, |hit| hit.gap);
                struck |=
                    state.touches[part].rest(gap, before, &state.motion, state.striker_mass, log)
                        && part == Part::Striker as usize;
                continue;
            };
            let (distance, normal) = hit.obstacle.shape.distance(state.motion.position);
            let (low, high) = run_kernel!(extent(&state.nodes, normal));
            // The skin wraps round a capsule, so there the dent's floor is the capsule.
            let height = high
                + if matches!(hit.obstacle.shape, Shape::Capsule { .. }) {
                    distance
                } else {
                    -low
                };

            log.ledger.contact += self.ride_surface(state, hit, normal, state.motion.t - before.t);
            let touch = &mut state.touches[part];
            touch.press(hit, normal, height, is_being_struck, before, &state.motion);
            touch.watch_rolling(self.ball.radius, log);
            state.note_jolt(Some(part), hit.impulse / self.ball.mass);
            log.note_push();
        }
        struck
    }
}
