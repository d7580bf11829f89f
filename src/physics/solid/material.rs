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
    /// Adds to that for a fast, glancing ball, which a rough surface throws up more steeply.
    pub glancing_gain: f64,
    /// In place of a rigid ball's own restitution, where the surface does all the springing.
    pub restitution: Option<f64>,
    /// Whether a ball that lies on it stays down when it is knocked.
    pub holds: bool,
    /// What a soft ball sinks into; `None` is unyielding.
    pub bed: Option<Bed>,
}

impl Material {
    /// A hard, dry plate, as in the published impact tests.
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
        bed: None,
    };
}
