//! Shapes, each made of convex pieces. A new one is a file here, with a constructor of [`Shape`];
//! if no piece will do for it, it implements [`Geometry`] and takes a line in `pieces!`.

use std::f64::consts::TAU;
use std::sync::Arc;

use nalgebra::Matrix3;
use parry3d_f64::math::{Pose, Vector};

use super::Bounds;
use crate::Vec3;
use crate::physics::Error;
use crate::physics::error::Result;

/// How many sides a circle is drawn with.
const SIDES: usize = 48;

/// A triangle to draw: a point and an outward normal for each corner, anticlockwise.
pub type Facet = [[Vec3; 2]; 3];

/// Takes a piece as the collision library knows it, and where that lies along the solid's axes.
pub(crate) type Collider<'a> = &'a mut dyn FnMut(&dyn parry3d_f64::shape::Shape, Pose);

/// What the contacts and the pictures need to know of a convex piece, along its solid's axes.
pub(crate) trait Geometry {
    /// Whether its sizes mean anything.
    fn is_valid(&self) -> bool;

    fn bounds(&self) -> Bounds;

    /// The distance from its surface to `point`, below 0 inside, and the outward normal.
    fn distance(&self, point: Vec3) -> (f64, Vec3);

    /// The same for a node of a skin whose ball is at `_centre`; `None` if it cannot touch.
    fn distance_to_node(&self, node: Vec3, _centre: Vec3) -> Option<(f64, Vec3)> {
        Some(self.distance(node))
    }

    /// Whether all of it that is within `_reach` of `_point` is as good as one endless plane.
    fn is_flat_within(&self, _point: Vec3, _reach: f64) -> bool {
        false
    }

    /// Gives its edges and thin bars, which could slip between a skin's nodes.
    fn ridges(&self, ridges: &mut Ridges);

    fn collider(&self, take: Collider);

    fn facets(&self, facets: &mut Vec<Facet>);
}

macro_rules! pieces {
    ($($file:ident::$piece:ident,)+) => {
        $(mod $file; pub use $file::$piece;)+

        /// A convex piece of a shape.
        #[derive(Debug, Clone, Copy, PartialEq)]
        pub enum Convex {
            $(#[doc = concat!("A [`", stringify!($piece), "`].")] $piece($piece),)+
        }

        $(impl From<$piece> for Convex {
            fn from(piece: $piece) -> Self {
                Self::$piece(piece)
            }
        })+

        impl Geometry for Convex {
            fn is_valid(&self) -> bool {
                match self { $(Self::$piece(piece) => piece.is_valid(),)+ }
            }
            #[inline]
            fn bounds(&self) -> Bounds {
                match self { $(Self::$piece(piece) => piece.bounds(),)+ }
            }
            #[inline(always)]
            fn distance(&self, point: Vec3) -> (f64, Vec3) {
                match self { $(Self::$piece(piece) => piece.distance(point),)+ }
            }
            fn distance_to_node(&self, node: Vec3, centre: Vec3) -> Option<(f64, Vec3)> {
                match self { $(Self::$piece(piece) => piece.distance_to_node(node, centre),)+ }
            }
            fn is_flat_within(&self, point: Vec3, reach: f64) -> bool {
                match self { $(Self::$piece(piece) => piece.is_flat_within(point, reach),)+ }
            }
            fn ridges(&self, ridges: &mut Ridges) {
                match self { $(Self::$piece(piece) => piece.ridges(ridges),)+ }
            }
            fn collider(&self, take: Collider) {
                match self { $(Self::$piece(piece) => piece.collider(take),)+ }
            }
            fn facets(&self, facets: &mut Vec<Facet>) {
                match self { $(Self::$piece(piece) => piece.facets(facets),)+ }
            }
        }
    };
}

pieces! {
    half_space::HalfSpace,
    cuboid::Cuboid,
    capsule::Capsule,
    cylinder::Cylinder,
    ring::RingSector,
    mesh::Triangle,
}

impl Convex {
    /// The distance from its surface to `point`, below 0 inside, and the outward normal.
    pub fn distance_to(&self, point: Vec3) -> (f64, Vec3) {
        self.distance(point)
    }
}

/// The outline of a solid. Copies share their pieces.
#[derive(Debug, Clone, PartialEq)]
pub struct Shape {
    pieces: Arc<[Convex]>,
    /// A uniform body's inertia over its mass, m².
    gyration: Matrix3<f64>,
    centre: Vec3,
}

impl Shape {
    /// Several pieces as one. If it is to be free, it has to be given its inertia.
    pub fn of<Piece: Into<Convex>>(pieces: impl IntoIterator<Item = Piece>) -> Self {
        Self::uniform(pieces, Vec3::zeros())
    }

    /// Pieces round the origin, with these principal moments over their mass.
    fn uniform<Piece: Into<Convex>>(
        pieces: impl IntoIterator<Item = Piece>,
        moments: Vec3,
    ) -> Self {
        Self {
            pieces: pieces.into_iter().map(Into::into).collect(),
            gyration: Matrix3::from_diagonal(&moments),
            centre: Vec3::zeros(),
        }
    }

    /// Its pieces, from its centre.
    pub fn pieces(&self) -> &[Convex] {
        &self.pieces
    }

    /// A box round its pieces.
    pub fn bounds(&self) -> Bounds {
        (self.pieces.iter().map(Geometry::bounds)).fold(Bounds::EMPTY, Bounds::union)
    }

    /// The distance from its nearest piece to `point`, below 0 inside, and the outward normal.
    pub fn distance(&self, point: Vec3) -> (f64, Vec3) {
        let distances = self.pieces.iter().map(|piece| piece.distance(point));
        (distances.min_by(|a, b| a.0.total_cmp(&b.0))).unwrap_or((f64::INFINITY, Vec3::z()))
    }

    /// Triangles that draw it, from its centre. An endless piece has none.
    pub fn facets(&self) -> Vec<Facet> {
        let mut facets = Vec::new();
        (self.pieces.iter()).for_each(|piece| piece.facets(&mut facets));
        facets
    }

    /// Its centre of mass from the origin that it was given in: zero, but for a mesh.
    pub fn centre(&self) -> Vec3 {
        self.centre
    }

    pub(super) fn gyration(&self) -> Matrix3<f64> {
        self.gyration
    }

    pub(super) fn check(&self) -> Result<()> {
        let is_valid = !self.pieces.is_empty() && self.pieces.iter().all(Geometry::is_valid);
        is_valid.then_some(()).ok_or(Error::Invalid {
            what: "a shape's sizes",
            rule: "finite, and above 0",
        })
    }
}

/// Takes a piece's edges and thin bars near a ball, as rows of small spheres.
pub(crate) struct Ridges<'a> {
    /// The ball's, along the solid's axes.
    pub centre: Vec3,
    /// A surface farther than this from there is of no interest, m.
    pub reach: f64,
    /// The most from one sphere to the next, m.
    pub spacing: f64,
    /// A bar of this radius or more is met well enough by the nodes, m.
    pub thick: f64,
    /// Takes each sphere's centre and radius.
    pub take: &'a mut dyn FnMut(Vec3, f64),
}

