//! Tables and numbers for people to read.

use kicklab::Vec3;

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

/// With `decimals` places, and no sign on a zero.
pub fn fixed(value: f64, decimals: usize) -> String {
    let scale = 10f64.powi(decimals as i32);
    format!("{:.decimals$}", (value * scale).round() / scale + 0.0)
}

/// To four figures, but to no more than six places.
pub fn figures(value: f64) -> String {
    fixed(
        value,
        (3.0 - value.abs().log10().floor()).clamp(0.0, 6.0) as usize,
    )
}

pub fn point(point: Vec3) -> String {
    format!(
        "{:>7} {:>7} {:>6}",
        fixed(point.x, 3),
        fixed(point.y, 3),
        fixed(point.z, 3)
    )
}
