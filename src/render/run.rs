//! Adds what moves in a run to a picture.

use super::colour::tint;
use super::overlay::{Overlay, Subject, tension_strands};
use super::picture::{Picture, look};
use super::sight::Sight;
use crate::Vec3;
use crate::scenery::{Rod, Srgb, TWINE, linear};

/// How much of a run's colour shows on its ball.
const RUN_TINT: f64 = 0.55;
/// Among more balls than this, only the launched one gets a ring to find it by.
const MOST_HALOS: usize = 4;

impl<'a> Picture<'a> {
    /// The venue and the run, with nothing drawn over them.
    pub fn new(sight: &'a Sight) -> Self {
        let mut picture = Self::of_venue(&sight.model, sight.frame.motion.position);
        picture.add_run(sight, None, &[], Vec3::y());
        picture
    }

    /// Adds the balls, the solids, the nets and the striker of a run, in its own `colour` if it is
    /// one of several. A section is cut square to `ahead`, the way that the camera faces.
    pub fn add_run(
        &mut self,
        sight: &Sight,
        colour: Option<Srgb>,
        overlays: &[Overlay],
        ahead: Vec3,
    ) {
        let Sight { model, pose, .. } = sight;
        let first_strand = self.lines.len();
        self.add_nets(sight, colour);
        if overlays.contains(&Overlay::Strain) {
            tension_strands(self, first_strand, &sight.tensions);
        }
        if overlays.contains(&Overlay::Section) {
            let normal = (ahead.xy().push(0.0).try_normalize(0.05)).unwrap_or(-Vec3::z());
            self.cut = Some((normal, normal.dot(&self.focus)));
        }
        let own_tint = colour.map_or(0, |colour| tint(colour, RUN_TINT));
        for (index, ball) in pose.balls.iter().enumerate() {
            if ball.is_sunk && index > 0 {
                continue;
            }
            let radius = model.balls()[index].ball.radius;
            let mut tints = vec![own_tint; ball.nodes.len()];
            for overlay in overlays {
                overlay.add_to(self, Subject { sight, ball: index }, &mut tints);
            }
            if index == 0 || pose.balls.len() <= MOST_HALOS {
                self.halos.push(ball.position.push(radius).cast().into());
            }
            let look = look(model, index);
            let is_sphere = model.balls()[index].ball.surface().is_none();
            if let Some(orientation) = ball.orientation.filter(|_| is_sphere) {
                self.add_sphere(ball.position, radius, orientation, own_tint, look);
            } else {
                let (surface, points) = model.skin(pose, index);
                let girth = surface
                    .spheroid
                    .map_or(1.0, |oval| (oval.half_length * oval.half_width).sqrt());
                self.shadows.push((ball.position, radius * girth));
                tints.resize(points.len(), own_tint);
                self.add_skin(surface, &points, &tints, look);
            }
        }
        self.add_solids(sight);
        self.add_jaws();
        self.add_striker(sight);
    }

    fn add_nets(&mut self, Sight { model, pose, .. }: &Sight, colour: Option<Srgb>) {
        let colour = colour.map_or(TWINE, |colour| linear(colour, 0.8));
        let diameters = (model.nets().iter())
            .flat_map(|net| std::iter::repeat_n(net.spec().twine.diameter, net.strands().len()));
        // Twine is drawn at least this wide, so that the net shows from the kicker's spot.
        let twine = |([from, to], diameter): ([usize; 2], f64)| Rod {
            pixels: 0.3,
            ..Rod::new(pose.knots[from], pose.knots[to], diameter / 2.0, colour)
        };
        self.lines.extend(model.strands().zip(diameters).map(twine));
    }
}
