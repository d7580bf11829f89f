//! Reads a scene of version 1, which means what it meant then.

mod membrane;
mod skin;

use std::path::Path;

use serde_json::{Value, json};

pub(super) use skin::Stated;

use super::{Change, Ground, Scene, Venue};
use crate::Result;

/// How many keys version 1 had.
const KEY_COUNT: usize = 119;

impl Scene {
    /// Sets the keys and the edits of a version 1 file. Returns whether it was a saved one.
    pub(super) fn read_version_1(
        &mut self,
        leaves: Vec<(String, Value)>,
        edits: Value,
        folder: &Path,
    ) -> Result<bool> {
        let is_saved = super::saved::is_saved(leaves.len(), KEY_COUNT);
        self.set_all(leaves, edits, folder)?;
        if is_saved {
            self.migrate_net()?;
            self.settings.forget_implied();
            // A pitch implied turf in kicklab 0.1.
            let ground = &mut self.settings.ground;
            ground.chosen.surface &=
                (self.settings.venue, ground.surface) != (Venue::Pitch, Ground::Turf);
        }
        Ok(is_saved)
    }

    /// The net of kicklab 0.1 was pegged down, with no rolling resistance, and its
    /// knots recovered as fast as they yielded.
    fn migrate_net(&mut self) -> Result<()> {
        let net = &self.settings.net;
        if net.chosen.ground_line || net.chosen.recovery_time {
            return Ok(());
        }
        let values = json!({ "ground_line": null, "rolling": 0, "internal_friction": 0, "recovery_time": net.give_time });
        for place in (0..self.edits.len()).rev() {
            let mut twin = self.edits[place].clone();
            if let Change::Set { key, .. } = &mut twin.change
                && key == "net.give_time"
            {
                *key = "net.recovery_time".into();
                self.edits.insert(place + 1, twin);
            }
        }
        self.set("net", values)
    }
}
