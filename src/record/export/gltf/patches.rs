//! Cuts capsules, boxes and flat patches into triangles.

use std::f64::consts::{FRAC_PI_2, TAU};

use nalgebra::UnitQuaternion;

use crate::Vec3;
use crate::scenery::{Colour, Rod};

/// All that has one colour.
#[derive(Default)]
pub struct Patch {
    pub points: Vec<Vec3>,
    pub normals: Vec<Vec3>,
    /// Three for each triangle.
    pub corners: Vec<usize>,
}

/// Shapes that do not deform, by colour.
#[derive(Default)]
pub struct Patches(pub Vec<(Colour, Patch)>);

impl Patches {
    fn patch(&mut self, colour: Colour) -> &mut Patch {
        let known = self.0.iter().position(|(own, _)| *own == colour);
        let index = known.unwrap_or_else(|| {
            self.0.push((colour, Patch::default()));
            self.0.len() - 1
        });
        &mut self.0[index].1
    }

    /// Adds a convex face, whose `corners` run anticlockwise as seen from outside.
    pub fn add_face(&mut self, corners: &[Vec3], colour: Colour) {
        let Some(normal) = (corners[1] - corners[0])
            .cross(&(corners[2] - corners[0]))
            .try_normalize(0.0)
        else {
            return;
        };
        let patch = self.patch(colour);
        let first = patch.points.len();
        patch.points.extend(corners);
        patch.normals.extend(corners.iter().map(|_| normal));
        patch
            .corners
            .extend((first + 2..first + corners.len()).flat_map(|last| [first, last - 1, last]));
    }

    pub fn add_block(&mut self, block: &Rod) {
        let ends = ends_of(block);
        for (axis, side) in [0, 1, 2]
            .into_iter()
            .flat_map(|axis| [(axis, 0), (axis, 1)])
        {
            let corners =
                [[0, 0], [side, 1 - side], [1, 1], [1 - side, side]].map(|[along, across]| {
                    Vec3::from_fn(|part, _| {
                        ends[[side, along, across][(part + 3 - axis) % 3]][part]
                    })
                });
            self.add_face(&corners, block.colour);
        }
    }

    /// Adds a capsule with this many `sides` round it.
    pub fn add_capsule(&mut self, rod: &Rod, sides: usize) {
        let [start, end] = ends_of(rod);
        let (start, end) = if start.z <= end.z {
            (start, end)
        } else {
            (end, start)
        };
        let turn = UnitQuaternion::rotation_between(&Vec3::z(), &(end - start)).unwrap_or_default();
        let (patch, steps) = (self.patch(rod.colour), sides / 4);
        let latitude = |step: usize| FRAC_PI_2 * step as f64 / steps.max(1) as f64;
        let lower = (0..=steps).rev().map(|step| (start, -latitude(step)));
        for (ring, (centre, latitude)) in lower
            .chain((0..=steps).map(|step| (end, latitude(step))))
            .enumerate()
        {
            let first = patch.points.len();
            for side in 0..sides {
                let (sine, cosine) = (TAU * side as f64 / sides as f64).sin_cos();
                let normal = turn
                    * Vec3::new(
                        cosine * latitude.cos(),
                        sine * latitude.cos(),
                        latitude.sin(),
                    );
                patch.points.push(centre + normal * f64::from(rod.radius));
                patch.normals.push(normal);
                if ring > 0 {
                    let (this, next) = (first + side, first + (side + 1) % sides);
                    patch.corners.extend([
                        this - sides,
                        next - sides,
                        next,
                        this - sides,
                        next,
                        this,
                    ]);
                }
            }
        }
    }
}

fn ends_of(rod: &Rod) -> [Vec3; 2] {
    [rod.start, rod.end].map(|end| nalgebra::Vector3::from(end).cast())
}
