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
    /// Drag along the surface over the normal force, for a ball that digs in.
    pub ploughing: f64,
    /// Multiplies a rigid ball's restitution.
    pub liveliness: f64,
    /// What a soft ball sinks into; `None` is unyielding.
    pub bed: Option<Bed>,
}

/// The normal force, N, at which a ball has dug in halfway: far above its weight, and far
/// below the force of a bounce.
const HALF_PLOUGHING_LOAD: f64 = 100.0;

impl Material {
    /// The plate of the published impact tests.
    pub const STEEL: Self = Self {
        name: "steel",
        friction: 0.6,
        rolling: 0.01,
        ploughing: 0.0,
        liveliness: 1.0,
        bed: None,
    };
    /// As hard as steel to a ball, and rougher. Assumed.
    pub const CONCRETE: Self = Self {
        name: "concrete",
        friction: 0.75,
        rolling: 0.015,
        ..Self::STEEL
    };
    /// Fitted to the middle of FIFA's rebound, roll and angled-bounce ranges.
    pub const TURF: Self = Self {
        name: "turf",
        friction: 0.7,
        rolling: 0.075,
        ploughing: 0.36,
        liveliness: 0.7,
        bed: Some(Bed {
            stiffness: 8e6,
            damping: 1.5e4,
        }),
    };
    /// The ball skids on. Assumed.
    pub const WET_TURF: Self = Self {
        name: "wet-turf",
        friction: 0.35,
        rolling: 0.085,
        ploughing: 0.2,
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

    /// The ploughing coefficient under a normal force of `load` N.
    pub fn ploughing_under(&self, load: f64) -> f64 {
        self.ploughing * load * load / (load * load + HALF_PLOUGHING_LOAD * HALF_PLOUGHING_LOAD)
    }
}
