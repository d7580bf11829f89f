//! An orbit camera, and the places that it can start from.

use std::f64::consts::{FRAC_PI_2, PI};

use super::framing::{goal_corners, players_room, subject};
use super::lens::{HALF_HEIGHT, Lens};
use super::picture::Picture;
use crate::physics::{Event, EventKind, Outline};
use crate::scene::Viewpoint;
use crate::sport::Arena;
use crate::sport::venue::{TABLE_HEIGHT, Venue};
use crate::{Scene, Vec3};

/// What is framed fills this share of the picture.
const FILL: f64 = 0.86;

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
    /// The one that `scene` asks for, or else one that shows most of what happens in it.
    pub fn best_for(scene: &Scene) -> Self {
        let asked = scene.presentation.as_ref().and_then(|it| it.camera);
        asked.unwrap_or(match scene.settings().venue {
            Venue::Open => Self::Side,
            _ => Self::Kicker,
        })
    }

    /// Whether it goes with the ball.
    pub fn follows(self) -> bool {
        matches!(self, Self::Follow | Self::Close)
    }
}

fn heading_of(direction: Vec3) -> Option<f64> {
    (direction.xy().norm() > 0.1).then(|| direction.x.atan2(direction.y))
}

impl Camera {
    /// Placed for `model`, whose balls go through the points of `course`, in a picture that is
    /// `aspect` times as wide as it is high.
    pub fn framing(viewpoint: Viewpoint, model: &Arena, course: &[Vec3], aspect: f64) -> Self {
        let (start, radius) = (model.launch().position, model.ball().radius);
        let striker = (model.striker()).map(|it| model.solids()[it.0].orientation * Vec3::y());
        let is_on_court = !matches!(model.venue, Venue::Pitch | Venue::Open);
        let ahead = if is_on_court && !viewpoint.follows() {
            Vec3::y() * if start.y > 0.0 { -1.0 } else { 1.0 }
        } else if model.goal.is_some() && start.y < -1.0 {
            -start
        } else {
            striker.unwrap_or(model.launch().velocity)
        };
        let heading = heading_of(ahead).unwrap_or(0.0);
        let following = |target, heading, tilt, distance| Self {
            target,
            follows: true,
            heading,
            tilt,
            distance,
        };
        let (aside, tilt) = match model.venue {
            Venue::Pitch => (0.0, 0.23),
            Venue::Open => (0.3, 0.2),
            venue if venue.cue_table().is_some() => (0.0, 0.8),
            _ => (0.3, 0.4),
        };
        let fitted = |heading, tilt| Self::fitted(&subject(model, course), heading, tilt, aspect);
        match viewpoint {
            Viewpoint::Follow => following(
                Vec3::z() * 2.0 * radius,
                heading + 0.12,
                0.14,
                28.0 * radius,
            ),
            Viewpoint::Close => following(Vec3::zeros(), heading - 1.2, 0.1, 8.0 * radius),
            Viewpoint::Kicker => fitted(heading - aside, tilt),
            Viewpoint::Goal if model.goal.is_some() => {
                let corners = Vec::from_iter(goal_corners(model));
                Self::fitted(&corners, PI + 0.45, 0.15, aspect)
            }
            Viewpoint::Goal => fitted(heading + PI - aside, tilt),
            // From a little behind, a board or a net that is square to the shot shows its face.
            Viewpoint::Side if model.venue == Venue::Open => {
                let has_things = model.own_solids().next().is_some() || !model.nets().is_empty();
                fitted(
                    heading - FRAC_PI_2 + if has_things { 0.5 } else { 0.0 },
                    0.12,
                )
            }
            Viewpoint::Side => fitted(heading - FRAC_PI_2, tilt.max(0.25)),
            Viewpoint::Top => fitted(heading, FRAC_PI_2),
        }
    }

    /// Takes in a court and both players, for the one at the `end` of this sign.
    pub fn over_match(viewpoint: Viewpoint, model: &Arena, end: f64, aspect: f64) -> Self {
        let ahead = if end > 0.0 { PI } else { 0.0 };
        let (heading, tilt) = match viewpoint {
            Viewpoint::Goal => (ahead + PI, 0.45),
            Viewpoint::Side => (ahead - FRAC_PI_2, 0.4),
            Viewpoint::Top => (ahead, FRAC_PI_2),
            _ => (ahead, 0.45),
        };
        Self::fitted(&Vec::from_iter(players_room(model)), heading, tilt, aspect)
    }

