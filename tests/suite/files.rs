//! Meshes, curves and scenes, as people save them.

use std::collections::HashMap;

use kicklab::mesh::{Mesh, Surface};
use kicklab::{Scene, Summary, Vec3};
use serde_json::json;

use crate::support::*;

/// The impact test with `key` set to a file that holds `contents`.
fn with_file(key: &str, name: &str, contents: impl AsRef<[u8]>) -> kicklab::Result<Scene> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    std::fs::write(&path, contents).unwrap();
    let mut scene = scene("impact", "");
    scene.set(key, path.to_str().unwrap()).map(|()| scene)
}

fn obj(mesh: &Mesh) -> String {
    let vertices = mesh
        .vertices
        .iter()
        .map(|[x, y, z]| format!("v {x} {y} {z}\n"));
    let faces = mesh.faces.iter().map(|face| {
        format!(
            "f {}\n",
            face.iter()
                .map(|vertex| (vertex + 1).to_string())
                .collect::<Vec<_>>()
                .join(" ")
        )
    });
    vertices.chain(faces).collect()
}

fn restitution(scene: &Scene) -> f64 {
    Summary::of(scene)
        .unwrap()
        .bounces()
        .next()
        .unwrap()
        .restitution
}

#[test]
fn the_football_is_a_truncated_icosahedron() {
    let mesh = Mesh::truncated_icosahedron();
    let mut sides = HashMap::new();
    mesh.faces
        .iter()
        .for_each(|face| *sides.entry(face.len()).or_insert(0) += 1);
    assert_eq!(
        (
            mesh.vertices.len(),
            mesh.edges().len(),
            sides[&5],
            sides[&6]
        ),
        (60, 90, 12, 20)
    );
    mesh.edges().iter().for_each(|&[a, b]| {
        assert_near(
            (Vec3::from(mesh.vertices[a]) - Vec3::from(mesh.vertices[b])).norm(),
            2.0,
            1e-12,
        )
    });
    assert_eq!(
        [0, 1, 2, 3].map(|level| Surface::new(mesh, level).nodes.len()),
        [92, 362, 1442, 5762]
    );
    assert_eq!(mesh.clone().repaired().unwrap(), (mesh.clone(), vec![]));
}

/// A turned mesh has no mirrors, so this also checks the octant layout against the plain one.
#[test]
fn a_mesh_in_any_size_place_and_attitude_is_the_same_ball() {
    let turn = nalgebra::Rotation3::from_euler_angles(0.3, 0.5, 0.7);
    let mut mesh = Mesh::truncated_icosahedron().clone();
    mesh.vertices
        .iter_mut()
        .for_each(|vertex| *vertex = (turn * Vec3::from(*vertex) * 40.0).add_scalar(7.0).into());
    let turned = scene(
        "impact",
        &format!(
            "launch.orientation_deg={}",
            json!([0.3, 0.5, 0.7].map(f64::to_degrees))
        ),
    );
    for (name, contents) in [
        ("ball.obj", obj(&mesh)),
        ("ball.json", json!(mesh).to_string()),
    ] {
        assert_near(
            restitution(&with_file("ball.mesh", name, contents).unwrap()),
            restitution(&turned),
            1e-3,
        );
    }
}

#[test]
fn inside_out_faces_are_turned_and_burst_seams_welded_with_a_notice() {
    let football = Mesh::truncated_icosahedron();
    let mut inside_out = football.clone();
    inside_out
        .faces
        .iter_mut()
        .skip(3)
        .for_each(|face| face.reverse());
    let mut burst = Mesh {
        vertices: Vec::new(),
        faces: Vec::new(),
    };
    for face in &football.faces {
        burst
            .faces
            .push((burst.vertices.len()..).take(face.len()).collect());
        burst
            .vertices
            .extend(face.iter().map(|&vertex| football.vertices[vertex]));
    }
    for (mesh, notice) in [(inside_out, "turned 29"), (burst, "welded 120")] {
        let mended = with_file("ball.mesh", "ball.obj", obj(&mesh)).unwrap();
        assert_mentions(mended.notices().concat(), &[notice]);
        assert_near(
            restitution(&mended),
            restitution(&scene("impact", "")),
            1e-3,
        );
    }
}

