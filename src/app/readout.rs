//! The numbers of the moment, a plot, and the events so far.

use eframe::egui::{self, Color32, RichText, Ui};
use egui_plot::{Line, Plot, VLine};

use super::Session;
use super::timeline::Moment;
use crate::physics::EventKind;
use crate::physics::venue::pitch::Outcome;
use crate::record::COLUMNS;

pub const WIDTH: f32 = 250.0;

pub struct Readout {
    /// The name of the column that is plotted.
    plotted: &'static str,
}

impl Default for Readout {
    fn default() -> Self {
        Self { plotted: "z" }
    }
}

impl Readout {
    pub fn show(&mut self, ui: &mut Ui, session: &mut Session) {
        let Some(moment) = session.moment() else {
            return;
        };
        ui.add_space(6.0);
        numbers(ui, moment);
        ui.separator();
        self.plot(ui, moment);
        ui.separator();
        if let Some(t) = events(ui, moment) {
            session.seek(t);
        }
    }

    fn plot(&mut self, ui: &mut Ui, moment: &Moment) {
        let columns = || {
            COLUMNS[1..]
                .iter()
                .filter(|column| (column.read)(&moment.frame).is_some())
        };
        let column = columns()
            .find(|column| column.name == self.plotted)
            .unwrap_or(&COLUMNS[1]);
        let menu = egui::ComboBox::from_label("against time (s)")
            .selected_text(format!("{} ({})", column.name, column.unit));
        menu.show_ui(ui, |ui| {
            for column in columns() {
                ui.selectable_value(&mut self.plotted, column.name, column.name);
            }
        });
        let points: Vec<[f64; 2]> = moment
            .history
            .iter()
            .filter_map(|frame| Some([frame.motion.t, (column.read)(frame)?]))
            .collect();
        let plot = Plot::new(("plot", column.name))
            .height(150.0)
            .include_x(0.0)
            .include_x(moment.scene.settings().duration)
            .include_y(0.0);
        plot.allow_drag(false)
            .allow_zoom(false)
            .allow_scroll(false)
            .show(ui, |plot| {
                plot.line(Line::new(column.name, points).color(Color32::GOLD));
                plot.vline(VLine::new("now", moment.frame.motion.t).color(Color32::GRAY));
            });
    }
}

fn numbers(
    ui: &mut Ui,
    Moment {
        frame,
        summary,
        scene,
        ..
    }: &Moment,
) {
    // A shot is not short, wide or over until the ball has had its time.
    let is_decided =
        |outcome: &Outcome| *outcome == Outcome::Goal || summary.end.t >= scene.settings().duration;
    if let Some(outcome) = summary.outcome.filter(is_decided) {
        let colour = if outcome == Outcome::Goal {
            Color32::LIGHT_GREEN
        } else {
            Color32::LIGHT_RED
        };
        ui.heading(RichText::new(outcome.word().to_uppercase()).color(colour));
    } else {
        ui.heading("Ball");
    }
    let mut rows = vec![
        ("Speed", format!("{:.2} m/s", frame.motion.velocity.norm())),
        (
            "Spin",
            format!(
                "{:.2} rev/s",
                frame.motion.spin.norm() / std::f64::consts::TAU
            ),
        ),
        ("Height", format!("{:.3} m", frame.motion.position.z)),
        (
            "Contact force",
            format!("{:.0} N", frame.contact_force.norm()),
        ),
    ];
    if let Some(skin) = frame.skin {
        rows.push(("Gas pressure", format!("{:.3} bar", skin.pressure / 1e5)));
        rows.push(("Deformation", format!("{:.1} mm", skin.deformation * 1e3)));
    }
    if summary.outcome.is_some() {
        rows.push((
            "Bend",
            summary.bend.map_or("-".into(), |bend| {
                format!(
                    "{:.2} m {}",
                    bend.abs(),
                    if bend < 0.0 { "left" } else { "right" }
                )
            }),
        ));
    }
    egui::Grid::new("numbers")
        .min_col_width(100.0)
        .show(ui, |ui| {
            for (name, value) in rows {
                ui.label(name);
                ui.strong(value);
                ui.end_row();
            }
        });
}

/// Lists the events, and returns the time of one that is clicked: for a bounce, its middle.
fn events(ui: &mut Ui, moment: &Moment) -> Option<f64> {
    let mut chosen = None;
    ui.strong("Events");
    egui::ScrollArea::vertical()
        .auto_shrink(false)
        .show(ui, |ui| {
            for event in &moment.summary.events {
                let squash = if let EventKind::Bounce(bounce) = &event.kind {
                    bounce.squash
                } else {
                    None
                };
                if ui
                    .link(format!(
                        "{:.3} s  {}",
                        event.motion.t,
                        event.kind.name().replace('_', " ")
                    ))
                    .clicked()
                {
                    chosen = Some(
                        event.motion.t - squash.map_or(0.0, |squash| squash.contact_time / 2.0),
                    );
                }
                let details = event.kind.details();
                if !details.is_empty() {
                    ui.small(details);
                }
            }
        });
    chosen
}
