//! What the user has set up and is watching. It knows nothing of widgets.

mod band;
mod building;
mod document;
mod earlier;
mod editing;
mod outlook;
mod playback;
mod player;
mod reel;
mod replay;
mod thing;
mod timeline;
mod trace;

use std::sync::Arc;

use serde_json::Value;

pub use building::Addition;
pub use document::{Document, Version};
pub use earlier::Ghost;
pub use replay::Replay;
pub use thing::Thing;
pub use timeline::Moment;
pub use trace::{Force, Trace, is_contact};

use crate::scene::Presentation;
use crate::{Scene, Vec3};
use earlier::Earlier;
use outlook::Outlook;
use player::{Order, Player};

/// The scene that is being edited, and the playback of its run.
pub struct Session {
    /// Whether the run starts again when it ends.
    pub is_looping: bool,
    /// The latest refusal or failure.
    pub error: Option<String>,
    /// What the user has picked.
    pub selected: Option<Thing>,
    document: Document,
    /// Counts the changes to the scene.
    revision: u64,
    /// The opening that `moments` are of.
    shown_opening: u64,
    forecast: Vec<Vec3>,
    outlook: Outlook,
    earlier: Earlier,
    /// Whether this gesture has replaced a run. Only the run before a drag becomes a ghost.
    has_replaced_run: bool,
    player: Player,
    /// Reports that have not taken this many orders are of a run that has been replaced.
    load_order: u64,
    /// The `load_order` that `moments` are of.
    shown_load: u64,
    is_idle: bool,
    /// A key, and a value of it for each run that is compared.
    comparison: Option<(String, Vec<Value>)>,
    /// One for each run.
    moments: Vec<Moment>,
    /// Of the compared runs on screen, and of the ones that are being loaded.
    labels: Vec<String>,
    next_labels: Vec<String>,
    is_playing: bool,
    /// Simulated seconds for each real one, as asked for.
    speed: f64,
    replay: Option<Replay>,
    /// The ball that the user holds, and where the hand is.
    held: Option<(usize, Vec3)>,
    /// The real time of the last advance, s.
    clock: Option<f64>,
    /// The time that it asked for, until some other order is given.
    asked: Option<f64>,
    /// The reels have shown the run up to this time, so the physics' reports from before it are late.
    bridged: f64,
    /// Simulated seconds for each real one, as reached.
    rate: f64,
}

impl Session {
    /// `wake` is called, from other threads, whenever there is something new to show.
    pub fn new(scene: Scene, name: &str, wake: impl Fn() + Clone + Send + 'static) -> Self {
        let mut session = Self {
            speed: 1.0,
            is_looping: false,
            error: None,
            selected: None,
            document: Document::new(scene, name),
            revision: 0,
            shown_opening: 0,
            forecast: Vec::new(),
            outlook: Outlook::new(wake.clone()),
            earlier: Earlier::default(),
            has_replaced_run: false,
            player: Player::new(wake),
            load_order: 0,
            shown_load: 0,
            is_idle: false,
            comparison: None,
            moments: Vec::new(),
            labels: Vec::new(),
            next_labels: Vec::new(),
            is_playing: false,
            replay: None,
            held: None,
            clock: None,
            asked: None,
            bridged: 0.0,
            rate: 0.0,
        };
        session.begin_scene();
        session
    }

    /// What the sliders show, and the next run starts from.
    pub fn scene(&self) -> &Scene {
        &self.document.now().scene
    }

    /// How the scene asks to be shown.
    pub fn presentation(&self) -> Arc<Presentation> {
        self.scene().presentation.clone().unwrap_or_default()
    }

    /// The scene that repeats what is on screen: as the run began, with its live edits. While
    /// the sliders' scene is refused or not yet loaded, it is that one.
    pub fn played_scene(&self) -> &Scene {
        self.moment()
            .filter(|_| self.is_current())
            .map_or(self.scene(), |moment| &moment.scene)
    }

    /// As [`Session::played_scene`], but without the value that a comparison gives its first run,
    /// unless that run has live edits.
    pub fn scene_to_save(&self) -> &Scene {
        match self.comparison {
            Some(_) if self.played_scene().edits().is_empty() => self.scene(),
            _ => self.played_scene(),
        }
    }

