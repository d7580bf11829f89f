//! Players, their rackets and the keeper.

use super::Picture;
use crate::Vec3;
use crate::scenery::{Colour, KEEPER, PAINT, Rod, STAY, Srgb, person};

const RUBBER: Colour = [0.7, 0.02, 0.02, 1.0];

impl Picture<'_> {
    /// Adds someone who stands at `feet` and looks toward `facing`.
    pub fn add_person(&mut self, feet: Vec3, facing: Vec3, shirt: Srgb) {
        self.capsules.extend(person(feet, facing, shirt));
    }

    /// Adds a racket whose face, of `radius`, is at `face`, with its handle toward `hand`.
    pub fn add_racket(&mut self, face: Vec3, hand: Vec3, radius: f64) {
        // A bat is solid where a tennis racket has strings.
        let (thickness, colour) = if self.model.venue.table_top().is_some() {
            (0.3, RUBBER)
        } else {
            (0.02, PAINT)
        };
        let toward = (hand - face).normalize();
        let across = toward.cross(&Vec3::y()).normalize();
        let rim = |side: u32| {
            let (sine, cosine) = (std::f64::consts::TAU * f64::from(side) / 12.0).sin_cos();
            face + (toward * 1.15 * cosine + across * sine) * radius
        };
        self.capsules
            .extend((0..12).map(|side| Rod::new(rim(side), rim(side + 1), 0.1 * radius, RUBBER)));
        self.capsules.push(Rod::new(
            rim(0),
            rim(0) + toward * 1.5 * radius,
            0.13 * radius,
            STAY,
        ));
        self.lines.extend(
            (1..6).map(|side| Rod::new(rim(side), rim(12 - side), thickness * radius, colour)),
        );
    }

    /// Adds the keeper, if there is one, with the reach at time `t` while the ball is on its way.
    pub fn add_keeper(&mut self, t: f64) {
        let Some((keeper, goal)) = self.model.keeper.zip(self.model.goal) else {
            return;
        };
        self.add_person(
            keeper.chest().xy().push(0.0),
            self.model.launch().position,
            KEEPER,
        );
        if self.focus.y < keeper.chest().y && keeper.reach_at(t) < goal.width / 2.0 {
            self.add_ring(keeper.chest(), Vec3::y(), keeper.reach_at(t), KEEPER);
        }
    }
}
