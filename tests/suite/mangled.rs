//! Every reader, on seeded mutations of a good file: it answers or refuses, and never panics.
//! `KICKLAB_MUTATIONS=1000000` makes a longer search of it.

use std::path::Path;

use kicklab::record::import::Measured;
use kicklab::study::compare::parse_values;
use kicklab::study::sweep::{Axis, Scatter, Shard, Sweep};
use kicklab::{Error, Result, Scene, Simulation};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::support::*;

const SPLINTERS: [&str; 40] = [
    "",
    "-",
    "0",
    "-1",
    "9",
    "1e308",
    "1e-320",
    "99999999999999999999",
    "NaN",
    "inf",
    "null",
    "true",
    ".",
    ",",
    ";",
    ":",
    "=",
    "/",
    "\t",
    "\n",
    "\r",
    " ",
    "\"",
    "(",
    ")",
    "[",
    "]",
    "{",
    "}",
    "[]",
    "{}",
    "#",
    "%",
    "é",
    "−",
    "°",
    "\u{feff}",
    "\0",
    "t",
    "x",
];

/// With a few stretches cut out, repeated, or replaced by splinters.
fn mangled(text: &str, random: &mut ChaCha8Rng) -> String {
    let mut letters: Vec<char> = text.chars().collect();
    for _ in 0..random.random_range(1..4) {
        let mut stretch = |longest: usize| {
            let start = random.random_range(0..=letters.len());
            start..letters.len().min(start + random.random_range(0..=longest))
        };
        let (place, copied) = (stretch(3), stretch(20));
        let patch: Vec<char> = match SPLINTERS.get(random.random_range(0..48)) {
            Some(splinter) => splinter.chars().collect(),
            None => letters[copied].to_vec(),
        };
        letters.splice(place, patch);
    }
    letters.into_iter().collect()
}

fn survives(good: &str, read: impl Fn(&str) -> Result<()>) {
    read(good).unwrap();
    let count = std::env::var("KICKLAB_MUTATIONS").map_or(600, |count| count.parse().unwrap());
    let (mut random, mut refused) = (ChaCha8Rng::seed_from_u64(0), 0);
    for _ in 0..count {
        let text = mangled(good, &mut random);
        match std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| read(&text))) {
            Ok(Ok(())) => {}
            Ok(Err(Error::Input(_))) => refused += 1,
            other => panic!("{other:?} from {text:?}"),
        }
    }
    assert!(0 < refused && refused < count, "{refused} were refused");
}

fn starts(scene: &Scene) -> Result<()> {
    Simulation::new(scene).map(drop)
}

#[test]
fn a_mangled_scene_is_run_or_refused() {
    let good = r#"{"version": 1, "venue": "pool", "ball": {"mass": 0.17}, "launch.speed": 2, "launch": {"position": [0, -0.5, 0.03]},
        "others": [{"position": [0, 0.4, 0.03], "spin": [0, 0, 1]}], "edits": [{"t": 0.5, "set": {"gravity": 3}}]}"#;
    survives(good, |text| starts(&Scene::parse(text, Path::new(""))?));
}

#[test]
fn a_mangled_mesh_or_curve_is_run_or_refused() {
    let folder = tempfile::tempdir().unwrap();
    let base = scene("drop-test", "ball.subdivisions=0");
    for (key, name, good) in [
        (
            "ball.mesh",
            "a.obj",
            "v 1 1 1\nv 1 -1 -1\nv -1 1 -1\nv -1 -1 1\nvn 0 0 1\nf 1 2 3\nf 1//1 4//1 2//1\nf 1 3 4\nf -3 -1 -2\n",
        ),
        (
            "ball.mesh",
            "a.json",
            r#"{"vertices": [[1,1,1],[1,-1,-1],[-1,1,-1],[-1,-1,1]], "faces": [[0,1,2],[0,3,1],[0,2,3],[1,3,2]]}"#,
        ),
        (
            "ball.mesh",
            "a.gltf",
            r#"{"scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0, "scale": [1, 1, 1.2], "rotation": [0, 0, 0, 1]}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1, "mode": 5}]}],
            "accessors": [{"bufferView": 0, "componentType": 5120, "count": 4}, {"bufferView": 0, "byteOffset": 12, "componentType": 5121, "count": 6}],
            "bufferViews": [{"buffer": 0, "byteLength": 18}], "buffers": [{"uri": "data:;base64,AQEBAf///wH///8BAAECAwAB"}]}"#,
        ),
        (
            "aero.drag_curve",
            "a.csv",
            "Tunnel\nRe;Cd\n100 000;0,5\n3e5;0,15\n",
        ),
    ] {
        survives(good, |text| {
            let (path, mut scene) = (folder.path().join(name), base.clone());
            std::fs::write(&path, text).unwrap();
            scene.set(key, path.to_str().unwrap())?;
            starts(&scene)
        });
    }
}

#[test]
fn a_mangled_track_or_table_of_bounces_is_read_or_refused() {
    for good in [
        "mass A\nt (ms)\tx [cm]\ty_cm\n0\t1,5\t200\n40\t2,5\t199\n80\t3,5\t197\n120\t\t\n160\t5,5\t187\n",
        "Time,X,Y,Z\ns,m,m,m\n0:00.00,0,0,1\n0:00.04,\"0.1\",1,1.2\n0:00.08,0.2,2,1.3\n",
        "0;0;0;1\n0.1;0;1;1.1\n0.2;0;2;1.2\n",
        "drop height (m),pressure (psi),rebound (cm),contact time (ms)\n2,12,136,9.1\n1,12,74,\n",
        "Time,Extension,Load,Pressure\n(s),(mm),(kN),(bar)\n0,0,0,0.8\n1,-10,-0.14,0.81\n2,-30,-0.64,0.85\n",
    ] {
        survives(good, |text| Measured::parse(text).map(drop));
    }
}

#[test]
fn a_mangled_option_is_taken_or_refused() {
    let base = scene("flight", "");
    let examples = |axes, scatter| {
        Sweep {
            axes,
            scatter,
            ..Sweep::new(base.clone())
        }
        .examples()
        .map(drop)
    };
    survives("air.wind=[1,2,3]", |text| base.clone().assign(&[text]));
    survives("launch.speed=10:30:5", |text| {
        examples(vec![Axis::parse(text)?], Vec::new())
    });
    survives("air.wind.x=1.5", |text| {
        examples(Vec::new(), vec![Scatter::parse(text)?])
    });
    survives("air.wind=[1,0,0],[2,0,0]", |text| {
        parse_values(text).map(drop)
    });
    survives("12/40", |text| Shard::parse(text).map(drop));
}
