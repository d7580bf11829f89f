//! The squeeze between two plates, as plots of force and pressure.

use eframe::egui::{self, Ui};

use super::Bench;
use crate::Scene;
use crate::app::paint::run_colour;
use crate::app::tools::graph::{Graph, Series};
use crate::app::words::short;
use crate::study::squeeze::{Curve, squeeze};

pub struct Squeezing {
    /// Of the ball's diameter, so that it suits any ball.
    percent: f64,
    bench: Bench<Curve>,
}

impl Default for Squeezing {
    fn default() -> Self {
        Self {
            percent: 15.0,
            bench: Bench::default(),
        }
    }
}

impl Squeezing {
    pub fn show(&mut self, ui: &mut Ui, ball: &Scene) {
        ui.label("Presses the ball slowly between two smooth plates, and lets it back.");
        ui.horizontal(|ui| {
            let is_asked = ui.button("Squeeze the ball").clicked();
            let label = ui.label("by");
            let depth = egui::DragValue::new(&mut self.percent).range(0.5..=60.0);
            ui.add(depth.speed(0.2).suffix("%")).labelled_by(label.id);
            let to = self.percent / 100.0 * 2.0 * ball.settings().ball.radius;
            ui.label(format!("or {} mm", short(to * 1e3)));
            if is_asked {
                (self.bench).start(ui, ball, move |ball, progress| squeeze(ball, to, progress));
            }
        });
        if let Some(curve) = self.bench.show(ui, ball) {
            plots(ui, curve);
        }
    }
}

fn plots(ui: &mut Ui, curve: &Curve) {
    let turn = curve.turn();
    let (force, deepest) = (short(curve.force[turn]), short(curve.squeeze[turn] * 1e3));
    ui.strong(format!("It takes {force} N to squeeze it by {deepest} mm."));
    for (title, values, unit, height) in [
        ("Force on a plate (N)", &curve.force, 1.0, 220.0),
        ("Pressure (bar)", &curve.pressure, 1e5, 150.0),
    ] {
        let point = |stop: usize| [curve.squeeze[stop] * 1e3, values[stop] / unit];
        let (loading, unloading) = ((0..=turn).map(point), (turn..values.len()).rev().map(point));
        let series = vec![
            Series::new("Loading", run_colour(0), loading.collect()),
            Series {
                is_dotted: true,
                ..Series::new("Unloading", run_colour(1), unloading.collect())
            },
        ];
        Graph::new(title.into(), "Squeeze (mm)", series).show(ui, height);
    }
}