#[test]
fn a_mesh_that_cannot_hold_gas_is_refused() {
    let refusal = |change: fn(&mut Mesh)| {
        let mut mesh = Mesh::truncated_icosahedron().clone();
        change(&mut mesh);
        with_file("ball.mesh", "ball.json", json!(mesh).to_string()).unwrap_err()
    };
    let hole = &Mesh::truncated_icosahedron().faces[0];
    assert_mentions(
        refusal(|mesh| drop(mesh.faces.remove(0))),
        &["ball.json", "open edge", &format!("vertices {}", hole[0])],
    );
    assert_mentions(
        refusal(|mesh| mesh.faces.push(mesh.faces[0].clone())),
        &["3 faces meet"],
    );
    assert_mentions(refusal(|mesh| mesh.faces[0][0] = 60), &["vertex 60"]);
    assert_mentions(refusal(|mesh| mesh.faces.clear()), &["no faces"]);
}

#[test]
fn a_curve_reads_the_same_however_a_spreadsheet_saved_it() {
    for text in [
        "re,cd\n100000,0.5\n300000,0.2\n",
        "re,speed,cd\n[-],[m/s],[-]\n100000,7,0.5\n300000,21,0.2\n",
        "\u{feff}Tunnel run 3\r\n\r\nCd;Note;Reynolds number\r\n0,2;;300000\r\n;;\r\n0,5;first;1e5\r\n",
        "\"RE\"\t\"C_D\"\r100000\t .5\r300000\t0.2",
    ] {
        assert_eq!(
            with_file("aero.drag_curve", "drag.csv", text)
                .unwrap()
                .settings()
                .aero
                .drag_curve,
            [[1e5, 0.5], [3e5, 0.2]],
            "{text}"
        );
    }
    // A football at 10 m/s in air with a kinematic viscosity of 1.506e-5 m²/s.
    for text in [
        "speed_mps,cd\n10,0.5",
        "speed m/s,cd\n10,0.5",
        "Speed (km/h);Cd\n36;0,5",
        "speed,cd\nkm/h,-\n36,0.5",
    ] {
        let scene = with_file("aero.drag_curve", "drag.csv", text).unwrap();
        assert_near(
            scene.settings().aero.drag_curve[0][0],
            2.2 / 1.506e-5,
            200.0,
        );
    }
}

#[test]
fn an_ambiguous_curve_is_refused_with_its_line() {
    for (text, words) in [
        ("100000,0.5\n", &["header"][..]),
        ("speed,cd\nknots,-\n36,0.5\n", &["`knots`", "km/h"]),
        ("Re (10^5),cd\n3,0.5\n", &["`10^5`"]),
        ("re,cd,Cd\n100000,0.5,0.4\n", &["columns 2 and 3"]),
        ("re,cd\n\n100000,0,5\n", &["line 3", "decimal commas"]),
        ("re;cd\n100.000;0,5\n", &["line 2", "thousands"]),
        ("re,cd\n100000,0.5\n200000,n/a\n", &["line 3", "`n/a`"]),
        ("re,cd\n100000,0.5\n100000,0.4\n", &["lines 2 and 3"]),
    ] {
        assert_mentions(
            with_file("aero.drag_curve", "drag.csv", text).unwrap_err(),
            words,
        );
    }
}

#[test]
fn a_scene_from_windows_finds_its_files_beside_it() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("traînée 1.csv"), "re,cd\n100000,0.5\n").unwrap();
    let text = "\u{feff}{\r\n\"aero\": {\"drag_curve\": \"traînée 1.csv\"}\r\n}";
    for bytes in [
        text.as_bytes().to_vec(),
        text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ] {
        std::fs::write(folder.path().join("scene.json"), bytes).unwrap();
        assert_eq!(
            Scene::read(&folder.path().join("scene.json"))
                .unwrap()
                .settings()
                .aero
                .drag_curve,
            [[1e5, 0.5]]
        );
    }
}
