//! The scene format and the parameter table.

use std::fmt::Write;

use kicklab::scene::{EXPERIMENTS, Effect, PARAMETERS, Parameter};
use kicklab::{Error, Scene};

use crate::support::*;

fn parse(text: &str) -> kicklab::Result<Scene> {
    Scene::parse(text, "".as_ref())
}

#[test]
fn every_experiment_file_is_built_in_and_survives_being_saved() {
    assert_eq!(
        std::fs::read_dir("experiments").unwrap().count(),
        EXPERIMENTS.len()
    );
    for (name, _) in EXPERIMENTS {
        let scene = Scene::experiment(name).unwrap();
        scene.settings().to_model().unwrap();
        assert_eq!(parse(&scene.to_json().to_string()).unwrap(), scene);
    }
}

#[test]
fn every_default_is_legal() {
    let mut scene = Scene::default();
    Parameter::plain()
        .for_each(|parameter| scene.set(parameter.key, parameter.default.clone()).unwrap());
    assert_eq!(scene, Scene::default());
}

#[test]
fn nested_dotted_and_part_keys_are_the_same() {
    let expected = parse(r#"{"air": {"wind": [2, 0, 0]}}"#).unwrap();
    for text in [
        r#"{"air.wind.x": 2}"#,
        r#"{"air": {"wind": {"x": 2}}}"#,
        r#"{"version": 1, "air": {"wind.x": 2.0}, "ball": {}}"#,
    ] {
        assert_eq!(parse(text).unwrap(), expected);
    }
}

#[test]
fn of_clearance_and_position_the_later_wins() {
    let z = |changes| scene("drop-test", changes).settings().launch.position.z;
    assert_eq!(z("ball.radius=0.25"), 2.25);
    assert_eq!(z("launch.position.x=3 ball.radius=0.25"), 2.25);
    assert_eq!(z("launch.position=[0,0,1] ball.radius=0.25"), 1.0);
    assert_eq!(z("launch.position.z=1 launch.clearance=0.5"), 0.5 + RADIUS);
}

#[test]
fn a_wrong_scene_is_refused_with_the_place_and_the_mend() {
    for (text, words) in [
        (
            r#"{"ball": {"presure_bar": 1}}"#,
            &["`ball.presure_bar`", "`ball.pressure_bar`"][..],
        ),
        (r#"{"bal": {"mass": 0.4}}"#, &["`bal.mass`", "`ball.mass`"]),
        (
            r#"{"ball": {"pressure_bar": 80000}}"#,
            &["`ball.pressure_bar`", "0 to 5", "0.8 bar"],
        ),
        (
            r#"{"ball": {"mass": "heavy"}}"#,
            &["`ball.mass`", "a number"],
        ),
        (
            r#"{"ball": {"subdivisions": 1.5}}"#,
            &["`ball.subdivisions`", "whole number"],
        ),
        (
            r#"{"ball": {"model": "soft"}}"#,
            &["`ball.model`", "shell, lattice, rigid"],
        ),
        (r#"{"ball": 3}"#, &["`ball`", "group"]),
        (r#"{"air": {"wind": [1, 2]}}"#, &["`air.wind`", "[x, y, z]"]),
        (
            "{\"seed\": 1,\n\"seed\": 2}",
            &["`seed`", "twice", "line 2"],
        ),
        (
            r#"{"ball.mass": 0.4, "ball": {"mass": 0.5}}"#,
            &["`ball.mass`", "twice"],
        ),
        ("{\n\"seed\": 1,\n}", &["line 3", "comma"]),
        (r#"{"gravity": NaN}"#, &["line 1"]),
        (r#"{"version": 3}"#, &["`version`", "upgrade"]),
        ("[]", &["object"]),
        (
            r#"{"edits": [{"t": 1, "set": {"ball.mass": 1}}]}"#,
            &["`edits`", "`ball.mass`"],
        ),
        (
            r#"{"launch": {"position": [0, -9, 0]}}"#,
            &["inside the ground", "0.11"],
        ),
        (
            r#"{"launch": {"position": [3.7, 0, 1]}}"#,
            &["inside the woodwork"],
        ),
        (r#"{"launch": {"position": [0, 2, 2.4]}}"#, &["in the net"]),
        (
            r#"{"net": {"mesh_size": 0.002}}"#,
            &["1000000", "`net.mesh_size`"],
        ),
    ] {
        let error = parse(text)
            .and_then(|scene| kicklab::Simulation::new(&scene))
            .unwrap_err();
        assert!(matches!(error, Error::Input(_)), "{text}");
        assert_mentions(error, words);
    }
}

#[test]
fn the_parameter_reference_is_current() {
    let mut page = String::from(
        "# Parameters\n\n\
         Generated from the groups in `src/scene/settings/` by `UPDATE_DOCS=1 cargo test --release`.\n\
         A *live* key can change in mid-run. A key has no effect unless the scene has what it *needs*.\n\
         `N` stands for the index of an item in a list, from 0.\n\n\
         | Key | Default | Unit | Takes | Live | Needs | Meaning |\n|---|---|---|---|---|---|---|\n",
    );
    for row in PARAMETERS.iter() {
        let needs: Vec<_> = row.needs.iter().map(|need| need.wording()).collect();
        let (default, live) = (
            &row.default,
            if row.effect == Effect::Live {
                "yes"
            } else {
                ""
            },
        );
        writeln!(
            page,
            "| `{}` | `{default}` | {} | {} | {live} | {} | {} |",
            row.key,
            row.unit,
            row.kind.describe(),
            needs.join("; "),
            row.meaning
        )
        .unwrap();
    }
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write("docs/parameters.md", &page).unwrap();
    }
    let current = std::fs::read_to_string("docs/parameters.md")
        .unwrap()
        .replace("\r\n", "\n");
    assert!(
        current == page,
        "docs/parameters.md is stale; run `UPDATE_DOCS=1 cargo test --release`"
    );
}
