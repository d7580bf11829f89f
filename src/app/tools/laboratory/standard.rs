//! The governing body's tests, as a table with verdicts.

use eframe::egui::{self, RichText, Ui};

use super::Bench;
use crate::Scene;
use crate::app::paint::{BAD, GOOD};
use crate::app::words;
use crate::study::standard::{Report, standard};

pub fn show(ui: &mut Ui, bench: &mut Bench<Report>, ball: &Scene) {
    ui.label("Would the sport's governing body pass this ball?");
    if ui.button("Test the ball").clicked() {
        bench.start(ui, ball, standard);
    }
    let Some(report) = bench.show(ui, ball) else {
        return;
    };
    ui.strong(report.heading());
    match Vec::from_iter(report.failed()).join(", ") {
        failed if failed.is_empty() => ui.colored_label(GOOD, "It passes every test."),
        failed => ui.colored_label(BAD, format!("It fails on {failed}.")),
    };
    let small = |text: String| RichText::new(text).size(11.5);
    let grid = egui::Grid::new("standard")
        .striped(true)
        .spacing([7.0, 4.0]);
    grid.min_col_width(0.0).show(ui, |ui| {
        for test in &report.tests {
            let [value, limits, verdict] = test.texts();
            let ink = match test.passed {
                true if limits.is_empty() => ui.visuals().text_color(),
                true => GOOD,
                false => BAD,
            };
            ui.label(small(words::sentence(test.name)));
            ui.label(small(value));
            ui.label(small(limits));
            ui.label(small(verdict).color(ink));
            ui.end_row();
        }
    });
}
