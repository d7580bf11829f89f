//! What the venues are made of.

use crate::physics::solid::{Bed, Material};

choice! {
    /// What the ground is made of.
    Ground {
        /// A professional pitch.
        MatchGrass = "match-grass",
        /// Dry artificial turf, as FIFA tests it.
        Turf = "turf",
        /// The same, wet.
        WetTurf = "wet-turf",
        /// A test plate.
        Steel = "steel",
        /// A yard.
        Concrete = "concrete",
        /// A hard court.
        Hard = "hard",
        /// A clay court.
        Clay = "clay",
        /// A grass court.
        Grass = "grass",
        /// A table-tennis table.
        Table = "table",
        /// A pool table.
        Cloth = "cloth",
        /// A snooker table.
        Baize = "baize",
        /// A sports floor, or a board.
        Wood = "wood",
        /// No ground.
        None = "none",
    }
}

impl Ground {
    /// The words for what a solid can be made of: all but the last, `none`.
    pub const SURFACES: &[&str] = Self::WORDS.split_at(Self::None as usize).0;

    /// Its material, if there is any.
    pub fn material(self) -> Option<Material> {
        match self {
            Self::MatchGrass => Some(MATCH_GRASS),
            Self::Turf => Some(TURF),
            Self::WetTurf => Some(WET_TURF),
            Self::Steel => Some(Material::STEEL),
            Self::Concrete => Some(CONCRETE),
            Self::Hard => Some(HARD),
            Self::Clay => Some(CLAY),
            Self::Grass => Some(GRASS),
            Self::Table => Some(TABLE),
            Self::Cloth => Some(CLOTH),
            Self::Baize => Some(BAIZE),
            Self::Wood => Some(WOOD),
            Self::None => None,
        }
    }
}

/// As hard as steel to a ball, and rougher. Assumed.
pub const CONCRETE: Material = Material {
    name: "concrete",
    friction: 0.75,
    rolling: 0.015,
    ..Material::STEEL
};
/// A gym's boards. Assumed.
pub const WOOD: Material = Material {
    name: "wood",
    friction: 0.5,
    rolling: 0.012,
    ..Material::STEEL
};
/// Fitted to FIFA's rebound, roll and angled-bounce ranges.
pub const TURF: Material = Material {
    name: "turf",
    friction: 1.0,
    rolling: 0.075,
    ploughing: 0.1,
    liveliness: 0.7,
    bed: Some(Bed {
        stiffness: 8e6,
        damping: 1.5e4,
    }),
    ..Material::STEEL
};
/// The ball skids on. Assumed.
pub const WET_TURF: Material = Material {
    name: "wet-turf",
    friction: 0.35,
    rolling: 0.085,
    ..TURF
};
/// Fitted to the median bounces of a tracked match ball. Its rolling is assumed, within FIFA's range.
pub const MATCH_GRASS: Material = Material {
    name: "match-grass",
    friction: 0.28,
    rolling: 0.09,
    ploughing: 0.11,
    ramp: 0.17,
    liveliness: 0.67,
    glancing_gain: 0.2,
    bed: Some(Bed {
        stiffness: 8e6,
        damping: 1.5e4,
    }),
    ..TURF
};
/// Posts and bar.
pub const WOODWORK: Material = Material {
    name: "woodwork",
    friction: 0.4,
    ..Material::STEEL
};
/// A defender's body. Assumed.
pub const WALL: Material = Material {
    name: "wall",
    liveliness: 0.5,
    bed: Some(Bed {
        stiffness: 1e6,
        damping: 2e4,
    }),
    ..Material::STEEL
};

/// A hard court. The courts' friction and glancing restitution are from Cross.
pub const HARD: Material = Material {
    name: "hard",
    friction: 0.63,
    rolling: 0.02,
    glancing_gain: 0.085,
    ..Material::STEEL
};
/// A clay court.
pub const CLAY: Material = Material {
    name: "clay",
    friction: 0.8,
    rolling: 0.04,
    glancing_gain: 0.23,
    ..Material::STEEL
};
/// A grass court.
pub const GRASS: Material = Material {
    name: "grass",
    friction: 0.53,
    rolling: 0.05,
    liveliness: 0.9,
    glancing_gain: 0.11,
    ..Material::STEEL
};
/// A table-tennis table (Conti et al. 2026).
pub const TABLE: Material = Material {
    name: "table",
    friction: 0.25,
    ..Material::STEEL
};
/// Under a table. Assumed.
pub const FLOOR: Material = Material {
    name: "floor",
    friction: 0.5,
    rolling: 0.02,
    liveliness: 0.9,
    ..Material::STEEL
};
/// The mesh of a court's net. Assumed.
pub const NETTING: Material = Material {
    name: "net",
    friction: 0.8,
    restitution: Some(0.05),
    ..Material::STEEL
};
/// Its cord and posts. Assumed.
pub const CORD: Material = Material {
    friction: 0.4,
    restitution: Some(0.25),
    ..NETTING
};
/// A pool table's bed (Alciatore).
pub const CLOTH: Material = Material {
    name: "cloth",
    friction: 0.2,
    restitution: Some(0.5),
    holds: true,
    ..Material::STEEL
};
/// A snooker table's (Mathavan et al. 2009).
pub const BAIZE: Material = Material {
    name: "baize",
    friction: 0.212,
    rolling: 0.0128,
    ..CLOTH
};
/// Mathavan et al. 2010.
pub const CUSHION: Material = Material {
    name: "cushion",
    friction: 0.14,
    restitution: Some(0.98),
    ..Material::STEEL
};
