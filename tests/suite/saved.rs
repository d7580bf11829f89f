//! A saved scene follows a new venue, ball or player as the scene that was saved does.

use kicklab::Scene;
use kicklab::scene::{EXPERIMENTS, Ground};
use serde_json::{Value, json};

use crate::support::*;

const CHOICES: [&str; 12] = [
    "ball.preset=table-tennis",
    "ball.preset=tennis",
    "ball.preset=jabulani",
    "venue=pitch",
    "venue=open",
    "venue=tennis",
    "venue=table-tennis",
    "venue=snooker",
    "striker.shape=cue",
    "arcade.stroke=slice",
    "play.a.level=expert",
    "play.b.style=aggressive",
];

fn read(saved: &Value) -> Scene {
    Scene::parse(&saved.to_string(), "".as_ref()).unwrap()
}

fn after(choice: &str, mut scene: Scene) -> Scene {
    scene.assign_unchecked(&[choice]).unwrap();
    scene
}

/// As the last kicklab to write version 1 saved it.
fn as_version_1(scene: &Scene) -> Value {
    let mut saved = scene.to_json();
    saved["version"] = json!(1);
    let keys = saved.as_object_mut().unwrap();
    keys.retain(|key, _| !["goal", "solids", "nets", "left_out"].contains(&key.as_str()));
    saved["striker"]
        .as_object_mut()
        .unwrap()
        .remove("neck_stiffness");
    let skin = saved["ball"]["skin"].as_object_mut().unwrap();
    skin.retain(|key, _| ["stiffness", "damping"].contains(&key.as_str()));
    saved
}

/// As kicklab 0.1 saved it: with that version's net and pitch, and no list of chosen keys.
fn as_first_saved(scene: &Scene) -> Value {
    let mut saved = as_version_1(scene);
    saved.as_object_mut().unwrap().remove("chosen");
    let net = saved["net"].as_object_mut().unwrap();
    net.retain(|key, _| {
        ![
            "ground_line",
            "rolling",
            "recovery_time",
            "internal_friction",
        ]
        .contains(&key.as_str())
    });
    if saved["ground"]["surface"] == "match-grass" {
        saved["ground"]["surface"] = json!("turf");
    }
    saved
}

fn fits_version_1(scene: &Scene) -> bool {
    let settings = scene.settings();
    let is_plastic_shell = settings.ball.model.is_soft()
        && settings.ball.pressure_bar == 0.0
        && settings.ball.mass < 0.01;
    settings.solids.is_empty() && settings.nets.is_empty() && !is_plastic_shell
}

#[test]
fn a_choice_does_to_a_saved_experiment_what_it_does_to_the_built_in_one() {
    for (name, _) in EXPERIMENTS {
        let scene = Scene::experiment(name).unwrap();
        let (saved, old) = (read(&scene.to_json()), read(&as_first_saved(&scene)));
        for choice in CHOICES {
            let expected = after(choice, scene.clone());
            assert_eq!(after(choice, saved.clone()), expected, "{name} {choice}");
            if !fits_version_1(&scene) {
                continue;
            }
            let [found, expected] =
                [after(choice, old.clone()), expected].map(|scene| as_first_saved(&scene));
            assert_eq!(found, expected, "{name} {choice}, from the first version");
        }
    }
}

#[test]
fn a_value_that_was_set_stays_set_even_if_it_was_the_implied_one() {
    let mine = scene(
        "free-kick",
        "ball.model=shell ball.radius=0.1 ground.surface=turf",
    );
    let saved_twice = read(&read(&mine.to_json()).to_json());
    let moved = after("venue=tennis", saved_twice);
    assert_eq!(moved, after("venue=tennis", mine));
    let settings = moved.settings();
    assert_eq!(
        (
            settings.ball.model.word(),
            settings.ball.radius,
            settings.ground.surface,
            settings.ball.mass
        ),
        ("shell", 0.1, Ground::Turf, 0.0577)
    );
}

#[test]
fn a_value_that_was_typed_into_a_file_stays_set() {
    let mut saved = scene("flight", "").to_json();
    saved["ball"]["mass"] = json!(0.5);
    for (file, mass) in [(saved, 0.5), (json!({ "ball.mass": 0.43 }), 0.43)] {
        assert_eq!(
            after("ball.preset=tennis", read(&file))
                .settings()
                .ball
                .mass,
            mass
        );
    }
}

#[test]
fn a_scene_from_the_first_version_keeps_its_turf_and_its_pegged_net() {
    let mut saved = as_first_saved(&scene("free-kick", "net.give_time=0.2"));
    saved["edits"] = json!([{ "t": 1, "set": { "net.give_time": 0.5 } }]);
    let old = read(&saved);
    for old in [read(&old.to_json()), old] {
        let settings = old.settings();
        assert_eq!(
            (
                settings.ground.surface,
                settings.net.ground_line,
                settings.net.recovery_time
            ),
            (Ground::Turf, None, Some(0.2))
        );
        let last = old.edits().last().unwrap();
        assert_eq!(last.change.to_string(), "net.recovery_time=0.5");
        assert_eq!(
            after("venue=tennis", old).settings().ground.surface,
            Ground::Hard
        );
    }
}

#[test]
fn a_saved_scene_or_an_export_of_version_1_opens_whole() {
    for (name, _) in EXPERIMENTS {
        let scene = Scene::experiment(name).unwrap();
        if !fits_version_1(&scene) {
            continue;
        }
        let saved = as_version_1(&scene);
        for file in [json!({ "kicklab": "0.1.0", "scene": saved }), saved] {
            // The loss is found anew, from the damping.
            let [found, expected] = [read(&file), scene.clone()].map(|mut scene| {
                scene.set("ball.skin.loss_tangent", 0.2).unwrap();
                scene.to_json()
            });
            assert_eq!(found, expected, "{name}");
        }
    }
}

#[test]
fn a_file_without_a_version_keeps_todays_net() {
    let mut saved = as_first_saved(&scene("free-kick", ""));
    saved.as_object_mut().unwrap().remove("version");
    assert_eq!(read(&saved).settings().net.ground_line, Some(1.8));
    assert_eq!(read(&saved).to_json()["version"], 2);
}
