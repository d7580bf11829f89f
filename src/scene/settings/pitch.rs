//! The keys of what stands on a pitch.

use crate::scene::group::prelude::*;

group! {
    /// `wall.*`
    WallSettings {
        /// How many defenders stand in the wall; 0 for none.
        players: u32 = 4 => "players", "", whole([0.0, 11.0], [0.0, 8.0]), Restart, [];
        /// From the ball, toward the middle of the goal.
        distance: f64 = 9.15 => "distance", "m", number([1.0, 100.0], [3.0, 20.0]), Restart, [Wall];
        /// Of the wall's middle from that line, to the kicker's right.
        offset: f64 = 0.0 => "offset", "m", number([-20.0, 20.0], [-4.0, 4.0]), Restart, [Wall];
        /// To the top of the defenders' heads. Raise it for a wall that jumps.
        height: f64 = 1.85 => "height", "m", number([1.0, 3.0], [1.5, 2.5]), Restart, [Wall];
    }
}

group! {
    /// `keeper.*`
    KeeperSettings {
        /// Whether a keeper parries the shots that come within reach.
        enabled: bool = false => "enabled", "", Kind::Flag, Restart, [];
        /// Where the keeper stands, from the middle of the goal.
        x: f64 = 0.0 => "x", "m", number([-3.66, 3.66], [-3.0, 3.0]), Restart, [Keeper];
        /// From the kick until the keeper moves. A wall hides the ball for much of it.
        reaction_time: f64 = 0.5 => "reaction_time", "s", number([0.0, 10.0], [0.1, 1.0]), Restart, [Keeper];
        /// From the keeper's chest, without moving.
        reach: f64 = 1.1 => "reach", "m", number([0.0, 10.0], [0.5, 2.0]), Restart, [Keeper];
        /// How fast that reach grows once the keeper moves.
        speed: f64 = 2.5 => "speed", "m/s", number([0.0, 20.0], [0.0, 6.0]), Restart, [Keeper];
    }
}

group! {
    /// The goal's size: `goal.*`, and `net.depth`.
    GoalSettings {
        /// Between the insides of the posts.
        width: f64 = 7.32 => "goal.width", "m", number([0.5, 30.0], [2.0, 8.0]), Restart, [];
        /// From the ground to the underside of the bar.
        height: f64 = 2.44 => "goal.height", "m", number([0.5, 10.0], [1.0, 3.0]), Restart, [];
        /// From the goal line to the back of the net.
        net_depth: f64 = 2.0 => "net.depth", "m", number([0.5, 5.0], [1.0, 3.0]), Restart, [];
    }
}
