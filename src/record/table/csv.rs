//! Rows as CSV.

use super::{Cell, Field};
use crate::scene::AXES;

pub fn header(fields: &[Field]) -> Vec<u8> {
    let names = |field: &Field| match field {
        Field::Number(name, _) | Field::Text(name) => vec![name.clone()],
        Field::Points(noun, count) => (0..*count)
            .flat_map(|index| AXES.map(|axis| format!("{noun}{index}_{axis}")))
            .collect(),
    };
    let names: Vec<String> = fields.iter().flat_map(names).collect();
    let mut text = Vec::new();
    push_row(&mut text, names.iter().map(|name| Cell::Text(name)));
    text
}

/// Adds one line to `text`. No text that a table holds starts with a name that a user gave,
/// so a spreadsheet never takes one for a formula.
pub fn push_row<'a>(text: &mut Vec<u8>, cells: impl IntoIterator<Item = Cell<'a>>) {
    let mut digits = zmij::Buffer::new();
    let mut push = |cell: &str| {
        if !cell.is_empty() {
            text.extend_from_slice(cell.as_bytes());
        }
        text.push(b',');
    };
    for cell in cells {
        match cell {
            Cell::Number(number) => push(digits.format(number)),
            Cell::Text(words) if words.contains([',', '"', '\n', '\r']) => push(&format!(
                "\"{}\"",
                words.replace('"', "\"\"").replace(['\n', '\r'], " ")
            )),
            Cell::Text(words) => push(words),
            Cell::Points(points) => points
                .iter()
                .flatten()
                .for_each(|&x| push(digits.format(x))),
            Cell::Empty => push(""),
        }
    }
    text.pop();
    text.push(b'\n');
}
