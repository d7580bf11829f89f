//! The smooth, convex shape that a mesh gives a ball: an ellipsoid, and a departure from it in
//! spherical harmonics up to the fourth degree. That is enough for an egg or a pointed oval, and
//! too little for panels, whose pattern begins at the sixth.

use std::f64::consts::PI;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use nalgebra::UnitQuaternion;

use super::ellipsoid::Ellipsoid;
use super::envelope::{Envelope, directions};
use super::regression::outer_level_set;
use super::{Mesh, Spheroid, Surface};
use crate::error::bad_input;
use crate::{Result, Vec3};

/// A shape whose radii differ by no more than this share is meant for a sphere. Modelled seams
/// and facets leave as much.
const ROUND: f64 = 0.01;
/// A mesh that is this share of the radius off its fit, over a quarter of its area, is no ball.
const MOST_MISFIT: f64 = 0.15;
/// Nowhere is the shape less curved than this share of its ellipsoid's curvature.
const LEAST_CURVATURE: f64 = 0.3;
/// How often the ellipsoid is fitted, each time to rays from the last one.
const PASSES: usize = 3;
/// Stretching the nodes' directions by this power of the ellipsoid's stretch keeps the triangles'
/// areas equal, to first order.
const EQUAL_AREA: f64 = 2.0 / 3.0;
/// How many meshes' fits are kept.
const KEPT: usize = 8;
/// The monomials of the third and fourth degrees, which on a sphere span all that are lower.
const TERMS: usize = 25;

/// A ball's shape, in the axes of its mesh and of no size.
#[derive(Debug)]
pub struct Outline {
    ellipsoid: Ellipsoid,
    /// Of the [`monomials`], in one over the radius where the ellipsoid is the unit sphere.
    weights: [f64; TERMS],
    /// The share of that departure which is kept.
    share: f64,
    /// Its longest radius less its shortest, over their mean.
    out_of_round: f64,
    /// The share of the radius within which 95% of the mesh's outside lies.
    misfit: f64,
    /// The share of all directions in which the mesh has nothing.
    gaps: f64,
    surfaces: [OnceLock<Arc<Surface>>; 4],
}

fn monomials(direction: Vec3) -> [f64; TERMS] {
    let powers = direction.map(|x| [1.0, x, x * x, x * x * x, x * x * x * x]);
    let (mut terms, mut place) = ([0.0; TERMS], 0);
    for degree in 3..=4 {
        for i in 0..=degree {
            for j in 0..=degree - i {
                terms[place] = powers[0][i] * powers[1][j] * powers[2][degree - i - j];
                place += 1;
            }
        }
    }
    terms
}

