//! The uniform block of `shaders/common.wgsl`.

use bytemuck::{Pod, Zeroable};
use nalgebra::{Matrix4, RowVector4};

use super::camera::HALF_HEIGHT;
use super::{Lens, Picture};
use crate::Vec3;
use crate::physics::solid::{Capsule, Convex};
use crate::scenery::{field, football_panels, pocket_radius, surface_look};
use crate::sport::Part;
use crate::sport::venue::TABLE_HEIGHT;

/// The nearest that is drawn, m. Depth is this over the distance, which is precise at any range.
const NEAR: f64 = 0.01;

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
        let (model, venue) = (picture.model, picture.model.venue);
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
            surface: surface_look(model),
            field: field(venue).map(|length| length as f32),
            table: venue.table_top().map_or([0.0; 3], |[x, y]| {
                [x, y, -TABLE_HEIGHT].map(|length| length as f32)
            }),
            venue: venue as u32,
            sport: model.sports[0] as u32,
            pocket_radius: pocket_radius(picture.model).unwrap_or(0.0) as f32,
            ..Self::zeroed()
        };
        for (shadow, &(centre, radius)) in globals.balls.iter_mut().zip(&picture.shadows) {
            *shadow = with_w(centre, radius);
            globals.ball_count += 1;
        }
        let is_standing = |solid: &&crate::physics::Solid| {
            Part::named(&solid.name).is_some_and(|part| !part.is_striker())
        };
        let capsules = (model.solids().iter().filter(is_standing))
            .flat_map(|solid| solid.shape.pieces())
            .filter_map(|piece| match *piece {
                Convex::Capsule(Capsule { from, to, radius }) => {
                    Some([with_w(from, radius), with_w(to, 0.0)])
                }
                _ => None,
            });
        for (shadow, capsule) in globals.shadows.iter_mut().zip(capsules) {
            *shadow = capsule;
            globals.shadow_count += 1;
        }
        for (panel, (plane, is_black)) in globals.panels.iter_mut().zip(football_panels()) {
            *panel = with_w(plane, f64::from(u8::from(is_black)));
        }
        globals
    }
}
