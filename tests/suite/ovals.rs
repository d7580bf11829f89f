//! Balls that are not round: their flight by attitude, and their bounce by shape.

use std::f64::consts::{PI, TAU};

use kicklab::mesh::{Mesh, Spheroid, Surface};
use kicklab::physics::Motion;
use kicklab::physics::aero::{Air, AirLoad, Wind};
use kicklab::scene::Preset;
use kicklab::{Simulation, Vec3};

use crate::support::*;

const OVAL: &str = "ball.preset=american-football";
const RIGID: &str = "ball.preset=american-football ball.model=rigid";
/// The middles of the rules' length and short girth, m.
const HALF_LENGTH: f64 = 0.1415;
const HALF_WIDTH: f64 = 0.535 / TAU;
const SPEED: f64 = 27.0;

/// The load on a ball that flies along y with its nose `attack` degrees up, over ½ρU²πb².
fn coefficients(preset: Preset, aspect: f64, attack: f64) -> AirLoad {
    let (sine, cosine) = attack.to_radians().sin_cos();
    let shape = Spheroid {
        axis: Vec3::new(0.0, cosine, sine),
        half_length: aspect * HALF_WIDTH,
        half_width: HALF_WIDTH,
    };
    let motion = Motion {
        velocity: Vec3::y() * SPEED,
        ..Motion::default()
    };
    let air = Air::default();
    let load = (preset.aero()).load_on_oval(&air, &Wind::default(), &shape, &motion);
    let unit = 0.5 * air.density * SPEED * SPEED * PI * HALF_WIDTH * HALF_WIDTH;
    AirLoad {
        drag: load.drag / unit,
        lift: load.lift / unit,
        torque: load.torque / unit,
        ..load
    }
}

fn nodes(simulation: &Simulation) -> (&Surface, Vec<Vec3>) {
    let model = simulation.model();
    model.skin(&model.pose(simulation.state()), 0)
}

fn nose(simulation: &Simulation) -> Vec3 {
    let (surface, nodes) = nodes(simulation);
    surface.axis(|node| nodes[node])
}

#[test]
fn an_american_football_has_the_rules_girths() {
    let surface = Surface::new(Mesh::american_football(), 3);
    // Cauchy: a convex outline's length is the integral of its reach over all directions.
    let girth = |across: Vec3| {
        let reach = |degrees: i32| {
            let (sine, cosine) = f64::from(degrees).to_radians().sin_cos();
            let heights = surface
                .nodes
                .iter()
                .map(|at| at.x * sine + at.dot(&across) * cosine);
            heights.fold(0.0, f64::max)
        };
        (0..360).map(reach).sum::<f64>() * HALF_LENGTH * TAU / 360.0
    };
    assert_near(girth(Vec3::z()), 0.535, 0.005);
    assert_near(girth(Vec3::y()), 0.715, 0.005);
}

#[test]
fn drag_lift_and_moment_go_by_the_angle_of_attack() {
    let at = |attack| coefficients(Preset::AmericanFootball, HALF_LENGTH / HALF_WIDTH, attack);
    assert_near(-at(0.0).drag.y, 0.175, 0.025);
    assert_near(-at(90.0).drag.y, 0.80, 0.05);
    assert!(at(0.0).lift.norm() + at(90.0).lift.norm() < 1e-12 && at(20.0).lift.z > 0.1);
    assert!(at(45.0).torque.x > 0.0, "the nose is turned farther up");
    for attack in [-30.0, 10.0, 90.0, 120.0_f64] {
        let expected = at(45.0).torque * (2.0 * attack).to_radians().sin();
        assert_near((at(attack).torque - expected).norm(), 0.0, 1e-12);
    }
    // Munk's moment goes as the volume times Lamb's k₂ − k₁: 0.702 − 0.209 at an aspect of 2, and
    // 0.860 − 0.082 at 4. A lentil is turned broadside too, which is its axis into the flow.
    let moment = |aspect: f64| coefficients(Preset::Football, aspect, 45.0).torque.x / aspect;
    assert_near(moment(4.0) / moment(2.0), 0.778 / 0.493, 0.01);
    assert!(moment(0.7) < 0.0);
}

