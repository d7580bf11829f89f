//! Frames as a table: a row for each.

use std::io::{self, Write};

use super::{Exporter, Shot};
use crate::Simulation;
use crate::record::table::{Cell, Field, Table};
use crate::record::{COLUMNS, Column};

/// What is written of each of the other balls: its position, velocity and spin.
static OTHER_COLUMNS: &[Column] = COLUMNS.split_at(1).1.split_at(9).0;

pub struct FrameTable {
    table: Table,
    /// Those that any run has.
    columns: Vec<&'static Column>,
    /// The most in any run.
    others: usize,
    has_points: bool,
}

impl FrameTable {
    /// `None` unless `extension` is a table's. Points are written for one run alone.
    pub fn new(
        extension: &str,
        runs: &[Simulation],
        is_labelled: bool,
        points: bool,
    ) -> Option<Self> {
        let frames: Vec<_> = runs
            .iter()
            .map(|run| run.model().frame(run.state()))
            .collect();
        let columns: Vec<_> = COLUMNS
            .iter()
            .filter(|column| frames.iter().any(|frame| (column.read)(frame).is_some()))
            .collect();
        let others = runs
            .iter()
            .map(|run| run.model().balls().len() - 1)
            .max()
            .unwrap_or(0);
        let mut fields: Vec<Field> = columns
            .iter()
            .map(|column| Field::Number(column.name.into(), column.unit))
            .collect();
        fields.extend(is_labelled.then(|| Field::Text("run".into())));
        fields.extend((1..=others).flat_map(|ball| {
            OTHER_COLUMNS.iter().map(move |column| {
                Field::Number(format!("ball{ball}_{}", column.name), column.unit)
            })
        }));
        let has_points = points && runs.len() == 1;
        if has_points {
            let pose = runs[0].model().pose(runs[0].state());
            let groups = [
                ("node", pose.balls[0].nodes.len()),
                ("knot", pose.knots.len()),
            ];
            fields.extend(
                groups
                    .into_iter()
                    .filter(|(_, count)| *count > 0)
                    .map(|(noun, count)| Field::Points(noun, count)),
            );
        }
        Some(Self {
            table: Table::new(extension, &fields)?,
            columns,
            others,
            has_points,
        })
    }
}

impl Exporter for FrameTable {
    fn frame(&mut self, out: &mut dyn Write, shot: &Shot) -> io::Result<()> {
        let own = self
            .columns
            .iter()
            .map(|column| Cell::from((column.read)(shot.frame)));
        let others = shot
            .state
            .others()
            .flat_map(|ball| ball.position.iter().chain(&ball.velocity).chain(&ball.spin));
        let others = others
            .map(|&number| Cell::from(Some(number)))
            .chain(std::iter::repeat(Cell::Empty));
        let groups = self
            .has_points
            .then(|| [&shot.pose().balls[0].nodes, &shot.pose().knots]);
        let points = groups
            .into_iter()
            .flatten()
            .filter(|points| !points.is_empty())
            .map(|points| Cell::Points(points));
        self.table.row(
            out,
            own.chain(shot.label.map(Cell::Text))
                .chain(others.take(self.others * OTHER_COLUMNS.len()))
                .chain(points),
        )
    }

    fn end(&mut self, out: &mut dyn Write) -> io::Result<()> {
        self.table.end(out)
    }
}
