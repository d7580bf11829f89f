//! kicklab's side, through its public library.

use kicklab::record::{Progress, Results};
use kicklab::study::sweep::{Backend, Scatter, Shard, Sweep, Until};
use kicklab::{Scene, Summary};
use serde_json::Value;

use crate::scenes::{Catch, judged_impact};
use crate::{Result, Timed, cpu_seconds};

fn scene(experiment: &str, changes: &str) -> Result<Scene> {
    let mut scene = Scene::experiment(experiment)?;
    scene.assign(&changes.split_whitespace().collect::<Vec<_>>())?;
    Ok(scene)
}

fn run(experiment: &str, changes: &str) -> Result<(f64, Summary)> {
    let scene = scene(experiment, changes)?;
    cpu_seconds(|| Ok(Summary::of(&scene)?))
}

/// The time for each row of a sweep that is written as CSV.
fn each_row(sweep: Sweep, scatter: [&str; 2], samples: u64) -> Result<f64> {
    let (folder, scatter) = (
        tempfile::tempdir()?,
        scatter
            .into_iter()
            .map(Scatter::parse)
            .collect::<kicklab::Result<_>>()?,
    );
    let sweep = Sweep {
        scatter,
        samples,
        ..sweep
    };
    Ok(cpu_seconds(|| {
        Ok(sweep.write(
            &folder.path().join("rows.csv"),
            Shard::WHOLE,
            Backend::Cpu,
            &Progress::default(),
        )?)
    })?
    .0 / samples as f64)
}

/// The one row of a sweep that varies nothing.
fn unscattered(scene: Scene) -> Result<Results> {
    Ok(Sweep::new(scene)
        .run(Backend::Cpu, &Progress::default())?
        .remove(0)
        .results?)
}

pub fn taut_net(changes: &str) -> Result<Timed> {
    let (seconds, summary) = run("taut-net", changes)?;
    let (hit, leaving) = summary
        .net_hits()
        .zip(summary.motions_at("net"))
        .next()
        .ok_or("the ball missed the net")?;
    let catch = Catch {
        depth: hit.depth as f32,
        strain: hit.peak_strain as f32,
        returned: Some(-leaving.velocity.y as f32),
    };
    Ok(catch.judged(seconds, !changes.is_empty()))
}

pub fn impact() -> Result<Timed> {
    let (seconds, summary) = run("impact", "")?;
    Ok(judged_impact(
        seconds,
        Results::of(&summary).restitution.unwrap_or_default(),
    ))
}

pub fn impact_sweep() -> Result<Timed> {
    let seconds = each_row(
        Sweep::new(scene("impact", "")?),
        ["ball.pressure_bar=0.1", "launch.speed=3"],
        200,
    )?;
    Ok(judged_impact(
        seconds,
        unscattered(scene("impact", "")?)?
            .restitution
            .unwrap_or_default(),
    ))
}

/// Each flight goes on to its landing, 30 m away. `reference` has a tight solution at 25 m.
pub fn flight_sweep(reference: &Value) -> Result<Timed> {
    let seconds = each_row(
        Sweep {
            until: Until::Flight,
            ..Sweep::new(scene("flight", "")?)
        },
        ["launch.speed=1", "launch.elevation_deg=1"],
        200_000,
    )?;
    let end = unscattered(scene("flight", &format!("duration={}", reference["t"]))?)?;
    let misses = [end.end_x, end.end_y, end.end_z]
        .into_iter()
        .zip(0..)
        .map(|(own, axis)| Some((own? - reference["position"][axis].as_f64()?).powi(2)));
    let miss = misses
        .sum::<Option<f64>>()
        .ok_or("there is no reference")?
        .sqrt();
    Ok(Timed {
        seconds,
        answer: format!("{:.2} mm off", miss * 1e3),
        is_right: miss < 1e-3,
    })
}

pub fn pool_break() -> Result<Timed> {
    let (seconds, summary) = run("pool-break", "")?;
    let is_right = summary
        .end
        .others
        .iter()
        .chain([&summary.end.motion])
        .all(|ball| ball.velocity.norm() < 1e-9);
    let hits = summary
        .events
        .iter()
        .filter(|event| event.kind.name() == "ball")
        .count()
        / 2;
    Ok(Timed {
        seconds,
        answer: format!("{hits} collisions, all at rest"),
        is_right,
    })
}

pub fn free_kick() -> Result<Timed> {
    let (seconds, summary) = run("free-kick", "")?;
    let outcome = summary.outcome.ok_or("there is no goal")?;
    Ok(Timed {
        seconds,
        answer: outcome.word().into(),
        is_right: outcome.is_good(),
    })
}
