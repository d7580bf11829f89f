//! The run's events and live edits. A click replays a contact, and goes to anything else.

use eframe::egui::{self, RichText, Ui};

use crate::app::session::is_contact;
use crate::app::{Session, words};

const ROW_HEIGHT: f32 = 34.0;

pub fn show(ui: &mut Ui, session: &mut Session) {
    let Some(trace) = session.traces().first().cloned() else {
        return;
    };
    let (events, settings) = (&trace.summary.events, trace.scene.settings());
    ui.weak(match events.len() {
        0 => "Nothing happens to the ball in this run.",
        _ => "Click a contact to replay it in slow motion.",
    });
    if let Some(edit) = trace.scene.edits().last() {
        let text = format!(
            "{:.3} s  Last edit: {}",
            edit.t,
            words::edit(edit, settings)
        );
        if ui.link(text).clicked() {
            session.seek(edit.t);
        }
    }
    let list = egui::ScrollArea::vertical().auto_shrink(false);
    list.show_rows(ui, ROW_HEIGHT, events.len(), |ui, rows| {
        for event in &events[rows] {
            ui.allocate_ui([ui.available_width(), ROW_HEIGHT].into(), |ui| {
                ui.set_height(ROW_HEIGHT);
                ui.spacing_mut().item_spacing.y = 0.0;
                let whose = match trace.model.balls().len() {
                    1 => String::new(),
                    _ => format!(", for {}", words::ball(event.ball)),
                };
                let t = event.arrival().t;
                match ui
                    .link(format!("{t:.3} s  {}{whose}", words::event(event)))
                    .clicked()
                {
                    true if is_contact(event) => session.replay_event(event),
                    true => session.seek(t),
                    false => {}
                }
                ui.add(egui::Label::new(RichText::new(event.kind.details()).size(11.0)).truncate());
            });
        }
    });
}
