//! Gives a version 1 shell the loss with which its drop from 2 m keeps its restitution.

use serde_json::Value;

use super::membrane::{LONGEST_CONTACT, Membrane};
use crate::physics::ball::Framework;
use crate::physics::{Blueprint, EventKind, Gas, Material, Motion, Shape, Skin, Solid, World};
use crate::scene::bodies::PASCALS_PER_BAR;
use crate::scene::build::orientation;
use crate::scene::{BallModel, Change, Scene, Settings};
use crate::sport::Sport;
use crate::{Result, Vec3};

const DAMPING: &str = "ball.skin.damping";
const LOSS: &str = "ball.skin.loss_tangent";
/// At the end of that drop, m/s.
const SPEED: f64 = 6.1;
/// A restitution this near to the old one will do.
const CLOSE_ENOUGH: f64 = 0.005;
/// One that is farther off than this calls for a finer mesh.
const MOST_MISS: f64 = 0.015;

/// Which of its skin's keys a file gives.
#[derive(Clone, Copy)]
pub struct Stated {
    stiffness: bool,
    damping: bool,
    loss: bool,
    subdivisions: bool,
}

impl Stated {
    pub fn among(leaves: &[(String, Value)]) -> Self {
        let has = |name: &str| leaves.iter().any(|(key, _)| key == name);
        Self {
            stiffness: has("ball.skin.stiffness"),
            damping: has(DAMPING),
            loss: has(LOSS),
            subdivisions: has("ball.subdivisions"),
        }
    }

    /// Whether its loss is in the terms of version 1, as that of a file which names no version may be.
    pub fn is_membrane(self) -> bool {
        self.damping && !self.loss
    }
}

impl Scene {
    pub(in crate::scene) fn migrate_skin(&mut self, stated: Stated) -> Result<()> {
        let ball = &mut self.settings.ball;
        let (stiffness, damping) = match ball.preset.sport() {
            Sport::Tennis => (6e4, 0.147),
            _ => (151e3, 0.555),
        };
        let mut old = ball.clone();
        if !stated.stiffness {
            old.skin.stiffness = stiffness;
        }
        if !stated.damping {
            old.skin.damping = damping;
        }
        if !stated.subdivisions {
            old.subdivisions = 1;
        }
        if ball.model == BallModel::Lattice {
            (ball.skin.stiffness, ball.skin.damping) = (old.skin.stiffness, old.skin.damping);
        }
        // What its preset implied then is still replaced by another preset's.
        ball.skin.chosen.stiffness &= old.skin.stiffness != stiffness;
        if ball.model != BallModel::Shell {
            return Ok(());
        }
        let (mut was, mut is) = (self.settings.clone(), self.settings.clone());
        was.ball = old;
        let mut found = is.loss_to_match(&was);
        // A coarse mesh deadens a slack ball by more than any loss can make up for.
        while found.is_some_and(|(_, miss)| miss > MOST_MISS) && is.ball.subdivisions < 3 {
            is.ball.subdivisions += 1;
            self.set("ball.subdivisions", is.ball.subdivisions)?;
            found = is.loss_to_match(&was);
        }
        if let Some((loss, _)) = found {
            self.set(LOSS, loss)?;
            self.settings.ball.skin.chosen.loss_tangent = was.ball.skin.damping != damping;
            self.notices.push(format!(
                "`{LOSS}` is now {loss}, with which this version 1 ball's drop from 2 m is as it was"
            ));
        }
        for edit in &mut self.edits {
            let Change::Set { key, value } = &mut edit.change else {
                continue;
            };
            was.set(key, value.clone())?;
            is.set(key, value.clone())?;
            if key == DAMPING {
                let loss =
                    (is.loss_to_match(&was)).map_or(is.ball.skin.loss_tangent, |(loss, _)| loss);
                (*key, *value) = (LOSS.into(), loss.into());
            }
        }
        Ok(())
    }
}

impl Settings {
    /// The loss tangent that comes nearest to the restitution of the `old` membrane, and how near;
    /// unless its own will do, or the ball cannot be run.
    /// A flat or holed ball is taken as it would be if it were pumped.
    fn loss_to_match(&self, old: &Self) -> Option<(f64, f64)> {
        let (ball, turn) = (&old.ball, orientation(self.launch.orientation_deg));
        let restitution = |loss: f64| {
            let mut kind = self.ball.clone();
            (kind.fill, kind.puncture, kind.skin.loss_tangent) = (1.0, 0.0, loss);
            let mut blueprint = Blueprint::default();
            blueprint.environment.gravity = 0.0;
            let motion = Motion {
                velocity: -Vec3::z() * SPEED,
                ..Motion::at(Vec3::z() * (1.01 * kind.radius))
            };
            let mut shell = self.ball(&kind, &self.environment(), &motion).ok()?;
            shell.aero = None;
            blueprint.add_ball(shell, motion);
            blueprint.balls[0].orientation = turn;
            blueprint
                .add_solid(Solid::new("ground", Shape::half_space(0.0), Material::STEEL).ok()?);
            let mut world = World::new(blueprint).ok()?;
            while world.time() < LONGEST_CONTACT {
                world.advance(1e-3).ok()?;
                for event in world.take_events() {
                    if let EventKind::Bounce(bounce) = event.kind {
                        return Some(bounce.restitution);
                    }
                }
            }
            Some(0.0)
        };
        let own = restitution(self.ball.skin.loss_tangent)?;
        let membrane = Membrane {
            framework: &Framework::shell(ball.panels(), ball.subdivisions),
            mass: ball.mass,
            radius: ball.radius,
            stiffness: ball.skin.stiffness,
            damping: ball.skin.damping,
            gas: Gas::pumped(ball.pressure_bar * PASCALS_PER_BAR),
        };
        let wanted = membrane.restitution(SPEED, turn);
        if (own - wanted).abs() < CLOSE_ENOUGH {
            return None;
        }
        // More loss deadens a ball only up to a point, so the search goes up from none.
        let skin = Skin {
            relaxation_time: self.ball.skin.relaxation_time,
            ..self.ball.preset.skin()
        };
        let (mut low, mut high, mut best) = (0.0, None, (f64::INFINITY, 0.0));
        let mut loss = 0.0_f64;
        for _ in 0..16 {
            let miss = restitution(loss)? - wanted;
            if miss.abs() < best.0 {
                best = (miss.abs(), loss);
            }
            match miss > 0.0 {
                true => low = loss,
                false => high = Some(loss),
            }
            let next = high.map_or(2.0 * loss + 0.1, |high| (low + high) / 2.0);
            let next = (next.min(skin.most_loss()) * 1e3).floor() / 1e3;
            if miss.abs() < CLOSE_ENOUGH / 20.0 || std::mem::replace(&mut loss, next) == next {
                break;
            }
        }
        Some((best.1, best.0))
    }
}
