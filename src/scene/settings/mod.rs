//! The value of every parameter, in typed groups that follow the keys.

mod ball;
mod net;
mod other;
mod pitch;
mod play;
mod solid;
mod start;
mod surroundings;

pub use ball::{ArcadeSettings, BallSettings, DiscSettings, LatticeSettings, SkinSettings};
pub use net::{NetSettings, NettingSettings};
pub use other::OtherSettings;
pub use pitch::{GoalSettings, KeeperSettings, WallSettings};
pub use play::{PlaySettings, PlayerSettings};
pub use solid::{MountSettings, SolidSettings};
pub use start::{CrowdSettings, LaunchSettings, StrikerSettings};
pub use surroundings::{AeroSettings, AirSettings, GroundSettings};

use crate::scene::group::prelude::*;
use crate::scene::{Items, List, Venue};

group! {
    /// The value of every parameter. Change one through [`Scene::set`](super::Scene::set).
    Settings {
        /// How long the run lasts.
        duration: f64 = 3.0 => "duration", "s", number([1e-4, 3600.0], [0.01, 10.0]), Restart, [];
        /// The acceleration of free fall.
        gravity: f64 = 9.81 => "gravity", "m/s²", number([0.0, 300.0], [0.0, 25.0]), Live, [];
        /// The seed of all that is random: gusts, knuckling, a crowd, a sweep's scatter and the players.
        seed: u64 = 0 => "seed", "", whole([0.0, 9e15], [0.0, 100.0]), Restart, [];
        /// A pitch has a goal and a wall; an open venue is ground alone. Each brings its own ball, surface and starting place.
        venue: Venue = Venue::Pitch => "venue", "", Kind::Choice(Venue::WORDS), Restart, [], implies Venue;
        /// More balls, each with a position, and perhaps a velocity, a spin and a kind of its own.
        others: Items<OtherSettings> = Items::default() => "others", "", Kind::List(List::Others), Restart, [Many];
        /// Your own obstacles: fixed, driven or free.
        solids: Items<SolidSettings> = Items::default() => "solids", "", Kind::List(List::Solids), Restart, [Physical];
        /// Your own nets, each hung between four corners.
        nets: Items<NetSettings> = Items::default() => "nets", "", Kind::List(List::Nets), Restart, [Physical];
    }
    parts {
        /// `ball.*`
        pub ball: BallSettings,
        /// `launch.*`
        pub launch: LaunchSettings,
        /// `striker.*`
        pub striker: StrikerSettings,
        /// `crowd.*`
        pub crowd: CrowdSettings,
        /// `air.*`
        pub air: AirSettings,
        /// `aero.*`
        pub aero: AeroSettings,
        /// `ground.*`
        pub ground: GroundSettings,
        /// `wall.*`
        pub wall: WallSettings,
        /// `keeper.*`
        pub keeper: KeeperSettings,
        /// `goal.*`
        pub goal: GoalSettings,
        /// `net.*`
        pub net: NettingSettings,
        /// `lattice.*`
        pub lattice: LatticeSettings,
        /// `arcade.*`
        pub arcade: ArcadeSettings,
        /// `disc.*`
        pub disc: DiscSettings,
        /// `play.*`
        pub play: PlaySettings,
        /// `solver.*`
        pub solver: SolverSettings,
        /// `export.*`
        pub export: ExportSettings,
        /// The scene is being set up for a match.
        pub(super) is_match: bool,
    }
}

group! {
    /// `solver.*`
    SolverSettings {
        /// Multiplies the step that the solver picks for itself. Above 1 it may diverge.
        step_scale: f64 = 1.0 => "step_scale", "", number([0.01, 10.0], [0.1, 1.0]), Live, [];
        /// Whether a shell whose skin is calm goes on as a rigid body, until something comes near.
        sleep: bool = true => "sleep", "", Kind::Flag, Live, [Shell];
    }
}

group! {
    /// `export.*`
    ExportSettings {
        /// Frames for each simulated second in an export. It never changes the physics.
        fps: f64 = 100.0 => "fps", "1/s", number([0.01, 1e6], [10.0, 1e4]), Restart, [];
    }
}

impl Settings {
    /// The kind of ball that one of `others` is.
    pub fn ball_of<'a>(&'a self, other: &'a OtherSettings) -> &'a BallSettings {
        other.ball.as_deref().unwrap_or(&self.ball)
    }
}
