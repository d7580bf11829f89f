//! The checks on where the balls start.

use super::{BallModel, Settings, Venue};
use crate::error::bad_input;
use crate::physics::Motion;
use crate::physics::contact::{Obstacle, Part};
use crate::{Result, Vec3};

/// A ball may start this far inside a solid, m: the rounding of a typed position.
const SOLID_TOLERANCE: f64 = 1e-6;
/// Likewise inside another ball, as a share of the radius: a rack is typed to a few places.
const BALL_TOLERANCE: f64 = 0.004;
/// On cloth, a height within this share of the radius means that the ball lies on the table.
const HEIGHT_TOLERANCE: f64 = 0.02;

impl Settings {
    /// How every ball starts, the launched one first.
    pub(super) fn starts(&self, launch: Motion, obstacles: &[Obstacle]) -> Result<Vec<Motion>> {
        let mut balls = vec![launch];
        balls.extend(self.others.iter().map(|other| Motion {
            t: 0.0,
            position: other.position,
            velocity: other.velocity,
            spin: other.spin,
        }));
        self.add_crowd(&mut balls)?;
        if balls.len() > 1 && self.venue == Venue::Pitch {
            return Err(bad_input!(
                "a pitch has one ball; empty `others`, or set venue=open"
            ));
        }
        if balls.len() > 1 && !self.ball.model.meets_other_balls() {
            return Err(bad_input!(
                "the `{}` model has no law for one ball on another; empty `others`, or set ball.model=rigid",
                self.ball.model.word()
            ));
        }
        for index in 0..balls.len() {
            let name = || {
                if index == 0 {
                    "the ball".into()
                } else {
                    format!("ball {index}")
                }
            };
            let key = if index == 0 {
                "launch.position"
            } else {
                "others"
            };
            self.place(&mut balls[index], obstacles)
                .map_err(|fault| bad_input!("{} {}", name(), fault.replace("KEY", key)))?;
            let overlaps = |other: &Motion| {
                (other.position - balls[index].position).norm()
                    < self.ball.radius * (2.0 - BALL_TOLERANCE)
            };
            if let Some(other) = balls[..index].iter().position(overlaps) {
                return Err(bad_input!(
                    "{} starts inside ball {other}; in `others`, keep the centres {} m apart",
                    name(),
                    2.0 * self.ball.radius
                ));
            }
        }
        Ok(balls)
    }

    /// Lays a ball on the table if it is meant to be, or says what is wrong with its `KEY`.
    fn place(&self, ball: &mut Motion, obstacles: &[Obstacle]) -> Result<(), String> {
        let (radius, table, is_disc) = (
            self.ball.radius,
            self.venue.cue_table(),
            self.ball.model == BallModel::Disc,
        );
        let lies = (ball.position.z - radius).abs() < HEIGHT_TOLERANCE * radius;
        if lies && (table.is_some() || is_disc) {
            ball.position.z = radius;
        }
        if is_disc && !(lies && ball.velocity.z == 0.0) {
            return Err(format!(
                "is a `disc`, which never leaves the table; give `KEY` a z of {radius} and no elevation, or set ball.model=rigid"
            ));
        }
        if is_disc {
            ball.spin = Vec3::zeros();
        }
        let margin = if is_disc {
            radius - SOLID_TOLERANCE
        } else {
            0.0
        };
        let is_off = |[x, y]: [f64; 2]| {
            ball.position.x.abs() + margin > x || ball.position.y.abs() + margin > y
        };
        if let Some([x, y]) = table
            .map(|table| table.half_size)
            .filter(|&size| is_off(size))
        {
            return Err(format!(
                "starts off the table; keep `KEY` within {:.4} m along x and {:.4} m along y",
                x - radius,
                y - radius
            ));
        }
        match obstacles
            .iter()
            .find(|obstacle| obstacle.shape.distance(ball.position).0 < radius - SOLID_TOLERANCE)
        {
            Some(obstacle) if obstacle.part == Part::Ground => Err(format!(
                "starts inside the ground; give `KEY` a z of at least {radius}"
            )),
            Some(obstacle) => Err(format!(
                "starts inside the {}; move `KEY` clear of it",
                obstacle.material.name
            )),
            None => Ok(()),
        }
    }
}
