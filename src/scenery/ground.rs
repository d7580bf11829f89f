//! The colour and the size of a playing surface.

use crate::physics::ball::Body;
use crate::sport::Arena;
use crate::sport::Part;
use crate::sport::venue::Venue;
use crate::sport::venue::cue_table::CueTable;
use crate::sport::venue::pitch::{PITCH_LENGTH, PITCH_WIDTH};

/// The textures of `shaders/ground.wgsl`.
pub const MOWN: f32 = 1.0;
pub const PLATES: f32 = 2.0;
const PLAIN: f32 = 3.0;

/// The playing surface's linear colour and its texture; all 0 if there is none.
pub fn surface_look(model: &Arena) -> [f32; 4] {
    let ground = model.part(Part::Ground);
    ground.map_or([0.0; 4], |ground| material_look(ground.material.name))
}

/// As [`surface_look`], for a scene's own solid of the material with this name.
pub fn solid_look(name: &str) -> [f32; 4] {
    match name {
        // Steel as a plate on the ground is dark, and would hide a steel solid that stands on it.
        "steel" => [0.5, 0.54, 0.6, 1.0],
        name => material_look(name),
    }
}

/// The linear colour and the texture of the material with this name.
fn material_look(name: &str) -> [f32; 4] {
    match name {
        "match-grass" | "turf" | "grass" => [0.075, 0.215, 0.045, MOWN],
        "wet-turf" => [0.056, 0.16, 0.034, MOWN],
        "steel" => [0.2, 0.23, 0.27, PLATES],
        "hard" => [0.04, 0.14, 0.36, PLAIN],
        "clay" => [0.48, 0.14, 0.045, PLAIN],
        "table" => [0.015, 0.07, 0.27, PLAIN],
        "cloth" => [0.015, 0.2, 0.34, PLAIN],
        "baize" => [0.015, 0.24, 0.045, PLAIN],
        "wood" => [0.45, 0.27, 0.11, PLAIN],
        _ => [0.34, 0.32, 0.29, PLATES],
    }
}

/// Half the width and the length of the playing area, the y of its middle, and the way from its
/// lines to the stands, m.
pub fn field(venue: Venue) -> [f64; 4] {
    let size = venue
        .court()
        .map(|court| court.half_size)
        .or(venue.cue_table().map(|table| table.half_size));
    size.map_or(
        [
            PITCH_WIDTH / 2.0,
            PITCH_LENGTH / 2.0,
            -PITCH_LENGTH / 2.0,
            9.0,
        ],
        |[x, y]| [x, y, 0.0, 13.0],
    )
}

/// Its table, if that has pockets. Discs have none to fall into.
pub fn pocketed_table(model: &Arena) -> Option<CueTable> {
    (model.venue.cue_table()).filter(|_| !matches!(model.ball().body, Body::Disc(_)))
}

/// The size of the marks round a goal over those of IFAB Law 1, and the half width and the depth of
/// the goal area and of the penalty area, m. They shrink with a small goal.
pub fn pitch_areas(model: &Arena) -> (f64, [[f64; 2]; 2]) {
    const FULL_GOAL_WIDTH: f64 = 7.32;
    let width = model.goal.map_or(FULL_GOAL_WIDTH, |goal| goal.width);
    let scale = (width / FULL_GOAL_WIDTH).min(1.0);
    let area = |full_depth: f64| [width / 2.0 + full_depth * scale, full_depth * scale];
    (scale, [5.5, 16.5].map(area))
}
