//! Many balls: pool, snooker and discs.

use kicklab::physics::Motion;
use kicklab::{Simulation, Vec3};

use crate::support::*;

const POOL_RADIUS: f64 = 0.028575;

fn ball_at(x: f64, y: f64) -> String {
    format!(r#"others=[{{"position":[{x},{y},{POOL_RADIUS}]}}]"#)
}

/// Looks at every ball two hundred times, and returns the last look.
fn assert_apart_and_on_the_table(mut simulation: Simulation) -> Vec<Motion> {
    let (mut balls, mut energy, duration) =
        (Vec::new(), f64::INFINITY, simulation.settings().duration);
    for look in 0..=200 {
        let (model, state) = simulation
            .look_at(duration * f64::from(look) / 200.0)
            .unwrap();
        let frame = model.frame(&state);
        let unexplained = frame.energy.total() - frame.ledger.outside_work;
        assert!(unexplained < energy + 1e-4);
        assert_near(frame.ledger_error, 0.0, 1e-6);
        (energy, balls) = (
            unexplained,
            [state.motion()]
                .into_iter()
                .chain(state.others())
                .copied()
                .collect(),
        );
        for (index, ball) in balls.iter().enumerate() {
            // Only in a pocket's mouth can it pass the line of the noses.
            let [x, y] = [ball.position.x.abs(), ball.position.y.abs()];
            let is_in_mouth = x > 0.55 && !(0.07..=1.185).contains(&y);
            let room = if is_in_mouth { 0.04 } else { 1e-5 };
            assert!(x < 0.635 + room && y < 1.27 + room, "{ball:?}");
            assert!(balls[..index].iter().all(|other| (other.position - ball.position).norm() > 2.0 * POOL_RADIUS - 1e-5));
        }
    }
    balls
}

#[test]
fn in_a_break_nothing_overlaps_escapes_or_gains_energy_and_all_come_to_rest() {
    for shot in 0..30 {
        let changes = format!(
            "launch.speed={} launch.azimuth_deg={} launch.topspin_rps={} launch.sidespin_rps={} duration=25",
            3 + shot % 10,
            -3.0 + 0.06 * f64::from(shot),
            5 * (shot % 7) - 15,
            4 * (shot % 5) - 8
        );
        let balls = assert_apart_and_on_the_table(start("pool-break", &changes));
        assert!(
            balls
                .iter()
                .all(|ball| ball.velocity.norm() + ball.spin.norm() < 1e-9),
            "{changes}"
        );
    }
}

#[test]
fn a_row_of_touching_balls_passes_the_blow_to_its_last() {
    let row: Vec<String> = (0..5)
        .map(|place| {
            format!(
                r#"{{"position":[0,{},{POOL_RADIUS}]}}"#,
                2.0 * POOL_RADIUS * f64::from(place)
            )
        })
        .collect();
    let end = run("discs", &format!("disc.friction=0 launch.position.x=0 launch.azimuth_deg=0 launch.speed=1 duration=1 others=[{}]", row.join(","))).end;
    assert_near(end.others[4].velocity.y, 1.0, 1e-12);
    assert_near(
        end.others[..4]
            .iter()
            .map(|ball| ball.velocity.norm())
            .sum::<f64>()
            + end.velocity.norm(),
        0.0,
        1e-12,
    );
    assert_apart_and_on_the_table(start(
        "pool",
        &format!("launch.topspin_rps=25 others=[{}]", row.join(",")),
    ));
}

#[test]
fn a_ball_that_meets_two_at_once_shares_its_blow_whatever_their_order() {
    for first in [POOL_RADIUS, -POOL_RADIUS] {
        let [one, other] =
            [first, -first].map(|x| format!(r#"{{"position":[{x},0,{POOL_RADIUS}]}}"#));
        let end = run("pool", &format!("ball.model=disc disc.friction=0 duration=0.05 launch.position=[0,-0.1,{POOL_RADIUS}] others=[{one},{other}]")).end;
        // Momentum and energy, with the two leaving at 30°.
        assert_near((end.velocity - Vec3::y() * -0.4).norm(), 0.0, 1e-6);
        for ball in end.others {
            let leaving = Vec3::new(0.4 * 3f64.sqrt() * ball.position.x.signum(), 1.2, 0.0);
            assert_near((ball.velocity - leaving).norm(), 0.0, 1e-6);
        }
    }
}

#[test]
fn a_jaw_turns_a_ball_into_its_pocket_or_back_onto_the_table() {
    for (off_middle, drops) in [(0.04, true), (-0.05, true), (0.05, true), (0.068, false)] {
        let summary = run(
            "pool",
            &format!(
                "launch.position=[0.235,{off_middle},{POOL_RADIUS}] launch.speed=1.5 launch.azimuth_deg=90 duration=0.6"
            ),
        );
        let pocketed = summary.motions_at("pocket").count();
        assert_eq!(pocketed, usize::from(drops), "{off_middle}");
        assert!(off_middle == 0.04 || summary.bounces().count() > 0);
    }
}

#[test]
fn discs_conserve_energy_and_momentum_at_every_angle_of_approach_and_cut() {
    for (azimuth, cut) in (0..24)
        .flat_map(|turn| (-8..=8).map(move |cut| (15.0 * f64::from(turn), 0.124 * f64::from(cut))))
    {
        let (sine, cosine) = azimuth.to_radians().sin_cos();
        let (ahead, right) = (Vec3::new(sine, cosine, 0.0), Vec3::new(cosine, -sine, 0.0));
        let other = ahead * 0.1 + right * (2.0 * POOL_RADIUS * cut);
        let summary = run(
            "discs",
            &format!(
                "disc.friction=0 launch.position=[0,0,{POOL_RADIUS}] launch.speed=1 launch.azimuth_deg={azimuth} duration=0.2 {}",
                ball_at(other.x, other.y)
            ),
        );
        let (own, other) = (summary.end.velocity, summary.end.others[0].velocity);
        assert_near(
            (own + other - ahead).norm() + (own.norm_squared() + other.norm_squared() - 1.0).abs(),
            0.0,
            1e-12,
        );
        assert_near(other.norm(), (1.0 - cut * cut).sqrt(), 1e-5);
    }
}

#[test]
fn a_disc_glides_as_the_closed_form_says_at_any_step() {
    for scale in [1.0, 0.13] {
        let end = run("pool", &format!("ball.model=disc launch.speed=1 disc.friction=0.8 disc.tilt_deg=1 duration=1.5 solver.step_scale={scale}")).end;
        let drift = -GRAVITY * 1f64.to_radians().sin() / 0.8;
        assert_near(
            end.velocity.y,
            drift + (1.0 - drift) * (-1.2f64).exp(),
            1e-12,
        );
        assert_near(
            end.position.y,
            -0.635 + drift * 1.5 + (1.0 - drift) * (1.0 - (-1.2f64).exp()) / 0.8,
            1e-12,
        );
    }
}

#[test]
fn a_thousand_discs_stay_apart_and_a_tilted_table_piles_them_at_its_low_end() {
    assert_eq!(
        assert_apart_and_on_the_table(start(
            "pool",
            "ball.model=disc crowd.balls=999 duration=0.1"
        ))
        .len(),
        1000
    );
    let pile = assert_apart_and_on_the_table(start(
        "discs",
        "crowd.balls=30 disc.tilt_deg=5 disc.friction=2 duration=15",
    ));
    assert!(pile.iter().all(|ball| ball.position.y < -0.9));
}

#[test]
fn a_cue_gives_draw_follow_and_side() {
    let after = |up: f64| {
        run("pool-draw", &format!("striker.offset_up={up} duration=0.7"))
            .end
            .velocity
            .y
    };
    assert!(after(-0.014) < -0.3 && after(0.014) > 0.3);
    // Two fifths of the radius above the centre, a solid ball rolls at once.
    let struck = first(
        &run(
            "pool-draw",
            &format!("striker.offset_up={}", 0.4 * POOL_RADIUS),
        ),
        "bounce",
    );
    assert_near(struck.velocity.y + struck.spin.x * POOL_RADIUS, 0.0, 1e-9);
    let sided = run(
        "pool-draw",
        "others=[] striker.offset_up=0 striker.offset_side=0.012 duration=1.5",
    );
    assert!(first(&sided, "bounce").velocity.x < 0.0 && sided.end.velocity.x > 0.1);
    assert_mentions(
        scene("pool-draw", "striker.offset_up=-0.02")
            .settings()
            .to_model()
            .unwrap_err(),
        &["slip off the ball"],
    );
}

#[test]
fn friction_throws_the_object_ball_by_its_coefficient() {
    let line = Vec3::new(0.5, 0.75f64.sqrt(), 0.0);
    let place = line * 2.0 * POOL_RADIUS;
    let end = run(
        "pool",
        &format!(
            "launch.position=[0,-0.00001,{POOL_RADIUS}] ball.friction=0.05 duration=0.001 {}",
            ball_at(place.x, place.y)
        ),
    )
    .end;
    assert_near(end.others[0].velocity.angle(&line), 0.05f64.atan(), 1e-3);
    assert!(end.others[0].velocity.x < 0.5 * end.others[0].velocity.norm());
}

#[test]
fn a_ball_drops_into_a_pocket_and_not_through_a_cushion() {
    for (x, y, is_pocketed) in [
        (0.635f64, 1.27, true),
        (-0.635, 0.0, true),
        (0.635, 0.4, false),
        (0.2, -1.27, false),
    ] {
        for speed in [1.5, 12.0] {
            let from = Vec3::new(x, y, 0.0)
                - Vec3::new(
                    x.signum() * f64::from(u8::from(x.abs() > 0.5)),
                    if y.abs() > 1.0 { y.signum() } else { 0.0 },
                    0.0,
                ) * 0.3;
            let changes = format!(
                "launch.position=[{},{},{POOL_RADIUS}] launch.azimuth_deg={} launch.speed={speed} duration={}",
                from.x,
                from.y,
                (x - from.x).atan2(y - from.y).to_degrees(),
                0.7 / speed
            );
            let summary = run("pool", &changes);
            assert_eq!(
                (
                    summary.motions_at("pocket").count(),
                    summary.bounces().count()
                ),
                if is_pocketed { (1, 0) } else { (0, 1) },
                "{changes}"
            );
            assert_eq!(summary.end.position.z < 0.0, is_pocketed);
        }
    }
}

#[test]
fn balls_that_cannot_be_placed_are_refused_by_number() {
    for (experiment, changes, words) in [
        ("pool", ball_at(0.0, -0.62), ["ball 1", "inside ball 0"]),
        ("pool", ball_at(0.0, 2.0), ["ball 1", "off the table"]),
        (
            "pool-break",
            "crowd.balls=999".into(),
            ["1015 balls", "limit of 1000"],
        ),
        (
            "pool",
            "crowd.balls=900 ball.radius=0.04".into(),
            ["do not fit", "crowd.balls"],
        ),
    ] {
        assert_mentions(
            scene(experiment, &changes)
                .settings()
                .to_model()
                .unwrap_err(),
            &words,
        );
    }
}
