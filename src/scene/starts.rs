//! Where the balls start.

use super::advice::{name_of, position_key};
use super::{BallModel, Settings};
use crate::error::bad_input;
use crate::physics::Motion;
use crate::{Result, Vec3};

/// A disc may start this far inside a cushion, m: the rounding of a typed position.
const CUSHION_TOLERANCE: f64 = 1e-6;
/// On cloth, a height within this share of the radius means that the ball lies on the table.
const HEIGHT_TOLERANCE: f64 = 0.02;

impl Settings {
    /// How every ball starts, the launched one first.
    pub(super) fn starts(&self, launch: Motion) -> Result<Vec<Motion>> {
        let mut balls = vec![launch];
        balls.extend(self.others.iter().map(|other| Motion {
            t: 0.0,
            position: other.position,
            velocity: other.velocity,
            spin: other.spin,
        }));
        self.add_crowd(&mut balls)?;
        for (index, ball) in balls.iter_mut().enumerate() {
            self.place(index, ball)?;
        }
        Ok(balls)
    }

    /// Lays the `ball` at this `index` on the table if it is meant to be, and keeps it there.
    fn place(&self, index: usize, ball: &mut Motion) -> Result<()> {
        let (kind, table) = (
            self.own_kind(index).unwrap_or(&self.ball),
            self.venue.cue_table(),
        );
        let (radius, is_disc) = (kind.radius, kind.model == BallModel::Disc);
        let lies = (ball.position.z - radius).abs() < HEIGHT_TOLERANCE * radius;
        if lies && (table.is_some() || is_disc) {
            ball.position.z = radius;
        }
        if is_disc && !(lies && ball.velocity.z == 0.0) {
            return Err(bad_input!(
                "{} is a `disc`, which never leaves the table; give `{}` a z of {radius} and no elevation, or set ball.model=rigid",
                name_of(index),
                position_key(index)
            ));
        }
        if is_disc {
            ball.spin = Vec3::zeros();
        }
        let margin = if is_disc {
            radius - CUSHION_TOLERANCE
        } else {
            0.0
        };
        let is_off = |&[x, y]: &[f64; 2]| {
            ball.position.x.abs() + margin > x || ball.position.y.abs() + margin > y
        };
        match table.map(|table| table.half_size).filter(is_off) {
            Some([x, y]) => Err(bad_input!(
                "{} starts off the table; keep `{}` within {:.4} m along x and {:.4} m along y",
                name_of(index),
                position_key(index),
                x - radius,
                y - radius
            )),
            None => Ok(()),
        }
    }
}
