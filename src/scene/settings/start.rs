//! The keys that set the balls going.

use crate::Vec3;
use crate::scene::StrikerShape;
use crate::scene::group::prelude::*;

group! {
    /// `launch.*`
    LaunchSettings {
        /// The ball's speed at the start.
        speed: f64 = 0.0 => "speed", "m/s", number([0.0, 150.0], [0.0, 45.0]), Restart, [];
        /// Above the horizontal.
        elevation_deg: f64 = 0.0 => "elevation_deg", "°", number([-90.0, 90.0], [-90.0, 90.0]), Restart, [];
        /// 0 is +y, toward the goal, and 90 is +x, to the kicker's right.
        azimuth_deg: f64 = 0.0 => "azimuth_deg", "°", number([-360.0, 360.0], [-45.0, 45.0]), Restart, [];
        /// Positive curls right.
        sidespin_rps: f64 = 0.0 => "sidespin_rps", "rev/s", number([-300.0, 300.0], [-15.0, 15.0]), Restart, [Spinning];
        /// Positive dips; negative is backspin.
        topspin_rps: f64 = 0.0 => "topspin_rps", "rev/s", number([-300.0, 300.0], [-15.0, 15.0]), Restart, [Spinning];
        /// About the heading; positive is clockwise as the kicker sees it.
        riflespin_rps: f64 = 0.0 => "riflespin_rps", "rev/s", number([-300.0, 300.0], [-15.0, 15.0]), Restart, [Spinning];
        /// The ball's centre at the start.
        position: Vec3 = Vec3::new(0.0, -25.0, 0.11) => "position", "m", vector([-1e4, 1e4], [[-30.0, 30.0], [-50.0, 0.0], [0.0, 5.0]]), Restart, [], implies Position;
        /// The height of the underside, in place of the position's z. Whichever is set later wins.
        clearance: Option<f64> = Some(0.0) => "clearance", "m", optional([0.0, 1e4], [0.0, 5.0]), Restart, [], implies Clearance;
        /// Roll, pitch and yaw of the panels: turns about x, then y, then z.
        orientation_deg: Vec3 = Vec3::zeros() => "orientation_deg", "°", vector([-360.0, 360.0], [[-180.0, 180.0]; 3]), Restart, [];
    }
}

group! {
    /// `striker.*`
    StrikerSettings {
        /// What hits the ball as the run starts: a foot or a head, which need a soft ball, or the sudden blow of a cue or a racket.
        shape: StrikerShape = StrikerShape::None => "shape", "", Kind::Choice(StrikerShape::WORDS), Restart, [], implies Striker;
        /// The striker's speed.
        speed: f64 = 18.6 => "speed", "m/s", number([0.0, 60.0], [0.0, 30.0]), Restart, [Striker];
        /// The mass that takes part in the contact. Unset: 1.6 kg for a foot, 4.5 kg for a head, 0.54 kg for a cue.
        mass: Option<f64> = None => "mass", "kg", optional([0.1, 1e4], [0.5, 8.0]), Restart, [Striker, Pointed];
        /// The radius of its face. Unset: 0.06 m for a foot, 0.09 m for a head.
        radius: Option<f64> = None => "radius", "m", optional([0.01, 1.0], [0.03, 0.15]), Restart, [Soft, Striker];
        /// Its path, above the horizontal.
        elevation_deg: f64 = 0.0 => "elevation_deg", "°", number([-90.0, 90.0], [-90.0, 90.0]), Restart, [Striker];
        /// Its path: 0 is +y and 90 is +x.
        azimuth_deg: f64 = 0.0 => "azimuth_deg", "°", number([-360.0, 360.0], [-45.0, 45.0]), Restart, [Striker];
        /// How far its path passes to the right of the ball's centre. Positive curls the ball left.
        offset_side: f64 = 0.0 => "offset_side", "m", number([-1.0, 1.0], [-0.1, 0.1]), Restart, [Striker, Pointed];
        /// How far its path passes above the ball's centre. Negative gives backspin.
        offset_up: f64 = 0.0 => "offset_up", "m", number([-1.0, 1.0], [-0.15, 0.15]), Restart, [Striker, Pointed];
        /// Its friction on the ball.
        friction: f64 = 0.6 => "friction", "", number([0.0, 2.0], [0.0, 1.2]), Restart, [Striker];
        /// Where the racket's face points, above the horizontal. Unset: along its path. Below the path gives topspin.
        face_elevation_deg: Option<f64> = None => "face_elevation_deg", "°", optional([-90.0, 90.0], [-60.0, 60.0]), Restart, [Racket];
        /// Where the racket's face points: 0 is +y and 90 is +x. Unset: along its path.
        face_azimuth_deg: Option<f64> = None => "face_azimuth_deg", "°", optional([-360.0, 360.0], [-45.0, 45.0]), Restart, [Racket];
        /// The neck's torque for each radian that the head turns. Unset: the head is free.
        neck_stiffness: Option<f64> = None => "neck_stiffness", "N·m/rad", optional([1.0, 1e4], [10.0, 1000.0]), Restart, [Head];
    }
}

group! {
    /// `crowd.*`
    CrowdSettings {
        /// How many more balls are spread evenly over the table.
        balls: u32 = 0 => "balls", "", whole([0.0, 999.0], [0.0, 300.0]), Restart, [];
        /// Their speed, in seeded directions.
        speed: f64 = 0.5 => "speed", "m/s", number([0.0, 20.0], [0.0, 3.0]), Restart, [Crowd];
    }
}
