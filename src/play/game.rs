//! What differs between the two games, other than their scoring. The figures are typical of club
//! play, and assumed.

use super::{Player, Service};
use crate::Vec3;
use crate::physics::GRAVITY;
use crate::physics::Motion;
use crate::sport::venue::court::Court;

choice! {
    /// How the ball is hit.
    StrokeKind {
        /// With topspin.
        Drive = "drive",
        /// Hard, with little spin.
        Flat = "flat",
        /// With backspin.
        Slice = "slice",
        /// Just over the net.
        Drop = "drop",
        /// High and deep.
        Lob = "lob",
        /// Before the bounce.
        Volley = "volley",
        /// The first stroke of a point.
        Serve = "serve",
    }
}

#[derive(Debug)]
pub struct Game {
    pub court: Court,
    /// For each kind of stroke: its base speed, m/s, topspin, rev/s, and clearance over the net, m.
    strokes: [[f64; 3]; 7],
    /// The most sidespin, rev/s.
    pub sidespin: f64,
    /// The lowest, the best and the highest height at which to hit the ball, m.
    pub heights: [f64; 3],
    /// How far from the net a player waits, at the back and having come forward, m.
    pub waiting: [f64; 2],
    /// No player goes nearer to the net than the first, or farther than the second, m.
    range: [f64; 2],
    /// From noticing a stroke to moving, s.
    pub reaction_time: f64,
    /// Before a computer's serve, s.
    pub serve_delay: f64,
    /// The heights at which the toss leaves the hand, turns, and is hit, m.
    toss: [f64; 3],
}

impl Game {
    pub const TENNIS: Self = Self {
        court: Court::TENNIS,
        strokes: [
            [30.0, 35.0, 0.6],
            [31.0, 12.0, 0.35],
            [24.0, -20.0, 0.45],
            [14.0, -30.0, 0.4],
            [20.0, 15.0, 3.0],
            [22.0, -8.0, 0.3],
            [36.0, 25.0, 0.2],
        ],
        sidespin: 15.0,
        heights: [0.25, 0.95, 2.6],
        waiting: [12.4, 4.0],
        range: [1.0, 17.0],
        reaction_time: 0.3,
        serve_delay: 0.8,
        toss: [1.3, 3.1, 2.7],
    };

    /// The toss rises 30 cm, where Law 2.6.2 asks for 16, and is hit as it falls.
    pub const TABLE_TENNIS: Self = Self {
        court: Court::TABLE_TENNIS,
        strokes: [
            [11.0, 60.0, 0.1],
            [13.0, 20.0, 0.05],
            [6.5, -25.0, 0.08],
            [4.0, -10.0, 0.07],
            [6.0, 30.0, 0.6],
            [9.0, 0.0, 0.05],
            [5.0, 25.0, 0.04],
        ],
        sidespin: 25.0,
        heights: [0.03, 0.25, 1.0],
        waiting: [2.1, 1.6],
        range: [1.45, 4.5],
        reaction_time: 0.2,
        serve_delay: 0.6,
        toss: [0.1, 0.4, 0.22],
    };

    /// Base speed, topspin and clearance.
    pub fn stroke(&self, kind: StrokeKind) -> [f64; 3] {
        self.strokes[kind as usize]
    }

    /// A place across and along the half at `end`, as shares of its half-width and length. The
    /// first is to the right as the player at the other end sees it.
    pub fn place(&self, end: f64, [across, depth]: [f64; 2]) -> Vec3 {
        Vec3::new(
            across * self.court.half_size[0],
            depth * self.court.half_size[1],
            0.0,
        ) * end
    }

    pub fn starting_place(&self, end: f64, service: Service, is_server: bool) -> Vec3 {
        let side = if service.from_right { -1.0 } else { 1.0 };
        let (across, behind) = match (self.court.is_table, is_server) {
            (true, true) => (0.3, 1.3),
            (true, false) => (0.0, 1.45),
            (false, true) => (0.2, 1.03),
            (false, false) => (0.6, 1.05),
        };
        self.place(end, [across * side, behind])
    }

    /// The nearest place to `wish` where a player at `end` can stand. A table is leant over.
    pub fn within_bounds(&self, wish: Vec3, end: f64) -> Vec3 {
        let side = 2.2 * self.court.half_size[0];
        Vec3::new(
            wish.x.clamp(-side, side),
            (wish.y * end).clamp(self.range[0], self.range[1]) * end,
            0.0,
        )
    }

    /// From the hand to the racket, s.
    pub fn toss_time(&self) -> f64 {
        let [hand, top, hit] = self.toss;
        (2.0 * (top - hand) / GRAVITY).sqrt() + (2.0 * (top - hit) / GRAVITY).sqrt()
    }

    /// The ball, `t` into the toss of `server`. It stays behind the end line.
    pub fn tossed(&self, server: &Player, t: f64) -> Motion {
        let [hand, top, _] = self.toss;
        let rise = (2.0 * GRAVITY * (top - hand)).sqrt();
        let position = server.position
            + Vec3::new(
                -0.2 * server.end,
                -0.28 * server.end,
                hand + rise * t - GRAVITY * t * t / 2.0,
            );
        Motion {
            position,
            velocity: Vec3::z() * (rise - GRAVITY * t),
            ..Motion::default()
        }
    }
}
