//! The contract that every ball model keeps.

use kicklab::scene::BallModel;
use kicklab::{Recording, Scene, Simulation, Summary, Vec3};

use crate::support::*;

/// The three whose laws are physical. The other two have files of their own.
fn for_physical_models(test: impl Fn(&str)) {
    ["shell", "lattice", "rigid"]
        .iter()
        .for_each(|model| test(&format!("ball.model={model}")));
}

/// A level launch along the open ground, which every model takes.
fn for_every_model(test: impl Fn(&dyn Fn(&str) -> Scene)) {
    for model in BallModel::WORDS {
        test(&|changes| {
            scene(
                "turf-roll",
                &format!(
                    "ball.model={model} launch.topspin_rps=0 launch.speed=6 duration=0.6 {changes}"
                ),
            )
        });
    }
}

#[test]
fn with_nothing_acting_on_it_every_ball_keeps_its_velocity() {
    for_every_model(|with| {
        let mut scene = with(&format!("{VOID} launch.azimuth_deg=90"));
        scene.set("disc.friction", 0).unwrap();
        let end = Summary::of(&scene).unwrap().end;
        assert_near(
            (end.position - Vec3::new(3.6, 0.0, RADIUS)).norm(),
            0.0,
            1e-5,
        );
        assert_eq!(end.t, 0.6);
    });
}

#[test]
fn every_ball_loses_energy_along_the_ground_stays_on_it_and_keeps_its_books() {
    for_every_model(|with| {
        let frames = Recording::of(&with("")).unwrap().frames;
        let (start, end) = (frames[0].energy, frames[frames.len() - 1].energy);
        assert!(end.total() < start.total() - 0.05 * start.motion);
        for frame in frames {
            assert!(
                frame.energy.total() <= start.total() + 0.01 * start.motion
                    && frame.motion.position.z > 0.9 * RADIUS
            );
            assert_near(frame.ledger_error, 0.0, 0.01 * start.motion);
        }
    });
}

#[test]
fn every_ball_runs_the_same_in_a_mirror() {
    for_every_model(|with| {
        let [left, right] = [-25, 25].map(|azimuth| {
            Summary::of(&with(&format!("launch.azimuth_deg={azimuth}")))
                .unwrap()
                .end
                .position
        });
        assert!(right.x > 0.1);
        assert_near(
            (left - Vec3::new(-right.x, right.y, right.z)).norm(),
            0.0,
            0.01,
        );
    });
}

#[test]
fn every_ball_runs_the_same_however_it_is_watched_or_copied() {
    for_every_model(|with| {
        let plain = Summary::of(&with("")).unwrap();
        assert_eq!(
            Recording::of(&with("export.fps=313")).unwrap().summary,
            plain
        );
        let mut simulation = Simulation::new(&with("")).unwrap();
        simulation.advance_to(0.21).unwrap();
        assert_eq!(simulation.clone().finish().unwrap(), plain);
    });
}

#[test]
fn without_air_the_centre_flies_a_parabola() {
    for_physical_models(|model| {
        let summary = run(
            "flight",
            &format!(
                "{model} air.enabled=false duration=1.2 launch.speed=20 launch.elevation_deg=30"
            ),
        );
        let expected = Vec3::new(
            0.0,
            20.0 * 0.75f64.sqrt() * 1.2,
            RADIUS + 10.0 * 1.2 - GRAVITY * 0.72,
        );
        assert_near((summary.end.position - expected).norm(), 0.0, 1e-4);
        let apex = first(&summary, "apex");
        assert_near(apex.t, 10.0 / GRAVITY, 1e-5);
        assert_near(apex.position.z, RADIUS + 50.0 / GRAVITY, 1e-4);
    });
}

#[test]
fn the_goal_line_is_crossed_at_its_exact_time() {
    for_physical_models(|model| {
        let summary = run(
            "free-kick",
            &format!(
                "{model} {VOID} wall.players=0 launch.position=[1,-3,1] launch.elevation_deg=0 launch.azimuth_deg=0 duration=0.15"
            ),
        );
        assert_near(first(&summary, "goal_line").t, 3.0 / 28.0, 1e-7);
    });
}

#[test]
fn spin_follows_the_sign_convention() {
    let spin = scene(
        "flight",
        "launch.azimuth_deg=90 launch.topspin_rps=1 launch.sidespin_rps=2 launch.riflespin_rps=3",
    )
    .settings()
    .launch()
    .spin;
    assert_near(
        (spin / std::f64::consts::TAU - Vec3::new(3.0, 1.0, -2.0)).norm(),
        0.0,
        1e-12,
    );
}

