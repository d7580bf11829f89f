//! The `arcade` ball: a video game's update rule, constant for constant.
//!
//! Sixty times a second the velocity gets gravity and spin, then drag, and the ball moves on in
//! a straight line. A ball that ends an update below the ground is put back on it and bounced.
//! The rule keeps no energy balance, so what it adds or takes is booked as outside work.

use super::event_driven::{Law, Leg, Member, SHORTEST_LEG};
use super::{Site, THIN_SHELL};
use crate::Vec3;
use crate::physics::Motion;
use crate::physics::aero::AirLoad;
use crate::physics::error::{Result, finite};
use crate::physics::event::{Bounce, EventKind, Log};
use crate::physics::motion::along_surface;
use crate::physics::solid::Piece;

/// Updates a second, in play.
const RATE: f64 = 60.0;
/// m/s² for each unit of sidespin, and of topspin. A bounce adds the first as m/s.
const SIDE_EFFECT: f64 = 0.08;
const DOWN_EFFECT: f64 = 0.1;
/// 1/m
const DRAG: f64 = 0.02;
/// The shares of the normal and of the tangential speed that a bounce keeps.
const VERTICAL_DAMPING: f64 = 0.7;
const HORIZONTAL_DAMPING: f64 = 0.9;
/// A ball that lands more slowly than this, m/s, rolls.
const LEAST_BOUNCE_SPEED: f64 = 0.2;
/// The centre's height in a bounce, m, unless the ball is larger.
const GROUND_LEVEL: f64 = 0.035;
/// The predictor's step, s, its most steps, and the speed at which it stops, m/s.
const PREDICTION_STEP: f64 = 0.016;
const PREDICTION_STEPS: usize = 200;
const STOPPED_SPEED: f64 = 0.01;
/// The targeting rule's step, s, its rounds, and the share of each miss that it corrects.
const TARGETING_STEP: f64 = 1.0 / 240.0;
const TARGETING_ROUNDS: usize = 8;
const LEARNING_RATE: f64 = 0.2;
/// A trial stroke that has not landed by now, s, never will.
const LONGEST_TRIAL: f64 = 60.0;
/// Times this close, s, are the same update; and a solid this near, m, is touched.
const TOLERANCE: f64 = 1e-9;

/// The rule, for one ball in one place.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Arcade {
    /// Side, top and forward. Sidespin pushes along +x, and forward spin does nothing.
    pub spin: Vec3,
    gravity: f64,
    has_air: bool,
    /// The centre's height in a bounce, m.
    level: f64,
}

/// One point of a predicted path.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Prediction {
    /// m
    pub position: Vec3,
    /// From the start, s.
    pub time: f64,
    /// Contacts with the ground so far.
    pub bounces: u32,
}

impl Arcade {
    /// For a ball of `radius` with its own `spin`, over a ground at z = 0.
    pub fn new(spin: Vec3, radius: f64, gravity: f64, has_air: bool) -> Self {
        Self {
            spin,
            gravity,
            has_air,
            level: GROUND_LEVEL.max(radius),
        }
    }

    /// The same with nothing to land on.
    #[must_use]
    pub fn without_ground(self) -> Self {
        Self {
            level: f64::NEG_INFINITY,
            ..self
        }
    }

    /// The spin that gives this sideways and vertical `acceleration`.
    pub fn spin_for(acceleration: Vec3) -> Vec3 {
        Vec3::new(
            acceleration.x / SIDE_EFFECT,
            -acceleration.z / DOWN_EFFECT,
            0.0,
        )
    }

    /// The game's look ahead, over bare ground.
    pub fn predict(&self, position: Vec3, velocity: Vec3) -> Vec<Prediction> {
        let mut path = Vec::new();
        for (point, velocity) in self
            .path(position, velocity, PREDICTION_STEP)
            .take(PREDICTION_STEPS)
        {
            path.push(point);
            if velocity.norm() < STOPPED_SPEED {
                break;
            }
        }
        path
    }

