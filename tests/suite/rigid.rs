//! The rigid ball against closed forms.

use kicklab::Vec3;

use crate::support::*;

const IN_A_VACUUM: &str = "ball.model=rigid air.enabled=false ball.restitution_slope=0";

#[test]
fn it_rises_the_square_of_its_restitution() {
    assert_near(
        rebound(&run(
            "drop-test",
            &format!("{IN_A_VACUUM} ball.restitution=0.7"),
        )),
        2.0 * 0.49,
        1e-5,
    );
}

#[test]
fn a_perfect_ball_keeps_its_height_for_a_hundred_peaks() {
    let summary = run(
        "drop-test",
        &format!("{IN_A_VACUUM} ball.restitution=1 duration=128"),
    );
    assert_eq!(summary.motions_at("apex").count(), 100);
    summary
        .motions_at("apex")
        .for_each(|apex| assert_near(apex.position.z, 2.0 + RADIUS, 1e-4));
}

#[test]
fn a_sliding_shell_rolls_at_three_fifths_and_a_solid_ball_at_five_sevenths() {
    for (inertia, kept) in [(2.0 / 3.0, 0.6), (0.4, 5.0 / 7.0)] {
        let changes = format!(
            "{IN_A_VACUUM} ball.inertia={inertia} ground.rolling=0 ground.friction=0.2 launch.speed=4 launch.topspin_rps=0"
        );
        let summary = run("turf-roll", &changes);
        assert_near(
            first(&summary, "rolling").t,
            4.0 * (1.0 - kept) / (0.2 * GRAVITY),
            1e-5,
        );
        assert_near(summary.end.velocity.y, 4.0 * kept, 1e-6);
        assert_near(summary.end.spin.x, -4.0 * kept / RADIUS, 1e-5);
    }
}

#[test]
fn a_rolling_ball_stops_and_does_not_reverse() {
    let rolling = 2.0 / RADIUS / std::f64::consts::TAU;
    let end = run(
        "turf-roll",
        &format!(
            "{IN_A_VACUUM} launch.speed=2 launch.topspin_rps={rolling} ground.rolling={}",
            0.5 / GRAVITY
        ),
    )
    .end;
    assert_near(end.position.y, 4.0, 1e-4);
    assert_near(end.velocity.norm() + end.spin.norm(), 0.0, 1e-9);
}

#[test]
fn a_push_that_is_weaker_than_the_resistance_to_rolling_does_not_set_it_rolling() {
    let changes = "launch.speed=0 launch.topspin_rps=0 ball.mass=0.4 ground.rolling=0.05";
    let mut simulation = start("turf-roll", &format!("{IN_A_VACUUM} {changes}"));
    let (dt, force) = (1e-4, 0.5 * 0.05 * 0.4 * GRAVITY);
    for _ in 0..5000 {
        (simulation.apply_impulse(0, Vec3::y() * force * dt, None)).unwrap();
        simulation.advance(dt).unwrap();
    }
    assert_near(simulation.state().motion().velocity.norm(), 0.0, 1e-6);
}

#[test]
fn its_bounces_come_to_an_end() {
    let summary = run("drop-test", "ball.model=rigid duration=60");
    assert_near(summary.end.position.z, RADIUS, 1e-6);
    assert!(summary.events.last().unwrap().motion.t < 20.0);
}

#[test]
fn a_pool_ball_slid_at_4_m_s_ends_at_100_radians_a_second() {
    let end = run("flight", "ball.preset=pool ground.surface=cloth ground.rolling=0 air.enabled=false launch.speed=4 launch.elevation_deg=0 launch.sidespin_rps=0").end;
    assert_near(end.velocity.y, 4.0 * 5.0 / 7.0, 1e-9);
    assert_near(end.spin.norm(), 4.0 * 5.0 / 7.0 / 0.028575, 1e-6);
}

#[test]
fn the_smooth_ball_has_no_jump_and_its_lift_has_a_crisis() {
    let coefficients = scene("table-tennis", "").settings().coefficients();
    for reynolds in (0..1500).map(|step| 100.0 * f64::from(step)) {
        for spin in (0..300).map(|step| 0.01 * f64::from(step)) {
            let (here, faster, spun) = (
                coefficients.at(reynolds, spin),
                coefficients.at(reynolds + 100.0, spin),
                coefficients.at(reynolds, spin + 0.01),
            );
            assert!((0.25..0.56).contains(&here.0) && (0.0..0.38).contains(&(here.1 + 1e-12)));
            assert!(
                [faster, spun]
                    .iter()
                    .all(|near| (near.0 - here.0).abs() + (near.1 - here.1).abs() < 0.03),
                "{reynolds} {spin}"
            );
        }
    }
    // Miyazaki 2017, at Re 40,000.
    for (spin, drag, lift) in [
        (0.2, 0.432, 0.152),
        (0.4, 0.481, 0.249),
        (0.8, 0.384, 0.222),
        (1.0, 0.409, 0.321),
    ] {
        let found = coefficients.at(4e4, spin);
        assert!(
            (found.0 - drag).abs() < 0.035 && (found.1 - lift).abs() < 0.035,
            "{spin}: {found:?}"
        );
    }
}

#[test]
fn a_racket_follows_the_measured_rubber() {
    let hit = |changes: &str| {
        first(
            &run(
                "table-tennis-loop",
                &format!(
                    "launch.speed=0 striker.azimuth_deg=0 striker.speed=5 striker.face_elevation_deg=0 {changes}"
                ),
            ),
            "bounce",
        )
    };
    assert_near(
        hit("striker.elevation_deg=0").velocity.y,
        5.0 * (1.878 - 0.02 * 5.0),
        1e-9,
    );
    // Brushed upward at 3 m/s, a shell's contact point leaves at 1 + e times that.
    let brushed = hit(&format!(
        "striker.elevation_deg={}",
        0.6f64.asin().to_degrees()
    ));
    assert_near(
        brushed.velocity.z - brushed.spin.x * 0.02,
        3.0 * (1.819 - 0.01 * 3.0),
        1e-9,
    );
    assert_near(brushed.velocity.z, 0.4 * 3.0 * 1.789, 1e-9);
}
