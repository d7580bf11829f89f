//! The uniform block of `shaders/common.wgsl`.

use bytemuck::{Pod, Zeroable};
use nalgebra::{Matrix4, RowVector4};

use super::lens::{HALF_HEIGHT, Lens};
use super::picture::Picture;
use super::shadow::sun_view;
use crate::Vec3;
use crate::scenery::{field, football_panels, pitch_areas, surface_look};
use crate::sport::Arena;
use crate::sport::venue::TABLE_HEIGHT;

/// The nearest that is drawn, m. Depth is this over the distance, which is precise at any range.
const NEAR: f64 = 0.01;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Globals {
    to_clip: [[f32; 4]; 4],
    to_sun: [[f32; 4]; 4],
    eye: [f32; 4],
    ahead: [f32; 4],
    right: [f32; 4],
    up: [f32; 4],
    surface: [f32; 4],
    field: [f32; 4],
    areas: [[f32; 2]; 2],
    cut: [f32; 4],
    holes: [[f32; 4]; 2],
    table: [f32; 3],
    venue: u32,
    ball_count: u32,
    shadow_texel: f32,
    clearing: f32,
    aspect: f32,
    balls: [[f32; 4]; 32],
    panels: [[f32; 4]; 32],
}

fn with_w(vector: Vec3, w: f64) -> [f32; 4] {
    vector.push(w).cast().into()
}

/// A corner pocket's and a side pocket's, on the side of +x and +y.
fn holes(model: &Arena) -> [[f32; 4]; 2] {
    crate::scenery::pocketed_table(model).map_or([[0.0; 4]; 2], |table| {
        let [corner, .., side] = table.holes();
        [corner, side].map(|(centre, radius)| with_w(centre.abs().xy().push(radius), 0.0))
    })
}

/// The playing area, with its stands moved back if the eye would be among them.
fn field_round(model: &Arena, eye: Vec3) -> [f64; 4] {
    let [x, y, middle, run_off] = field(model.venue);
    let beyond = (eye.x.abs() - x).max((eye.y - middle).abs() - y);
    [x, y, middle, run_off.max(beyond + 1.0)]
}

impl Globals {
    pub fn new(picture: &Picture, lens: &Lens, [width, height]: [u32; 2]) -> Self {
        let (model, venue) = (picture.model, picture.model.venue);
        let (eye, [ahead, right, up]) = (lens.eye, lens.axes);
        let aspect = f64::from(width) / f64::from(height);
        let row = |vector: Vec3| vector.push(0.0).transpose();
        let to_clip = Matrix4::from_rows(&[
            row(right / (HALF_HEIGHT * aspect)),
            row(up / HALF_HEIGHT),
            RowVector4::new(0.0, 0.0, 0.0, NEAR),
            row(ahead),
        ]);
        let (to_sun, shadow_texel) = sun_view(picture);
        let mut globals = Self {
            to_clip: to_clip.cast().into(),
            to_sun: to_sun.cast().into(),
            eye: with_w(eye, f64::from(height) / (2.0 * HALF_HEIGHT)),
            ahead: with_w(ahead, 0.0),
            right: with_w(right * (HALF_HEIGHT * aspect), 0.0),
            up: with_w(up * HALF_HEIGHT, 0.0),
            surface: surface_look(model),
            field: field_round(model, eye).map(|length| length as f32),
            areas: pitch_areas(model)
                .1
                .map(|area| area.map(|length| length as f32)),
            cut: (picture.cut).map_or([0.0; 4], |(normal, offset)| with_w(normal, offset)),
            holes: holes(model),
            table: venue.table_top().map_or([0.0; 3], |[x, y]| {
                [x, y, -TABLE_HEIGHT].map(|length| length as f32)
            }),
            venue: venue as u32,
            shadow_texel: shadow_texel as f32,
            clearing: lens.clearing as f32,
            aspect: aspect as f32,
            ..Self::zeroed()
        };
        for (shadow, &(centre, radius)) in globals.balls.iter_mut().zip(&picture.shadows) {
            *shadow = with_w(centre, radius);
            globals.ball_count += 1;
        }
        for (panel, (plane, is_black)) in globals.panels.iter_mut().zip(football_panels()) {
            *panel = with_w(plane, f64::from(u8::from(is_black)));
        }
        globals
    }
}
