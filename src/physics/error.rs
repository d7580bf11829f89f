//! Why a world cannot be built or stepped.

use super::Name;

/// Why a world cannot be built or stepped.
#[derive(Debug, Clone, Copy, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message explains its fields")]
pub enum Error {
    /// A quantity that means nothing, such as a negative mass or a position that is not a number.
    #[error("{what} must be {rule}")]
    Invalid {
        what: &'static str,
        rule: &'static str,
    },
    /// More of something than can be run.
    #[error("{count} {what} are past the limit of {limit}")]
    TooMany {
        what: &'static str,
        count: usize,
        limit: usize,
    },
    /// Pumping would stretch the skin without end.
    #[error("the skin is too soft to hold this pressure, and needs {needed} N/m")]
    SkinTooSoft { needed: f64 },
    /// No standard linear solid loses so much with this relaxation time.
    #[error("with this relaxation time the skin's loss tangent can be at most {most}")]
    LossTooHigh { most: f64 },
    /// It would leave the skin too little of the ball's mass.
    #[error("the valve may have at most half of the ball's mass, {most} kg")]
    ValveTooHeavy { most: f64 },
    /// A ball's model has no law for something else in the world.
    #[error("the model of ball {ball} has no law for {what}")]
    NoLaw { ball: usize, what: &'static str },
    /// A rigid ball that is not round meets only fixed solids and nets.
    #[error("ball {ball} is rigid and oval, and has no law for another ball or a solid that moves")]
    OvalInCompany { ball: usize },
    /// Two balls overlap at the start.
    #[error("ball {ball} starts inside ball {other}")]
    StartsInBall {
        ball: usize,
        other: usize,
        /// The sum of their radii, m.
        least_distance: f64,
    },
    /// A ball overlaps a solid at the start.
    #[error("ball {ball} starts inside `{solid}`")]
    StartsInSolid {
        ball: usize,
        solid: Name,
        /// How far the ball reaches toward it, m.
        radius: f64,
    },
    /// A ball has twine inside it at the start.
    #[error("ball {ball} starts tangled in the net `{net}`")]
    StartsInNet { ball: usize, net: Name },
    /// A free solid overlaps another at the start.
    #[error("the free solid `{solid}` starts inside `{other}`")]
    SolidsOverlap { solid: Name, other: Name },
    /// Its springs or dampers would need a step under a microsecond.
    #[error("the mount of `{solid}` is too stiff, or too damped, for its mass and inertia")]
    MountTooStiff { solid: Name },
    /// A solid cannot be put where a ball is.
    #[error("the solid `{solid}` would be put on ball {ball}; place it clear, and drive it there")]
    Occupied { solid: Name, ball: usize },
    /// Only a driven or a free solid can be moved.
    #[error("the solid `{solid}` is fixed")]
    Fixed { solid: Name },
    /// Solids that do not yield leave a ball no room.
    #[error("ball {ball} was crushed between solids at t = {t:.6} s")]
    Crushed { ball: usize, t: f64 },
    /// The numbers can no longer be trusted.
    #[error("the run diverged at t = {t:.6} s: {symptom}")]
    Diverged {
        t: f64,
        symptom: Symptom,
        /// The one that it ran with.
        step_scale: f64,
    },
}

/// How a divergence showed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each has its message")]
pub enum Symptom {
    #[error("the ball was torn apart")]
    TornBall,
    #[error("the net was torn apart")]
    TornNet,
    #[error("a solid was flung away")]
    FlungSolid,
    #[error("the balls jammed")]
    Jam,
    #[error("energy came from nowhere")]
    EnergyGain,
}

/// The result of anything that can fail with an [`Error`].
pub type Result<T> = std::result::Result<T, Error>;

/// Makes sure that each of `values` is a number above 0.
pub fn positive(what: &'static str, values: &[f64]) -> Result<()> {
    require(what, "above 0", values, |value| value > 0.0)
}

/// Makes sure that each of `values` is a number of 0 or more.
pub fn not_negative(what: &'static str, values: &[f64]) -> Result<()> {
    require(what, "0 or more", values, |value| value >= 0.0)
}

/// Makes sure that each of `values` is a number.
pub fn finite(what: &'static str, values: &[f64]) -> Result<()> {
    require(what, "finite", values, |_| true)
}

fn require(
    what: &'static str,
    rule: &'static str,
    values: &[f64],
    holds: impl Fn(f64) -> bool,
) -> Result<()> {
    let is_valid = |&value: &f64| value.is_finite() && holds(value);
    (values.iter().all(is_valid).then_some(())).ok_or(Error::Invalid { what, rule })
}

/// Makes sure that there are at most `limit` of something.
pub fn at_most(what: &'static str, count: usize, limit: usize) -> Result<()> {
    (count <= limit)
        .then_some(())
        .ok_or(Error::TooMany { what, count, limit })
}

/// Makes sure that `text` will do as a name.
pub fn named(text: &str) -> Result<Name> {
    Name::new(text).ok_or(Error::Invalid {
        what: "a name",
        rule: "at most 40 bytes long",
    })
}
