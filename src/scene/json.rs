//! A scene's JSON form.

use std::path::Path;

use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::leaves::leaves;
use super::strict_json::parse_strictly;
use super::{Edit, List, Parameter, Scene, file, migration, saved};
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
