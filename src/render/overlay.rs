//! What can be drawn over a run to show its workings.

use super::colour::{ramp, tint};
use super::picture::{Picture, Sight};
use crate::Vec3;
use crate::physics::GRAVITY;
use crate::physics::solid::Placement;
use crate::scenery::{Colour, Rod, Srgb, linear};

const SPRING: Colour = [0.9, 0.12, 0.02, 1.0];
const MASS: Colour = [1.0, 0.6, 0.05, 1.0];
const PATCH: Srgb = [255, 40, 120];
const PROXY: Srgb = [90, 255, 200];
/// A node this near a solid, m, is in the contact patch.
const PATCH_GAP: f64 = 1.5e-3;
/// The tension at the bottom of the scale, and at its top, N.
const TENSIONS: [f64; 2] = [0.3, 300.0];
/// The strain at the top of the scale is this many times that of the pumped ball, and at least this.
const STRAIN_SCALE: [f64; 2] = [2.0, 0.02];
/// Each arrow's name and colour.
pub const ARROWS: [(&str, Srgb); 5] = [
    ("velocity", [255, 235, 60]),
    ("spin", [240, 110, 255]),
    ("drag", [255, 80, 60]),
    ("lift", [60, 255, 140]),
    ("wind", [110, 200, 255]),
];

choice! {
    /// One of them.
    Overlay {
        /// A soft ball's springs and masses.
        Springs = "springs",
        /// The skin's strain and the twine's tension, in colour.
        Strain = "strain",
        /// Where a soft ball touches a solid.
        Contact = "contact",
        /// The sphere that the net meets.
        Proxy = "proxy",
        /// Velocity, spin, drag, lift and wind.
        Arrows = "arrows",
    }
}

/// What the ends of the colour [`ramp`] stand for.
#[derive(Debug, Clone, PartialEq)]
pub struct Legend {
    /// With its unit.
    pub title: &'static str,
    /// At the bottom, and at the top.
    pub ends: [f64; 2],
}

