//! glTF exports, read back.

use base64::prelude::*;
use kicklab::{Recording, Vec3};
use serde_json::Value;

use crate::exports::{BODIES, INTO_THE_NET, export, floats};
use crate::support::*;

struct Gltf {
    document: Value,
    data: Vec<u8>,
    recording: Recording,
}

fn index(value: &Value) -> usize {
    value.as_u64().unwrap() as usize
}

impl Gltf {
    fn of(experiment: &str, changes: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("run.gltf");
        let recording = export(&path, experiment, changes).unwrap();
        let document: Value = serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap();
        let (_, encoded) = document["buffers"][0]["uri"]
            .as_str()
            .unwrap()
            .split_once(',')
            .unwrap();
        Self {
            data: BASE64_STANDARD.decode(encoded).unwrap(),
            document,
            recording,
        }
    }

    fn view(&self, holder: &Value) -> &[u8] {
        let view = &self.document["bufferViews"][index(&holder["bufferView"])];
        &self.data[index(&view["byteOffset"])..][..index(&view["byteLength"])]
    }

    fn numbers(&self, accessor: &Value) -> Vec<f64> {
        floats(self.view(&self.document["accessors"][index(accessor)]))
    }

    fn vectors(&self, accessor: &Value) -> Vec<Vec3> {
        self.numbers(accessor)
            .chunks(3)
            .map(Vec3::from_column_slice)
            .collect()
    }

    fn primitives(&self, name: &str) -> &[Value] {
        let nodes = self.document["nodes"].as_array().unwrap();
        let node = nodes.iter().find(|node| node["name"] == name).unwrap();
        self.document["meshes"][index(&node["mesh"])]["primitives"]
            .as_array()
            .unwrap()
    }

    /// The values of a property of the node with this `name`, key after key.
    fn keys(&self, name: &str, path: &str) -> Option<Vec<f64>> {
        let animation = &self.document["animations"][0];
        let is_wanted = |channel: &&Value| {
            let target = &channel["target"];
            self.document["nodes"][index(&target["node"])]["name"] == name && target["path"] == path
        };
        let channel = animation["channels"].as_array()?.iter().find(is_wanted)?;
        Some(self.numbers(&animation["samplers"][index(&channel["sampler"])]["output"]))
    }

    /// Of the first ball's place.
    fn sampler(&self) -> &Value {
        &self.document["animations"][0]["samplers"][0]
    }
}

#[test]
fn a_gltf_moves_the_ball_along_its_path_and_its_text_form_holds_the_same() {
    let (text, folder) = (
        Gltf::of("free-kick", INTO_THE_NET),
        tempfile::tempdir().unwrap(),
    );
    let path = folder.path().join("run.glb");
    export(&path, "free-kick", INTO_THE_NET).unwrap();
    let glb = std::fs::read(path).unwrap();
    assert!(
        glb.starts_with(b"glTF")
            && glb.ends_with(&text.data)
            && glb[8..12] == (glb.len() as u32).to_le_bytes()
    );
    let (places, net) = (
        text.vectors(&text.sampler()["output"]),
        &text.primitives("net")[0],
    );
    assert_eq!(
        (places.len(), net["targets"].as_array().unwrap().len()),
        (11, 11)
    );
    // Triangles, which is the default, since lines do not render.
    assert!(net["mode"].is_null());
    for (place, frame) in places.iter().zip(&text.recording.frames) {
        assert_near((place - frame.motion.position).norm(), 0.0, 1e-6);
    }
    // The underside of the crossbar is 2.44 m up, and it is 0.12 m thick.
    let venue = text
        .primitives("venue")
        .iter()
        .flat_map(|part| text.vectors(&part["attributes"]["POSITION"]));
    let bar = venue.filter(|point| point.x.abs() < 4.0 && (-0.1..0.3).contains(&point.y));
    assert_near(bar.map(|point| point.z).fold(0.0, f64::max), 2.56, 1e-3);
}

#[test]
fn a_short_run_has_a_key_for_each_frame_of_film_and_a_long_one_keeps_its_clock() {
    for (experiment, changes, interval) in [
        ("impact", "duration=0.002", 1.0 / 24.0),
        ("flight", "duration=1.2 export.fps=5000", 1.0 / 24.0),
        ("flight", "duration=1.2 export.fps=100", 0.01),
    ] {
        let gltf = Gltf::of(experiment, changes);
        let times = gltf.numbers(&gltf.sampler()["input"]);
        assert_eq!(times.len(), gltf.recording.frames.len());
        assert_near(times[10], 10.0 * interval, 1e-6);
    }
}

