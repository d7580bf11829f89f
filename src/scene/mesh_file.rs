//! Reads a ball mesh from JSON or OBJ.

use std::path::Path;

use serde_json::Value;

use super::file;
use crate::Result;
use crate::error::bad_input;
use crate::mesh::Mesh;

const JSON_FORM: &str = r#"write {"vertices": [[x, y, z], ...], "faces": [[0, 1, 2], ...]}"#;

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
