//! Pushing balls and moving solids during a run.

use std::path::Path;

use kicklab::scene::List;
use kicklab::{Scene, Simulation, Vec3};

use crate::support::{MASS, RADIUS, VOID, assert_mentions, assert_near, start};

const BODIES: &str = r#"launch.speed=0 launch.position=[0,0,1] others=[{"position":[3,0,1]}]
    solids=[{"position":[9,0,1]},{"position":[0,-2,1],"velocity":[0,0,0]}]"#;

fn at_rest() -> Simulation {
    start("drop-test", &format!("{VOID} ball.model=rigid {BODIES}"))
}

#[test]
fn an_impulse_off_centre_gives_a_thin_shell_its_speed_and_spin() {
    let mut simulation = at_rest();
    let top = Vec3::new(3.0, 0.0, 1.0 + RADIUS);
    simulation.apply_impulse(1, Vec3::y(), Some(top)).unwrap();
    let ball = simulation.state().ball(1);
    assert_near(ball.velocity.y, 1.0 / MASS, 1e-12);
    assert_near(ball.spin.x * (2.0 / 3.0 * MASS * RADIUS), -1.0, 1e-3);
    assert_eq!(simulation.state().ball(0).velocity, Vec3::zeros());
}

#[test]
fn a_saved_scene_repeats_its_impulses_and_drives_bit_for_bit() {
    for model in ["rigid", "shell"] {
        let changes = format!("{VOID} ball.model={model} duration=0.5 {BODIES}");
        let mut live = start("drop-test", &changes);
        for turn in 1..40 {
            live.advance_to(f64::from(turn) * 0.01).unwrap();
            let push = Vec3::new(0.001, -0.01, 0.0);
            live.apply_impulse(0, push, None).unwrap();
            live.drive_solid(1, Vec3::y() * 4.0, Vec3::z()).unwrap();
        }
        live.place_solid(1, Vec3::new(5.0, 5.0, 1.0), None).unwrap();
        let summary = live.finish().unwrap();
        assert!(summary.bounces().next().is_some());
        let saved = Scene::parse(&live.scene().to_json().to_string(), Path::new("")).unwrap();
        assert_eq!(Simulation::new(&saved).unwrap().finish().unwrap(), summary);
    }
}

#[test]
fn a_run_advances_by_an_exact_time_past_its_duration() {
    let mut simulation = at_rest();
    simulation.apply_impulse(0, Vec3::z() * MASS, None).unwrap();
    simulation.advance(100.0).unwrap();
    assert_eq!(simulation.state().time(), 100.0);
    assert_near(simulation.state().ball(0).position.z, 101.0, 1e-9);
    assert_mentions(simulation.advance(f64::NAN).unwrap_err(), &["`dt`"]);
}

#[test]
fn a_refused_action_names_its_fault_and_changes_nothing() {
    let (mut simulation, zero) = (at_rest(), Vec3::zeros());
    for (refused, word) in [
        (simulation.apply_impulse(2, zero, None), "no ball 2"),
        (simulation.apply_impulse(0, zero / 0.0, None), "`impulse`"),
        (simulation.apply_impulse(0, Vec3::x() * 1e9, None), "N·s"),
        (
            simulation.apply_impulse(0, Vec3::x(), Some(Vec3::y() * 99.0)),
            "`at`",
        ),
        (simulation.drive_solid(0, zero, zero), "is fixed"),
        (simulation.drive_solid(1, Vec3::x() * 1e9, zero), "velocity"),
        (simulation.place_solid(2, zero, None), "no `solids.2`"),
    ] {
        assert_mentions(refused.unwrap_err(), &[word]);
    }
    assert_eq!(simulation.state(), at_rest().state());
    assert!(simulation.scene().edits().is_empty());
}

#[test]
fn actions_follow_their_bodies_when_an_item_is_removed() {
    let mut simulation = at_rest();
    simulation.apply_impulse(1, Vec3::x(), None).unwrap();
    simulation.drive_solid(1, Vec3::x(), Vec3::zeros()).unwrap();
    let mut scene = simulation.scene().clone();
    scene.remove_item(List::Others, 0).unwrap();
    scene.remove_item(List::Solids, 0).unwrap();
    let left = Vec::from_iter(scene.edits().iter().map(|edit| edit.change.to_string()));
    assert_eq!(left, ["solids.0 driven at 1.00 m/s"]);
}

#[test]
fn a_disc_takes_only_the_level_part_of_an_impulse() {
    let mut simulation = start("discs", "launch.speed=0");
    let mass = simulation.settings().ball.mass;
    simulation
        .apply_impulse(0, Vec3::new(mass, 0.0, mass), None)
        .unwrap();
    assert_near(
        (simulation.state().motion().velocity - Vec3::x()).norm(),
        0.0,
        1e-12,
    );
}
