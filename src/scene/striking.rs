//! From settings to what hits the ball.

use super::build::axes;
use super::{BallModel, Settings, StrikerShape};
use crate::Result;
use crate::error::bad_input;
use crate::physics::{Ball, Bounce, Motion, Solid};
use crate::sport::{Implement, Part, Striker, Stroke};

/// A 19-ounce cue, kg.
const CUE_MASS: f64 = 0.54;

impl Settings {
    /// The launch once a cue or a racket has hit the ball, and that contact.
    pub(super) fn struck(&self, launch: Motion) -> Result<(Motion, Option<Bounce>)> {
        let (azimuth, elevation) = (self.striker.azimuth_deg, self.striker.elevation_deg);
        let [heading, right, up] = axes(azimuth, elevation);
        let implement = match self.striker.shape {
            StrikerShape::Cue => Implement::Cue {
                mass: self.striker.mass.unwrap_or(CUE_MASS),
                offset: right * self.striker.offset_side + up * self.striker.offset_up,
            },
            StrikerShape::Racket => Implement::Racket {
                face: axes(
                    self.striker.face_azimuth_deg.unwrap_or(azimuth),
                    self.striker.face_elevation_deg.unwrap_or(elevation),
                )[0],
            },
            _ => return Ok((launch, None)),
        };
        if self.ball.oval().is_some() {
            return Err(bad_input!(
                "a cue or a racket needs a round ball; set striker.shape=foot, or striker.shape=none"
            ));
        }
        let stroke = Stroke {
            implement,
            heading,
            speed: self.striker.speed,
            friction: self.striker.friction,
        };
        let (mut leaving, bounce) = stroke.hit(
            &launch,
            [self.ball.mass, self.ball.radius, self.ball.inertia],
        )?;
        if self.ball.model == BallModel::Disc {
            leaving.velocity.z = 0.0;
        }
        Ok((leaving, Some(bounce)))
    }

    /// A foot or a head.
    pub(super) fn striker(&self, ball: &Ball) -> Result<Option<Solid>> {
        let striker = &self.striker;
        // The foot's mass and radius are fitted to a measured kick; the head's are typical.
        let (part, mass, radius) = match striker.shape {
            StrikerShape::None | StrikerShape::Cue | StrikerShape::Racket => return Ok(None),
            StrikerShape::Foot => (Part::Foot, 1.6, 0.06),
            StrikerShape::Head => (Part::Head, 4.5, 0.09),
        };
        if ball.soft().is_none() {
            return Err(bad_input!(
                "a foot or a head needs a ball that deforms; set ball.model=shell, or striker.shape=none"
            ));
        }
        let [heading, right, up] = axes(striker.azimuth_deg, striker.elevation_deg);
        let striker = Striker {
            part,
            mass: striker.mass.unwrap_or(mass),
            radius: striker.radius.unwrap_or(radius),
            friction: striker.friction,
            heading,
            up,
            speed: striker.speed,
            offset: right * striker.offset_side + up * striker.offset_up,
            neck_stiffness: striker.neck_stiffness,
        };
        Ok(Some(striker.solid(self.launch.position, ball.radius)))
    }
}
