//! The governing bodies' tests.

use kicklab::record::{Progress, Results};
use kicklab::study::standard::{Report, standard};

use crate::support::*;

fn tested(changes: &str) -> Report {
    standard(&scene("drop-test", changes), &Progress::default()).unwrap()
}

fn value(report: &Report, name: &str) -> f64 {
    let mut tests = report.tests.iter();
    tests.find(|test| test.name == name).unwrap().value
}

#[test]
fn the_standards_rebound_is_that_of_the_whole_drop_at_the_standards_pressure() {
    for model in ["ball.model=shell", "ball.model=rigid"] {
        let whole = Results::of(&run("drop-test", model)).rebound_height;
        let rebound = value(&tested(model), "rebound at 20 °C");
        assert_near(rebound, whole.unwrap(), 0.005);
    }
    let elsewhere = "ball.pressure_bar=0.3 gravity=1.6 air.altitude=3000 air.temperature_c=40";
    assert_eq!(tested(elsewhere), tested(""));
}

#[test]
fn a_ball_fails_on_just_what_is_wrong_with_it() {
    for (changes, failed) in [
        ("ball.mass=0.446", &["mass"][..]),
        ("ball.radius=0.111", &["circumference"]),
        ("ball.model=rigid ball.restitution=1", &["rebound at 20 °C"]),
        (
            "ball.model=rigid ball.restitution=0.8",
            &["rebound at 20 °C", "rebound at 5 °C"],
        ),
    ] {
        assert_eq!(Vec::from_iter(tested(changes).failed()), failed);
    }
}

#[test]
fn an_even_ball_is_as_round_as_its_radius_says_and_is_balanced() {
    let report = tested("");
    let circumference = std::f64::consts::TAU * RADIUS;
    assert_near(value(&report, "circumference"), circumference, 1e-3);
    assert_near(value(&report, "balance"), 0.0, 1e-5);
}

#[test]
fn a_ball_without_a_standard_is_refused() {
    for (experiment, word) in [("pool", "ball.preset"), ("lattice-pumped", "ball.model")] {
        let refusal = standard(&scene(experiment, ""), &Progress::default()).unwrap_err();
        assert_mentions(refusal, &[word]);
    }
}
