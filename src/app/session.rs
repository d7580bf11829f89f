//! What the user has set up and is watching. It knows nothing of widgets.

use serde_json::Value;

use super::document::Document;
use super::player::{Order, Player};
use super::timeline::Moment;
use crate::scene::{Effect, Key};
use crate::study::compare::{Variant, variants};
use crate::study::forecast::forecast;
use crate::{Scene, Vec3};

/// A frame that took longer than this, s, moves the run on by no more.
const LONGEST_FRAME: f64 = 0.25;
/// The real-time rate is averaged over about this long, s.
const RATE_SMOOTHING: f64 = 0.5;

/// How many earlier shots are shown.
const GHOSTS: usize = 4;

/// The scene that is being edited, and the playback of its run.
pub struct Session {
    /// Simulated seconds for each real one, as asked for.
    pub speed: f64,
    /// The latest refusal or failure.
    pub error: Option<String>,
    document: Document,
    /// Counts the scenes that have been opened; and which of them `moments` are of.
    openings: u64,
    shown_opening: u64,
    forecast: Vec<Vec3>,
    ghosts: Vec<Vec<Vec3>>,
    player: Player,
    /// Reports that have not taken this many orders are of a run that has been replaced.
    load_order: u64,
    /// What that was when `moments` came.
    shown_load: u64,
    is_idle: bool,
    /// A key, and a value of it for each run that is compared.
    comparison: Option<(String, Vec<Value>)>,
    /// One for each run.
    moments: Vec<Moment>,
    /// Of those runs, and of the ones that are being loaded.
    labels: Vec<String>,
    next_labels: Vec<String>,
    is_playing: bool,
    /// The real time of the last advance, s.
    clock: Option<f64>,
    rate: f64,
}

impl Session {
    /// `wake` is called, from another thread, whenever there is something new to show.
    pub fn new(scene: Scene, name: &str, wake: impl Fn() + Send + 'static) -> Self {
        let mut session = Self {
            speed: 1.0,
            error: None,
            document: Document::new(scene, name),
            openings: 0,
            shown_opening: 0,
            forecast: Vec::new(),
            ghosts: Vec::new(),
            player: Player::new(wake),
            load_order: 0,
            shown_load: 0,
            is_idle: false,
            comparison: None,
            moments: Vec::new(),
            labels: Vec::new(),
            next_labels: Vec::new(),
            is_playing: false,
            clock: None,
            rate: 0.0,
        };
        session.begin_scene();
        session
    }

    /// What the sliders show, and the next kick starts from.
    pub fn scene(&self) -> &Scene {
        &self.document.now().scene
    }

    /// The scene that repeats what is on screen: as the run began, with its live edits. While
    /// the sliders' scene is refused or not yet loaded, it is that one.
    pub fn played_scene(&self) -> &Scene {
        self.moment()
            .filter(|_| self.is_current())
            .map_or(self.scene(), |moment| &moment.scene)
    }

    /// The scene with its name and its history.
    pub fn document(&self) -> &Document {
        &self.document
    }

    /// The paths of the last few shots, oldest first.
    pub fn ghosts(&self) -> &[Vec<Vec3>] {
        &self.ghosts
    }

    /// What is on screen; in a comparison, of the first run.
    pub fn moment(&self) -> Option<&Moment> {
        self.moments.first()
    }

    /// Of every run.
    pub fn moments(&self) -> &[Moment] {
        &self.moments
    }

    /// What sets each run of a comparison apart; empty if there is none on screen.
    pub fn labels(&self) -> &[String] {
        &self.labels
    }

    /// The key and the values that are compared.
    pub fn comparison(&self) -> Option<&(String, Vec<Value>)> {
        self.comparison.as_ref()
    }

    /// Runs the scene under each of a key's values, or with `None` as it is.
    pub fn compare(&mut self, comparison: Option<(String, Vec<Value>)>) {
        self.comparison = comparison;
        self.reset();
        self.ghosts.clear();
    }

    /// Of the longest run, s.
    pub fn duration(&self) -> f64 {
        let of_runs = self
            .moments
            .iter()
            .filter(|_| self.is_current())
            .map(|moment| moment.scene.settings().duration);
        of_runs
            .reduce(f64::max)
            .unwrap_or(self.scene().settings().duration)
    }

    /// Whether the runs on screen are of the scene that the sliders show.
    pub(super) fn is_current(&self) -> bool {
        self.shown_load == self.load_order
    }

    /// Changes when the moment on screen is the first of a newly opened scene.
    pub fn shown_opening(&self) -> u64 {
        self.shown_opening
    }

    /// Where the next kick is expected to go.
    pub fn forecast(&self) -> &[Vec3] {
        &self.forecast
    }

    /// The time on screen, s.
    pub fn time(&self) -> f64 {
        self.moments
            .iter()
            .map(|moment| moment.frame.motion.t)
            .fold(0.0, f64::max)
    }

    /// Whether the clock is running.
    pub fn is_playing(&self) -> bool {
        self.is_playing
    }

    /// Whether the moment on screen is the one that was last asked for.
    pub fn is_idle(&self) -> bool {
        self.is_idle
    }

    /// Simulated seconds for each real one, as reached.
    pub fn rate(&self) -> f64 {
        self.rate
    }

