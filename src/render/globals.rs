//! The uniform block of `shaders/common.wgsl`.

use bytemuck::{Pod, Zeroable};
use nalgebra::{Matrix4, RowVector4};

use super::camera::{HALF_HEIGHT, RUN_OFF};
use super::{Camera, Picture};
use crate::Vec3;
use crate::mesh::Mesh;
use crate::physics::contact::{Material, Part, Shape};
use crate::physics::venue::pitch::{PITCH_LENGTH, PITCH_WIDTH};

/// The nearest that is drawn, m. Depth is this over the distance, which is precise at any range.
const NEAR: f64 = 0.01;
/// The ground's code in the shader is its place here, from 1. Any other ground is concrete.
const GROUNDS: [Material; 3] = [Material::TURF, Material::WET_TURF, Material::STEEL];

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Globals {
    to_clip: [[f32; 4]; 4],
    eye: [f32; 4],
    ahead: [f32; 4],
    right: [f32; 4],
    up: [f32; 4],
    ball: [f32; 4],
    ground: u32,
    has_goal: u32,
    padding: [u32; 2],
    pitch: [f32; 3],
    shadow_count: u32,
    shadows: [[[f32; 4]; 2]; 32],
    panels: [[f32; 4]; 32],
}

fn with_w(vector: Vec3, w: f64) -> [f32; 4] {
    vector.push(w).cast().into()
}

impl Globals {
    pub fn new(picture: &Picture, camera: &Camera, [width, height]: [u32; 2]) -> Self {
        let obstacles = &picture.model.environment.obstacles;
        let ground = obstacles
            .iter()
            .find(|obstacle| obstacle.part == Part::Ground);
        let code = |name| {
            GROUNDS
                .iter()
                .take_while(|known| known.name != name)
                .count() as u32
                + 1
        };
        let has_goal = picture.model.net.is_some();
        let eye = camera.eye(picture.ball, ground.is_some(), has_goal);
        let [ahead, right, up] = camera.axes();
        let half_width = HALF_HEIGHT * f64::from(width) / f64::from(height);
        let row = |vector: Vec3| vector.push(0.0).transpose();
        let to_clip = Matrix4::from_rows(&[
            row(right / half_width),
            row(up / HALF_HEIGHT),
            RowVector4::new(0.0, 0.0, 0.0, NEAR),
            row(ahead),
        ]);
        let mut globals = Self {
            to_clip: to_clip.cast().into(),
            eye: with_w(eye, f64::from(height) / (2.0 * HALF_HEIGHT)),
            ahead: with_w(ahead, 0.0),
            right: with_w(right * half_width, 0.0),
            up: with_w(up * HALF_HEIGHT, 0.0),
            ball: with_w(picture.ball, picture.model.ball.radius),
            ground: ground.map_or(0, |ground| code(ground.material.name)),
            has_goal: has_goal.into(),
            pitch: [PITCH_WIDTH / 2.0, PITCH_LENGTH / 2.0, RUN_OFF].map(|length| length as f32),
            ..Self::zeroed()
        };
        let capsules = obstacles
            .iter()
            .filter_map(|obstacle| match obstacle.shape {
                Shape::Capsule { from, to, radius } => {
                    Some([with_w(from, radius), with_w(to, 0.0)])
                }
                Shape::Ground => None,
            });
        for (shadow, capsule) in globals.shadows.iter_mut().zip(capsules) {
            *shadow = capsule;
            globals.shadow_count += 1;
        }
        let football = Mesh::football();
        let radius = Vec3::from(football.vertices[0]).norm();
        for (panel, face) in globals.panels.iter_mut().zip(&football.faces) {
            let middle = face
                .iter()
                .map(|&corner| Vec3::from(football.vertices[corner]))
                .sum::<Vec3>()
                / (face.len() as f64 * radius);
            *panel = with_w(
                middle / middle.norm_squared(),
                f64::from(u8::from(face.len() == 5)),
            );
        }
        globals
    }
}
