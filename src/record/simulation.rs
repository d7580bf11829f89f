//! The one way to run a scene. The app, the command line and the studies all step through it.

use std::borrow::Cow;
use std::sync::Arc;

use serde_json::Value;

use super::Summary;
use crate::sport::{Arena, ArenaState};

use crate::scene::Settings;
use crate::{Result, Scene};

/// Times this close, s, are the same moment.
const SAME_MOMENT: f64 = 1e-9;

/// A scene in the course of being run. A clone goes on exactly as the original does.
#[derive(Debug, Clone)]
pub struct Simulation {
    scene: Arc<Scene>,
    /// With the edits so far.
    settings: Arc<Settings>,
    model: Arc<Arena>,
    state: ArenaState,
    edits_made: usize,
    build: fn(&Settings) -> Result<Arena>,
}

impl Simulation {
    /// Pumps the ball, hangs the net and stands at t = 0.
    ///
    /// # Errors
    /// A scene whose settings cannot go together.
    pub fn new(scene: &Scene) -> Result<Self> {
        Self::built_by(scene, Settings::to_model)
    }

    /// As [`Simulation::new`], for a study that ends before the ball reaches the net.
    pub(crate) fn without_net(scene: &Scene) -> Result<Self> {
        Self::built_by(scene, Settings::to_model_without_net)
    }

    fn built_by(scene: &Scene, build: fn(&Settings) -> Result<Arena>) -> Result<Self> {
        let model = build(scene.settings())?;
        let mut simulation = Self {
            build,
            scene: Arc::new(scene.clone()),
            settings: Arc::new(scene.settings().clone()),
            state: model.start()?,
            model: Arc::new(model),
            edits_made: 0,
        };
        simulation.make_due_edits()?;
        Ok(simulation)
    }

    /// The scene that repeats this run, live edits included.
    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    /// The values that hold now.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// The model that holds now.
    pub fn model(&self) -> &Arc<Arena> {
        &self.model
    }

    /// The state after the last whole step.
    pub fn state(&self) -> &ArenaState {
        &self.state
    }

    /// Whether it has reached the scene's duration.
    pub fn is_finished(&self) -> bool {
        self.state.time() >= self.settings.duration
    }

    /// Takes one step.
    ///
    /// # Errors
    /// Divergence, or an edit that cannot go with the other settings.
    pub fn step(&mut self) -> Result<()> {
        let next_stop = self.next_stop();
        self.model.step(&mut self.state, next_stop)?;
        self.make_due_edits()
    }

    /// Takes every whole step that ends by time `t`.
    ///
    /// # Errors
    /// As [`Simulation::step`].
    pub fn advance_to(&mut self, t: f64) -> Result<()> {
        while !self.is_finished()
            && (t >= self.next_stop() || self.state.time() + self.model.next_step(&self.state) <= t)
        {
            self.step()?;
        }
        Ok(())
    }

    /// Advances to `t` and returns the state at exactly that time. Between two steps that is
    /// a copy which takes a shorter one, so looking never changes the run.
    ///
    /// # Errors
    /// As [`Simulation::step`].
    pub fn look_at(&mut self, t: f64) -> Result<(&Arc<Arena>, Cow<'_, ArenaState>)> {
        self.advance_to(t)?;
        let mut state = Cow::Borrowed(&self.state);
        while t.min(self.next_stop()) - state.time() > SAME_MOMENT {
            self.model.step(state.to_mut(), t)?;
        }
        Ok((&self.model, state))
    }

    /// Changes a live parameter from now on, in place of any later edits. If the change is
    /// refused, the run goes on as it was.
    ///
    /// # Errors
    /// As [`Scene::edit`] and [`Settings::to_model`].
    pub fn edit(&mut self, key: &str, value: impl Into<Value>) -> Result<()> {
        let mut edited = self.clone();
        let scene = Arc::make_mut(&mut edited.scene);
        scene.drop_edits(self.edits_made);
        scene.edit(self.state.time(), key, value)?;
        edited.make_due_edits()?;
        *self = edited;
        Ok(())
    }

    /// Makes an earlier copy of the `later` simulation go on as that one did, through the
    /// edits that it has been given since.
    #[cfg(feature = "app")]
    pub(crate) fn follow_edits_of(&mut self, later: &Self) {
        self.scene = later.scene.clone();
    }

    /// Runs to the end.
    ///
    /// # Errors
    /// As [`Simulation::step`].
    pub fn finish(&mut self) -> Result<Summary> {
        self.advance_to(f64::INFINITY)?;
        self.model.checked_frame(&self.state)?;
        Ok(self.summary())
    }

    /// What has happened so far.
    pub fn summary(&self) -> Summary {
        Summary::new(&self.model, &self.state)
    }

    /// No step runs past the next edit or the end.
    fn next_stop(&self) -> f64 {
        let next_edit = self.scene.edits().get(self.edits_made);
        next_edit
            .map_or(f64::INFINITY, |edit| edit.t)
            .min(self.settings.duration)
    }

    fn make_due_edits(&mut self) -> Result<()> {
        while let Some(edit) = self
            .scene
            .edits()
            .get(self.edits_made)
            .filter(|edit| edit.t <= self.state.time())
        {
            Arc::make_mut(&mut self.settings).set(&edit.key, edit.value.clone())?;
            let model = (self.build)(&self.settings).map_err(|error| {
                error.within(format_args!("`{}` at t = {:.3} s", edit.key, edit.t))
            })?;
            model.adopt(&self.model, &mut self.state);
            self.model = Arc::new(model);
            self.edits_made += 1;
        }
        Ok(())
    }
}
