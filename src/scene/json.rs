//! A scene's JSON form.

use std::collections::HashSet;
use std::path::Path;
use std::sync::LazyLock;

use serde::Deserialize;
use serde::de::{self, MapAccess, SeqAccess, Visitor};
use serde_json::{Map, Value, json};

use super::key::in_table;
use super::{Edit, Key, Kind, List, PARAMETERS, Parameter, Scene, file, migration, saved};
use crate::Result;
use crate::error::bad_input;

/// The version of the scene format.
pub(super) const VERSION: u64 = 2;

impl Scene {
    /// Reads a scene file, or the scene inside a JSON export.
    ///
    /// # Errors
    /// Names the file, the line or key, and the mend.
    pub fn read(path: &Path) -> Result<Self> {
        let read = || {
            let (text, whole) = file::read_start(path, file::SCENE_LIMIT)?;
            if text.starts_with(r#"{"runs":["#) {
                return Err(bad_input!(
                    "this holds the runs of a comparison; export the one that you want with `kicklab run` and --set"
                ));
            }
            // An export holds its scene on its first line, however many frames follow.
            let text = match text
                .split_once('\n')
                .and_then(|(line, _)| line.trim_end().strip_suffix(','))
            {
                Some(header) if header.starts_with("{\"kicklab\":") && header.ends_with('}') => {
                    format!("{header}}}")
                }
                _ if whole => text,
                _ => return Err(file::too_large(file::SCENE_LIMIT)),
            };
            Self::parse(&text, path.parent().unwrap_or(Path::new("")))
        };
        let beside = path.with_added_extension("json");
        let explain = |error| {
            if beside.is_file() && path.extension().is_some_and(|ending| ending != "json") {
                bad_input!(
                    "this is not a scene; an export's scene is beside it, in {}",
                    beside.display()
                )
            } else {
                error
            }
        };
        let mut scene = read().map_err(|error| explain(error).within(path.display()))?;
        scene.sources.push(path.into());
        Ok(scene)
    }

    /// Parses a scene. The paths in it are relative to `folder`.
    ///
    /// # Errors
    /// Names the line or key, and the mend.
    pub fn parse(text: &str, folder: &Path) -> Result<Self> {
        let mut root = parse_strictly(text)?;
        let mut scene = Self::default();
        if root.get("sweep").is_some() {
            scene.notices.push(
                "this is the scene that a sweep began from, without its --vary and --scatter"
                    .into(),
            );
        }
        if root.get("kicklab").is_some() && root.get("scene").is_some() {
            root = root["scene"].take();
        }
        let Value::Object(mut members) = root else {
            return Err(bad_input!(
                r#"a scene is a JSON object; start from {{"version": {VERSION}}}"#
            ));
        };
        let is_version_1 = match members.shift_remove("version") {
            Some(version) if version.as_f64() > Some(VERSION as f64) => {
                return Err(bad_input!(
                    "`version` {version} is newer than this kicklab, which reads version {VERSION}; upgrade it"
                ));
            }
            Some(version) if version.as_f64() == Some(1.0) => Some(true),
            Some(version) if version.as_f64() != Some(VERSION as f64) => {
                return Err(bad_input!("`version` is {version}; give {VERSION}"));
            }
            version => version.map(|_| false),
        };
        members.shift_remove("$schema");
        match members.shift_remove("description") {
            Some(Value::String(text)) => scene.description = text,
            Some(_) => return Err(bad_input!("`description` is not text; put it in quotes")),
            None => {}
        }
        if let Some(presentation) = members.shift_remove("presentation") {
            scene.presentation = Some(super::Presentation::from_json(presentation)?.into());
        }
        let edits = members.shift_remove("edits").unwrap_or(json!([]));
        let exceptions = saved::EXCEPTIONS.map(|(name, _)| members.shift_remove(name));
        let leaves = leaves("", members.into())?;
        let stated = migration::Stated::among(&leaves);
        let is_saved = if is_version_1 == Some(true) {
            scene.read_version_1(leaves, edits, folder)?
        } else {
            scene.read_current(leaves, edits, folder)?
        };
        if is_saved {
            scene.settings.read_exceptions(exceptions)?;
        }
        if is_version_1.unwrap_or(stated.is_membrane()) {
            scene.migrate_skin(stated)?;
        }
        Ok(scene)
    }

    /// Sets the keys and the edits of a file. Returns whether it was a saved one.
    fn read_current(
        &mut self,
        leaves: Vec<(String, Value)>,
        edits: Value,
        folder: &Path,
    ) -> Result<bool> {
        let plain = leaves.iter().filter(|(key, _)| List::split(key).is_none());
        let is_saved = saved::is_saved(plain.count(), Parameter::plain().count());
        self.set_all(leaves, edits, folder)?;
        if is_saved {
            self.settings.forget_implied();
        }
        Ok(is_saved)
    }

    pub(super) fn set_all(
        &mut self,
        leaves: Vec<(String, Value)>,
        edits: Value,
        folder: &Path,
    ) -> Result<()> {
        for (key, value) in leaves {
            self.set_leaf(&key, value, folder)?;
        }
        self.parse_edits(edits, folder)
            .map_err(|error| error.within("`edits`"))
    }

    /// Every key with its value, so that the scene gives the same run whatever the defaults.
    pub fn to_json(&self) -> Value {
        let mut root = json!({ "version": VERSION, "description": self.description });
        if let Some(presentation) = &self.presentation {
            root["presentation"] = json!(**presentation);
        }
        for parameter in Parameter::plain() {
            *member_at(&mut root, parameter.key) = parameter.at(0).value(&self.settings);
        }
        root["edits"] = self.edits.iter().map(Edit::to_json).collect();
        self.settings.write_exceptions(&mut root);
        root
    }

