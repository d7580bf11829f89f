//! A mesh as it looks from outside, found by rays. Winding, loose seams and inner surfaces have no
//! part in that.

use nalgebra::Matrix3;
use parry3d_f64::math::Vector;
use parry3d_f64::query::{Ray, RayCast};
use parry3d_f64::shape::TriMesh;

use super::ellipsoid::Ellipsoid;
use super::{Mesh, Surface, sides};
use crate::error::bad_input;
use crate::{Error, Result, Vec3};

/// A gap that reaches farther than this from its middle is a hole, degrees. A pentagon reaches 16.
const WIDEST_GAP: f64 = 14.0;
/// A surface that lies deeper than this share of the radius does not cover its direction.
const DEEPEST: f64 = 0.6;
/// A ray may slip between two triangles that share an edge, so one that misses is moved by this.
const NUDGE: Vec3 = Vec3::new(3e-8, 5e-8, 7e-8);

/// A mesh's triangles, moved and scaled into the cube from −1 to 1.
pub struct Envelope<'a> {
    mesh: &'a Mesh,
    middle: Vec3,
    size: f64,
    triangles: Vec<[Vec3; 3]>,
    tree: TriMesh,
}

/// The rays' directions, some 6° apart.
pub fn directions() -> &'static [Vec3] {
    &Surface::sphere(2).nodes
}

fn vector(point: Vec3) -> Vector {
    Vector::from_array(point.into())
}

fn area([a, b, c]: [Vec3; 3]) -> f64 {
    (b - a).cross(&(c - a)).norm() / 2.0
}

impl<'a> Envelope<'a> {
    /// Of a `mesh` that has passed [`Mesh::check`].
    pub fn new(mesh: &'a Mesh) -> Result<Self> {
        let used = || (mesh.faces.iter().flatten()).map(|&at| Vec3::from(mesh.vertices[at]));
        let low = used().fold(Vec3::repeat(f64::MAX), |low, at| low.inf(&at));
        let high = used().fold(Vec3::repeat(f64::MIN), |high, at| high.sup(&at));
        let (middle, size) = ((high + low) / 2.0, (high - low).max() / 2.0);
        let triangles: Vec<[Vec3; 3]> = (mesh.triangles())
            .map(|corners| corners.map(|corner| (corner - middle) / size))
            .filter(|&corners| area(corners) > 0.0)
            .collect();
        let corners = triangles.as_flattened().iter().copied().map(vector);
        let indices = (0..triangles.len() as u32).map(|at| [3 * at, 3 * at + 1, 3 * at + 2]);
        let tree = TriMesh::new(corners.collect(), indices.collect())
            .map_err(|_| bad_input!("the mesh has no face with any area; export it again"))?;
        Ok(Self {
            mesh,
            middle,
            size,
            triangles,
            tree,
        })
    }

    /// The ellipsoid with the centre and the second moments of the triangles' area.
    pub fn first_guess(&self) -> Result<Ellipsoid> {
        let (mut total, mut first, mut second) = (0.0, Vec3::zeros(), Matrix3::zeros());
        for &corners in &self.triangles {
            let (area, sum) = (area(corners), corners.iter().sum::<Vec3>());
            let squares: Matrix3<f64> = corners.iter().map(|at| at * at.transpose()).sum();
            total += area;
            first += sum * (area / 3.0);
            second += (squares + sum * sum.transpose()) * (area / 12.0);
        }
        let centre = first / total;
        Ellipsoid::new(centre, (second / total - centre * centre.transpose()) * 3.0)
    }

    /// The outermost point in each of the [`directions`] that has one, where `frame` is the unit sphere.
    ///
    /// # Errors
    /// A hole.
    pub fn sample(&self, frame: &Ellipsoid) -> Result<Vec<Vec3>> {
        let (stretch, shrink) = (frame.power(1.0), frame.power(-1.0));
        let outermost = |direction: Vec3| {
            let outward = (stretch * direction).normalize();
            // Longer than the cube's diagonal.
            let start = frame.centre + outward * 4.0;
            let ray = Ray::new(vector(start), vector(-outward));
            let hit = self.tree.cast_local_ray_and_get_normal(&ray, 4.0, false)?;
            let [a, b, c] = self.triangles[hit.subshape as usize];
            let at = start - outward * hit.time_of_impact;
            // A face is a chord of the ball, so the ball lies as far out as the face's corners do.
            let weights = Vec3::from([[at, b, c], [a, at, c], [a, b, at]].map(area));
            let radii = [a, b, c].map(|corner| (shrink * (corner - frame.centre)).norm());
            Some(weights.dot(&Vec3::from(radii)) / weights.sum()).filter(|&radius| radius > DEEPEST)
        };
        let (mut points, mut gaps) = (Vec::new(), Vec::new());
        for &direction in directions() {
            match outermost(direction).or_else(|| outermost(direction + NUDGE)) {
                Some(radius) => points.push(direction * radius),
                None => gaps.push(direction),
            }
        }
        let reach = |gap: &Vec3| {
            let nearness = points.iter().map(|at| gap.dot(at) / at.norm());
            (*gap, nearness.fold(-1.0, f64::max).acos().to_degrees())
        };
        match gaps.iter().map(reach).max_by(|a, b| a.1.total_cmp(&b.1)) {
            Some((toward, reach)) if reach > WIDEST_GAP => Err(self.hole(frame, toward, reach)),
            _ => Ok(points),
        }
    }

    /// Says where the gap lies that has this `reach`, degrees, about the direction `toward`.
    fn hole(&self, frame: &Ellipsoid, toward: Vec3, reach: f64) -> Error {
        let (shrink, centre) = (frame.power(-1.0), self.middle + frame.centre * self.size);
        let edges = || {
            let sides = self.mesh.faces.iter().flat_map(|face| sides(face));
            sides.map(|side| side.map(|end| Vec3::from(self.mesh.vertices[end])))
        };
        let nearness = |[from, to]: &[Vec3; 2]| {
            let offset = shrink * ((from + to) / 2.0 - centre) / self.size;
            offset.try_normalize(0.0).map_or(-1.0, |at| at.dot(&toward))
        };
        let rim = (edges().filter(|[from, to]| from != to))
            .max_by(|one, other| nearness(one).total_cmp(&nearness(other)));
        let is_open = |&[from, to]: &[Vec3; 2]| {
            let twins = edges().filter(|&edge| edge == [from, to] || edge == [to, from]);
            twins.count() == 1
        };
        let decimals = (3.0 - self.size.log10()).clamp(0.0, 12.0) as usize;
        let typed = |at: Vec3| {
            // Without a sign on what rounds to zero.
            let at = at.map(|x| {
                if x.abs() < 0.5 / 10f64.powi(decimals as i32) {
                    0.0
                } else {
                    x
                }
            });
            format!("({:.3$}, {:.3$}, {:.3$})", at.x, at.y, at.z, decimals)
        };
        let place = typed(centre + frame.power(1.0) * toward * self.size);
        match rim.filter(is_open).map(|ends| ends.map(typed)) {
            Some([from, to]) => bad_input!(
                "the mesh has a hole some {:.0}° across round {place}, with an open edge from {from} to {to}; close it, and keep the ball alone in the file",
                2.0 * reach
            ),
            None => bad_input!(
                "the mesh is no ball: it leaves a hole round {place}, as a ring, a bowl or several objects do; keep the ball alone in the file"
            ),
        }
    }
}
