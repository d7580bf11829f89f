//! A command's scene with its `--set` keys, and the refusal of those that would do nothing.

use std::path::{Path, PathBuf};

use clap::Args;

use super::{Uses, complain};
use crate::{Result, Scene};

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

    /// The scene with the changes, if each has an effect on a command that `uses` so much of it.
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

    /// For a command that tests its ball alone.
    pub fn ball(&self) -> Result<Scene> {
        let (scene, keys) = self.base()?;
        (Uses::NEITHER.check(&keys, [&scene])).map_err(|error| error.within("--set"))?;
        for key in keys.iter().filter(|key| !Scene::bears_on_ball(key)) {
            complain(format_args!(
                "note: `{key}` has no effect, as the ball is tested by itself"
            ));
        }
        Ok(scene)
    }

    /// For a command that varies it, and so checks the keys itself.
    pub fn base(&self) -> Result<(Scene, Vec<String>)> {
        self.changes.base(&self.scene)
    }
}

/// Applies `--fps`, if it is given.
pub fn set_fps(scene: &mut Scene, fps: Option<String>) -> Result<()> {
    scene
        .assign(&Vec::from_iter(fps.map(|fps| format!("export.fps={fps}"))))
        .map_err(|error| error.within("--fps"))
}
