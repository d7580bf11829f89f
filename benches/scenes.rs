//! What the built-in experiments cost, set-up included: `cargo bench`. A word after `--` picks
//! the cases that contain it.

use std::time::Duration;

use cpu_time::ProcessTime;
use kicklab::record::Export;
use kicklab::study::forecast::forecast;
use kicklab::{Result, Scene};

/// An experiment, its changes, and the file that it exports, if any.
const CASES: &[(&str, &str, &str)] = &[
    ("free-kick", "", ""),
    ("free-kick", "", "kick.csv"),
    ("free-kick", "", "nodes.csv"),
    ("free-kick", "ball.model=rigid", ""),
    ("free-kick", "net.mesh_size=0.06", ""),
    ("taut-net", "", ""),
    ("taut-net", "ball.model=shell ball.subdivisions=0", ""),
    ("impact", "ball.subdivisions=0", ""),
    ("impact", "", ""),
    ("impact", "ball.subdivisions=2", ""),
    ("impact", "ball.subdivisions=3", ""),
    ("drop-test", "", ""),
    ("flight", "", ""),
];

/// The median CPU time of at least five runs, and of as many as fit in a second.
fn median_time(mut work: impl FnMut() -> Result<()>) -> Result<Duration> {
    let mut times = Vec::new();
    while times.len() < 5 || times.iter().sum::<Duration>() < Duration::from_secs(1) {
        let start = ProcessTime::now();
        work()?;
        times.push(start.elapsed());
    }
    times.sort();
    Ok(times[times.len() / 2])
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let filter = std::env::args()
        .skip(1)
        .find(|word| !word.starts_with('-'))
        .unwrap_or_default();
    let folder = tempfile::tempdir()?;
    println!("| Case | CPU time | For each simulated second |\n|---|---|---|");
    for &(experiment, changes, file) in CASES {
        let name = [experiment, changes, file]
            .join(" ")
            .split_whitespace()
            .collect::<Vec<_>>()
            .join(" ");
        if !name.contains(&filter) {
            continue;
        }
        let mut scene = Scene::experiment(experiment)?;
        scene.assign(&changes.split_whitespace().collect::<Vec<_>>())?;
        let paths = Vec::from_iter((!file.is_empty()).then(|| folder.path().join(file)));
        let export = Export {
            paths,
            nodes: file.starts_with("nodes"),
        };
        let time = median_time(|| export.run(&scene).map(drop))?;
        println!(
            "| `{name}` | {time:.1?} | {:.4} s |",
            time.as_secs_f64() / scene.settings().duration
        );
    }
    if "forecast".contains(&filter) {
        let scene = Scene::experiment("free-kick")?;
        println!(
            "| The app's predicted path | {:.1?} | |",
            median_time(|| forecast(scene.settings()).map(drop))?
        );
    }
    Ok(())
}
