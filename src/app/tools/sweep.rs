//! The Sweep tab: a result over one key as a curve, or over two as curves and a heat map.

use eframe::egui::{self, Ui};

use super::graph::{Graph, Series};
use super::heat_map::HeatMap;
use super::stale;
use super::widgets::{key_menu, matters, variables};
use crate::Result;
use crate::app::job::Job;
use crate::app::paint::{BAD, colour};
use crate::app::path_field::PathField;
use crate::app::{Session, has_changed, words};
use crate::record::Results;
use crate::render::ramp;
use crate::scene::{Settings, Variable};
use crate::study::sweep::{Axis, Backend, Row, Shard, Sweep, Until};

/// More lines than this could not be told apart, so only some are drawn.
const MOST_LINES: usize = 8;

/// One side of the grid, as it is being typed.
struct Side {
    /// Empty for none.
    key: String,
    ends: [f64; 2],
    count: u32,
}

pub struct Sweeping {
    /// Along the bottom, and up the side.
    sides: [Side; 2],
    result: String,
    stops_early: bool,
    job: Job<(Sweep, Vec<Row>)>,
    done: Option<(Sweep, Vec<Row>)>,
    path: PathField,
    saving: Job<String>,
    saved: Option<String>,
    /// The opening of the scene that all this is for.
    opening: u64,
}

impl Default for Sweeping {
    fn default() -> Self {
        let side = |key: &str, ends, count| Side {
            key: key.into(),
            ends,
            count,
        };
        Self {
            sides: [
                side("launch.speed", [5.0, 35.0], 7),
                side("ball.pressure_bar", [0.4, 1.4], 6),
            ],
            result: "restitution".into(),
            stops_early: false,
            job: Job::default(),
            done: None,
            path: PathField::default(),
            saving: Job::default(),
            saved: None,
            opening: 0,
        }
    }
}

impl Side {
    fn show(&mut self, ui: &mut Ui, label: &str, may_be_none: bool, settings: &Settings) {
        let keys = || {
            may_be_none
                .then(String::new)
                .into_iter()
                .chain(variables(settings).into_iter().map(|variable| variable.key))
                .collect()
        };
        if key_menu(
            ui,
            label,
            &mut self.key,
            |key| words::title_of(key, settings),
            keys,
        ) && let Ok(variable) = Variable::find(&self.key)
        {
            self.ends = settings.slider(&self.key, variable.slider);
            if variable.is_whole {
                self.count = (self.ends[1] - self.ends[0]) as u32 + 1;
            }
        }
        if self.key.is_empty() {
            return;
        }
        ui.horizontal_wrapped(|ui| {
            let speed = (self.ends[1] - self.ends[0]).abs().max(1e-3) / 200.0;
            for (end, name) in self.ends.iter_mut().zip(["from", "to"]) {
                let name = ui.label(name);
                ui.add(egui::DragValue::new(end).speed(speed))
                    .labelled_by(name.id);
            }
            let name = ui.label("points");
            ui.add(egui::DragValue::new(&mut self.count).range(2..=120))
                .labelled_by(name.id);
        });
    }
}

impl Sweeping {
    /// Drops the sweep of a scene that has been left.
    pub fn update(&mut self, session: &Session) {
        if has_changed(&mut self.opening, session.opening()) {
            (self.job, self.done, self.saved) = Default::default();
        }
    }

