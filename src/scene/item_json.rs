//! The JSON form of a list's items: short, yet the same run whatever the defaults.

use serde_json::{Value, json};

use super::implied::Implying;
use super::json::member_at;
use super::{Key, List, Settings};

impl Settings {
    /// The items of `list`, with only the keys that `keep` passes.
    pub(super) fn list_json(&self, list: List, keep: impl Fn(Key) -> bool) -> Value {
        let pinned = self.pinned();
        (0..self.count(list))
            .map(|index| self.members(&pinned, list, index, &keep))
            .collect()
    }

    /// One of them.
    pub(super) fn item_json(&self, list: List, index: usize, keep: impl Fn(Key) -> bool) -> Value {
        self.members(&self.pinned(), list, index, keep)
    }

    /// The same settings, with every implied value counted as chosen.
    pub(super) fn pinned(&self) -> Self {
        let mut pinned = self.clone();
        pinned.imply_all(Implying::Pin);
        pinned
    }

    /// An item as it is written. `pinned` is what [`Settings::pinned`] gives, made once for a whole list.
    fn members(
        &self,
        pinned: &Self,
        list: List,
        index: usize,
        keep: impl Fn(Key) -> bool,
    ) -> Value {
        let mut item = json!({});
        for key in list.keys(index).filter(|&key| keep(key)) {
            let Some((field, _)) = key.field(self) else {
                continue;
            };
            let (value, is_used) = (field.to_json(), key.unmet_need(self).is_none());
            let is_written = if key.is_of_other_ball() {
                // The rest follow the launched ball, through its live edits too.
                key.is_chosen(self) || (is_used && key.is_chosen(pinned))
            } else if value.is_null() {
                // A net's null may stand against an implied value.
                list == List::Nets
            } else {
                is_used || value != key.parameter.default
            };
            if is_written {
                *member_at(&mut item, key.parameter.own_key()) = value;
            }
        }
        item
    }
}
