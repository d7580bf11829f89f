//! The question before a close that would lose work.

use eframe::egui::{self, Ui, ViewportCommand};

use super::file_dialog::FileDialog;
use crate::app::Session;

#[derive(Clone, Copy, PartialEq)]
pub enum Closing {
    No,
    Asking,
    Confirmed,
}

impl Closing {
    /// Holds the window open while a scene is unsaved or an export is being written.
    pub fn guard(&mut self, ui: &Ui, session: &mut Session, dialog: &mut FileDialog) {
        let document = session.document();
        let now = document.is_unsaved().then(|| document.now());
        let unsaved = now.into_iter().chain(document.shelved());
        let unsaved = Vec::from_iter(unsaved.map(|it| (it.opening, it.name.clone())));
        let is_at_risk = !unsaved.is_empty() || dialog.export.is_running();
        if is_at_risk && *self != Self::Confirmed && ui.input(|it| it.viewport().close_requested())
        {
            ui.send_viewport_cmd(ViewportCommand::CancelClose);
            *self = Self::Asking;
        }
        if *self != Self::Asking || dialog.is_open() {
            return;
        }
        let mut is_closing = !is_at_risk;
        egui::Modal::new(ui.scope_id().with("close")).show(ui.ctx(), |ui| {
            if dialog.export.is_running() {
                ui.label("An export is still being written.");
            }
            if !unsaved.is_empty() {
                ui.label("There is work that is not saved.");
            }
            for (opening, name) in unsaved {
                if ui.button(format!("Save {name}")).clicked() {
                    if opening != session.opening() {
                        session.unshelve(opening);
                    }
                    dialog.save(session);
                }
            }
            ui.separator();
            ui.horizontal(|ui| {
                if ui.button("Go back").clicked() {
                    *self = Self::No;
                }
                is_closing |= ui.button("Close anyway").clicked();
            });
        });
        if is_closing {
            *self = Self::Confirmed;
            ui.send_viewport_cmd(ViewportCommand::Close);
        }
    }
}