    pub(super) fn parse_edits(&mut self, edits: Value, folder: &Path) -> Result<()> {
        #[derive(Deserialize)]
        struct Moment {
            t: f64,
            set: Option<Map<String, Value>>,
            #[serde(flatten)]
            actions: Map<String, Value>,
        }
        let mend = |error: &dyn std::fmt::Display| {
            bad_input!(r#"{error}; write [{{"t": 0.5, "set": {{"ball.pressure_bar": 1.1}}}}]"#)
        };
        let moments: Vec<Moment> = serde_json::from_value(edits).map_err(|error| mend(&error))?;
        for Moment { t, set, actions } in moments {
            if set.is_none() && actions.is_empty() {
                return Err(mend(&"missing field `set`"));
            }
            leaves("", set.unwrap_or_default().into())?
                .into_iter()
                .try_for_each(|(key, value)| self.edit_from(t, &key, value, folder))?;
            for (name, fields) in actions {
                let action = serde_json::from_value(json!({ name: fields }));
                self.act(t, action.map_err(|error| mend(&error))?)?;
            }
        }
        Ok(())
    }
}

/// The place of a dotted `key` in `root`, which is made if it is not there.
pub(super) fn member_at<'a>(root: &'a mut Value, key: &str) -> &'a mut Value {
    key.split('.').fold(root, |group, name| &mut group[name])
}

/// Whether `key` has keys under it, and no value of its own.
fn is_group(key: &str) -> bool {
    static STEMS: LazyLock<HashSet<&str>> = LazyLock::new(|| {
        let stems = |key: &'static str| key.match_indices('.').map(move |(end, _)| &key[..end]);
        PARAMETERS.iter().flat_map(|row| stems(row.key)).collect()
    });
    key.is_empty()
        || (STEMS.contains(in_table(key).as_str())
            && Key::known(key).is_none()
            && List::item(key).is_none())
}

/// The dotted keys, with their values, that `value` holds at `key`. A list or an item stays whole.
pub(super) fn leaves(key: &str, value: Value) -> Result<Vec<(String, Value)>> {
    flatten(vec![(key.to_owned(), value)])
}

/// The [`leaves`] inside an item.
pub(super) fn members_leaves(
    item: &str,
    members: Map<String, Value>,
) -> Result<Vec<(String, Value)>> {
    flatten(stacked(item, members).collect())
}

/// The `members` under their full keys, the last first.
fn stacked(key: &str, members: Map<String, Value>) -> impl Iterator<Item = (String, Value)> {
    let dot = if key.is_empty() { "" } else { "." };
    members
        .into_iter()
        .rev()
        .map(move |(name, value)| (format!("{key}{dot}{name}"), value))
}

fn flatten(mut pending: Vec<(String, Value)>) -> Result<Vec<(String, Value)>> {
    let (mut found, mut seen) = (Vec::new(), HashSet::new());
    while let Some((key, value)) = pending.pop() {
        let (kind, is_item) = (Key::known(&key).map(Key::kind), List::item(&key).is_some());
        let has_parts = |members: &Map<_, _>| match kind {
            Some(kind) => matches!(kind, Kind::Vector { .. } | Kind::Corners | Kind::Group),
            None => !is_item && (is_group(&key) || !members.is_empty()),
        };
        match value {
            Value::Object(members) if has_parts(&members) => {
                pending.extend(stacked(&key, members));
                // An optional group is turned on even if it gives no key.
                if matches!(kind, Some(Kind::Group)) {
                    found.push((key, json!({})));
                }
            }
            _ if !key.is_empty() && is_group(&key) => {
                return Err(bad_input!(
                    "`{key}` is a group of keys, not a value; `kicklab params` lists the keys in it"
                ));
            }
            _ if !seen.insert(key.clone()) => {
                return Err(bad_input!("the key `{key}` is given twice; remove one"));
            }
            value => {
                if kind.is_none() && !is_item {
                    Key::find(&key)?;
                }
                found.push((key, value));
            }
        }
    }
    // A part of the position is a change to the venue's own, wherever the venue stands in the file.
    found.sort_by_key(|(key, _)| key != "venue");
    Ok(found)
}

/// Parses JSON, and refuses a repeated key, which would otherwise win in silence.
pub(super) fn parse_strictly(text: &str) -> Result<Value> {
    serde_json::from_str(text)
        .map(|Strict(value)| value)
        .map_err(|error| match error.is_data() {
            true => bad_input!("{error}; remove one"),
            false => {
                bad_input!("broken JSON: {error}; check the commas, quotes and brackets there")
            }
        })
}

struct Strict(Value);

impl<'de> Deserialize<'de> for Strict {
    fn deserialize<D: de::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(StrictVisitor).map(Self)
    }
}

struct StrictVisitor;

macro_rules! visit_plain {
    ($($method:ident: $type:ty),+) => {
        $(fn $method<E>(self, value: $type) -> Result<Value, E> {
            Ok(value.into())
        })+
    };
}

impl<'de> Visitor<'de> for StrictVisitor {
    type Value = Value;

    fn expecting(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str("JSON")
    }

    visit_plain!(visit_bool: bool, visit_i64: i64, visit_u64: u64, visit_f64: f64, visit_str: &str);

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Value, A::Error> {
        std::iter::from_fn(|| items.next_element().transpose())
            .map(|item| item.map(|Strict(value)| value))
            .collect()
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Value, A::Error> {
        let mut members = Map::new();
        while let Some(key) = entries.next_key::<String>()? {
            if members.contains_key(&key) {
                return Err(de::Error::custom(format_args!(
                    "the key `{key}` is given twice"
                )));
            }
            members.insert(key, entries.next_value::<Strict>()?.0);
        }
        Ok(members.into())
    }
}
