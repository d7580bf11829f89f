//! glTF 2.0, as `.gltf` or `.glb`: the triangles of its scene, where their nodes put them.

use std::collections::HashMap;
use std::path::Path;

use nalgebra::{Matrix4, Quaternion, UnitQuaternion};
use serde::Deserialize;

use super::gltf_buffers::{Buffers, Storage, broken, item};
use crate::error::bad_input;
use crate::mesh::{MAX_TRIANGLES, Mesh};
use crate::scene::file::text_of;
use crate::{Result, Vec3};

/// The extensions that keep the geometry in a form of their own, and their usual names.
const COMPRESSIONS: [(&str, &str); 3] = [
    ("KHR_draco_mesh_compression", "Draco"),
    ("EXT_meshopt_compression", "meshopt"),
    ("KHR_meshopt_compression", "meshopt"),
];
/// A primitive's modes. Those below are points and lines.
const TRIANGLES: u32 = 4;
const STRIP: u32 = 5;
const FAN: u32 = 6;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Document {
    extensions_required: Vec<String>,
    scene: usize,
    scenes: Vec<Roots>,
    nodes: Vec<Node>,
    meshes: Vec<Primitives>,
    #[serde(flatten)]
    storage: Storage,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Roots {
    nodes: Vec<usize>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Node {
    children: Vec<usize>,
    mesh: Option<usize>,
    matrix: Option<[f64; 16]>,
    translation: [f64; 3],
    rotation: Option<[f64; 4]>,
    scale: Option<[f64; 3]>,
}

#[derive(Deserialize)]
struct Primitives {
    primitives: Vec<Primitive>,
}

#[derive(Deserialize)]
struct Primitive {
    attributes: HashMap<String, usize>,
    indices: Option<usize>,
    mode: Option<u32>,
}

impl Node {
    fn transform(&self) -> Matrix4<f64> {
        if let Some(columns) = &self.matrix {
            return Matrix4::from_column_slice(columns);
        }
        let turn =
            (self.rotation).map(|parts| UnitQuaternion::new_normalize(Quaternion::from(parts)));
        Matrix4::new_translation(&self.translation.into())
            * turn.unwrap_or_default().to_homogeneous()
            * Matrix4::new_nonuniform_scaling(&self.scale.unwrap_or([1.0; 3]).into())
    }
}

/// Buffers that are files of their own are sought in `folder`.
pub fn parse(bytes: &[u8], folder: &Path) -> Result<Mesh> {
    let (json, binary) = match bytes.strip_prefix(b"glTF") {
        Some(rest) => chunks(rest).ok_or_else(|| broken("it is cut short, or not of version 2"))?,
        None => (bytes, &[][..]),
    };
    let document: Document = serde_json::from_str(&text_of(json)).map_err(broken)?;
    for (extension, name) in COMPRESSIONS {
        if document
            .extensions_required
            .iter()
            .any(|it| it == extension)
        {
            return Err(bad_input!(
                "its geometry is compressed with {name} ({extension}); export it without compression"
            ));
        }
    }
    let mut buffers = Buffers::new(&document.storage, binary, folder);
    let mut mesh = Mesh::default();
    for (index, transform) in document.placed_meshes()? {
        for primitive in &item(&document.meshes, index, "mesh")?.primitives {
            primitive.add_to(&mut mesh, &transform, &mut buffers)?;
            if mesh.faces.len().max(mesh.vertices.len() / 3) > MAX_TRIANGLES {
                return Err(bad_input!(
                    "the mesh is past the limit of {MAX_TRIANGLES} triangles; simplify it"
                ));
            }
        }
    }
    Ok(mesh)
}

/// The JSON and the binary chunk of a `.glb`, from what follows its first four bytes.
fn chunks(bytes: &[u8]) -> Option<(&[u8], &[u8])> {
    fn chunk(bytes: &[u8]) -> Option<(&[u8], &[u8])> {
        let length = u32::from_le_bytes(*bytes.first_chunk()?);
        bytes.get(8..)?.split_at_checked(length as usize)
    }
    let (json, rest) = chunk(bytes.strip_prefix(&2u32.to_le_bytes())?.get(4..)?)?;
    Some((
        json,
        if rest.is_empty() {
            rest
        } else {
            chunk(rest)?.0
        },
    ))
}

impl Document {
    /// Each mesh of the scene, with its transform. A file with no scene is a library of meshes.
    fn placed_meshes(&self) -> Result<Vec<(usize, Matrix4<f64>)>> {
        if self.scenes.is_empty() {
            return Ok(Vec::from_iter(
                (0..self.meshes.len()).map(|mesh| (mesh, Matrix4::identity())),
            ));
        }
        let roots = &item(&self.scenes, self.scene, "scene")?.nodes;
        let mut pending = Vec::from_iter(roots.iter().map(|&root| (root, Matrix4::identity())));
        let (mut placed, mut is_seen) = (Vec::new(), vec![false; self.nodes.len()]);
        while let Some((index, parent)) = pending.pop() {
            let node = item(&self.nodes, index, "node")?;
            if std::mem::replace(&mut is_seen[index], true) {
                return Err(broken(format!("node {index} is in the scene twice")));
            }
            let transform = parent * node.transform();
            placed.extend(node.mesh.map(|mesh| (mesh, transform)));
            pending.extend(node.children.iter().map(|&child| (child, transform)));
        }
        Ok(placed)
    }
}

impl Primitive {
    fn add_to(
        &self,
        mesh: &mut Mesh,
        transform: &Matrix4<f64>,
        buffers: &mut Buffers,
    ) -> Result<()> {
        let mode = self.mode.unwrap_or(TRIANGLES);
        let (Some(&positions), TRIANGLES..=FAN) = (self.attributes.get("POSITION"), mode) else {
            return Ok(());
        };
        let (first, points) = (mesh.vertices.len(), buffers.read::<3>(positions)?);
        let corners: Vec<usize> = match self.indices {
            Some(indices) => Vec::from_iter(buffers.read(indices)?.iter().map(|&[at]| at as usize)),
            None => (0..points.len()).collect(),
        };
        if let Some(corner) = corners.iter().find(|&&corner| corner >= points.len()) {
            return Err(broken(format!(
                "a face uses vertex {corner} of {}",
                points.len()
            )));
        }
        mesh.vertices.extend(points.into_iter().map(|point| {
            let at = transform * Vec3::from(point).push(1.0);
            // glTF has y up.
            [at.x, -at.z, at.y]
        }));
        let is_mirrored = transform.determinant() < 0.0;
        let stride = if mode == TRIANGLES { 3 } else { 1 };
        for (index, &[a, b, c]) in corners.array_windows().step_by(stride).enumerate() {
            let a = if mode == FAN { corners[0] } else { a };
            let is_reversed = is_mirrored != (mode == STRIP && index % 2 == 1);
            let face = if is_reversed { [a, c, b] } else { [a, b, c] };
            mesh.faces.push(face.map(|corner| first + corner).into());
        }
        Ok(())
    }
}
