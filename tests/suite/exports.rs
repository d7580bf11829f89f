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
        let node_y = row.get_list(38).unwrap();
        assert_near(
            (0..1442)
                .map(|node| node_y.get_double(node).unwrap())
                .sum::<f64>()
                / 1442.0,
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
        floats(&points[4..]).iter().skip(2).step_by(3).sum::<f64>() / 1442.0,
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

/// A soft ball lies on a shelf with an awkward name, beside a tennis ball and a driven box.
pub const BODIES: &str = r#"duration=0.4 export.fps=10 air.enabled=false launch.position=[0,0,1.16]
    others=[{"position":[3,0,2],"ball":{"preset":"tennis","model":"shell"}},{"position":[4,0,2],"ball":{"preset":"tennis"}}]
    solids=[{"name":"=a,\"b\"<&","size":[1,1,0.1],"position":[0,0,1]},{"position":[9,0,1],"velocity":[0,2,0],"spin":[0,0,1]}]
    nets=[{"name":"screen","corners":[[-1,5,2],[1,5,2],[1,5,1],[-1,5,1]]},{"corners":[[-1,7,2],[1,7,2],[1,7,1],[-1,7,1]]}]"#;

fn last_row(path: &Path) -> Vec<(String, f64)> {
    let mut reader = csv::Reader::from_path(path).unwrap();
    let (header, row) = (reader.headers().unwrap().clone(), reader.records().last());
    let cells = Vec::from_iter(
        row.unwrap()
            .unwrap()
            .iter()
            .map(|cell| cell.parse::<f64>().unwrap()),
    );
    header.iter().map(String::from).zip(cells).collect()
}

#[test]
fn a_table_and_json_give_each_contact_each_moving_solid_and_each_soft_balls_nodes() {
    let folder = tempfile::tempdir().unwrap();
    let paths = ["run.csv", "run.json"].map(|name| folder.path().join(name));
    for path in &paths {
        export(path, "drop-test", BODIES).unwrap();
    }
    let row = last_row(&paths[0]);
    let json: Value = serde_json::from_slice(&std::fs::read(&paths[1]).unwrap()).unwrap();
    let place = |name: &str| row.iter().position(|(own, _)| own == name).unwrap();
    for (name, expected, tolerance) in [
        ("contact_=a,\"b\"<&_z", MASS * GRAVITY, 0.5),
        ("contact_ground_z", 0.0, 0.0),
        ("contact_ball1_z", 0.0, 0.0),
        ("solid1_y", 0.8, 1e-9),
        ("solid1_yaw_deg", 0.4f64.to_degrees(), 1e-6),
    ] {
        assert_near(row[place(name)].1, expected, tolerance);
        assert_eq!(json["frames"][4][name], row[place(name)].1);
    }
    let fallen = 2.0 - GRAVITY * 0.4 * 0.4 / 2.0;
    assert_near(row[place("ball1_node0_z")].1, fallen, 0.04);
    assert_eq!(
        json["frames"][4]["ball1_nodes"][0][2],
        row[place("ball1_node0_z")].1
    );
    // The columns of the first release come first.
    assert_eq!(place("ball1_x"), place("ledger_error") + 1);
    assert_eq!(place("node0_x"), place("ball2_wz") + 1);
}

#[test]
fn of_a_thousand_solids_only_the_one_that_pushes_the_ball_has_columns() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("run.csv");
    let boxes = (0..1000).map(|index| format!(r#"{{"position":[{},0,0.5]}}"#, 2 * index - 14));
    let boxes = Vec::from_iter(boxes).join(",");
    let changes = format!("ball.model=rigid launch.position=[0,0,1.11] solids=[{boxes}]");
    export(&path, "drop-test", &changes).unwrap();
    let names = last_row(&path).into_iter().map(|(name, _)| name);
    let forces = names.filter(|name| name.starts_with("contact_") && name.ends_with('z'));
    assert_eq!(Vec::from_iter(forces), ["contact_z", "contact_solid-7_z"]);
}

#[test]
fn a_vtk_frame_has_each_solid_where_it_then_is() {
    let folder = tempfile::tempdir().unwrap();
    export(&folder.path().join("run.pvd"), "drop-test", BODIES).unwrap();
    let text = std::fs::read_to_string(folder.path().join("run.pvd.frames/000004.vtp")).unwrap();
    let document = roxmltree::Document::parse(&text).unwrap();
    let array = |name| {
        let node = (document.descendants()).find(|node| node.attribute("Name") == Some(name));
        BASE64_STANDARD
            .decode(node.unwrap().text().unwrap())
            .unwrap()
            .split_off(4)
    };
    let items = Vec::from_iter(
        array("solid")
            .as_chunks()
            .0
            .iter()
            .map(|it| i32::from_le_bytes(*it)),
    );
    assert_eq!(items[items.len() - 24..], [[0; 12], [1; 12]].concat());
    // The corner of a unit cube that has moved by 0.8 m, and turned by 0.4 rad.
    let points = floats(&array("position"));
    let of_cube = points.chunks(3).filter(|point| point[0] > 8.0);
    let farthest = of_cube.map(|point| point[1]).fold(0.0, f64::max);
    assert_near(farthest, 0.8 + (0.4f64.cos() + 0.4f64.sin()) / 2.0, 1e-5);
}
