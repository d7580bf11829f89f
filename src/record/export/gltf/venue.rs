//! The ground with the markings of `shaders/ground.wgsl`, and what stands on it, as triangles.

use std::f64::consts::TAU;

use super::patches::Patches;
use crate::Vec3;
use crate::sport::Arena;

use crate::physics::solid::{Convex, HalfSpace};
use crate::scenery::{
    Colour, KEEPER, MOWN, PLATES, RUBBER_WIDTH, STAY, Scenery, field, person, pitch_areas,
    pocketed_table, surface_look,
};
use crate::sport::Part;
use crate::sport::venue::Venue;

/// Round a capsule.
const SIDES: usize = 16;
const LINE: Colour = [0.8, 0.8, 0.8, 1.0];
const BOARDS: Colour = [0.2, 0.105, 0.05, 1.0];
/// From the origin to the ground's edge, m.
const GROUND_REACH: f64 = 121.0;
/// Of a mown band, m.
const BAND_WIDTH: f64 = 5.5;

pub fn venue(model: &Arena) -> Patches {
    let (mut patches, scenery) = (Patches::default(), Scenery::of(model));
    add_ground(&mut patches, model);
    add_markings(&mut patches, model);
    let keeper = model.keeper.iter().flat_map(|keeper| {
        person(
            keeper.chest().xy().push(0.0),
            model.launch().position,
            KEEPER,
        )
    });
    for capsule in scenery.capsules.into_iter().chain(keeper) {
        patches.add_capsule(&capsule, SIDES);
    }
    scenery
        .lines
        .iter()
        .for_each(|line| patches.add_capsule(line, 3));
    scenery
        .blocks
        .iter()
        .for_each(|block| patches.add_block(block));
    patches
}

fn add_rectangle(
    patches: &mut Patches,
    [west, south]: [f64; 2],
    [east, north]: [f64; 2],
    z: f64,
    colour: Colour,
) {
    patches.add_face(
        &[[west, south], [east, south], [east, north], [west, north]]
            .map(|[x, y]| Vec3::new(x, y, z)),
        colour,
    );
}

fn add_ground(patches: &mut Patches, model: &Arena) {
    let [red, green, blue, texture] = surface_look(model);
    let shade = |by: f32| [red * by, green * by, blue * by, 1.0];
    if let Some(table) = model.venue.cue_table() {
        // The cloth runs on under the cushions' rubber.
        let corner = table.half_size.map(|half| half + RUBBER_WIDTH);
        add_rectangle(patches, corner.map(|part| -part), corner, 5e-5, shade(1.0));
    }
    for solid in model.solids() {
        let [Convex::HalfSpace(HalfSpace { level })] = *solid.shape.pieces() else {
            continue;
        };
        let is_played_on = solid.name == Part::Ground.name();
        for band in 0..(2.0 * GROUND_REACH / BAND_WIDTH) as u32 {
            let mown = if texture == MOWN {
                [1.14, 0.86][band as usize % 2]
            } else {
                1.0
            };
            let south = f64::from(band) * BAND_WIDTH - GROUND_REACH;
            add_rectangle(
                patches,
                [-GROUND_REACH, south],
                [GROUND_REACH, south + BAND_WIDTH],
                level,
                if is_played_on { shade(mown) } else { BOARDS },
            );
        }
        if is_played_on && texture == PLATES {
            // A joint every half metre gives the eye a scale.
            for joint in (-10..10).map(|index| f64::from(index) / 2.0 + 0.25) {
                add_rectangle(
                    patches,
                    [joint - 0.002, -5.0],
                    [joint + 0.002, 5.0],
                    level + 1e-4,
                    shade(0.4),
                );
                add_rectangle(
                    patches,
                    [-5.0, joint - 0.002],
                    [5.0, joint + 0.002],
                    level + 2e-4,
                    shade(0.4),
                );
            }
        }
    }
}

/// The lines of one quarter of the playing area, from its middle: each is a path and a width, m.
/// They are those of IFAB Law 1, the ITF's Rule 1 and the ITTF's Law 2.1.
fn quarter_lines(model: &Arena) -> Vec<(Vec<[f64; 2]>, f64)> {
    let (venue, (scale, [goal_area, penalty_area])) = (model.venue, pitch_areas(model));
    let [x, y, ..] = field(venue);
    let arc = |centre: f64, radius: f64, sweep: f64| {
        let angles = (0..=24).map(|step| sweep * f64::from(step) / 24.0);
        angles
            .map(|angle| [radius * angle.sin(), centre - radius * angle.cos()])
            .collect()
    };
    let area = |x: f64, depth: f64| vec![[0.0, y - depth], [x, y - depth], [x, y]];
    match venue {
        Venue::Pitch => [
            area(x, y),
            vec![[0.0, y], [x, y]],
            area(penalty_area[0], penalty_area[1]),
            area(goal_area[0], goal_area[1]),
            arc(0.0, 9.15, TAU / 4.0),
            arc(y - 11.0 * scale, 9.15 * scale, (5.5f64 / 9.15).acos()),
            arc(y - 11.0 * scale, 0.06, TAU / 2.0),
        ]
        .map(|path| (path, 0.12))
        .into(),
        Venue::Tennis => vec![
            (vec![[0.0, y - 0.04], [5.485, y - 0.04]], 0.08),
            (vec![[0.0, 0.0], [0.0, 6.375], [x, 6.375]], 0.05),
            (vec![[x - 0.025, 0.0], [x - 0.025, y]], 0.05),
            (vec![[5.46, 0.0], [5.46, y]], 0.05),
            (vec![[0.0, y - 0.2], [0.0, y]], 0.05),
        ],
        Venue::TableTennis => vec![
            (
                vec![[0.0, y - 0.01], [x - 0.01, y - 0.01], [x - 0.01, 0.0]],
                0.02,
            ),
            (vec![[0.0, 0.0], [0.0, y]], 0.003),
        ],
        Venue::Open | Venue::Pool | Venue::Snooker => Vec::new(),
    }
}

fn add_markings(patches: &mut Patches, model: &Arena) {
    let [_, _, middle, _] = field(model.venue);
    let quarters = [[1.0, 1.0], [-1.0, 1.0], [1.0, -1.0], [-1.0, -1.0]];
    // Faces that overlap in one plane render black, so each strip lies a hair above the last.
    let mut height = 1e-4;
    for (path, width) in quarter_lines(model) {
        for [right, ahead] in quarters {
            for ends in path.array_windows::<2>() {
                height += 2e-6;
                let [from, to] =
                    ends.map(|[x, y]| Vec3::new(x * right, middle + y * ahead, height));
                let left = Vec3::z().cross(&(to - from)).normalize() * (width / 2.0);
                patches.add_face(&[from - left, to - left, to + left, from + left], LINE);
            }
        }
    }
    add_pockets(patches, model, height);
}

/// The holes, at this `height`, as far as they are on the table top.
fn add_pockets(patches: &mut Patches, model: &Arena, height: f64) {
    let (Some(table), Some([x, y])) = (pocketed_table(model), model.venue.table_top()) else {
        return;
    };
    for (centre, radius) in table.holes() {
        // A face's normal is that of its first three corners, so the rim starts where no edge cuts it.
        let rim = (0..32).map(|side| {
            let (sine, cosine) = (TAU * f64::from(side) / 32.0).sin_cos();
            let at = centre + Vec3::new(-sine, cosine, 0.0) * radius;
            Vec3::new(at.x.clamp(-x, x), at.y.clamp(-y, y), height)
        });
        patches.add_face(&Vec::from_iter(rim), STAY);
    }
}
