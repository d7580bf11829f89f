//! A scene's own solids, the frames of its own nets, and the jaws of a table's pockets.

use super::picture::Picture;
use super::sight::Sight;
use crate::Vec3;
use crate::physics::solid::{Capsule, Convex};
use crate::physics::{Outline, Shape, Tied};
use crate::scenery::{RUBBER_FOOT, Rod, STAY, cushion_colour, solid_look};
use crate::sport::Part;

impl Picture<'_> {
    pub(super) fn add_solids(&mut self, sight: &Sight) {
        for own in sight.model.own_solids() {
            let solid = &sight.model.solids()[own.0];
            let Some(placement) = sight.placement(own.0) else {
                continue;
            };
            let colour = solid_look(solid.material.name);
            // A sphere has a thousand facets, and a scene may have a thousand spheres.
            if let [Convex::Capsule(Capsule { from, to, radius })] = *solid.shape.pieces() {
                let [from, to] = [from, to].map(|end| placement.to_world(end));
                self.capsules.push(Rod::new(from, to, radius, colour));
                continue;
            }
            let placed = |[at, normal]: [Vec3; 2]| [placement.to_world(at), placement.turn(normal)];
            for facet in solid.shape.facets() {
                self.add_facet(facet.map(placed), colour);
            }
        }
        for net in sight.model.nets() {
            if let Outline::Panel { corners, tied, .. } = net.spec().outline
                && Part::named(&net.spec().name).is_none()
            {
                self.add_ties(corners, tied);
            }
        }
    }

    /// Shows where a net is held.
    fn add_ties(&mut self, corners: [Vec3; 4], tied: Tied) {
        let radius = (0.008 * (corners[2] - corners[0]).norm()).clamp(0.004, 0.02);
        let ties = (0..if tied == Tied::Top { 1 } else { 4 }).map(|corner| match tied {
            Tied::Corners => Rod::new(corners[corner], corners[corner], 2.0 * radius, STAY),
            _ => Rod::new(corners[corner], corners[(corner + 1) % 4], radius, STAY),
        });
        self.capsules.extend(ties);
    }

    /// The ball meets only their lower edges, so those are drawn out to the rubber's thickness.
    pub(super) fn add_jaws(&mut self) {
        let Some(cushion) = self.model.part(Part::Cushion) else {
            return;
        };
        let rubber = cushion_colour(self.model);
        let bounds = cushion.shape.bounds();
        let [foot, top] = [RUBBER_FOOT * bounds.low.z, bounds.high.z - 4e-4];
        for &piece in cushion.shape.pieces() {
            let outline = match piece {
                Convex::Triangle(_) => Shape::of([piece]).facets()[0].map(|[at, _]| at).to_vec(),
                Convex::Cylinder(disc) => Vec::from_iter((0..24).map(|side| {
                    let angle = std::f64::consts::TAU * f64::from(side) / 24.0;
                    disc.middle + crate::physics::axes(angle, 0.0)[0] * disc.radius
                })),
                _ => continue,
            };
            let at = |corner: usize, z: f64| outline[corner % outline.len()].xy().push(z);
            let lid = Vec::from_iter((0..outline.len()).map(|corner| at(corner, top)));
            self.add_face(&lid, rubber);
            for corner in 0..outline.len() {
                let wall = [(0, foot), (1, foot), (1, top), (0, top)];
                self.add_face(&wall.map(|(next, z)| at(corner + next, z)), rubber);
            }
        }
    }
}
