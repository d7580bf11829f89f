//! The Fit tab: fits the scene to a measured file, and draws the measurements over the result.

use eframe::egui::{self, Ui};

use super::graph::{Graph, Series};
use super::preview::{FilePreview, in_the_apps_words};
use super::stale;
use super::widgets::key_boxes;
use crate::app::job::Job;
use crate::app::paint::{BAD, run_colour};
use crate::app::path_field::PathField;
use crate::app::{Session, words};
use crate::error::bad_input;
use crate::record::figures;
use crate::record::import::MeasuredFile;
use crate::render::Picture;
use crate::scene::{AXES, AeroLaw, Ground, Variable, spreadsheet};
use crate::study::fit::{Fit, Fitted, Residual};
use crate::{Error, Result, Scene, Vec3};

/// The keys that are offered for a track, and for a table of bounces or a squeeze.
#[rustfmt::skip]
const OF_TRACK: [&str; 11] = [
    "gravity", "aero.drag", "aero.lift", "air.wind.x", "air.wind.y", "aero.spin_decay", "ball.restitution", "ground.friction",
    "ball.pressure_bar", "ball.skin.stiffness", "ball.skin.damping",
];
#[rustfmt::skip]
const OF_BALL: [&str; 8] = [
    "ball.skin.stiffness", "ball.skin.modulus", "ball.skin.thickness", "ball.skin.loss_tangent", "ball.skin.damping",
    "ball.pressure_bar", "ball.restitution", "ball.restitution_slope",
];
/// A fitted start that is up to this share of a radius into the ground is lifted on to it.
const MOST_SUNK: f64 = 0.25;
const MEASURED: [u8; 3] = [255, 70, 160];

#[derive(Default)]
pub struct Fitting {
    pub data: PathField,
    preview: FilePreview,
    /// Bounces to go with a squeeze, or the other way round.
    more: PathField,
    more_preview: FilePreview,
    free: Vec<&'static str>,
    /// From and to, as typed.
    window: [String; 2],
    job: Job<Fitted>,
    /// With the opening that it became.
    fitted: Option<(Fitted, u64)>,
    /// A track's, in the scene's axes.
    points: Vec<Vec3>,
}

impl Fitting {
    pub fn update(&mut self, session: &mut Session) {
        self.fitted
            .take_if(|(_, opening)| *opening != session.opening());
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
        session.open_unsaved(fitted.scene.clone(), "fitted");
        session.play(true);
        self.fitted = Some((fitted, session.opening()));
    }

    pub fn draw(&self, picture: &mut Picture) {
        if self.fitted.is_some() {
            picture.add_marks(&self.points, MEASURED);
        }
    }

    fn track_options(&mut self, ui: &mut Ui, session: &mut Session) {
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
        let mut is_constant = session.scene().settings().aero.law == AeroLaw::Constant;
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
    }

    fn start(&mut self, ui: &Ui, scene: Scene) {
        let mut window = self.window.clone();
        let mut files = vec![(self.data.path(), self.preview.reading.clone())];
        if self.preview.is_of_ball() {
            window = Default::default();
            let more = (self.more.path(), self.more_preview.reading.clone());
            files.extend((!self.more.text.trim().is_empty()).then_some(more));
        }
        let free = Vec::from_iter(self.free.iter().flat_map(|key| Variable::find(key)));
        self.job.start(ui.ctx(), move |progress| {
            let data = files
                .iter()
                .map(|(path, reading)| MeasuredFile::open(path)?.read(reading))
                .collect::<Result<Vec<_>>>()
                .map_err(|error| Error::Input(in_the_apps_words(&error.to_string())))?;
            let (from, to) = (typed_time(&window[0])?, typed_time(&window[1])?);
            let fitted = Fit { free, from, to }.solve_all(&scene, &data, progress)?;
            Ok(with_surroundings(fitted, &scene))
        });
    }

