//! The Fit tab: fits the scene to a measured file, and draws the measurements over the result.

use eframe::egui::{self, Color32, Ui};
use egui_plot::{Line, Points};

use super::preview::{FilePreview, in_the_apps_words};
use super::widgets::{key_boxes, plot};
use crate::Vec3;
use crate::app::Session;
use crate::app::job::Job;
use crate::app::path_field::PathField;
use crate::app::viewport::hud::run_colour;
use crate::record::figures;
use crate::record::import::MeasuredFile;
use crate::render::Picture;
use crate::scene::{AXES, Variable};
use crate::study::fit::{Fit, Fitted, Residual};

#[rustfmt::skip]
const FREEABLE: [&str; 11] = [
    "gravity", "aero.drag", "aero.lift", "air.wind.x", "air.wind.y", "aero.spin_decay", "ball.restitution", "ground.friction",
    "ball.pressure_bar", "ball.skin.stiffness", "ball.skin.damping",
];
const MEASURED: [u8; 3] = [255, 70, 160];

#[derive(Default)]
pub struct Fitting {
    pub data: PathField,
    preview: FilePreview,
    free: Vec<&'static str>,
    /// From and to, as typed.
    window: [String; 2],
    job: Job<Fitted>,
    fitted: Option<Fitted>,
    /// A track's, in the scene's axes.
    points: Vec<Vec3>,
}

impl Fitting {
    pub fn update(&mut self, session: &mut Session) {
        let Some(fitted) = self.job.finished() else {
            return;
        };
        let place = |residuals: &[Residual]| {
            let along = |axis: &str| {
                residuals
                    .iter()
                    .find(|residual| residual.quantity == axis)
                    .map(|residual| residual.measured)
            };
            Some(Vec3::new(
                along(AXES[0]).unwrap_or(0.0),
                along(AXES[1])?,
                along(AXES[2])?,
            ))
        };
        self.points = fitted
            .residuals
            .chunk_by(|a, b| a.at == b.at)
            .filter_map(place)
            .collect();
        session.open(fitted.scene.clone(), "fitted");
        session.play(true);
        self.fitted = Some(fitted);
    }

    pub fn draw(&self, picture: &mut Picture, session: &Session) {
        if self
            .fitted
            .as_ref()
            .is_some_and(|fitted| fitted.scene == session.document().now().opened)
        {
            picture.add_marks(&self.points, MEASURED);
        }
    }

    pub fn show(&mut self, ui: &mut Ui, session: &mut Session) {
        let label = ui.label(
            "A measured track, or a table of bounces. Type its path, or drop it on the window.",
        );
        self.data.show(ui, label.id, false);
        self.preview.show(ui, self.data.path());
        ui.horizontal(|ui| {
            for (text, name) in self.window.iter_mut().zip(["From (s)", "to (s)"]) {
                let name = ui.label(name);
                ui.add(
                    egui::TextEdit::singleline(text)
                        .hint_text("any")
                        .desired_width(60.0),
                )
                .labelled_by(name.id);
            }
        });
        let mut is_constant =
            session.scene().settings().aero.law == crate::scene::AeroLaw::Constant;
        if ui
            .checkbox(&mut is_constant, "Constant drag and lift")
            .changed()
        {
            session.set(
                "aero.law",
                if is_constant { "constant" } else { "measured" }.into(),
            );
        }
        ui.label("Beside the launch, fit:");
        key_boxes(ui, &FREEABLE, &mut self.free, session.scene().settings());
        if ui
            .add_enabled(!self.data.text.is_empty(), egui::Button::new("Fit it"))
            .clicked()
        {
            let (scene, path, window) = (
                session.scene().clone(),
                self.data.path(),
                self.window.clone(),
            );
            let reading = self.preview.reading.clone();
            let free = self
                .free
                .iter()
                .flat_map(|key| Variable::find(key))
                .collect();
            self.job.start(ui.ctx(), move |progress| {
                let time = |text: &String| {
                    Some(text.trim())
                        .filter(|text| !text.is_empty())
                        .map(|text| {
                            crate::scene::spreadsheet::number(text).ok_or_else(|| {
                                crate::error::bad_input!("`{text}` is no time; give seconds")
                            })
                        })
                        .transpose()
                };
                let data = MeasuredFile::open(&path).and_then(|file| file.read(&reading));
                let data = data
                    .map_err(|error| crate::Error::Input(in_the_apps_words(&error.to_string())))?;
                Fit {
                    free,
                    from: time(&window[0])?,
                    to: time(&window[1])?,
                }
                .solve(&scene, &data, progress)
            });
        }
        self.job.show(ui);
        if let Some(fitted) = &self.fitted {
            report(ui, fitted, if self.points.is_empty() { "" } else { " m" });
        }
    }
}

fn report(ui: &mut Ui, fitted: &Fitted, unit: &str) {
    ui.separator();
    ui.strong(format!("RMS residual {}{unit}", figures(fitted.rms)));
    for warning in &fitted.warnings {
        ui.colored_label(Color32::LIGHT_RED, warning);
    }
    egui::Grid::new("fitted")
        .striped(true)
        .min_row_height(14.0)
        .show(ui, |ui| {
            for (key, estimate) in &fitted.parameters {
                ui.label(key);
                ui.label(figures(estimate.value));
                ui.label(format!("± {}", figures(estimate.sd)));
                ui.end_row();
            }
        });
    for notice in &fitted.notices {
        ui.small(notice);
    }
    for (index, (name, residuals)) in fitted.by_quantity().into_iter().enumerate() {
        let series = |value: fn(&Residual) -> f64| {
            residuals
                .iter()
                .map(|residual| [residual.at, value(residual)])
                .collect::<Vec<_>>()
        };
        ui.strong(format!("{name}: measured less model"));
        plot(ui, ("residuals", name))
            .height(90.0)
            .include_y(-1e-4)
            .include_y(1e-4)
            .show(ui, |plot| {
                plot.line(Line::new("", series(|_| 0.0)).color(Color32::GRAY));
                plot.points(
                    Points::new(name, series(|one| one.measured - one.model))
                        .radius(2.0)
                        .color(run_colour(index)),
                );
            });
    }
}
