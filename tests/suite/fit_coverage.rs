//! Whether a fit's errors cover the truth, over seeded tracks of every kind.
//!
//! `KICKLAB_TRIALS=200` makes as many tracks as the manual's figures are from.

use kicklab::scene::Variable;
use kicklab::{Scene, Summary};
use rand::{RngExt, SeedableRng};

use crate::fit::{filmed, fitted};
use crate::support::*;

/// A ball and its ground; its least and greatest speed, m/s, its most spin, rev/s, and the noise, m.
const BALLS: [(&str, [f64; 4]); 5] = [
    (
        "ball.model=rigid ground.surface=match-grass",
        [8.0, 30.0, 15.0, 0.008],
    ),
    (
        "ball.model=shell ground.surface=turf",
        [8.0, 30.0, 15.0, 0.002],
    ),
    (
        "ball.preset=table-tennis ground.surface=table",
        [4.0, 15.0, 100.0, 0.002],
    ),
    (
        "ball.preset=tennis ground.surface=clay",
        [12.0, 40.0, 100.0, 0.004],
    ),
    (
        "ball.preset=tennis ball.model=shell ground.surface=hard",
        [12.0, 40.0, 100.0, 0.004],
    ),
];

/// The scene that the fit is given, the one that is filmed, and the noise.
fn track(seed: u64) -> (Scene, Scene, f64) {
    let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(seed);
    let mut draw = |low: f64, high: f64| random.random_range(low..high);
    let (ball, [slowest, fastest, spin, noise]) = BALLS[seed as usize % BALLS.len()];
    let launch = format!(
        "launch.clearance={} launch.speed={} launch.elevation_deg={} launch.azimuth_deg={} launch.topspin_rps={} \
         launch.sidespin_rps={} launch.riflespin_rps={} launch.orientation_deg=[{},{},0] export.fps=150",
        draw(0.8, 1.8),
        draw(slowest, fastest),
        draw(-8.0, 10.0),
        draw(-30.0, 30.0),
        spin * draw(-0.9, 0.9),
        spin * draw(-0.4, 0.4),
        spin * draw(-0.15, 0.15),
        draw(0.0, 180.0),
        draw(0.0, 180.0)
    );
    let quick = scene(
        "flight",
        &format!("{ball} {launch} ball.model=rigid duration=6"),
    );
    let summary = Summary::of(&quick).unwrap();
    let landings = Vec::from_iter(summary.motions_at("bounce").map(|landing| landing.t));
    let duration = match seed % 3 {
        0 => 0.95 * landings[0],
        _ => landings[0] + (landings[1] - landings[0]) * draw(0.4, 0.8),
    };
    (
        scene("flight", ball),
        scene("flight", &format!("{ball} {launch} duration={duration}")),
        noise,
    )
}

#[test]
fn no_launch_is_five_errors_off_and_about_two_in_three_are_within_one() {
    let mut scores = Vec::new();
    for seed in 0..trials(20) {
        let (base, truth, noise) = track(seed);
        let found = fitted(&base, "", &filmed(&truth, noise, seed));
        assert_eq!(found.warnings, [""; 0], "seed {seed}");
        for (key, estimate) in &found.parameters {
            let value = Variable::find(key).unwrap().get(truth.settings()).unwrap();
            scores.push((estimate.value - value).abs() / estimate.sd);
            assert!(
                scores[scores.len() - 1] < 5.0,
                "seed {seed}, {key}: {estimate:?} for {value}"
            );
        }
    }
    let within = scores.iter().filter(|score| **score < 1.0).count() as f64 / scores.len() as f64;
    println!(
        "{within:.3} within 1 SD, and the worst {:.2}",
        scores.iter().copied().fold(0.0, f64::max)
    );
    assert!((0.55..0.8).contains(&within), "{within}");
}

#[test]
fn a_soft_balls_bounce_makes_up_no_spin() {
    let truth = scene(
        "turf-bounce",
        "launch.clearance=0.8 duration=0.6 export.fps=120",
    );
    for (seed, noise) in [(0, 0.0), (1, 0.002), (2, 0.002)] {
        let found = fitted(&truth, "", &filmed(&truth, noise, seed));
        for key in [
            "launch.topspin_rps",
            "launch.sidespin_rps",
            "launch.riflespin_rps",
        ] {
            let spin = found.get(key).unwrap();
            assert!(
                spin.value.abs() < 3.0 * spin.sd && spin.sd < 3.0,
                "{key}: {spin:?}"
            );
        }
    }
}

#[test]
fn a_soft_balls_pressure_is_found_through_its_bounce() {
    let drop = "launch.clearance=1 duration=1.1";
    let truth = scene("drop-test", &format!("{drop} ball.pressure_bar=0.2"));
    let found = fitted(
        &scene("drop-test", drop),
        "ball.pressure_bar",
        &filmed(&truth, 0.001, 0),
    );
    let pressure = found.get("ball.pressure_bar").unwrap();
    assert!(
        (pressure.value - 0.2).abs() < 0.1_f64.min(3.0 * pressure.sd),
        "{pressure:?}"
    );
}
