//! A command's scene with its `--set` keys, and the refusal of those that would do nothing.

use std::path::{Path, PathBuf};

use clap::Args;
use kicklab::scene::replaces;
use kicklab::{Error, Result, Scene};

use super::complain;

#[derive(Args)]
pub struct Changes {
    /// Change a key of the scene; VALUE is JSON or a bare word. Repeatable
    #[arg(long = "set", value_name = "KEY=VALUE")]
    assignments: Vec<String>,
}

impl Changes {
    /// The scene with the changes, and their keys, which may yet have no effect.
    pub fn base(&self, scene: &Path) -> Result<(Scene, Vec<String>)> {
        let mut scene = Scene::open(scene)?;
        let keys = scene
            .assign_unchecked(&self.assignments)
            .map_err(|error| error.within("--set"))?;
        scene
            .notices()
            .iter()
            .for_each(|notice| complain(format_args!("note: {notice}")));
        Ok((scene, keys))
    }

    pub fn applied_to(&self, scene: &Path, uses: Uses) -> Result<Scene> {
        let (scene, keys) = self.base(scene)?;
        uses.check(&keys, [&scene])
            .map_err(|error| error.within("--set"))?;
        Ok(scene)
    }
}

#[derive(Args)]
pub struct Input {
    /// A JSON file, or a name from `kicklab list`
    scene: PathBuf,
    #[command(flatten)]
    changes: Changes,
}

impl Input {
    /// For a command that runs it as it is.
    pub fn scene(&self, uses: Uses) -> Result<Scene> {
        self.changes.applied_to(&self.scene, uses)
    }

    /// For one that varies it.
    pub fn base(&self) -> Result<(Scene, Vec<String>)> {
        self.changes.base(&self.scene)
    }
}

/// The keys that a command reads itself, whatever the scene.
#[derive(Clone, Copy)]
pub struct Uses {
    /// It exports frames.
    pub fps: bool,
    /// It draws scatter, or players' errors.
    pub seed: bool,
}

impl Uses {
    pub const NEITHER: Self = Self {
        fps: false,
        seed: false,
    };
    pub const SEED: Self = Self {
        fps: false,
        seed: true,
    };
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
}

/// Refuses a key that is `set` and then replaced in every run, and seeds that all give one run.
pub fn check_varied<'a>(
    set: &[String],
    varied: impl IntoIterator<Item = &'a str>,
    scenes: impl IntoIterator<Item = &'a Scene>,
) -> Result<()> {
    let is_random = scenes.into_iter().any(Scene::is_random);
    for key in varied {
        if let Some(replaced) = set.iter().find(|set| replaces(key, set)) {
            return Err(
                no_effect(replaced, "--vary replaces it in every run; leave one out")
                    .within("--set"),
            );
        }
        if key == "seed" && !is_random {
            let reason =
                "nothing in these runs is random; set aero.knuckle, air.gust or crowd.balls too";
            return Err(no_effect(key, reason).within("--vary"));
        }
    }
    Ok(())
}

pub fn no_effect(key: &str, reason: &str) -> Error {
    Error::Input(format!("`{key}` has no effect, as {reason}"))
}

pub fn set_fps(scene: &mut Scene, fps: Option<String>) -> Result<()> {
    scene
        .assign(&Vec::from_iter(fps.map(|fps| format!("export.fps={fps}"))))
        .map_err(|error| error.within("--fps"))
}
