//! Tables for people to read.

use crate::Vec3;
pub use crate::record::{figures, fixed};

/// Lines up `rows` under `header`.
pub fn table(header: &[&str], rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let rows: Vec<Vec<String>> = [header.iter().map(|&name| name.into()).collect()]
        .into_iter()
        .chain(rows)
        .collect();
    let width = |column: usize| {
        rows.iter()
            .map(|row| row[column].chars().count())
            .max()
            .unwrap_or(0)
    };
    let widths: Vec<usize> = (0..header.len()).map(width).collect();
    let line = |row: &Vec<String>| {
        let cells = row
            .iter()
            .zip(&widths)
            .map(|(cell, width)| format!("{cell:width$}"));
        format!("{}\n", cells.collect::<Vec<_>>().join("  ").trim_end())
    };
    rows.iter().map(line).collect()
}

pub fn point(point: Vec3) -> String {
    format!(
        "{:>7} {:>7} {:>6}",
        fixed(point.x, 3),
        fixed(point.y, 3),
        fixed(point.z, 3)
    )
}
