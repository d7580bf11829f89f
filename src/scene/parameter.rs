//! One row of the parameter table.

use serde_json::{Value, json};

use super::choices::{AeroLaw, BallModel, Ground, StrikerShape, Venue};
use super::{Kind, PARAMETERS, Settings};
use crate::Result;
use crate::error::bad_input;

/// The names of a vector's parts.
pub const AXES: [&str; 3] = ["x", "y", "z"];

/// A value that a scene can set.
#[derive(Debug)]
pub struct Parameter {
    /// Its dotted path in a scene.
    pub key: &'static str,
    /// Empty if it has none.
    pub unit: &'static str,
    /// A sentence or two.
    pub meaning: &'static str,
    /// What it holds, with its limits.
    pub kind: Kind,
    /// When a change acts.
    pub effect: Effect,
    /// All of these must hold for it to matter.
    pub needs: &'static [Need],
    pub(super) read: fn(&Settings) -> Value,
    pub(super) write: fn(&mut Settings, Value) -> serde_json::Result<()>,
}

/// When a change to a parameter acts.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Effect {
    /// At once, in the middle of a run.
    Live,
    /// From the start of a new run.
    Restart,
}

/// Something that a scene must have for a parameter to matter.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[expect(missing_docs, reason = "`wording` says what each is")]
pub enum Need {
    Soft,
    Shell,
    Lattice,
    Rigid,
    Flying,
    Full,
    Striker,
    Air,
    Shear,
    Gusts,
    Constant,
    Measured,
    Grounded,
    Goal,
    Wall,
}

impl Need {
    /// Whether `settings` meet it.
    pub fn is_met(self, settings: &Settings) -> bool {
        match self {
            Self::Soft => settings.model != BallModel::Rigid,
            Self::Shell => settings.model == BallModel::Shell,
            Self::Lattice => settings.model == BallModel::Lattice,
            Self::Rigid => settings.model == BallModel::Rigid,
            Self::Flying => settings.model != BallModel::Lattice,
            Self::Full => settings.fill == 1.0 || settings.model != BallModel::Shell,
            Self::Striker => settings.striker != StrikerShape::None,
            Self::Air => settings.air_enabled,
            Self::Shear => settings.wind_shear > 0.0,
            Self::Gusts => settings.gust > 0.0,
            Self::Constant => settings.aero_law == AeroLaw::Constant,
            Self::Measured => settings.aero_law == AeroLaw::Measured,
            Self::Grounded => settings.ground != Ground::None,
            Self::Goal => settings.venue == Venue::Pitch,
            Self::Wall => settings.wall_players > 0,
        }
    }

    /// The setting that meets it.
    pub fn wording(self) -> &'static str {
        match self {
            Self::Soft => "ball.model=shell or lattice",
            Self::Shell => "ball.model=shell",
            Self::Lattice => "ball.model=lattice",
            Self::Rigid => "ball.model=rigid",
            Self::Flying => "ball.model=shell or rigid",
            Self::Full => "ball.fill=1",
            Self::Striker => "striker.shape=foot or head",
            Self::Air => "air.enabled=true",
            Self::Shear => "air.wind_shear above 0",
            Self::Gusts => "air.gust above 0",
            Self::Constant => "aero.law=constant",
            Self::Measured => "aero.law=measured",
            Self::Grounded => "a ground.surface",
            Self::Goal => "venue=pitch",
            Self::Wall => "wall.players above 0",
        }
    }
}

impl Parameter {
    /// The parameter that `key` names, and which part of it if that is a vector's.
    ///
    /// # Errors
    /// An unknown key, with the nearest known one.
    pub fn find(key: &str) -> Result<(&'static Self, Option<usize>)> {
        let named = |key: &str| PARAMETERS.iter().find(|parameter| parameter.key == key);
        let part = || {
            let (stem, axis) = key.rsplit_once('.')?;
            let vector =
                named(stem).filter(|parameter| matches!(parameter.kind, Kind::Vector { .. }))?;
            Some((vector, Some(AXES.iter().position(|name| *name == axis)?)))
        };
        named(key)
            .map(|whole| (whole, None))
            .or_else(part)
            .ok_or_else(|| {
                let key: String = key.chars().take(80).collect();
                let guess = suggestion(&key, PARAMETERS.iter().map(|parameter| parameter.key));
                bad_input!("unknown key `{key}`; {guess}`kicklab params` lists them all")
            })
    }

    /// Its value in `settings`.
    pub fn value(&self, settings: &Settings) -> Value {
        (self.read)(settings)
    }

    /// The first thing that it needs and `settings` lack.
    pub fn unmet_need(&self, settings: &Settings) -> Option<Need> {
        self.needs
            .iter()
            .copied()
            .find(|need| !need.is_met(settings))
    }

    /// The row as `kicklab params --json` prints it.
    pub fn to_json(&self) -> Value {
        json!({
            "key": self.key,
            "unit": self.unit,
            "default": self.value(&Settings::default()),
            "range": self.kind.limits(),
            "choices": if let Kind::Choice(words) = self.kind { Some(words) } else { None },
            "takes": self.kind.describe(),
            "live": self.effect == Effect::Live,
            "needs": self.needs.iter().map(|need| need.wording()).collect::<Vec<_>>(),
            "meaning": self.meaning,
        })
    }
}

/// Asks whether the likeliest of `known` was meant by `typed`, if any is like it.
pub(super) fn suggestion<'a>(typed: &str, known: impl Iterator<Item = &'a str>) -> String {
    let typed = typed.to_lowercase();
    let likeness = |name: &str| {
        strsim::sorensen_dice(&typed, name)
            + strsim::normalized_damerau_levenshtein(&typed, name) / 2.0
    };
    let likeliest = known.max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
    likeliest
        .filter(|name| likeness(name) > 0.6)
        .map(|name| format!("did you mean `{name}`? "))
        .unwrap_or_default()
}
