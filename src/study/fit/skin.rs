//! Fits a ball to a table of drops or impacts. Each result counts by its miss as a share.

use rayon::prelude::*;
use serde_json::json;

use super::errors::{covariance, judge};
use super::{Fit, Fitted, Residual, span, starting_value};
use crate::error::bad_input;
use crate::physics::EventKind;
use crate::record::import::{Impact, Start};
use crate::record::{Progress, Results};
use crate::scene::{BallModel, Variable};
use crate::study::least_squares::Search;
use crate::{Error, Result, Scene, Simulation};

/// The most rows: each is run many times over.
const MOST_IMPACTS: usize = 500;
/// A soft ball starts this far from the ground, m.
const START_GAP: f64 = 0.002;
/// A contact's time is counted in steps, so its derivatives need a change of this share.
const NUDGE: f64 = 0.05;

/// Runs `scene` until an event passes `test`.
fn run_until(scene: &Scene, test: fn(&EventKind) -> bool) -> Result<Simulation> {
    let mut simulation = Simulation::new(scene)?;
    while !simulation.is_finished()
        && !simulation
            .state()
            .latest_events()
            .any(|event| test(&event.kind))
    {
        simulation.step()?;
    }
    Ok(simulation)
}

/// A ball's vertical flight from `clearance` at `rise` m/s.
fn thrown(scene: &Scene, clearance: f64, rise: f64) -> Result<Scene> {
    let mut scene = scene.clone();
    scene.set("launch", json!({ "clearance": clearance, "speed": rise.abs(), "elevation_deg": 90f64.copysign(rise) }))?;
    Ok(scene)
}

/// How `scene` itself sends its ball at the ground.
fn start_of(scene: &Scene) -> Result<Start> {
    let settings = scene.settings();
    let height = settings.launch.position.z - settings.ball.radius;
    match settings.launch.speed {
        0.0 if height > START_GAP => Ok(Start::Height(height)),
        speed
            if speed > 0.0
                && settings.launch.elevation_deg == -90.0
                && height < 10.0 * START_GAP =>
        {
            Ok(Start::Speed(speed))
        }
        _ => Err(bad_input!(
            "the table gives no speed and no drop height, and the scene is no plain drop or impact; add one of those columns"
        )),
    }
}

/// The model's value for each of [`Impact::RESULTS`].
fn simulate(scene: &Scene, impact: &Impact, start: Start) -> Result<[Option<f64>; 5]> {
    let mut scene = scene.clone();
    impact.pressure.map_or(Ok(()), |pressure| {
        scene.set("ball.pressure_bar", pressure / 1e5)
    })?;
    let (flier, is_bounce) = (scene.with_rigid_stand_in(), |kind: &EventKind| {
        matches!(kind, EventKind::Bounce(_))
    });
    let speed = match start {
        Start::Speed(speed) => Some(speed),
        Start::Height(height) => {
            Results::of(&run_until(&thrown(&flier, height, -0.0)?, is_bounce)?.summary())
                .flight_speed
        }
    };
    let Some(speed) = speed else {
        return Ok([None; 5]);
    };
    let hit = Results::of(&run_until(&thrown(&scene, START_GAP, -speed)?, is_bounce)?.summary());
    let mut rebound = None;
    if let Some(restitution) = hit.restitution.filter(|_| impact.results[1].is_some()) {
        let rise = run_until(&thrown(&flier, 0.0, restitution * speed)?, |kind| {
            *kind == EventKind::Apex
        })?;
        rebound = Results::of(&rise.summary())
            .apex_z
            .map(|z| z - scene.settings().ball.radius);
    }
    Ok([
        hit.restitution,
        rebound,
        hit.contact_time,
        hit.deformation,
        hit.peak_force,
    ])
}

