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

pub const INTO_THE_NET: &str = "launch.position=[1,1.2,0.6] duration=0.1 net.mesh_size=0.2";

pub fn export(path: &Path, experiment: &str, changes: &str) -> kicklab::Result<Recording> {
    Export {
        paths: vec![path.into()],
        nodes: true,
    }
    .run(&scene(experiment, changes))?;
    Recording::of(&scene(experiment, changes))
}

pub fn floats(bytes: &[u8]) -> Vec<f64> {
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
fn parquet_is_compressed_and_names_each_columns_unit() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("run.parquet");
    export(&path, "impact", "duration=0.002").unwrap();
    let reader = SerializedFileReader::new(std::fs::File::open(path).unwrap()).unwrap();
    let (file, group) = (
        reader.metadata().file_metadata(),
        reader.metadata().row_group(0),
    );
    assert!(group.compressed_size() < group.total_byte_size());
    let entry = &file.key_value_metadata().unwrap()[0];
    let units: Value = serde_json::from_str(entry.value.as_ref().unwrap()).unwrap();
    assert_eq!(entry.key, "units");
    for (column, unit) in [
        ("t", "s"),
        ("vz", "m/s"),
        ("pressure", "Pa"),
        ("contact_z", "N"),
        ("node_x", "m"),
    ] {
        assert_eq!(units[column], unit);
    }
}
