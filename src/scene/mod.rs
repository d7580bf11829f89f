//! What a user edits: the parameter table, its JSON form, and the step from it to a model.

mod build;
mod choices;
mod curve;
mod experiments;
pub(crate) mod file;
mod implied;
mod json;
mod kind;
pub(crate) mod launch;
mod mesh_file;
mod others;
mod parameter;
mod saved;
mod schema;
mod settings;
pub(crate) mod sheet;
mod starts;
mod striking;
mod variable;

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use serde_json::Value;

pub use crate::physics::venue::Venue;
pub(crate) use build::Stream;
pub use choices::{AeroLaw, ArcadeStroke, BallModel, Ground, Level, Preset, StrikerShape, Style};
pub use curve::CurveSpec;
pub use experiments::EXPERIMENTS;
pub use kind::{Kind, Range};
pub use others::Other;
pub(crate) use parameter::check_distinct;
pub use parameter::{AXES, Effect, Need, Parameter, replaces};
pub use settings::{PARAMETERS, Settings};
pub use variable::Variable;

use crate::Result;
use crate::error::bad_input;
use implied::Implying;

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

    /// The same scene with a rigid ball in place of a shell, for a study's first guess.
    pub(crate) fn with_rigid_stand_in(&self) -> Self {
        let mut settings = self.settings.with_rigid_stand_in();
        settings.given.model = true;
        Self {
            settings,
            ..self.clone()
        }
    }

    /// Marks it as a match's scene, in which the `play` keys have an effect.
    #[must_use]
    pub fn for_match(mut self) -> Self {
        self.settings.given.is_match = true;
        self
    }

    /// The live edits, in time order.
    pub fn edits(&self) -> &[Edit] {
        &self.edits
    }

    /// Whether `test` holds at the start, or after any live edit.
    fn ever(&self, test: impl Fn(&Settings) -> bool) -> bool {
        let mut settings = Cow::Borrowed(&self.settings);
        test(&settings)
            || self.edits.iter().any(|edit| {
                let edited = settings.to_mut().set(&edit.key, edit.value.clone());
                edited.is_ok() && test(&settings)
            })
    }

    /// Whether `parameter` matters at any time in the run.
    pub(crate) fn uses(&self, parameter: &Parameter) -> bool {
        self.ever(|settings| parameter.unmet_need(settings).is_none())
    }

    /// Whether it has a model that takes the seed: the air, or a crowd.
    pub fn takes_seed(&self) -> bool {
        self.ever(|settings| settings.has_moving_air() || settings.crowd > 0)
    }

    /// Whether it asks for gusts, knuckling or a crowd, even where its ball or its air has no use for them.
    pub(crate) fn asks_for_noise(&self) -> bool {
        self.ever(|settings| settings.gust + settings.knuckle > 0.0 || settings.crowd > 0)
    }

    /// Whether another seed gives another run: it has gusts, knuckling or a crowd.
    pub fn is_random(&self) -> bool {
        self.ever(|settings| {
            (settings.has_moving_air() && settings.gust > 0.0)
                || (settings.air_enabled && Need::Flying.is_met(settings) && settings.knuckle > 0.0)
                || settings.crowd > 0
        })
    }

    /// What was mended in the files that it read, or left out.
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
        let keys = self.assign_unchecked(assignments)?;
        Self::check_use(&keys, [&*self])
    }

    /// As [`Scene::assign`], for a scene that is the base of several runs. Returns the keys,
    /// for [`Scene::check_use`].
    ///
    /// # Errors
    /// As [`Scene::set`].
    pub fn assign_unchecked(&mut self, assignments: &[impl AsRef<str>]) -> Result<Vec<String>> {
        let mut keys = Vec::new();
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
            for (key, value) in json::leaves(key.trim(), typed_value(text))? {
                self.set_leaf(&key, value, Path::new(""))?;
                keys.push(key);
            }
        }
        Ok(keys)
    }

    /// The `KEY=VALUE` texts that turn `base` into a scene that runs as this one does.
    pub fn assignments_from(&self, base: &Self) -> Vec<String> {
        let (mut base, mut assignments) = (base.clone(), Vec::new());
        // A key may imply one that comes before it in the table.
        for parameter in PARAMETERS.iter().cycle().take(2 * PARAMETERS.len()) {
            let value = parameter.value(&self.settings);
            let matters = self.uses(parameter) || value == serde_json::json!([]);
            if matters
                && value != parameter.value(&base.settings)
                && base.set(parameter.key, value.clone()).is_ok()
            {
                assignments.push(format!("{}={}", parameter.key, as_typed(&value)));
            }
        }
        assignments.extend(
            (self.edits != base.edits).then(|| format!("edits={}", self.to_json()["edits"])),
        );
        assignments
    }

    /// Makes sure that each of `keys` has an effect on at least one of `scenes`.
    ///
    /// # Errors
    /// Names the first that has none, and what it needs.
    pub fn check_use<'a>(
        keys: &[String],
        scenes: impl IntoIterator<Item = &'a Self> + Clone,
    ) -> Result<()> {
        keys.iter()
            .try_for_each(|key| Parameter::find(key)?.0.check_use(key, scenes.clone()))
    }

    /// As [`Scene::set`], but a venue, a ball, a striker or a stroke also replaces the values
    /// that it implies, even those that were given.
    ///
    /// # Errors
    /// As [`Scene::set`].
    pub fn choose(&mut self, key: &str, value: impl Into<Value>) -> Result<()> {
        self.set(key, value)?;
        self.settings.imply(Implying::Replace(key));
        Ok(())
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

impl Settings {
    fn has_moving_air(&self) -> bool {
        Need::Physical.is_met(self) && self.air_enabled
    }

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
            let mut vector = Some(parameter.value(self))
                .filter(Value::is_array)
                .unwrap_or(serde_json::json!([0, 0, 0]));
            vector[axis] = value;
            value = vector;
        }
        (parameter.write)(self, value).map_err(|error| bad_input!("`{key}`: {error}"))?;
        self.follow_change(parameter, part);
        Ok(())
    }

    /// Brings the other keys into line after a change to `parameter`, or to one `part` of it.
    fn follow_change(&mut self, parameter: &Parameter, part: Option<usize>) {
        if parameter.key == "launch.position" && part.is_none_or(|axis| axis == 2) {
            (self.clearance, self.given.clearance) = (None, true);
        }
        // A sweep sets these for every row, and nothing follows from them.
        if !launch::THROW_KEYS.contains(&parameter.key) {
            self.imply(Implying::Fill(parameter.key));
        }
    }
}