pub(super) fn fit(
    fit: &Fit,
    scene: &Scene,
    impacts: &[Impact],
    progress: &Progress,
) -> Result<Fitted> {
    if fit.from.or(fit.to).is_some() {
        return Err(bad_input!(
            "a table of bounces has no times to pick from; leave out --from and --to"
        ));
    }
    let defaults = match scene.settings().ball.model {
        BallModel::Shell | BallModel::Lattice => ["ball.skin.damping", "ball.skin.stiffness"],
        BallModel::Rigid => ["ball.restitution", "ball.restitution_slope"],
        _ => {
            return Err(bad_input!(
                "this model's bounce has nothing to fit; set ball.model=shell or rigid"
            ));
        }
    };
    let measured = impacts
        .iter()
        .flat_map(|impact| impact.results)
        .flatten()
        .count();
    // One number can fix only one key: how much the ball loses.
    let defaults = defaults.into_iter().take(measured.max(1));
    let free = if fit.free.is_empty() {
        defaults.map(Variable::find).collect::<Result<Vec<_>>>()?
    } else {
        fit.free.clone()
    };
    if measured < free.len() || impacts.len() > MOST_IMPACTS {
        return Err(bad_input!(
            "the table has {measured} results in {} rows; give at least {}, in no more than {MOST_IMPACTS} rows",
            impacts.len(),
            free.len()
        ));
    }
    let (mut base, mut notices) = (scene.clone(), Vec::new());
    base.set("", json!({ "venue": "open", "duration": 20, "striker.shape": "none", "others": [], "solids": [], "nets": [], "launch": { "topspin_rps": 0, "sidespin_rps": 0, "riflespin_rps": 0 } }))?;
    let settings = scene.settings();
    base.set(
        "",
        json!({ "ball.preset": settings.ball.preset, "ground.surface": settings.ground.surface }),
    )?;
    let starts = impacts
        .iter()
        .map(|impact| impact.start.map_or_else(|| start_of(scene), Ok))
        .collect::<Result<Vec<_>>>()?;
    if impacts.iter().any(|impact| impact.start.is_none()) {
        notices.push(match starts[0] {
            Start::Height(height) => {
                format!("the table gives no drop height, so it is the scene's {height:.3} m")
            }
            Start::Speed(speed) => {
                format!("the table gives no speed, so it is the scene's {speed} m/s")
            }
        });
    }
    let has_flights = starts.iter().any(|start| matches!(start, Start::Height(_)))
        || impacts.iter().any(|impact| impact.results[1].is_some());
    if has_flights && settings.gravity == 0.0 {
        base.set(
            "",
            json!({ "gravity": Scene::default().settings().gravity, "air.enabled": true }),
        )?;
        notices.push(
            "the scene has no gravity, so the drops were made under the default gravity and air"
                .into(),
        );
    }
    notices.push(format!(
        "the ball was bounced on {}, and the rms is of each miss as a share",
        settings.ground.surface.word()
    ));
    let with = |base: &Scene, values: &[f64]| {
        let mut scene = base.clone();
        free.iter()
            .zip(values)
            .for_each(|(variable, value)| variable.set(&mut scene, *value));
        scene
    };
    let compare = |values: &[f64]| -> Result<Vec<Residual>> {
        progress.advance(1)?;
        let scene = with(&base, values);
        let runs = impacts
            .par_iter()
            .zip(&starts)
            .map(|(impact, start)| simulate(&scene, impact, *start))
            .collect::<Result<Vec<_>>>()?;
        let mut residuals = Vec::new();
        for ((impact, run), row) in impacts.iter().zip(runs).zip(1..) {
            for ((measured, model), quantity) in
                impact.results.into_iter().zip(run).zip(Impact::RESULTS)
            {
                let Some(measured) = measured else { continue };
                let model = model.ok_or_else(|| bad_input!("row {row}: this scene gives no {quantity}; it takes a ground, and for a contact's details ball.model=shell"))?;
                residuals.push(Residual {
                    quantity,
                    at: f64::from(row),
                    measured,
                    model,
                });
            }
        }
        Ok(residuals)
    };
    let start: Vec<f64> = free
        .iter()
        .map(|variable| starting_value(variable, scene))
        .collect();
    compare(&start)?;
    let share = |residual: &Residual| residual.model / residual.measured - 1.0;
    let nudge =
        |(variable, value): (&Variable, &f64)| NUDGE * value.abs().max(0.01 * span(variable));
    let search = Search {
        residuals: &|values| Some(compare(values).ok()?.iter().map(share).collect()),
        nudges: &free.iter().zip(&start).map(nudge).collect::<Vec<_>>(),
        tolerance: 1e-4,
        close_enough: 1e-9,
        most_rounds: 40,
        is_slow: true,
    };
    let mut solution = search
        .from(&start)
        .ok_or_else(|| Error::Failed("the impacts could not be run".into()))?;
    free.iter()
        .zip(&mut solution.values)
        .for_each(|(variable, value)| *value = variable.legal(*value));
    // With nothing left over to judge the scatter by, it is taken as 1%.
    let noise = if measured > free.len() {
        (solution.squares() / (measured - free.len()) as f64)
            .sqrt()
            .max(1e-3)
    } else {
        0.01
    };
    let errors = covariance(
        &search.jacobian(&solution),
        noise,
        &free.iter().map(span).collect::<Vec<_>>(),
    );
    let (parameters, warnings) = judge(&free, &solution.values, &errors, 0);
    Ok(Fitted {
        rms: (solution.squares() / measured as f64).sqrt(),
        residuals: compare(&solution.values)?,
        scene: with(scene, &solution.values),
        parameters,
        warnings,
        notices,
    })
}
