//! An orbit camera, and the places that it can start from.

use std::f64::consts::{FRAC_PI_2, PI};

use crate::Vec3;
use crate::physics::Model;
use crate::physics::venue::pitch::{PITCH_LENGTH, PITCH_WIDTH};

/// The tangent of half the angle from the top of the picture to the bottom.
pub(super) const HALF_HEIGHT: f64 = 0.36;
/// From the pitch's lines to the boards, m.
pub(super) const RUN_OFF: f64 = 9.0;

choice! {
    /// Where a camera starts.
    Viewpoint {
        /// Behind the ball, all the way.
        Follow = "follow",
        /// Behind the kicker.
        Kicker = "kicker",
        /// Behind the goal.
        Goal = "goal",
        /// Square to the launch.
        Side = "side",
        /// Straight down.
        Top = "top",
        /// Beside the ball, near enough to see it dent.
        Close = "close",
    }
}

/// Looks at a point from a direction and a distance.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Camera {
    /// What it looks at: from the ball if it `follows`, else from the origin.
    target: Vec3,
    follows: bool,
    /// The way that it faces, rad: 0 is +y, and a quarter turn is +x.
    heading: f64,
    /// Downward, rad.
    tilt: f64,
    /// m
    distance: f64,
}

impl Viewpoint {
    /// The one that shows most of what happens in `model`.
    pub fn best_for(model: &Model) -> Self {
        if model.net.is_some() || model.launch.velocity.xy().norm() > 10.0 {
            Self::Follow
        } else {
            Self::Close
        }
    }
}

impl Camera {
    /// Placed for the launch of `model`.
    pub fn new(viewpoint: Viewpoint, model: &Model) -> Self {
        let (start, radius) = (model.launch.position, model.ball.radius);
        // The shot is taken to end at the goal, or else about as far off as a second's flight.
        let course = if model.net.is_some() && start.y < -1.0 {
            -start.xy()
        } else {
            model.launch.velocity.xy()
        };
        let heading = if course.norm() > 0.1 {
            course.x.atan2(course.y)
        } else {
            0.0
        };
        let (middle, length) = (
            (start.xy() + course / 2.0).push(start.z.max(2.0) / 2.0),
            course.norm().max(start.z * 2.0).max(3.0),
        );
        let (target, follows, heading, tilt, distance) = match viewpoint {
            Viewpoint::Follow => (
                Vec3::z() * 2.0 * radius,
                true,
                heading + 0.12,
                0.14,
                28.0 * radius,
            ),
            Viewpoint::Kicker => (middle, false, heading, 0.05, length / 2.0 + 5.0),
            Viewpoint::Goal => (Vec3::new(0.0, 0.5, 1.1), false, PI + 0.45, 0.12, 8.0),
            Viewpoint::Side => (middle, false, heading - FRAC_PI_2, 0.25, 1.15 * length),
            Viewpoint::Top => (middle, false, heading, FRAC_PI_2, 1.8 * length),
            Viewpoint::Close => (Vec3::zeros(), true, heading - 1.2, 0.1, 8.0 * radius),
        };
        Self {
            target,
            follows,
            heading,
            tilt,
            distance,
        }
    }

    /// Turns round the target by these angles, rad.
    pub fn orbit(&mut self, rightward: f64, downward: f64) {
        self.heading += rightward;
        self.tilt = (self.tilt + downward).clamp(-0.5, FRAC_PI_2);
    }

    /// Drags the scene by these shares of the picture's height.
    pub fn pan(&mut self, rightward: f64, downward: f64) {
        let [_, right, up] = self.axes();
        self.target += (up * downward - right * rightward) * (2.0 * HALF_HEIGHT * self.distance);
    }

    /// Divides the distance by `factor`.
    pub fn zoom(&mut self, factor: f64) {
        self.distance = (self.distance / factor).clamp(0.05, 300.0);
    }

    /// Ahead, right and up.
    pub(super) fn axes(&self) -> [Vec3; 3] {
        crate::physics::axes(self.heading, -self.tilt)
    }

    /// Where it is when the ball is at `ball`. It stays above the ground and inside the stadium.
    pub(super) fn eye(&self, ball: Vec3, has_ground: bool, has_stadium: bool) -> Vec3 {
        let mut eye = self.target + if self.follows { ball } else { Vec3::zeros() }
            - self.axes()[0] * self.distance;
        if has_ground {
            eye.z = eye.z.max(0.03);
        }
        if has_stadium {
            let margin = RUN_OFF - 0.5;
            eye.x = eye
                .x
                .clamp(-PITCH_WIDTH / 2.0 - margin, PITCH_WIDTH / 2.0 + margin);
            eye.y = eye.y.clamp(-PITCH_LENGTH - margin, margin);
        }
        eye
    }
}
