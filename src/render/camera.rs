//! An orbit camera, and the places that it can start from.

use std::f64::consts::{FRAC_PI_2, PI};

use super::Picture;
use crate::Vec3;
use crate::sport::Arena;

use crate::scenery::field;
use crate::sport::venue::{TABLE_HEIGHT, Venue};

/// The tangent of half the angle from the top of the picture to the bottom.
pub(super) const HALF_HEIGHT: f64 = 0.36;

/// Where a camera is at one moment, and how it faces.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Lens {
    pub(super) eye: Vec3,
    /// Ahead, right and up.
    pub(super) axes: [Vec3; 3],
}

impl Lens {
    /// Where `point` is seen, right and down from the middle in heights of the picture, and how
    /// many of those a metre is there. `None` behind the camera.
    pub fn project(&self, point: Vec3) -> Option<([f64; 2], f64)> {
        let [ahead, right, up] = self.axes.map(|axis| axis.dot(&(point - self.eye)));
        let scale = 0.5 / (HALF_HEIGHT * ahead);
        (ahead > 0.0).then_some(([right * scale, -up * scale], scale))
    }

    /// The point that is seen at such a place, on the plane where one `axis` has this `value`.
    pub fn pick(&self, [rightward, downward]: [f64; 2], axis: usize, value: f64) -> Option<Vec3> {
        let [ahead, right, up] = self.axes;
        let ray = ahead + (right * rightward - up * downward) * (2.0 * HALF_HEIGHT);
        let travel = (value - self.eye[axis]) / ray[axis];
        (0.0..500.0)
            .contains(&travel)
            .then(|| self.eye + ray * travel)
    }
}

choice! {
    /// Where a camera starts.
    Viewpoint {
        /// Behind the ball, all the way.
        Follow = "follow",
        /// Behind the kicker, or the player.
        Kicker = "kicker",
        /// Behind the goal, or the far end.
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
    pub fn best_for(model: &Arena) -> Self {
        if model.venue.court().is_some() || model.venue.cue_table().is_some() {
            Self::Kicker
        } else if model.goal.is_some() || model.launch().velocity.xy().norm() > 10.0 {
            Self::Follow
        } else {
            Self::Close
        }
    }
}

impl Camera {
    /// Placed for the launch of `model`.
    pub fn new(viewpoint: Viewpoint, model: &Arena) -> Self {
        let (start, radius) = (model.launch().position, model.ball().radius);
        let venue = model.venue;
        if !matches!(venue, Venue::Pitch | Venue::Open)
            && !matches!(viewpoint, Viewpoint::Follow | Viewpoint::Close)
        {
            let mut camera =
                Self::over_court(viewpoint, venue, if start.y > 0.0 { 1.0 } else { -1.0 });
            // From a little to one side, a stroke's arc shows.
            camera.heading -= if matches!(viewpoint, Viewpoint::Kicker | Viewpoint::Goal) {
                0.35
            } else {
                0.0
            };
            camera.distance *= if venue.cue_table().is_some() {
                1.15
            } else {
                1.1
            };
            return camera;
        }
        // The shot is taken to end at the goal, or else about as far off as a second's flight.
        let course = if model.goal.is_some() && start.y < -1.0 {
            -start.xy()
        } else {
            model.launch().velocity.xy()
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
            Viewpoint::Side => (middle, false, heading - FRAC_PI_2, 0.25, 1.6 * length),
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

    /// Takes in a whole court or table, for the player at the `end` of this sign.
    pub fn over_court(viewpoint: Viewpoint, venue: Venue, end: f64) -> Self {
        let (length, ahead) = (field(venue)[1], if end > 0.0 { PI } else { 0.0 });
        let tilt = if venue.cue_table().is_some() {
            0.62
        } else {
            0.4
        };
        let (toward, heading, tilt, distance) = match viewpoint {
            Viewpoint::Goal => (-0.2, ahead + PI, tilt, 2.1),
            Viewpoint::Side => (
                0.0,
                ahead - FRAC_PI_2,
                0.4,
                if venue == Venue::Tennis { 1.5 } else { 3.0 },
            ),
            Viewpoint::Top => (0.0, ahead, FRAC_PI_2, 3.6),
            _ => (
                0.2,
                ahead,
                tilt,
                if venue == Venue::Tennis { 1.9 } else { 2.5 },
            ),
        };
        Self {
            target: Vec3::y() * (toward * end * length),
            follows: false,
            heading,
            tilt,
            distance: distance * length,
        }
    }

    /// Farther off and higher, to take in the players too.
    #[must_use]
    pub fn stepped_back(self) -> Self {
        Self {
            distance: self.distance + 2.5,
            tilt: (self.tilt + 0.08).min(FRAC_PI_2),
            ..self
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
    fn axes(&self) -> [Vec3; 3] {
        crate::physics::axes(self.heading, -self.tilt)
    }

    /// Where it is for `picture`. It stays above the ground and inside the stadium.
    pub fn lens(&self, picture: &Picture) -> Lens {
        let (model, axes) = (picture.model, self.axes());
        let mut eye = self.target
            + if self.follows {
                picture.focus
            } else {
                Vec3::zeros()
            }
            - axes[0] * self.distance;
        if crate::scenery::surface_look(model) != [0.0; 4] {
            eye.z = eye
                .z
                .max(0.03 - model.venue.table_top().map_or(0.0, |_| TABLE_HEIGHT));
        }
        if model.venue != Venue::Open {
            let [x, y, middle, run_off] = field(model.venue);
            let margin = run_off - 0.5;
            eye.x = eye.x.clamp(-x - margin, x + margin);
            eye.y = eye.y.clamp(middle - y - margin, middle + y + margin);
        }
        Lens { eye, axes }
    }
}