#[test]
fn a_nearly_round_ball_has_nearly_a_spheres_load() {
    let round = coefficients(Preset::Football, 1.0, 40.0);
    let (drag, _) =
        (Preset::Football.aero().coefficients).at(Air::default().reynolds(SPEED, HALF_WIDTH), 0.0);
    assert_near(
        (round.force() + Vec3::y() * drag).norm() + round.torque.norm(),
        0.0,
        1e-12,
    );
    for excess in [-1e-2, -1e-5, 1e-5, 1e-2_f64] {
        let load = coefficients(Preset::Football, 1.0 + excess, 40.0);
        assert!((load.force() - round.force()).norm() + load.torque.norm() < excess.abs());
    }
}

#[test]
fn clearance_is_the_undersides_height_in_any_attitude() {
    for model in ["shell", "rigid"] {
        for attitude in ["[0,0,0]", "[90,0,0]", "[35,20,50]"] {
            let changes = format!(
                "{OVAL} ball.model={model} launch.clearance=0 launch.orientation_deg={attitude}"
            );
            let model = scene("drop-test", &changes).settings().to_model().unwrap();
            let launch = &model.balls()[0];
            let nodes = launch.ball.surface().unwrap().nodes.iter();
            let lowest = nodes
                .map(|at| (launch.orientation * at).z)
                .fold(0.0, f64::min);
            // A rigid one is drawn a little more pointed than the spheroid that it bounces as.
            let tolerance = if launch.ball.soft().is_some() {
                1e-9
            } else {
                5e-3
            };
            assert_near(
                launch.motion.position.z + lowest * HALF_LENGTH,
                0.0,
                tolerance,
            );
        }
    }
    let sunk = scene("drop-test", &format!("{RIGID} launch.position.z=0.08"));
    assert_mentions(
        Simulation::new(&sunk).unwrap_err(),
        &["inside the ground", "0.08"],
    );
}

#[test]
fn a_spiral_turns_over_with_its_path_and_a_ball_without_spin_tumbles() {
    let pass = |model: &str, spin: f64| {
        let mut pass = start(
            "flight",
            &format!(
                "{OVAL} ball.model={model} ground.surface=none launch.speed={SPEED} launch.elevation_deg=25 \
                 launch.orientation_deg.x=25 launch.sidespin_rps={} launch.riflespin_rps={} launch.topspin_rps=0",
                -spin * 25_f64.to_radians().sin(),
                spin * 25_f64.to_radians().cos()
            ),
        );
        pass.advance(2.0).unwrap();
        (*pass.state().motion(), nose(&pass))
    };
    let (spiral, axis) = pass("rigid", 10.0);
    assert!(axis.z < 0.0 && axis.angle(&spiral.velocity) < 0.5, "{axis}");
    let (soft, soft_axis) = pass("shell", 10.0);
    assert!((soft.position - spiral.position).norm() < 0.3 && soft_axis.angle(&axis) < 0.15);
    assert!(pass("rigid", 0.0).0.position.y < spiral.position.y - 2.0);
}

#[test]
fn a_free_oval_wobbles_at_eulers_rate() {
    let mut free = start(
        "drop-test",
        &format!("{RIGID} {VOID} launch.riflespin_rps=10 launch.topspin_rps=3"),
    );
    // A thin spheroid with this aspect has 0.604 as much inertia about its axis as across it, and its
    // axis goes round the angular momentum L once in 2π I/L.
    let rate = (0.604_f64 * 10.0).hypot(3.0);
    free.advance(0.5 / rate).unwrap();
    assert_near(
        nose(&free).angle(&Vec3::y()),
        2.0 * (3.0 / 6.04_f64).atan(),
        0.02,
    );
    free.advance(0.5 / rate).unwrap();
    assert_near(nose(&free).angle(&Vec3::y()), 0.0, 0.02);
}

