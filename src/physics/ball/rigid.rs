//! The `rigid` ball: a sphere that flies, bounces, slides, rolls and stops.
//!
//! A step is cut into smooth pieces. Each piece is one Runge-Kutta step that ends where the
//! ball meets a surface, or where it stops sliding or rolling. A surface that carries the
//! ball acts at the end of each piece, by the same impulse law as a bounce.

use nalgebra::UnitQuaternion;

use super::{Ball, Dent, Proxy, ProxyPush, Readings};
use crate::Vec3;
use crate::physics::contact::{GRIP, Obstacle, Shape, Sphere};
use crate::physics::event::{Bounce, EventKind, Log};
use crate::physics::motion::{along_surface, last_share};
use crate::physics::striker::{Striker, Swing};
use crate::physics::{Energy, Environment, Motion};

/// s. Runge-Kutta is within a micrometre over a free kick at this step.
const STEP: f64 = 0.004;
/// A surface this near, m, is touched.
const TOUCH: f64 = 1e-6;
/// Slower than this toward or from a surface, m/s, the ball lies on it.
const RESTING_SPEED: f64 = 0.02;
/// A surface that yields gives way this far, m, so the ball meets all of it that is so near.
const YIELD: f64 = 0.03;
/// No piece is shorter, s, so that a wedged ball cannot stall the clock.
const SHORTEST_PIECE: f64 = 1e-7;
/// Turns a bounce's impulse into the force that digs into turf, s.
const BOUNCE_TIME: f64 = 0.01;

/// What a rigid ball has beside its mass and radius.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Rigid {
    /// The moment of inertia over mr²: 2/3 for a thin shell.
    pub inertia: f64,
    /// On a hard surface, at no speed.
    pub restitution: f64,
    /// What each m/s of normal speed takes off that.
    pub restitution_slope: f64,
}

#[derive(Debug, Clone, PartialEq)]
pub struct RigidState {
    pub motion: Motion,
    pub orientation: UnitQuaternion<f64>,
    /// Of the surfaces that carry the ball, N.
    support: Vec3,
    sliding: bool,
}

/// A ball with all that its step needs.
pub struct RigidBall<'a> {
    pub ball: &'a Ball,
    pub rigid: &'a Rigid,
    pub environment: &'a Environment,
}

/// One smooth piece of flight, with the work that the air did on the way, J.
struct Flight {
    end: Motion,
    air_loss: f64,
    wind_work: f64,
}

impl RigidState {
    pub fn new(motion: Motion, orientation: UnitQuaternion<f64>) -> Self {
        Self {
            motion,
            orientation,
            support: Vec3::zeros(),
            sliding: false,
        }
    }
}

