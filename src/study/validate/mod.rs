//! The built-in experiments beside the published measurements.

mod air;
mod bounce;
mod rigid;
mod skins;
mod solver;
mod striker;

use rayon::prelude::*;
use serde::Serialize;

use crate::error::Error;
use crate::physics::{Bounce, Motion, Squash};
use crate::{Result, Scene, Summary};

/// One figure to be met, and kicklab's.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Figure {
    /// What was measured.
    pub name: String,
    /// Of all its numbers.
    pub unit: &'static str,
    /// The range that the source gives, or its one value twice. `None` for a bound of kicklab's own.
    pub reference: Option<[f64; 2]>,
    /// The least that is accepted. Where this is not the source's, the margin is kicklab's own.
    pub low: f64,
    /// The most.
    pub high: f64,
    /// What kicklab gives.
    pub simulated: f64,
    /// Where it is from.
    pub source: &'static str,
    /// What meeting it shows.
    pub kind: Evidence,
    /// Whether a default was chosen to meet it, so that it validates nothing.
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

choice! {
    /// What meeting a figure shows.
    Evidence {
        /// That the model foretells a published figure, to which nothing was fitted.
        Prediction = "prediction",
        /// Only that the defaults were fitted to it.
        Fit = "fit",
        /// That the solver follows its own equations.
        SolverCheck = "solver-check",
        /// Nothing: it is not judged.
        Context = "context",
    }
}

/// Where a group of figures comes from, and what use is made of it.
#[derive(Clone, Copy)]
enum Source {
    Fitted(&'static str),
    Predicted(&'static str),
    Context(&'static str),
    /// A closed form, or printed equations.
    Exact(&'static str),
    /// Nobody's figure, but a bound on the solver's error.
    OwnBound,
}

impl Source {
    /// For a `range` that the source itself gives.
    fn figure(
        self,
        name: impl Into<String>,
        unit: &'static str,
        range: [f64; 2],
        simulated: f64,
    ) -> Figure {
        self.widened(name, unit, [range, range], simulated)
    }

    /// For its one `value`, with a `margin` of kicklab's own.
    fn near(
        self,
        name: impl Into<String>,
        unit: &'static str,
        [value, margin]: [f64; 2],
        simulated: f64,
    ) -> Figure {
        let accepted = [value - margin, value + margin];
        self.widened(name, unit, [[value; 2], accepted], simulated)
    }

    /// For its `reference`, and the range that kicklab accepts.
    fn widened(
        self,
        name: impl Into<String>,
        unit: &'static str,
        [reference, [low, high]]: [[f64; 2]; 2],
        simulated: f64,
    ) -> Figure {
        let (kind, source) = match self {
            Self::Fitted(source) => (Evidence::Fit, source),
            Self::Predicted(source) => (Evidence::Prediction, source),
            Self::Context(source) => (Evidence::Context, source),
            Self::Exact(source) => (Evidence::SolverCheck, source),
            Self::OwnBound => (Evidence::SolverCheck, "kicklab's own bound"),
        };
        let verdict = match kind {
            Evidence::Context => Verdict::Shown,
            _ if (low..=high).contains(&simulated) => Verdict::Met,
            _ => Verdict::Missed,
        };
        Figure {
            name: name.into(),
            reference: (!matches!(self, Self::OwnBound)).then_some(reference),
            fitted: kind == Evidence::Fit,
            unit,
            low,
            high,
            simulated,
            source,
            kind,
            verdict,
        }
    }
}

/// Runs every experiment. The predictions come first.
///
/// # Errors
/// A run that fails.
pub fn validate() -> Result<Vec<Figure>> {
    let groups = [
        skins::deader_football,
        skins::table_tennis,
        skins::tennis,
        skins::basketball,
        bounce::on_steel,
        bounce::on_turf,
        bounce::on_match_grass,
        striker::kicks,
        striker::headers,
        air::flights,
        rigid::rackets,
        rigid::cues,
        rigid::arcade_and_discs,
        solver::shell_law,
        solver::convergence,
    ];
    let mut figures = groups
        .into_par_iter()
        .map(|group| group())
        .collect::<Result<Vec<_>>>()?
        .concat();
    figures.sort_by_key(|figure| figure.kind as u8);
    Ok(figures)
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

/// What an [`impact`] `found` in one `case`, beside as much of it as is `expected`. The restitution has a
/// source of its own and may be 0.02 off, and the rest by their `shares`.
fn impact_figures(
    [of_restitution, source]: [Source; 2],
    case: &str,
    (expected, shares): (&[f64], &[f64]),
    found: [f64; 4],
) -> Vec<Figure> {
    let name = |what| format!("{case}: {what}");
    let restitution = of_restitution.near(name("restitution"), "", [expected[0], 0.02], found[0]);
    let quantities = [
        ("contact time", "ms"),
        ("deformation", "mm"),
        ("peak force", "N"),
    ];
    let rest = (1..)
        .zip(quantities)
        .zip(shares)
        .map(|((at, (what, unit)), share)| {
            source.near(
                name(what),
                unit,
                [expected[at], share * expected[at]],
                found[at],
            )
        });
    std::iter::once(restitution).chain(rest).collect()
}

/// Straight onto steel: the restitution, the contact time in ms, the deformation in mm and the peak force.
fn impact(changes: &str) -> Result<[f64; 4]> {
    let (bounce, squash) = contact(&run("impact", changes)?, "steel")?;
    let [time, deformation] = [squash.contact_time, squash.deformation].map(|it| it * 1e3);
    Ok([bounce.restitution, time, deformation, squash.peak_force])
}

/// The height of the underside at the first apex of a drop, m.
fn rebound(changes: &str) -> Result<f64> {
    let scene = scene("drop-test", changes)?;
    Ok(first(&Summary::of(&scene)?, "apex")?.position.z - scene.settings().ball.radius)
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
