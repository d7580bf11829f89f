//! Where a soft ball touches something.

use super::sight::Sight;
use crate::Vec3;
use crate::physics::Party;

/// A node this near a solid, m, is in the contact patch.
const GAP: f64 = 1.5e-3;

/// The part of a skin that one solid or one other ball presses on.
pub struct Patch {
    /// For each node, whether it is a part.
    pub nodes: Vec<bool>,
    pub middle: Vec3,
    /// Into the ball.
    pub normal: Vec3,
    /// To its farthest node, m.
    pub radius: f64,
    /// The contact's force over its area, Pa.
    pub mean_pressure: f64,
}

/// Those of the soft `ball` at this place in the list. Twine is too thin to make one.
pub fn patches(sight: &Sight, ball: usize) -> Vec<Patch> {
    let (surface, points) = sight.model.skin(&sight.pose, ball);
    let patch = |contact: &crate::physics::ContactForce| {
        let normal;
        let nodes: Vec<bool> = match contact.from {
            Party::Solid(solid) => {
                let (shape, placement) =
                    (&sight.model.solids()[solid].shape, sight.placement(solid)?);
                let distance = |point: Vec3| shape.distance(placement.to_local(point));
                normal = placement.turn(distance(sight.pose.balls[ball].position).1);
                points.iter().map(|&at| distance(at).0 < GAP).collect()
            }
            Party::Ball(other) => {
                // Two balls flatten each other, so the patch is the nodes of the farthest face.
                let apart = sight.pose.balls[ball].position - sight.pose.balls[other].position;
                normal = apart.try_normalize(0.0)?;
                let face = points.iter().map(|at| at.dot(&normal)).reduce(f64::min)?;
                let is_on_face = |at: &Vec3| at.dot(&normal) < face + 3.0 * GAP;
                points.iter().map(is_on_face).collect()
            }
            Party::Net(_) => return None,
        };
        let touching = || (points.iter().zip(&nodes)).filter_map(|(at, is)| is.then_some(*at));
        let middle = touching().sum::<Vec3>() / touching().count() as f64;
        // Each node stands for a third of each of its triangles.
        let area = |triangle: &[usize; 3]| {
            let [a, b, c] = triangle.map(|node| points[node]);
            let share = triangle.iter().filter(|&&node| nodes[node]).count() as f64 / 3.0;
            share * (b - a).cross(&(c - a)).norm() / 2.0
        };
        Some(Patch {
            radius: touching().map(|at| (at - middle).norm()).reduce(f64::max)?,
            mean_pressure: contact.force.dot(&normal).max(0.0)
                / surface.triangles.iter().map(area).sum::<f64>(),
            nodes,
            middle,
            normal,
        })
    };
    sight.contacts[ball].iter().filter_map(patch).collect()
}
