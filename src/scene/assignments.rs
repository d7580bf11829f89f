//! `KEY=VALUE` texts: applies them to a scene, and finds those that give one.

use std::path::Path;

use serde_json::Value;

use super::leaves::leaves;
use super::{Key, Kind, List, Parameter, Scene, replaces};
use crate::Result;
use crate::error::bad_input;

/// A list that differs in more keys than this is given whole.
const MOST_ITEM_KEYS: usize = 8;

impl Scene {
    /// Applies `KEY=VALUE` texts in order. VALUE is JSON, or a bare word.
    ///
    /// # Errors
    /// As [`Scene::set`], and a key that has no effect on the scene that results.
    pub fn assign(&mut self, assignments: &[impl AsRef<str>]) -> Result<()> {
        let keys = self.assign_unchecked(assignments)?;
        Self::check_use(&keys, [&*self])
    }

    /// As [`Scene::assign`], for a scene that is the base of several runs. Returns the keys,
    /// for [`Scene::check_use`]. Of those inside a whole list or item, it returns the unused ones.
    ///
    /// # Errors
    /// As [`Scene::set`].
    pub fn assign_unchecked(&mut self, assignments: &[impl AsRef<str>]) -> Result<Vec<String>> {
        let (mut keys, mut inner_keys) = (Vec::<String>::new(), Vec::<Key>::new());
        for assignment in assignments.iter().map(AsRef::as_ref) {
            let Some((key, text)) = assignment.split_once('=') else {
                return Err(bad_input!(
                    "`{assignment}` has no value; write KEY=VALUE, as in launch.speed=25"
                ));
            };
            if key.trim() == "edits" {
                self.edits.clear();
                self.parse_edits(typed_value(text), Path::new(""))
                    .map_err(|error| error.within("`edits`"))?;
                continue;
            }
            for (key, value) in leaves(key.trim(), typed_value(text))? {
                if List::WORDS.contains(&key.as_str()) || List::item(&key).is_some() {
                    keys.retain(|earlier| !replaces(&key, earlier));
                    inner_keys.retain(|earlier| !replaces(&key, &earlier.to_string()));
                }
                inner_keys.extend(self.set_leaf(&key, value, Path::new(""))?);
                keys.push(key);
            }
        }
        inner_keys.retain(|key| key.unmet_need(&self.settings).is_some());
        keys.extend(inner_keys.iter().map(Key::to_string));
        Ok(keys)
    }

    /// Makes sure that each of `keys` has an effect on at least one of `scenes`.
    ///
    /// # Errors
    /// Names the first that has none, and what it needs.
    pub fn check_use<'a>(
        keys: &[String],
        scenes: impl IntoIterator<Item = &'a Self> + Clone,
    ) -> Result<()> {
        keys.iter().try_for_each(|key| {
            let key = List::item(key).map_or(key.as_str(), |(list, _)| list.word());
            Key::find(key)?.check_use(scenes.clone())
        })
    }

    /// The `KEY=VALUE` texts that turn `base` into a scene that runs as this one does.
    pub fn assignments_from(&self, base: &Self) -> Vec<String> {
        let (mut base, mut assignments) = (base.clone(), Vec::new());
        // A key may imply one that comes before it in the table.
        for key in Parameter::plain()
            .chain(Parameter::plain())
            .map(|row| row.at(0))
        {
            let value = self.used_value(key);
            let matters = self.uses(key) || value == serde_json::json!([]);
            if !matters || value == base.used_value(key) {
                continue;
            }
            match self.item_assignments(key, &base) {
                Some((changed, texts)) if changed.used_value(key) == value => {
                    base = changed;
                    assignments.extend(texts);
                }
                _ => assignments.extend(base.assignment(key, value)),
            }
        }
        assignments.extend(
            (self.edits != base.edits).then(|| format!("edits={}", self.to_json()["edits"])),
        );
        assignments
    }

    /// A key's value; for a list, without the keys that its items have no use for.
    fn used_value(&self, key: Key) -> Value {
        match key.kind() {
            Kind::List(list) => self
                .settings
                .list_json(list, |key| key.unmet_need(&self.settings).is_none()),
            _ => key.value(&self.settings),
        }
    }

    /// Sets `key`, and returns the text that does so.
    fn assignment(&mut self, key: Key, value: Value) -> Option<String> {
        // A name such as 7 would be read as a number, if it were bare.
        let bare = Some(as_typed(&value)).filter(|bare| typed_value(bare) == value);
        let text = format!("{key}={}", bare.unwrap_or_else(|| value.to_string()));
        self.set(&key.to_string(), value).ok().map(|()| text)
    }

    /// Changes `base` key by key, if `key` is a list and the two differ in a few of its items' keys.
    fn item_assignments(&self, key: Key, base: &Self) -> Option<(Self, Vec<String>)> {
        let Kind::List(list) = key.kind() else {
            return None;
        };
        let (mut base, mut texts) = (base.clone(), Vec::new());
        for key in (0..self.settings.count(list)).flat_map(|index| list.keys(index)) {
            let own = |scene: &Self| {
                key.field(&scene.settings)
                    .map_or(Value::Null, |(field, _)| field.to_json())
            };
            if own(self) != own(&base) && key.unmet_need(&self.settings).is_none() {
                texts.push(
                    base.assignment(key, own(self))
                        .filter(|_| texts.len() < MOST_ITEM_KEYS)?,
                );
            }
        }
        Some((base, texts))
    }
}

/// A value as it is typed on a command line: JSON, or a bare word.
pub fn typed_value(text: &str) -> Value {
    serde_json::from_str(text).unwrap_or_else(|_| Value::from(text.trim()))
}

/// A value as it would be typed there.
pub fn as_typed(value: &Value) -> String {
    value
        .as_str()
        .map_or_else(|| value.to_string(), String::from)
}
