//! What a user edits: the parameter table, its JSON form, and the step from it to a model.

mod advice;
mod alone;
mod assignments;
mod bodies;
mod build;
mod choices;
mod crowd;
mod curve;
mod edit;
mod experiments;
mod field;
pub(crate) mod file;
mod group;
mod implied;
mod item_json;
mod items;
mod json;
mod key;
mod kind;
pub(crate) mod launch;
mod leaves;
mod list;
mod mesh_file;
mod migration;
mod names;
mod need;
mod parameter;
mod presentation;
mod saved;
mod schema;
mod settings;
mod shape;
mod slider;
pub(crate) mod spreadsheet;
mod starts;
mod strict_json;
mod striking;
mod table;
mod variable;

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use serde_json::Value;

pub use crate::physics::Tied;
pub use crate::sport::{Ground, Preset, Venue};
pub use assignments::{as_typed, typed_value};
pub(crate) use build::Stream;
pub use choices::{AeroLaw, ArcadeStroke, BallModel, Level, SolidShape, StrikerShape, Style};
pub use curve::CurveSpec;
pub use edit::{Action, Change, Edit};
pub use experiments::EXPERIMENTS;
pub use key::Key;
pub use kind::{Kind, Range};
pub use list::{Items, List};
pub use need::Need;
pub(crate) use parameter::check_distinct;
pub use parameter::{AXES, Effect, Parameter, replaces};
pub use presentation::{Answer, Band, Chart, Presentation, Viewpoint};
pub use settings::{
    AeroSettings, AirSettings, ArcadeSettings, BallSettings, CrowdSettings, DiscSettings,
    ExportSettings, GoalSettings, GroundSettings, KeeperSettings, LatticeSettings, LaunchSettings,
    MountSettings, NetSettings, NettingSettings, OtherSettings, PlaySettings, PlayerSettings,
    Settings, SkinSettings, SolidSettings, SolverSettings, StrikerSettings, WallSettings,
};
pub use table::PARAMETERS;
pub use variable::Variable;

use crate::Result;
use crate::error::bad_input;
use implied::Implying;

/// A value for every parameter, and the changes that are made to them during the run.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Scene {
    /// A line on what to look for.
    pub description: String,
    /// How it opens in the app.
    pub presentation: Option<std::sync::Arc<Presentation>>,
    settings: Settings,
    edits: Vec<Edit>,
    notices: Vec<String>,
    sources: Vec<PathBuf>,
}

impl Scene {
    /// The values at the start of the run.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// The same scene with a rigid ball in place of a shell, for a study's first guess.
    pub(crate) fn with_rigid_stand_in(&self) -> Self {
        let mut settings = self.settings.with_rigid_stand_in();
        settings.ball.chosen.model = true;
        Self {
            settings,
            ..self.clone()
        }
    }

    /// Marks it as a match's scene, in which the `play` keys have an effect.
    #[must_use]
    pub fn for_match(mut self) -> Self {
        self.settings.is_match = true;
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
            || self.edits.iter().any(|edit| match &edit.change {
                Change::Set { key, value } => {
                    settings.to_mut().set(key, value.clone()).is_ok() && test(&settings)
                }
                Change::Act(_) => false,
            })
    }

    /// Whether `key` matters at any time in the run.
    pub(crate) fn uses(&self, key: Key) -> bool {
        self.ever(|settings| key.unmet_need(settings).is_none())
    }

    /// Whether it has a model that takes the seed: the air, or a crowd.
    pub fn takes_seed(&self) -> bool {
        self.ever(|settings| settings.has_moving_air() || settings.crowd.balls > 0)
    }

    /// Whether it asks for gusts, knuckling or a crowd, even where its ball or its air has no use for them.
    pub(crate) fn asks_for_noise(&self) -> bool {
        self.ever(|settings| {
            settings.air.gust + settings.aero.knuckle > 0.0 || settings.crowd.balls > 0
        })
    }

    /// Whether another seed gives another run: it has gusts, knuckling or a crowd.
    pub fn is_random(&self) -> bool {
        self.ever(|settings| {
            (settings.has_moving_air() && settings.air.gust > 0.0)
                || (settings.air.enabled
                    && Need::Flying.is_met(settings)
                    && settings.aero.knuckle > 0.0)
                || settings.crowd.balls > 0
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

    /// The value at the start of a key, a vector's part, a list's item, or a group of keys.
    ///
    /// # Errors
    /// An unknown key, or an item that is not there.
    pub fn get(&self, key: &str) -> Result<Value> {
        if let Some((list, index, _)) = List::split(key) {
            self.settings.check_item(list, index)?;
        }
        Key::find(key)
            .map(|key| key.value(&self.settings))
            .or_else(|unknown| {
                let pointer = format!("/{}", key.replace('.', "/"));
                self.to_json()
                    .pointer_mut(&pointer)
                    .map(Value::take)
                    .ok_or(unknown)
            })
    }

    /// Sets a key, a vector's part, or with an object a group of keys. A list or an item is
    /// replaced whole, and the index just past a list's end adds an item. A mesh or a curve may
    /// be given as a path; its contents become part of the scene.
    ///
    /// # Errors
    /// An unknown key, a value that it does not take, or a file that cannot be read.
    pub fn set(&mut self, key: &str, value: impl Into<Value>) -> Result<()> {
        leaves::leaves(key, value.into())?
            .into_iter()
            .try_for_each(|(key, value)| self.set_leaf(&key, value, Path::new("")).map(drop))
    }

    /// As [`Scene::set`], but a venue, a ball, a striker or a stroke also replaces the values
    /// that it implies, even those that were given.
    ///
    /// # Errors
    /// As [`Scene::set`].
    pub fn choose(&mut self, key: &str, value: impl Into<Value>) -> Result<()> {
        self.set(key, value)?;
        if let Some(key) = Key::known(key).filter(|key| key.is_in(&self.settings)) {
            self.settings.follow_change(key, Implying::Replace);
            self.drop_stray_edits();
        }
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
        let place = Key::find(key)?;
        if place.parameter.effect != Effect::Live {
            return Err(bad_input!(
                "`{key}` cannot change during a run; set it for the whole scene"
            ));
        }
        place.check_item(&self.settings)?;
        let value = self.read_files(place, value, folder)?;
        place.check(value.clone())?;
        let key = key.into();
        self.add_edit(t, Change::Set { key, value })
    }

    /// Replaces a path, relative to `folder`, with what the file holds. Checks a mesh.
    fn read_files(&mut self, key: Key, value: Value, folder: &Path) -> Result<Value> {
        if !matches!(key.kind(), Kind::Curve(_) | Kind::Mesh) {
            return Ok(value);
        }
        let path = value.as_str().map(|path| folder.join(path));
        let place = path.as_ref().map_or(format!("`{key}`"), |path| {
            format!("`{key}`: {}", path.display())
        });
        let contents = match (key.kind(), &path) {
            (Kind::Curve(spec), Some(path)) => spec.read(path),
            (Kind::Mesh, _) if path.is_some() || value.is_object() => {
                let read = match key.parameter.list() {
                    Some(List::Solids) => {
                        mesh_file::of_solid(path.as_deref(), value).map(|mesh| (mesh, None))
                    }
                    _ => mesh_file::of_ball(path.as_deref(), value),
                };
                read.map(|(mesh, notice)| {
                    (self.notices).extend(notice.map(|notice| format!("{place}: {notice}")));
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
    fn has_moving_air(&self) -> bool {
        Need::Physical.is_met(self) && self.air.enabled
    }
}
