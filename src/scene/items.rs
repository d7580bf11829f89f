//! Sets, adds, removes and copies the items of a scene's lists.

use std::path::Path;

use serde_json::Value;

use super::leaves::item_leaves;
use super::list::with_items;
use super::{Items, Key, Kind, List, Scene, Settings};
use crate::Result;
use crate::error::bad_input;

impl Scene {
    /// Adds an item at the end of `list`, and returns its index.
    ///
    /// # Errors
    /// As [`Scene::set`], and a list that is full.
    pub fn add_item(&mut self, list: List, item: Value) -> Result<usize> {
        let index = self.settings.count(list);
        self.set_item(list, index, item, Path::new(""))
            .map(|_| index)
    }

    /// Removes an item with its live edits. Those of the later items are renumbered.
    ///
    /// # Errors
    /// An item that is not there.
    pub fn remove_item(&mut self, list: List, index: usize) -> Result<()> {
        self.settings.check_item(list, index)?;
        with_items!(list, items in self.settings => {
            items.to_mut().remove(index);
        });
        (self.edits).retain_mut(|edit| edit.change.renumber(list, index));
        Ok(())
    }

    /// Adds a copy of an item at the end of its list, with a fresh name and without its live
    /// edits. Returns the copy's index.
    ///
    /// # Errors
    /// An item that is not there, or a list that is full.
    pub fn copy_item(&mut self, list: List, index: usize) -> Result<usize> {
        let last = self.settings.count(list);
        self.settings.check_item(list, index)?;
        list.check_count(last + 1)?;
        with_items!(list, items in self.settings => items.to_mut().extend_from_within(index..=index));
        self.settings.give_fresh_name(list, last);
        Ok(last)
    }

    /// Replaces a whole list. Returns the keys that its items gave.
    pub(super) fn set_list(
        &mut self,
        key: Key,
        list: List,
        value: Value,
        folder: &Path,
    ) -> Result<Vec<Key>> {
        let items = match key.check(value)? {
            Value::Array(items) => items,
            _ => Vec::new(),
        };
        let (mut draft, mut keys) = (self.draft(list), Vec::new());
        for (index, item) in items.into_iter().enumerate() {
            keys.extend(draft.read_item(list, index, item, folder)?);
        }
        draft.settings.name_all(list)?;
        with_items!(list, own in self.settings, read in draft.settings => std::mem::swap(own, read));
        self.finish_list(list, draft);
        Ok(keys)
    }

    /// Replaces a whole item, or adds one just past the last. Returns the keys that it gave.
    pub(super) fn set_item(
        &mut self,
        list: List,
        index: usize,
        item: Value,
        folder: &Path,
    ) -> Result<Vec<Key>> {
        if index == self.settings.count(list) {
            list.check_count(index + 1)?;
        } else {
            self.settings.check_item(list, index)?;
        }
        let mut draft = self.draft(list);
        let keys = draft.read_item(list, index, item, folder)?;
        let name = draft.settings.chosen_name(list, 0);
        if let Some(name) = name {
            self.settings.check_name_is_free(list, index, name)?;
        }
        let is_named = name.is_some();
        with_items!(list, own in self.settings, read in draft.settings => {
            let replaced = index..own.len().min(index + 1);
            own.to_mut().splice(replaced, read.to_mut().pop());
        });
        if !is_named {
            self.settings.give_fresh_name(list, index);
        }
        self.finish_list(list, draft);
        Ok(keys)
    }

    /// A scene with `list` empty, to read items into, so that a bad one leaves this scene as it was.
    fn draft(&self, list: List) -> Self {
        let mut settings: Settings = self.settings.clone();
        with_items!(list, items in settings => *items = Items::default());
        Self {
            settings,
            ..Self::default()
        }
    }

    /// Adds `item` to a draft. Messages and the keys returned have `index`, the place that it is for.
    fn read_item(
        &mut self,
        list: List,
        index: usize,
        item: Value,
        folder: &Path,
    ) -> Result<Vec<Key>> {
        let (name, example) = (format!("{}.{index}", list.word()), list.example());
        let Value::Object(members) = item else {
            return Err(bad_input!("`{name}` is not an object; write {example}"));
        };
        let (place, mut keys) = (self.settings.count(list), Vec::new());
        self.settings.push_blank(list);
        for (text, value) in item_leaves(&name, members)? {
            let key = Key::find(&text)?;
            let value = key.check(self.read_files(key, value, folder)?)?;
            let mut in_draft = key;
            in_draft.index = place;
            in_draft.write(&mut self.settings, value)?;
            keys.push(key);
        }
        let is_given = |required| keys.iter().any(|key| key.parameter.own_key() == required);
        match list.required().filter(|&required| !is_given(required)) {
            Some(missing) => Err(bad_input!("`{name}` has no `{missing}`; write {example}")),
            None => Ok(keys),
        }
    }

    fn finish_list(&mut self, list: List, draft: Self) {
        self.settings.chosen.others |= list == List::Others;
        self.notices.extend(draft.notices);
        self.sources.extend(draft.sources);
        self.drop_stray_edits();
    }

    /// Forgets the live edits of items that are gone.
    pub(super) fn drop_stray_edits(&mut self) {
        (self.edits).retain(|edit| edit.change.has_target(&self.settings));
    }

    /// Tries `value` at `key` before there is a scene to set it in. If it names files, returns
    /// the value that they give.
    pub(crate) fn try_value(key: &str, value: Value) -> Result<Option<Value>> {
        let mut scene = Self::default();
        if let Some((list, index, _)) = List::split(key) {
            list.check_count(index.saturating_add(1))?;
            (0..=index).for_each(|_| scene.settings.push_blank(list));
        }
        scene.set(key, value)?;
        let contents = || match List::item(key) {
            Some((list, index)) => Some(scene.settings.item_json(list, index, |_| true)),
            None => Key::known(key).map(|key| key.value(&scene.settings)),
        };
        Ok((!scene.sources.is_empty()).then(contents).flatten())
    }

    /// Sets one of the [`leaves`](super::leaves::leaves). For a list or an item, returns the keys inside it.
    pub(super) fn set_leaf(&mut self, text: &str, value: Value, folder: &Path) -> Result<Vec<Key>> {
        if let Some((list, index)) = List::item(text) {
            return self.set_item(list, index, value, folder);
        }
        let key = Key::find(text)?;
        if let Kind::List(list) = key.kind() {
            return self.set_list(key, list, value, folder);
        }
        key.check_item(&self.settings)?;
        let value = key.check(self.read_files(key, value, folder)?)?;
        if let (Kind::Name, Some(list), Some(name)) =
            (key.kind(), key.parameter.list(), value.as_str())
        {
            self.settings.check_name_is_free(list, key.index, name)?;
        }
        key.write(&mut self.settings, value).map(|()| Vec::new())
    }
}
