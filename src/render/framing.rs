//! What a camera has to take in.

use crate::Vec3;
use crate::physics::Outline;
use crate::sport::{Arena, Part};

/// A solid or a net longer than this, m, is background, as a floor or a fence is.
const LONGEST_SUBJECT: f64 = 12.0;

/// The corners of a level box round the origin.
fn box_corners([x, y]: [f64; 2], [low, high]: [f64; 2]) -> impl Iterator<Item = Vec3> {
    let bounds = crate::physics::solid::Bounds {
        low: Vec3::new(-x, -y, low),
        high: Vec3::new(x, y, high),
    };
    (0..8).map(move |corner| bounds.corner(corner))
}

/// The corners of the goal, if there is one.
pub(super) fn goal_corners(model: &Arena) -> impl Iterator<Item = Vec3> {
    model.goal.into_iter().flat_map(|goal| {
        let half_size = [goal.width / 2.0 + 0.2, goal.depth / 2.0];
        box_corners(half_size, [0.0, goal.height + 0.2])
            .map(move |at| at + Vec3::y() * half_size[1])
    })
}

/// Points round the venue's playing area, the scene's own things, and the balls on this `course`.
pub(super) fn subject(model: &Arena, course: &[Vec3]) -> Vec<Vec3> {
    let mut points = Vec::from_iter(goal_corners(model));
    let area = (model.venue.table_top()).or(model.venue.court().map(|court| court.half_size));
    points.extend(
        area.into_iter()
            .flat_map(|area| box_corners(area, [0.0; 2])),
    );
    let margin = 1.3 * (model.balls().iter()).fold(0.0, |most, it| it.ball.radius.max(most));
    let starts = model.balls().iter().map(|launch| &launch.motion.position);
    // Off a court or a table the ball is out of play.
    let is_in_play = |at: &&Vec3| area.is_none_or(|[x, y]| at.x.abs() < x && at.y.abs() < y);
    for centre in starts.chain(course.iter().filter(is_in_play)) {
        points.extend(box_corners([margin; 2], [-margin, margin]).map(|at| at + centre));
    }
    let mut add_small = |corners: &[Vec3]| {
        let bounds = crate::physics::solid::Bounds::of(corners.iter().copied());
        if (bounds.high - bounds.low).norm() < LONGEST_SUBJECT {
            points.extend(corners);
        }
    };
    for solid in model.own_solids().chain(model.striker()) {
        let solid = &model.solids()[solid.0];
        let (bounds, placement) = (solid.shape.bounds(), solid.placement());
        let margin = if Part::named(&solid.name).is_some() {
            0.2
        } else {
            0.0
        };
        let corner = |corner| placement.to_world(bounds.grown(margin).corner(corner));
        add_small(&[0, 1, 2, 3, 4, 5, 6, 7].map(corner));
    }
    for net in model.nets() {
        if let Outline::Panel { corners, .. } = &net.spec().outline {
            add_small(corners);
        }
    }
    points
}

/// Points round two players who have room to run.
pub(super) fn players_room(model: &Arena) -> impl Iterator<Item = Vec3> {
    let [x, y, ..] = crate::scenery::field(model.venue);
    match model.venue.table_top() {
        Some(_) => box_corners([x + 0.3, y + 1.2], [-0.5, 1.1]),
        None => box_corners([x + 1.0, y + 2.5], [0.0, 2.2]),
    }
}
