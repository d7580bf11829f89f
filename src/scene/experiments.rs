//! The built-in experiments: the files in `experiments/`, compiled in.

use std::path::Path;

use super::Scene;
use super::parameter::suggestion;
use crate::Result;
use crate::error::bad_input;

macro_rules! experiments {
    ($($name:literal),+ $(,)?) => {
        &[$(($name, include_str!(concat!("../../experiments/", $name, ".json")))),+]
    };
}

/// Each experiment's name and JSON.
pub const EXPERIMENTS: &[(&str, &str)] = experiments![
    "free-kick",
    "roberto-carlos",
    "beckham",
    "knuckleball",
    "flight",
    "spiral",
    "drop-test",
    "impact",
    "underfilled",
    "punctured",
    "buckling",
    "instep-kick",
    "cold-ball",
    "header",
    "turf-bounce",
    "turf-roll",
    "taut-net",
    "five-a-side",
    "rebound-board",
    "crossbar",
    "head-on",
    "stacked-drop",
    "strings",
    "free-throw",
    "header-with-neck",
    "table-tennis",
    "table-tennis-loop",
    "tennis",
    "arcade-tennis",
    "pool",
    "pool-draw",
    "snooker",
    "pool-break",
    "discs",
    "lattice-collapsed",
    "lattice-flat",
    "lattice-pumped",
    "lattice-free-kick",
];

impl Scene {
    /// A built-in experiment.
    ///
    /// # Errors
    /// An unknown name, with the nearest known one.
    pub fn experiment(name: &str) -> Result<Self> {
        let Some((_, text)) = EXPERIMENTS.iter().find(|(known, _)| *known == name) else {
            let guess = suggestion(name, EXPERIMENTS.iter().map(|(known, _)| *known));
            return Err(bad_input!(
                "there is no file or experiment `{name}`; {guess}`kicklab list` names them all"
            ));
        };
        Self::parse(text, Path::new(""))
    }

    /// A scene file, or else a built-in experiment.
    ///
    /// # Errors
    /// As [`Scene::read`] and [`Scene::experiment`].
    pub fn open(name: &Path) -> Result<Self> {
        let is_file = name.extension().is_some() || (name.exists() && !name.is_dir());
        if is_file {
            Self::read(name)
        } else {
            Self::experiment(&name.to_string_lossy())
        }
    }
}
