//! STL, binary or in text.

use crate::Result;
use crate::error::bad_input;
use crate::mesh::Mesh;
use crate::scene::file::text_of;

/// Bytes: the binary form's title with its count, and each of its triangles.
const HEADER: usize = 84;
const RECORD: usize = 50;

pub fn parse(bytes: &[u8]) -> Result<Mesh> {
    let count = bytes.get(HEADER - 4..).and_then(<[u8]>::first_chunk);
    let count = count.map(|count| u32::from_le_bytes(*count) as usize);
    // Many binary files begin with `solid` too. Text read as a count is far past any file's size.
    let records = count.and_then(|count| bytes[HEADER..].as_chunks::<RECORD>().0.get(..count));
    let vertices = match records {
        Some(records) => records.iter().flat_map(corners).collect(),
        None => from_text(&text_of(bytes))?,
    };
    let faces = (0..vertices.len() / 3).map(|at| vec![3 * at, 3 * at + 1, 3 * at + 2]);
    Ok(Mesh {
        faces: faces.collect(),
        vertices,
    })
}

/// They follow the normal.
fn corners(record: &[u8; RECORD]) -> [[f64; 3]; 3] {
    let numbers = record.as_chunks().0;
    [3, 6, 9].map(|at| [0, 1, 2].map(|axis| f32::from_le_bytes(numbers[at + axis]).into()))
}

fn from_text(text: &str) -> Result<Vec<[f64; 3]>> {
    let (mut vertices, mut has_ended) = (Vec::new(), false);
    for (index, line) in text.replace("\r\n", "\n").split(['\n', '\r']).enumerate() {
        let broken = |cause| bad_input!("broken STL: line {} {cause}; export it again", index + 1);
        let mut words = line.split_whitespace();
        match words.next().map(str::to_ascii_lowercase).as_deref() {
            Some("vertex") => {
                let numbers: Option<Vec<f64>> = words.map(|word| word.parse().ok()).collect();
                let point = numbers.and_then(|numbers| numbers.try_into().ok());
                vertices
                    .push(point.ok_or_else(|| broken("needs three numbers, with decimal points"))?);
                has_ended = false;
            }
            Some("endloop") if vertices.len() % 3 != 0 => {
                return Err(broken("ends a facet that is no triangle"));
            }
            Some("endsolid") => has_ended = true,
            _ => {}
        }
    }
    if !has_ended {
        return Err(bad_input!(
            "broken STL: it is cut short, or is no STL file; export it again"
        ));
    }
    Ok(vertices)
}
