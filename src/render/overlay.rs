//! What can be drawn over a run to show its workings.

use super::colour::{ramp, tint};
use super::legend::Legend;
use super::patch::patches;
use super::picture::Picture;
use super::section;
use super::sight::Sight;
use crate::Vec3;
use crate::physics::GRAVITY;
use crate::scenery::{Colour, Rod, Srgb, linear};

const SPRING: Colour = [0.9, 0.12, 0.02, 1.0];
const MASS: Colour = [1.0, 0.6, 0.05, 1.0];
const PATCH: Srgb = [255, 40, 120];
const PROXY: Srgb = [90, 255, 200];
/// The tension at the bottom of the scale, and at its top, N.
const TENSIONS: [f64; 2] = [0.3, 300.0];
/// The strain at the top of the scale, %. It is the same for every ball, so that colours compare.
const TOP_STRAIN: f64 = 6.0;
/// Each arrow's name and colour.
const ARROWS: [(&str, Srgb); 5] = [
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
        /// Where a soft ball touches a solid or a ball.
        Contact = "contact",
        /// A soft ball cut in half, with the pressure of its contacts.
        Section = "section",
        /// The sphere that the net meets.
        Proxy = "proxy",
        /// Velocity, spin, drag, lift and wind.
        Arrows = "arrows",
    }
}

/// One ball of a run.
#[derive(Clone, Copy)]
pub(super) struct Subject<'a> {
    pub sight: &'a Sight,
    pub ball: usize,
}

impl Overlay {
    /// `tints` are those of the ball's nodes.
    pub(super) fn add_to(self, picture: &mut Picture, subject: Subject, tints: &mut [u32]) {
        let Subject { sight, ball } = subject;
        let (kind, pose) = (&sight.model.balls()[ball].ball, &sight.pose.balls[ball]);
        match (self, kind.soft()) {
            (Self::Springs, Some(soft)) => {
                // A spring is a chord under the rounded skin. This lifts its middle clear of it.
                let count = pose.nodes.len() as f64;
                let lift = 1.002 + 2.5 / count;
                let node = |node: usize| pose.position + (pose.nodes[node] - pose.position) * lift;
                picture.lines.extend(soft.springs().map(|spring| {
                    Rod::stroke(node(spring.ends[0]), node(spring.ends[1]), 1.2, SPRING)
                }));
                let half = Vec3::repeat(0.28 * kind.radius / count.sqrt());
                let mass = |index| Rod::new(node(index) - half, node(index) + half, 0.0, MASS);
                picture.blocks.extend((0..pose.nodes.len()).map(mass));
            }
            (Self::Strain, Some(_)) => {
                for (node, strain) in tints.iter_mut().zip(sight.model.strains(&sight.pose, ball)) {
                    *node = tint(ramp(100.0 * strain / TOP_STRAIN), 0.93);
                }
                picture.add_legend(Legend::Scale {
                    title: "Skin strain (%)",
                    ends: [0.0, TOP_STRAIN],
                });
            }
            (Self::Contact, Some(_)) => {
                for patch in patches(sight, ball) {
                    for (node, _) in tints.iter_mut().zip(&patch.nodes).filter(|(_, is)| **is) {
                        *node = tint(PATCH, 1.0);
                    }
                    // The patch itself is hidden under the ball, so its outline is drawn too.
                    let middle = patch.middle + patch.normal * (0.015 * kind.radius);
                    let reach = patch.radius + 0.05 * kind.radius;
                    picture.add_ring(middle, patch.normal, reach, PATCH);
                }
            }
            (Self::Section, Some(_)) => section::add(picture, sight, ball, tints),
            (Self::Proxy, _) => {
                let slanted = [Vec3::new(1.0, 1.0, 0.0), Vec3::new(1.0, -1.0, 0.0)];
                for axis in [Vec3::x(), Vec3::y(), Vec3::z()].into_iter().chain(slanted) {
                    picture.add_ring(pose.proxy, axis, 1.01 * kind.radius, PROXY);
                }
            }
            (Self::Arrows, _) => add_arrows(picture, subject),
            (Self::Springs | Self::Strain | Self::Contact | Self::Section, None) => {}
        }
    }
}

/// Colours the lines from the `first` on by their `tensions`.
pub(super) fn tension_strands(picture: &mut Picture, first: usize, tensions: &[f64]) {
    for (strand, tension) in picture.lines[first..].iter_mut().zip(tensions) {
        let share = (tension / TENSIONS[0]).ln() / (TENSIONS[1] / TENSIONS[0]).ln();
        let share = share.clamp(0.0, 1.0);
        (strand.colour, strand.pixels) = (linear(ramp(share), 1.0), 0.8 + 1.5 * share as f32);
    }
    if !tensions.is_empty() {
        picture.add_legend(Legend::Scale {
            title: "Twine tension (N, log)",
            ends: TENSIONS,
        });
    }
}

fn add_arrows(picture: &mut Picture, Subject { sight, ball }: Subject) {
    let (kind, motion) = (&sight.model.balls()[ball].ball, &sight.motions[ball]);
    let (environment, weight) = (sight.model.environment(), kind.mass * GRAVITY);
    // A rigid oval ball is alone, so any other is soft or round.
    let nodes = &sight.pose.balls[ball].nodes;
    let axis = (kind.soft()).map(|soft| soft.framework.surface.axis(|node| nodes[node]));
    let air = kind.air_load(environment, motion, axis.unwrap_or_default());
    let [drag, lift] = match ball {
        0 => [sight.frame.drag, sight.frame.lift],
        _ => [air.drag, air.lift],
    };
    // One radius of length stands for 5 m/s, 20 rad/s, or a third of the ball's weight.
    let sizes = [
        motion.velocity / 5.0,
        motion.spin / 20.0,
        drag * 3.0 / weight,
        lift * 3.0 / weight,
        environment.wind.at(motion.position.z, motion.t) / 5.0,
    ];
    for (size, (_, colour)) in sizes.into_iter().zip(ARROWS) {
        if let Some(along) = size.try_normalize(0.02) {
            let tail = motion.position + along * kind.radius;
            let tip = tail + size.cap_magnitude(12.0) * kind.radius;
            picture.add_arrow([tail, tip], 0.4 * kind.radius, colour);
        }
    }
    picture.add_legend(Legend::Names(&ARROWS));
}
