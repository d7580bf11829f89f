//! The keys of a match.

use crate::scene::group::prelude::*;
use crate::scene::implied::ERRORS;
use crate::scene::{Level, Style};

group! {
    /// `play.a.*` or `play.b.*`
    PlayerSettings {
        /// How well the player plays. It sets the error and the update time unless they are given.
        level: Level = Level::Intermediate => "level", "", Kind::Choice(Level::WORDS), Restart, [], implies Level;
        /// How the player goes about a point. It sets the five leanings unless they are given.
        style: Style = Style::Balanced => "style", "", Kind::Choice(Style::WORDS), Restart, [], implies Style;
        /// The standard deviation of the direction of a plain stroke by the player.
        error_deg: f64 = ERRORS[0][1] => "error_deg", "°", number([0.0, 30.0], [0.0, 8.0]), Restart, [];
        /// How long the player may take to notice a stroke.
        update_time: f64 = 0.2 => "update_time", "s", number([0.0, 2.0], [0.0, 0.6]), Restart, [];
        /// The player's leaning to attack, and to aim near the lines.
        aggression: f64 = 0.5 => "aggression", "", number([0.0, 1.0], [0.0, 1.0]), Restart, [];
        /// The player's leaning to defend when pressed.
        defence: f64 = 0.5 => "defence", "", number([0.0, 1.0], [0.0, 1.0]), Restart, [];
        /// The player's leaning to come forward.
        net_play: f64 = 0.5 => "net_play", "", number([0.0, 1.0], [0.0, 1.0]), Restart, [];
        /// The player's leaning to bend the ball.
        sidespin: f64 = 0.5 => "sidespin", "", number([0.0, 1.0], [0.0, 1.0]), Restart, [];
        /// The player's leaning to hit hard.
        pace: f64 = 0.5 => "pace", "", number([0.0, 1.0], [0.0, 1.0]), Restart, [];
    }
}

group! {
    /// `play.*`
    PlaySettings {
        /// A match is the best of this many sets of tennis, or games of table tennis. An even number counts as the next odd one.
        best_of: u32 = 3 => "best_of", "", whole([1.0, 9.0], [1.0, 7.0]), Restart, [];
        /// A fresh player's speed about the court.
        run_speed: f64 = 3.8 => "run_speed", "m/s", number([0.0, 20.0], [1.0, 8.0]), Restart, [];
        /// How far from a player the ball can be hit.
        reach: f64 = 1.1 => "reach", "m", number([0.1, 5.0], [0.3, 2.0]), Restart, [];
        /// The share of stamina that each metre run takes. A stroke counts as a metre.
        tiring: f64 = 0.003 => "tiring", "1/m", number([0.0, 1.0], [0.0, 0.05]), Restart, [];
        /// How fast the human player's power meter fills.
        meter_rate: f64 = 1.0 => "meter_rate", "1/s", number([0.05, 20.0], [0.15, 3.0]), Restart, [];
    }
    parts {
        /// Player A.
        pub a: PlayerSettings,
        /// Player B.
        pub b: PlayerSettings,
    }
}
