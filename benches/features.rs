//! What each feature costs through the command line, the library and the app: `cargo bench`.
//! A word after `--` picks the cases that contain it.

use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use cpu_time::ThreadTime;
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use kicklab::app::{App, Session};
use kicklab::play::Match;
use kicklab::study::aim::Aim;
use kicklab::study::forecast::forecast;
use kicklab::{Scene, Summary, Vec3};

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

const COMMANDS: &[&str] = &[
    "list",
    "run impact",
    "run impact --set ball.subdivisions=3",
    "run drop-test",
    "run flight --out flight.csv",
    "run free-kick",
    "run free-kick --set ball.model=rigid",
    "run free-kick --set ball.model=lattice",
    "run free-kick --set net.mesh_size=0.06",
    "run free-kick --nodes --fps 240 --out nodes.parquet",
    "run free-kick --nodes --out nodes.csv",
    "run free-kick --nodes --out nodes.json",
    "run free-kick --nodes --out nodes.pvd",
    "run free-kick --nodes --out nodes.glb",
    "run pool-break",
    "run discs",
    "compare free-kick --vary ball.model=shell,rigid,arcade",
    "aim free-kick --target -3.2,0,2.1",
    "sweep impact --vary launch.speed=5:35:200 --threads 1 --out rows.csv",
    "sweep impact --vary launch.speed=5:35:200 --threads 2 --out rows.csv",
    "sweep flight --scatter launch.speed=1 --samples 1000000 --threads 1 --out rows.csv",
    "sweep flight --scatter launch.speed=1 --samples 1000000 --threads 2 --out rows.csv",
    "sweep flight --scatter launch.speed=1 --samples 1000000 --out rows.parquet",
    "fit flight flight.csv --to 1.3 --free air.wind.x",
    "render free-kick --time 1.2 --out still.png",
    "run head-on",
    "run free-throw",
    "run underfilled",
    "squeeze drop-test --to 0.06",
    "modes drop-test",
    "standard drop-test",
    "validate",
];

/// The least of at least three times, and of as many as fit in a second.
fn least(mut timed: impl FnMut() -> Result<Duration>) -> Result<Duration> {
    let (start, mut times) = (Instant::now(), Vec::new());
    while times.len() < 3 || start.elapsed().as_secs() < 1 {
        times.push(timed()?);
    }
    Ok(times.into_iter().min().unwrap_or_default())
}

fn time<T>(work: impl Fn() -> Result<T>) -> Result<String> {
    let timed = || {
        let start = Instant::now();
        work().map(|_| start.elapsed())
    };
    Ok(format!("{:.1?}", least(timed)?))
}

fn command(folder: &Path, line: &str) -> Result {
    let output = Command::new(env!("CARGO_BIN_EXE_kicklab"))
        .args(line.split(' '))
        .current_dir(folder)
        .output()?;
    if output.status.success() {
        Ok(())
    } else {
        Err(String::from_utf8_lossy(&output.stderr).into())
    }
}

fn match_speed(experiment: &str) -> Result<String> {
    let (mut played, start) = (Match::new(&Scene::experiment(experiment)?)?, Instant::now());
    played.play(Some(100), &Default::default())?;
    Ok(format!(
        "{:.0} times real time",
        played.time() / start.elapsed().as_secs_f64()
    ))
}

/// The interface's own CPU time for a frame while `scene` plays: widgets, plots and the scene's
/// geometry. Nothing is rasterised, which is the graphics adapter's work.
fn frame_time(scene: &Scene) -> Result<String> {
    let mut window = Harness::builder()
        .with_size([1920.0, 1080.0])
        .with_step_dt(1.0 / 60.0)
        .build_eframe(|context| App::new(context, scene.clone(), "bench"));
    window.run_steps(5);
    window.get_by_label("Kick").click();
    let mut times = Vec::new();
    while times.len() < 10 || window.state().session().is_playing() {
        let start = ThreadTime::now();
        window.step();
        std::hint::black_box(window.ctx.tessellate(window.output().shapes.clone(), 1.0));
        times.push(start.elapsed());
        std::thread::sleep(Duration::from_millis(15));
    }
    Ok(spread(times))
}

