//! Reads a ball's or a solid's mesh from JSON or OBJ.

use std::path::Path;

use serde_json::Value;

use super::file;
use crate::error::bad_input;
use crate::mesh::Mesh;
use crate::{Result, Vec3};

const JSON_FORM: &str = r#"write {"vertices": [[x, y, z], ...], "faces": [[0, 1, 2], ...]}"#;

/// The most triangles that a solid may have.
const MAX_TRIANGLES: usize = 200_000;

pub fn read(path: &Path) -> Result<Mesh> {
    let text = || file::read(path, file::DATA_LIMIT);
    match path
        .extension()
        .map(|extension| extension.to_ascii_lowercase())
    {
        Some(extension) if extension == "json" => {
            serde_json::from_str(&text()?).map_err(|error| bad_input!("{error}; {JSON_FORM}"))
        }
        Some(extension) if extension == "obj" => from_obj(&text()?),
        _ => Err(bad_input!(
            "a mesh is a .json or an .obj file; export it as one"
        )),
    }
}

pub fn from_json(value: Value) -> Result<Mesh> {
    serde_json::from_value(value).map_err(|error| bad_input!("{error}; {JSON_FORM}"))
}

/// Checks a solid's mesh, which is used as it stands and may be open.
pub fn check_solid(mesh: &Mesh) -> Result<()> {
    let triangles: usize = mesh
        .faces
        .iter()
        .map(|face| face.len().saturating_sub(2))
        .sum();
    if triangles > MAX_TRIANGLES {
        return Err(bad_input!(
            "{triangles} triangles are past the limit of {MAX_TRIANGLES}; simplify the mesh"
        ));
    }
    if let Some(place) = mesh
        .vertices
        .iter()
        .position(|vertex| !vertex.iter().all(|part| part.is_finite()))
    {
        return Err(bad_input!(
            "vertex {place} is not finite; export the mesh again"
        ));
    }
    let count = mesh.vertices.len();
    if let Some(place) = mesh
        .faces
        .iter()
        .position(|face| face.len() < 3 || face.iter().any(|&index| index >= count))
    {
        return Err(bad_input!(
            "face {place} needs three or more of the {count} vertices, counted from 0; {JSON_FORM}"
        ));
    }
    let has_area = |face: &Vec<usize>| {
        let edge =
            |index: usize| Vec3::from(mesh.vertices[index]) - Vec3::from(mesh.vertices[face[0]]);
        face[1..]
            .windows(2)
            .any(|pair| edge(pair[0]).cross(&edge(pair[1])).norm() > 0.0)
    };
    if !mesh.faces.iter().any(has_area) {
        return Err(bad_input!(
            "the mesh has no face with any area; {JSON_FORM}"
        ));
    }
    Ok(())
}

/// Objects and groups, which often hold a panel each, are joined into one mesh.
fn from_obj(text: &str) -> Result<Mesh> {
    let options = tobj::LoadOptions {
        ignore_points: true,
        ignore_lines: true,
        ..Default::default()
    };
    let (objects, _) =
        tobj::load_obj_buf(&mut text.replace('\r', "\n").as_bytes(), &options, |_| {
            Ok(Default::default())
        })
        .map_err(|error| bad_input!("broken OBJ: {error}; export it again"))?;
    let mut mesh = Mesh {
        vertices: Vec::new(),
        faces: Vec::new(),
    };
    for tobj::Model { mesh: object, .. } in objects {
        let first = mesh.vertices.len();
        mesh.vertices.extend(object.positions.as_chunks::<3>().0);
        let mut corners = object
            .indices
            .iter()
            .map(|&index| first + index as usize)
            .peekable();
        // There are no arities when every face is a triangle.
        let mut arities = object.face_arities.iter();
        while corners.peek().is_some() {
            mesh.faces.push(
                corners
                    .by_ref()
                    .take(*arities.next().unwrap_or(&3) as usize)
                    .collect(),
            );
        }
    }
    Ok(mesh)
}
