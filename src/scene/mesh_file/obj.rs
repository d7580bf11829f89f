//! Wavefront OBJ.

use crate::Result;
use crate::error::bad_input;
use crate::mesh::Mesh;

/// Objects and groups, which often hold a panel each, are joined into one mesh.
pub fn parse(text: &str) -> Result<Mesh> {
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
    let mut mesh = Mesh::default();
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
