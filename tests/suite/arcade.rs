//! The arcade model against its printed equations, in their own axes: y up, z along the court.

use kicklab::physics::ball::Body;
use kicklab::{Recording, Vec3};

use crate::support::*;

/// Position, velocity and contacts so far.
type Printed = ([f64; 3], [f64; 3], u32);

fn update((mut p, mut v, mut contacts): Printed, spin: [f64; 3], dt: f64) -> Printed {
    v[0] += spin[0] * 0.08 * dt;
    v[1] += (-9.81 - spin[1] * 0.1) * dt;
    let drag = 1.0 / (1.0 + 0.02 * v.iter().map(|part| part * part).sum::<f64>().sqrt() * dt);
    v = v.map(|part| part * drag);
    p = [0, 1, 2].map(|axis| p[axis] + v[axis] * dt);
    if p[1] < 0.035 {
        v = if v[1].abs() >= 0.2 {
            [v[0] * 0.9 + spin[0] * 0.08, -v[1] * 0.7, v[2] * 0.9]
        } else {
            [v[0] * 0.9, 0.0, v[2] * 0.9]
        };
        (p[1], contacts) = (0.035, contacts + 1);
    }
    (p, v, contacts)
}

fn in_scene([x, y, z]: [f64; 3]) -> Vec3 {
    Vec3::new(x, z, y)
}

const STROKES: [(&str, [f64; 3], f64); 4] = [
    ("forehand", [0.15, 0.5, 0.3], 25.0),
    ("slice", [0.2, -8.2, -0.65], 18.0),
    ("serve", [0.3, 0.8, 0.4], 35.0),
    ("drop", [0.1, -10.0, -1.0], 5.0),
];

fn stroke(name: &str) -> kicklab::Scene {
    let mut scene = scene(
        "arcade-tennis",
        "venue=open ball.preset=tennis launch.position=[0,0,1] launch.elevation_deg=0 duration=8 export.fps=60",
    );
    scene.choose("arcade.stroke", name).unwrap();
    scene
}

#[test]
fn each_stroke_flies_bounces_and_rolls_as_printed() {
    for (name, spin, speed) in STROKES {
        let mut printed = ([0.0, 1.0, 0.0], [0.0, 0.0, speed], 0);
        for frame in Recording::of(&stroke(name)).unwrap().frames {
            assert_near(
                (frame.motion.position - in_scene(printed.0)).norm()
                    + (frame.motion.velocity - in_scene(printed.1)).norm(),
                0.0,
                1e-9,
            );
            printed = update(printed, spin, 1.0 / 60.0);
        }
        assert!(printed.2 > 10, "{name} never rolled");
    }
}

#[test]
fn the_predictor_and_the_targeting_rule_are_as_printed() {
    for (name, spin, speed) in STROKES {
        let mut scene = stroke(name);
        let Body::Arcade(arcade) = scene.settings().to_model().unwrap().ball().body.clone() else {
            panic!("not an arcade ball")
        };
        let (mut printed, path) = (
            ([0.0, 1.0, 0.0], [0.0, 0.0, speed], 0),
            arcade.predict(Vec3::z(), Vec3::y() * speed),
        );
        for (point, step) in path.iter().zip(1..) {
            printed = update(printed, spin, 0.016);
            assert_near(
                (point.position - in_scene(printed.0)).norm()
                    + (point.time - 0.016 * f64::from(step)).abs(),
                0.0,
                1e-9,
            );
            assert_eq!(
                (point.bounces, step as usize == path.len()),
                (printed.2, step == 200 || in_scene(printed.1).norm() < 0.01)
            );
        }

        let mut velocity = [0.0, 0.0, speed];
        for _ in 0..8 {
            let (landing, ..) =
                std::iter::successors(Some(([0.0, 1.0, 0.0], velocity, 0)), |now| {
                    Some(update(*now, spin, 1.0 / 240.0))
                })
                .find(|now| now.2 > 0)
                .unwrap();
            velocity = [
                velocity[0] + 0.2 * (2.0 - landing[0]),
                velocity[1] + 0.2 * (15.0 - landing[2]),
                speed,
            ];
        }
        scene
            .set("arcade.target", serde_json::json!([2, 15, 0]))
            .unwrap();
        assert_near(
            (scene.settings().to_model().unwrap().launch().velocity - in_scene(velocity)).norm(),
            0.0,
            1e-9,
        );
    }
}

#[test]
fn its_derived_spin_gives_the_rigid_lift_at_the_launch() {
    let lift = |model: &str| {
        Recording::of(&scene(
            "flight",
            &format!("ball.model={model} launch.topspin_rps=4 duration=0.01"),
        ))
        .unwrap()
        .frames[0]
            .lift
    };
    assert!(lift("rigid").x > 1.0);
    assert_near((lift("arcade") - lift("rigid")).xz().norm(), 0.0, 1e-9);
}