impl Outline {
    /// The shape of a `mesh`. Sweeps build a ball for each run, so the latest fits are kept.
    ///
    /// # Errors
    /// A broken mesh, a hole, and a shape that is no ball.
    pub fn of(mesh: &Mesh) -> Result<Arc<Self>> {
        static FITS: Mutex<Vec<(Mesh, Arc<Outline>)>> = Mutex::new(Vec::new());
        let fits = || FITS.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, known)) = fits().iter().find(|(known, _)| known == mesh) {
            return Ok(known.clone());
        }
        let (outline, mut fits) = (Arc::new(Self::fit(mesh)?), fits());
        fits.insert(0, (mesh.clone(), outline.clone()));
        fits.truncate(KEPT);
        Ok(outline)
    }

    /// As [`Outline::of`], without keeping the mesh.
    ///
    /// # Errors
    /// As [`Outline::of`].
    pub fn fit(mesh: &Mesh) -> Result<Self> {
        mesh.check(super::MAX_TRIANGLES)?;
        let envelope = Envelope::new(mesh)?;
        let mut ellipsoid = envelope.first_guess()?;
        for _ in 0..PASSES {
            ellipsoid = ellipsoid.refitted(&envelope.sample(&ellipsoid)?)?;
        }
        let points = envelope.sample(&ellipsoid)?;
        let terms = |at: Vec3| monomials(at.normalize()).map(|term| term * at.norm());
        let mut outline = Self {
            ellipsoid,
            weights: outer_level_set(&points, terms),
            share: 1.0,
            out_of_round: 0.0,
            misfit: 0.0,
            gaps: 1.0 - points.len() as f64 / directions().len() as f64,
            surfaces: Default::default(),
        };
        let flattest = outline.least_curvature().min(LEAST_CURVATURE);
        outline.share = (1.0 - LEAST_CURVATURE) / (1.0 - flattest);

        let off = |at: &Vec3| (outline.gauge(*at) - 1.0).abs();
        let mut misfits: Vec<f64> = points.iter().map(off).collect();
        misfits.sort_by(f64::total_cmp);
        let misfit = |percent: usize| misfits[misfits.len() * percent / 100];
        if misfit(75) > MOST_MISFIT {
            return Err(bad_input!(
                "the mesh is no ball: a quarter of it is over {:.0}% of the radius off any smooth, convex shape; keep the ball alone in the file",
                100.0 * misfit(75)
            ));
        }
        outline.misfit = misfit(95);
        let radii = outline.points(directions().iter().copied());
        let (least, most) = (radii.iter().map(Vec3::norm))
            .fold((f64::MAX, 0.0), |(least, most), r| {
                (r.min(least), r.max(most))
            });
        outline.out_of_round = 2.0 * (most - least) / (most + least);
        Ok(outline)
    }

    /// Whether it is taken for a sphere.
    pub fn is_round(&self) -> bool {
        self.out_of_round <= ROUND
    }

    /// Whether the mesh has more to it than a ball's seams.
    pub fn is_rough(&self) -> bool {
        self.misfit > ROUND
    }

    /// The built-in ball's nodes, laid over it.
    pub fn surface(&self, subdivisions: u32) -> Arc<Surface> {
        let lay = || Arc::new(self.lay(Surface::new(Mesh::truncated_icosahedron(), subdivisions)));
        match self.surfaces.get(subdivisions as usize) {
            Some(kept) => kept.get_or_init(lay).clone(),
            None => lay(),
        }
    }

    /// A small mesh of this shape.
    pub fn mesh(&self) -> Mesh {
        if self.is_round() {
            return Mesh::truncated_icosahedron().clone();
        }
        let surface = self.surface(1);
        Mesh::through(&surface.triangles, surface.nodes.iter().copied())
    }

    /// A point's distance over the shape's in its direction, where the ellipsoid is the unit sphere.
    fn gauge(&self, point: Vec3) -> f64 {
        let terms = monomials(point.normalize());
        let fitted: f64 = terms.iter().zip(&self.weights).map(|(a, b)| a * b).sum();
        point.norm() * (1.0 + self.share * (fitted - 1.0))
    }

    /// The gauge's least second derivative along the unit sphere. The shape is convex if that is
    /// positive, and the ellipsoid has 1.
    fn least_curvature(&self) -> f64 {
        const STEP: f64 = 0.01;
        let at = |&direction: &Vec3| {
            let east = direction
                .cross(&Vec3::ith(direction.iamin(), 1.0))
                .normalize();
            [0.0, 1.0, 2.0, 3.0, 4.0, 5.0].map(|sixth| {
                let (sine, cosine) = (sixth * PI / 6.0).sin_cos();
                let step = (east * cosine + direction.cross(&east) * sine) * STEP;
                let ends = self.gauge(direction + step) + self.gauge(direction - step);
                (ends - 2.0 * self.gauge(direction)) / (STEP * STEP)
            })
        };
        directions().iter().flat_map(at).fold(f64::MAX, f64::min)
    }

    /// Where `rays` from its centre leave it.
    fn points(&self, rays: impl Iterator<Item = Vec3>) -> Vec<Vec3> {
        let shrink = self.ellipsoid.power(-1.0);
        rays.map(|ray| ray / self.gauge(shrink * ray)).collect()
    }

    /// The axis along which it differs most from the other two is its own.
    fn spheroid(&self) -> Spheroid {
        let axes = [0, 1, 2].map(|axis| Vec3::from(self.ellipsoid.axes.column(axis)));
        let radii = Vec3::from(axes.map(|axis| {
            let ends = self.points([axis, -axis].into_iter());
            (ends[0] - ends[1]).norm() / 2.0
        }));
        let logarithms = radii.map(f64::ln);
        let own = logarithms.add_scalar(-logarithms.mean()).iamax();
        Spheroid {
            axis: axes[own] * axes[own][axes[own].iamax()].signum(),
            half_length: radii[own],
            half_width: (radii.product() / radii[own]).sqrt(),
        }
    }

    fn lay(&self, mut surface: Surface) -> Surface {
        if self.is_round() {
            return surface;
        }
        // The nearest of the nodes' own three axes is turned onto the shape's, to keep its symmetry.
        let spheroid = self.spheroid();
        let pole = Vec3::ith(spheroid.axis.iamax(), 1.0);
        let turn = UnitQuaternion::rotation_between(&pole, &spheroid.axis).unwrap_or_default();
        let spread = self.ellipsoid.power(EQUAL_AREA);
        let nodes = self.points(surface.directions.iter().map(|at| spread * (turn * at)));
        let (mut moment, mut area) = (Vec3::zeros(), 0.0);
        for [a, b, c] in surface
            .triangles
            .iter()
            .map(|ends| ends.map(|at| nodes[at]))
        {
            let weight = (b - a).cross(&(c - a)).norm();
            (moment, area) = (moment + (a + b + c) * weight, area + 3.0 * weight);
        }
        let offsets = nodes.iter().map(|node| node - moment / area);
        let reach = offsets.clone().map(|at| at.norm()).fold(0.0, f64::max);
        surface.nodes = offsets.map(|offset| offset / reach).collect();
        surface.mark_oval(spheroid.scaled(1.0 / reach), pole);
        surface
    }
}

/// What was made of the mesh, for a notice.
impl std::fmt::Display for Outline {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        if self.is_round() {
            write!(out, "taken as a sphere")?;
        } else {
            let aspect = self.spheroid().aspect();
            write!(
                out,
                "taken as an oval {aspect:.2} times as long as it is wide"
            )?;
        }
        let misfit = 100.0 * (self.misfit + f64::from(self.is_round()) * self.out_of_round / 2.0);
        write!(out, ", which is within {misfit:.1}% of its radius")?;
        if self.gaps > 0.0 {
            write!(out, "; its gaps are bridged")?;
        }
        Ok(())
    }
}
