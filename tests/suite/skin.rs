//! The shell's law, and what follows from it.

use kicklab::mesh::Mesh;
use kicklab::physics::ball::Soft;
use kicklab::physics::{BallId, Gas, Skin};
use kicklab::sport::Preset;
use kicklab::{Scene, Simulation, Summary, Vec3};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::json;

use crate::support::*;

const RUBBER: &str = "ball.radius=0.0335 ball.mass=0.0577 ball.skin.stiffness=16000 ball.skin.poisson=0.45 \
                      ball.skin.loss_tangent=0.15";

/// The restitution, the contact time in ms, the deformation in mm and the peak force.
fn impact(changes: &str) -> [f64; 4] {
    let summary = run("impact", changes);
    let bounce = summary.bounces().next().unwrap();
    let squash = bounce.squash.unwrap();
    let [time, deformation] = [squash.contact_time, squash.deformation].map(|it| it * 1e3);
    [bounce.restitution, time, deformation, squash.peak_force]
}

/// The restitution by its difference, and the rest by their shares.
#[track_caller]
fn assert_alike(found: [f64; 4], expected: [f64; 4], tolerances: [f64; 4]) {
    assert_near(found[0], expected[0], tolerances[0]);
    (1..4).for_each(|at| assert_near(found[at] / expected[at], 1.0, tolerances[at]));
}

#[test]
fn the_finest_mesh_gives_an_axisymmetric_solvers_answers() {
    let celluloid = "ball.preset=table-tennis ball.model=shell duration=0.004";
    for (ball, speed, expected) in [
        ("ball.pressure_bar=0", 1, [0.889, 19.4, 6.25, 72.3]),
        ("ball.pressure_bar=0.3", 15, [0.735, 9.27, 44.3, 2300.0]),
        ("ball.pressure_bar=0.8", 32, [0.706, 6.72, 70.0, 6120.0]),
        ("ball.pressure_bar=1", 9, [0.876, 8.38, 26.1, 1530.0]),
        (RUBBER, 10, [0.803, 5.56, 21.0, 317.0]),
        (celluloid, 3, [0.940, 0.734, 0.732, 37.6]),
    ] {
        let found = impact(&format!("{ball} launch.speed={speed} ball.subdivisions=3"));
        assert_alike(found, expected, [0.015, 0.03, 0.03, 0.05]);
    }
}

#[test]
fn the_default_mesh_is_near_the_finest_in_any_orientation_and_at_half_the_step() {
    for case in [
        "ball.pressure_bar=0.6 launch.speed=32",
        "ball.pressure_bar=1.1 launch.speed=3",
    ] {
        let finest = impact(&format!("{case} ball.subdivisions=3"));
        for turn in ["0,0,0", "31.7,0,0", "0,20.9,0", "13,57,0"] {
            let found = impact(&format!("{case} launch.orientation_deg=[{turn}]"));
            assert_alike(found, finest, [0.02, 0.03, 0.03, 0.08]);
        }
        let halved = impact(&format!("{case} solver.step_scale=0.5"));
        assert_near(halved[0], impact(case)[0], 0.005);
    }
}

#[test]
fn restitution_and_peak_force_rise_steadily_with_pressure() {
    for speed in [3, 15, 22] {
        let at = |tenths| {
            impact(&format!(
                "launch.speed={speed} ball.pressure_bar={tenths}e-1"
            ))
        };
        for [softer, harder] in Vec::from_iter((3..=15).map(at)).array_windows() {
            assert!(
                softer[0] < harder[0] && softer[3] < harder[3],
                "{softer:?} {harder:?}"
            );
        }
    }
}

