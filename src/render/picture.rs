//! Turns one moment of a run into the triangles and rods that are drawn.

use bytemuck::{Pod, Zeroable};

use super::figures;
use crate::Vec3;
use crate::mesh::{Mesh, Surface};
use crate::physics::ball::Body;
use crate::physics::{Frame, Model, Pose};

/// Linear red, green and blue, and opacity.
pub(super) type Colour = [f32; 4];

const TWINE: Colour = [0.9, 0.9, 0.88, 1.0];
const TRAIL: Colour = [1.0, 0.62, 0.04, 0.9];
const GHOST: Colour = [1.0, 1.0, 1.0, 0.35];
const FORECAST: Colour = [0.35, 0.85, 1.0, 0.8];
const SPRING: Colour = [0.9, 0.12, 0.02, 1.0];

/// Something with two ends and a radius.
#[derive(Debug, Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Rod {
    pub start: [f32; 3],
    pub end: [f32; 3],
    pub radius: f32,
    /// A line is at least this many pixels wide.
    pub pixels: f32,
    pub colour: Colour,
}

impl Rod {
    pub fn new(start: Vec3, end: Vec3, radius: f64, colour: Colour) -> Self {
        Self {
            start: start.cast().into(),
            end: end.cast().into(),
            radius: radius as f32,
            pixels: 0.0,
            colour,
        }
    }

    /// As wide at any distance.
    fn stroke(start: Vec3, end: Vec3, pixels: f32, colour: Colour) -> Self {
        Self {
            pixels,
            ..Self::new(start, end, 0.0, colour)
        }
    }
}

/// For each corner of a triangle: its point, its normal, and its direction on the unturned ball.
pub(super) type SkinTriangle = [[[f32; 3]; 3]; 3];

/// All that is drawn of one moment.
#[derive(Debug, Clone)]
pub struct Picture<'a> {
    pub(super) model: &'a Model,
    pub(super) ball: Vec3,
    pub(super) skin: Vec<SkinTriangle>,
    pub(super) capsules: Vec<Rod>,
    pub(super) lines: Vec<Rod>,
    pose: &'a Pose,
}

impl<'a> Picture<'a> {
    /// The ball, the net and the venue.
    pub fn new(model: &'a Model, frame: &Frame, pose: &'a Pose) -> Self {
        let ball = frame.motion.position;
        let mut lines = Vec::new();
        if let Some(net) = &model.net {
            // Twine is drawn at least this wide, so that the net shows from the kicker's spot.
            let twine = |[from, to]: [usize; 2]| Rod {
                pixels: 0.3,
                ..Rod::new(
                    pose.knots[from],
                    pose.knots[to],
                    net.spec().twine_diameter / 2.0,
                    TWINE,
                )
            };
            lines.extend(net.strands().iter().map(|strand| twine(strand.ends)));
        }
        Self {
            model,
            ball,
            skin: skin(model, ball, pose),
            capsules: figures::solids(model, pose),
            lines,
            pose,
        }
    }

    /// Adds the path that the ball has taken, which ends at the ball.
    pub fn add_trail(&mut self, path: &[Vec3]) {
        let clear = path
            .iter()
            .rposition(|point| (point - self.ball).norm() > self.model.ball.radius)
            .map_or(0, |last| last + 1);
        let points = path[..clear].iter().chain([&self.ball]);
        self.lines.extend(
            points
                .clone()
                .zip(points.skip(1))
                .map(|(from, to)| Rod::stroke(*from, *to, 2.0, TRAIL)),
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

    /// Adds a soft ball's springs, over its skin.
    pub fn add_springs(&mut self) {
        let Body::Soft(soft) = &self.model.ball.body else {
            return;
        };
        // A spring is a chord under the rounded skin. This lifts its middle clear of it.
        let lift = 1.002 + 2.5 / soft.surface.nodes.len() as f64;
        let node = |node: usize| self.ball + (self.pose.nodes[node] - self.ball) * lift;
        self.lines.extend(
            soft.springs
                .iter()
                .map(|spring| Rod::stroke(node(spring.ends[0]), node(spring.ends[1]), 1.2, SPRING)),
        );
    }
}

fn skin(model: &Model, centre: Vec3, pose: &Pose) -> Vec<SkinTriangle> {
    static SPHERE: std::sync::LazyLock<Surface> =
        std::sync::LazyLock::new(|| Surface::new(Mesh::football(), 1));
    let (surface, points) = match &model.ball.body {
        Body::Soft(soft) => (&soft.surface, pose.nodes.clone()),
        Body::Rigid(_) => {
            let turn = pose.orientation.unwrap_or_default();
            (
                &*SPHERE,
                SPHERE
                    .nodes
                    .iter()
                    .map(|node| centre + turn * node * model.ball.radius)
                    .collect(),
            )
        }
    };
    // Max's weights, 1999: exact for nodes on a sphere, however uneven the triangles.
    let mut normals = vec![Vec3::zeros(); points.len()];
    for &[a, b, c] in &surface.triangles {
        for [here, next, previous] in [[a, b, c], [b, c, a], [c, a, b]] {
            let (ahead, behind) = (points[next] - points[here], points[previous] - points[here]);
            normals[here] +=
                ahead.cross(&behind) / (ahead.norm_squared() * behind.norm_squared()).max(1e-30);
        }
    }
    let corner = |node: usize| {
        [
            points[node],
            normals[node].try_normalize(0.0).unwrap_or_else(Vec3::z),
            surface.nodes[node],
        ]
        .map(|vector| vector.cast().into())
    };
    surface
        .triangles
        .iter()
        .map(|triangle| triangle.map(corner))
        .collect()
}
