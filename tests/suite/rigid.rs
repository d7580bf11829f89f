//! The rigid ball against closed forms.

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
fn its_bounces_come_to_an_end() {
    let summary = run("drop-test", "ball.model=rigid duration=60");
    assert_near(summary.end.position.z, RADIUS, 1e-6);
    assert!(summary.events.last().unwrap().motion.t < 20.0);
}