#[test]
fn each_force_is_the_gradient_of_its_energy() {
    let football = Preset::Football.skin();
    let flimsy = Skin {
        stiffness: 1.0,
        bending: Some(0.0),
        ..football
    };
    let vacuum = {
        let mut gas = Gas::pumped(0.0);
        gas.outside.pressure = 1e-6;
        gas
    };
    let (round, oval) = (Mesh::truncated_icosahedron(), Mesh::american_football());
    let cases = [
        (
            "stretching",
            round,
            Skin {
                bending: Some(0.0),
                poisson: 0.1,
                ..football
            },
            vacuum,
        ),
        (
            "seams",
            round,
            Skin {
                bending: Some(0.0),
                seam_stiffness: 20.0,
                ..football
            },
            vacuum,
        ),
        (
            "bending",
            round,
            Skin {
                bending: Some(1.0),
                ..flimsy
            },
            vacuum,
        ),
        ("gas", round, flimsy, Gas::pumped(0.0)),
        (
            "all, with a valve",
            round,
            Skin {
                valve_mass: 0.02,
                ..football
            },
            Gas::pumped(0.8e5),
        ),
        ("all, on an oval", oval, football, Gas::pumped(0.8e5)),
    ];
    let mut random = ChaCha8Rng::seed_from_u64(1);
    for (name, mesh, skin, gas) in cases {
        let soft = Soft::shell(mesh, 1, MASS, RADIUS, skin, gas).unwrap();
        // With a deep dimple, whose rim is a sharp fold.
        let dented = |node: &Vec3| {
            let jitter = Vec3::from_fn(|_, _| random.random_range(-0.01..0.01));
            (node.xy().push(node.z.min(0.6 - node.z)) + jitter) * RADIUS
        };
        let points = Vec::from_iter(soft.framework.surface.nodes.iter().map(dented));
        let forces = soft.lasting_forces(&points).unwrap();
        let greatest = forces.iter().map(Vec3::norm).fold(0.0, f64::max);
        for node in (0..points.len()).step_by(7) {
            let energy = |nudge: Vec3| {
                let mut moved = points.clone();
                moved[node] += nudge;
                soft.lasting_energy(&moved).unwrap()
            };
            let slope = |nudge: Vec3| (energy(nudge) - energy(-nudge)) / (2.0 * nudge.norm());
            let gradient = Vec3::from_fn(|axis, _| slope(Vec3::ith(axis, 1e-6)));
            let miss = (forces[node] + gradient).norm();
            assert!(
                miss < 1e-4 * greatest,
                "{name}: {miss} N of {greatest} at node {node}"
            );
        }
    }
}

#[test]
fn the_ledger_closes_whatever_the_skin() {
    for changes in [
        "launch.speed=32 launch.elevation_deg=-50 launch.topspin_rps=-10",
        "ball.skin.loss_tangent=0",
        "ball.preset=futsal",
        "ball.fill=0.6",
        "ball.puncture=0.02",
        "ball.skin.seam_stiffness=5 ball.valve_mass=0.02 ball.skin.poisson=0.5",
        "ball.preset=american-football launch.orientation_deg=[40,0,10]",
        "ball.preset=table-tennis ball.model=shell duration=0.003",
    ] {
        let mut simulation = start("impact", changes);
        let energy = simulation.model().frame(simulation.state()).energy.motion;
        let error = simulation.finish().unwrap().ledger_error;
        assert!(
            error.abs() < 0.01 * energy,
            "{changes}: {error} J of {energy}"
        );
    }
}

#[test]
fn a_spinning_ball_bounces_with_a_restitution_under_one_and_settles_into_rolling() {
    let changes = "duration=12 launch.clearance=0.3 launch.speed=10 launch.topspin_rps=14";
    let summary = run("drop-test", changes);
    assert!(summary.bounces().all(|bounce| bounce.restitution < 1.0));
    assert!(summary.events.last().unwrap().motion.t < 10.0);
    assert_near(summary.end.velocity.y, -summary.end.spin.x * RADIUS, 1e-3);
}

