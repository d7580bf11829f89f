//! The triangles and rods that are drawn of one moment.

use bytemuck::{Pod, Zeroable};
use nalgebra::UnitQuaternion;

use super::legend::Legend;
use crate::Vec3;
use crate::mesh::Surface;
use crate::scenery::{Colour, Livery, Rod, Scenery};
use crate::sport::Arena;

#[derive(Debug, Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct SkinTriangle {
    /// For each: its point, its normal, and its direction on the unturned ball.
    corners: [[[f32; 3]; 3]; 3],
    tints: [u32; 3],
    look: u32,
}

/// A ball that does not deform.
#[derive(Debug, Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Sphere {
    centre: [f32; 3],
    radius: f32,
    unturn: [f32; 4],
    tint: u32,
    look: u32,
}

/// A triangle of a solid.
#[derive(Debug, Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Facet {
    /// For each: its point and its normal.
    pub corners: [[[f32; 3]; 2]; 3],
    colour: [f32; 3],
}

/// All that is drawn of one moment.
#[derive(Debug, Clone)]
pub struct Picture<'a> {
    pub(super) model: &'a Arena,
    /// What a camera follows, and how far from that the farthest run's ball is, m.
    pub(super) focus: Vec3,
    pub(super) spread: f64,
    /// The centre and the radius of each ball.
    pub(super) shadows: Vec<(Vec3, f64)>,
    /// The centre and the radius of each ball that gets a ring when it is too small to see.
    pub(super) halos: Vec<[f32; 4]>,
    /// The normal and the offset of the plane in front of which soft balls are cut away.
    pub(super) cut: Option<(Vec3, f64)>,
    pub(super) skin: Vec<SkinTriangle>,
    pub(super) spheres: Vec<Sphere>,
    pub(super) facets: Vec<Facet>,
    pub(super) blocks: Vec<Rod>,
    pub(super) capsules: Vec<Rod>,
    pub(super) lines: Vec<Rod>,
    pub(super) legends: Vec<Legend>,
}

impl<'a> Picture<'a> {
    /// The venue alone. A camera that follows the ball looks at `focus`.
    pub fn of_venue(model: &'a Arena, focus: Vec3) -> Self {
        let scenery = Scenery::of(model);
        Self {
            model,
            focus,
            spread: 0.0,
            shadows: Vec::new(),
            halos: Vec::new(),
            cut: None,
            skin: Vec::new(),
            spheres: Vec::new(),
            facets: Vec::new(),
            blocks: scenery.blocks,
            capsules: scenery.capsules,
            lines: scenery.lines,
            legends: Vec::new(),
        }
    }

    /// Makes a camera that follows keep all of these `balls` in view.
    pub fn follow_all(&mut self, balls: &[Vec3]) {
        let bounds = crate::physics::solid::Bounds::of(balls.iter().copied());
        if bounds.is_finite() {
            self.focus = (bounds.low + bounds.high) / 2.0;
            self.spread = (bounds.high - bounds.low).norm() / 2.0;
        }
    }

    /// Adds one ball of the venue's kind, at `radius`.
    pub fn add_ball(&mut self, centre: Vec3, radius: f64, orientation: UnitQuaternion<f64>) {
        self.add_sphere(centre, radius, orientation, 0, look(self.model, 0));
        self.halos.push(centre.push(radius).cast().into());
    }

    pub(super) fn add_sphere(
        &mut self,
        centre: Vec3,
        radius: f64,
        orientation: UnitQuaternion<f64>,
        tint: u32,
        look: u32,
    ) {
        self.shadows.push((centre, radius));
        self.spheres.push(Sphere {
            centre: centre.cast().into(),
            radius: radius as f32,
            unturn: orientation.inverse().coords.cast().into(),
            tint,
            look,
        });
    }

    /// Adds a soft or oval ball's `surface`, whose nodes are at `points` and have these `tints`.
    pub(super) fn add_skin(
        &mut self,
        surface: &Surface,
        points: &[Vec3],
        tints: &[u32],
        look: u32,
    ) {
        let normals = surface.normals(points);
        let corner = |node: usize| {
            [points[node], normals[node], surface.directions[node]]
                .map(|vector| vector.cast().into())
        };
        let triangles = surface.triangles.iter().map(|triangle| SkinTriangle {
            corners: triangle.map(corner),
            tints: triangle.map(|node| tints[node]),
            look,
        });
        self.skin.extend(triangles);
    }

    /// Adds a triangle with a point and a normal at each of its `corners`.
    pub(super) fn add_facet(&mut self, corners: [[Vec3; 2]; 3], [red, green, blue, _]: Colour) {
        self.facets.push(Facet {
            corners: corners.map(|corner| corner.map(|vector| vector.cast().into())),
            colour: [red, green, blue],
        });
    }

    /// Adds a flat, convex face.
    pub(super) fn add_face(&mut self, corners: &[Vec3], colour: Colour) {
        for &[second, third] in corners[1..].array_windows() {
            let front = (second - corners[0]).cross(&(third - corners[0]));
            if let Some(normal) = front.try_normalize(0.0) {
                self.add_facet([corners[0], second, third].map(|at| [at, normal]), colour);
            }
        }
    }

    pub(super) fn add_legend(&mut self, legend: Legend) {
        if !self.legends.contains(&legend) {
            self.legends.push(legend);
        }
    }

    /// What the colours of its overlays mean.
    pub fn legends(&self) -> &[Legend] {
        &self.legends
    }
}

/// The livery and the number of a `ball`, as the shader unpacks them.
pub(super) fn look(model: &Arena, ball: usize) -> u32 {
    Livery::of(model.presets[ball]) as u32 | (ball as u32) << 8
}
