//! Files that kicklab 0.1.0 wrote, which `fixtures/0.1.0/make` lists.

use std::path::{Path, PathBuf};

use kicklab::record::Export;
use kicklab::{Recording, Scene, Summary, Vec3};
use serde_json::Value;

use crate::support::*;

const TABLES: [&str; 4] = ["flight", "drop-test", "pool", "table-tennis"];

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/fixtures/0.1.0/{name}"))
}

fn json(name: &str) -> Value {
    serde_json::from_slice(&std::fs::read(fixture(name)).unwrap()).unwrap()
}

#[track_caller]
fn assert_holds_all(new: &Value, old: &Value, key: &str) {
    match old {
        Value::Object(members) => (members.iter().filter(|(name, _)| *name != "version"))
            .for_each(|(name, old)| assert_holds_all(&new[name], old, &format!("{key}.{name}"))),
        Value::Array(items) => (items.iter().enumerate())
            .for_each(|(index, old)| assert_holds_all(&new[index], old, key)),
        Value::Number(number) => assert_eq!(new.as_f64(), number.as_f64(), "{key}"),
        // There is no `others`, which is now an empty list.
        Value::Null if new.as_array().is_some_and(Vec::is_empty) => {}
        _ => assert_eq!(new, old, "{key}"),
    }
}

#[test]
fn every_value_of_a_released_scene_or_export_is_kept() {
    let exports = TABLES.map(|name| format!("{name}.csv.json"));
    for name in (exports.iter().map(String::as_str)).chain(["free-kick.json", "aimed.json"]) {
        let (old, scene) = (json(name), Scene::read(&fixture(name)).unwrap());
        assert_holds_all(&scene.to_json(), old.get("scene").unwrap_or(&old), name);
    }
}

#[test]
fn a_released_table_keeps_its_columns_in_place_and_its_path_within_a_millimetre() {
    let folder = tempfile::tempdir().unwrap();
    for name in TABLES.map(|name| format!("{name}.csv")) {
        let (paths, nodes) = (vec![folder.path().join(&name)], false);
        let scene = Scene::read(&fixture(&format!("{name}.json"))).unwrap();
        Export { paths, nodes }.run(&scene).unwrap();
        let [old, new] = [fixture(&name), folder.path().join(&name)]
            .map(|path| std::fs::read_to_string(path).unwrap());
        assert!(new.starts_with(old.lines().next().unwrap()), "{name}");
        assert_eq!(new.lines().count(), old.lines().count());
        let place = |row: &str| {
            Vec3::from_iterator(row.split(',').skip(1).map(|cell| cell.parse().unwrap()))
        };
        for (new, old) in new.lines().zip(old.lines()).skip(1) {
            assert!((place(new) - place(old)).norm() < 1e-3, "{name}: {new}");
        }
    }
}

#[test]
fn a_released_free_kick_and_an_aimed_scene_fly_as_they_did() {
    let scene = Scene::read(&fixture("free-kick.json")).unwrap();
    let (old, new) = (json("free-kick.json"), Recording::of(&scene).unwrap());
    let place = Vec3::from(["x", "y", "z"].map(|axis| old["frames"][2][axis].as_f64().unwrap()));
    assert_near((new.frames[2].motion.position - place).norm(), 0.0, 1e-3);

    // It was aimed at x = 2 m and z = 1.5 m, where y is 20 m.
    let mut aimed = Scene::read(&fixture("aimed.json")).unwrap();
    let (mut early, mut late) = (0.0, 2.0);
    let mut end = Vec3::zeros();
    while late - early > 1e-6 {
        let middle = (early + late) / 2.0;
        aimed.set("duration", middle).unwrap();
        end = Summary::of(&aimed).unwrap().end.position;
        *(if end.y < 20.0 { &mut early } else { &mut late }) = middle;
    }
    assert_near((end - Vec3::new(2.0, 20.0, 1.5)).norm(), 0.0, 1e-3);
}
