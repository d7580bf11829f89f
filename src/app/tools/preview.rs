//! The top of a measured file, with the columns, units and span that were taken from it.

use std::path::PathBuf;
use std::sync::Arc;

use eframe::egui::{self, Color32, ComboBox, RichText, Ui};

use crate::Result;
use crate::app::job::Job;
use crate::app::paint::BAD;
use crate::record::figures;
use crate::record::import::{Measured, MeasuredFile, Preview, Reading, Up};

const ROLES: [&str; 4] = ["Time", "x", "y", "z"];
const TAKEN: Color32 = Color32::from_rgb(120, 210, 255);

/// A file, and what one reading made of it.
struct Looked {
    file: Arc<MeasuredFile>,
    preview: Preview,
    data: Result<Measured>,
}

#[derive(Default)]
pub struct FilePreview {
    /// What is being shown, or worked on.
    asked: Option<(PathBuf, Reading)>,
    pub reading: Reading,
    job: Job<Looked>,
    looked: Option<Looked>,
}

impl FilePreview {
    /// Whether the file is known to hold bounces or a squeeze.
    pub fn is_of_ball(&self) -> bool {
        let data = self.looked.as_ref().map(|looked| &looked.data);
        matches!(data, Some(Ok(Measured::Impacts(_) | Measured::Squeeze(_))))
    }

    /// Shows the file at `path`. Another file starts with nothing said of it.
    pub fn show(&mut self, ui: &mut Ui, path: PathBuf) {
        if self.asked.as_ref().is_none_or(|(shown, _)| *shown != path) {
            *self = Self::default();
        }
        let wanted = (path, self.reading.clone());
        if self.asked.as_ref() != Some(&wanted) && wanted.0.is_file() {
            let (open, (path, reading)) = (
                self.looked.as_ref().map(|looked| looked.file.clone()),
                wanted.clone(),
            );
            self.job.start(ui.ctx(), move |_| {
                let file = open.map_or_else(|| MeasuredFile::open(&path).map(Arc::new), Ok)?;
                let (preview, data) = (file.preview(&reading), file.read(&reading));
                Ok(Looked {
                    file,
                    preview,
                    data,
                })
            });
            self.asked = Some(wanted);
        }
        self.looked = self.job.finished().or(self.looked.take());
        self.job.show(ui);
        let Some(Looked {
            file,
            preview,
            data,
        }) = &self.looked
        else {
            return;
        };
        if file.table_names().count() > 1 {
            let shown = self.reading.table.clone().unwrap_or("Choose".into());
            ComboBox::from_label("Sheet or track")
                .selected_text(shown)
                .show_ui(ui, |ui| {
                    for name in file.table_names() {
                        ui.selectable_value(&mut self.reading.table, Some(name.into()), name);
                    }
                });
        }
        if !preview.headings.is_empty() {
            top_rows(ui, preview);
            choose_columns(ui, preview, &mut self.reading);
            choose_units(ui, preview, &mut self.reading);
        }
        match data {
            Ok(Measured::Track(track)) => {
                let times = track.samples.first().zip(track.samples.last());
                let span = times.map(|(first, last)| {
                    format!(", from {} to {} s", figures(first.t), figures(last.t))
                });
                ui.label(format!(
                    "A track of {} points{}",
                    track.samples.len(),
                    span.unwrap_or_default()
                ))
            }
            Ok(Measured::Impacts(impacts)) => {
                ui.label(format!("A table of {} bounces", impacts.len()))
            }
            Ok(Measured::Squeeze(loads)) => {
                ui.label(format!("A squeeze of {} points", loads.len()))
            }
            Err(error) => ui.colored_label(BAD, in_the_apps_words(&error.to_string())),
        };
    }
}

/// A reader's message, with the menus in place of the command line's options.
pub fn in_the_apps_words(message: &str) -> String {
    let menus = [
        ("--columns", "the menus of columns"),
        ("--table", "the menu of sheets"),
        ("--unit ms", "Time unit: ms"),
        ("--unit ", "Length unit: "),
        ("--up ", "Up: "),
    ];
    menus
        .iter()
        .fold(message.into(), |message, (option, menu)| {
            message.replace(option, menu)
        })
}

fn top_rows(ui: &mut Ui, preview: &Preview) {
    egui::ScrollArea::horizontal()
        .id_salt("preview")
        .show(ui, |ui| {
            egui::Grid::new("preview")
                .striped(true)
                .min_row_height(12.0)
                .show(ui, |ui| {
                    for cells in [&preview.headings].into_iter().chain(&preview.rows) {
                        for (column, cell) in cells.iter().enumerate() {
                            let text = RichText::new(cell).small();
                            let is_taken = preview.columns.contains(&Some(column));
                            ui.label(if is_taken {
                                text.color(TAKEN)
                            } else {
                                text.weak()
                            });
                        }
                        ui.end_row();
                    }
                });
        });
}

fn choose_columns(ui: &mut Ui, preview: &Preview, reading: &mut Reading) {
    let mut columns = preview.columns;
    // A choice that is not whole yet has no preview of its own.
    if columns == [None; 4] {
        let chosen = reading
            .columns
            .iter()
            .filter_map(|number| number.parse::<usize>().ok()?.checked_sub(1));
        columns
            .iter_mut()
            .zip(chosen)
            .for_each(|(column, chosen)| *column = Some(chosen));
    }
    let (before, name) = (columns, |column: Option<usize>| {
        column
            .and_then(|column| preview.headings.get(column))
            .map_or("none", String::as_str)
    });
    for (role, column) in ROLES.iter().zip(&mut columns) {
        ComboBox::from_label(format!("{role} column"))
            .width(150.0)
            .truncate()
            .selected_text(name(*column))
            .show_ui(ui, |ui| {
                for option in [None]
                    .into_iter()
                    .chain((0..preview.headings.len()).map(Some))
                {
                    ui.selectable_value(column, option, name(option));
                }
            });
    }
    if columns != before {
        reading.columns = columns
            .iter()
            .flatten()
            .map(|column| (column + 1).to_string())
            .collect();
    }
}

fn choose_units(ui: &mut Ui, preview: &Preview, reading: &mut Reading) {
    let menu = |label: &str, shown: Option<&str>| {
        ComboBox::from_label(label)
            .width(45.0)
            .selected_text(shown.unwrap_or("?"))
    };
    ui.horizontal_wrapped(|ui| {
        for (label, taken, chosen, units) in [
            (
                "Length unit",
                &preview.length_unit,
                &mut reading.length_unit,
                &Reading::LENGTH_UNITS[..],
            ),
            (
                "Time unit",
                &preview.time_unit,
                &mut reading.time_unit,
                &Reading::TIME_UNITS[..],
            ),
        ] {
            menu(label, chosen.or(taken.as_deref())).show_ui(ui, |ui| {
                for unit in units {
                    ui.selectable_value(chosen, Some(*unit), *unit);
                }
            });
        }
    });
    menu("Up", reading.up.or(preview.up).map(Up::word)).show_ui(ui, |ui| {
        for &up in Up::ALL {
            ui.selectable_value(&mut reading.up, Some(up), up.word());
        }
    });
}
