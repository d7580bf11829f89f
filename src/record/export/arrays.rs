//! A run's frame table in memory, column by column.

use super::frame_table::Layout;
use super::{Extras, Snapshot};
use crate::error::bad_input;
use crate::record::table::{Cell, Field};
use crate::record::{MOST_NUMBERS_IN_MEMORY, Progress};
use crate::{Result, Scene, Simulation, Summary};

/// What a table [export](super::Export) would hold.
#[derive(Debug, Clone, PartialEq)]
pub struct Arrays {
    /// Each column's header and numbers.
    pub columns: Vec<(String, Vec<f64>)>,
    /// For each of `node`, `knot`, `ball1_node` and so on: frame after frame, each point's x, y and z.
    pub points: Vec<(String, Vec<f64>)>,
    /// What the run came to.
    pub summary: Summary,
}

impl Arrays {
    /// Runs `scene`, and keeps its nodes and knots too if it `wants_points`.
    ///
    /// # Errors
    /// A run that fails or is cancelled, or whose frames would not fit in memory.
    pub fn of(scene: &Scene, wants_points: bool, progress: &Progress) -> Result<Self> {
        let mut runs = [Simulation::new(scene)?];
        let extras = Extras::of_each(&runs, progress)?.remove(0);
        let layout = Layout::new(&runs, &extras, false, wants_points);
        let width = |field: &Field| match field {
            Field::Points(_, count) => 3 * count,
            _ => 1,
        };
        let frames = runs[0].frame_count();
        let most = MOST_NUMBERS_IN_MEMORY / layout.fields.iter().map(width).sum::<usize>() as u64;
        if frames > most {
            return Err(bad_input!(
                "{frames} frames are past this scene's limit of {most} in memory; lower `export.fps` or `duration`, or export to a file"
            ));
        }
        let room = |field| Vec::with_capacity(frames as usize * width(field));
        let mut numbers: Vec<Vec<f64>> = layout.fields.iter().map(room).collect();
        progress.expect(frames);
        let summary = runs[0].for_each_frame(|frame, model, state| {
            let snapshot = Snapshot::new(None, &extras, frame, model, state);
            for (column, cell) in numbers.iter_mut().zip(layout.cells(&snapshot)) {
                match cell {
                    Cell::Number(number) => column.push(number),
                    Cell::Points(points) => column.extend(points.iter().flatten()),
                    Cell::Text(_) | Cell::Empty => column.push(f64::NAN),
                }
            }
            progress.advance(1)
        })?;
        let (mut columns, mut points) = (Vec::new(), Vec::new());
        for (field, numbers) in layout.fields.into_iter().zip(numbers) {
            match field {
                Field::Number(name, _) | Field::Text(name) => columns.push((name, numbers)),
                Field::Points(noun, _) => points.push((noun, numbers)),
            }
        }
        Ok(Self {
            columns,
            points,
            summary,
        })
    }
}
