//! The aim solver's launches, run again in full.

use kicklab::record::Progress;
use kicklab::sport::Outcome;
use kicklab::study::aim::{Aim, Aimed};
use kicklab::study::chance::{COLUMNS, chance_map};
use kicklab::study::sweep::Scatter;
use kicklab::{Scene, Summary, Vec3};

use crate::support::*;

fn solved(mut scene: Scene, aim: &Aim) -> (Aimed, Summary) {
    let aimed = aim.solve(&scene, &Progress::default()).unwrap();
    scene.set("", aimed.set.clone()).unwrap();
    scene.set("duration", aimed.time + 0.05).unwrap();
    (aimed, Summary::of(&scene).unwrap())
}

#[test]
fn without_air_the_elevation_is_the_textbook_one() {
    let (aimed, _) = solved(
        scene("flight", "air.enabled=false"),
        &Aim::at(Vec3::new(30.0, 40.0, RADIUS)),
    );
    assert_near(
        aimed.set["launch.elevation_deg"].as_f64().unwrap(),
        (50.0 * GRAVITY / 784.0).asin().to_degrees() / 2.0,
        1e-3,
    );
    assert_near(
        aimed.set["launch.azimuth_deg"].as_f64().unwrap(),
        0.75f64.atan().to_degrees(),
        1e-3,
    );
}

#[test]
fn every_model_crosses_the_line_at_the_target_in_wind() {
    for (changes, tolerance) in [
        ("ball.model=rigid air.wind=[3,-2,0] air.gust=1", 1e-3),
        ("air.wind=[3,-2,0]", 1e-2),
        ("ball.model=arcade", 4e-3),
        ("ball.model=lattice wall.players=0 air.wind=[4,0,0]", 1e-2),
    ] {
        for target in [Vec3::new(-3.2, 0.0, 2.1), Vec3::new(3.0, 0.0, 0.6)] {
            let (aimed, summary) = solved(scene("free-kick", changes), &Aim::at(target));
            assert!(aimed.reached, "{changes}");
            assert_near(
                (first(&summary, "goal_line").position - target).norm(),
                0.0,
                tolerance,
            );
        }
    }
}

#[test]
fn a_target_behind_the_wall_is_reached_over_it_or_with_free_spin_round_it() {
    let (base, target) = (
        scene(
            "free-kick",
            "ball.model=rigid launch.sidespin_rps=0 wall.offset=0",
        ),
        Vec3::new(0.0, 0.0, 0.5),
    );
    let (lob, summary) = solved(base.clone(), &Aim::at(target));
    assert!(
        lob.reached && lob.time > 3.0 && summary.bounces().all(|bounce| bounce.surface != "wall")
    );
    let mut free = Aim {
        quickest: true,
        ..Aim::at(target)
    };
    ["launch.speed=15:32", "launch.sidespin_rps"]
        .iter()
        .for_each(|key| free.free(&base, key).unwrap());
    let (curled, summary) = solved(base, &free);
    assert!(
        curled.time < 1.1
            && summary.outcome == Some(Outcome::Goal)
            && summary.wall_clearance > Some(0.0)
    );
    assert_near(curled.set["launch.speed"].as_f64().unwrap(), 32.0, 0.5);
    assert_near(
        (first(&summary, "goal_line").position - target).norm(),
        0.0,
        1e-3,
    );
}

#[test]
fn a_target_out_of_range_gets_the_nearest_miss() {
    // Straight above, the nearest that the ball comes is its greatest height.
    let (aimed, _) = solved(
        scene("flight", "air.enabled=false launch.speed=10"),
        &Aim::at(Vec3::new(0.0, 0.01, 10.0)),
    );
    assert!(!aimed.reached);
    assert_near(aimed.miss, 10.0 - RADIUS - 50.0 / GRAVITY, 0.01);
}

#[test]
fn the_chance_of_scoring_is_that_of_the_scatter_staying_inside_the_posts() {
    let clear =
        "wall.players=0 air.enabled=false launch.position=[0,-20,0.11] launch.speed=35 duration=1";
    let spots = chance_map(
        &scene("free-kick", clear),
        &[Scatter::parse("launch.azimuth_deg=10").unwrap()],
        200,
        &Progress::default(),
    )
    .unwrap();
    // The mouth, less the ball, is 10.1° to each side: one standard deviation.
    assert_near(spots[2 * COLUMNS + COLUMNS / 2].chance.unwrap(), 0.69, 0.08);
    assert_near(spots[2 * COLUMNS].chance.unwrap(), 0.5, 0.09);
}

#[test]
fn a_target_just_over_the_net_is_reached_by_a_steep_lob() {
    let (aimed, _) = solved(scene("tennis", ""), &Aim::at(Vec3::new(0.0, 4.0, 0.0335)));
    assert!(aimed.reached && aimed.set["launch.elevation_deg"].as_f64() > Some(80.0));
}

#[test]
fn a_target_typed_a_hair_under_the_balls_height_gets_the_same_drive() {
    let elevation = |z| {
        let (aimed, _) = solved(scene("tennis", ""), &Aim::at(Vec3::new(3.0, 5.0, z)));
        assert!(aimed.reached);
        aimed.set["launch.elevation_deg"].as_f64().unwrap()
    };
    assert_near(elevation(0.033), elevation(0.0335), 0.01);
    assert!(elevation(0.033) < 45.0);
}
