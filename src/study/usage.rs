//! Refuses a key that was given, and that nothing would use.

use std::path::PathBuf;

use crate::scene::replaces;
use crate::{Error, Result, Scene};

/// The keys that a command reads itself, whatever the scene.
#[derive(Debug, Clone, Copy)]
pub struct Uses {
    /// It exports frames.
    pub fps: bool,
    /// It draws scatter, or players' errors.
    pub seed: bool,
}

impl Uses {
    /// For a command that only runs its scenes.
    pub const NEITHER: Self = Self {
        fps: false,
        seed: false,
    };
    /// For one that draws random numbers.
    pub const SEED: Self = Self {
        fps: false,
        seed: true,
    };
    /// For one that may do anything with them.
    pub const BOTH: Self = Self {
        fps: true,
        seed: true,
    };

    /// For a command that exports frames to these `paths`, if there are any.
    pub fn exporting(paths: &[PathBuf]) -> Self {
        Self {
            fps: !paths.is_empty(),
            seed: false,
        }
    }

    /// Refuses the first of `keys` that neither the command nor any of its `scenes` uses.
    ///
    /// # Errors
    /// Names it, and what it needs.
    pub fn check<'a>(
        self,
        keys: &[String],
        scenes: impl IntoIterator<Item = &'a Scene> + Clone,
    ) -> Result<()> {
        Scene::check_use(keys, scenes.clone())?;
        let is_given = |wanted| keys.iter().any(|key| key == wanted);
        if is_given("export.fps") && !self.fps {
            return Err(no_effect(
                "export.fps",
                "only `run` and `compare` export frames, with --out; leave it out",
            ));
        }
        if is_given("seed") && !self.seed && !scenes.into_iter().any(Scene::takes_seed) {
            return Err(no_effect(
                "seed",
                "there are no air forces, crowd or scatter to seed; leave it out",
            ));
        }
        Ok(())
    }

    /// As [`Uses::check`], for `scenes` that differ in the `varied` keys. Also refuses a key that is
    /// `set` and then replaced in every run, and seeds that all give one run.
    ///
    /// # Errors
    /// Names the first such key.
    pub fn check_varied<'a>(
        self,
        set: &[String],
        varied: &[&str],
        scenes: impl IntoIterator<Item = &'a Scene> + Clone,
    ) -> Result<()> {
        let is_random = scenes.clone().into_iter().any(Scene::is_random);
        for &key in varied {
            if let Some(replaced) = set.iter().find(|set| replaces(key, set)) {
                let reason = "--vary replaces it in every run; leave one out";
                return Err(no_effect(replaced, reason).within("--set"));
            }
            if key == "seed" && !is_random {
                let reason = "nothing in these runs is random; set aero.knuckle, air.gust or crowd.balls too";
                return Err(no_effect(key, reason).within("--vary"));
            }
        }
        let keys = set
            .iter()
            .cloned()
            .chain(varied.iter().map(|&key| key.into()));
        self.check(&Vec::from_iter(keys), scenes)
    }
}

pub(crate) fn no_effect(key: &str, reason: &str) -> Error {
    Error::Input(format!("`{key}` has no effect, as {reason}"))
}
