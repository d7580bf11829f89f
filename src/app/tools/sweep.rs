//! The Sweep tab: a result over one key as a curve, or over two as curves and a heat map.

use eframe::egui::{self, Ui};
use egui_plot::Line;

use super::widgets::{heat_map, key_menu, plot, variables};
use crate::Result;
use crate::app::Session;
use crate::app::job::Job;
use crate::app::path_field::PathField;
use crate::app::viewport::hud::colour;
use crate::record::{Results, figures};
use crate::render::ramp;
use crate::scene::{Settings, Variable};
use crate::study::sweep::{Axis, Backend, Row, Shard, Sweep, Until};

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
        if key_menu(ui, label, &mut self.key, keys)
            && let Ok(variable) = Variable::find(&self.key)
        {
            self.ends = settings.slider(&self.key, variable.slider);
            if variable.is_whole {
                self.count = (self.ends[1] - self.ends[0]) as u32 + 1;
            }
        }
        if self.key.is_empty() {
            return;
        }
        ui.horizontal(|ui| {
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
    pub fn show(&mut self, ui: &mut Ui, session: &mut Session) {
        let settings = session.scene().settings();
        self.sides[0].show(ui, "First key", false, settings);
        self.sides[1].show(ui, "Second key", true, settings);
        ui.horizontal(|ui| {
            if ui.button("Run the sweep").clicked() {
                let sweep = self.sweep(session);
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
        let value = |row: &Row, index: usize| row.results.as_ref().ok()?.numbers()[index];
        let has = |index: &usize| rows.iter().any(|row| value(row, *index).is_some());
        let index = Results::NAMES
            .iter()
            .position(|(name, _)| *name == self.result)
            .filter(has)
            .or((0..Results::NAMES.len()).find(has))
            .unwrap_or(0);
        self.result = Results::NAMES[index].0.into();
        key_menu(ui, "Result", &mut self.result, || {
            (0..Results::NAMES.len())
                .filter(has)
                .map(|index| Results::NAMES[index].0.into())
                .collect()
        });
        if let Some(error) = rows.iter().find_map(|row| row.results.as_ref().err()) {
            ui.colored_label(
                egui::Color32::LIGHT_RED,
                format!("Some runs are missing: {error}"),
            );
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
        self.saved.iter().for_each(|saved| drop(ui.label(saved)));
    }

    /// The first key changes fastest, so the rows lie as the heat map does.
    fn sweep(&self, session: &Session) -> Result<Sweep> {
        let axis = |Side {
                        key,
                        ends: [low, high],
                        count,
                    }: &Side| {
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

/// Returns the row that is clicked.
fn draw(ui: &mut Ui, sweep: &Sweep, rows: &[Row], result: usize) -> Option<usize> {
    let (across, (name, unit)) = (sweep.axes.last()?, Results::NAMES[result]);
    let (columns, value) = (across.count() as usize, |row: &Row| {
        row.results.as_ref().ok()?.numbers()[result]
    });
    let lines = rows.len() / columns;
    ui.strong(format!("{name} {unit} against {}", across.key()));
    plot(ui, "sweep").show(ui, |plot| {
        for (index, line) in rows.chunks(columns).enumerate() {
            let points: Vec<[f64; 2]> = line
                .iter()
                .filter_map(|row| Some([*row.inputs.last()?, value(row)?]))
                .collect();
            let title = if lines > 1 {
                format!("{}={}", sweep.axes[0].key(), figures(line[0].inputs[0]))
            } else {
                name.into()
            };
            plot.line(
                Line::new(title, points)
                    .color(colour(ramp(0.3 + 0.7 * (index + 1) as f64 / lines as f64))),
            );
        }
    });
    let [up, _] = &sweep.axes[..] else {
        return None;
    };
    let span = |axis: &Axis| {
        format!(
            "{} from {} to {}",
            axis.key(),
            figures(axis.at(0)),
            figures(axis.at(axis.count() - 1))
        )
    };
    ui.label(
        egui::RichText::new(format!(
            "Across: {}\nUp, and lighter lines: {}",
            span(across),
            span(up)
        ))
        .small(),
    );
    let row_of = |cell: usize| (lines - 1 - cell / columns) * columns + cell % columns;
    let cells: Vec<Option<f64>> = (0..rows.len())
        .map(|cell| value(&rows[row_of(cell)]))
        .collect();
    let ends = [f64::min, f64::max]
        .map(|pick| cells.iter().flatten().copied().reduce(pick).unwrap_or(0.0));
    let describe = |cell: usize| {
        let inputs = &rows[row_of(cell)].inputs;
        format!(
            "{} {}\n{} {}\n{name} {}\nClick to set these",
            across.key(),
            figures(inputs[1]),
            up.key(),
            figures(inputs[0]),
            cells[cell].map_or("-".into(), figures)
        )
    };
    heat_map(ui, &cells, columns, 130.0, ends, describe).map(row_of)
}
