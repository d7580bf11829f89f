//! Courts and tables, the keeper, and which model goes with which.

use kicklab::sport::Outcome;
use kicklab::study::compare::{compare, parse_values, variants};
use kicklab::{Recording, Scene};
use rand::{RngExt, SeedableRng};

use crate::support::*;

#[test]
fn a_stroke_is_in_out_in_the_net_or_a_serve() {
    for (experiment, changes, outcome) in [
        ("tennis", "", Outcome::In),
        ("tennis", "ball.model=shell", Outcome::In),
        ("tennis", "launch.elevation_deg=4", Outcome::Net),
        (
            "tennis",
            "launch.elevation_deg=4 ball.model=shell",
            Outcome::Net,
        ),
        ("tennis", "launch.elevation_deg=18", Outcome::Out),
        ("tennis", "launch.azimuth_deg=15", Outcome::Out),
        ("tennis", "launch.elevation_deg=-10", Outcome::Short),
        ("arcade-tennis", "", Outcome::In),
        ("arcade-tennis", "launch.elevation_deg=6", Outcome::Net),
        ("table-tennis", "", Outcome::In),
        ("table-tennis-loop", "", Outcome::In),
        ("table-tennis", "launch.elevation_deg=25", Outcome::Out),
        (
            "table-tennis",
            "launch.speed=5.5 launch.elevation_deg=-20 launch.topspin_rps=0",
            Outcome::Serve,
        ),
    ] {
        assert_eq!(
            run(experiment, changes).outcome,
            Some(outcome),
            "{experiment} {changes}"
        );
    }
}

#[test]
fn the_tennis_net_is_lowest_in_its_middle() {
    let hits = |x: f64| {
        run("tennis", &format!("gravity=0 air.enabled=false launch.position=[{x},-1,1] launch.elevation_deg=0 duration=0.1")).bounces().count()
    };
    assert_eq!([0.0, 4.0, 5.2].map(|x| hits(x) > 0), [false, true, false]);
}

#[test]
fn no_stroke_passes_through_the_table_its_net_or_the_floor_or_gains_energy() {
    let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(1);
    for _ in 0..150 {
        let mut draw = |low: f64, high: f64| random.random_range(low..high);
        let changes = format!(
            "launch.position=[{},-1.45,{}] launch.speed={} launch.elevation_deg={} launch.azimuth_deg={} launch.topspin_rps={} launch.sidespin_rps={} duration=3 export.fps=1000",
            draw(-0.8, 0.8),
            draw(-0.05, 0.4),
            draw(1.0, 30.0),
            draw(-25.0, 10.0),
            draw(-25.0, 25.0),
            draw(-100.0, 100.0),
            draw(-60.0, 60.0)
        );
        for [before, after] in Recording::of(&scene("table-tennis", &changes))
            .unwrap()
            .frames
            .array_windows()
        {
            let (from, to) = (before.motion.position, after.motion.position);
            // Each frame is a short step of its own, and along an edge two of them differ a little.
            assert!(
                after.energy.total() <= before.energy.total() + 1e-3 * before.energy.motion + 1e-9
                    && to.z > -0.74 - 1e-5,
                "{changes}"
            );
            assert!(
                !(to.x.abs() < 0.7625 && to.y.abs() < 1.37 && (-0.0599..0.0199).contains(&to.z)),
                "{changes}"
            );
            assert!(
                !(from.y * to.y < 0.0
                    && to.x.abs() < 0.9
                    && [from.z, to.z].iter().all(|z| (0.0..0.15).contains(z))),
                "{changes}"
            );
        }
    }
}

#[test]
fn a_ball_rolls_off_the_table_onto_the_floor() {
    let summary = run(
        "table-tennis",
        "launch.position=[0,1.2,0.02] launch.speed=0.5 launch.elevation_deg=0 launch.topspin_rps=3.98 duration=1",
    );
    assert_eq!(summary.bounces().next().unwrap().surface, "floor");
}

#[test]
fn a_keeper_saves_what_is_within_reach_by_then() {
    let shot = |changes: &str| {
        run(
            "free-kick",
            &format!("ball.model=rigid duration=1.6 keeper.enabled=true {changes}"),
        )
    };
    // The ball passes 1.9 m from the chest, 1.09 s after the kick.
    let saved = shot("keeper.reach=1 keeper.reaction_time=0.5 keeper.speed=2");
    assert!(saved.outcome == Some(Outcome::Saved) && saved.end.position.y < 0.0);
    assert_near(saved.ledger_error, 0.0, 1e-3);
    assert_eq!(
        shot("keeper.reach=1 keeper.reaction_time=0.8 keeper.speed=2").outcome,
        Some(Outcome::Goal)
    );
    assert_eq!(
        shot("keeper.reach=9 launch.azimuth_deg=22").outcome,
        Some(Outcome::Wide)
    );
}

