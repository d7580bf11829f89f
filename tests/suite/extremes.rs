//! Seeded scenes from all over the parameters' ranges.

use kicklab::scene::{Effect, Kind, Parameter};
use kicklab::{Error, Scene, Simulation};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};

use crate::support::*;

/// These set what a run costs, or are meant to let it diverge or gain energy.
const HELD: [&str; 6] = [
    "duration",
    "solver.step_scale",
    "export.fps",
    "ball.subdivisions",
    "net.mesh_size",
    "lattice.pressure_law",
];
/// Runs that would take more steps than this are cut short.
const STEPS: u64 = 1500;

/// An end of the slider, an end of the legal range, or anywhere on the slider.
fn draw(parameter: &Parameter, random: &mut ChaCha8Rng) -> Option<Value> {
    let mut number = |limits: [f64; 2], slider: [f64; 2]| match random.random_range(0..8) {
        end @ 0..4 => [limits, slider][end / 2][end % 2],
        _ => random.random_range(slider[0]..=slider[1]),
    };
    match parameter.kind {
        Kind::Number {
            limits,
            slider,
            whole: true,
            ..
        } => Some(json!(number(limits, slider).round())),
        Kind::Number { limits, slider, .. } => Some(json!(number(limits, slider))),
        Kind::Vector {
            limits, sliders, ..
        } => Some(json!(sliders.map(|slider| number(limits, slider)))),
        Kind::Flag => Some(json!(random.random::<bool>())),
        Kind::Choice(words) => Some(json!(words[random.random_range(0..words.len())])),
        _ => None,
    }
}

fn scramble(random: &mut ChaCha8Rng) -> Scene {
    let places = [
        "launch.position=[1,1.4,0.5]",
        "launch.position=[3.6,-0.4,1]",
        "launch.position=[0,-9,0.2] launch.elevation_deg=-50",
    ];
    let mut scene = scene(
        "free-kick",
        &format!(
            "net.mesh_size=0.25 ball.subdivisions={} {}",
            random.random_range(0..2),
            places[random.random_range(0..3)]
        ),
    );
    for parameter in Parameter::plain().filter(|parameter| !HELD.contains(&parameter.key)) {
        match (random.random_range(0..10), draw(parameter, random)) {
            (0 | 1, Some(value)) => scene.set(parameter.key, value).unwrap(),
            (2, Some(value)) if parameter.effect == Effect::Live => scene
                .edit(random.random_range(0.0..0.03), parameter.key, value)
                .unwrap(),
            _ => {}
        }
    }
    scene
}

/// Runs up to [`STEPS`] steps past `least_time`, and holds the energy to what was put in.
fn run_within_its_energy(scene: &Scene, least_time: f64) -> kicklab::Result<()> {
    let mut simulation = Simulation::new(scene)?;
    let start = simulation.model().frame(simulation.state()).energy;
    while simulation.state().time() < least_time {
        simulation.step()?;
    }
    let last_step = simulation.state().steps() + STEPS;
    while simulation.state().steps() < last_step && !simulation.is_finished() {
        simulation.step()?;
    }
    let end = simulation.model().frame(simulation.state());
    let allowed = start.total() + end.ledger.outside_work;
    let margin = 0.01 * (start.total().abs() + end.ledger.outside_work.abs()) + 1e-3;
    assert!(
        end.energy.total() <= allowed + margin,
        "{} J from {allowed} J\n{}",
        end.energy.total(),
        scene.to_json()
    );
    Ok(())
}

#[test]
fn every_live_slider_can_go_to_both_ends_in_mid_contact() {
    let in_net = "launch.position=[1,1.7,1] launch.speed=25 launch.elevation_deg=0 net.mesh_size=0.2 ball.subdivisions=0";
    let on_turf = "launch.clearance=0.002 launch.speed=20 launch.elevation_deg=-60 launch.topspin_rps=8 ball.subdivisions=0";
    for (contact, t) in [
        (scene("free-kick", in_net), 0.025),
        (
            scene("drop-test", &format!("ground.surface=turf {on_turf}")),
            0.003,
        ),
    ] {
        let mut untouched = Simulation::new(&contact).unwrap();
        untouched.advance_to(t).unwrap();
        assert!(
            untouched
                .model()
                .frame(untouched.state())
                .contact_force
                .norm()
                > 10.0
        );
        for parameter in Parameter::plain()
            .filter(|parameter| parameter.effect == Effect::Live && !HELD.contains(&parameter.key))
        {
            let ends = match parameter.kind {
                Kind::Number { slider, .. } => slider.map(|end| json!(end)),
                Kind::Vector { sliders, .. } => {
                    [0, 1].map(|end| json!(sliders.map(|slider| slider[end])))
                }
                _ => continue,
            };
            for [first, second] in [[0, 1], [1, 0]] {
                let mut scene = contact.clone();
                scene.edit(t, parameter.key, ends[first].clone()).unwrap();
                scene
                    .edit(t + 0.001, parameter.key, ends[second].clone())
                    .unwrap();
                run_within_its_energy(&scene, t)
                    .unwrap_or_else(|error| panic!("{}: {error}", parameter.key));
            }
        }
    }
}

#[test]
fn an_undamped_skin_that_is_stiffened_while_stretched_gains_no_energy() {
    let mut scene = scene(
        "free-kick",
        "ball.skin.loss_tangent=0 launch.topspin_rps=-300",
    );
    scene.edit(0.027, "ball.skin.stiffness", 1e7).unwrap();
    run_within_its_energy(&scene, 0.027).unwrap();
}

#[test]
fn at_any_legal_setting_no_energy_appears_or_the_run_stops_and_says_why() {
    let mut ran = 0;
    for seed in 0..400 {
        let scene = scramble(&mut ChaCha8Rng::seed_from_u64(seed));
        match run_within_its_energy(&scene, 0.0) {
            Ok(()) => ran += 1,
            Err(Error::Input(_)) => {}
            Err(Error::Failed(message)) => {
                // Only a spin, a mass or a density far past any football's may tear something.
                let settings = scene.settings();
                assert!(
                    settings.launch().spin.norm() > 1000.0
                        || settings.ball.mass > 10.0
                        || settings.ball.mass / settings.ball.radius.powi(3) > 1e5,
                    "seed {seed}: {message}\n{}",
                    scene.to_json()
                );
                assert_mentions(message, &["at t =", "torn apart"]);
            }
        }
    }
    assert!(ran > 200, "only {ran} scenes were legal");
}
