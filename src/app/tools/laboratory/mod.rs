//! The Lab tab: tests of the launched ball by itself.

mod bench;
mod modes;
mod squeeze;
mod standard;

use eframe::egui::Ui;

use crate::app::Session;
use crate::scene::BallModel;
use crate::study::standard::Report;
use bench::Bench;

#[derive(Clone, Copy, Default, PartialEq)]
enum Page {
    #[default]
    Standard,
    Squeeze,
    Modes,
}

#[derive(Default)]
pub struct Laboratory {
    page: Page,
    standard: Bench<Report>,
    squeeze: squeeze::Squeezing,
    modes: modes::Ringing,
}

impl Laboratory {
    pub fn show(&mut self, ui: &mut Ui, session: &mut Session) {
        ui.horizontal(|ui| {
            ui.selectable_value(&mut self.page, Page::Standard, "Standard");
            ui.selectable_value(&mut self.page, Page::Squeeze, "Squeeze");
            ui.selectable_value(&mut self.page, Page::Modes, "Modes");
        });
        let ball = session.scene().ball_alone();
        match self.page {
            Page::Standard => standard::show(ui, &mut self.standard, &ball),
            _ if ball.settings().ball.model != BallModel::Shell => {
                ui.label("This test needs a ball with a skin.");
                if ui.button("Make it a shell").clicked() {
                    session.set("ball.model", BallModel::Shell.word().into());
                }
            }
            Page::Squeeze => self.squeeze.show(ui, &ball),
            Page::Modes => self.modes.show(ui, &ball),
        }
    }
}
