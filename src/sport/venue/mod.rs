//! The places where a ball is played. Each is a [`Layout`] in a file, and a line in `venues!`.

pub mod court;
pub mod cue_table;
pub mod pitch;

use super::{Ground, Part, Preset, surfaces};
use crate::Vec3;
use crate::physics::solid::Cuboid;
use crate::physics::{Blueprint, Material, Shape, Solid};
use court::Court;
use cue_table::CueTable;
use pitch::Goal;

/// From the floor to the playing surface of every table, m.
pub const TABLE_HEIGHT: f64 = 0.76;
/// Of a table's top, m. Assumed.
const TABLE_THICKNESS: f64 = 0.04;

macro_rules! venues {
    ($($(#[$doc:meta])* $venue:ident = $word:literal => $layout:path,)+) => {
        choice! {
            /// Where the ball is played.
            Venue { $($(#[$doc])* $venue = $word,)+ }
        }

        impl Venue {
            /// What it is.
            pub fn layout(self) -> &'static Layout {
                match self { $(Self::$venue => &$layout,)+ }
            }
        }
    };
}

venues! {
    /// A goal with its net, and a wall.
    Pitch = "pitch" => pitch::PITCH,
    /// Ground alone.
    Open = "open" => OPEN,
    /// A table with its net, over a floor.
    TableTennis = "table-tennis" => court::TABLE_TENNIS,
    /// A singles court with its net.
    Tennis = "tennis" => court::TENNIS,
    /// A nine-foot table.
    Pool = "pool" => cue_table::POOL,
    /// A full-size table.
    Snooker = "snooker" => cue_table::SNOOKER,
}

/// All that makes a venue.
#[derive(Debug)]
pub struct Layout {
    /// The ball that is played there.
    pub ball: Preset,
    /// Its usual surface.
    pub ground: Ground,
    /// Where along y that ball starts, m.
    pub start: f64,
    /// Half the width and half the length of its table top, m; `None` if it is played on the ground.
    pub table_top: Option<[f64; 2]>,
    /// Its lines and net, if it is played across one.
    pub court: Option<Court>,
    /// Its cushions and pockets, if it has any.
    pub cue_table: Option<CueTable>,
    /// Adds what stands on the playing surface, once the balls are there.
    furnish: fn(&Self, &Goal, &mut Blueprint),
}

const OPEN: Layout = Layout {
    ball: Preset::Football,
    ground: Ground::Turf,
    start: -25.0,
    table_top: None,
    court: None,
    cue_table: None,
    furnish: |_, _, _| {},
};

impl Venue {
    /// Its lines and net, if it is played across one.
    pub fn court(self) -> Option<Court> {
        self.layout().court
    }

    /// Its cushions and pockets, if it has any.
    pub fn cue_table(self) -> Option<CueTable> {
        self.layout().cue_table
    }

    /// Half the width and half the length of its table top, m, if it has one.
    pub fn table_top(self) -> Option<[f64; 2]> {
        self.layout().table_top
    }

    /// Adds its solids, nets and sensors to a `blueprint` that has its balls. The playing `surface`
    /// comes first, and a pitch gets this `goal`.
    pub fn furnish(self, blueprint: &mut Blueprint, surface: Option<Material>, goal: &Goal) {
        match (surface, self.table_top()) {
            (None, _) => {}
            (Some(surface), None) => blueprint.solids.push(open_ground(surface)),
            (Some(surface), Some([x, y])) => {
                let top = Cuboid {
                    low: Vec3::new(-x, -y, -TABLE_THICKNESS),
                    high: Vec3::new(x, y, 0.0),
                };
                let floor = Shape::half_space(-TABLE_HEIGHT);
                blueprint.solids.extend([
                    Solid::named(Part::Ground.name(), Shape::of([top]), surface),
                    Solid::named(Part::Floor.name(), floor, surfaces::FLOOR),
                ]);
            }
        }
        (self.layout().furnish)(self.layout(), goal, blueprint);
    }
}

/// An endless playing `surface` at z = 0.
pub fn open_ground(surface: Material) -> Solid {
    Solid::named(Part::Ground.name(), Shape::half_space(0.0), surface)
}
