//! The places where a ball is played.

pub mod court;
pub mod cue_table;
pub mod keeper;
pub mod pitch;

use super::contact::{Material, Obstacle, Part, Shape};
use crate::Vec3;
use court::Court;
use cue_table::CueTable;

/// From the floor to the playing surface of every table, m.
pub const TABLE_HEIGHT: f64 = 0.76;
/// Of a table's top, m. Assumed.
const TABLE_THICKNESS: f64 = 0.04;

choice! {
    /// Where the ball is played.
    Venue {
        /// A goal with its net, and a wall.
        Pitch = "pitch",
        /// Ground alone.
        Open = "open",
        /// A table with its net, over a floor.
        TableTennis = "table-tennis",
        /// A singles court with its net.
        Tennis = "tennis",
        /// A nine-foot table.
        Pool = "pool",
        /// A full-size table.
        Snooker = "snooker",
    }
}

choice! {
    /// What became of a shot.
    Outcome {
        /// The whole ball crossed the line, whatever it touched first.
        Goal = "goal",
        /// It hit the wall and did not go in.
        Wall = "wall",
        /// It hit a post or the bar and did not go in.
        Woodwork = "woodwork",
        /// It crossed the line beside the goal.
        Wide = "wide",
        /// It crossed the line above the bar.
        Over = "over",
        /// The keeper reached it.
        Saved = "saved",
        /// It had not crossed the line when the run ended, or on a court it fell on its own side.
        Short = "short",
        /// It first landed in the far half of the court or table.
        In = "in",
        /// It bounced once on each half of the table, and cleared the net between.
        Serve = "serve",
        /// A serve that touched the net.
        Let = "let",
        /// The net stopped it.
        Net = "net",
        /// It landed outside.
        Out = "out",
    }
}

impl Outcome {
    /// Whether the player got what such a shot is for.
    pub fn is_good(self) -> bool {
        matches!(self, Self::Goal | Self::In | Self::Serve)
    }
}

impl Venue {
    /// Its lines and net, if it is played across one.
    pub fn court(self) -> Option<Court> {
        match self {
            Self::TableTennis => Some(Court::TABLE_TENNIS),
            Self::Tennis => Some(Court::TENNIS),
            _ => None,
        }
    }

    /// Its cushions and pockets, if it has any.
    pub fn cue_table(self) -> Option<CueTable> {
        match self {
            Self::Pool => Some(CueTable::POOL),
            Self::Snooker => Some(CueTable::SNOOKER),
            _ => None,
        }
    }

    /// Half the width and half the length of its table top, m, if it has one.
    pub fn table_top(self) -> Option<[f64; 2]> {
        match self {
            Self::TableTennis => Some(Court::TABLE_TENNIS.half_size),
            _ => self
                .cue_table()
                .map(|table| table.half_size.map(|half| half + cue_table::RAIL_WIDTH)),
        }
    }

    /// Its fixed solids, the playing `surface` first.
    pub fn obstacles(self, surface: Option<Material>) -> Vec<Obstacle> {
        let piece = |part, shape, material| Obstacle {
            part,
            shape,
            material,
        };
        let mut obstacles = match (surface, self.table_top()) {
            (None, _) => Vec::new(),
            (Some(surface), None) => {
                vec![piece(Part::Ground, Shape::Ground { level: 0.0 }, surface)]
            }
            (Some(surface), Some([x, y])) => {
                let top = Shape::Block {
                    low: Vec3::new(-x, -y, -TABLE_THICKNESS),
                    high: Vec3::new(x, y, 0.0),
                };
                let floor = Shape::Ground {
                    level: -TABLE_HEIGHT,
                };
                vec![
                    piece(Part::Ground, top, surface),
                    piece(Part::Floor, floor, Material::FLOOR),
                ]
            }
        };
        if self == Self::Pitch {
            obstacles.extend(pitch::woodwork());
        }
        obstacles.extend(self.court().into_iter().flat_map(Court::net));
        obstacles.extend(self.cue_table().into_iter().flat_map(CueTable::cushions));
        obstacles
    }
}
