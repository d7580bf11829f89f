//! What a surface is made of.

/// A bed of springs and dashpots under a soft ball's skin.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Bed {
    /// Pa for each metre that the skin sinks.
    pub stiffness: f64,
    /// Pa for each m/s at which it sinks.
    pub damping: f64,
}

/// How a surface gives, grips and drags.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Material {
    /// The `surface` of a bounce.
    pub name: &'static str,
    /// Coulomb's coefficient.
    pub friction: f64,
    /// A rolling ball slows by this share of the normal force over its mass.
    pub rolling: f64,
    /// Drag along the surface over the normal force, for a fast ball that digs in.
    pub ploughing: f64,
    /// The share of friction's impulse that lifts a ball, as it skids up the grass that it has piled.
    pub ramp: f64,
    /// Multiplies a rigid ball's restitution.
    pub liveliness: f64,
    /// Adds to that for a fast, glancing ball, which a court or a pitch throws up more steeply.
    pub glancing_gain: f64,
    /// In place of a rigid ball's own restitution, where the surface does all the springing.
    pub restitution: Option<f64>,
    /// Whether a ball that lies on it stays down when it is knocked.
    pub holds: bool,
    /// Whether it is so much softer than any ball that it dents none, as loose netting is.
    pub gives_way: bool,
    /// What a soft ball sinks into; `None` is unyielding.
    pub bed: Option<Bed>,
}

impl Material {
    /// The plate of the published impact tests.
    pub const STEEL: Self = Self {
        name: "steel",
        friction: 0.6,
        rolling: 0.01,
        ploughing: 0.0,
        ramp: 0.0,
        liveliness: 1.0,
        glancing_gain: 0.0,
        restitution: None,
        holds: false,
        gives_way: false,
        bed: None,
    };
    /// As hard as steel to a ball, and rougher. Assumed.
    pub const CONCRETE: Self = Self {
        name: "concrete",
        friction: 0.75,
        rolling: 0.015,
        ..Self::STEEL
    };
    /// Fitted to FIFA's rebound, roll and angled-bounce ranges.
    pub const TURF: Self = Self {
        name: "turf",
        friction: 1.0,
        rolling: 0.075,
        ploughing: 0.1,
        liveliness: 0.7,
        bed: Some(Bed {
            stiffness: 8e6,
            damping: 1.5e4,
        }),
        ..Self::STEEL
    };
    /// The ball skids on. Assumed.
    pub const WET_TURF: Self = Self {
        name: "wet-turf",
        friction: 0.35,
        rolling: 0.085,
        ..Self::TURF
    };
    /// Fitted to the median bounces of a tracked match ball. Its rolling is assumed, within FIFA's range.
    pub const MATCH_GRASS: Self = Self {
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
        ..Self::TURF
    };
    /// Posts and bar.
    pub const WOODWORK: Self = Self {
        name: "woodwork",
        friction: 0.4,
        ..Self::STEEL
    };
    /// A defender's body. Assumed.
    pub const WALL: Self = Self {
        name: "wall",
        liveliness: 0.5,
        bed: Some(Bed {
            stiffness: 1e6,
            damping: 2e4,
        }),
        ..Self::STEEL
    };

    /// A hard court. The courts' friction and glancing restitution are from Cross.
    pub const HARD: Self = Self {
        name: "hard",
        friction: 0.63,
        rolling: 0.02,
        glancing_gain: 0.085,
        ..Self::STEEL
    };
    /// A clay court.
    pub const CLAY: Self = Self {
        name: "clay",
        friction: 0.8,
        rolling: 0.04,
        glancing_gain: 0.23,
        ..Self::STEEL
    };
    /// A grass court.
    pub const GRASS: Self = Self {
        name: "grass",
        friction: 0.53,
        rolling: 0.05,
        liveliness: 0.9,
        glancing_gain: 0.11,
        ..Self::STEEL
    };
    /// A table-tennis table (Conti et al. 2026).
    pub const TABLE: Self = Self {
        name: "table",
        friction: 0.25,
        ..Self::STEEL
    };
    /// Under a table. Assumed.
    pub const FLOOR: Self = Self {
        name: "floor",
        friction: 0.5,
        rolling: 0.02,
        liveliness: 0.9,
        ..Self::STEEL
    };
    /// The mesh of a court's net. Assumed.
    pub const NETTING: Self = Self {
        name: "net",
        friction: 0.8,
        restitution: Some(0.05),
        gives_way: true,
        ..Self::STEEL
    };
    /// Its cord and posts. Assumed.
    pub const CORD: Self = Self {
        friction: 0.4,
        restitution: Some(0.25),
        ..Self::NETTING
    };
    /// A pool table's bed (Alciatore).
    pub const CLOTH: Self = Self {
        name: "cloth",
        friction: 0.2,
        restitution: Some(0.5),
        holds: true,
        ..Self::STEEL
    };
    /// A snooker table's (Mathavan et al. 2009).
    pub const BAIZE: Self = Self {
        name: "baize",
        friction: 0.212,
        rolling: 0.0128,
        ..Self::CLOTH
    };
    /// Mathavan et al. 2010.
    pub const CUSHION: Self = Self {
        name: "cushion",
        friction: 0.14,
        restitution: Some(0.98),
        ..Self::STEEL
    };
}
