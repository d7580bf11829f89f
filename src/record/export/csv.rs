//! Frames as CSV: one header row, and a row for each frame.

use std::io::{self, Write};

use super::{Exporter, Points};
use crate::physics::Frame;
use crate::record::columns::values;
use crate::scene::AXES;

#[derive(Default)]
pub struct Csv {
    has_header: bool,
}

impl Exporter for Csv {
    fn frame(
        &mut self,
        out: &mut dyn Write,
        frame: &Frame,
        points: Option<&Points>,
    ) -> io::Result<()> {
        let groups = || {
            points
                .into_iter()
                .flat_map(|points| [("node", &points.nodes), ("knot", &points.knots)])
        };
        let mut writer = csv::Writer::from_writer(Vec::new());
        if !std::mem::replace(&mut self.has_header, true) {
            let of_points = groups().flat_map(|(noun, points)| {
                (0..points.len())
                    .flat_map(move |index| AXES.map(|axis| format!("{noun}{index}_{axis}")))
            });
            writer.write_record(
                values(frame)
                    .map(|(name, _)| name.to_owned())
                    .chain(of_points),
            )?;
        }
        let of_points = groups().flat_map(|(_, points)| points.iter().flatten().copied());
        writer.serialize(
            values(frame)
                .map(|(_, value)| value)
                .chain(of_points)
                .collect::<Vec<f64>>(),
        )?;
        out.write_all(
            &writer
                .into_inner()
                .map_err(csv::IntoInnerError::into_error)?,
        )
    }
}