impl Overlay {
    /// `tints` are those of the ball's nodes, and the net's lines start at `first_strand`.
    pub(super) fn add_to(
        self,
        picture: &mut Picture,
        sight: Sight,
        tints: &mut [u32],
        first_strand: usize,
    ) {
        let Sight {
            model,
            frame,
            pose,
            tensions,
        } = sight;
        let (centre, radius) = (frame.motion.position, model.ball().radius);
        let (soft, nodes) = (model.ball().soft(), &pose.balls[0].nodes);
        match (self, soft) {
            (Self::Springs, Some(soft)) => {
                // A spring is a chord under the rounded skin. This lifts its middle clear of it.
                let (count, lift) = (nodes.len() as f64, 1.002 + 2.5 / nodes.len() as f64);
                let node = |node: usize| centre + (nodes[node] - centre) * lift;
                picture.lines.extend(soft.springs.iter().map(|spring| {
                    Rod::stroke(node(spring.ends[0]), node(spring.ends[1]), 1.2, SPRING)
                }));
                let half = Vec3::repeat(0.28 * radius / count.sqrt());
                picture.blocks.extend(
                    (0..nodes.len())
                        .map(|index| Rod::new(node(index) - half, node(index) + half, 0.0, MASS)),
                );
            }
            (Self::Strain, _) => {
                let mut legends = Vec::new();
                if let Some(soft) = soft {
                    let pumped = soft
                        .framework
                        .edges
                        .iter()
                        .zip(&soft.springs)
                        .map(|(edge, spring)| edge.length * radius / spring.rest_length - 1.0)
                        .sum::<f64>()
                        / soft.springs.len() as f64;
                    let most =
                        ((STRAIN_SCALE[0] * pumped).max(STRAIN_SCALE[1]) * 100.0).ceil() / 100.0;
                    tints
                        .iter_mut()
                        .zip(model.strains(pose, 0))
                        .for_each(|(node, strain)| *node = tint(ramp(strain / most), 0.93));
                    legends.push(Legend {
                        title: "Skin strain (%)",
                        ends: [0.0, 100.0 * most],
                    });
                }
                for (strand, tension) in picture.lines[first_strand..].iter_mut().zip(tensions) {
                    let share = ((tension / TENSIONS[0]).ln() / (TENSIONS[1] / TENSIONS[0]).ln())
                        .clamp(0.0, 1.0);
                    (strand.colour, strand.pixels) =
                        (linear(ramp(share), 1.0), 0.8 + 1.5 * share as f32);
                }
                legends.extend((!tensions.is_empty()).then_some(Legend {
                    title: "Twine tension (N, log)",
                    ends: TENSIONS,
                }));
                legends.retain(|legend| !picture.legends.contains(legend));
                picture.legends.extend(legends);
            }
            (Self::Contact, Some(_)) => {
                for (index, solid) in model.solids().iter().enumerate() {
                    let placement = match pose.solids.iter().find(|now| now.solid == index) {
                        Some(now) if now.is_withdrawn => continue,
                        Some(now) => Placement::new(now.position, now.orientation),
                        None => solid.placement(),
                    };
                    let (gap, normal) = solid.shape.distance(placement.to_local(centre));
                    if gap > 1.5 * radius {
                        continue;
                    }
                    let touches =
                        |node: &Vec3| solid.shape.distance(placement.to_local(*node)).0 < PATCH_GAP;
                    tints
                        .iter_mut()
                        .zip(nodes)
                        .filter(|(_, node)| touches(node))
                        .for_each(|(node, _)| *node = tint(PATCH, 1.0));
                    // The patch itself is hidden under the ball, so its outline is drawn too.
                    let normal = placement.turn(normal);
                    let middle = centre - normal * (gap - PATCH_GAP);
                    let reach = nodes
                        .iter()
                        .filter(|node| touches(node))
                        .map(|node| (node - middle).norm())
                        .reduce(f64::max);
                    reach.into_iter().for_each(|reach| {
                        picture.add_ring(middle, normal, reach + 0.05 * radius, PATCH)
                    });
                }
            }
            (Self::Proxy, _) => {
                for axis in [
                    Vec3::x(),
                    Vec3::y(),
                    Vec3::z(),
                    Vec3::new(1.0, 1.0, 0.0),
                    Vec3::new(1.0, -1.0, 0.0),
                ] {
                    picture.add_ring(pose.balls[0].proxy, axis, 1.01 * radius, PROXY);
                }
            }
            (Self::Arrows, _) => {
                let (motion, weight) = (&frame.motion, model.ball().mass * GRAVITY);
                let wind = model.environment.wind.at(centre.z, motion.t);
                // One radius of length stands for 5 m/s, 20 rad/s, or a third of the ball's weight.
                let sizes = [
                    motion.velocity / 5.0,
                    motion.spin / 20.0,
                    frame.drag * 3.0 / weight,
                    frame.lift * 3.0 / weight,
                    wind / 5.0,
                ];
                for (size, (_, colour)) in sizes
                    .into_iter()
                    .zip(ARROWS)
                    .filter(|(size, _)| size.norm() > 0.02)
                {
                    add_arrow(
                        picture,
                        centre,
                        size.cap_magnitude(12.0) * radius,
                        radius,
                        linear(colour, 1.0),
                    );
                }
            }
            (Self::Springs | Self::Contact, None) => {}
        }
    }
}

/// It starts at the surface of a ball of `radius`.
fn add_arrow(picture: &mut Picture, centre: Vec3, length: Vec3, radius: f64, colour: Colour) {
    let along = length.normalize();
    let (tail, side) = (
        centre + along * radius,
        along.cross(&Vec3::new(0.3, 0.5, 0.8)).normalize(),
    );
    let (tip, head) = (tail + length, (0.4 * radius).min(length.norm()));
    let barbs = [side, -side, side.cross(&along), along.cross(&side)]
        .map(|side| tip + (side * 0.4 - along) * head);
    picture.lines.extend(
        [tail]
            .into_iter()
            .chain(barbs)
            .map(|from| Rod::stroke(from, tip, 3.0, colour)),
    );
}
