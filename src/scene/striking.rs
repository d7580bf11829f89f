//! From settings to what hits the ball.

use super::build::axes;
use super::{BallModel, Settings, StrikerShape};
use crate::Result;
use crate::error::bad_input;
use crate::physics::ball::{Ball, Body};
use crate::physics::contact::Material;
use crate::physics::{Bounce, Implement, Motion, Striker, Stroke};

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
    pub(super) fn striker(&self, ball: &Ball) -> Result<Option<Striker>> {
        // The foot's mass and radius are fitted to a measured kick; the head's are typical.
        let (mass, radius, half_length) = match self.striker.shape {
            StrikerShape::None | StrikerShape::Cue | StrikerShape::Racket => return Ok(None),
            StrikerShape::Foot => (1.6, 0.06, 0.06),
            StrikerShape::Head => (4.5, 0.09, 0.0),
        };
        let Body::Soft(soft) = &ball.body else {
            return Err(bad_input!(
                "a foot or a head needs a ball that deforms; set ball.model=shell, or striker.shape=none"
            ));
        };
        let (mass, radius) = (
            self.striker.mass.unwrap_or(mass),
            self.striker.radius.unwrap_or(radius),
        );
        if mass < ball.mass {
            return Err(bad_input!(
                "the striker is lighter than the ball; raise `striker.mass` to at least {} kg",
                ball.mass
            ));
        }
        let spacing = soft
            .springs
            .iter()
            .map(|spring| spring.rest_length)
            .fold(0.0, f64::max);
        if radius < 0.9 * spacing {
            return Err(bad_input!(
                "the striker would slip between the ball's nodes; raise `striker.radius` to {spacing:.3} m, or `ball.subdivisions`"
            ));
        }
        let [heading, right, up] = axes(self.striker.azimuth_deg, self.striker.elevation_deg);
        Ok(Some(Striker {
            mass,
            radius,
            half_axis: up * half_length,
            material: Material {
                name: self.striker.shape.word(),
                friction: self.striker.friction,
                rolling: 0.0,
                ..Material::STEEL
            },
            heading,
            speed: self.striker.speed,
            offset: right * self.striker.offset_side + up * self.striker.offset_up,
        }))
    }
}
