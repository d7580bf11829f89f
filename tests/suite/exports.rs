//! The binary exports, read back.

use std::path::Path;

use base64::prelude::*;
use kicklab::Recording;
use kicklab::record::{Export, Progress};
use kicklab::study::compare::{labelled, parse_values, variants};
use parquet::file::reader::{FileReader, SerializedFileReader};
use parquet::record::{ListAccessor, RowAccessor};
use serde_json::Value;

use crate::support::*;

const INTO_THE_NET: &str = "launch.position=[1,1.2,0.6] duration=0.1 net.mesh_size=0.2";

fn export(path: &Path, experiment: &str, changes: &str) -> kicklab::Result<Recording> {
    Export {
        paths: vec![path.into()],
        nodes: true,
    }
    .run(&scene(experiment, changes))?;
    Recording::of(&scene(experiment, changes))
}

fn floats(bytes: &[u8]) -> Vec<f64> {
    bytes
        .as_chunks()
        .0
        .iter()
        .map(|bytes| f32::from_le_bytes(*bytes).into())
        .collect()
}

#[test]
fn parquet_holds_every_frame_and_node_across_row_groups() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("run.parquet");
    let recording = export(
        &path,
        "free-kick",
        &format!("{INTO_THE_NET} export.fps=3000"),
    )
    .unwrap();
    let reader = SerializedFileReader::new(std::fs::File::open(path).unwrap()).unwrap();
    assert!(reader.num_row_groups() > 1 && reader.metadata().file_metadata().num_rows() == 301);
    for (row, frame) in reader
        .into_iter()
        .map(Result::unwrap)
        .zip(&recording.frames)
    {
        assert_eq!(
            [0, 2].map(|column| row.get_double(column).unwrap()),
            [frame.motion.t, frame.motion.position.y]
        );
        let node_y = row.get_list(row.len() - 5).unwrap();
        assert_near(
            (0..362)
                .map(|node| node_y.get_double(node).unwrap())
                .sum::<f64>()
                / 362.0,
            frame.motion.position.y,
            1e-3,
        );
    }
}

#[test]
fn a_comparison_is_one_table_with_a_run_column_and_gaps_where_a_model_has_no_such_thing() {
    let folder = tempfile::tempdir().unwrap();
    let paths = ["runs.csv", "runs.json"].map(|name| folder.path().join(name));
    let runs = variants(
        &scene("drop-test", "duration=0.02"),
        &[parse_values("ball.model=rigid,shell").unwrap()],
    )
    .unwrap();
    Export {
        paths: paths.to_vec(),
        nodes: false,
    }
    .run_all(&labelled(&runs), &Progress::default())
    .unwrap();
    let rows: Vec<std::collections::HashMap<String, String>> = csv::Reader::from_path(&paths[0])
        .unwrap()
        .deserialize()
        .map(Result::unwrap)
        .collect();
    let seen: Vec<_> = rows
        .iter()
        .map(|row| (row["run"].as_str(), row["pressure"].is_empty()))
        .collect();
    assert_eq!(
        seen,
        [
            [("ball.model=rigid", true); 3],
            [("ball.model=shell", false); 3]
        ]
        .concat()
    );
    let json: Value = serde_json::from_slice(&std::fs::read(&paths[1]).unwrap()).unwrap();
    assert_eq!(
        (
            &json["runs"][1]["scene"]["ball"]["model"],
            &json["runs"][1]["frames"][2]["t"]
        ),
        (&"shell".into(), &0.02.into())
    );
}

#[test]
fn a_vtk_series_replaces_its_own_frames_and_nobody_elses_files() {
    let folder = tempfile::tempdir().unwrap();
    let (path, frames) = (
        folder.path().join("a & b.pvd"),
        folder.path().join("a & b.pvd.frames"),
    );
    export(&path, "drop-test", "duration=0.2").unwrap();
    let recording = export(&path, "drop-test", "duration=0.1").unwrap();
    assert_eq!(frames.read_dir().unwrap().count(), 11);
    assert_mentions(
        std::fs::read_to_string(&path).unwrap(),
        &[r#"timestep="0.1" file="a &amp; b.pvd.frames/000010.vtp""#],
    );
    let last = std::fs::read_to_string(frames.join("000010.vtp")).unwrap();
    let points = BASE64_STANDARD
        .decode(
            last.split_once("binary\">")
                .unwrap()
                .1
                .split_once('<')
                .unwrap()
                .0,
        )
        .unwrap();
    assert_near(
        floats(&points[4..]).iter().skip(2).step_by(3).sum::<f64>() / 362.0,
        recording.frames[10].motion.position.z,
        1e-4,
    );
    std::fs::write(frames.join("notes.txt"), "mine").unwrap();
    assert_mentions(
        export(&path, "drop-test", "").unwrap_err(),
        &["other files"],
    );
}

#[test]
fn a_gltf_moves_the_ball_along_its_path_and_its_text_form_holds_the_same() {
    let folder = tempfile::tempdir().unwrap();
    let [binary, text] = ["run.glb", "run.gltf"].map(|name| folder.path().join(name));
    let recording = export(&binary, "free-kick", INTO_THE_NET).unwrap();
    export(&text, "free-kick", INTO_THE_NET).unwrap();
    let (glb, document): (_, Value) = (
        std::fs::read(binary).unwrap(),
        serde_json::from_slice(&std::fs::read(text).unwrap()).unwrap(),
    );
    let data = BASE64_STANDARD
        .decode(
            document["buffers"][0]["uri"]
                .as_str()
                .unwrap()
                .split_once(',')
                .unwrap()
                .1,
        )
        .unwrap();
    assert!(
        glb.starts_with(b"glTF")
            && glb.ends_with(&data)
            && glb[8..12] == (glb.len() as u32).to_le_bytes()
    );
    let index = |value: &Value| value.as_u64().unwrap() as usize;
    let view = &document["bufferViews"][index(
        &document["accessors"][index(&document["animations"][0]["samplers"][0]["output"])]["bufferView"],
    )];
    let places = floats(&data[index(&view["byteOffset"])..][..index(&view["byteLength"])]);
    assert_eq!(
        (
            places.len(),
            document["meshes"][1]["primitives"][0]["targets"]
                .as_array()
                .unwrap()
                .len()
        ),
        (33, 11)
    );
    places
        .chunks(3)
        .zip(&recording.frames)
        .for_each(|(place, frame)| assert_near(place[1], frame.motion.position.y, 1e-6));
}
