//! The built-in experiments beside the published measurements.

mod air;
mod bounce;
mod rigid;
mod solver;
mod striker;

use rayon::prelude::*;
use serde::Serialize;

use crate::error::Error;
use crate::physics::{Bounce, Motion, Squash};
use crate::{Result, Scene, Summary};

/// One published figure, and kicklab's.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Figure {
    /// What was measured.
    pub name: String,
    /// Of the three numbers.
    pub unit: &'static str,
    /// The bottom of the published range.
    pub low: f64,
    /// Its top.
    pub high: f64,
    /// What kicklab gives.
    pub simulated: f64,
    /// Who published it.
    pub source: &'static str,
    /// Whether a default was chosen to meet it. Only the others test the model.
    pub fitted: bool,
    /// How it came out.
    pub verdict: Verdict,
}

choice! {
    /// How a figure came out.
    Verdict {
        /// In the range.
        Met = "met",
        /// Outside it.
        Missed = "missed",
        /// The published conditions are not known well enough to judge by.
        Shown = "shown",
    }
}

/// Where a group of figures comes from, and what use is made of it.
#[derive(Clone, Copy)]
enum Source {
    Fitted(&'static str),
    Test(&'static str),
    Context(&'static str),
}

impl Source {
    fn figure(
        self,
        name: impl Into<String>,
        unit: &'static str,
        [low, high]: [f64; 2],
        simulated: f64,
    ) -> Figure {
        let (Self::Fitted(source) | Self::Test(source) | Self::Context(source)) = self;
        let verdict = match self {
            Self::Context(_) => Verdict::Shown,
            _ if (low..=high).contains(&simulated) => Verdict::Met,
            _ => Verdict::Missed,
        };
        Figure {
            name: name.into(),
            unit,
            low,
            high,
            simulated,
            source,
            fitted: matches!(self, Self::Fitted(_)),
            verdict,
        }
    }
}

/// Runs every experiment.
///
/// # Errors
/// A run that fails.
pub fn validate() -> Result<Vec<Figure>> {
    let groups = [
        bounce::on_steel,
        bounce::on_turf,
        striker::kicks,
        striker::headers,
        air::flights,
        rigid::rackets,
        rigid::cues,
        solver::convergence,
    ];
    Ok(groups
        .into_par_iter()
        .map(|group| group())
        .collect::<Result<Vec<_>>>()?
        .concat())
}

/// A built-in experiment with changes, given as `KEY=VALUE` words.
fn scene(experiment: &str, changes: &str) -> Result<Scene> {
    let mut scene = Scene::experiment(experiment)?;
    scene.assign(&changes.split_whitespace().collect::<Vec<_>>())?;
    Ok(scene)
}

fn run(experiment: &str, changes: &str) -> Result<Summary> {
    Summary::of(&scene(experiment, changes)?)
}

fn first(summary: &Summary, kind: &str) -> Result<Motion> {
    summary
        .motions_at(kind)
        .next()
        .copied()
        .ok_or_else(|| Error::Failed(format!("a validation run had no `{kind}` event")))
}

/// The first contact with `surface`.
fn contact(summary: &Summary, surface: &str) -> Result<(Bounce, Squash)> {
    let found = summary
        .bounces()
        .find(|bounce| bounce.surface == surface)
        .and_then(|bounce| Some((*bounce, bounce.squash?)));
    found.ok_or_else(|| Error::Failed(format!("a validation run never touched the {surface}")))
}

fn standard_deviation(values: &[f64]) -> f64 {
    let count = values.len() as f64;
    let mean = values.iter().sum::<f64>() / count;
    (values
        .iter()
        .map(|value| (value - mean).powi(2))
        .sum::<f64>()
        / (count - 1.0))
        .sqrt()
}