    /// The game's launch velocity for landing at `target`, at `speed` along y. It
    /// stops after eight rounds however far off it is, often by metres.
    pub fn velocity_for(&self, start: Vec3, target: Vec3, speed: f64) -> Vec3 {
        let along = if target.y < start.y { -1.0 } else { 1.0 };
        let mut velocity = Vec3::y() * (along * speed);
        for _ in 0..TARGETING_ROUNDS {
            let mut trial = self
                .path(start, velocity, TARGETING_STEP)
                .map(|(point, _)| point);
            let landing = trial.find(|point| point.bounces > 0 || point.time > LONGEST_TRIAL);
            let miss = landing.map_or(Vec3::zeros(), |landing| target - landing.position);
            velocity += Vec3::new(miss.x, 0.0, along * miss.y) * LEARNING_RATE;
        }
        velocity
    }

    fn path(
        &self,
        position: Vec3,
        mut velocity: Vec3,
        dt: f64,
    ) -> impl Iterator<Item = (Prediction, Vec3)> {
        let mut point = Prediction {
            position,
            time: 0.0,
            bounces: 0,
        };
        std::iter::repeat_with(move || {
            velocity = self.dragged(velocity + self.acceleration() * dt, dt);
            point.position += velocity * dt;
            point.time += dt;
            if point.position.z < self.level {
                (point.position.z, velocity) = (self.level, self.landed(velocity));
                point.bounces += 1;
            }
            (point, velocity)
        })
    }

    fn magnus(&self) -> Vec3 {
        Vec3::new(self.spin.x * SIDE_EFFECT, 0.0, -self.spin.y * DOWN_EFFECT)
            * f64::from(u8::from(self.has_air))
    }

    fn acceleration(&self) -> Vec3 {
        self.magnus() - Vec3::z() * self.gravity
    }

    /// 1/s
    fn drag_rate(&self, velocity: Vec3) -> f64 {
        if self.has_air {
            DRAG * velocity.norm()
        } else {
            0.0
        }
    }

    fn dragged(&self, velocity: Vec3, dt: f64) -> Vec3 {
        velocity / (1.0 + self.drag_rate(velocity) * dt)
    }

    fn landed(&self, velocity: Vec3) -> Vec3 {
        let along = velocity.xy().push(0.0) * HORIZONTAL_DAMPING;
        if velocity.z.abs() < LEAST_BOUNCE_SPEED {
            return along;
        }
        along
            + Vec3::new(
                self.spin.x * SIDE_EFFECT,
                0.0,
                -velocity.z * VERTICAL_DAMPING,
            )
    }
}