#[test]
fn a_bounce_loses_energy_and_the_ledger_says_where() {
    for_physical_models(|model| {
        for surface in ["steel", "concrete", "turf", "wet-turf"] {
            let changes = format!(
                "{model} ground.surface={surface} launch.topspin_rps=-6 launch.elevation_deg=-40 duration=0.1"
            );
            let frames = Recording::of(&scene("turf-bounce", &changes))
                .unwrap()
                .frames;
            let (start, end) = (frames[0], frames[frames.len() - 1]);
            assert!(end.ledger.contact > 1.0, "{changes}");
            for frame in &frames {
                assert!(
                    frame.energy.total() < start.energy.total() + 0.01 * start.energy.motion,
                    "{changes}"
                );
                assert_near(frame.ledger_error, 0.0, 0.01 * start.energy.motion);
            }
        }
    });
}

#[test]
fn topspin_leaves_a_bounce_faster_than_backspin_and_a_wet_pitch_skids() {
    for_physical_models(|model| {
        let leaving = |changes: &str| {
            first(
                &run("turf-bounce", &format!("{model} {changes} duration=0.1")),
                "bounce",
            )
            .velocity
            .y
        };
        assert!(
            leaving("launch.topspin_rps=15") > leaving("launch.topspin_rps=-15") + 0.5,
            "{model}"
        );
        assert!(
            leaving("ground.surface=wet-turf") > leaving("ground.surface=turf") + 1.0,
            "{model}"
        );
    });
}

#[test]
fn no_ball_passes_through_the_ground_a_post_the_bar_or_the_wall() {
    ["shell", "lattice", "rigid", "arcade"].map(|model| format!("ball.model={model}")).into_iter().for_each(|model| {
        for speed in [5, 20, 40, 60] {
            for (position, aim, surface) in [
                ("0,-9,0.2", "launch.elevation_deg=-90", "steel"),
                ("3.72,-0.25,1.2", "", "woodwork"),
                ("-3.69,-0.25,1.2", "", "woodwork"),
                ("1,-0.25,2.5", "", "woodwork"),
                ("0,-9,1", "wall.distance=1 wall.offset=0", "wall"),
            ] {
                let changes = format!(
                    "{model} gravity=0 ground.surface=steel net.mesh_size=0.3 duration={} launch.speed={speed} launch.sidespin_rps=0 \
                     launch.azimuth_deg=0 launch.elevation_deg=0 launch.position=[{position}] {aim}",
                    0.05 + 1.0 / f64::from(speed)
                );
                let summary = run("free-kick", &changes);
                let bounce = summary
                    .bounces()
                    .next()
                    .unwrap_or_else(|| panic!("{changes}: no bounce"));
                assert_eq!(bounce.surface, surface, "{changes}");
                assert!(
                    summary.end.velocity.dot(&bounce.velocity_in) < 0.0,
                    "{changes}: it went on"
                );
            }
        }
    });
}

#[test]
fn a_round_ball_slides_then_rolls_once_and_stops_where_the_closed_form_says() {
    for model in ["rigid", "shell"] {
        for surface in ["concrete", "turf"] {
            let changes = format!(
                "ball.model={model} ground.surface={surface} air.enabled=false ground.friction=0.5 ground.rolling=0.2"
            );
            let summary = run(
                "turf-roll",
                &format!(
                    "{changes} launch.speed=8 launch.topspin_rps=0 launch.sidespin_rps=3 duration=4"
                ),
            );
            let sliding_time = 0.4 * 8.0 / (0.5 * GRAVITY);
            assert_eq!(summary.events.len(), 1, "{changes}");
            assert_near(first(&summary, "rolling").t, sliding_time, 0.005);
            assert_near(
                summary.end.position.y,
                6.4 * sliding_time + 4.8 * 4.8 / (0.4 * GRAVITY),
                0.03,
            );
            assert_near(
                summary.end.velocity.norm() + summary.end.spin.norm(),
                0.0,
                1e-3,
            );
        }
    }
}

#[test]
fn a_ball_that_clips_a_post_has_a_restitution_between_0_and_1() {
    // Nearer to the goal's middle, the side netting takes more of the graze than the post does.
    for x in [3.57, 3.58, 3.62, 3.8, 3.86] {
        let changes = format!(
            "launch.position=[{x},-0.5,1] launch.azimuth_deg=0 launch.elevation_deg=0 launch.sidespin_rps=0 duration=0.05"
        );
        let restitution = run("free-kick", &changes)
            .bounces()
            .next()
            .unwrap()
            .restitution;
        assert!(0.0 < restitution && restitution < 1.0, "{x}: {restitution}");
    }
}

#[test]
fn a_shot_between_two_defenders_comes_straight_back() {
    for model in ["rigid", "shell"] {
        let straight = "launch.azimuth_deg=0 launch.elevation_deg=8 launch.sidespin_rps=0 wall.offset=0.0001 duration=0.5";
        let end = run("free-kick", &format!("ball.model={model} {straight}")).end;
        assert!(
            end.velocity.y < 0.0 && end.velocity.x.abs() < 0.3,
            "{model}: {end:?}"
        );
    }
}
