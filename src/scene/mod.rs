//! What a user edits: the parameter table, its JSON form, and the step from it to a model.

mod build;
mod choices;
mod curve;
mod experiments;
mod file;
mod json;
mod kind;
mod mesh_file;
mod parameter;
mod settings;
mod table;

use std::path::{Path, PathBuf};

use serde_json::Value;

pub use choices::{AeroLaw, BallModel, Ground, Preset, StrikerShape, Venue};
pub use curve::CurveSpec;
pub use experiments::EXPERIMENTS;
pub use kind::{Kind, Range};
pub use parameter::{AXES, Effect, Need, Parameter};
pub use settings::{PARAMETERS, Settings};

use crate::Result;
use crate::error::bad_input;

/// A value for every parameter, and the changes that are made to them during the run.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Scene {
    /// A line on what to look for.
    pub description: String,
    settings: Settings,
    edits: Vec<Edit>,
    notices: Vec<String>,
    sources: Vec<PathBuf>,
}

/// A change to a live parameter in the middle of a run.
#[derive(Debug, Clone, PartialEq)]
pub struct Edit {
    /// s
    pub t: f64,
    /// The parameter, or a vector's part.
    pub key: String,
    /// Its value from then on.
    pub value: Value,
}

impl Scene {
    /// The values at the start of the run.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// The live edits, in time order.
    pub fn edits(&self) -> &[Edit] {
        &self.edits
    }

    /// What was mended in the files that it read.
    pub fn notices(&self) -> &[String] {
        &self.notices
    }

    /// The files that it was read from.
    pub fn sources(&self) -> &[PathBuf] {
        &self.sources
    }

    /// Sets a key, a vector's part, or with an object a group of keys. A mesh or a curve may
    /// be given as a path; its contents become part of the scene.
    ///
    /// # Errors
    /// An unknown key, a value that it does not take, or a file that cannot be read.
    pub fn set(&mut self, key: &str, value: impl Into<Value>) -> Result<()> {
        json::leaves(key, value.into())?
            .into_iter()
            .try_for_each(|(key, value)| self.set_leaf(&key, value, Path::new("")))
    }

    /// Applies `KEY=VALUE` texts in order. VALUE is JSON, or a bare word.
    ///
    /// # Errors
    /// As [`Scene::set`], and a key that has no effect on the scene that results.
    pub fn assign(&mut self, assignments: &[impl AsRef<str>]) -> Result<()> {
        let mut keys = Vec::new();
        for assignment in assignments.iter().map(AsRef::as_ref) {
            let Some((key, text)) = assignment.split_once('=') else {
                return Err(bad_input!(
                    "`{assignment}` has no value; write KEY=VALUE, as in launch.speed=25"
                ));
            };
            let value = serde_json::from_str(text).unwrap_or_else(|_| Value::from(text.trim()));
            for (key, value) in json::leaves(key.trim(), value)? {
                self.set_leaf(&key, value, Path::new(""))?;
                keys.push(key);
            }
        }
        keys.iter().try_for_each(|key| match Parameter::find(key)?.0.unmet_need(&self.settings) {
            Some(need) => Err(bad_input!("`{key}` has no effect on this run, as it needs {}; set that too, or leave it out", need.wording())),
            None => Ok(()),
        })
    }

    /// Changes a live parameter from time `t` on.
    ///
    /// # Errors
    /// As [`Scene::set`], and a parameter that only acts at the start.
    pub fn edit(&mut self, t: f64, key: &str, value: impl Into<Value>) -> Result<()> {
        self.edit_from(t, key, value.into(), Path::new(""))
    }

    /// Forgets the edits from the `first` on.
    pub fn drop_edits(&mut self, first: usize) {
        self.edits.truncate(first);
    }

    fn edit_from(&mut self, t: f64, key: &str, value: Value, folder: &Path) -> Result<()> {
        if Parameter::find(key)?.0.effect != Effect::Live {
            return Err(bad_input!(
                "`{key}` cannot change during a run; set it for the whole scene"
            ));
        }
        if !(t >= 0.0 && t.is_finite()) {
            return Err(bad_input!(
                "`{key}` is edited at t = {t}; give a time of 0 s or more"
            ));
        }
        let value = self.read_files(key, value, folder)?;
        Settings::default().set(key, value.clone())?;
        let place = self.edits.partition_point(|edit| edit.t <= t);
        self.edits.insert(
            place,
            Edit {
                t,
                key: key.into(),
                value,
            },
        );
        Ok(())
    }

    fn set_leaf(&mut self, key: &str, value: Value, folder: &Path) -> Result<()> {
        let value = self.read_files(key, value, folder)?;
        self.settings.set(key, value)
    }

    /// Replaces a path, relative to `folder`, with what the file holds. Mends a mesh.
    fn read_files(&mut self, key: &str, value: Value, folder: &Path) -> Result<Value> {
        let path = value.as_str().map(|path| folder.join(path));
        let place = path.as_ref().map_or(format!("`{key}`"), |path| {
            format!("`{key}`: {}", path.display())
        });
        let contents = match (Parameter::find(key)?.0.kind, &path) {
            (Kind::Curve(spec), Some(path)) => spec.read(path),
            (Kind::Mesh, _) if path.is_some() || value.is_object() => {
                let mesh = path
                    .as_deref()
                    .map_or_else(|| mesh_file::from_json(value), mesh_file::read);
                mesh.and_then(crate::mesh::Mesh::repaired)
                    .map(|(mesh, notices)| {
                        self.notices
                            .extend(notices.iter().map(|notice| format!("{place}: {notice}")));
                        serde_json::json!(mesh)
                    })
            }
            _ => return Ok(value),
        };
        self.sources.extend(path);
        contents.map_err(|error| error.within(place))
    }
}

impl Settings {
    /// Sets one key, or one part of a vector, to a value that needs no file.
    pub(crate) fn set(&mut self, key: &str, value: Value) -> Result<()> {
        let (parameter, part) = Parameter::find(key)?;
        let kind = match (parameter.kind, part) {
            (Kind::Vector { limits, .. }, Some(_)) => kind::number(limits, limits),
            (kind, _) => kind,
        };
        let mut value = kind
            .check(value, parameter.unit)
            .map_err(|error| error.within(format_args!("`{key}`")))?;
        if let Some(axis) = part {
            let mut vector = parameter.value(self);
            vector[axis] = value;
            value = vector;
        }
        (parameter.write)(self, value).map_err(|error| bad_input!("`{key}`: {error}"))?;
        if matches!(key, "launch.position" | "launch.position.z") {
            self.clearance = None;
        }
        if let Some(clearance) = self.clearance {
            self.position.z = clearance + self.radius;
        }
        Ok(())
    }
}
