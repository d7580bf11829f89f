//! Which of a saved scene's values were its author's.
//!
//! A saved scene gives every key, so that it runs the same whatever the defaults. Its values
//! must still follow a new venue or ball as those of the scene that was saved would have. So a
//! value that its venue, ball or player implies counts as left out, unless `chosen` names it.

use serde_json::Value;

use super::{Ground, Implying, PARAMETERS, Parameter, Scene, Settings, Venue};
use crate::Result;
use crate::error::bad_input;

/// Whether a file with so many keys was saved. Nobody types most of the table.
pub(super) fn is_saved(key_count: usize) -> bool {
    2 * key_count > PARAMETERS.len()
}

impl Settings {
    fn forget_implied(&mut self) {
        self.imply(Implying::Recognise);
        // A pitch implied turf in kicklab 0.1.
        self.given.ground &= (self.venue, self.ground) != (Venue::Pitch, Ground::Turf);
    }

    /// The keys that were set, and that a reader would take for implied.
    pub(super) fn chosen_keys(&self) -> Vec<&'static str> {
        let (mut own, mut read) = (self.clone(), self.clone());
        read.forget_implied();
        PARAMETERS
            .iter()
            .filter(|row| *(row.given)(&mut own) && !*(row.given)(&mut read))
            .map(|row| row.key)
            .collect()
    }
}

impl Scene {
    /// Finishes reading a saved scene, whose keys have all been set.
    pub(super) fn restore_saved(&mut self, chosen: Option<Value>) -> Result<()> {
        self.migrate_net();
        self.settings.forget_implied();
        let keys: Vec<String> = chosen
            .map_or(Ok(Vec::new()), serde_json::from_value)
            .map_err(|_| bad_input!(r#"`chosen` is a list of keys, as in ["ball.mass"]"#))?;
        for key in keys {
            let (row, _) = Parameter::find(&key).map_err(|error| error.within("`chosen`"))?;
            *(row.given)(&mut self.settings) = true;
        }
        Ok(())
    }

    /// The net of kicklab 0.1 was pegged down, with no rolling resistance, and its
    /// knots recovered as fast as they yielded.
    fn migrate_net(&mut self) {
        let settings = &mut self.settings;
        if settings.given.ground_line || settings.given.net_recovery_time {
            return;
        }
        (settings.ground_line, settings.net_recovery_time) = (None, Some(settings.net_give_time));
        for place in (0..self.edits.len()).rev() {
            if self.edits[place].key == "net.give_time" {
                let mut twin = self.edits[place].clone();
                twin.key = "net.recovery_time".into();
                self.edits.insert(place + 1, twin);
            }
        }
        settings.net_rolling = 0.0;
        (settings.given.ground_line, settings.given.net_rolling) = (true, true);
    }
}
