//! One row of the parameter table.

use serde_json::{Value, json};

use super::{AeroLaw, BallModel, Ground, Kind, PARAMETERS, Scene, Settings, StrikerShape, Venue};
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
    /// Whether it was set, and so no longer follows the keys that imply it.
    pub(super) given: fn(&mut Settings) -> &mut bool,
    pub(super) write_number: fn(&mut Settings, usize, f64),
}

/// When a change to a parameter acts.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Effect {
    /// At once, in the middle of a run.
    Live,
    /// From the start of a new run.
    Restart,
}

/// Each row is a need, the setting that meets it, and the test of that.
macro_rules! needs {
    (|$settings:ident| $($need:ident: $wording:literal => $test:expr,)+) => {
        /// Something that a scene must have for a parameter to matter.
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        pub enum Need {
            $(#[doc = $wording] $need,)+
        }

        impl Need {
            /// Whether `settings` meet it.
            pub fn is_met(self, $settings: &Settings) -> bool {
                use BallModel as Model;
                match self {
                    $(Self::$need => $test,)+
                }
            }

            /// The setting that meets it.
            pub fn wording(self) -> &'static str {
                match self {
                    $(Self::$need => $wording,)+
                }
            }
        }
    };
}

needs! { |settings|
    Soft: "ball.model=shell or lattice" => settings.model.is_soft(),
    Shell: "ball.model=shell" => settings.model == Model::Shell,
    Lattice: "ball.model=lattice" => settings.model == Model::Lattice,
    Rigid: "ball.model=rigid" => settings.model == Model::Rigid,
    Arcade: "ball.model=arcade" => settings.model == Model::Arcade,
    Disc: "ball.model=disc" => settings.model == Model::Disc,
    Flying: "ball.model=shell or rigid" => matches!(settings.model, Model::Shell | Model::Rigid),
    Lifting: "ball.model=shell, rigid or arcade" => matches!(settings.model, Model::Shell | Model::Rigid | Model::Arcade),
    Physical: "ball.model=shell, lattice or rigid" => matches!(settings.model, Model::Shell | Model::Lattice | Model::Rigid),
    Spinning: "a ball.model other than disc" => settings.model != Model::Disc,
    Many: "ball.model=rigid or disc, off the pitch" => settings.model.meets_other_balls() && settings.venue != Venue::Pitch,
    Full: "ball.fill=1" => settings.fill == 1.0 || settings.model != Model::Shell,
    Striker: "a striker.shape" => settings.striker != StrikerShape::None,
    Pointed: "striker.shape=foot, head or cue" => settings.striker != StrikerShape::Racket,
    Racket: "striker.shape=racket" => settings.striker == StrikerShape::Racket,
    Air: "air.enabled=true" => settings.air_enabled,
    Shear: "air.wind_shear above 0" => settings.wind_shear > 0.0,
    Gusts: "air.gust above 0" => settings.gust > 0.0,
    Constant: "aero.law=constant" => settings.aero_law == AeroLaw::Constant,
    Measured: "aero.law=measured" => settings.aero_law == AeroLaw::Measured,
    Grounded: "a ground.surface" => settings.ground != Ground::None,
    Goal: "venue=pitch" => settings.venue == Venue::Pitch,
    CueTable: "venue=pool or snooker" => settings.venue.cue_table().is_some(),
    Crowd: "crowd.balls above 0" => settings.crowd > 0,
    Match: "`kicklab play`" => settings.given.is_match,
    Keeper: "keeper.enabled=true" => settings.keeper,
    Wall: "wall.players above 0" => settings.wall_players > 0,
}

impl Need {
    pub(super) fn refusal(self, key: &str) -> crate::Error {
        bad_input!(
            "`{key}` has no effect on this run, as it needs {}; set that too, or leave it out",
            self.wording()
        )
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

    /// The unit of the one that `key` names; empty if there is none.
    pub(crate) fn unit_of(key: &str) -> &'static str {
        Self::find(key).map_or("", |(parameter, _)| parameter.unit)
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

    /// Refuses it, under the name `key`, if none of the `scenes` uses it.
    /// A zero that asks for none of something, as the default does, is always fine.
    pub(crate) fn check_use<'a>(
        &self,
        key: &str,
        scenes: impl IntoIterator<Item = &'a Scene>,
    ) -> Result<()> {
        let default = self.value(&Settings::default());
        let is_zero = default == 0.0 || default == json!([0.0, 0.0, 0.0]) || default == json!([]);
        let (mut unmet, mut asks_for_none) = (None, is_zero);
        for scene in scenes {
            if scene.uses(self) {
                return Ok(());
            }
            unmet = self.unmet_need(scene.settings());
            asks_for_none &= self.value(scene.settings()) == default;
        }
        unmet
            .filter(|_| !asks_for_none)
            .map_or(Ok(()), |need| Err(need.refusal(key)))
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

/// Whether setting the key `later` leaves nothing of the value that `earlier` was given.
pub fn replaces(later: &str, earlier: &str) -> bool {
    let is_part = earlier
        .strip_prefix(later)
        .is_some_and(|rest| rest.starts_with('.'));
    later == earlier
        || is_part
        || matches!(
            (later, earlier),
            ("launch.position" | "launch.position.z", "launch.clearance")
                | ("launch.clearance", "launch.position.z")
        )
}

/// Makes sure that none of the varied `keys` replaces one before it.
pub(crate) fn check_distinct(keys: &[&str]) -> Result<()> {
    for (place, later) in keys.iter().enumerate() {
        match keys[..place]
            .iter()
            .find(|earlier| replaces(later, earlier))
        {
            Some(earlier) if earlier == later => {
                return Err(bad_input!("`{later}` is varied twice; keep one"));
            }
            Some(earlier) => {
                return Err(bad_input!(
                    "`{later}` replaces `{earlier}` in every run; vary one of them"
                ));
            }
            None => {}
        }
    }
    Ok(())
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
