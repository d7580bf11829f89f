//! A scene, and the keys that were set on it to no effect.

use std::path::{Path, PathBuf};

use kicklab::study::usage::Uses;
use pyo3::prelude::*;

use crate::convert::{raise, to_json};

#[pyclass(module = "kicklab._native")]
#[derive(Clone)]
pub struct Scene {
    pub scene: kicklab::Scene,
    /// Those that have had no effect since they were set. A study may yet give them one.
    pub idle_keys: Vec<String>,
}

impl From<kicklab::Scene> for Scene {
    fn from(scene: kicklab::Scene) -> Self {
        let idle_keys = Vec::new();
        Self { scene, idle_keys }
    }
}

impl Scene {
    /// For a call that runs it as it is.
    pub fn check(&self) -> PyResult<&kicklab::Scene> {
        (Uses::BOTH.check(&self.idle_keys, [&self.scene])).map_err(raise)?;
        Ok(&self.scene)
    }

    /// A copy, for such a call on another thread.
    pub fn checked(&self) -> PyResult<kicklab::Scene> {
        self.check().cloned()
    }
}

#[pymethods]
impl Scene {
    #[staticmethod]
    fn open(name: PathBuf) -> PyResult<Self> {
        kicklab::Scene::open(&name).map(Self::from).map_err(raise)
    }

    #[staticmethod]
    fn parse(text: &str) -> PyResult<Self> {
        (kicklab::Scene::parse(text, Path::new("")).map(Self::from)).map_err(raise)
    }

    fn assigned(&self, assignments: Vec<String>) -> PyResult<Self> {
        let (mut scene, mut idle_keys) = (self.scene.clone(), self.idle_keys.clone());
        idle_keys.extend(scene.assign_unchecked(&assignments).map_err(raise)?);
        idle_keys.sort();
        idle_keys.dedup();
        idle_keys.retain(|key| {
            let is_idle = Uses::BOTH
                .check(std::slice::from_ref(key), [&scene])
                .is_err();
            is_idle && scene.get(key).is_ok()
        });
        Ok(Self { scene, idle_keys })
    }

    fn get(&self, key: &str) -> PyResult<String> {
        to_json(&self.scene.get(key).map_err(raise)?)
    }

    fn to_json(&self) -> String {
        self.scene.to_json().to_string()
    }

    fn notices(&self) -> Vec<String> {
        self.scene.notices().to_vec()
    }

    fn save(&self, path: PathBuf) -> PyResult<()> {
        self.scene.save(&path).map_err(raise)
    }
}
