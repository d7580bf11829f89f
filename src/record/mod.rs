//! Runs a scene, and keeps or exports what came out.

mod columns;
mod export;
pub mod import;
mod numbers;
mod progress;
mod results;
pub(crate) mod sidecar;
mod simulation;
mod summary;
pub(crate) mod table;
pub(crate) mod whole_file;

pub use crate::scene::file::extension;
pub use columns::{COLUMNS, Column};
pub use export::{Arrays, Export, FORMATS, Labelled};
pub use numbers::{figures, fixed};
pub use progress::Progress;
pub use results::Results;
pub use simulation::Simulation;
pub use summary::{End, SolidMotion, Summary};
pub use table::TABLE_FORMATS;
pub use whole_file::{discard_unfinished_files, refuse_inputs, write_whole};

use std::collections::BTreeMap;

use crate::physics::{Frame, SolidId};
use crate::sport::{Arena, ArenaState};
use crate::{Result, Scene, Vec3};

/// In any one table: 4 GB of them.
pub(crate) const MOST_NUMBERS_IN_MEMORY: u64 = 500_000_000;

/// A finished run, in memory. To keep memory flat on a long one, use [`Export`].
#[derive(Debug, Clone, PartialEq)]
pub struct Recording {
    /// What was run.
    pub scene: Scene,
    /// One for each 1/`export.fps` seconds, from t = 0.
    pub frames: Vec<Frame>,
    /// By the name of each solid, net or ball that ever pushes the launched ball: its force in each frame, N.
    pub contacts: BTreeMap<String, Vec<Vec3>>,
    /// For each frame, the solids that can move.
    pub solids: Vec<Vec<SolidMotion>>,
    /// What it came to.
    pub summary: Summary,
}

impl Recording {
    /// Runs `scene`.
    ///
    /// # Errors
    /// As [`Simulation::new`] and [`Simulation::step`].
    pub fn of(scene: &Scene) -> Result<Self> {
        let (mut frames, mut solids) = (Vec::new(), Vec::new());
        let mut contacts = BTreeMap::<_, Vec<Vec3>>::new();
        let mut simulation = Simulation::new(scene)?;
        let movable = simulation.model().pose(simulation.state()).solids;
        let summary = simulation.for_each_frame(|frame, model, state| {
            for contact in model.contact_forces(state, 0) {
                let forces = contacts.entry(model.name_of(contact.from)).or_default();
                forces.resize(frames.len() + 1, Vec3::zeros());
                forces[frames.len()] += contact.force;
            }
            let ids = movable.iter().map(|pose| SolidId(pose.solid));
            solids.push(Vec::from_iter(
                ids.map(|id| SolidMotion::of(model, state, id)),
            ));
            frames.push(*frame);
            Ok(())
        })?;
        (contacts.values_mut()).for_each(|forces| forces.resize(frames.len(), Vec3::zeros()));
        Ok(Self {
            scene: scene.clone(),
            frames,
            contacts,
            solids,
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
        if extension(path) != "json" {
            return Err(crate::error::bad_input!(
                "{}: a scene is JSON; end the name in .json",
                path.display()
            ));
        }
        write_whole(path, |out| writeln!(out, "{:#}", self.to_json()))
    }
}

impl Simulation {
    /// How many frames the whole run has.
    pub fn frame_count(&self) -> u64 {
        (self.settings().duration * self.settings().export.fps + 1e-6) as u64 + 1
    }

    /// Runs to the end, and shows `visit` a frame every 1/`export.fps` seconds.
    ///
    /// # Errors
    /// As [`Simulation::step`], and whatever `visit` returns.
    pub fn for_each_frame(
        &mut self,
        mut visit: impl FnMut(&Frame, &Arena, &ArenaState) -> Result<()>,
    ) -> Result<Summary> {
        let (fps, duration) = (self.settings().export.fps, self.settings().duration);
        // The margins keep a frame that falls on the start or the end from being rounded away.
        for index in (self.state().time() * fps - 1e-6).ceil() as u64..self.frame_count() {
            let t = (index as f64 / fps).min(duration);
            let (model, state) = self.look_at(t)?;
            let mut frame = model.checked_frame(&state)?;
            frame.motion.t = t;
            visit(&frame, model, &state)?;
        }
        self.finish()
    }
}