    /// Replaces the scene.
    pub fn open(&mut self, scene: Scene, name: &str) {
        self.document.open(scene, name);
        self.begin_scene();
    }

    /// Undoes a change, or if `forward` redoes one, and goes back to t = 0.
    pub fn step_history(&mut self, forward: bool) {
        let opened = self.document.now().opened.clone();
        self.document.step(forward);
        if self.document.now().opened == opened {
            self.reset()
        } else {
            self.begin_scene()
        }
    }

    /// Notes that the scene is now in a file.
    pub fn mark_saved(&mut self) {
        self.document.mark_saved();
    }

    /// A short scene is slowed down so that it can be seen.
    fn begin_scene(&mut self) {
        self.speed = if self.scene().settings().duration < 0.2 {
            0.01
        } else {
            1.0
        };
        (self.openings, self.comparison) = (self.openings + 1, None);
        self.reset();
        self.ghosts.clear();
    }

    /// Goes back to t = 0, with the values that the sliders show.
    pub fn reset(&mut self) {
        (self.is_playing, self.error) = (false, None);
        self.leave_ghost(0.0);
        self.forecast = forecast(self.scene().settings()).unwrap_or_default();
        let runs = match &self.comparison {
            Some((key, values)) => variants(self.scene(), &[(key, values.clone())]),
            None => Ok(vec![Variant {
                label: String::new(),
                scene: self.scene().clone(),
            }]),
        };
        let runs = runs
            .map_err(|error| self.error = Some(error.to_string()))
            .unwrap_or_default();
        self.next_labels = runs
            .iter()
            .filter(|_| self.comparison.is_some())
            .map(|run| run.label.clone())
            .collect();
        self.order(Order::Load(runs.into_iter().map(|run| run.scene).collect()));
        self.load_order = self.player.orders_given;
    }

    /// Keeps the path on screen as a ghost, if it has been played well past the time `t`.
    fn leave_ghost(&mut self, t: f64) {
        let is_played =
            |moment: &&Moment| moment.summary.end.t > t + 0.02 * moment.scene.settings().duration;
        if let Some(path) = self
            .moment()
            .filter(is_played)
            .filter(|_| self.is_current())
            .map(|moment| moment.path(f64::INFINITY))
        {
            self.ghosts.retain(|ghost| *ghost != path);
            self.ghosts.push(path);
            self.ghosts
                .drain(..self.ghosts.len().saturating_sub(GHOSTS));
        }
    }

    /// Plays from the start.
    pub fn kick(&mut self) {
        if self.time() > 0.0
            || self.comparison.is_some()
            || self
                .moment()
                .is_none_or(|moment| moment.scene != *self.scene())
        {
            self.reset();
        }
        self.play(true);
    }

    /// Starts or stops the clock.
    pub fn play(&mut self, playing: bool) {
        (self.is_playing, self.clock, self.rate) = (playing, None, self.speed);
    }

    /// Stops the clock at `t`.
    pub fn seek(&mut self, t: f64) {
        self.play(false);
        self.order(Order::Seek(t.max(0.0)));
    }

    /// Sets a key. In the middle of a run a live one acts from now on; all else starts afresh.
    pub fn set(&mut self, key: &str, value: Value) {
        if let Err(error) = self.document.set(key, value.clone()) {
            self.error = Some(error.to_string());
            return;
        }
        let is_live = Key::find(key).is_ok_and(|key| key.parameter.effect == Effect::Live);
        let is_compared = self
            .comparison
            .as_ref()
            .is_some_and(|(compared, _)| compared == key);
        if is_live
            && !is_compared
            && self.is_current()
            && self.time() > 0.0
            && self.time() < self.duration()
        {
            self.leave_ghost(self.time());
            self.error = None;
            self.forecast = forecast(self.scene().settings()).unwrap_or_default();
            self.order(Order::Edit(key.into(), value));
        } else {
            self.reset();
        }
    }

    /// Takes what the physics has done, and asks for the moment that goes with the real time `now`.
    pub fn update(&mut self, now: f64) {
        while let Ok(report) = self.player.reports.try_recv() {
            if report.orders_taken < self.load_order {
                continue;
            }
            self.is_idle = report.is_idle && report.orders_taken == self.player.orders_given;
            if let Some(error) = report.error {
                (self.error, self.is_playing) = (Some(error.to_string()), false);
            }
            if !report.moments.is_empty() {
                self.labels.clone_from(&self.next_labels);
                (self.moments, self.shown_opening, self.shown_load) =
                    (report.moments, self.openings, self.load_order);
            }
        }
        if !(self.is_playing && self.is_idle) {
            return;
        }
        if self.time() >= self.duration() || !self.is_current() {
            self.is_playing = false;
            return;
        }
        // Asking only when the last answer is in slows the clock to what the physics can do.
        let elapsed = self.clock.replace(now).map_or(0.0, |then| now - then);
        let advance = elapsed.min(LONGEST_FRAME) * self.speed;
        self.rate += (advance - self.rate * elapsed) / (RATE_SMOOTHING + elapsed);
        self.order(Order::Seek(self.time() + advance));
    }

    fn order(&mut self, order: Order) {
        self.is_idle = false;
        self.player.order(order);
    }
}
