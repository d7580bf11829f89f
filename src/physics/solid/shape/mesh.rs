//! Any surface of triangles. It may be open, and is met from both sides.

use std::collections::HashMap;

use nalgebra::Matrix3;
use parry3d_f64::math::Pose;

use super::{Bounds, Collider, Facet, Geometry, Ridges, Shape, vector};
use crate::Vec3;
use crate::physics::motion::nearest_weights;

/// An edge is a ridge where the surface folds by more than the angle of this cosine: 15°.
const SMOOTH: f64 = 0.966;
/// A node that is farther than this behind a triangle, m, went round its edge and not through it.
const DEEPEST_NODE: f64 = 2e-3;

/// A triangle with no thickness.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Triangle {
    corners: [Vec3; 3],
    normal: Vec3,
    /// Whether the edge from each corner to the next is a ridge that no other triangle gives.
    is_ridge: [bool; 3],
}

impl Shape {
    /// A surface of `triangles`. Closed, it has the inertia of the body inside it, and otherwise
    /// that of a thin sheet.
    pub fn mesh(triangles: impl IntoIterator<Item = [Vec3; 3]>) -> Self {
        let mut triangles: Vec<Triangle> = triangles.into_iter().flat_map(Triangle::new).collect();
        let is_closed = mark_ridges(&mut triangles);
        let (centre, gyration) = (is_closed.then(|| mass_properties(&triangles, true)))
            .filter(|(_, gyration)| gyration.diagonal().iter().all(|&moment| moment > 0.0))
            .unwrap_or_else(|| mass_properties(&triangles, false));
        for triangle in &mut triangles {
            triangle.corners = triangle.corners.map(|corner| corner - centre);
        }
        Self {
            gyration,
            centre,
            ..Self::of(triangles)
        }
    }
}

/// Returns whether every edge has a twin that runs the other way.
fn mark_ridges(triangles: &mut [Triangle]) -> bool {
    let (mut unmatched, mut is_closed) = (HashMap::new(), true);
    for (index, side) in (0..triangles.len()).flat_map(|index| [0, 1, 2].map(|at| (index, at))) {
        let Triangle {
            corners, normal, ..
        } = triangles[index];
        let [from, to] = [side, (side + 1) % 3]
            .map(|corner| <[u64; 3]>::from(corners[corner].map(|x| (x + 0.0).to_bits())));
        let key = [from.min(to), from.max(to)];
        let Some((twin, twin_side, twin_from)) = unmatched.remove(&key) else {
            unmatched.insert(key, (index, side, from));
            continue;
        };
        let agreement = if twin_from == to { 1.0 } else { -1.0 };
        is_closed &= twin_from == to;
        triangles[index].is_ridge[side] = false;
        triangles[twin].is_ridge[twin_side] =
            normal.dot(&triangles[twin].normal) * agreement < SMOOTH;
    }
    is_closed && unmatched.is_empty()
}

/// The centre of mass, and the inertia about it over the mass: of the tetrahedra from a corner to
/// each triangle if the body `is_filled`, or else of the triangles.
fn mass_properties(triangles: &[Triangle], is_filled: bool) -> (Vec3, Matrix3<f64>) {
    let origin = (triangles.first()).map_or(Vec3::zeros(), |first| first.corners[0]);
    let corners = if is_filled { 4.0 } else { 3.0 };
    let (mut mass, mut first, mut second) = (0.0, Vec3::zeros(), Matrix3::zeros());
    for triangle in triangles {
        let [a, b, c] = triangle.corners.map(|corner| corner - origin);
        let (sum, area) = (a + b + c, (b - a).cross(&(c - a)));
        let weight = if is_filled { a.dot(&area) } else { area.norm() };
        let squares: Matrix3<f64> = [a, b, c, sum].iter().map(|v| v * v.transpose()).sum();
        mass += weight;
        first += sum * (weight / corners);
        second += squares * (weight / (corners * (corners + 1.0)));
    }
    let centre = first / mass;
    let spread = second / mass - centre * centre.transpose();
    (
        origin + centre,
        Matrix3::identity() * spread.trace() - spread,
    )
}

impl Triangle {
    /// `None` if it has no area.
    pub fn new(corners: [Vec3; 3]) -> Option<Self> {
        let [a, b, c] = corners;
        Some(Self {
            corners,
            normal: (b - a).cross(&(c - a)).try_normalize(1e-18)?,
            is_ridge: [true; 3],
        })
    }
}

impl Geometry for Triangle {
    fn is_valid(&self) -> bool {
        self.corners.iter().sum::<Vec3>().sum().is_finite()
    }

    fn bounds(&self) -> Bounds {
        Bounds::of(self.corners)
    }

    fn distance(&self, point: Vec3) -> (f64, Vec3) {
        let ([a, b, c], [x, y, z]) = (self.corners, nearest_weights(self.corners, point));
        let offset = point - (a * x + b * y + c * z);
        let normal = offset.try_normalize(0.0).unwrap_or(self.normal);
        (offset.norm(), normal)
    }

    /// The face alone counts, from the ball's side. A node that slides over a seam would catch
    /// on the next triangle's edge, and a real edge is met as a ridge.
    fn distance_to_node(&self, node: Vec3, centre: Vec3) -> Option<(f64, Vec3)> {
        let is_inside = |side: usize| {
            let [from, to] = [side, (side + 1) % 3].map(|corner| self.corners[corner]);
            (to - from).cross(&(node - from)).dot(&self.normal) >= -1e-12
        };
        let normal = self.normal * (centre - self.corners[0]).dot(&self.normal).signum();
        let height = (node - self.corners[0]).dot(&normal);
        (height > -DEEPEST_NODE && (0..3).all(is_inside)).then_some((height, normal))
    }

    fn ridges(&self, ridges: &mut Ridges) {
        for side in (0..3).filter(|&side| self.is_ridge[side]) {
            ridges.line(self.corners[side], self.corners[(side + 1) % 3], 0.0);
        }
    }

    fn collider(&self, take: Collider) {
        let [a, b, c] = self.corners.map(vector);
        take(&parry3d_f64::shape::Triangle::new(a, b, c), Pose::IDENTITY);
    }

    fn facets(&self, facets: &mut Vec<Facet>) {
        facets.push(self.corners.map(|corner| [corner, self.normal]));
    }
}
