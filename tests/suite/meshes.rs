//! The shape that a ball takes from a mesh, in each form that people download.

use std::f64::consts::{PI, TAU};

use base64::prelude::{BASE64_STANDARD, Engine};
use kicklab::mesh::{Mesh, Outline, Surface};
use kicklab::{Scene, Summary, Vec3};
use serde_json::{Value, json};

use crate::support::*;

/// A grid of quads between the `point`s of two shares from 0 to 1. Nothing in it is welded.
fn grid([columns, rows]: [usize; 2], point: impl Fn(f64, f64) -> Vec3) -> Mesh {
    let mut mesh = Mesh::default();
    for cell in 0..columns * rows {
        for [right, up] in [[0, 0], [1, 0], [1, 1], [0, 1]] {
            let (u, v) = (cell % columns + right, cell / columns + up);
            (mesh.vertices).push(point(u as f64 / columns as f64, v as f64 / rows as f64).into());
        }
        mesh.faces.push((4 * cell..).take(4).collect());
    }
    mesh
}

/// Meridians and parallels, through the `point` for each direction.
fn globe(size: [usize; 2], point: impl Fn(Vec3) -> Vec3) -> Mesh {
    grid(size, |u, v| {
        let ((y, x), (across, z)) = ((TAU * u).sin_cos(), (PI * v).sin_cos());
        point(Vec3::new(x * across, y * across, z))
    })
}

fn joined(mut mesh: Mesh, other: Mesh) -> Mesh {
    let shifted = |face: &Vec<usize>| face.iter().map(|at| at + mesh.vertices.len()).collect();
    let faces = Vec::from_iter(other.faces.iter().map(shifted));
    mesh.faces.extend(faces);
    mesh.vertices.extend(other.vertices);
    mesh
}

fn obj(mesh: &Mesh) -> String {
    let vertices = (mesh.vertices.iter()).map(|[x, y, z]| format!("v {x} {y} {z}\n"));
    let corners = |face: &[usize]| String::from_iter(face.iter().map(|at| format!(" {}", at + 1)));
    let faces = (mesh.faces.iter()).map(|face| format!("f{}\n", corners(face)));
    vertices.chain(faces).collect()
}

fn floats(points: impl IntoIterator<Item = Vec3>) -> Vec<u8> {
    let parts = points.into_iter().flat_map(<[f64; 3]>::from);
    parts.flat_map(|part| (part as f32).to_le_bytes()).collect()
}

fn binary_stl(mesh: &Mesh) -> Vec<u8> {
    let record = |[a, b, c]: [Vec3; 3]| [floats([Vec3::zeros(), a, b, c]), vec![0; 2]].concat();
    let mut bytes = Vec::from(format!("{:80}", "solid as some programs begin it"));
    bytes.extend((mesh.triangles().count() as u32).to_le_bytes());
    bytes.extend(mesh.triangles().flat_map(record));
    bytes
}

fn text_stl(mesh: &Mesh) -> String {
    let vertex = |at: Vec3| format!("\t\tvertex {:E} {:E} {:E}\r\n", at.x, at.y, at.z);
    let facets = String::from_iter(mesh.triangles().map(|corners| {
        let corners = corners.map(vertex).concat();
        format!("facet normal 0 0 0\r\n\touter loop\r\n{corners}\tendloop\r\nendfacet\r\n")
    }));
    format!("solid ball\r\n{facets}endsolid ball\r\n")
}

/// An ellipsoid with radii of 3, 2 and 2 along glTF's y, z and x: one half of a unit sphere, placed
/// twice under a node that stretches and turns it. Returns the document and its buffer.
fn gltf(uri: impl Fn(&[u8]) -> Value) -> (Value, Vec<u8>) {
    let mut half = globe([24, 12], |at| at);
    half.faces.truncate(24 * 6);
    let triangles =
        (half.faces.iter()).flat_map(|face| [0, 1, 2, 0, 2, 3].map(|at| face[at] as u16));
    // Each position is followed by a normal.
    let mut buffer = floats(half.vertices.iter().flat_map(|&at| [at.into(), Vec3::x()]));
    let (split, quarter) = (buffer.len(), 0.5f64.sqrt());
    buffer.extend(triangles.flat_map(u16::to_le_bytes));
    let document = json!({
        "asset": { "version": "2.0" },
        "scenes": [{ "nodes": [0] }],
        "nodes": [
            { "children": [1, 2], "translation": [0, 5, 1], "rotation": [0, 0, quarter, quarter], "scale": [3, 2, 2] },
            { "mesh": 0 },
            { "mesh": 0, "matrix": [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -1, 0, 0, 0, 0, 1] },
            { "mesh": 0, "scale": [50, 50, 50], "name": "not in the scene" },
        ],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 }, "indices": 1 }] }],
        "accessors": [
            { "bufferView": 0, "componentType": 5126, "count": half.vertices.len(), "type": "VEC3" },
            { "bufferView": 1, "componentType": 5123, "count": 6 * half.faces.len(), "type": "SCALAR" },
        ],
        "bufferViews": [
            { "buffer": 0, "byteLength": split, "byteStride": 24 },
            { "buffer": 0, "byteOffset": split, "byteLength": buffer.len() - split },
        ],
        "buffers": [{ "byteLength": buffer.len(), "uri": uri(&buffer) }],
    });
    (document, buffer)
}

