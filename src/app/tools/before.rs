//! Before and after: what was changed from run to run, and what it did.

use eframe::egui::{self, RichText, Ui};

use crate::app::Session;
use crate::app::paint::run_colour;

pub fn show(ui: &mut Ui, session: &mut Session) {
    let (answer, Some(now)) = (session.answer(), session.traces().first()) else {
        return;
    };
    if session.ghosts().next().is_none() {
        return;
    }
    let earlier = session
        .ghosts()
        .map(|ghost| (&*ghost.label, ghost.colour, &ghost.trace));
    let mut is_cleared = false;
    egui::Sides::new().show(
        ui,
        |ui| is_cleared = ui.small_button("Forget earlier runs").clicked(),
        |ui| ui.strong(answer.wording().title),
    );
    let value_now = answer.read(now);
    for (label, colour, trace) in earlier.chain([(session.label(), 0, now)]) {
        let (text, value) = (
            |text: &str| RichText::new(text).color(run_colour(colour)),
            answer.read(trace),
        );
        egui::Sides::new().height(14.0).shrink_left().show(
            ui,
            |ui| ui.add(egui::Label::new(text(label)).truncate()),
            |ui| {
                let shown = ui.label(text(&answer.text(value)));
                if let Some((then, now)) = value.zip(value_now).filter(|_| colour > 0) {
                    shown.on_hover_text(format!("Now it is {}", answer.change(then, now)));
                }
            },
        );
    }
    ui.separator();
    if is_cleared {
        session.forget_ghosts();
    }
}
