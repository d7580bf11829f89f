//! Runs a scene with its live edits. The app and the commands step it; a search or a player, which
//! needs no edits, steps an [`Arena`] itself.

use std::borrow::Cow;
use std::sync::Arc;

use serde_json::Value;

use super::Summary;
use crate::error::bad_input;
use crate::physics::halves::pooled;
use crate::scene::{Action, Change, Edit, Settings};
use crate::sport::{Arena, ArenaState};
use crate::{Result, Scene, Vec3};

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
        pooled(self.model.has_halves(), || {
            while !self.is_finished()
                && (t >= self.next_stop()
                    || self.state.time() + self.model.next_step(&self.state) <= t)
            {
                self.step()?;
            }
            Ok(())
        })
    }

    /// Goes on for exactly `dt` seconds, past the scene's duration too. The last step is cut short,
    /// so the same calls repeat the run bit for bit, and others do so to the solver's accuracy.
    ///
    /// # Errors
    /// As [`Simulation::step`], and a time that is negative or not finite.
    pub fn advance(&mut self, dt: f64) -> Result<()> {
        pooled(self.model.has_halves(), || self.advance_while(dt, |_| true))
    }

    /// As [`Simulation::advance`], but it stops before a step unless it `goes_on`, and stays on this thread.
    ///
    /// # Errors
    /// As [`Simulation::advance`].
    pub fn advance_while(
        &mut self,
        dt: f64,
        mut goes_on: impl FnMut(&ArenaState) -> bool,
    ) -> Result<()> {
        if !(dt >= 0.0 && dt.is_finite()) {
            return Err(bad_input!("`dt` is {dt}; give a time of 0 s or more"));
        }
        let end = self.state.time() + dt;
        while self.state.time() < end && goes_on(&self.state) {
            let stop = self.next_edit_time().min(end);
            self.model.step(&mut self.state, stop)?;
            self.make_due_edits()?;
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

    /// Gives a `ball` an `impulse`, N·s, along a line through the point `at`, or else through its
    /// centre. The launched ball is 0.
    ///
    /// # Errors
    /// As [`Simulation::act`].
    pub fn apply_impulse(&mut self, ball: usize, impulse: Vec3, at: Option<Vec3>) -> Result<()> {
        self.act(Action::ApplyImpulse { ball, impulse, at })
    }

    /// Gives one of the scene's `solids` a new `velocity` and `spin`. That is how to steer one, as what
    /// it hits then feels its speed.
    ///
    /// # Errors
    /// As [`Simulation::act`].
    pub fn drive_solid(&mut self, solid: usize, velocity: Vec3, spin: Vec3) -> Result<()> {
        self.act(Action::DriveSolid {
            solid,
            velocity,
            spin,
        })
    }

    /// Puts one of the scene's `solids` at `position`, and turns it if a roll, pitch and yaw are given.
    ///
    /// # Errors
    /// As [`Simulation::act`].
    pub fn place_solid(
        &mut self,
        solid: usize,
        position: Vec3,
        orientation_deg: Option<Vec3>,
    ) -> Result<()> {
        self.act(Action::PlaceSolid {
            solid,
            position,
            orientation_deg,
        })
    }

    /// Does an `action` now, and keeps it among the scene's edits in place of any later ones. If it is
    /// refused, the run goes on as it was.
    ///
    /// # Errors
    /// A body that is not there, a fixed solid, or a number that is out of range.
    pub fn act(&mut self, action: Action) -> Result<()> {
        action.check(&self.settings)?;
        action.apply(&self.model, &mut self.state)?;
        let scene = Arc::make_mut(&mut self.scene);
        scene.drop_edits(self.edits_made);
        self.edits_made += 1;
        scene.add_edit(self.state.time(), Change::Act(action))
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
        self.checked_summary()
    }

    /// What has happened so far, unless it has gained energy from nowhere.
    pub(crate) fn checked_summary(&self) -> Result<Summary> {
        let frame = self.model.checked_frame(&self.state)?;
        Ok(Summary::new(&self.model, &self.state, &frame))
    }

    /// What has happened so far.
    pub fn summary(&self) -> Summary {
        Summary::new(&self.model, &self.state, &self.model.frame(&self.state))
    }

    /// No step runs past the next edit or the end.
    fn next_stop(&self) -> f64 {
        self.next_edit_time().min(self.settings.duration)
    }

    fn next_edit_time(&self) -> f64 {
        (self.scene.edits().get(self.edits_made)).map_or(f64::INFINITY, |edit| edit.t)
    }

    fn make_due_edits(&mut self) -> Result<()> {
        while self.next_edit_time() <= self.state.time() {
            let Edit { t, change } = &self.scene.edits()[self.edits_made];
            match change {
                Change::Set { key, value } => {
                    Arc::make_mut(&mut self.settings).set(key, value.clone())?;
                    let model = (self.build)(&self.settings)
                        .map_err(|error| error.within(format_args!("`{key}` at t = {t:.3} s")))?;
                    model.adopt(&self.model, &mut self.state);
                    self.model = Arc::new(model);
                }
                Change::Act(action) => (action.check(&self.settings))
                    .and_then(|()| action.apply(&self.model, &mut self.state))
                    .map_err(|error| error.within(format_args!("`edits` at t = {t:.3} s")))?,
            }
            self.edits_made += 1;
        }
        Ok(())
    }
}