fn embedded_gltf() -> Value {
    let uri = |bytes: &[u8]| {
        format!(
            "data:application/gltf-buffer;base64,{}",
            BASE64_STANDARD.encode(bytes)
        )
    };
    gltf(|bytes| uri(bytes).into()).0
}

fn glb() -> Vec<u8> {
    let (document, buffer) = gltf(|_| Value::Null);
    let (text, word) = (document.to_string(), |size: usize| {
        (size as u32).to_le_bytes()
    });
    let head = [
        *b"glTF",
        word(2),
        word(28 + text.len() + buffer.len()),
        word(text.len()),
        *b"JSON",
    ];
    [
        head.as_flattened(),
        text.as_bytes(),
        &word(buffer.len()),
        b"BIN\0",
        &buffer,
    ]
    .concat()
}

fn ball(name: &str, contents: impl AsRef<[u8]>) -> kicklab::Result<Scene> {
    with_file("ball.mesh", name, contents)
}

fn surface(scene: &Scene) -> Surface {
    Surface::new(scene.settings().panels(), 2)
}

#[test]
fn the_football_is_a_truncated_icosahedron() {
    let mesh = Mesh::truncated_icosahedron();
    let with_sides = |sides| mesh.faces.iter().filter(|face| face.len() == sides).count();
    let counts = [
        mesh.vertices.len(),
        mesh.edges().len(),
        with_sides(5),
        with_sides(6),
    ];
    assert_eq!(counts, [60, 90, 12, 20]);
    for ends in mesh.edges() {
        let [from, to] = ends.map(|end| Vec3::from(mesh.vertices[end]));
        assert_near((from - to).norm(), 2.0, 1e-12);
    }
    let nodes = [0, 1, 2, 3].map(|level| Surface::new(mesh, level).nodes.len());
    assert_eq!(nodes, [92, 362, 1442, 5762]);
    assert_eq!(nodes, [0, 1, 2, 3].map(|level| mesh.node_count(level)));
}

#[test]
fn a_round_file_is_the_built_in_ball_however_it_was_modelled() {
    let turn = nalgebra::Rotation3::from_euler_angles(0.3, 0.5, 0.7);
    let mut moved = Mesh::truncated_icosahedron().clone();
    (moved.vertices.iter_mut())
        .for_each(|at| *at = (turn * Vec3::from(*at) * 40.0).add_scalar(7e3).into());
    moved
        .faces
        .iter_mut()
        .skip(3)
        .for_each(|face| face.reverse());
    let is_by_seam = |at: Vec3| at.abs().min() < 0.08;
    let grooved = globe([96, 48], |at| at * if is_by_seam(at) { 0.95 } else { 1.0 });
    let mut panels = globe([96, 48], |at| at);
    (panels.faces).retain(|face| !is_by_seam(panels.vertices[face[0]].into()));
    let bladder = globe([12, 6], |at| at * 0.5 + Vec3::x() * 0.3);
    let valve = globe([8, 4], |at| at * 0.08 + Vec3::y());
    let parts = joined(joined(globe([16, 8], |at| at), bladder), valve);
    let lumpy = globe([32, 16], |at| at * (1.0 + 0.009 * at.x * at.y));
    let built_in = Summary::of(&scene("impact", "ball.subdivisions=0")).unwrap();
    for (index, mesh) in [moved, grooved, panels, parts, lumpy].iter().enumerate() {
        let mut read = ball("ball.obj", obj(mesh)).unwrap();
        assert_mentions(read.notices().concat(), &["ball.obj", "sphere"]);
        assert_eq!(read.notices()[0].contains("gaps"), index == 2);
        read.set("ball.subdivisions", 0).unwrap();
        assert_eq!(Summary::of(&read).unwrap().end, built_in.end);
    }
}

