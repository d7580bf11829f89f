//! kicklab's side, through its public library.

use kicklab::record::{Progress, Results};
use kicklab::study::sweep::{Backend, Scatter, Shard, Sweep, Until, Written};
use kicklab::{Scene, Simulation, Summary};
use serde_json::json;

use crate::Result;
use crate::scenes::{Catch, judged_impact, judged_shell};
use crate::timing::{Timed, cpu_seconds, fastest, python, wall_seconds};

/// The mesh of Jolt's ball.
const COARSE: &str = "ball.subdivisions=1";
/// MuJoCo's impact, with no step left out.
const EVERY_STEP: &str = "ball.pressure_bar=1 launch.speed=14 duration=0.012 solver.sleep=false";
/// By this time, s, the free kick's ball has come to rest.
const SETTLED: f64 = 15.0;

fn scene(experiment: &str, changes: &str) -> Result<Scene> {
    let mut scene = Scene::experiment(experiment)?;
    scene.assign(&changes.split_whitespace().collect::<Vec<_>>())?;
    Ok(scene)
}

fn run(experiment: &str, changes: &str) -> Result<(f64, Summary)> {
    let scene = scene(experiment, changes)?;
    cpu_seconds(|| Ok(Summary::of(&scene)?))
}

fn scattered(sweep: &Sweep, scatter: [&str; 2], samples: u64) -> Result<Sweep> {
    let [first, second] = scatter.map(Scatter::parse);
    Ok(Sweep {
        scatter: vec![first?, second?],
        samples,
        ..sweep.clone()
    })
}

fn write(sweep: &Sweep, folder: &tempfile::TempDir, backend: Backend) -> kicklab::Result<Written> {
    let path = folder.path().join("rows.csv");
    sweep.write(&path, Shard::WHOLE, backend, &Progress::default())
}

/// The time for each row of a sweep that is written as CSV.
fn each_row(sweep: &Sweep) -> Result<f64> {
    let folder = tempfile::tempdir()?;
    let (seconds, written) = cpu_seconds(|| Ok(write(sweep, &folder, Backend::Cpu)?))?;
    Ok(seconds / (written.rows - written.failed) as f64)
}

/// The one row of a sweep that varies nothing.
fn only_row(sweep: &Sweep, backend: Backend) -> Result<Results> {
    let mut rows = sweep.run(backend, &Progress::default())?;
    Ok(rows.remove(0).results?)
}

fn restitution(results: &Results) -> f64 {
    results.restitution.unwrap_or_default()
}

fn catch(summary: &Summary) -> Result<Catch> {
    let mut hits = summary.net_hits().zip(summary.motions_at("net"));
    let (hit, leaving) = hits.next().ok_or("the ball missed the net")?;
    Ok(Catch {
        depth: hit.depth as f32,
        strain: hit.peak_strain as f32,
        returned: Some(-leaving.velocity.y as f32),
    })
}

pub fn taut_net(is_soft: bool) -> Result<Timed> {
    let soft = is_soft.then_some("ball.model=shell ball.subdivisions=0");
    let (seconds, summary) = run("taut-net", soft.unwrap_or_default())?;
    Ok(catch(&summary)?.judged(seconds, is_soft))
}

pub fn fine_net(threads: usize) -> Result<Timed> {
    let scene = scene("taut-net", "net.mesh_size=0.06")?;
    let (seconds, summary) = wall_seconds(threads, || Summary::of(&scene))?;
    Ok(catch(&summary)?.judged(seconds, true))
}

fn shell_scene(subdivisions: u32) -> Result<Scene> {
    let changes = format!("{EVERY_STEP} ball.subdivisions={subdivisions}");
    scene("impact", &changes)
}

pub fn shell(subdivisions: u32) -> Result<Timed> {
    let scene = shell_scene(subdivisions)?;
    let (seconds, summary) = cpu_seconds(|| Ok(Summary::of(&scene)?))?;
    Ok(judged_shell(seconds, restitution(&Results::of(&summary))))
}