#[test]
fn wall_clearance_is_the_least_gap() {
    let level = "gravity=0 air.enabled=false launch.position=[0,-12,2.5] launch.elevation_deg=0 launch.azimuth_deg=0 wall.players=1 wall.offset=0 duration=0.4";
    for model in ["rigid", "arcade", "shell"] {
        assert_near(
            run("free-kick", &format!("{level} ball.model={model}"))
                .wall_clearance
                .unwrap(),
            2.5 - 1.85 - RADIUS,
            5e-3,
        );
    }
}

#[test]
fn a_pairing_that_means_nothing_is_refused_with_the_reason() {
    for (experiment, changes, reason) in [
        ("table-tennis", "ball.model=lattice", "held out by pressure"),
        ("discs", r#"solids=[{"position":[0,0,9]}]"#, "no `solids`"),
        ("table-tennis", "ball.model=arcade", "endless ground"),
        ("free-kick", "ball.model=disc", "never flies"),
        ("flight", "ball.model=disc", "never leaves the table"),
    ] {
        let mut scene = Scene::experiment(experiment).unwrap();
        scene
            .assign_unchecked(&changes.split(' ').collect::<Vec<_>>())
            .unwrap();
        assert_mentions(
            scene.settings().to_model().unwrap_err(),
            &[reason, "ball.model=rigid"],
        );
    }
}

#[test]
fn a_preset_fills_in_only_what_the_scene_leaves_out_in_any_order() {
    for text in [
        r#"{"ball": {"mass": 0.06, "preset": "tennis"}}"#,
        r#"{"ball": {"preset": "tennis", "mass": 0.06}}"#,
        r#"{"ball.mass": 0.06, "venue": "tennis"}"#,
    ] {
        let mut scene = Scene::parse(text, "".as_ref()).unwrap();
        assert_eq!(
            (
                scene.settings().ball.mass,
                scene.settings().ball.radius,
                scene.settings().launch.position.z
            ),
            (0.06, 0.0335, 0.0335)
        );
        scene.choose("ball.preset", "pool").unwrap();
        assert_eq!(scene.settings().ball.mass, 0.17);
    }
}

#[test]
fn a_comparison_gives_each_run_as_it_is_alone_and_the_distance_between_them() {
    let base = scene("flight", &format!("{VOID} duration=2"));
    let runs =
        compare(&variants(&base, &[parse_values("launch.speed=28,25").unwrap()]).unwrap()).unwrap();
    assert_eq!(
        runs[1].summary,
        run("flight", &format!("{VOID} duration=2 launch.speed=25"))
    );
    assert_near(runs[1].greatest_distance, 6.0, 1e-9);
    assert_eq!(parse_values("air.wind=[1,0,0],[2,0,0]").unwrap().1.len(), 2);
    assert_mentions(
        variants(&base, &[parse_values("ball.model=rigid,disc").unwrap()]).unwrap_err(),
        &["ball.model=disc:"],
    );
}

#[test]
fn a_ball_that_hits_the_wall_has_no_clearance() {
    for model in ["rigid", "arcade", "shell"] {
        for azimuth in [2, 5, 7] {
            let aim = format!("launch.elevation_deg=10 launch.azimuth_deg={azimuth} duration=0.6");
            let summary = run("free-kick", &format!("ball.model={model} {aim}"));
            assert_eq!(
                (summary.outcome, summary.wall_clearance),
                (Some(Outcome::Wall), Some(0.0)),
                "{model} {azimuth}"
            );
        }
    }
}

#[test]
fn a_courts_net_drops_a_soft_ball_at_its_foot_as_it_does_a_rigid_one() {
    for (speed, topspin) in [(12, 0), (30, 0), (55, 40)] {
        let [soft, rigid] = ["shell", "rigid"].map(|model| {
            run("tennis", &format!(
                "ball.model={model} launch.position=[0,-1,0.6] launch.speed={speed} launch.elevation_deg=0 launch.topspin_rps={topspin} duration=1.5"
            ))
        });
        for summary in [&soft, &rigid] {
            assert_eq!(summary.outcome, Some(Outcome::Net));
            assert!(first(summary, "bounce").velocity.y.abs() < 0.06 * f64::from(speed));
            assert_near(
                summary.ledger_error,
                0.0,
                0.01 * 0.5 * 0.0577 * f64::from(speed * speed),
            );
        }
        assert!(
            soft.net_hits()
                .any(|hit| &*hit.net == "net" && hit.depth > 0.1)
        );
    }
}
