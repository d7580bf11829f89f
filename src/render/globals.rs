//! The uniform block of `shaders/common.wgsl`.

use bytemuck::{Pod, Zeroable};
use nalgebra::{Matrix4, RowVector4};

use super::camera::{HALF_HEIGHT, field};
use super::{Lens, Picture};
use crate::Vec3;
use crate::mesh::Mesh;
use crate::physics::Environment;
use crate::physics::contact::{Part, Shape};
use crate::physics::venue::TABLE_HEIGHT;

/// The nearest that is drawn, m. Depth is this over the distance, which is precise at any range.
const NEAR: f64 = 0.01;
/// The shader's textures.
const MOWN: f32 = 1.0;
const PLATES: f32 = 2.0;
const PLAIN: f32 = 3.0;

/// The playing surface's linear colour and its texture; all 0 if there is none.
pub fn surface_look(environment: &Environment) -> [f32; 4] {
    let ground = environment
        .obstacles
        .iter()
        .find(|obstacle| obstacle.part == Part::Ground);
    ground.map_or([0.0; 4], |ground| match ground.material.name {
        "match-grass" | "turf" | "grass" => [0.075, 0.215, 0.045, MOWN],
        "wet-turf" => [0.056, 0.16, 0.034, MOWN],
        "steel" => [0.2, 0.23, 0.27, PLATES],
        "hard" => [0.04, 0.14, 0.36, PLAIN],
        "clay" => [0.48, 0.14, 0.045, PLAIN],
        "table" => [0.015, 0.07, 0.27, PLAIN],
        "cloth" => [0.015, 0.2, 0.34, PLAIN],
        "baize" => [0.015, 0.24, 0.045, PLAIN],
        _ => [0.34, 0.32, 0.29, PLATES],
    })
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Globals {
    to_clip: [[f32; 4]; 4],
    eye: [f32; 4],
    ahead: [f32; 4],
    right: [f32; 4],
    up: [f32; 4],
    surface: [f32; 4],
    field: [f32; 4],
    table: [f32; 3],
    venue: u32,
    sport: u32,
    ball_count: u32,
    shadow_count: u32,
    pocket_radius: f32,
    balls: [[f32; 4]; 32],
    shadows: [[[f32; 4]; 2]; 32],
    panels: [[f32; 4]; 32],
}

fn with_w(vector: Vec3, w: f64) -> [f32; 4] {
    vector.push(w).cast().into()
}

impl Globals {
    pub fn new(picture: &Picture, lens: &Lens, [width, height]: [u32; 2]) -> Self {
        let environment = &picture.model.environment;
        let (obstacles, venue) = (&environment.obstacles, environment.venue);
        let Lens {
            eye,
            axes: [ahead, right, up],
        } = *lens;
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
            surface: surface_look(environment),
            field: field(venue).map(|length| length as f32),
            table: venue.table_top().map_or([0.0; 3], |[x, y]| {
                [x, y, -TABLE_HEIGHT].map(|length| length as f32)
            }),
            venue: venue as u32,
            sport: picture.model.ball.sport as u32,
            pocket_radius: venue
                .cue_table()
                .filter(|_| !matches!(picture.model.ball.body, crate::physics::ball::Body::Disc(_)))
                .map_or(0.0, |table| 0.55 * table.corner_pocket as f32),
            ..Self::zeroed()
        };
        for (shadow, &(centre, radius)) in globals.balls.iter_mut().zip(&picture.shadows) {
            *shadow = with_w(centre, radius);
            globals.ball_count += 1;
        }
        let capsules = obstacles
            .iter()
            .filter_map(|obstacle| match obstacle.shape {
                Shape::Capsule { from, to, radius } => {
                    Some([with_w(from, radius), with_w(to, 0.0)])
                }
                _ => None,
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