/// How often the picture is late while `scene` plays at 60 frames a second, and how long it plays for.
fn pace(scene: &Scene) -> Result<String> {
    let mut session = Session::new(scene.clone(), "bench", || ());
    while !(session.is_idle() && session.is_traced()) {
        session.update(0.0);
        std::thread::sleep(Duration::from_millis(1));
    }
    session.kick();
    let (start, mut frames, mut repeated) = (Instant::now(), 0, 0);
    while session.is_playing() {
        let shown = session.time();
        session.update(start.elapsed().as_secs_f64());
        frames += 1;
        repeated += u32::from(shown > 0.0 && session.time() == shown);
        std::thread::sleep((Duration::from_secs(frames) / 60).saturating_sub(start.elapsed()));
    }
    Ok(format!(
        "{:.2?}; {repeated} of {frames} frames repeat the last",
        start.elapsed()
    ))
}

/// How long the view takes to follow an action on a free kick that has been played through.
fn lag(scene: &Scene, act: impl Fn(&mut Session, f64)) -> Result<String> {
    let settle = |session: &mut Session| {
        session.update(0.0);
        while !session.is_idle() {
            std::thread::sleep(Duration::from_micros(100));
            session.update(0.0);
        }
    };
    let mut session = Session::new(scene.clone(), "bench", || ());
    settle(&mut session);
    session.seek(session.duration());
    settle(&mut session);
    let mut timed = |share: f64| {
        let start = Instant::now();
        act(&mut session, share);
        settle(&mut session);
        start.elapsed()
    };
    Ok(spread(
        (1..40)
            .rev()
            .map(|step| timed(f64::from(step) / 40.0))
            .collect(),
    ))
}

fn spread(mut times: Vec<Duration>) -> String {
    times.sort();
    format!(
        "{:.1?}; the slowest {:.1?}",
        times[times.len() / 2],
        times[times.len() - 1]
    )
}

fn main() -> Result {
    let filter = std::env::args()
        .skip(1)
        .find(|word| !word.starts_with('-'))
        .unwrap_or_default();
    let row = |name: &str, measure: &dyn Fn() -> Result<String>| -> Result {
        if name.contains(&filter) {
            println!("| {name} | {} |", measure()?);
        }
        Ok(())
    };
    println!("| Case | Time |\n|---|---|");
    let folder = tempfile::tempdir()?;
    command(folder.path(), "run flight --out flight.csv")?;
    for line in COMMANDS {
        row(&format!("`kicklab {line}`"), &|| {
            time(|| command(folder.path(), line))
        })?;
    }
    let (kick, flight) = (
        Scene::experiment("free-kick")?,
        Scene::experiment("flight")?,
    );
    let aim = Aim::at(Vec3::new(2.0, 25.0, 2.0));
    row("Library: `flight`", &|| time(|| Ok(Summary::of(&flight)?)))?;
    row("Library: aim `flight`", &|| {
        time(|| Ok(aim.solve(&flight, &Default::default())?))
    })?;
    for game in ["tennis", "arcade-tennis", "table-tennis"] {
        row(&format!("Library: play `{game}`"), &|| match_speed(game))?;
    }
    row("App: the predicted path", &|| {
        time(|| Ok(forecast(kick.settings())?))
    })?;
    row("App: scrubbing back", &|| {
        lag(&kick, |session, share| session.seek(3.0 * share))
    })?;
    row("App: a slider that restarts the run", &|| {
        lag(&kick, |session, share| {
            session.set("launch.speed", (20.0 + 10.0 * share).into())
        })
    })?;
    row("App: `free-kick` in real time", &|| pace(&kick))?;
    row("App: a frame of `free-kick`", &|| frame_time(&kick))
}
