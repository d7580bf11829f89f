//! Fits to tracks in which the ball meets more than the fit models.

use kicklab::record::Progress;
use kicklab::scene::{EXPERIMENTS, Variable};
use kicklab::study::fit::{Fit, Fitted};
use kicklab::{Recording, Scene, Vec3};

use crate::fit::{filmed, fitted, noisy};
use crate::support::*;

fn last_time(found: &Fitted) -> f64 {
    found.residuals.last().unwrap().at
}

#[track_caller]
fn assert_covers(found: &Fitted, truth: &Scene) {
    for key in [
        "launch.speed",
        "launch.elevation_deg",
        "launch.topspin_rps",
        "launch.sidespin_rps",
    ] {
        let (estimate, value) = (
            found.get(key).unwrap(),
            Variable::find(key).unwrap().get(truth.settings()),
        );
        assert_near(estimate.value, value.unwrap(), 4.0 * estimate.sd);
    }
}

#[test]
fn the_export_of_each_experiment_gives_its_launch_or_the_reason_why_not() {
    for (name, _) in EXPERIMENTS {
        let mut scene = Scene::experiment(name).unwrap();
        scene
            .set("duration", scene.settings().duration.min(1.8))
            .unwrap();
        let launch = Recording::of(&scene).unwrap().frames[0].motion;
        match Fit::default().solve(&scene, &filmed(&scene, 0.0, 0), &Progress::default()) {
            // All of this track is within one bounce.
            Ok(found) if *name == "buckling" => {
                assert_mentions(found.warnings.concat(), &["gravity"])
            }
            // An oval's attitude is not fitted.
            Ok(found) if *name == "spiral" => assert_mentions(found.warnings.concat(), &["misses"]),
            Ok(found) => {
                assert_eq!(found.warnings, [""; 0], "{name}");
                let (own, speed) = (
                    found.scene.settings().launch(),
                    found.get("launch.speed").unwrap(),
                );
                assert!(
                    (own.position - launch.position).norm() < 2e-3,
                    "{name}: {own:?}"
                );
                assert!(
                    (own.velocity - launch.velocity).norm() < 0.01 + 4.0 * speed.sd,
                    "{name}: {own:?}"
                );
            }
            // These meet a plate, a foot, a head, a net or a kicking force within five frames.
            Err(error) => {
                assert!(
                    [
                        "impact",
                        "instep-kick",
                        "header",
                        "header-with-neck",
                        "cold-ball",
                        "taut-net",
                        "lattice-free-kick"
                    ]
                    .contains(name),
                    "{name}: {error}"
                );
                assert_mentions(error, &["ball", "pick", "--from"]);
            }
        }
    }
}

#[test]
fn a_fit_ends_where_the_ball_meets_a_net_a_wall_a_post_or_the_floor_and_says_so() {
    for (experiment, changes, what) in [
        ("free-kick", "ball.model=rigid duration=1.8", "net"),
        (
            "free-kick",
            "ball.model=rigid launch.elevation_deg=10 launch.azimuth_deg=7 duration=1.5",
            "wall",
        ),
        (
            "free-kick",
            "ball.model=rigid wall.players=0 launch.position=[3.7,-9,1] launch.azimuth_deg=0 launch.elevation_deg=5 launch.sidespin_rps=0 duration=1",
            "woodwork",
        ),
        ("tennis", "launch.elevation_deg=4", "net"),
        ("table-tennis", "", "floor"),
    ] {
        let truth = scene(experiment, changes);
        let frames = Recording::of(&truth).unwrap();
        let is_contact = |event: &&kicklab::physics::Event| event.kind.details().starts_with(what);
        let pushed = frames
            .frames
            .iter()
            .find(|frame| frame.contact_force.y < -20.0);
        let contact = pushed.map_or_else(
            || {
                frames
                    .summary
                    .events
                    .iter()
                    .find(is_contact)
                    .unwrap()
                    .motion
                    .t
            },
            |frame| frame.motion.t,
        );
        for noise in [0.0, 0.004] {
            let found = fitted(&truth, "", &filmed(&truth, noise, 2));
            assert_eq!(found.warnings, [""; 0], "{what}");
            assert_mentions(
                found.notices.join("\n"),
                &["does not model", "the fit ends there"],
            );
            assert!(
                (0.6 * contact..contact + 0.011).contains(&last_time(&found)),
                "{what}: {}",
                last_time(&found)
            );
            assert_covers(&found, &truth);
        }
    }
}

#[test]
fn a_graze_that_the_air_could_have_hidden_ends_the_fit() {
    let truth = scene("flight", "duration=1.2");
    let grazed = Recording::of(&truth)
        .unwrap()
        .frames
        .into_iter()
        .map(|frame| {
            let t = frame.motion.t;
            (
                t,
                frame.motion.position + Vec3::x() * 0.4 * (t - 1.0).max(0.0),
            )
        });
    let found = fitted(&truth, "", &noisy(grazed, 0.003, 0, false));
    assert_near(last_time(&found), 1.0, 0.06);
    assert_covers(&found, &truth);
}

#[test]
fn a_bounce_that_is_not_the_scenes_is_named_and_does_not_spoil_the_launch() {
    let truth = scene("tennis", "ground.surface=grass duration=1.3");
    let found = fitted(
        &scene("tennis", "ground.surface=clay"),
        "",
        &filmed(&truth, 0.003, 0),
    );
    let warnings = found.warnings.join("\n");
    assert_mentions(&warnings, &["bounce", "clay"]);
    assert!(!warnings.contains("clock"));
    assert_covers(&found, &truth);
}

#[test]
fn a_wind_that_was_not_freed_is_no_contact_and_widens_the_errors() {
    let truth = scene("flight", "duration=1.3 air.wind.y=-6");
    let found = fitted(&scene("flight", ""), "", &filmed(&truth, 0.002, 0));
    assert_near(last_time(&found), 1.3, 1e-9);
    assert_mentions(found.warnings.join("\n"), &["wind", "widened"]);
}

#[test]
fn backspin_that_turns_a_fall_into_a_rise_is_no_bounce() {
    let truth = scene(
        "flight",
        "ball.preset=table-tennis launch.clearance=1 launch.speed=22 launch.elevation_deg=-4 launch.sidespin_rps=0 launch.topspin_rps=-160 duration=0.5 export.fps=200",
    );
    let heights = Vec::from_iter(
        Recording::of(&truth)
            .unwrap()
            .frames
            .iter()
            .map(|frame| frame.motion.position.z),
    );
    let lowest = heights.iter().copied().fold(f64::INFINITY, f64::min);
    assert!(lowest + 0.02 < heights[0].min(heights[heights.len() - 1]));
    let found = fitted(&truth, "", &filmed(&truth, 0.001, 0));
    assert_mentions(found.notices.join("\n"), &["never bounces"]);
    assert_covers(&found, &truth);
}
