//! The shell and lattice balls.

use kicklab::physics::Squash;
use kicklab::sport::{Arena, ArenaState};
use kicklab::study::validate::{Verdict, validate};
use kicklab::{Recording, Vec3};

use crate::support::*;

fn squash(experiment: &str, changes: &str) -> (f64, Squash) {
    let bounce = *run(experiment, changes).bounces().next().unwrap();
    (bounce.restitution, bounce.squash.unwrap())
}

/// A ball at the bottom of a spinning, slanting bounce, with the ground taken away.
fn dented(changes: &str) -> (Arena, ArenaState) {
    let mut simulation = start(
        "impact",
        &format!(
            "launch.speed=25 launch.elevation_deg=-60 launch.sidespin_rps=7 launch.orientation_deg=[10,20,30] {changes}"
        ),
    );
    simulation.advance_to(0.003).unwrap();
    let mut bare = simulation.scene().clone();
    bare.set("ground.surface", "none").unwrap();
    let model = bare.settings().to_model().unwrap();
    (model, simulation.state().clone())
}

fn fly(model: &Arena, state: &mut ArenaState, end: f64) {
    while state.time() < end {
        model.step(state, end).unwrap();
    }
}

#[test]
fn every_published_figure_is_met() {
    let figures = validate().unwrap();
    assert_eq!(
        figures
            .iter()
            .filter(|figure| figure.name.starts_with("Impact") && figure.verdict == Verdict::Met)
            .count(),
        12
    );
    let missed: Vec<_> = figures
        .iter()
        .filter(|figure| figure.verdict == Verdict::Missed)
        .collect();
    assert!(missed.is_empty(), "{missed:#?}");
}

#[test]
fn the_drop_test_touches_for_8_to_10_and_a_half_milliseconds() {
    assert!((0.008..=0.0105).contains(&squash("drop-test", "").1.contact_time));
}

#[test]
fn more_pressure_gives_a_livelier_and_shorter_bounce_and_a_harder_header() {
    let at = |bar: f64| {
        let (restitution, landing) = squash(
            "impact",
            &format!("launch.speed=6.1 ball.pressure_bar={bar}"),
        );
        [
            restitution,
            -landing.contact_time,
            squash("header", &format!("ball.pressure_bar={bar}"))
                .1
                .peak_force,
        ]
    };
    let results: Vec<_> = (3..=15)
        .map(|tenths| at(f64::from(tenths) / 10.0))
        .collect();
    for [softer, harder] in results.array_windows() {
        assert!(
            softer
                .iter()
                .zip(harder)
                .all(|(softer, harder)| softer < harder),
            "{softer:?} {harder:?}"
        );
    }
}

#[test]
fn the_ball_starts_at_rest_at_its_radius_and_pressure_whatever_the_step() {
    let volumes = [1.0, 0.5, 0.25].map(|scale| {
        let frames = Recording::of(&scene(
            "impact",
            &format!("launch.speed=0 solver.step_scale={scale}"),
        ))
        .unwrap()
        .frames;
        for frame in &frames {
            assert_near(frame.skin.unwrap().pressure, 80e3, 20.0);
            assert_near(frame.energy.vibration, 0.0, 1e-5);
        }
        frames[frames.len() - 1].skin.unwrap().volume
    });
    // The flat triangles between the nodes on a sphere cut off under 1% of it.
    assert_near(
        volumes[0] / (4.0 / 3.0 * std::f64::consts::PI * RADIUS.powi(3)),
        0.995,
        0.005,
    );
    volumes
        .iter()
        .for_each(|volume| assert_near(volume / volumes[0], 1.0, 1e-3));
}

#[test]
fn a_dented_ball_keeps_its_momentum_and_angular_momentum() {
    for changes in [
        "",
        "ball.subdivisions=0",
        "ball.skin.loss_tangent=0",
        "ball.fill=0.8",
        "ball.model=lattice",
    ] {
        let (model, mut state) = dented(changes);
        let before = (
            state.motion().velocity,
            angular_momentum(&model, &state),
            model.frame(&state),
        );
        assert!(before.2.skin.unwrap().deformation > 0.03);
        for tenth in 1..=10 {
            fly(&model, &mut state, 0.003 + f64::from(tenth) / 10.0);
            assert_near(
                (state.motion().velocity - before.0).norm() / before.0.norm(),
                0.0,
                1e-4,
            );
            assert_near(
                (angular_momentum(&model, &state) - before.1).norm() / before.1.norm(),
                0.0,
                1e-4,
            );
            let energy = model.frame(&state).energy.total();
            assert!(
                energy < 1.01 * before.2.energy.total(),
                "{changes}: {energy} J"
            );
        }
    }
}

/// About the centre.
fn angular_momentum(model: &Arena, state: &ArenaState) -> Vec3 {
    let (ball, centre) = (kicklab::physics::BallId(0), state.motion().position);
    let nodes = (model.nodes(state, ball)).zip(model.node_velocities(state, ball));
    (nodes.zip(&model.ball().soft().unwrap().masses))
        .map(|((node, velocity), mass)| (node - centre).cross(&velocity) * *mass)
        .sum()
}

