//! What the tests share.

use kicklab::physics::Motion;
use kicklab::{Scene, Simulation, Summary};

pub const GRAVITY: f64 = 9.81;
pub const MASS: f64 = 0.43;
pub const RADIUS: f64 = 0.11;

/// Nothing acts on the ball.
pub const VOID: &str = "gravity=0 air.enabled=false ground.surface=none";

/// How many seeded cases to try: the `usual` few, or as many as `KICKLAB_TRIALS` says.
pub fn trials(usual: u64) -> u64 {
    std::env::var("KICKLAB_TRIALS").map_or(usual, |count| count.parse().unwrap())
}

/// A built-in experiment, changed by `KEY=VALUE` words.
pub fn scene(experiment: &str, changes: &str) -> Scene {
    let mut scene = Scene::experiment(experiment).unwrap();
    scene
        .assign(&changes.split_whitespace().collect::<Vec<_>>())
        .unwrap();
    scene
}

/// The impact test with `key` set to a file that holds `contents`.
pub fn with_file(key: &str, name: &str, contents: impl AsRef<[u8]>) -> kicklab::Result<Scene> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    std::fs::write(&path, contents).unwrap();
    let mut scene = scene("impact", "");
    scene.set(key, path.to_str().unwrap()).map(|()| scene)
}

pub fn start(experiment: &str, changes: &str) -> Simulation {
    Simulation::new(&scene(experiment, changes)).unwrap()
}

pub fn run(experiment: &str, changes: &str) -> Summary {
    start(experiment, changes)
        .finish()
        .unwrap_or_else(|error| panic!("{changes}: {error}"))
}

pub fn first(summary: &Summary, kind: &str) -> Motion {
    *summary
        .motions_at(kind)
        .next()
        .unwrap_or_else(|| panic!("no {kind} in {summary:?}"))
}

/// The greatest height of the underside once the ball has landed.
pub fn rebound(summary: &Summary) -> f64 {
    summary
        .motions_at("apex")
        .map(|apex| apex.position.z - RADIUS)
        .fold(0.0, f64::max)
}

#[track_caller]
pub fn assert_near(found: f64, expected: f64, tolerance: f64) {
    assert!(
        (found - expected).abs() <= tolerance,
        "{found} is not within {tolerance} of {expected}"
    );
}

#[track_caller]
pub fn assert_mentions(message: impl ToString, words: &[&str]) {
    let message = message.to_string();
    for word in words {
        assert!(message.contains(word), "`{word}` is not in: {message}");
    }
}

/// A renderer, if there is a graphics adapter. In CI there has to be one.
#[cfg(feature = "gpu")]
pub fn renderer(test: &str) -> Option<kicklab::render::Renderer> {
    use std::io::Write;
    let found = kicklab::render::Renderer::without_window();
    if let Err(error) = &found {
        assert!(std::env::var_os("CI").is_none(), "{error}");
        // Past the test harness, which hides what `eprintln!` says in a test that passes.
        std::io::stderr()
            .write_all(format!("SKIPPED {test}: {error}\n").as_bytes())
            .unwrap();
    }
    found.ok()
}