#[test]
fn a_football_is_round_and_smooth_and_black_where_its_pentagons_are() {
    let gltf = Gltf::of("flight", "duration=0.02");
    let attributes = &gltf.primitives("ball 0")[0]["attributes"];
    let file = std::io::Cursor::new(gltf.view(&gltf.document["images"][0]));
    let mut reader = png::Decoder::new(file).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let size = reader.next_frame(&mut pixels).unwrap();
    let football = kicklab::mesh::Mesh::truncated_icosahedron();
    let (points, normals) = (
        gltf.vectors(&attributes["POSITION"]),
        gltf.vectors(&attributes["NORMAL"]),
    );
    let places = gltf.numbers(&attributes["TEXCOORD_0"]);
    for (point, normal) in points.iter().zip(&normals) {
        assert_near(point.norm(), points[0].norm(), 1e-4);
        assert_near((point.normalize() - normal).norm(), 0.0, 1e-3);
    }
    for face in &football.faces {
        let middle: Vec3 = face
            .iter()
            .map(|&corner| Vec3::from(football.vertices[corner]))
            .sum();
        let vertex = points
            .iter()
            .position(|point| point.angle(&middle) < 0.01)
            .unwrap();
        let [column, row] = [(0, size.width), (1, size.height)]
            .map(|(part, side)| (places[2 * vertex + part] * f64::from(side)) as usize);
        assert_eq!(
            pixels[row * size.line_size + 3 * column] < 128,
            face.len() == 5
        );
    }
}

#[test]
fn each_pool_ball_has_its_own_colours_and_a_foot_is_shown() {
    let gltf = Gltf::of("pool-break", "duration=0.02");
    let images = gltf.document["images"].as_array().unwrap();
    assert_eq!(
        std::collections::HashSet::<_>::from_iter(images.iter().map(|image| gltf.view(image)))
            .len(),
        16
    );
    assert_eq!(
        Gltf::of("instep-kick", "duration=0.002")
            .primitives("striker")
            .len(),
        1
    );
}

#[test]
fn a_gltf_has_every_ball_at_its_own_size_every_net_and_every_solid() {
    let gltf = Gltf::of("drop-test", BODIES);
    for (name, radius, is_soft) in [
        ("ball 0", RADIUS, true),
        ("ball 1", 0.0335, true),
        ("ball 2", 0.0335, false),
    ] {
        let ball = &gltf.primitives(name)[0];
        assert_near(
            gltf.vectors(&ball["attributes"]["POSITION"])[0].norm(),
            radius,
            1e-3,
        );
        assert_eq!(ball["targets"].is_array(), is_soft, "{name}");
    }
    let material = |name| &gltf.primitives(name)[0]["material"];
    assert!(material("ball 0") != material("ball 1") && material("ball 1") == material("ball 2"));
    for (name, y) in [("screen", 5.0), ("net-1", 7.0)] {
        let points = gltf.vectors(&gltf.primitives(name)[0]["attributes"]["POSITION"]);
        assert!(
            points.iter().all(|point| (point.y - y).abs() < 0.5),
            "{name}"
        );
    }
    let shelf = "=a,\"b\"<&";
    let corner = gltf.vectors(&gltf.primitives(shelf)[0]["attributes"]["POSITION"])[0];
    assert_near((corner.abs() - Vec3::new(0.5, 0.5, 0.05)).norm(), 0.0, 1e-6);
    assert_eq!(gltf.keys(shelf, "translation"), None);
    assert_near(
        gltf.keys("solid-1", "translation").unwrap()[3 * 4 + 1],
        0.8,
        1e-6,
    );
    assert_near(
        gltf.keys("solid-1", "rotation").unwrap()[4 * 4 + 2],
        0.2f64.sin(),
        1e-6,
    );
}

#[test]
fn a_head_turns_under_a_glancing_ball() {
    let gltf = Gltf::of(
        "header",
        "duration=0.02 export.fps=500 striker.offset_up=0.08",
    );
    let turns = gltf.keys("striker", "rotation").unwrap();
    assert!(
        (turns[turns.len() - 4] - turns[0]).abs() > 1e-4,
        "{turns:?}"
    );
}
