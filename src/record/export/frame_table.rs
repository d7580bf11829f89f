//! Frames as a table: a row for each. A column never moves, so new ones go at the end.

use std::io::{self, Write};

use super::{Exporter, Extras, Snapshot};
use crate::Simulation;
use crate::record::Column;
use crate::record::columns::{FIRST_COLUMNS, MOTION_COLUMNS};
use crate::record::table::{Cell, Field, Table};

/// Which columns there are.
pub struct Layout {
    pub fields: Vec<Field>,
    /// Those that any run has.
    columns: Vec<&'static Column>,
    /// The most in any run.
    others: usize,
    has_points: bool,
}

impl Layout {
    /// Points are written for one run alone.
    pub fn new(runs: &[Simulation], extras: &Extras, is_labelled: bool, points: bool) -> Self {
        let frames = Vec::from_iter(runs.iter().map(|run| run.model().frame(run.state())));
        let columns: Vec<_> = FIRST_COLUMNS
            .iter()
            .filter(|column| frames.iter().any(|frame| (column.read)(frame).is_some()))
            .collect();
        let others = (runs.iter().map(|run| run.model().balls().len() - 1).max()).unwrap_or(0);
        let mut fields: Vec<Field> = columns
            .iter()
            .map(|column| Field::Number(column.name.into(), column.unit))
            .collect();
        fields.extend(is_labelled.then(|| Field::Text("run".into())));
        fields.extend((1..=others).flat_map(|ball| {
            MOTION_COLUMNS.iter().map(move |column| {
                Field::Number(format!("ball{ball}_{}", column.name), column.unit)
            })
        }));
        let has_points = points && runs.len() == 1;
        let pose = has_points.then(|| runs[0].model().pose(runs[0].state()));
        let group = |noun: String, count: usize| (count > 0).then_some(Field::Points(noun, count));
        if let Some(pose) = &pose {
            fields.extend(group("node".into(), pose.balls[0].nodes.len()));
            fields.extend(group("knot".into(), pose.knots.len()));
        }
        let headers = extras.headers().into_iter();
        fields.extend(headers.map(|(name, unit)| Field::Number(name, unit)));
        let balls = (pose.iter()).flat_map(|pose| pose.balls.iter().enumerate().skip(1));
        fields.extend(
            balls.filter_map(|(ball, pose)| group(format!("ball{ball}_node"), pose.nodes.len())),
        );
        Self {
            fields,
            columns,
            others,
            has_points,
        }
    }

    /// One row.
    pub fn cells<'a>(&'a self, snapshot: &'a Snapshot) -> impl Iterator<Item = Cell<'a>> {
        let own = (self.columns.iter()).map(|column| Cell::from((column.read)(snapshot.frame)));
        let others = (snapshot.state.others())
            .flat_map(|ball| ball.position.iter().chain(&ball.velocity).chain(&ball.spin))
            .map(|&number| Cell::from(Some(number)))
            .chain(std::iter::repeat(Cell::Empty));
        let pose = self.has_points.then(|| snapshot.pose()).into_iter();
        let group = |points: &'a Vec<_>| (!points.is_empty()).then_some(Cell::Points(points));
        let first_points = (pose.clone()).flat_map(|pose| [&pose.balls[0].nodes, &pose.knots]);
        let other_nodes = pose.flat_map(|pose| pose.balls[1..].iter().map(|ball| &ball.nodes));
        own.chain(snapshot.label.map(Cell::Text))
            .chain(others.take(self.others * MOTION_COLUMNS.len()))
            .chain(first_points.filter_map(group))
            .chain(snapshot.extras.numbers(snapshot).map(Cell::from))
            .chain(other_nodes.filter_map(group))
    }
}

pub struct FrameTable {
    table: Table,
    layout: Layout,
}

impl FrameTable {
    /// `None` unless `extension` is a table's.
    pub fn new(extension: &str, layout: Layout) -> Option<Self> {
        Some(Self {
            table: Table::new(extension, &layout.fields)?,
            layout,
        })
    }
}

impl Exporter for FrameTable {
    fn frame(&mut self, out: &mut dyn Write, snapshot: &Snapshot) -> io::Result<()> {
        self.table.row(out, self.layout.cells(snapshot))
    }

    fn end(&mut self, out: &mut dyn Write) -> io::Result<()> {
        self.table.end(out)
    }
}
