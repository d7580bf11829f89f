//! Studies of scenes with their own solids, nets and other balls.

use kicklab::record::{Progress, Results};
use kicklab::scene::Variable;
use kicklab::study::aim::Aim;
use kicklab::study::chance::chance_map;
use kicklab::study::check::check;
use kicklab::study::fit::Fit;
use kicklab::study::forecast::forecast;
use kicklab::study::sweep::{Axis, Backend, Sweep};
use kicklab::{Recording, Scene, Summary, Vec3};

use crate::fit::{filmed, fitted};
use crate::support::*;

/// Level, at 10 m/s along y, with nothing acting on it.
const DRIFT: &str = "gravity=0 air.enabled=false ball.model=rigid duration=1 launch.position=[0,0,1] launch.speed=10 \
    launch.elevation_deg=0 launch.azimuth_deg=0 launch.topspin_rps=0 launch.sidespin_rps=0";
/// Each is in that ball's way, with its near side at y = 5 m.
const OBSTACLES: [(&str, &str); 3] = [
    ("solids", r#"[{"size":[2,0.2,2],"position":[0,5.1,1]}]"#),
    ("others", r#"[{"position":[0,5.11,1]}]"#),
    (
        "nets",
        r#"[{"corners":[[-1,5,2],[1,5,2],[1,5,0.1],[-1,5,0.1]],"slack":0}]"#,
    ),
];
/// A glancing blow on a slippery board, so that the ball slides throughout.
const OFF_A_BOARD: &str = r#"duration=0.7 launch.position=[0,0,1.5] launch.speed=12 launch.elevation_deg=10
    launch.azimuth_deg=0 launch.topspin_rps=0 launch.sidespin_rps=0
    solids=[{"size":[3,0.05,3],"position":[0,3.5,1.8],"orientation_deg":[-12,0,50],"friction":0.1}]"#;

fn sweep_of(scene: Scene, axis: &str) -> Sweep {
    Sweep {
        axes: vec![Axis::parse(axis).unwrap()],
        ..Sweep::new(scene)
    }
}

#[test]
fn a_sweep_and_a_forecast_stop_at_a_solid_a_ball_or_a_net_and_the_gpu_declines_it_by_name() {
    for (key, list) in OBSTACLES {
        let scene = scene("flight", &format!("{DRIFT} {key}={list}"));
        assert_near(
            forecast(scene.settings()).unwrap().last().unwrap().y,
            4.9,
            0.15,
        );
        let sweep = sweep_of(scene, "launch.speed=8,10");
        for row in sweep.run(Backend::Cpu, &Progress::default()).unwrap() {
            assert_near(row.results.unwrap().flight_y.unwrap(), 5.0 - RADIUS, 0.04);
        }
        if cfg!(feature = "gpu") {
            let refusal = sweep.run(Backend::Gpu, &Progress::default()).unwrap_err();
            assert_mentions(refusal, &[&format!("`{key}`")]);
        }
    }
}

#[test]
fn a_sweep_moves_a_solid() {
    let scene = scene("flight", &format!("{DRIFT} solids={}", OBSTACLES[0].1));
    let sweep = sweep_of(scene, "solids.0.position.y=3:7:3");
    for row in sweep.run(Backend::Cpu, &Progress::default()).unwrap() {
        let expected = (row.inputs[0] - 0.1 - RADIUS) / 10.0;
        assert_near(row.results.unwrap().flight_time.unwrap(), expected, 1e-6);
    }
}

#[test]
fn one_ball_on_another_gives_its_restitution_contact_time_and_peak_force() {
    let scene = scene("head-on", "");
    let summary = Summary::of(&scene).unwrap();
    let results = Results::of(&summary);
    // Equal balls at 10 m/s each, whose force is roughly half a sine.
    let restitution = -summary.end.velocity.y / 10.0;
    assert_near(results.restitution.unwrap(), restitution, 0.02);
    let mean_force = MASS * 10.0 * (1.0 + restitution) / results.contact_time.unwrap();
    assert_near(results.peak_force.unwrap() / mean_force, 1.8, 0.5);
    let repeats = check(&scene, &summary).unwrap();
    let names = Vec::from_iter(repeats[0].changes.iter().map(|change| &*change.result));
    assert!(names.contains(&"ball 1 peak_force"), "{names:?}");
}

#[test]
fn a_sweep_gives_the_rebound_of_a_constant_restitution_in_a_vacuum() {
    let throw = "ball.model=rigid ball.restitution=0.8 ball.restitution_slope=0 air.enabled=false \
        ground.friction=0 ground.rolling=0 launch.speed=3 duration=2.5";
    let sweep = sweep_of(scene("drop-test", throw), "launch.elevation_deg=0,60");
    for row in sweep.run(Backend::Cpu, &Progress::default()).unwrap() {
        let (rise, level) = row.inputs[0].to_radians().sin_cos();
        let leaving = 0.8 * (2.0 * GRAVITY * 2.0 + (3.0 * rise).powi(2)).sqrt();
        let results = row.results.unwrap();
        let height = leaving * leaving / (2.0 * GRAVITY);
        assert_near(results.rebound_height.unwrap(), height, 1e-3);
        let angle = leaving.atan2(3.0 * level);
        assert_near(results.rebound_angle.unwrap(), angle, 1e-3);
    }
}

#[test]
fn a_struck_solids_peak_accelerations_are_the_force_over_its_mass_and_the_torque_over_its_inertia()
{
    let board = r#"ball.model=shell duration=0.06 solids=[{"size":[1,0.1,1],"position":[0,0.3,1],"mass":50,"inertia":[9,9,9],"friction":0}]"#;
    let sweep = sweep_of(
        scene("flight", &format!("{DRIFT} {board}")),
        "solids.0.position.x=0,0.3",
    );
    for row in sweep.run(Backend::Cpu, &Progress::default()).unwrap() {
        let results = row.results.unwrap();
        let force = results.peak_force.unwrap();
        assert_near(results.peak_acceleration.unwrap() * 50.0 / force, 1.0, 0.02);
        let lever = results.peak_angular_acceleration.unwrap() * 9.0 / force;
        assert_near(lever, row.inputs[0], 0.01);
    }
}

#[test]
fn the_launched_balls_results_leave_out_another_balls_events() {
    let others = r#"others=[{"position":[5,0,0.5],"velocity":[0,0,-5]},{"position":[0,6,1],"velocity":[0,-9,0]}]"#;
    let aside = format!(
        "{DRIFT} launch.position.x=-5 {others} nets={}",
        OBSTACLES[2].1
    );
    let summary = run("flight", &aside);
    let kinds = Vec::from_iter(summary.events.iter().map(|event| event.kind.name()));
    assert!(
        kinds.contains(&"bounce") && kinds.contains(&"net"),
        "{kinds:?}"
    );
    let results = Results::of(&summary);
    assert_eq!(
        [results.flight_time, results.restitution, results.net_depth],
        [None; 3]
    );
    assert_eq!(summary.net_hits().count() + summary.bounces().count(), 0);
}

#[test]
fn an_aim_lobs_a_solid_that_is_in_the_way_and_names_one_that_holds_the_target() {
    let wall = r#"launch.position=[0,0,0.11] launch.speed=18 solids=[{"name":"shed","size":[9,1,5],"position":[0,6,2.5]}]"#;
    let mut scene = scene("flight", wall);
    let aimed = Aim::at(Vec3::new(0.0, 12.0, 1.0))
        .solve(&scene, &Progress::default())
        .unwrap();
    assert!(aimed.reached);
    scene.set("", aimed.set).unwrap();
    scene.set("duration", aimed.time).unwrap();
    assert_eq!(Summary::of(&scene).unwrap().bounces().count(), 0);
    let inside = Aim::at(Vec3::new(0.0, 6.0, 1.0)).obstacle(&scene);
    assert_eq!(inside.as_deref(), Some("solid `shed`"));
}

#[test]
fn a_board_over_half_of_the_goal_leaves_no_chance_there() {
    let board =
        r#"ball.model=rigid wall.players=0 solids=[{"size":[6,0.05,4],"position":[-3,-0.3,2]}]"#;
    let spots = chance_map(&scene("free-kick", board), &[], 1, &Progress::default()).unwrap();
    for spot in spots.iter().filter(|spot| spot.target.z < 2.0) {
        match spot.target.x {
            ..-0.6 => assert_eq!(spot.chance, Some(0.0), "{spot:?}"),
            0.6..3.0 => assert_eq!(spot.chance, Some(1.0), "{spot:?}"),
            _ => {}
        }
    }
}

#[test]
fn a_fit_finds_a_boards_friction_and_tilt_from_a_track_that_bounces_off_it() {
    for (model, key, guess, widest) in [
        ("rigid", "solids.0.friction", 0.6, 0.02),
        ("rigid", "solids.0.orientation_deg.x", -2.0, 0.5),
        ("shell", "solids.0.friction", 0.6, 0.05),
        ("shell", "solids.0.orientation_deg.x", -2.0, 2.0),
    ] {
        let truth = scene("flight", &format!("{OFF_A_BOARD} ball.model={model}"));
        let mut guessed = truth.clone();
        guessed.set(key, guess).unwrap();
        let found = fitted(&guessed, key, &filmed(&truth, 0.001, 1));
        let value = Variable::find(key).unwrap().get(truth.settings()).unwrap();
        let estimate = found.get(key).unwrap();
        assert!(estimate.sd < widest, "{model} {key}: {estimate:?}");
        // Another spin may fit better by chance, and leave the truth as a rival four errors away.
        assert_near(estimate.value, value, 5.0 * estimate.sd);
        assert!(found.residuals.last().unwrap().at > 0.65);
    }
}

#[test]
fn a_fit_refuses_a_key_of_a_body_that_it_does_not_go_through() {
    let short = scene("flight", &format!("{OFF_A_BOARD} duration=0.15"));
    let mut moving = short.clone();
    moving.set("solids.0.mass", 5).unwrap();
    for (scene, reason) in [(short, "no bounce near"), (moving, "a solid that moves")] {
        let mut fit = Fit::default();
        fit.free("solids.0.friction").unwrap();
        let refusal = fit.solve(&scene, &filmed(&scene, 0.0, 0), &Progress::default());
        assert_mentions(refusal.unwrap_err(), &["`solids.0.friction`", reason]);
    }
}

#[test]
fn a_recording_gives_each_contacts_force_and_each_moving_solid() {
    let lift = r#"ball.model=rigid air.enabled=false duration=0.5 launch.position=[0,0,1.16]
        solids=[{"name":"shelf","size":[1,1,0.1],"position":[0,0,1]},{"position":[5,0,1],"velocity":[0,2,0]}]"#;
    let recording = Recording::of(&scene("drop-test", lift)).unwrap();
    assert_eq!(Vec::from_iter(recording.contacts.keys()), ["shelf"]);
    let last = recording.frames.len() - 1;
    assert_near(recording.contacts["shelf"][last].z, MASS * GRAVITY, 0.01);
    assert_near(recording.solids[last][0].motion.position.y, 1.0, 1e-9);
}