#[test]
fn every_format_gives_the_same_oval() {
    let oval = globe([24, 12], |at| at.component_mul(&Vec3::new(2.0, 2.0, 3.0)));
    let folder = tempfile::tempdir().unwrap();
    let (document, buffer) = gltf(|_| "bäll%20data.bin".into());
    std::fs::write(folder.path().join("bäll data.bin"), buffer).unwrap();
    std::fs::write(folder.path().join("ball.gltf"), document.to_string()).unwrap();
    let mut beside = scene("impact", "");
    (beside.set("ball.mesh", folder.path().join("ball.gltf").to_str())).unwrap();
    for read in [
        ball("ball.obj", obj(&oval)),
        ball("ball.json", json!(oval).to_string()),
        ball("BALL.STL", binary_stl(&oval)),
        ball("ball.stl", text_stl(&oval)),
        ball("ball.gltf", embedded_gltf().to_string()),
        ball("ball.glb", glb()),
        Ok(beside),
    ] {
        for node in surface(&read.unwrap()).nodes {
            assert_near(
                node.component_mul(&Vec3::new(1.5, 1.5, 1.0)).norm(),
                1.0,
                2e-3,
            );
        }
    }
}

#[test]
fn a_solid_from_a_gltf_is_where_its_nodes_put_it_with_z_up() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("rock.glb"), glb()).unwrap();
    let text = r#"{"solids": [{"shape": "mesh", "mesh": "rock.glb", "position": [0, 0, 0]}]}"#;
    let read = Scene::parse(text, folder.path()).unwrap();
    let mesh = read.settings().solids[0].mesh.as_deref().unwrap();
    assert_eq!(mesh.faces.len(), 24 * 12 * 2);
    for &vertex in &mesh.vertices {
        let offset = Vec3::from(vertex) - Vec3::new(0.0, -1.0, 5.0);
        assert_near(
            offset.component_div(&Vec3::new(2.0, 2.0, 3.0)).norm(),
            1.0,
            1e-6,
        );
    }
}

#[test]
fn any_shape_gets_the_footballs_triangles_evenly_and_convex() {
    let turn = nalgebra::Rotation3::from_euler_angles(0.9, 0.4, 0.2);
    let egg =
        |at: Vec3| Vec3::new(at.x, at.y, 0.0) * (1.0 - 0.15 * at.z) + Vec3::z() * (1.4 * at.z);
    let waisted = |at: Vec3| at * (1.0 + 0.7 * at.z.powi(4));
    for mesh in [
        &globe([48, 24], |at| turn * egg(at)),
        &globe([48, 24], waisted),
        &globe([48, 24], |at| Vec3::new(at.x, 0.75 * at.y, at.z)),
        Mesh::american_football(),
    ] {
        let (laid, round) = (Surface::new(mesh, 2), Surface::sphere(2));
        assert!(laid.triangles == round.triangles && laid.panels == round.panels);
        assert_near(
            laid.nodes.iter().map(Vec3::norm).fold(0.0, f64::max),
            1.0,
            1e-12,
        );
        let area = |surface: &Surface, triangle: &[usize; 3]| {
            let [a, b, c] = triangle.map(|node| surface.nodes[node]);
            (b - a).cross(&(c - a)).norm()
        };
        let shares = (laid.triangles.iter()).map(|it| area(&laid, it) / area(round, it));
        let spread = shares.clone().fold(0.0, f64::max) / shares.fold(f64::MAX, f64::min);
        assert!(spread < 2.0, "{spread}");
        for (node, normal) in laid.nodes.iter().zip(laid.normals(&laid.nodes)) {
            assert!((laid.nodes.iter()).all(|other| (other - node).dot(&normal) < 1e-3));
        }
        let axis = laid.axis(|node| laid.nodes[node]);
        assert_near(axis.dot(&laid.spheroid.unwrap().axis), 1.0, 1e-6);
    }
    // An egg is 2/3 π a b² (2 + 0.4 k²) in volume, for a taper k; its farthest point is its sharp end.
    let laid = Surface::new(&globe([48, 24], egg), 3);
    let length = laid.nodes.iter().map(|at| 1.0 - at.z).fold(0.0, f64::max);
    let volume = laid.volume(&laid.nodes) * (2.8 / length).powi(3);
    assert_near(volume / (2.0 / 3.0 * PI * 1.4 * 2.009), 1.0, 0.01);
}

