//! The Lab tab: tests of the launched ball by itself.

mod bench;
mod standard;

use eframe::egui::Ui;

use crate::Scene;
use crate::study::standard::Report;
use bench::Bench;

#[derive(Default)]
pub struct Laboratory {
    standard: Bench<Report>,
}

impl Laboratory {
    pub fn show(&mut self, ui: &mut Ui, scene: &Scene) {
        let ball = scene.ball_alone();
        standard::show(ui, &mut self.standard, &ball);
    }
}
