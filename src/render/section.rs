//! The cut-away of a soft ball: the section of its skin, and the pressure of its contacts.

use super::colour::{ramp, tint};
use super::legend::Legend;
use super::patch::patches;
use super::picture::Picture;
use super::sight::Sight;
use crate::Vec3;
use crate::scenery::{Colour, Rod};

const CUT_SKIN: Colour = [1.0, 0.85, 0.55, 1.0];
/// The mean contact pressure at the top of the scale, bar. Its arrows are one radius long.
const TOP_PRESSURE: f64 = 3.0;
/// The skin is drawn this share of the radius thick.
const DRAWN_THICKNESS: f64 = 0.04;

pub fn add(picture: &mut Picture, sight: &Sight, ball: usize, tints: &mut [u32]) {
    let Some((normal, offset)) = picture.cut else {
        return;
    };
    let (surface, points) = sight.model.skin(&sight.pose, ball);
    let radius = sight.model.balls()[ball].ball.radius;
    let depth = |at: Vec3| at.dot(&normal) - offset;
    for triangle in &surface.triangles {
        let mut crossings = [[0, 1], [1, 2], [2, 0]].into_iter().filter_map(|edge| {
            let [from, to] = edge.map(|corner| points[triangle[corner]]);
            ((depth(from) < 0.0) != (depth(to) < 0.0))
                .then(|| from.lerp(&to, depth(from) / (depth(from) - depth(to))))
        });
        if let Some((from, to)) = crossings.next().zip(crossings.next()) {
            let cut = Rod::new(from, to, DRAWN_THICKNESS * radius / 2.0, CUT_SKIN);
            picture.capsules.push(cut);
        }
    }
    for patch in patches(sight, ball) {
        let share = patch.mean_pressure / 1e5 / TOP_PRESSURE;
        for (node, _) in tints.iter_mut().zip(&patch.nodes).filter(|(_, is)| **is) {
            *node = tint(ramp(share), 1.0);
        }
        let across = patch.normal.cross(&normal) * patch.radius;
        let middle = patch.middle - normal * depth(patch.middle);
        for place in [-0.9, -0.45, 0.0, 0.45, 0.9]
            .into_iter()
            .filter(|_| share > 0.01)
        {
            let tail = middle + across * place;
            let tip = tail + patch.normal * (radius * share.min(1.0));
            picture.add_arrow([tail, tip], 0.12 * radius, ramp(share));
        }
    }
    picture.add_legend(Legend::Scale {
        title: "Mean contact pressure (bar)",
        ends: [0.0, TOP_PRESSURE],
    });
}