#[test]
fn a_skin_that_sleeps_goes_where_one_that_is_awake_does() {
    let shot = "ball.model=shell duration=2 ground.surface=concrete";
    let [asleep, awake] = ["", "solver.sleep=false"].map(|sleep| {
        let mut simulation = start("flight", &format!("{shot} {sleep}"));
        (simulation.finish().unwrap(), simulation.state().steps())
    });
    assert!(asleep.0.bounces().count() > 0 && 5 * asleep.1 < awake.1);
    assert_near(
        (asleep.0.end.position - awake.0.end.position).norm(),
        0.0,
        0.02,
    );
}

#[test]
fn a_cold_ball_bounces_lower_and_loses_pressure_by_gay_lussacs_law() {
    let heights =
        [20, 5, -20].map(|it| rebound(&run("drop-test", &format!("air.temperature_c={it}"))));
    assert!(heights[0] > heights[1] + 0.03 && heights[1] > heights[2] + 0.03);
    let cooled = start("drop-test", "ball.pumped_at_c=25 ball.temperature_c=-5");
    let pressure = cooled.model().frame(cooled.state()).skin.unwrap().pressure;
    assert_near(pressure, 181_325.0 * 268.15 / 298.15 - 101_325.0, 1.0);
}

#[test]
fn a_valve_moves_the_centre_of_mass_and_makes_a_spinning_ball_wobble() {
    const VALVE: f64 = 0.02;
    let changes = format!("{VOID} ball.valve_mass={VALVE} launch.topspin_rps=2");
    let mut simulation = start("drop-test", &changes);
    let mut middle = |turns: f64| {
        simulation.advance_to(turns / 2.0).unwrap();
        let nodes = Vec::from_iter(simulation.model().nodes(simulation.state(), BallId(0)));
        nodes.iter().sum::<Vec3>() / nodes.len() as f64 - simulation.state().motion().position
    };
    // The valve is spread over a panel, whose middle is a little inside the radius.
    let offset = Vec3::z() * (RADIUS * VALVE / MASS);
    assert_near((middle(0.0) + offset).norm(), 0.0, 2e-4);
    assert_near((middle(0.5) - offset).norm(), 0.0, 2e-4);
}

#[test]
fn stiff_seams_make_the_panels_bulge_and_shorten_a_bounce() {
    let seamed = start("impact", "ball.skin.seam_stiffness=5");
    let centre = seamed.state().motion().position;
    let radii = Vec::from_iter(
        seamed
            .model()
            .nodes(seamed.state(), BallId(0))
            .map(|it| (it - centre).norm()),
    );
    // The 60 corners come first, and then the middles of the 32 panels.
    assert!(radii[60..92].iter().all(|middle| *middle > radii[0] + 1e-4));
    assert!(impact("ball.skin.seam_stiffness=5")[1] < impact("")[1] - 0.1);
}

#[test]
fn of_the_modulus_and_the_stiffness_the_later_one_wins() {
    let stiffness = |changes| {
        let scene = scene("impact", changes);
        let saved = Scene::parse(&scene.to_json().to_string(), "".as_ref()).unwrap();
        assert_eq!(saved.settings(), scene.settings());
        scene.settings().ball.skin.stiffness
    };
    let modulus_last = "ball.skin.stiffness=9e4 ball.skin.modulus=4e7 ball.skin.thickness=0.002";
    assert_eq!(stiffness(modulus_last), 8e4);
    let stiffness_last = "ball.skin.modulus=4e7 ball.skin.stiffness=9e4 ball.skin.thickness=0.002";
    assert_eq!(stiffness(stiffness_last), 9e4);
    let refusal = scene("impact", "").assign(&["ball.skin.damping=1"]);
    assert_mentions(refusal.unwrap_err(), &["ball.skin.loss_tangent"]);
}

