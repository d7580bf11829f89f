//! Reads a ball's or a solid's mesh.

mod gltf;
mod gltf_buffers;
mod obj;
mod stl;

use std::path::Path;

use serde_json::Value;

use super::file;
use crate::Result;
use crate::error::bad_input;
use crate::mesh::{Mesh, Outline};

const JSON_FORM: &str = r#"write {"vertices": [[x, y, z], ...], "faces": [[0, 1, 2], ...]}"#;

/// The most triangles that a solid may have.
const SOLID_TRIANGLES: usize = 200_000;

/// A solid's mesh, from the file at `path` or else from `value`. It is used as it stands.
pub fn of_solid(path: Option<&Path>, value: Value) -> Result<Mesh> {
    let mesh = path.map_or_else(|| from_json(value), read)?;
    mesh.check(SOLID_TRIANGLES).map(|()| mesh)
}

/// The same for a ball, with a notice of what was made of it. Of a file only the shape is kept, as
/// a small mesh; one that is in a scene stays as it is, so that the scene runs as it did.
pub fn of_ball(path: Option<&Path>, value: Value) -> Result<(Mesh, Option<String>)> {
    let Some(path) = path else {
        let mesh = from_json(value)?;
        let outline = Outline::of(&mesh)?;
        return Ok((mesh, outline.is_rough().then(|| outline.to_string())));
    };
    let outline = Outline::fit(&read(path)?)?;
    let mesh = outline.mesh();
    Outline::of(&mesh).map(|_| (mesh, Some(outline.to_string())))
}

fn read(path: &Path) -> Result<Mesh> {
    let text = || file::read(path, file::DATA_LIMIT);
    let bytes = || file::read_bytes(path, file::DATA_LIMIT);
    match file::extension(path).as_str() {
        "json" => {
            serde_json::from_str(&text()?).map_err(|error| bad_input!("{error}; {JSON_FORM}"))
        }
        "obj" => obj::parse(&text()?),
        "stl" => stl::parse(&bytes()?),
        "glb" | "gltf" => gltf::parse(&bytes()?, path.parent().unwrap_or(path)),
        _ => Err(bad_input!(
            "a mesh is an .obj, .stl, .glb, .gltf or .json file; export it as one"
        )),
    }
}

fn from_json(value: Value) -> Result<Mesh> {
    serde_json::from_value(value).map_err(|error| bad_input!("{error}; {JSON_FORM}"))
}
