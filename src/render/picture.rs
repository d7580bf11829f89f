//! Turns one moment of a run into the triangles and rods that are drawn.

use bytemuck::{Pod, Zeroable};
use nalgebra::UnitQuaternion;

use super::colour::tint;
use super::{Legend, Overlay, RUN_COLOURS};
use crate::Vec3;
use crate::mesh::Surface;
use crate::physics::{Frame, Pose};
use crate::scenery::{Colour, Rod, Scenery, Srgb, TWINE, linear, striker};
use crate::sport::Arena;

const GHOST: Colour = [1.0, 1.0, 1.0, 0.35];
const FORECAST: Colour = [0.35, 0.85, 1.0, 0.8];
/// How much of a run's colour shows on its ball.
const RUN_TINT: f64 = 0.55;

impl Rod {
    /// As wide at any distance.
    pub fn stroke(start: Vec3, end: Vec3, pixels: f32, colour: Colour) -> Self {
        Self {
            pixels,
            ..Self::new(start, end, 0.0, colour)
        }
    }
}

#[derive(Debug, Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct SkinTriangle {
    /// For each: its point, its normal, and its direction on the unturned ball.
    corners: [[[f32; 3]; 3]; 3],
    tints: [u32; 3],
}

/// A ball that does not deform.
#[derive(Debug, Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Sphere {
    centre: [f32; 3],
    radius: f32,
    unturn: [f32; 4],
    tint: u32,
    number: u32,
}

/// One moment of one run.
#[derive(Debug, Clone, Copy)]
pub struct Sight<'a> {
    /// What is run.
    pub model: &'a Arena,
    /// Its measurements.
    pub frame: &'a Frame,
    /// Where everything is.
    pub pose: &'a Pose,
    /// Of the net's strands, N; needed only by [`Overlay::Strain`].
    pub tensions: &'a [f64],
}

/// All that is drawn of one moment.
#[derive(Debug, Clone)]
pub struct Picture<'a> {
    pub(super) model: &'a Arena,
    /// What a camera follows.
    pub(super) focus: Vec3,
    /// Centre and radius.
    pub(super) shadows: Vec<(Vec3, f64)>,
    pub(super) skin: Vec<SkinTriangle>,
    pub(super) spheres: Vec<Sphere>,
    pub(super) blocks: Vec<Rod>,
    pub(super) capsules: Vec<Rod>,
    pub(super) lines: Vec<Rod>,
    pub(super) legends: Vec<Legend>,
}

impl<'a> Picture<'a> {
    /// The ball, the net and the venue.
    pub fn new(model: &'a Arena, frame: &Frame, pose: &Pose) -> Self {
        let mut picture = Self::of_venue(model, frame.motion.position);
        picture.add_run(
            Sight {
                model,
                frame,
                pose,
                tensions: &[],
            },
            None,
            &[],
        );
        picture
    }

    /// The venue alone. A camera that follows the ball looks at `focus`.
    pub fn of_venue(model: &'a Arena, focus: Vec3) -> Self {
        let Scenery {
            blocks,
            capsules,
            lines,
        } = Scenery::of(model);
        Self {
            model,
            focus,
            shadows: Vec::new(),
            skin: Vec::new(),
            spheres: Vec::new(),
            blocks,
            capsules,
            lines,
            legends: Vec::new(),
        }
    }

    /// Adds the balls, the net and the striker of a run, in its own `colour` if it is one of several.
    pub fn add_run(&mut self, sight: Sight, colour: Option<Srgb>, overlays: &[Overlay]) {
        let Sight { model, pose, .. } = sight;
        let own_tint = colour.map_or(0, |colour| tint(colour, RUN_TINT));
        let first_strand = self.lines.len();
        let colour = colour.map_or(TWINE, |colour| linear(colour, 0.8));
        let diameters = (model.nets().iter())
            .flat_map(|net| std::iter::repeat_n(net.spec().twine.diameter, net.strands().len()));
        // Twine is drawn at least this wide, so that the net shows from the kicker's spot.
        let twine = |([from, to], diameter): ([usize; 2], f64)| Rod {
            pixels: 0.3,
            ..Rod::new(pose.knots[from], pose.knots[to], diameter / 2.0, colour)
        };
        self.lines.extend(model.strands().zip(diameters).map(twine));
        let mut tints = vec![own_tint; pose.balls[0].nodes.len()];
        overlays
            .iter()
            .for_each(|overlay| overlay.add_to(self, sight, &mut tints, first_strand));
        for (index, ball) in pose
            .balls
            .iter()
            .enumerate()
            .filter(|(index, ball)| *index == 0 || !ball.is_sunk)
        {
            let radius = model.balls()[index].ball.radius;
            if let Some(orientation) = ball.orientation {
                self.add_sphere(ball.position, radius, orientation, own_tint, index as u32);
                continue;
            }
            if index > 0 {
                tints = vec![own_tint; ball.nodes.len()];
            }
            self.shadows.push((ball.position, radius));
            self.skin
                .extend(skin(model.skin(pose, index).0, &ball.nodes, &tints));
        }
        self.capsules.extend(striker(model, pose));
    }