/// Whether any edge passes through a triangle that it has no node of (Möller & Trumbore).
fn crosses_itself(simulation: &Simulation) -> bool {
    let framework = &simulation.model().ball().soft().unwrap().framework;
    let nodes = Vec::from_iter(simulation.model().nodes(simulation.state(), BallId(0)));
    let pierces = |[from, to]: [Vec3; 2], [a, b, c]: [Vec3; 3]| {
        let sides = nalgebra::Matrix3::from_columns(&[b - a, c - a, from - to]);
        let shares = sides.try_inverse().map(|inverse| inverse * (from - a));
        shares.is_some_and(|it| it.min() > 0.0 && it.x + it.y < 1.0 && it.z < 1.0)
    };
    framework.surface.triangles.iter().any(|corners| {
        let triangle = corners.map(|node| nodes[node]);
        (framework.edges.iter().map(|edge| edge.ends))
            .filter(|ends| (nodes[ends[0]] - triangle[0]).norm_squared() < 0.04 * 0.04)
            .filter(|ends| !ends.iter().any(|end| corners.contains(end)))
            .any(|ends| pierces(ends.map(|node| nodes[node]), triangle))
    })
}

#[test]
fn a_flat_ball_folds_without_passing_through_itself() {
    for changes in [
        "ball.fill=0.4 launch.speed=10",
        "ball.fill=0.5 ball.skin.bending=0 launch.speed=20",
        "ball.pressure_bar=0 ball.puncture=0.1 launch.speed=60",
        "ball.fill=0.6 launch.speed=30 launch.orientation_deg=[20,35,0]",
        "ball.pressure_bar=0 ball.puncture=0.1 launch.speed=30 launch.elevation_deg=-60",
    ] {
        let mut simulation = start("impact", changes);
        for step in 1..=10 {
            simulation.advance_to(0.002 * f64::from(step)).unwrap();
            assert!(!crosses_itself(&simulation), "{changes}, step {step}");
        }
    }
}

#[test]
fn a_version_1_ball_keeps_the_restitution_of_its_drop() {
    // What kicklab 0.1.0 gave.
    for (ball, restitution) in [
        (json!({"pressure_bar": 0, "subdivisions": 1}), 0.566),
        (json!({}), 0.883),
        (json!({"pressure_bar": 0.3}), 0.775),
        (
            json!({"pressure_bar": 1.1, "subdivisions": 1, "skin": {"stiffness": 220000, "damping": 0.9}}),
            0.873,
        ),
        (json!({"subdivisions": 2, "skin": {"damping": 3}}), 0.698),
        (json!({"subdivisions": 0, "skin": {"damping": 0.1}}), 0.906),
        (json!({"preset": "tennis", "model": "shell"}), 0.789),
    ] {
        let file = json!({
            "version": 1, "venue": "open", "duration": 0.8, "ball": ball,
            "launch": { "clearance": 2, "speed": 0 }, "ground": { "surface": "steel" }
        });
        let scene = Scene::parse(&file.to_string(), "".as_ref()).unwrap();
        let summary = Summary::of(&scene).unwrap();
        assert_near(
            summary.bounces().next().unwrap().restitution,
            restitution,
            0.02,
        );
    }
}

#[test]
fn a_crumpled_balls_contact_lasts_until_it_leaves() {
    let changes = "launch.speed=25 ball.subdivisions=3 duration=0.004";
    let summary = run("buckling", changes);
    let restitution = summary.bounces().next().unwrap().restitution;
    assert_near(restitution, summary.end.motion.velocity.z / 25.0, 0.005);
}

#[test]
fn a_stiff_skin_falls_asleep_in_flight() {
    let steps = |duration| {
        let mut simulation = start("buckling", &format!("launch.speed=2 duration={duration}"));
        simulation.finish().unwrap();
        simulation.state().steps()
    };
    assert!(steps(0.4) < steps(0.2) + 1000);
}

#[test]
fn a_meeting_of_soft_balls_begins_at_their_launch_speed() {
    let summary = run("head-on", "air.enabled=false gravity=0 launch.speed=8");
    let meeting = summary
        .events
        .iter()
        .find(|it| it.kind.name() == "ball" && it.ball == 0);
    assert_near(meeting.unwrap().arrival().velocity.norm(), 8.0, 0.05);
}