impl RigidBall<'_> {
    pub fn longest_step(&self, _: &RigidState) -> f64 {
        STEP
    }

    /// A striker needs a ball that deforms, so a scene never pairs one with this model.
    pub fn step(
        &self,
        state: &mut RigidState,
        _: Option<(&Striker, &mut Swing)>,
        until: f64,
        log: &mut Log,
    ) {
        while state.motion.t < until {
            self.bounce(state, log);
            let start = state.motion;
            let flight = self.next_piece(&start, until);
            log.ledger.air += flight.air_loss;
            log.ledger.outside_work += flight.wind_work;
            state.motion = flight.end;
            self.carry(state, &start, log);
            let turn = (start.spin + state.motion.spin) * ((state.motion.t - start.t) / 2.0);
            state.orientation = UnitQuaternion::new(turn) * state.orientation;
            log.follow(&start, &state.motion);
        }
    }

    pub fn proxy(&self, state: &RigidState, _: Vec3) -> Proxy {
        let inverse_inertia = nalgebra::Matrix3::identity() / self.inertia();
        Proxy::new(self.ball, &state.motion, inverse_inertia, Dent::default())
    }

    /// Returns the work done on the ball.
    pub fn receive(&self, state: &mut RigidState, push: &ProxyPush) -> f64 {
        let before = self.energy(&state.motion).total();
        state.motion.velocity += push.impulse / self.ball.mass;
        state.motion.spin += push.twist / self.inertia();
        self.energy(&state.motion).total() - before
    }

    pub fn readings(&self, state: &RigidState) -> Readings {
        Readings {
            energy: self.energy(&state.motion),
            air: self.environment.air_load(self.ball.radius, &state.motion),
            contact_force: state.support,
            skin: None,
        }
    }

    fn inertia(&self) -> f64 {
        self.rigid.inertia * self.ball.mass * self.ball.radius.powi(2)
    }

    fn energy(&self, motion: &Motion) -> Energy {
        let spin = 0.5 * self.inertia() * motion.spin.norm_squared();
        Energy {
            spin,
            ..self.ball.energy_of_centre(motion, self.environment)
        }
    }

    fn gap(&self, obstacle: &Obstacle, motion: &Motion) -> (f64, Vec3) {
        let (distance, normal) = obstacle.shape.distance(motion.position);
        (distance - self.ball.radius, normal)
    }

    /// The normal of `obstacle`, if the ball lies on it.
    fn support(&self, obstacle: &Obstacle, motion: &Motion) -> Option<Vec3> {
        let (gap, normal) = self.gap(obstacle, motion);
        (gap < TOUCH && motion.velocity.dot(&normal).abs() < RESTING_SPEED).then_some(normal)
    }

    fn fly(&self, start: &Motion, until: f64) -> Flight {
        let dt = until - start.t;
        let mut flight = Flight {
            end: Motion { t: until, ..*start },
            air_loss: 0.0,
            wind_work: 0.0,
        };
        let mut trial = *start;
        for (weight, next_share) in [(1.0, 0.5), (2.0, 0.5), (2.0, 1.0), (1.0, 0.0)] {
            let load = self.environment.air_load(self.ball.radius, &trial);
            let acceleration = self.environment.free_fall() + load.force() / self.ball.mass;
            let spin_up = load.torque / self.inertia();
            let share = weight * dt / 6.0;
            flight.end.position += trial.velocity * share;
            flight.end.velocity += acceleration * share;
            flight.end.spin += spin_up * share;
            flight.air_loss -= (load.force().dot(&(trial.velocity - load.wind))
                + load.torque.dot(&trial.spin))
                * share;
            flight.wind_work += load.force().dot(&load.wind) * share;
            let ahead = next_share * dt;
            trial = Motion {
                t: start.t + ahead,
                position: start.position + trial.velocity * ahead,
                velocity: start.velocity + acceleration * ahead,
                spin: start.spin + spin_up * ahead,
            };
        }
        flight
    }

    /// Flies until `until`, or until the first thing that changes how the ball moves.
    fn next_piece(&self, start: &Motion, until: f64) -> Flight {
        let obstacles = &self.environment.obstacles;
        let span = obstacles
            .iter()
            .map(|obstacle| self.smooth_time(obstacle, start))
            .fold(f64::INFINITY, f64::min);
        let soonest = until.min(start.t + SHORTEST_PIECE);
        let flight = self.fly(start, until.min(start.t + span).max(soonest));
        let clear = |end: &Motion| {
            let entered = |obstacle| {
                self.gap(obstacle, end).0 < 0.0 && self.support(obstacle, start).is_none()
            };
            !obstacles.iter().any(entered)
        };
        if clear(&flight.end) {
            return flight;
        }
        let share = last_share(|share| clear(&start.toward(&flight.end, share)));
        self.fly(
            start,
            (start.t + (flight.end.t - start.t) * share).max(soonest),
        )
    }

    /// How long the ball can go without skipping over `obstacle`, or without a change from
    /// sliding to rolling to rest on it.
    fn smooth_time(&self, obstacle: &Obstacle, motion: &Motion) -> f64 {
        let Some(normal) = self.support(obstacle, motion) else {
            return match obstacle.shape {
                Shape::Ground => f64::INFINITY,
                Shape::Capsule { .. } => {
                    self.gap(obstacle, motion).0.max(0.1 * self.ball.radius)
                        / motion.velocity.norm()
                }
            };
        };
        let pressing = (self.environment.gravity * normal.z).max(0.0);
        let slip = motion.slip(normal, self.ball.radius).norm();
        let (left, rate) = if slip > GRIP {
            (
                slip,
                obstacle.material.friction * (1.0 + 1.0 / self.rigid.inertia),
            )
        } else {
            (motion.velocity.norm(), obstacle.material.rolling)
        };
        if left > GRIP {
            left / (rate * pressing)
        } else {
            f64::INFINITY
        }
    }

    fn bounce(&self, state: &mut RigidState, log: &mut Log) {
        for obstacle in &self.environment.obstacles {
            let (gap, normal) = self.gap(obstacle, &state.motion);
            let velocity_in = state.motion.velocity;
            if gap >= TOUCH || -velocity_in.dot(&normal) < RESTING_SPEED {
                continue;
            }
            let normal = self.shared_normal(obstacle, &state.motion);
            let approach = -velocity_in.dot(&normal);
            let material = &obstacle.material;
            let restitution = self.restitution(approach) * material.liveliness;
            let push = (1.0 + restitution) * approach;
            let before = self.energy(&state.motion).total();
            let load = push * self.ball.mass / BOUNCE_TIME;
            let along = along_surface(state.motion.velocity, normal);
            state.motion.velocity -= along.cap_magnitude(material.ploughing_under(load) * push);
            state.sliding = !self
                .sphere()
                .press(&mut state.motion, normal, push, material);
            log.ledger.contact += before - self.energy(&state.motion).total();
            let bounce = Bounce {
                part: obstacle.part,
                surface: material.name,
                velocity_in,
                restitution,
                squash: None,
            };
            log.record(EventKind::Bounce(bounce), state.motion);
        }
    }

    /// Falls in a straight line with speed, until the rebound speed would start to fall too;
    /// from there the rebound speed holds.
    fn restitution(&self, approach: f64) -> f64 {
        let Rigid {
            restitution,
            restitution_slope,
            ..
        } = *self.rigid;
        let fall = restitution_slope * approach;
        if fall <= restitution / 2.0 {
            restitution - fall
        } else {
            restitution * restitution / (4.0 * fall)
        }
    }

    fn sphere(&self) -> Sphere {
        Sphere {
            radius: self.ball.radius,
            inertia: self.rigid.inertia,
        }
    }

    /// The mean normal of the pieces of one part that the ball runs into at once, such as two
    /// defenders. Taken one after the other they would throw it to one side.
    fn shared_normal(&self, touched: &Obstacle, motion: &Motion) -> Vec3 {
        let reach = if touched.material.bed.is_some() {
            YIELD
        } else {
            TOUCH
        };
        let pieces = self
            .environment
            .obstacles
            .iter()
            .filter(|piece| piece.part == touched.part);
        let weighted = |(gap, normal): (f64, Vec3)| {
            normal * ((reach - gap).max(0.0) * (-motion.velocity.dot(&normal)).max(0.0))
        };
        pieces
            .map(|piece| weighted(self.gap(piece, motion)))
            .sum::<Vec3>()
            .normalize()
    }

    /// Lets the surfaces that the ball lay on at `start` act on the piece just flown.
    fn carry(&self, state: &mut RigidState, start: &Motion, log: &mut Log) {
        let (radius, dt) = (self.ball.radius, state.motion.t - start.t);
        state.support = Vec3::zeros();
        for obstacle in &self.environment.obstacles {
            let Some(normal) = self.support(obstacle, start) else {
                continue;
            };
            let free = state.motion;
            let (gap, end_normal) = self.gap(obstacle, &free);
            if gap >= 0.0 {
                continue;
            }
            let motion = &mut state.motion;
            let push = (-free.velocity.dot(&end_normal)).max(0.0);
            let slid = start.slip(normal, radius).norm() > GRIP;
            let gripped = self
                .sphere()
                .carry(motion, end_normal, push, &obstacle.material, slid);
            // The impulse stands for a force that acted all through the piece.
            let change = motion.velocity - free.velocity;
            motion.position += change * (dt / 2.0);
            motion.position -= end_normal * self.gap(obstacle, motion).0;
            state.support += change * (self.ball.mass / dt);
            log.ledger.contact += self.energy(&free).total() - self.energy(motion).total();
            if gripped && (slid || state.sliding) && motion.velocity.norm() > RESTING_SPEED {
                log.record(EventKind::Rolling, *motion);
            }
            state.sliding = !gripped;
        }
    }
}