    /// The scene with its name and its history.
    pub fn document(&self) -> &Document {
        &self.document
    }

    /// Changes whenever another scene is opened.
    pub fn opening(&self) -> u64 {
        self.document.now().opening
    }

    /// The opening that the moment on screen is of.
    pub fn shown_opening(&self) -> u64 {
        self.shown_opening
    }

    /// Changes whenever the scene does.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Of each run. While a change is being worked out they are those from before it.
    pub fn traces(&self) -> &[Arc<Trace>] {
        &self.outlook.traces
    }

    /// Whether [`Session::traces`] are final.
    pub fn is_traced(&self) -> bool {
        self.outlook.is_settled && self.held.is_none()
    }

    /// The last few other runs of this scene, oldest first.
    pub fn ghosts(&self) -> impl DoubleEndedIterator<Item = &Ghost> {
        let is_shown = |ghost: &&Ghost| {
            (self.traces().first()).is_none_or(|now| now.scene != ghost.trace.scene)
        };
        self.earlier.ghosts.iter().filter(is_shown)
    }

    /// What sets this run apart from the earlier ones.
    pub fn label(&self) -> &str {
        &self.earlier.label
    }

    /// Drops the earlier runs.
    pub fn forget_ghosts(&mut self) {
        self.earlier = Earlier::default();
    }

    /// What is on screen; in a comparison, of the first run.
    pub fn moment(&self) -> Option<&Moment> {
        self.moments.first()
    }

    /// What is on screen of every run.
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

    /// Of the longest run, s.
    pub fn duration(&self) -> f64 {
        let current = self.moments.iter().filter(|_| self.is_current());
        (current.map(|moment| moment.scene.settings().duration))
            .reduce(f64::max)
            .unwrap_or(self.scene().settings().duration)
    }

    /// Whether the runs on screen are of the scene that the sliders show.
    pub(super) fn is_current(&self) -> bool {
        self.shown_load == self.load_order
    }

    /// Where the ball is expected to go.
    pub fn forecast(&self) -> &[Vec3] {
        &self.forecast
    }

    /// The time on screen, s.
    pub fn time(&self) -> f64 {
        (self.moments.iter().map(|moment| moment.frame.motion.t)).fold(0.0, f64::max)
    }

    /// Whether the moment on screen is the one that was last asked for.
    pub fn is_idle(&self) -> bool {
        self.is_idle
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
            let latest = report
                .moments
                .iter()
                .map(|it| it.frame.motion.t)
                .reduce(f64::max);
            if latest.is_some_and(|t| t >= self.bridged) {
                self.labels.clone_from(&self.next_labels);
                (self.moments, self.shown_opening, self.shown_load) =
                    (report.moments, self.opening(), self.load_order);
            }
        }
        let played = || self.moments.iter().map(|moment| &moment.scene);
        if self.is_current() && self.held.is_none() && played().ne(&self.outlook.scenes) {
            self.request_traces(played().cloned().collect());
        }
        if self.outlook.update()
            && let Some(trace) = self.outlook.traces.first()
        {
            self.earlier.relabel(&trace.scene);
        }
        if self.is_playing && (self.is_idle || self.bridge()) {
            self.advance(now);
        }
    }

    /// Has these runs worked out, and keeps the one that they replace as a ghost.
    fn request_traces(&mut self, scenes: Vec<Scene>) {
        if scenes == self.outlook.scenes {
            return;
        }
        if let ([trace], 1, false) = (self.traces(), scenes.len(), self.has_replaced_run)
            && trace.is_whole
        {
            self.earlier.keep(trace.clone());
        }
        self.has_replaced_run = true;
        self.outlook.request(scenes);
    }

    fn order(&mut self, order: Order) {
        (self.is_idle, self.asked, self.bridged) = (false, None, 0.0);
        if !matches!(order, Order::Seek(_) | Order::Load(_)) {
            self.outlook.reels.clear();
        }
        self.player.order(order);
    }
}
