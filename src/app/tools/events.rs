//! The events and the live edits so far. A click goes to one.

use eframe::egui::{self, Ui};

use crate::app::Session;
use crate::physics::EventKind;

pub fn show(ui: &mut Ui, session: &mut Session) {
    let Some(moment) = session.moment() else {
        return;
    };
    let (events, edits, mut chosen) = (&moment.summary.events, moment.scene.edits(), None);
    if events.is_empty() {
        ui.weak("Bounces, apexes and hits are listed here as they are played.");
    }
    if let Some(edit) = edits.last() {
        chosen = ui
            .link(format!(
                "{:.3} s  edit {}: {}",
                edit.t,
                edits.len(),
                edit.change
            ))
            .clicked()
            .then_some(edit.t);
    }
    egui::ScrollArea::vertical().auto_shrink(false).show_rows(
        ui,
        32.0,
        events.len(),
        |ui, rows| {
            for event in &events[rows] {
                ui.allocate_ui([ui.available_width(), 32.0].into(), |ui| {
                    ui.set_height(32.0);
                    let ball = if moment.pose.balls.len() == 1 {
                        String::new()
                    } else {
                        format!(", ball {}", event.ball)
                    };
                    if ui
                        .link(format!(
                            "{:.3} s  {}{ball}",
                            event.motion.t,
                            event.kind.name().replace('_', " ")
                        ))
                        .clicked()
                    {
                        // A bounce is shown in its middle.
                        let squash = if let EventKind::Bounce(bounce) = &event.kind {
                            bounce.squash
                        } else {
                            None
                        };
                        chosen = Some(
                            event.motion.t - squash.map_or(0.0, |squash| squash.contact_time / 2.0),
                        );
                    }
                    ui.add(
                        egui::Label::new(egui::RichText::new(event.kind.details()).small())
                            .truncate(),
                    );
                });
            }
        },
    );
    if let Some(t) = chosen {
        session.seek(t);
    }
}
