//! A fit as an SVG: for each quantity, the measured points over the model, and their residuals.

use std::path::Path;

use super::{Fitted, Residual};
use crate::Result;
use crate::record::write_whole;
use crate::scene::AXES;

/// A panel's size, and the room round it.
const PANEL: [f64; 2] = [380.0, 160.0];
const MARGIN: [f64; 2] = [80.0, 50.0];

fn panel(column: usize, row: usize, title: &str, dots: &[[f64; 2]], line: &[[f64; 2]]) -> String {
    let ends = |axis: usize| {
        dots.iter()
            .chain(line)
            .fold([f64::INFINITY, f64::NEG_INFINITY], |[low, high], point| {
                [low.min(point[axis]), high.max(point[axis])]
            })
    };
    let ([left, right], [bottom, top], [width, height]) = (ends(0), ends(1), PANEL);
    let place = |[x, y]: &[f64; 2]| {
        [
            (x - left) / (right - left).max(1e-12) * width,
            (top - y) / (top - bottom).max(1e-12) * height,
        ]
    };
    let dots: String = dots
        .iter()
        .map(place)
        .map(|[x, y]| format!(r##"<circle cx="{x:.1}" cy="{y:.1}" r="2" fill="#d9480f"/>"##))
        .collect();
    let line: String = line
        .iter()
        .map(place)
        .map(|[x, y]| format!("{x:.1},{y:.1} "))
        .collect();
    let [x, y] = [(column, 0), (row, 1)]
        .map(|(index, axis)| MARGIN[axis] + index as f64 * (PANEL[axis] + MARGIN[axis]));
    format!(
        r##"<g transform="translate({x} {y})"><rect width="{width}" height="{height}" fill="none" stroke="#bbb"/>{dots}<polyline points="{line}" fill="none" stroke="#1864ab"/>
<text y="-8" font-weight="bold">{title}</text><text x="-6" y="10" text-anchor="end">{top:.4}</text><text x="-6" y="{height}" text-anchor="end">{bottom:.4}</text>
<text y="{height}" dy="14">{left:.3}</text><text x="{width}" y="{height}" dy="14" text-anchor="end">{right:.3}</text></g>
"##
    )
}

impl Fitted {
    /// The residuals of each quantity that was measured.
    pub fn by_quantity(&self) -> Vec<(&'static str, Vec<Residual>)> {
        let of = |name: &'static str| {
            (
                name,
                self.residuals
                    .iter()
                    .filter(|residual| residual.quantity == name)
                    .copied()
                    .collect::<Vec<_>>(),
            )
        };
        AXES.into_iter()
            .chain(crate::record::import::Impact::RESULTS)
            .chain([super::squeezes::FORCE])
            .map(of)
            .filter(|(_, residuals)| !residuals.is_empty())
            .collect()
    }

    /// Writes the plots as an SVG.
    ///
    /// # Errors
    /// A file that cannot be written.
    pub fn save_plot(&self, path: &Path) -> Result<()> {
        let quantities = self.by_quantity();
        write_whole(path, |out| {
            let [width, height] = [(2, 0), (quantities.len(), 1)]
                .map(|(count, axis)| MARGIN[axis] + count as f64 * (PANEL[axis] + MARGIN[axis]));
            writeln!(
                out,
                r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" font-family="sans-serif" font-size="12"><rect width="100%" height="100%" fill="white"/>"#
            )?;
            for (row, (name, residuals)) in quantities.iter().enumerate() {
                let series = |value: fn(&Residual) -> f64| {
                    residuals
                        .iter()
                        .map(|residual| [residual.at, value(residual)])
                        .collect::<Vec<_>>()
                };
                let along = residuals[0].along().to_lowercase();
                let against = match residuals[0].unit() {
                    "" => format!("against {along}"),
                    unit => format!("({unit}) against {along}"),
                };
                out.write_all(
                    panel(
                        0,
                        row,
                        &format!("{name} {against}: measured, and the model"),
                        &series(|one| one.measured),
                        &series(|one| one.model),
                    )
                    .as_bytes(),
                )?;
                out.write_all(
                    panel(
                        1,
                        row,
                        "measured less model",
                        &series(|one| one.measured - one.model),
                        &series(|_| 0.0),
                    )
                    .as_bytes(),
                )?;
            }
            writeln!(out, "</svg>")
        })
    }
}