    /// Beside the contact of this `event`, and clear of what the ball hits.
    pub fn on_contact(model: &Arena, event: &Event, aspect: f64) -> Self {
        let (arrival, radius) = (event.arrival(), model.balls()[event.ball].ball.radius);
        let around = |point: Vec3, reach: f64| {
            [Vec3::x(), Vec3::y(), Vec3::z()]
                .map(|axis| [point + axis * reach, point - axis * reach])
        };
        let push = event.motion.velocity - arrival.velocity;
        let net = match &event.kind {
            EventKind::Net(hit) => model.nets().iter().find(|net| net.spec().name == hit.net),
            _ => None,
        };
        let (reach, heading, tilt) = match net.map(|net| net.spec().outline) {
            Some(Outline::Cage { size }) => {
                // From behind the middle of the goal, no pole is in the way.
                let heading = PI - 0.7 * arrival.position.x.signum();
                let points = around(arrival.position, 0.55 * size.z);
                return Self::fitted(points.as_flattened(), heading, 0.15, aspect);
            }
            Some(Outline::Panel { corners, .. }) => (
                (0.4 * (corners[2] - corners[0]).norm()).clamp(3.0 * radius, 12.0 * radius),
                heading_of(arrival.velocity).unwrap_or(0.0) - 1.1,
                0.15,
            ),
            None if push.xy().norm() > push.z.abs() => {
                let tilt = if model.venue.cue_table().is_some() {
                    0.6
                } else {
                    0.15
                };
                (3.0 * radius, heading_of(-push).unwrap_or(0.0) - 1.35, tilt)
            }
            None => {
                let heading = heading_of(arrival.velocity).unwrap_or(0.0);
                (2.6 * radius, heading - FRAC_PI_2, 0.08)
            }
        };
        let points = [arrival.position, event.motion.position].map(|at| around(at, reach));
        Self::fitted(points.as_flattened().as_flattened(), heading, tilt, aspect)
    }

    /// As near as it can be with all the `points` in view.
    fn fitted(points: &[Vec3], heading: f64, tilt: f64, aspect: f64) -> Self {
        let [ahead, right, up] = crate::physics::axes(heading, -tilt);
        let most =
            |along: Vec3| (points.iter()).fold(f64::MIN, |most, at| at.dot(&along).max(most));
        // Two opposite faces of the frustum each touch a point, and meet at the eye.
        let meet = |across: Vec3, tangent: f64| {
            let [one, other] = [across, -across].map(|across| most(across - ahead * tangent));
            ((one - other) / 2.0, -(one + other) / (2.0 * tangent))
        };
        let (rightward, depth) = meet(right, FILL * HALF_HEIGHT * aspect);
        let (upward, other_depth) = meet(up, FILL * HALF_HEIGHT);
        let middle = (most(ahead) - most(-ahead)) / 2.0;
        Self {
            target: right * rightward + up * upward + ahead * middle,
            follows: false,
            heading,
            tilt,
            distance: middle - depth.min(other_depth),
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

    /// The way that it faces.
    pub fn ahead(&self) -> Vec3 {
        self.axes()[0]
    }

    /// Ahead, right and up.
    fn axes(&self) -> [Vec3; 3] {
        crate::physics::axes(self.heading, -self.tilt)
    }

    /// Where it is for `picture`. It stays above the ground.
    pub fn lens(&self, picture: &Picture) -> Lens {
        let (model, axes) = (picture.model, self.axes());
        let (mut eye, mut clearing) = (self.target - axes[0] * self.distance, 0.0);
        if self.follows {
            eye += picture.focus - axes[0] * (picture.spread / (FILL * HALF_HEIGHT));
            clearing = (self.distance - 1.5 * model.ball().radius).max(0.0);
        }
        if crate::scenery::surface_look(model) != [0.0; 4] {
            let floor = model.venue.table_top().map_or(0.0, |_| -TABLE_HEIGHT);
            eye.z = eye.z.max(floor + 0.03);
        }
        Lens {
            eye,
            axes,
            clearing,
        }
    }
}