/// The game knows only the ground. Other solids get its bounce too, at the exact time. Gives those
/// that the ball could reach within an update, with the gap and the normal.
fn pieces_near<'a>(
    site: &'a Site,
    ball: &Motion,
) -> impl Iterator<Item = (Piece<'a>, f64, Vec3)> + use<'a> {
    let (centre, radius) = (ball.position, site.ball.radius);
    let near = (site.solids).near(centre, radius + TOLERANCE + ball.velocity.norm() / RATE);
    near.filter(|piece| !piece.is_endless()).map(move |piece| {
        let (distance, normal) = piece.distance(centre);
        (piece, distance - radius, normal)
    })
}

/// J
fn energy(site: &Site, motion: &Motion) -> f64 {
    site.sphere_energy(THIN_SHELL, motion).total()
}

fn is_update_due(ball: &Member) -> bool {
    ball.motion.t > ball.ticks as f64 / RATE - TOLERANCE
}

impl Law for Arcade {
    fn check(&self) -> Result<()> {
        finite(
            "an arcade ball's spin and gravity",
            &[self.spin.sum(), self.gravity],
        )
    }

    fn inertia(&self) -> f64 {
        THIN_SHELL
    }

    fn longest_step(&self, _: &Site, ball: &Member, _: usize) -> f64 {
        (ball.ticks + u64::from(is_update_due(ball))) as f64 / RATE - ball.motion.t
    }

    fn set_off(&self, site: &Site, ball: &mut Member, log: &mut Log) {
        if is_update_due(ball) {
            ball.ticks += 1;
            let motion = &mut ball.motion;
            let before = energy(site, motion);
            motion.velocity += self.acceleration() / RATE;
            let pushed = energy(site, motion);
            motion.velocity = self.dragged(motion.velocity, 1.0 / RATE);
            log.ledger.outside_work += pushed - before;
            log.ledger.air += pushed - energy(site, motion);
        }
        let motion = &mut ball.motion;
        for (piece, gap, normal) in pieces_near(site, motion) {
            let (velocity_in, before) = (motion.velocity, energy(site, motion));
            let approach = -velocity_in.dot(&normal);
            if gap < TOLERANCE && approach > 0.0 {
                let restitution = VERTICAL_DAMPING * piece.material.liveliness;
                motion.velocity = along_surface(velocity_in, normal) * HORIZONTAL_DAMPING
                    + normal * (approach * restitution);
                log.ledger.contact += before - energy(site, motion);
                if approach >= LEAST_BOUNCE_SPEED {
                    log.record(
                        EventKind::Bounce(Bounce::instant(
                            site.solids[piece.solid].name,
                            piece.material.name,
                            velocity_in,
                            restitution,
                        )),
                        *motion,
                    );
                }
            }
        }
    }

    fn plan(&self, site: &Site, ball: &Member, until: f64) -> Leg {
        let start = &ball.motion;
        // A straight line cannot reach a convex solid before it reaches the nearest tangent plane.
        let clear_time = |(_, gap, normal): (_, f64, Vec3)| {
            let approach = -start.velocity.dot(&normal);
            if approach > 0.0 {
                (gap / approach).max(SHORTEST_LEG)
            } else {
                f64::INFINITY
            }
        };
        let span = pieces_near(site, start)
            .map(clear_time)
            .fold(f64::INFINITY, f64::min);
        let update = ball.ticks as f64 / RATE;
        let end = (start.t + span).min(if update < until - TOLERANCE {
            update
        } else {
            until
        });
        let mut leg = Leg::idle(ball, end);
        let position = &mut leg.end.motion.position;
        *position += start.velocity * (end - start.t);
        leg.end.has_landed |= position.z < self.level;
        position.z = position.z.max(self.level);
        leg.outside_work = energy(site, &leg.end.motion) - energy(site, start);
        leg
    }

    fn arrive(&self, site: &Site, ball: &mut Member, log: &mut Log) {
        if !(is_update_due(ball) && std::mem::take(&mut ball.has_landed)) {
            return;
        }
        let motion = &mut ball.motion;
        let (velocity_in, before) = (motion.velocity, energy(site, motion));
        motion.velocity = self.landed(velocity_in);
        let lost = before - energy(site, motion);
        log.ledger.contact += lost.max(0.0);
        log.ledger.outside_work -= lost.min(0.0);
        let ground = site.solids.floor();
        if let Some((ground, _)) = ground.filter(|_| velocity_in.z.abs() >= LEAST_BOUNCE_SPEED) {
            log.record(
                EventKind::Bounce(Bounce::instant(
                    site.solids[ground.solid].name,
                    ground.material.name,
                    velocity_in,
                    VERTICAL_DAMPING,
                )),
                *motion,
            );
        }
    }

    fn air_load(&self, site: &Site, ball: &Member) -> AirLoad {
        let drag = ball.motion.velocity * -self.drag_rate(ball.motion.velocity);
        AirLoad {
            drag: drag * site.ball.mass,
            lift: self.magnus() * site.ball.mass,
            ..AirLoad::default()
        }
    }
}