#[test]
fn a_rigid_oval_bounces_by_where_it_lands() {
    let drop = |tilt: f64, more: &str| {
        let elastic = "air.enabled=false ball.restitution_slope=0 launch.clearance=1 duration=0.46";
        run(
            "drop-test",
            &format!("{RIGID} {elastic} launch.orientation_deg.x={tilt} {more}"),
        )
    };
    let arrival = (2.0 * GRAVITY).sqrt();
    for tilt in [0.0, 90.0] {
        let left = first(&drop(tilt, "ball.restitution=0.8"), "bounce");
        assert_near(
            (left.velocity - Vec3::z() * (0.8 * arrival)).norm() + left.spin.norm(),
            0.0,
            0.01,
        );
    }
    // Without friction the impulse is (1 + e)v/(1/m + d²/I), at a distance d from the centre's line.
    let (a, b) = (HALF_LENGTH, HALF_WIDTH);
    let arm = (a * a - b * b) / 2.0 / ((a * a + b * b) / 2.0).sqrt();
    // The square of a thin spheroid's radius of gyration across its axis.
    let gyration = 0.0920_f64.powi(2);
    let kick = 1.8 * arrival / (1.0 + arm * arm / gyration);
    let left = first(
        &drop(45.0, "ball.restitution=0.8 ground.friction=0"),
        "bounce",
    );
    assert_near(left.velocity.z, kick - arrival, 0.06);
    assert_near(left.spin.x, -kick * arm / gyration, 0.7);
}

#[test]
fn a_rigid_oval_never_gains_energy_and_comes_to_rest_on_its_side() {
    for (index, ground) in ["steel", "turf", "match-grass"].iter().enumerate() {
        let mut punt = start(
            "drop-test",
            &format!(
                "{RIGID} ground.surface={ground} launch.speed=2 launch.topspin_rps=4 launch.orientation_deg=[{},10,30]",
                20 + 30 * index
            ),
        );
        let mut held = f64::MAX;
        for _ in 0..600 {
            punt.advance(0.1).unwrap();
            let frame = punt.model().frame(punt.state());
            assert!(
                frame.energy.total() < held + 1e-4 && frame.ledger_error.abs() < 1e-3,
                "{frame:?}"
            );
            held = frame.energy.total();
        }
        let frame = punt.model().frame(punt.state());
        assert_near(frame.motion.position.z, HALF_WIDTH, 1.5e-3);
        assert_near(frame.motion.velocity.norm(), 0.0, 1e-3);
        assert_near(frame.contact_force.z, 0.411 * GRAVITY, 0.01);
    }
}

#[test]
fn an_oval_goes_through_a_ring_end_on_and_not_broadside() {
    let ring = r#"solids=[{"name":"ring","shape":"ring","radius":0.12,"bar_radius":0.01,"position":[0,0,1]}]"#;
    let lowest = |tilt: f64| {
        let changes = format!(
            "{RIGID} {ring} air.enabled=false launch.position=[0,0,1.3] duration=0.45 launch.orientation_deg.x={tilt}"
        );
        run("drop-test", &changes).end.position.z
    };
    assert_near(lowest(90.0), 1.3 - 0.5 * GRAVITY * 0.45 * 0.45, 1e-6);
    assert!(lowest(0.0) > 1.0);
}

#[test]
fn what_needs_a_round_ball_says_so() {
    for (changes, words) in [
        (
            r#"ball.model=rigid others=[{"position":[1,0,1]}]"#,
            "`ball.model` to shell",
        ),
        ("ball.model=arcade", "is round"),
        ("striker.shape=racket", "needs a round ball"),
    ] {
        let refusal = Simulation::new(&scene("drop-test", &format!("{OVAL} {changes}")));
        assert_mentions(refusal.unwrap_err(), &[words]);
    }
}
