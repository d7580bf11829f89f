//! Where two pieces of solids touch, by the collision library Parry.

use parry3d_f64::math::{Matrix, Pose, Rotation, Vector};
use parry3d_f64::query::{ContactManifold, DefaultQueryDispatcher, PersistentQueryDispatcher};

use crate::Vec3;
use crate::physics::solid::{Geometry, Piece, Placement};

/// Room for the points of one pair.
#[derive(Debug, Default)]
pub struct Manifold(ContactManifold<(), ()>);

impl Manifold {
    /// The points at which two pieces are within `margin`: each midway between them, with the
    /// normal from the second to the first, and the gap.
    pub fn between(
        &mut self,
        [first, second]: [&Piece; 2],
        margin: f64,
    ) -> impl Iterator<Item = (Vec3, Vec3, f64)> {
        let (manifold, mut poses) = (&mut self.0, [Pose::IDENTITY; 2]);
        manifold.clear();
        // The last pair's normal would be the first guess, and a run would depend on it.
        (manifold.local_n1, manifold.local_n2) = (Vector::ZERO, Vector::ZERO);
        first.convex.collider(&mut |ours, within_ours| {
            second.convex.collider(&mut |theirs, within_theirs| {
                poses = [
                    pose(first.placement) * within_ours,
                    pose(second.placement) * within_theirs,
                ];
                let relative = poses[0].inv_mul(&poses[1]);
                // Only two half-spaces are unsupported, and those are both fixed.
                let _ = DefaultQueryDispatcher.contact_manifold_convex_convex(
                    &relative, ours, theirs, None, None, margin, manifold,
                );
            });
        });
        let normal = Vec3::from((poses[1].rotation * manifold.local_n2).to_array());
        let near = (manifold.points.iter()).filter(move |point| point.dist < margin);
        near.map(move |point| {
            let middle = (poses[0] * point.local_p1 + poses[1] * point.local_p2) / 2.0;
            (middle.to_array().into(), normal, point.dist)
        })
    }
}

fn pose(placement: &Placement) -> Pose {
    let rotation = Matrix::from_cols_array_2d(&placement.rotation().into());
    let position = Vector::from_array(placement.position.into());
    Pose::from_parts(position, Rotation::from_mat3(&rotation))
}