#[test]
fn the_printed_lattice_law_pushes_a_dented_ball() {
    let (model, mut state) = dented("ball.model=lattice lattice.pressure_law=printed");
    let before = state.motion().velocity;
    fly(&model, &mut state, 0.008);
    assert!((state.motion().velocity - before).norm() > 0.1);
}

#[test]
fn a_ball_at_rest_moves_under_a_millimetre_in_30_seconds() {
    // The softer one lies on its nodes, and not as a sphere.
    for bar in [0.8, 0.05] {
        let summary = run(
            "drop-test",
            &format!("launch.clearance=0 duration=30 ball.pressure_bar={bar}"),
        );
        assert_near(summary.end.position.xy().norm(), 0.0, 1e-3);
        assert_eq!(summary.events, []);
    }
}

#[test]
fn mass_and_inertia_are_a_thin_shells_at_every_resolution() {
    for level in 0..=3 {
        let changes = format!(
            "ball.subdivisions={level} launch.sidespin_rps=1 launch.speed=6 duration=0.016 export.fps=40000"
        );
        let frames = Recording::of(&scene("impact", &changes)).unwrap().frames;
        let inertia = 2.0 * frames[0].energy.spin / frames[0].motion.spin.norm_squared();
        assert_near(inertia / (MASS * RADIUS * RADIUS), 2.0 / 3.0, 0.005);
        let impulse = frames
            .iter()
            .map(|frame| frame.contact_force.z)
            .sum::<f64>()
            / 40000.0;
        assert_near(
            impulse / (frames[frames.len() - 1].motion.velocity.z + 6.0),
            MASS,
            0.005,
        );
    }
}

#[test]
fn flat_balls_hardly_bounce_but_a_sealed_one_without_pressure_does() {
    for experiment in ["underfilled", "punctured"] {
        assert!(rebound(&run(experiment, "duration=1.2")) < 0.4);
    }
    assert!(rebound(&run("drop-test", "ball.pressure_bar=0")) > 0.5);
}

#[test]
fn flat_balls_do_not_turn_inside_out() {
    for flat in [
        "ball.fill=0.4",
        "ball.fill=0.8",
        "ball.pressure_bar=0 ball.puncture=0.1",
    ] {
        for speed in [10, 30, 60] {
            let changes = format!(
                "{flat} launch.speed={speed} launch.orientation_deg=[20,35,0] duration=0.06"
            );
            for frame in Recording::of(&scene("impact", &changes)).unwrap().frames {
                assert!(frame.skin.unwrap().volume > 1e-4, "{changes}");
            }
        }
    }
}

#[test]
fn the_lattice_collapses_bounces_low_and_bounces_high() {
    assert!(run("lattice-collapsed", "").end.position.z < 0.03);
    assert_near(rebound(&run("lattice-flat", "")), 1.0, 0.2);
    assert_near(rebound(&run("lattice-pumped", "")), 1.8, 0.1);
}

#[test]
fn the_lattice_is_kicked_by_a_force_spun_to_a_limit_and_bent_by_wind_alone() {
    let calm = run("lattice-free-kick", "air.wind=[0,0,0] duration=0.8").end;
    assert_near(
        (calm.velocity - Vec3::new(1.9, 10.0, 2.8) / MASS + Vec3::z() * GRAVITY * 0.8).norm(),
        0.0,
        0.01,
    );
    assert_near(calm.spin.z, 5.0 * std::f64::consts::TAU, 0.1);
    assert!(run("lattice-free-kick", "duration=0.8").end.position.x < calm.position.x - 1.5);
    let blown = run(
        "lattice-free-kick",
        "venue=open gravity=0 ground.surface=none lattice.kick_duration=0 air.wind=[-3,0,0]",
    )
    .end;
    assert_near(blown.velocity.x, -3.0, 0.01);
}

#[test]
fn a_kick_conserves_momentum_and_off_centre_trades_speed_for_spin() {
    let kick = |offset: f64| {
        let frames = Recording::of(&scene(
            "instep-kick",
            &format!("{VOID} striker.elevation_deg=0 striker.offset_side={offset}"),
        ))
        .unwrap()
        .frames;
        frames[frames.len() - 1]
    };
    let (straight, curled) = (kick(0.0), kick(0.06));
    let foot_speed = (2.0 * straight.energy.held_solids / 1.6).sqrt();
    assert_near(
        1.6 * foot_speed + MASS * straight.motion.velocity.y,
        1.6 * 18.6,
        0.01,
    );
    assert_near(straight.ledger_error, 0.0, 0.01 * straight.energy.motion);
    assert!(curled.motion.velocity.norm() < straight.motion.velocity.norm() - 1.0);
    assert!(curled.motion.spin.z > 30.0);
}
