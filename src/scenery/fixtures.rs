//! The fixtures of a venue, as capsules, boxes and lines.

use super::people::{BOOT, SHIRT, SKIN, body};
use super::{Colour, PAINT, Rod, STAY, Scenery, surface_look};
use crate::Vec3;
use crate::physics::Pose;
use crate::physics::solid::{Capsule, Convex, Cuboid, Placement};
use crate::sport::venue::TABLE_HEIGHT;
use crate::sport::venue::court::Court;
use crate::sport::{Arena, Part};

/// Of a cushion, from its nose to the wooden rail, m.
pub const RUBBER_WIDTH: f64 = 0.045;
/// A cushion or a jaw is drawn from this share of its nose's height up.
pub const RUBBER_FOOT: f64 = 0.6;
const WOOD: Colour = [0.16, 0.055, 0.02, 1.0];

/// Of a table's cushions and jaws: its cloth, darker.
pub fn cushion_colour(model: &Arena) -> Colour {
    let [red, green, blue, _] = surface_look(model);
    [0.75 * red, 0.75 * green, 0.75 * blue, 1.0]
}

pub(super) fn add_venue(scenery: &mut Scenery, model: &Arena) {
    let [red, green, blue, _] = surface_look(model);
    let cloth = [red, green, blue, 1.0];
    for solid in model.solids() {
        let part = Part::named(&solid.name);
        for &piece in solid.shape.pieces() {
            match (part, piece) {
                // A defender is a body and a head.
                (Some(Part::Wall), Convex::Capsule(Capsule { from, to, radius })) if from == to => {
                    scenery.capsules.push(Rod::new(from, to, radius, SKIN));
                }
                (Some(Part::Wall), Convex::Capsule(Capsule { from, to, radius })) => {
                    let facing = model.launch().position;
                    scenery
                        .capsules
                        .extend(body(from, to.z + radius, facing, SHIRT));
                }
                (Some(Part::Woodwork), Convex::Capsule(Capsule { from, to, radius })) => {
                    scenery.capsules.push(Rod::new(from, to, radius, PAINT))
                }
                (Some(Part::Ground), Convex::Cuboid(Cuboid { low, high })) => {
                    add_table(scenery, low, high, cloth, model.venue.cue_table().is_some())
                }
                (Some(Part::Cushion), Convex::Cuboid(Cuboid { low, high })) => {
                    add_cushion(scenery, low, high, cushion_colour(model))
                }
                _ => {}
            }
        }
    }
    if let Some(court) = model.venue.court() {
        // A net that is simulated as cloth is drawn with the run instead.
        add_court_net(scenery, court, model.part(Part::Net).is_some());
    }
    if let Some(goal) = model.goal {
        let corners = [-0.5, 0.5].map(|side| Vec3::new(side * goal.width, goal.depth, goal.height));
        scenery
            .capsules
            .push(Rod::new(corners[0], corners[1], 0.008, PAINT));
        for corner in corners {
            let top = corner + Vec3::new(0.0, 0.9, 0.25);
            scenery.capsules.extend([
                Rod::new(top.xy().push(0.0), top, 0.025, STAY),
                Rod::new(corner, top, 0.005, PAINT),
            ]);
        }
    }
}

fn add_court_net(scenery: &mut Scenery, court: Court, with_netting: bool) {
    let [left_foot, left, middle, _, right, right_foot] = court.net_corners();
    let posts = [[left_foot, left], [right_foot, right]].map(|ends| (ends, 3.5, STAY));
    let cords = [[left, middle], [middle, right]].map(|ends| (ends, 2.0, PAINT));
    for ([from, to], thickness, colour) in posts.into_iter().chain(cords) {
        let rod = Rod::new(from, to, thickness * court.cord_radius, colour);
        scenery.capsules.push(rod);
    }
    if with_netting {
        add_netting(scenery, court.post, [middle.z, right.z]);
    }
}

fn add_netting(scenery: &mut Scenery, half_width: f64, [middle, end]: [f64; 2]) {
    let mesh = middle / 12.0;
    let thread = |from: [f64; 2], to: [f64; 2]| Rod {
        pixels: 0.45,
        ..Rod::new(
            Vec3::new(from[0], 0.0, from[1]),
            Vec3::new(to[0], 0.0, to[1]),
            mesh / 30.0,
            STAY,
        )
    };
    let across = (half_width / mesh) as i32;
    let uprights = (-across..=across)
        .map(|index| f64::from(index) * mesh)
        .map(|x| {
            thread(
                [x, 0.0],
                [x, middle + (end - middle) * x.abs() / half_width],
            )
        });
    let levels = (0..12).map(|row| f64::from(row) / 12.0).flat_map(|share| {
        [-half_width, half_width].map(|x| thread([0.0, middle * share], [x, end * share]))
    });
    scenery.lines.extend(uprights.chain(levels));
}

fn add_table(scenery: &mut Scenery, low: Vec3, high: Vec3, colour: Colour, is_cued: bool) {
    let (leg, frame) = if is_cued { (0.08, WOOD) } else { (0.02, STAY) };
    scenery.blocks.push(Rod::new(
        low,
        high,
        0.0,
        if is_cued { WOOD } else { colour },
    ));
    let inset = Vec3::new(0.04, 0.04, 0.0);
    scenery.blocks.push(Rod::new(
        low + inset - Vec3::z() * 2.0 * leg,
        (high - inset).xy().push(low.z),
        0.0,
        frame,
    ));
    for (x, y) in [(-1.0, -1.0), (-1.0, 1.0), (1.0, -1.0), (1.0, 1.0)] {
        let foot = Vec3::new(x * (high.x - 0.16), y * (high.y - 0.25), -TABLE_HEIGHT);
        scenery.blocks.push(Rod::new(
            foot - Vec3::new(leg, leg, 0.0),
            Vec3::new(foot.x + leg, foot.y + leg, low.z),
            0.0,
            frame,
        ));
    }
}

/// Its rubber, and the wooden rail behind that.
fn add_cushion(scenery: &mut Scenery, low: Vec3, high: Vec3, rubber: Colour) {
    let axis = usize::from(high.x - low.x > high.y - low.y);
    let (mut rail_low, mut rail_high) = (low.xy().push(0.001), high + Vec3::z() * 0.001);
    if low[axis] > 0.0 {
        rail_low[axis] += RUBBER_WIDTH
    } else {
        rail_high[axis] -= RUBBER_WIDTH
    }
    let shorter = Vec3::repeat(2e-4);
    scenery.blocks.extend([
        Rod::new(
            low.xy().push(RUBBER_FOOT * low.z) + shorter,
            high - shorter,
            0.0,
            rubber,
        ),
        Rod::new(rail_low, rail_high, 0.0, WOOD),
    ]);
}

/// The foot or the head, until it has struck.
pub fn striker(model: &Arena, pose: &Pose) -> Option<Rod> {
    let striker = model.striker()?.0;
    let now = (pose.solids.iter()).find(|now| now.solid == striker && !now.is_withdrawn)?;
    let [Convex::Capsule(Capsule { from, to, radius })] = *model.solids()[striker].shape.pieces()
    else {
        return None;
    };
    let (placement, colour) = (
        Placement::new(now.position, now.orientation),
        if from == to { SKIN } else { BOOT },
    );
    Some(Rod::new(
        placement.to_world(from),
        placement.to_world(to),
        radius,
        colour,
    ))
}
