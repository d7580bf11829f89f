//! Runs kicklab and its peers in turn on the same scenes, checks each answer, and prints the ratios.
//!
//! kicklab's times are of whole runs, set-up included. The peers' are of their steps alone.

mod jolt;
mod ours;
mod rapier;
mod scenes;

use std::error::Error;
use std::process::{Command, ExitCode};

use cpu_time::ProcessTime;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// One engine's run of one scene.
#[derive(Clone)]
struct Timed {
    /// CPU time, s.
    seconds: f64,
    /// What it came to, in words.
    answer: String,
    is_right: bool,
}

fn cpu_seconds<T>(work: impl FnOnce() -> Result<T>) -> Result<(f64, T)> {
    let start = ProcessTime::now();
    let result = work()?;
    Ok((start.elapsed().as_secs_f64(), result))
}

/// The fastest of at least three runs, and of as many as fit in three seconds. What else the
/// machine is doing only ever slows a run.
fn fastest(run: impl Fn() -> Result<Timed>) -> Result<Timed> {
    let (start, mut best, mut runs) = (std::time::Instant::now(), run()?, 1);
    while runs < 3 || start.elapsed().as_secs() < 3 {
        let next = run()?;
        if next.seconds < best.seconds {
            best = next;
        }
        runs += 1;
    }
    Ok(best)
}

/// Runs one function of `peers.py`.
fn python(name: &str) -> Result<serde_json::Value> {
    let output = Command::new(std::env::var("PYTHON").unwrap_or("python3".into()))
        .args([concat!(env!("CARGO_MANIFEST_DIR"), "/peers.py"), name])
        .output()?;
    serde_json::from_slice(&output.stdout)
        .map_err(|_| String::from_utf8_lossy(&output.stderr).into())
}

fn from_python(report: &serde_json::Value) -> Timed {
    Timed {
        seconds: report["seconds"].as_f64().unwrap_or(f64::NAN),
        answer: report["answer"].as_str().unwrap_or_default().into(),
        is_right: true,
    }
}

/// Prints one row. True if kicklab is right, and at least `required` times as fast.
fn row(work: &str, ours: &Timed, peer: &str, theirs: &Timed, required: f64) -> bool {
    let describe = |run: &Timed| {
        let time = std::time::Duration::from_secs_f64(run.seconds);
        format!(
            "{time:.1?} ({}{})",
            run.answer,
            if run.is_right {
                ""
            } else {
                ": outside the reference"
            }
        )
    };
    let ratio = theirs.seconds / ours.seconds;
    println!(
        "| {work} | {} | {peer}: {} | {ratio:.1} | {required} |",
        describe(ours),
        describe(theirs)
    );
    ours.is_right && ratio >= required
}

fn main() -> Result<ExitCode> {
    rayon::ThreadPoolBuilder::new()
        .num_threads(1)
        .build_global()?;
    println!("| Work | kicklab | Peer | Ratio | Required |\n|---|---|---|---|---|");
    let (net, soft) = (scenes::taut_net()?, "ball.model=shell ball.subdivisions=0");
    let (rigid, jolt_impact) = (fastest(|| ours::taut_net(""))?, fastest(jolt::impact)?);
    let flight = python("flight")?;
    let holds = [
        row(
            "`taut-net`",
            &rigid,
            "Jolt",
            &fastest(|| jolt::taut_net(&net))?,
            8.0,
        ),
        row(
            "`taut-net`",
            &rigid,
            "Rapier",
            &fastest(|| rapier::taut_net(&net, false))?,
            8.0,
        ),
        row(
            "`taut-net`, 92-node soft ball",
            &fastest(|| ours::taut_net(soft))?,
            "Rapier",
            &fastest(|| rapier::taut_net(&net, true))?,
            15.0,
        ),
        row(
            "One `impact`",
            &fastest(ours::impact)?,
            "Jolt",
            &jolt_impact,
            1.5,
        ),
        row(
            "A sweep of `impact`, each",
            &fastest(ours::impact_sweep)?,
            "Jolt",
            &jolt_impact,
            4.0,
        ),
        row(
            "A sweep of `flight`, each",
            &fastest(|| ours::flight_sweep(&flight))?,
            "SciPy LSODA",
            &from_python(&flight),
            200.0,
        ),
        row(
            "`pool-break`",
            &fastest(ours::pool_break)?,
            "pooltool",
            &from_python(&python("pool_break")?),
            50.0,
        ),
        row(
            "`free-kick`",
            &fastest(ours::free_kick)?,
            "real time",
            &Timed {
                seconds: 3.0,
                answer: "its duration".into(),
                is_right: true,
            },
            3.0,
        ),
    ];
    Ok(if holds.contains(&false) {
        ExitCode::FAILURE
    } else {
        ExitCode::SUCCESS
    })
}
