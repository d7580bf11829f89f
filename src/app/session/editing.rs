//! Opening and changing the scene.

use std::path::PathBuf;

use serde_json::Value;

use super::Session;
use super::player::Order;
use crate::app::words;
use crate::scene::{Effect, Key};
use crate::study::compare::variants;
use crate::study::forecast::forecast;
use crate::{Result, Scene};

/// A scene shorter than this, s, opens slowed down so that it can be seen.
const SHORT_SCENE: f64 = 0.2;

impl Session {
    /// Replaces the scene.
    pub fn open(&mut self, scene: Scene, name: &str) {
        self.document.open(scene, name);
        self.begin_scene();
    }

    /// Replaces the scene with one that is in no file.
    pub fn open_unsaved(&mut self, scene: Scene, name: &str) {
        self.open(scene, name);
        self.document.mark_unsaved();
    }

    /// Keeps an unsaved `scene` among the document's shelved ones.
    pub fn shelve(&mut self, scene: Scene, name: &str) {
        self.document.shelve(scene, name);
    }

    /// Goes back to a shelved scene.
    pub fn unshelve(&mut self, opening: u64) {
        self.document.unshelve(opening);
        self.begin_scene();
    }

    /// Undoes a change, or if `forward` redoes one, and goes back to t = 0.
    pub fn step_history(&mut self, forward: bool) {
        let opening = self.opening();
        self.document.step(forward);
        if self.opening() != opening {
            return self.begin_scene();
        }
        self.revision += 1;
        self.reset();
    }

    /// Notes that the scene is now in the file at `path`.
    pub fn mark_saved(&mut self, path: PathBuf) {
        self.document.mark_saved(path);
    }

    /// Says that a drag is over. The changes until then are undone together, and leave one ghost.
    pub fn end_gesture(&mut self) {
        self.document.end_gesture();
        self.has_replaced_run = false;
    }

    /// Runs the scene under each of a key's values, or with `None` as it is.
    pub fn compare(&mut self, comparison: Option<(String, Vec<Value>)>) {
        self.comparison = comparison;
        self.outlook.clear();
        self.forget_ghosts();
        self.reset();
    }

    pub(super) fn begin_scene(&mut self) {
        let is_short = self.scene().settings().duration < SHORT_SCENE;
        self.speed = if is_short { 0.01 } else { 1.0 };
        (self.selected, self.revision) = (None, self.revision + 1);
        self.compare(None);
    }

    /// Goes back to t = 0, with the values that the sliders show.
    pub fn reset(&mut self) {
        (self.is_playing, self.error, self.replay, self.held) = (false, None, None, None);
        let settings = self.document.now().scene.settings();
        self.selected = self.selected.filter(|thing| thing.is_in(settings));
        self.forecast = forecast(settings).unwrap_or_default();
        let (scenes, labels) = match &self.comparison {
            Some((key, values)) => variants(self.scene(), &[(key, values.clone())])
                .map_err(|error| self.error = Some(error.to_string()))
                .unwrap_or_default()
                .into_iter()
                .map(|run| {
                    let label = Key::find(key).map(|key| words::setting(key, run.scene.settings()));
                    (run.scene, label.unwrap_or(run.label))
                })
                .unzip(),
            None => (vec![self.scene().clone()], Vec::new()),
        };
        self.next_labels = labels;
        self.request_traces(scenes.clone());
        self.order(Order::Load(scenes));
        self.load_order = self.player.orders_given;
    }

    /// Makes a `change` to the scene, and starts afresh. `None` if it is refused.
    pub(super) fn change<T>(&mut self, change: impl FnOnce(&mut Scene) -> Result<T>) -> Option<T> {
        let outcome = self.change_document(change)?;
        self.restart();
        Some(outcome)
    }

    pub(super) fn change_document<T>(
        &mut self,
        change: impl FnOnce(&mut Scene) -> Result<T>,
    ) -> Option<T> {
        let outcome = self.document.change(change);
        self.revision += 1;
        outcome
            .map_err(|error| self.error = Some(error.to_string()))
            .ok()
    }

    /// Resets the run, but a loop goes on playing.
    fn restart(&mut self) {
        let goes_on = self.is_looping && self.is_playing;
        self.reset();
        self.play(goes_on);
    }

    /// Sets a key. In the middle of a run a live one acts from now on; all else starts afresh. In a
    /// loop or a replay every key acts from the start.
    pub fn set(&mut self, key: &str, value: Value) {
        if (self.change_document(|scene| scene.choose(key, value.clone()))).is_none() {
            return;
        }
        let is_live = Key::find(key).is_ok_and(|key| key.parameter.effect == Effect::Live);
        let is_compared = (self.comparison.as_ref()).is_some_and(|(compared, _)| compared == key);
        let is_under_way = self.is_current() && self.time() > 0.0 && self.time() < self.duration();
        if let Some(replay) = self.replay.clone().filter(|_| is_live) {
            self.reset();
            self.start_replay(replay);
        } else if is_live && !is_compared && is_under_way && !self.is_looping {
            self.error = None;
            self.forecast = forecast(self.scene().settings()).unwrap_or_default();
            self.order(Order::Edit(key.into(), value));
        } else {
            self.restart();
        }
    }
}