#[test]
fn a_saved_scene_runs_its_mesh_bit_for_bit_and_a_version_1_scene_opens() {
    let oval = globe([200, 100], |at| Vec3::new(1.3 * at.x, at.y, at.z));
    let read = ball("ball.stl", binary_stl(&oval)).unwrap();
    let saved = read.to_json().to_string();
    assert!(saved.len() < 100_000);
    let again = Scene::parse(&saved, "".as_ref()).unwrap();
    assert_eq!(surface(&again), surface(&read));
    // It was subdivided out to the sphere through its corners.
    let tetrahedron = r#"{"version": 1, "ball": {"mesh": {"vertices": [[1,1,1],[1,-1,-1],[-1,1,-1],[-1,-1,1]],
        "faces": [[0,1,2],[0,3,1],[0,2,3],[1,3,2]]}}}"#;
    let old = Scene::parse(tetrahedron, "".as_ref()).unwrap();
    assert_eq!(&surface(&old), Surface::sphere(2));
}

#[test]
fn a_shape_that_is_no_ball_is_refused_with_the_cause() {
    let refusal = |mesh: &Mesh| Outline::of(mesh).unwrap_err();
    let mut half = globe([24, 12], |at| at);
    half.faces.truncate(24 * 6);
    assert_mentions(
        refusal(&half),
        &["hole", "(0.000, 0.000, -", "open edge from"],
    );
    let mut football = Mesh::truncated_icosahedron().clone();
    football.faces.remove(0);
    assert_mentions(refusal(&football), &["hole", "open edge from"]);
    football.faces[0][0] = 60;
    assert_mentions(refusal(&football), &["face 0", "60 vertices"]);
    football.faces.clear();
    assert_mentions(refusal(&football), &["no face"]);
    let torus = grid([32, 16], |u, v| {
        let ((y, x), (z, out)) = ((TAU * (u % 1.0)).sin_cos(), (TAU * (v % 1.0)).sin_cos());
        Vec3::new(x, y, 0.0) * (1.0 + 0.6 * out) + Vec3::z() * (0.6 * z)
    });
    assert_mentions(refusal(&torus), &["no ball", "ring"]);
    let plate = grid([4, 4], |u, v| {
        Vec3::new(100.0 * u - 50.0, 60.0 * v - 30.0, -1.0)
    });
    assert_mentions(refusal(&plate), &["no ball", "flat"]);
    let pitch = joined(plate, globe([16, 8], |at| at));
    assert_mentions(refusal(&pitch), &["flat", "ball alone"]);
    let star = globe([96, 48], |at| at * (1.0 + 0.3 * (12.0 * at.z).cos()));
    assert_mentions(refusal(&star), &["no ball", "convex"]);
}

#[test]
fn a_broken_or_compressed_file_is_refused_with_the_mend() {
    let changed = |pointer: &str, value: Value| {
        let mut document = embedded_gltf();
        document["extensionsRequired"] = json!([]);
        *document.pointer_mut(pointer).unwrap() = value;
        ball("ball.gltf", document.to_string()).unwrap_err()
    };
    let draco = json!(["KHR_draco_mesh_compression"]);
    assert_mentions(
        changed("/extensionsRequired", draco),
        &["Draco", "without compression"],
    );
    assert_mentions(
        changed("/buffers/0/uri", json!("gone.bin")),
        &["gone.bin", "beside it"],
    );
    assert_mentions(
        changed("/nodes/0/children/1", json!(0)),
        &["node 0", "twice"],
    );
    assert_mentions(
        changed("/accessors/0/count", json!(u64::MAX)),
        &["accessor 0", "past the end"],
    );
    assert_mentions(changed("/accessors/0/count", json!(3)), &["vertex 3 of 3"]);
    let sphere = globe([6, 4], |at| at);
    let files = [
        ("a.glb", glb()),
        ("a.stl", binary_stl(&sphere)),
        ("a.stl", text_stl(&sphere).into()),
    ];
    for (name, bytes) in files {
        for kept in (0..bytes.len() - 20).step_by(bytes.len() / 40) {
            assert_mentions(
                ball(name, &bytes[..kept]).unwrap_err(),
                &[name, "export it again"],
            );
        }
    }
    let commas = text_stl(&sphere).replace('.', ",");
    assert_mentions(
        ball("a.stl", commas).unwrap_err(),
        &["line", "decimal points"],
    );
    assert_mentions(ball("ball.fbx", "").unwrap_err(), &[".stl", ".glb"]);
}
