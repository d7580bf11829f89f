//! The runs before this one, and what sets each apart.

use std::sync::Arc;

use super::trace::Trace;
use crate::Scene;
use crate::app::words;
use crate::scene::{Change, Key, Kind, List, Settings};

/// How many are kept.
const KEPT: usize = 4;
/// A label names this many differences, and counts the rest.
const NAMED: usize = 2;

/// An earlier run.
#[derive(Debug, Clone)]
pub struct Ghost {
    /// All of it.
    pub trace: Arc<Trace>,
    /// What sets it apart.
    pub label: String,
    /// From 1; no two that are kept have the same.
    pub colour: usize,
}

#[derive(Default)]
pub struct Earlier {
    /// Oldest first.
    pub ghosts: Vec<Ghost>,
    /// What sets the present run apart from them.
    pub label: String,
    /// The newest ghost's. The colours are given out in turn.
    last_colour: usize,
}

impl Earlier {
    pub fn keep(&mut self, trace: Arc<Trace>) {
        self.ghosts.retain(|ghost| ghost.trace.scene != trace.scene);
        self.ghosts
            .drain(..self.ghosts.len().saturating_sub(KEPT - 1));
        let is_free = |colour: &usize| self.ghosts.iter().all(|ghost| ghost.colour != *colour);
        let colours = (self.last_colour..).map(|count| 1 + count % (KEPT + 1));
        let colour = colours.take(KEPT + 1).find(is_free).unwrap_or(1);
        self.last_colour = colour;
        self.ghosts.push(Ghost {
            trace,
            label: String::new(),
            colour,
        });
    }

    /// Labels each run by how it differs from the others, now that the scene is this one.
    pub fn relabel(&mut self, now: &Scene) {
        (self.ghosts).retain(|ghost| ghost.trace.model.venue == now.settings().venue);
        let mut keys: Vec<Key> = Vec::new();
        for ghost in &self.ghosts {
            for key in differences(ghost.trace.scene.settings(), now.settings()) {
                if keys
                    .iter()
                    .all(|known| known.to_string() != key.to_string())
                {
                    keys.push(key);
                }
            }
        }
        for ghost in &mut self.ghosts {
            ghost.label = label(&ghost.trace.scene, &keys);
        }
        self.label = label(now, &keys);
    }
}

/// The keys that were set in either and differ, down to a vector's parts. Lists of different lengths
/// differ as a whole.
fn differences(one: &Settings, other: &Settings) -> Vec<Key> {
    let differs_in_length = |list: List| one.count(list) != other.count(list);
    let differs = |key: &Key| key.value(one) != key.value(other);
    let counts = |key: &Key| match (key.kind(), key.parameter.list()) {
        (Kind::List(list), _) => differs_in_length(list),
        (Kind::Group, _) => false,
        (_, Some(list)) if differs_in_length(list) => false,
        _ => (key.is_chosen(one) || key.is_chosen(other)) && differs(key),
    };
    let parted = |key: Key| match key.kind() {
        Kind::Vector { .. } => Vec::from_iter(key.parts().into_iter().filter(differs)),
        _ => vec![key],
    };
    let mut keys = Vec::from_iter(one.keys().filter(counts).flat_map(parted));
    // `launch.clearance` and `launch.position.z` say one thing, so only one of them is named.
    if keys
        .iter()
        .any(|key| key.parameter.key == "launch.clearance")
    {
        let is_lifted = one.launch.clearance.and(other.launch.clearance).is_none();
        let repeated = if is_lifted {
            "launch.clearance"
        } else {
            "launch.position.z"
        };
        keys.retain(|key| key.to_string() != repeated);
    }
    keys
}

fn label(scene: &Scene, keys: &[Key]) -> String {
    let settings = scene.settings();
    let keys = keys.iter().filter(|key| key.is_in(settings));
    let mut parts = Vec::from_iter(keys.map(|key| words::setting(*key, settings)));
    if parts.len() > NAMED {
        let more = parts.drain(NAMED..).count();
        parts.push(format!("{more} more"));
    }
    let (first, last) = (scene.edits().first(), scene.edits().last());
    parts.extend(first.zip(last).map(|(first, last)| match &last.change {
        Change::Set { .. } => format!("{} at {:.2} s", words::edit(last, settings), last.t),
        Change::Act(_) => format!("thrown at {:.2} s", first.t),
    }));
    if parts.is_empty() {
        return "As it was".into();
    }
    parts.join(", ")
}
