//! A cue or a racket on a round ball: one impulse, as the run starts.

use super::Part;
use crate::error::bad_input;
use crate::physics::{Bounce, Motion, along_surface};
use crate::{Result, Vec3};

/// Of a leather tip (Alciatore).
const TIP_RESTITUTION: f64 = 0.75;
/// The ball's mass over the mass of the cue's end that is knocked aside, for a plain shaft.
const END_MASS_RATIO: f64 = 20.0;
/// Rubber's normal restitution, and what each m/s of approach takes off it (Conti et al. 2026).
const RUBBER_NORMAL: [f64; 2] = [0.878, 0.020];
/// The same two along the face, where it flings the contact point back, by each m/s of slip.
const RUBBER_TANGENTIAL: [f64; 2] = [0.819, 0.010];
/// The laws above were measured in play; past that they are held at this.
const LEAST_RUBBER_RESTITUTION: f64 = 0.2;

/// Assumed: rubber hardly ever slips.
pub const RUBBER_FRICTION: f64 = 2.0;

/// What hits the ball.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Implement {
    /// A chalked tip, which grips.
    Cue {
        /// kg
        mass: f64,
        /// Of the contact from the line through the ball's centre, m.
        offset: Vec3,
    },
    /// A rubber face, far heavier than the ball.
    Racket {
        /// The unit vector out of it.
        face: Vec3,
    },
}

/// One blow.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Stroke {
    /// What deals it.
    pub implement: Implement,
    /// The unit vector along which that moves.
    pub heading: Vec3,
    /// m/s
    pub speed: f64,
    /// On the ball.
    pub friction: f64,
}

fn rubber([at_rest, slope]: [f64; 2], speed: f64) -> f64 {
    (at_rest - slope * speed).max(LEAST_RUBBER_RESTITUTION)
}

impl Stroke {
    /// The racket stroke that gives a ball of `radius` and `inertia` the velocity of `wanted`,
    /// and as nearly its spin as one impulse can.
    pub fn racket_for(ball: &Motion, wanted: &Motion, [radius, inertia]: [f64; 2]) -> Self {
        let change = wanted.velocity - ball.velocity;
        let along = change.normalize();
        // The face is tilted from the impulse by as much as turns the ball; past this share of it, it would slip.
        let tilt = ((wanted.spin - ball.spin).cross(&along) * (inertia * radius / change.norm()))
            .cap_magnitude(0.8);
        let face = along * (1.0 - tilt.norm_squared()).sqrt() + tilt;
        let (push, grip) = (
            change.dot(&face),
            along_surface(change, face) * (1.0 + 1.0 / inertia),
        );
        let before = |law, after: f64| {
            (0..12).fold(after / 2.0, |speed, _| after / (1.0 + rubber(law, speed)))
        };
        let brush =
            grip.try_normalize(1e-12).unwrap_or_default() * before(RUBBER_TANGENTIAL, grip.norm());
        let velocity = face * (ball.velocity.dot(&face) + before(RUBBER_NORMAL, push))
            + ball.slip(face, radius)
            + brush;
        Self {
            implement: Implement::Racket { face },
            heading: velocity.normalize(),
            speed: velocity.norm(),
            friction: RUBBER_FRICTION,
        }
    }

    /// The motion of a ball of `mass`, `radius` and `inertia` over mr² once it is hit.
    ///
    /// # Errors
    /// A stroke that never reaches the ball, and a miscue.
    pub fn hit(
        &self,
        ball: &Motion,
        [mass, radius, inertia]: [f64; 3],
    ) -> Result<(Motion, Bounce)> {
        let relative = Motion {
            velocity: ball.velocity - self.heading * self.speed,
            ..*ball
        };
        let (part, approach, restitution, lever, change) = match self.implement {
            Implement::Cue {
                mass: cue_mass,
                offset,
            } => {
                let (off_centre, most) = (
                    offset.norm() / radius,
                    self.friction / self.friction.hypot(1.0),
                );
                if off_centre > most {
                    return Err(bad_input!(
                        "the cue would slip off the ball; keep `striker.offset_side` and `striker.offset_up` within {:.4} m of the centre",
                        most * radius
                    ));
                }
                let depth = (1.0 - off_centre * off_centre).sqrt();
                let lever = offset - self.heading * (depth * radius);
                let approach = -(relative.velocity + ball.spin.cross(&lever)).dot(&self.heading);
                let push = (1.0 + TIP_RESTITUTION) * approach
                    / (1.0 + mass / cue_mass + off_centre * off_centre / inertia);
                // Squirt: the tip is knocked aside, and the ball the other way. The cloth takes the vertical part.
                let aside = offset.xy().push(0.0) * (-depth / radius)
                    / (inertia * (1.0 + END_MASS_RATIO) + depth * depth);
                (
                    Part::Cue,
                    approach,
                    TIP_RESTITUTION,
                    lever,
                    (self.heading + aside) * push,
                )
            }
            Implement::Racket { face } => {
                let (approach, slip) = (-relative.velocity.dot(&face), relative.slip(face, radius));
                let restitution = rubber(RUBBER_NORMAL, approach);
                let push = (1.0 + restitution) * approach;
                let grip = slip
                    * -((1.0 + rubber(RUBBER_TANGENTIAL, slip.norm())) / (1.0 + 1.0 / inertia));
                (
                    Part::Racket,
                    approach,
                    restitution,
                    face * -radius,
                    face * push + grip.cap_magnitude(self.friction * push.max(0.0)),
                )
            }
        };
        if approach <= 0.0 {
            return Err(bad_input!(
                "the {} never reaches the ball; raise `striker.speed`, or lower `launch.speed`",
                part.word()
            ));
        }
        let leaving = Motion {
            velocity: ball.velocity + change,
            spin: ball.spin + lever.cross(&change) / (inertia * radius * radius),
            ..*ball
        };
        Ok((
            leaving,
            Bounce::instant(part.name(), part.word(), ball.velocity, restitution),
        ))
    }
}
