//! Runs a scene, and keeps or exports what came out.

mod columns;
mod export;
mod simulation;
mod summary;

pub use columns::{COLUMNS, Column};
pub use export::{Export, write_whole};
pub use simulation::Simulation;
pub use summary::Summary;

use crate::physics::{Frame, Model, State};
use crate::{Result, Scene};

/// A finished run, in memory. To keep memory flat on a long one, use [`Export`].
#[derive(Debug, Clone, PartialEq)]
pub struct Recording {
    /// What was run.
    pub scene: Scene,
    /// One for each 1/`export.fps` seconds, from t = 0.
    pub frames: Vec<Frame>,
    /// What it came to.
    pub summary: Summary,
}

impl Recording {
    /// Runs `scene`.
    ///
    /// # Errors
    /// As [`Simulation::new`] and [`Simulation::step`].
    pub fn of(scene: &Scene) -> Result<Self> {
        let mut frames = Vec::new();
        let summary = Simulation::new(scene)?.for_each_frame(|frame, _, _| {
            frames.push(*frame);
            Ok(())
        })?;
        Ok(Self {
            scene: scene.clone(),
            frames,
            summary,
        })
    }
}

impl Scene {
    /// Writes the scene as JSON, with every key.
    ///
    /// # Errors
    /// A name that does not end in `.json`, or a file that cannot be written.
    pub fn save(&self, path: &std::path::Path) -> Result<()> {
        if !path
            .extension()
            .is_some_and(|extension| extension.eq_ignore_ascii_case("json"))
        {
            return Err(crate::error::bad_input!(
                "{}: a scene is JSON; end the name in .json",
                path.display()
            ));
        }
        write_whole(path, |out| writeln!(out, "{:#}", self.to_json()))
    }
}

impl Simulation {
    /// Runs to the end, and shows `visit` a frame every 1/`export.fps` seconds.
    ///
    /// # Errors
    /// As [`Simulation::step`], and whatever `visit` returns.
    pub fn for_each_frame(
        &mut self,
        mut visit: impl FnMut(&Frame, &Model, &State) -> Result<()>,
    ) -> Result<Summary> {
        let (fps, duration) = (self.settings().fps, self.settings().duration);
        // The margins keep a frame that falls on the start or the end from being rounded away.
        for index in
            (self.state().time() * fps - 1e-6).ceil() as u64..=(duration * fps + 1e-6) as u64
        {
            let t = (index as f64 / fps).min(duration);
            let (model, state) = self.look_at(t)?;
            let mut frame = model.checked_frame(&state)?;
            frame.motion.t = t;
            visit(&frame, model, &state)?;
        }
        self.finish()
    }
}