    pub fn show(&mut self, ui: &mut Ui, session: &mut Session) {
        let settings = session.scene().settings();
        if !matters(&self.sides[1].key, settings) {
            self.sides[1].key.clear();
        }
        self.sides[0].show(ui, "Vary", false, settings);
        self.sides[1].show(ui, "and", true, settings);
        ui.horizontal(|ui| {
            if ui.button("Run the sweep").clicked() {
                let sweep = self.sweep(session);
                self.saved = None;
                self.job.start(ui.ctx(), move |progress| {
                    sweep.and_then(|sweep| Ok((sweep.clone(), sweep.run(Backend::Auto, progress)?)))
                });
            }
            ui.checkbox(&mut self.stops_early, "First flight only")
                .on_hover_text(
                    "Stops each run at the goal line or its first contact, which is far quicker",
                );
        });
        self.done = self.job.finished().or(self.done.take());
        self.job.show(ui);
        let Some((sweep, rows)) = &self.done else {
            return;
        };
        if !stale::is_same_but_for(&sweep.keys(), &sweep.scene, session.scene()) {
            stale::mark(ui);
        }
        let has = |index: &usize| rows.iter().any(|row| result_of(row, *index).is_some());
        let index = Results::NAMES
            .iter()
            .position(|(name, _)| *name == self.result)
            .filter(has)
            .or((0..Results::NAMES.len()).find(has))
            .unwrap_or(0);
        self.result = Results::NAMES[index].0.into();
        key_menu(ui, "Show", &mut self.result, words::name, || {
            (0..Results::NAMES.len())
                .filter(has)
                .map(|index| Results::NAMES[index].0.into())
                .collect()
        });
        if let Some(error) = rows.iter().find_map(|row| row.results.as_ref().err()) {
            ui.colored_label(BAD, format!("Some runs are missing: {error}"));
        }
        if let Some(row) = draw(ui, sweep, rows, index) {
            let set = sweep
                .keys()
                .into_iter()
                .zip(&rows[row].inputs)
                .map(|(key, value)| (key.to_owned(), (*value).into()));
            session.set("", serde_json::Value::Object(set.collect()));
        }
        let label = ui.label("Write the table as .csv or .parquet");
        self.path.show(ui, label.id, true);
        let path = self.path.path();
        if ui
            .add_enabled(
                !self.path.text.is_empty(),
                egui::Button::new(if path.is_file() {
                    "Replace the table"
                } else {
                    "Write the table"
                }),
            )
            .clicked()
        {
            let sweep = sweep.clone();
            self.saving.start(ui.ctx(), move |progress| {
                sweep
                    .write(&path, Shard::WHOLE, Backend::Auto, progress)
                    .map(|_| format!("Wrote {}", path.display()))
            });
        }
        self.saved = self.saving.finished().or(self.saved.take());
        self.saving.show(ui);
        if let Some(saved) = &self.saved {
            ui.label(saved);
        }
    }

    /// The first key changes fastest, so the rows lie as the heat map does.
    fn sweep(&self, session: &Session) -> Result<Sweep> {
        let axis = |side: &Side| {
            let (key, [low, high], count) = (&side.key, side.ends, side.count);
            Variable::find(key)?.check_use(session.scene().settings())?;
            Axis::parse(&format!("{key}={low}:{high}:{count}"))
        };
        let axes = self
            .sides
            .iter()
            .rev()
            .filter(|side| !side.key.is_empty())
            .map(axis)
            .collect::<Result<_>>()?;
        Ok(Sweep {
            axes,
            until: if self.stops_early {
                Until::Flight
            } else {
                Until::End
            },
            ..Sweep::new(session.scene().clone())
        })
    }
}

/// The one at this `index` of [`Results::NAMES`], if the run has it.
fn result_of(row: &Row, index: usize) -> Option<f64> {
    row.results.as_ref().ok()?.numbers()[index]
}

/// Returns the row that is clicked.
fn draw(ui: &mut Ui, sweep: &Sweep, rows: &[Row], result: usize) -> Option<usize> {
    let (across, (name, unit)) = (sweep.axes.last()?, Results::NAMES[result]);
    let columns = across.count() as usize;
    let value = |row: &Row| result_of(row, result);
    let (lines, settings) = (rows.len() / columns, sweep.scene.settings());
    let title = words::with_unit(&words::name(name), unit);
    let line = |(index, line): (usize, &[Row])| {
        let points = line
            .iter()
            .filter_map(|row| Some([*row.inputs.last()?, value(row)?]));
        let name = if lines > 1 {
            words::short(line[0].inputs[0])
        } else {
            String::new()
        };
        let share = 0.3 + 0.7 * (index + 1) as f64 / lines as f64;
        Series::new(&name, colour(ramp(share)), points.collect())
    };
    let series = rows
        .chunks(columns)
        .enumerate()
        .step_by(lines.div_ceil(MOST_LINES))
        .map(line);
    let along = words::axis_of(across.key(), settings);
    let mut graph = Graph::new(title.clone(), &along, series.collect());
    let [up, _] = &sweep.axes[..] else {
        graph.show(ui, 200.0);
        return None;
    };
    graph.legend_title = words::axis_of(up.key(), settings);
    graph.show(ui, 160.0);
    let row_of = |cell: usize| (lines - 1 - cell / columns) * columns + cell % columns;
    let cells = Vec::from_iter((0..rows.len()).map(|cell| value(&rows[row_of(cell)])));
    let ends = [f64::min, f64::max]
        .map(|pick| cells.iter().flatten().copied().reduce(pick).unwrap_or(0.0));
    let values = |axis: &Axis| Vec::from_iter((0..axis.count()).map(|index| axis.at(index)));
    let map = HeatMap {
        title: &title,
        cells: &cells,
        ends,
        across: (&along, &values(across)),
        up: (&graph.legend_title, &values(up)),
        click: "Click to set these",
    };
    map.show(ui, 130.0).1.map(row_of)
}
