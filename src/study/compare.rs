//! One launch under several values of a key, side by side.
//!
//! ```
//! use kicklab::Scene;
//! use kicklab::study::compare::{compare, parse_values, variants};
//!
//! let runs = variants(&Scene::experiment("tennis")?, &[parse_values("ground.surface=clay,grass")?])?;
//! assert!(compare(&runs)?[1].greatest_distance > 0.1);
//! # Ok::<(), kicklab::Error>(())
//! ```

use rayon::prelude::*;
use serde_json::Value;

use crate::error::bad_input;
use crate::record::{Labelled, Progress};
use crate::scene::{as_typed, check_distinct, typed_value};
use crate::{Result, Scene, Simulation, Summary, Vec3};

/// The most runs in a comparison.
pub const MAX_RUNS: usize = 64;
/// The distance between two balls is looked at this many times.
const LOOKS: u32 = 600;

/// One of the runs.
#[derive(Debug, Clone, PartialEq)]
pub struct Variant {
    /// What sets it apart, as `KEY=VALUE`.
    pub label: String,
    /// What is run.
    pub scene: Scene,
}

/// What a [`Variant`] came to.
#[derive(Debug, Clone, PartialEq)]
pub struct Compared {
    /// Its own results.
    pub summary: Summary,
    /// The farthest that its ball got from the first run's at any one time, m.
    pub greatest_distance: f64,
}

/// Splits `KEY=A,B,...`. A comma inside brackets or quotes is part of a value.
///
/// # Errors
/// There is no `=`, or no value.
pub fn parse_values(text: &str) -> Result<(&str, Vec<Value>)> {
    let (key, list) = text
        .split_once('=')
        .filter(|(_, list)| !list.trim().is_empty())
        .ok_or_else(|| {
            bad_input!("`{text}` has no values; write KEY=A,B, as in ball.model=shell,rigid")
        })?;
    let values = serde_json::from_str(&format!("[{list}]"))
        .unwrap_or_else(|_| list.split(',').map(typed_value).collect());
    Ok((key.trim(), values))
}

/// `scene` under every combination of the keys' values.
///
/// # Errors
/// A key or a value that is refused, a combination that cannot be run, or too many.
pub fn variants(scene: &Scene, varied: &[(&str, Vec<Value>)]) -> Result<Vec<Variant>> {
    check_distinct(&Vec::from_iter(varied.iter().map(|(key, _)| *key)))?;
    let mut variants = vec![Variant {
        label: String::new(),
        scene: scene.clone(),
    }];
    for (key, values) in varied {
        if values.is_empty() {
            return Err(bad_input!("`{key}` has no values; give at least one"));
        }
        if variants.len() * values.len() > MAX_RUNS {
            return Err(bad_input!(
                "that is past the limit of {MAX_RUNS} runs in a comparison; use `kicklab sweep`"
            ));
        }
        let vary = |(base, value): (&Variant, &Value)| {
            let mut scene = base.scene.clone();
            scene.set(key, value.clone())?;
            let shown = as_typed(value);
            Ok(Variant {
                label: format!("{} {key}={shown}", base.label).trim_start().into(),
                scene,
            })
        };
        variants = variants
            .iter()
            .flat_map(|base| values.iter().map(move |value| (base, value)))
            .map(vary)
            .collect::<Result<_>>()?;
    }
    for Variant { label, scene } in &variants {
        scene
            .settings()
            .to_model_without_net()
            .map_err(|error| error.within(label))?;
    }
    Ok(variants)
}

/// The variants as an [`Export`](crate::record::Export) takes them.
pub fn labelled(variants: &[Variant]) -> Vec<Labelled<'_>> {
    variants
        .iter()
        .map(|variant| (Some(variant.label.as_str()), &variant.scene))
        .collect()
}

/// Runs the variants, side by side on the threads that there are.
///
/// # Errors
/// A run that fails, under its label.
pub fn compare(variants: &[Variant]) -> Result<Vec<Compared>> {
    compare_watched(variants, &Progress::default())
}

/// As [`compare`], for another thread to watch and to cancel.
///
/// # Errors
/// The same, and a comparison that is cancelled.
pub fn compare_watched(variants: &[Variant], progress: &Progress) -> Result<Vec<Compared>> {
    progress.expect(variants.len() as u64 * u64::from(LOOKS + 1));
    let shared_time = variants
        .iter()
        .map(|variant| variant.scene.settings().duration)
        .fold(f64::INFINITY, f64::min);
    let follow = |scene: &Scene| -> Result<(Vec<Vec3>, Summary)> {
        let mut simulation = Simulation::new(scene)?;
        let place = |look| {
            progress.advance(1)?;
            Ok(simulation
                .look_at(shared_time * f64::from(look) / f64::from(LOOKS))?
                .1
                .motion()
                .position)
        };
        Ok((
            (0..=LOOKS).map(place).collect::<Result<_>>()?,
            simulation.finish()?,
        ))
    };
    let runs: Vec<_> = variants
        .par_iter()
        .map(|variant| follow(&variant.scene).map_err(|error| error.within(&variant.label)))
        .collect();
    let runs = runs.into_iter().collect::<Result<Vec<_>>>()?;
    let compared = |(path, summary): &(Vec<Vec3>, Summary)| Compared {
        greatest_distance: path
            .iter()
            .zip(&runs[0].0)
            .map(|(here, there)| (here - there).norm())
            .fold(0.0, f64::max),
        summary: summary.clone(),
    };
    Ok(runs.iter().map(compared).collect())
}

/// What `kicklab compare --json` prints.
pub fn report_of(variants: &[Variant], compared: &[Compared]) -> Value {
    #[derive(serde::Serialize)]
    struct Run<'a> {
        run: &'a str,
        greatest_distance: f64,
        #[serde(flatten)]
        summary: &'a Summary,
    }
    let runs = variants.iter().zip(compared).map(|(variant, run)| Run {
        run: &variant.label,
        greatest_distance: run.greatest_distance,
        summary: &run.summary,
    });
    serde_json::json!({ "runs": Vec::from_iter(runs) })
}
