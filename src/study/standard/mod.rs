//! A governing body's tests of a ball, each with its limits and a verdict.
//!
//! ```
//! use kicklab::{Scene, study::standard::standard};
//!
//! let mut scene = Scene::experiment("drop-test")?;
//! scene.set("ball.mass", 0.46)?;
//! let report = standard(&scene, &Default::default())?;
//! assert_eq!(Vec::from_iter(report.failed()), ["mass"]);
//! # Ok::<(), kicklab::Error>(())
//! ```

mod rules;
mod shape;

use rayon::prelude::*;
use serde::Serialize;
use serde_json::json;

use super::drop_rig;
use super::squeeze::Machine;
use crate::error::bad_input;
use crate::record::import::Start;
use crate::record::{Progress, figures};
use crate::scene::BallModel;
use crate::{Result, Scene};
use rules::{Measure, ROOM_TEMPERATURE, Rule, Rules};
use shape::Shape;

/// One test.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Test {
    /// What was measured.
    pub name: &'static str,
    /// SI.
    pub value: f64,
    /// The least that passes, if there is one.
    pub low: Option<f64>,
    /// The most.
    pub high: Option<f64>,
    /// True also of a test that has no limits, and is only shown.
    pub passed: bool,
    /// The unit that the rules use, and its size in SI.
    #[serde(skip)]
    unit: (&'static str, f64),
}

/// How a ball did.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Report {
    /// Whose tests they are.
    #[serde(skip)]
    pub title: &'static str,
    /// What the rules pump the ball to, whatever the scene says, bar.
    #[serde(skip)]
    pub pressure_bar: Option<f64>,
    /// In the order of the rules.
    pub tests: Vec<Test>,
}

impl Test {
    /// Its value, its limits and its verdict, for people.
    pub fn texts(&self) -> [String; 3] {
        let (unit, size) = self.unit;
        let limit = |limit: f64| format!("{}", (limit / size * 1e3).round() / 1e3);
        let limits = match (self.low, self.high) {
            (Some(low), Some(high)) if low > 0.0 => format!("{} to {}", limit(low), limit(high)),
            (_, Some(high)) => format!("at most {}", limit(high)),
            (Some(low), None) => format!("at least {}", limit(low)),
            (None, None) => String::new(),
        };
        let verdict = match self.passed {
            true if limits.is_empty() => "shown",
            true => "passed",
            false => "failed",
        };
        // A thousandth of the rules' unit is finer than any of their gauges.
        let value = figures((self.value / size * 1e3).round() / 1e3);
        [format!("{value} {unit}"), limits, verdict.into()]
    }
}

impl Report {
    /// The names of the tests that were failed.
    pub fn failed(&self) -> impl Iterator<Item = &'static str> {
        (self.tests.iter().filter(|test| !test.passed)).map(|test| test.name)
    }

    /// The standard and its conditions, for people.
    pub fn heading(&self) -> String {
        match self.pressure_bar {
            Some(pressure) => format!("{}, pumped to {pressure} bar", self.title),
            None => self.title.into(),
        }
    }
}

/// Puts the scene's launched ball through the tests of its preset, in still air at sea level.
///
/// # Errors
/// A preset without a standard, a model that is neither `shell` nor `rigid`, a ball that cannot be
/// run, and a job that is cancelled.
pub fn standard(scene: &Scene, progress: &Progress) -> Result<Report> {
    let ball = &scene.settings().ball;
    let rules = Rules::of(ball.preset).ok_or_else(|| {
        bad_input!(
            "kicklab has no standard for a {} ball; set ball.preset to one that is hollow",
            ball.preset.word()
        )
    })?;
    if !matches!(ball.model, BallModel::Shell | BallModel::Rigid) {
        return Err(bad_input!(
            "the `{}` model is no real ball, and cannot be tested; set ball.model=shell or rigid",
            ball.model.word()
        ));
    }
    let mut sample = scene.ball_alone();
    sample.set("air", json!({ "altitude": 0, "humidity": 0 }))?;
    if let Some(pressure) = rules.pressure_bar {
        sample.set("ball.pressure_bar", pressure)?;
    }
    let has_skin = ball.model == BallModel::Shell;
    let is_possible = |rule: &&Rule| has_skin || !rule.measure.needs_skin();
    let possible = Vec::from_iter(rules.tests.iter().filter(is_possible));
    progress.expect(possible.len() as u64);
    let shape = Shape::as_pumped(&conditioned(&sample, ROOM_TEMPERATURE)?)?;
    let test = |rule: &Rule| {
        let value = measure(rule.measure, &sample, &shape, progress)?;
        progress.advance(1)?;
        let [low, high] = rule.limits;
        Ok(Test {
            name: rule.name,
            passed: low.is_none_or(|low| value >= low) && high.is_none_or(|high| value <= high),
            unit: rule.measure.unit(),
            value,
            low,
            high,
        })
    };
    Ok(Report {
        title: rules.title,
        pressure_bar: rules.pressure_bar.filter(|_| has_skin),
        tests: possible.into_par_iter().map(test).collect::<Result<_>>()?,
    })
}

/// The `sample` once it has been kept at a temperature, and its pressure restored.
fn conditioned(sample: &Scene, temperature_c: f64) -> Result<Scene> {
    let mut sample = sample.clone();
    sample.set("air.temperature_c", temperature_c)?;
    sample.set(
        "ball",
        json!({ "temperature_c": null, "pumped_at_c": null }),
    )?;
    Ok(sample)
}

fn measure(measure: Measure, sample: &Scene, shape: &Shape, progress: &Progress) -> Result<f64> {
    let ball = &sample.settings().ball;
    Ok(match measure {
        Measure::Mass => ball.mass,
        Measure::Circumference => std::f64::consts::TAU * shape.mean_radius(),
        Measure::Diameter => 2.0 * shape.mean_radius(),
        Measure::Length => shape.length(),
        Measure::ShortGirth => shape.girths()[0],
        Measure::LongGirth => shape.girths()[1],
        Measure::Pressure => ball.pressure_bar * 1e5,
        Measure::Squeeze(loads) => {
            let sample = conditioned(sample, ROOM_TEMPERATURE)?;
            let [first, last] = Machine::new(&sample, progress)?.squeezes_under(loads)?;
            last - first
        }
        Measure::Sphericity => shape.sphericity(),
        Measure::Balance => shape.imbalance(),
        Measure::Rebound {
            height,
            ground,
            temperature_c,
        } => {
            let mut sample = conditioned(sample, temperature_c)?;
            sample.set("ground.surface", ground.word())?;
            let results = drop_rig::bounce(&sample, Start::Height(height), progress)?;
            results.rebound_height.unwrap_or(0.0).max(0.0)
        }
    })
}