    /// Adds one ball of the venue's kind, at `radius`.
    pub fn add_ball(&mut self, centre: Vec3, radius: f64, orientation: UnitQuaternion<f64>) {
        self.add_sphere(centre, radius, orientation, 0, 0);
    }

    fn add_sphere(
        &mut self,
        centre: Vec3,
        radius: f64,
        orientation: UnitQuaternion<f64>,
        tint: u32,
        number: u32,
    ) {
        self.shadows.push((centre, radius));
        self.spheres.push(Sphere {
            centre: centre.cast().into(),
            radius: radius as f32,
            unturn: orientation.inverse().coords.cast().into(),
            tint,
            number,
        });
    }

    /// Adds the path that a ball has taken, up to where it is.
    pub fn add_trail(&mut self, path: &[Vec3], ball: Vec3, colour: Option<Srgb>) {
        let clear = path
            .iter()
            .rposition(|point| (point - ball).norm() > self.model.ball().radius)
            .map_or(0, |last| last + 1);
        let (points, colour) = (
            path[..clear].iter().chain([&ball]),
            linear(colour.unwrap_or(RUN_COLOURS[0]), 0.9),
        );
        self.lines.extend(
            points
                .clone()
                .zip(points.skip(1))
                .map(|(from, to)| Rod::stroke(*from, *to, 2.0, colour)),
        );
    }

    /// Adds, faintly, the path of an earlier shot.
    pub fn add_ghost(&mut self, path: &[Vec3]) {
        self.lines.extend(
            path.array_windows()
                .map(|[from, to]| Rod::stroke(*from, *to, 1.5, GHOST)),
        );
    }

    /// Adds, dashed, the path that the ball is expected to take.
    pub fn add_forecast(&mut self, path: &[Vec3]) {
        self.lines.extend(
            path.chunks_exact(2)
                .map(|dash| Rod::stroke(dash[0], dash[1], 2.0, FORECAST)),
        );
    }

    /// Adds a circle about `centre`, square to `axis`.
    pub fn add_ring(&mut self, centre: Vec3, axis: Vec3, radius: f64, colour: Srgb) {
        const SIDES: u32 = 48;
        let turn = UnitQuaternion::rotation_between(&Vec3::z(), &axis).unwrap_or_default();
        let point = |side: u32| {
            centre
                + turn
                    * crate::physics::axes(
                        std::f64::consts::TAU * f64::from(side) / f64::from(SIDES),
                        0.0,
                    )[0]
                    * radius
        };
        self.lines.extend(
            (0..SIDES)
                .map(|side| Rod::stroke(point(side), point(side + 1), 2.0, linear(colour, 0.9))),
        );
    }

    /// Adds a small cross at each of the `points`.
    pub fn add_marks(&mut self, points: &[Vec3], colour: Srgb) {
        let arms =
            [Vec3::x(), Vec3::y(), Vec3::z()].map(|axis| axis * (0.6 * self.model.ball().radius));
        self.lines.extend(points.iter().flat_map(|point| {
            arms.map(|arm| Rod::stroke(point - arm, point + arm, 2.5, linear(colour, 1.0)))
        }));
    }

    /// What the colours of its overlays mean.
    pub fn legends(&self) -> &[Legend] {
        &self.legends
    }
}

fn skin(surface: &Surface, points: &[Vec3], tints: &[u32]) -> Vec<SkinTriangle> {
    let normals = surface.normals(points);
    let corner = |node: usize| {
        [points[node], normals[node], surface.nodes[node]].map(|vector| vector.cast().into())
    };
    surface
        .triangles
        .iter()
        .map(|triangle| SkinTriangle {
            corners: triangle.map(corner),
            tints: triangle.map(|node| tints[node]),
        })
        .collect()
}