impl Ridges<'_> {
    /// A straight bar, with both of its ends.
    fn line(&mut self, from: Vec3, to: Vec3, radius: f64) {
        let length = (to - from).norm();
        let nearest = crate::physics::nearest_share(from, to, self.centre) * length;
        self.curve(length, nearest, radius, |share| from.lerp(&to, share));
    }

    /// A bar of this `length`, of which only the part round the distance `nearest` along it can be
    /// within reach.
    fn curve(&mut self, length: f64, nearest: f64, radius: f64, point: impl Fn(f64) -> Vec3) {
        if radius >= self.thick {
            return;
        }
        let (gaps, reach) = ((length / self.spacing).ceil(), self.reach + radius);
        // An arc is at most π/2 times as long as its chord.
        let index = |along: f64| (along / length * gaps).max(0.0).min(gaps) as usize;
        for index in index(nearest - 1.6 * reach)..=index(nearest + 1.6 * reach + self.spacing) {
            let point = point(index as f64 / gaps.max(1.0));
            if (point - self.centre).norm_squared() < reach * reach {
                (self.take)(point, radius);
            }
        }
    }
}

/// The distance to a point that is `offset` from the core of a piece of this `radius`.
#[inline]
fn rounded(offset: Vec3, radius: f64) -> (f64, Vec3) {
    let length = offset.norm();
    let normal = if length > 0.0 {
        offset / length
    } else {
        Vec3::z()
    };
    (length - radius, normal)
}

/// The level unit vector at this angle from +x.
fn bearing(angle: f64) -> Vec3 {
    let (sine, cosine) = angle.sin_cos();
    Vec3::new(cosine, sine, 0.0)
}

/// Sweeps a `profile` round z, through a `span` of angles from the `first`. Each of its points is
/// a radius and a height, and then the same parts of its normal; they run upward on the outside.
fn revolve(profile: &[[f64; 4]], [first, span]: [f64; 2], facets: &mut Vec<Facet>) {
    let sides = (span / TAU * SIDES as f64).ceil() as usize;
    let corner = |[radius, z, out, up]: [f64; 4], side: usize| {
        let outward = bearing(first + span * side as f64 / sides as f64);
        [
            outward * radius + Vec3::z() * z,
            outward * out + Vec3::z() * up,
        ]
    };
    for (pair, side) in (profile.windows(2)).flat_map(|pair| (0..sides).map(move |at| (pair, at))) {
        let [a, b, c, d] = [(0, side), (0, side + 1), (1, side + 1), (1, side)]
            .map(|(point, side)| corner(pair[point], side));
        let has_area = |[a, b, c]: &Facet| (b[0] - a[0]).cross(&(c[0] - a[0])).norm() > 1e-14;
        facets.extend([[a, b, c], [a, c, d]].into_iter().filter(has_area));
    }
}

/// An arc of a profile for [`revolve`]: round a centre, with a `radius`, between two elevations.
fn arc([out, z]: [f64; 2], radius: f64, [from, to]: [f64; 2]) -> impl Iterator<Item = [f64; 4]> {
    let steps = ((to - from) / TAU * (SIDES / 2) as f64).round() as usize;
    (0..=steps).map(move |step| {
        let (sine, cosine) = (from + (to - from) * step as f64 / steps as f64).sin_cos();
        [out + radius * cosine, z + radius * sine, cosine, sine]
    })
}

fn vector(vector: Vec3) -> Vector {
    Vector::from_array(vector.into())
}
