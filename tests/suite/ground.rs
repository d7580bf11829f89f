//! Bounces on every surface, at every angle.

use kicklab::scene::Ground;
use kicklab::sport::venue::Venue;
use kicklab::{Scene, Summary};

use crate::support::*;

fn landing(changes: &str, speed: f64, angle: f64) -> Summary {
    let aim = format!("launch.speed={speed} launch.elevation_deg=-{angle}");
    run(
        "turf-bounce",
        &format!("{changes} {aim} launch.clearance=0.002 duration=0.05"),
    )
}

fn level_speed_kept(summary: &Summary) -> f64 {
    first(summary, "bounce").velocity.y / summary.bounces().next().unwrap().velocity_in.y
}

#[test]
fn a_spinless_ball_keeps_two_fifths_of_its_level_speed_and_leaves_with_topspin() {
    for surface in Ground::WORDS.iter().filter(|word| **word != "none") {
        for model in ["shell", "rigid"] {
            for speed in [3.0, 12.0, 30.0] {
                for angle in [10.0, 30.0, 55.0, 80.0] {
                    let summary = landing(
                        &format!("ball.model={model} ground.surface={surface}"),
                        speed,
                        angle,
                    );
                    let (kept, topspin) = (level_speed_kept(&summary), -summary.end.spin.x);
                    assert!(
                        (0.4..1.0).contains(&kept) && topspin > 0.0,
                        "{model} on {surface} at {speed} m/s and {angle}°: {kept}, {topspin}"
                    );
                }
            }
        }
    }
}

#[test]
fn more_topspin_never_leaves_the_grass_slower() {
    for surface in ["turf", "match-grass"] {
        for angle in [15.0, 45.0, 80.0] {
            let rolling = 8.0 * f64::cos(f64::to_radians(angle)) / RADIUS / std::f64::consts::TAU;
            let kept = [0.0, 0.3, 0.6, 1.0, 1.5].map(|share| {
                let changes = format!(
                    "ball.model=rigid ground.surface={surface} launch.topspin_rps={}",
                    share * rolling
                );
                level_speed_kept(&landing(&changes, 8.0, angle))
            });
            assert!(
                kept.is_sorted_by(|less, more| *less < more + 0.02),
                "{surface} at {angle}°: {kept:?}"
            );
        }
    }
}

#[test]
fn a_goal_kick_runs_on_after_it_lands() {
    for model in ["shell", "rigid"] {
        let summary = run(
            "flight",
            &format!(
                "ball.model={model} launch.speed=30 launch.elevation_deg=40 launch.sidespin_rps=0 duration=6"
            ),
        );
        assert!(summary.end.position.y > first(&summary, "bounce").position.y + 5.0);
    }
}

#[test]
fn a_pitch_has_match_grass_and_open_ground_has_turf() {
    let ground = |venue: Venue| {
        let mut scene = Scene::default();
        scene.set("venue", venue.word()).unwrap();
        scene.settings().ground.surface
    };
    assert_eq!(
        [Venue::Pitch, Venue::Open].map(ground),
        [Ground::MatchGrass, Ground::Turf]
    );
}

#[test]
fn a_ball_that_is_kicked_into_the_ground_has_no_restitution_there() {
    for changes in [
        "",
        "launch.clearance=0.004",
        "ball.subdivisions=0",
        "ground.surface=steel",
    ] {
        for elevation in [-10, -20, -45] {
            let summary = run(
                "instep-kick",
                &format!("{changes} striker.elevation_deg={elevation}"),
            );
            let bounces = Vec::from_iter(summary.bounces());
            assert!(
                bounces
                    .iter()
                    .all(|bounce| bounce.surface == "foot" && bounce.restitution < 1.0),
                "{changes} {elevation}: {bounces:?}"
            );
        }
    }
}
