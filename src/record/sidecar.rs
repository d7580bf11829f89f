//! The JSON file beside an export or a sweep's table, whose name the user never typed.

use std::fs::File;
use std::io::BufReader;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::Result;
use crate::error::bad_input;

/// All that a sidecar holds: one run, sweep or match, or the runs of a comparison.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Contents {
    kicklab: Option<String>,
    scene: Option<IgnoredAny>,
    #[serde(default)]
    runs: Vec<Self>,
    #[serde(rename = "run")]
    _label: Option<IgnoredAny>,
    #[serde(rename = "summary", alias = "sweep", alias = "score")]
    _description: Option<IgnoredAny>,
    #[serde(rename = "statistics")]
    _statistics: Option<IgnoredAny>,
}

impl Contents {
    fn is_ours(&self) -> bool {
        match &self.runs[..] {
            [] => self.kicklab.is_some() && self.scene.is_some(),
            runs => runs.iter().all(Self::is_ours),
        }
    }
}

/// The name of the sidecar for `path`.
///
/// # Errors
/// A file of that name which is not an earlier sidecar.
pub fn sidecar_for(path: &Path) -> Result<PathBuf> {
    let sidecar = path.with_added_extension("json");
    let is_ours = |file: File| {
        serde_json::from_reader(BufReader::new(file)).is_ok_and(|read: Contents| read.is_ours())
    };
    if sidecar.exists() && !(sidecar.is_file() && File::open(&sidecar).is_ok_and(is_ours)) {
        return Err(bad_input!(
            "{} is described in {}, which is some other file now; move that, or write under another name",
            path.display(),
            sidecar.display()
        ));
    }
    Ok(sidecar)
}