pub fn fine_ball(threads: usize) -> Result<Timed> {
    let scene = shell_scene(3)?;
    let (seconds, summary) = wall_seconds(threads, || Summary::of(&scene))?;
    Ok(judged_impact(seconds, restitution(&Results::of(&summary))))
}

pub fn impact() -> Result<Timed> {
    let (seconds, summary) = run("impact", COARSE)?;
    Ok(judged_impact(seconds, restitution(&Results::of(&summary))))
}

/// A sweep of the one impact, and one of so many `samples` about it.
fn impacts(samples: u64) -> Result<[Sweep; 2]> {
    let one = Sweep::new(scene("impact", COARSE)?);
    let many = scattered(&one, ["ball.pressure_bar=0.1", "launch.speed=3"], samples)?;
    Ok([one, many])
}

pub fn impact_sweep() -> Result<Timed> {
    let [one, many] = impacts(200)?;
    let answer = restitution(&only_row(&one, Backend::Cpu)?);
    Ok(judged_impact(each_row(&many)?, answer))
}

/// All the cores set the rows up, and the time includes starting the card.
#[cfg(feature = "gpu")]
pub fn impact_sweep_on_gpu() -> Result<Timed> {
    let ([one, many], folder) = (impacts(500_000)?, tempfile::tempdir()?);
    let answer = restitution(&only_row(&one, Backend::Gpu)?);
    let (seconds, written) = wall_seconds(0, || write(&many, &folder, Backend::Gpu))?;
    let rows = written.rows - written.failed;
    Ok(judged_impact(seconds / rows as f64, answer))
}

/// Each flight goes on to its landing, 30 m away.
pub fn flight_sweep() -> Result<Timed> {
    let one = Sweep {
        until: Until::Flight,
        ..Sweep::new(scene("flight", "")?)
    };
    let many = scattered(&one, ["launch.speed=1", "launch.elevation_deg=1"], 200_000)?;
    let seconds = fastest(|| Ok(Timed::new(each_row(&many)?, "", true)))?.seconds;
    let row = only_row(&one, Backend::Cpu)?;
    let arguments = json!({ "seconds": seconds, "x": row.flight_x, "y": row.flight_y });
    python("judged_landing", arguments)
}

pub fn pool_break() -> Result<Timed> {
    let (seconds, summary) = run("pool-break", "")?;
    let mut balls = summary.end.others.iter().chain([&summary.end.motion]);
    let is_right = balls.all(|ball| ball.velocity.norm() < 1e-9);
    let events = summary.events.iter();
    let hits = events.filter(|event| event.kind.name() == "ball").count() / 2;
    let answer = format!("{hits} collisions, all at rest");
    Ok(Timed::new(seconds, answer, is_right))
}

pub fn free_kick() -> Result<Timed> {
    let (seconds, summary) = run("free-kick", "")?;
    let outcome = summary.outcome.ok_or("there is no goal")?;
    Ok(Timed::new(seconds, outcome.word(), outcome.is_good()))
}

/// The free kick goes on, so the ball and the net have both been woken.
pub fn minute_at_rest() -> Result<Timed> {
    let mut settled = Simulation::new(&scene("free-kick", "")?)?;
    settled.advance(SETTLED)?;
    fastest(|| {
        let mut simulation = settled.clone();
        let (seconds, ()) = cpu_seconds(|| Ok(simulation.advance(60.0)?))?;
        let [from, to] = [&settled, &simulation].map(|run| run.state().motion().position);
        let (moved, goal) = ((to - from).norm(), settled.settings().goal());
        let is_in_goal = to.x.abs() < goal.width / 2.0 && (0.0..goal.depth + 1.0).contains(&to.y);
        let answer = format!("{:.2} m past the line, moved {:.1} mm", to.y, moved * 1e3);
        Ok(Timed::new(seconds, answer, is_in_goal && moved < 0.01))
    })
}
