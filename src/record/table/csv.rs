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
    cells.into_iter().for_each(|cell| push_cell(text, cell));
    end_row(text);
}

/// Adds one cell of a line, with a comma.
#[inline(always)]
pub fn push_cell(text: &mut Vec<u8>, cell: Cell) {
    match cell {
        Cell::Number(number) => push_number(text, number),
        Cell::Text(words) => push_words(text, words),
        Cell::Points(points) => (points.iter().flatten()).for_each(|&x| push_number(text, x)),
        Cell::Empty => text.push(b','),
    }
}

/// Ends the line, in place of its last comma.
pub fn end_row(text: &mut Vec<u8>) {
    text.pop();
    text.push(b'\n');
}

fn push_words(text: &mut Vec<u8>, words: &str) {
    if words.contains([',', '"', '\n', '\r']) {
        let escaped = words.replace('"', "\"\"").replace(['\n', '\r'], " ");
        text.extend_from_slice(format!("\"{escaped}\"").as_bytes());
    } else {
        text.extend_from_slice(words.as_bytes());
    }
    text.push(b',');
}

/// Adds the fewest digits that read back as `number`. One of up to six places needs no search for
/// them, and takes half as long.
#[inline]
fn push_number(text: &mut Vec<u8>, number: f64) {
    let millionths = (number.abs() * 1e6 + 0.5) as u32;
    if millionths < 1_000_000_000 && f64::from(millionths) / 1e6 == number.abs() {
        if number.is_sign_negative() {
            text.push(b'-');
        }
        push_millionths(text, millionths);
    } else {
        text.extend_from_slice(zmij::Buffer::new().format(number).as_bytes());
    }
    text.push(b',');
}

/// The digits of 000 to 999, from the low byte up.
static TRIPLES: [u32; 1000] = {
    let (mut triples, mut n) = ([0; 1000], 0);
    while n < 1000 {
        triples[n as usize] = (n / 100) | (n / 10 % 10) << 8 | (n % 10) << 16;
        n += 1;
    }
    triples
};

/// It has no branch, as the digits of a sweep's numbers cannot be foreseen.
#[inline]
fn push_millionths(text: &mut Vec<u8>, millionths: u32) {
    const ZEROS: u64 = u64::from_le_bytes([b'0'; 8]);
    let three = |unit: u32| u64::from(TRIPLES[(millionths / unit % 1000) as usize]);
    let (whole, fraction) = (three(1_000_000), three(1000) | three(1) << 24);
    // A digit stays on each side of the point.
    let leading = (whole | 1 << 16).trailing_zeros() / 8;
    let places = 8 - (fraction | 1).leading_zeros() / 8;
    let digits = u128::from((whole | ZEROS) & 0xff_ffff)
        | u128::from(b'.') << 24
        | u128::from(fraction | ZEROS) << 32;
    let end = text.len() + (4 - leading + places) as usize;
    text.extend_from_slice(&(digits >> (8 * leading)).to_le_bytes());
    text.truncate(end);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_has_the_fewest_digits_that_read_back_as_it() {
        let decimals = (0..1_200_000_000u32)
            .step_by(99_990)
            .map(|n| f64::from(n) / 1e6);
        let others = [0.1 + 0.2, 1e-4, 0.25, 7.0, 100.0, 999.999_999, 1e3, 5e9];
        for number in decimals.chain(others).flat_map(|number| [number, -number]) {
            let mut text = Vec::new();
            push_row(&mut text, [Cell::Number(number)]);
            assert_eq!(String::from_utf8(text).unwrap(), format!("{number:?}\n"));
        }
    }
}