    pub fn show(&mut self, ui: &mut Ui, session: &mut Session) {
        let label = ui.label(
            "A measured track, a table of bounces, or a squeeze. Type its path, or drop it on the window.",
        );
        self.data.show(ui, label.id, false);
        self.preview.show(ui, self.data.path());
        let is_of_ball = self.preview.is_of_ball();
        if is_of_ball {
            let label = ui.label("A second table to fit with it, if you have one:");
            self.more.show(ui, label.id, false);
            ui.push_id("more", |ui| self.more_preview.show(ui, self.more.path()));
            ui.label("Fit these, or with none ticked all that the tables show:");
        } else {
            self.track_options(ui, session);
        }
        let keys = if is_of_ball {
            &OF_BALL[..]
        } else {
            &OF_TRACK[..]
        };
        self.free.retain(|key| keys.contains(key));
        key_boxes(ui, keys, &mut self.free, session.scene().settings());
        if ui
            .add_enabled(!self.data.text.is_empty(), egui::Button::new("Fit it"))
            .clicked()
        {
            self.start(ui, session.scene().clone());
        }
        self.job.show(ui);
        if let Some((fitted, _)) = &self.fitted {
            ui.separator();
            if fitted.scene != *session.scene() {
                stale::mark(ui);
            }
            report(ui, fitted, if self.points.is_empty() { "" } else { " m" });
        }
    }
}

/// In seconds; `None` if nothing is typed.
fn typed_time(text: &str) -> Result<Option<f64>> {
    match text.trim() {
        "" => Ok(None),
        text => spreadsheet::number(text)
            .map(Some)
            .ok_or_else(|| bad_input!("`{text}` is no time; give seconds")),
    }
}

/// A flight is fitted without the ground, and only for as long as it was measured. This gives it back
/// those of the scene that it was fitted `from`, if it can start above that ground.
fn with_surroundings(mut fitted: Fitted, from: &Scene) -> Fitted {
    let (mut scene, before) = (fitted.scene.clone(), from.settings());
    let duration = before.duration.max(scene.settings().duration);
    let is_flight = scene.settings().ground.surface == Ground::None;
    let values =
        serde_json::json!({ "duration": duration, "ground.surface": before.ground.surface });
    // A ball that was measured on the ground may be fitted a little way into it.
    let sunk = scene.settings().ball.radius - scene.settings().launch.position.z;
    if (0.0..MOST_SUNK * before.ball.radius).contains(&sunk) {
        drop(scene.set("launch.clearance", 0));
    }
    if is_flight && scene.set("", values).is_ok() && scene.settings().to_model().is_ok() {
        fitted.scene = scene;
    }
    fitted
}

fn report(ui: &mut Ui, fitted: &Fitted, unit: &str) {
    let settings = fitted.scene.settings();
    ui.strong(format!("RMS residual {}{unit}", figures(fitted.rms)));
    for warning in &fitted.warnings {
        ui.colored_label(BAD, warning);
    }
    egui::Grid::new("fitted")
        .striped(true)
        .min_row_height(14.0)
        .show(ui, |ui| {
            for (key, estimate) in &fitted.parameters {
                ui.label(words::axis_of(key, settings));
                ui.label(figures(estimate.value));
                ui.label(format!("± {}", figures(estimate.sd)));
                ui.end_row();
            }
        });
    for notice in &fitted.notices {
        ui.small(notice);
    }
    for (index, (name, residuals)) in fitted.by_quantity().into_iter().enumerate() {
        let points = residuals
            .iter()
            .map(|one| [one.at, one.measured - one.model]);
        let dots = Series {
            is_dotted: true,
            ..Series::new("", run_colour(index), points.collect())
        };
        let title = format!("{}: measured less model", words::name(name));
        let title = words::with_unit(&title, residuals[0].unit());
        Graph::new(title, residuals[0].along(), vec![dots]).show(ui, 120.0);
    }
}
