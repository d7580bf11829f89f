//! The balls other than the launched one, and the checks on where all of them start.

use std::f64::consts::TAU;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{BallModel, Settings, Venue};
use crate::error::bad_input;
use crate::physics::Motion;
use crate::physics::ball::MAX_BALLS;
use crate::physics::contact::{Obstacle, Part};
use crate::{Result, Vec3};

/// A ball may start this far inside a solid, m: the rounding of a typed position.
const SOLID_TOLERANCE: f64 = 1e-6;
/// Likewise inside another ball, as a share of the radius: a rack is typed to a few places.
const BALL_TOLERANCE: f64 = 0.004;
/// On cloth, a height within this share of the radius means that the ball lies on the table.
const HEIGHT_TOLERANCE: f64 = 0.02;
/// The seed's stream for the directions of a crowd.
const CROWD_STREAM: u64 = 2;

/// One of `others`.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Other {
    /// m
    pub position: Vec3,
    /// m/s
    #[serde(default)]
    pub velocity: Vec3,
    /// rad/s
    #[serde(default)]
    pub spin: Vec3,
}

/// Checks the value of `others`.
pub(super) fn check(value: Value) -> Result<Value> {
    let balls = value.as_array().map_or(&[][..], Vec::as_slice);
    check_count(1 + balls.len())?;
    for (number, ball) in (1..).zip(balls) {
        let other = Other::deserialize(ball).map_err(|error| {
            bad_input!(r#"ball {number}: {error}; write {{"position": [x, y, z]}}"#)
        })?;
        for (name, vector, most) in [
            ("position", other.position, 1e4),
            ("velocity", other.velocity, 150.0),
            ("spin", other.spin, 2000.0),
        ] {
            if vector.amax() > most {
                return Err(bad_input!(
                    "ball {number}: its {name} is out of range; keep each part within {most}"
                ));
            }
        }
    }
    Ok(value)
}

fn check_count(balls: usize) -> Result<()> {
    if balls > MAX_BALLS {
        return Err(bad_input!(
            "{balls} balls are past the limit of {MAX_BALLS}; use fewer"
        ));
    }
    Ok(())
}

impl Settings {
    /// How every ball starts, the launched one first.
    pub(super) fn starts(&self, launch: Motion, obstacles: &[Obstacle]) -> Result<Vec<Motion>> {
        let mut balls = vec![launch];
        balls.extend(self.others.iter().map(
            |&Other {
                 position,
                 velocity,
                 spin,
             }| Motion {
                t: 0.0,
                position,
                velocity,
                spin,
            },
        ));
        self.add_crowd(&mut balls)?;
        if balls.len() > 1 && self.venue == Venue::Pitch {
            return Err(bad_input!(
                "a pitch has one ball; empty `others`, or set venue=open"
            ));
        }
        if balls.len() > 1 && !matches!(self.model, BallModel::Rigid | BallModel::Disc) {
            return Err(bad_input!(
                "the `{}` model has no law for one ball on another; empty `others`, or set ball.model=rigid",
                self.model.word()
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
                    < self.radius * (2.0 - BALL_TOLERANCE)
            };
            if let Some(other) = balls[..index].iter().position(overlaps) {
                return Err(bad_input!(
                    "{} starts inside ball {other}; in `others`, keep the centres {} m apart",
                    name(),
                    2.0 * self.radius
                ));
            }
        }
        Ok(balls)
    }

    /// Lays a ball on the table if it is meant to be, or says what is wrong with its `KEY`.
    fn place(&self, ball: &mut Motion, obstacles: &[Obstacle]) -> Result<(), String> {
        let (radius, table, is_disc) = (
            self.radius,
            self.venue.cue_table(),
            self.model == BallModel::Disc,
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
                "starts inside the ground; give `KEY` a z of at least {radius}, or set `launch.clearance`"
            )),
            Some(obstacle) => Err(format!(
                "starts inside the {}; move `KEY` clear of it",
                obstacle.material.name
            )),
            None => Ok(()),
        }
    }

    /// Adds `crowd.balls` in staggered rows, as far apart as lets them all fit.
    fn add_crowd(&self, balls: &mut Vec<Motion>) -> Result<()> {
        let (count, diameter) = (self.crowd as usize, 2.0 * self.radius);
        let Some(table) = self.venue.cue_table().filter(|_| count > 0) else {
            return Ok(());
        };
        check_count(balls.len() + count)?;
        let [width, length] = table.half_size.map(|half| 2.0 * half - 1.02 * diameter);
        let places = |spacing: f64| -> Vec<Vec3> {
            let row_spacing = spacing * 0.75f64.sqrt();
            let row = |row: usize| {
                let (stagger, y) = (
                    (row % 2) as f64 * spacing / 2.0,
                    row as f64 * row_spacing - length / 2.0,
                );
                let across = (0..)
                    .map(move |column| stagger + f64::from(column) * spacing)
                    .take_while(move |x| *x <= width);
                across.map(move |x| Vec3::new(x - width / 2.0, y, self.radius))
            };
            let is_free = |place: &Vec3| {
                balls
                    .iter()
                    .all(|ball| (ball.position - place).norm() > diameter)
            };
            (0..=(length / row_spacing) as usize)
                .flat_map(row)
                .filter(is_free)
                .take(count)
                .collect()
        };
        let spacings = std::iter::successors(
            Some((3.0 * width * length / count as f64).sqrt()),
            |spacing| Some(spacing * 0.99),
        );
        let places = spacings
            .take_while(|spacing| *spacing > diameter)
            .map(places)
            .find(|places| places.len() == count);
        let places = places.ok_or_else(|| {
            bad_input!(
                "{count} more balls do not fit on the table; lower `crowd.balls` or `ball.radius`"
            )
        })?;
        let mut random = ChaCha8Rng::seed_from_u64(self.seed);
        random.set_stream(CROWD_STREAM);
        balls.extend(places.into_iter().map(|position| {
            let velocity =
                crate::physics::axes(TAU * random.random::<f64>(), 0.0)[0] * self.crowd_speed;
            Motion {
                position,
                velocity,
                ..Motion::default()
            }
        }));
        Ok(())
    }
}
