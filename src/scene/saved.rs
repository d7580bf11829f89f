//! Which of a saved scene's values were its author's.
//!
//! A saved scene gives every key, so that it runs the same whatever the defaults. Its values
//! must still follow a new venue or ball as those of the scene that was saved would have. So a
//! value that its venue, ball or player implies counts as left out, and any other as chosen.
//! The lists `chosen` and `left_out` name the exceptions.

use serde_json::{Value, json};

use super::implied::{Cause, Implying};
use super::{Key, Settings};
use crate::Result;
use crate::error::bad_input;

/// The name of each list of exceptions, and whether its keys were chosen.
pub(super) const EXCEPTIONS: [(&str, bool); 2] = [("chosen", true), ("left_out", false)];

/// Whether a file with so many keys was saved. Nobody types most of the table.
pub(super) fn is_saved(key_count: usize, table_size: usize) -> bool {
    2 * key_count > table_size
}

impl Settings {
    pub(super) fn forget_implied(&mut self) {
        self.imply_all(Implying::Recognise);
    }

    /// Adds to `root` the keys that a reader would misjudge.
    pub(super) fn write_exceptions(&self, root: &mut Value) {
        let mut read = self.pinned();
        read.forget_implied();
        for (name, chosen) in EXCEPTIONS {
            let is_misjudged =
                |key: &Key| key.is_chosen(self) == chosen && key.is_chosen(&read) != chosen;
            // These two say one thing, so the choice of either stands for both.
            let is_place = |key: &Key| {
                matches!(
                    key.parameter.cause,
                    Some(Cause::Position | Cause::Clearance)
                )
            };
            let keys = self
                .keys()
                .filter(|key| is_misjudged(key) && (chosen || !is_place(key)));
            let keys = Vec::from_iter(keys.map(|key| key.to_string()));
            if !keys.is_empty() {
                root[name] = json!(keys);
            }
        }
    }

    /// Takes a saved scene's lists, in the order of [`EXCEPTIONS`].
    pub(super) fn read_exceptions(&mut self, lists: [Option<Value>; 2]) -> Result<()> {
        for ((name, chosen), list) in EXCEPTIONS.into_iter().zip(lists) {
            let keys: Vec<String> = list
                .map_or(Ok(Vec::new()), serde_json::from_value)
                .map_err(|_| bad_input!(r#"`{name}` is a list of keys, as in ["ball.mass"]"#))?;
            for key in keys {
                let key =
                    Key::find(&key).map_err(|error| error.within(format_args!("`{name}`")))?;
                // An item may have been taken out of the file by hand.
                if key.field(self).is_some() {
                    *key.field_mut(self).1 = chosen;
                }
            }
        }
        self.follow_launched_ball();
        Ok(())
    }
}
