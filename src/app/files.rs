//! The top bar: the experiments, undo, and opening, saving and exporting by a typed path.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};

use eframe::egui::{self, Ui};

use super::Session;
use crate::record::Export;
use crate::scene::EXPERIMENTS;
use crate::{Result, Scene};

#[derive(Clone, Copy, PartialEq)]
enum Action {
    Open,
    Save,
    Export,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Closing {
    #[default]
    No,
    Asking,
    Confirmed,
}

#[derive(Default)]
pub struct Files {
    closing: Closing,
    /// What the dialog is open for.
    action: Option<Action>,
    path: String,
    nodes: bool,
    /// Of the dialog's last try.
    refusal: Option<String>,
    export: Option<Receiver<Result<PathBuf>>>,
    /// What was last written.
    status: String,
}

impl Files {
    pub fn show(&mut self, ui: &mut Ui, session: &mut Session) {
        if let Some(done) = self
            .export
            .as_ref()
            .and_then(|export| export.try_recv().ok())
        {
            self.export = None;
            self.status = done
                .map_err(|error| session.error = Some(error.to_string()))
                .map(|path| format!("Exported {}", path.display()))
                .unwrap_or_default();
        }
        egui::MenuBar::new().ui(ui, |ui| {
            ui.menu_button("Experiments", |ui| gallery(ui, session));
            for (action, text, path) in [
                (Action::Open, "Open", ""),
                (Action::Save, "Save", "scene.json"),
                (Action::Export, "Export", "kick.csv"),
            ] {
                if ui
                    .add_enabled(
                        action != Action::Export || self.export.is_none(),
                        egui::Button::new(text),
                    )
                    .clicked()
                {
                    (self.action, self.path, self.refusal) = (Some(action), path.into(), None);
                }
            }
            ui.separator();
            history(ui, session);
            ui.separator();
            let document = session.document();
            ui.strong(format!(
                "{}{}",
                document.now().name,
                if document.is_unsaved() { " *" } else { "" }
            ));
            if !self.status.is_empty() {
                ui.colored_label(egui::Color32::LIGHT_GREEN, &self.status);
            }
            ui.add(egui::Label::new(&session.scene().description).truncate());
        });
        if let Some(path) = ui.input(|input| {
            input
                .raw
                .dropped_files
                .last()
                .map(|file| file.path().to_owned())
        }) {
            session.error = self
                .carry_out(Action::Open, &path, ui.ctx(), session)
                .err()
                .map(|error| error.to_string());
        }
        self.guard_closing(ui, session);
        if let Some(action) = self.action {
            let dialog = egui::Modal::new(ui.scope_id().with("file"))
                .show(ui.ctx(), |ui| self.dialog(ui, action, session));
            if dialog.should_close() {
                self.action = None;
            }
        }
    }

    /// Asks before a close that would lose changes or cut an export short.
    fn guard_closing(&mut self, ui: &Ui, session: &Session) {
        let at_risk = session.document().is_unsaved() || self.export.is_some();
        if at_risk
            && self.closing != Closing::Confirmed
            && ui.input(|input| input.viewport().close_requested())
        {
            ui.send_viewport_cmd(egui::ViewportCommand::CancelClose);
            self.closing = Closing::Asking;
        }
        if self.closing != Closing::Asking {
            return;
        }
        egui::Modal::new(ui.scope_id().with("close")).show(ui.ctx(), |ui| {
            ui.label(if self.export.is_some() {
                "An export is still being written."
            } else {
                "The scene has changes that are not saved."
            });
            ui.horizontal(|ui| {
                if ui.button("Go back").clicked() {
                    self.closing = Closing::No;
                }
                if ui.button("Close anyway").clicked() {
                    self.closing = Closing::Confirmed;
                    ui.send_viewport_cmd(egui::ViewportCommand::Close);
                }
            });
        });
    }

    fn dialog(&mut self, ui: &mut Ui, action: Action, session: &mut Session) {
        ui.set_width(420.0);
        let (prompt, verb) = match action {
            Action::Open => ("The scene or JSON export to open", "Open it"),
            Action::Save => ("Save this run's scene, with its live edits, as", "Save it"),
            Action::Export => ("Export this run's frames as .csv or .json", "Export it"),
        };
        let label = ui.label(prompt);
        let typed = ui
            .add(egui::TextEdit::singleline(&mut self.path).desired_width(f32::INFINITY))
            .labelled_by(label.id);
        let path = std::path::absolute(self.path.trim()).unwrap_or_default();
        ui.weak(path.display().to_string());
        if action == Action::Export {
            ui.checkbox(&mut self.nodes, "Every node and knot");
        }
        if let Some(refusal) = &self.refusal {
            ui.colored_label(egui::Color32::LIGHT_RED, refusal);
        }
        // Only the button that says so replaces a file.
        let replaces = action != Action::Open && path.exists();
        let entered = !replaces
            && typed.lost_focus()
            && ui.input(|input| input.key_pressed(egui::Key::Enter));
        if ui.memory(|memory| memory.focused().is_none()) && !entered {
            typed.request_focus();
        }
        ui.horizontal(|ui| {
            if ui
                .button(if replaces {
                    "Replace the file that is there"
                } else {
                    verb
                })
                .clicked()
                || entered
            {
                match self.carry_out(action, &path, ui.ctx(), session) {
                    Ok(()) => self.action = None,
                    Err(error) => self.refusal = Some(error.to_string()),
                }
            }
            if ui.button("Cancel").clicked() {
                self.action = None;
            }
        });
    }

    fn carry_out(
        &mut self,
        action: Action,
        path: &Path,
        context: &egui::Context,
        session: &mut Session,
    ) -> Result<()> {
        self.status.clear();
        match action {
            Action::Open => session.open(
                Scene::read(path)?,
                &path.file_name().unwrap_or_default().to_string_lossy(),
            ),
            Action::Save => {
                session.played_scene().save(path)?;
                session.mark_saved();
                self.status = format!("Saved {}", path.display());
            }
            Action::Export => {
                let (scene, context, path) = (
                    session.played_scene().clone(),
                    context.clone(),
                    path.to_owned(),
                );
                let export = Export {
                    paths: vec![path.clone()],
                    nodes: self.nodes,
                };
                let (done, receiver) = channel();
                std::thread::spawn(move || {
                    if done.send(export.run(&scene).map(|_| path)).is_ok() {
                        context.request_repaint();
                    }
                });
                (self.export, self.status) = (Some(receiver), "Exporting".into());
            }
        }
        Ok(())
    }
}

fn history(ui: &mut Ui, session: &mut Session) {
    let [can_undo, can_redo] = session.document().can_step();
    for (text, key, is_possible, forward) in [
        ("Undo", egui::Key::Z, can_undo, false),
        ("Redo", egui::Key::Y, can_redo, true),
    ] {
        let is_pressed = !ui.ctx().text_edit_focused()
            && ui.input_mut(|input| input.consume_key(egui::Modifiers::COMMAND, key));
        if ui
            .add_enabled(is_possible, egui::Button::new(text))
            .clicked()
            || (is_possible && is_pressed)
        {
            session.step_history(forward);
        }
    }
}

fn gallery(ui: &mut Ui, session: &mut Session) {
    ui.set_max_width(900.0);
    egui::Grid::new("gallery").show(ui, |ui| {
        for (name, scene) in EXPERIMENTS
            .iter()
            .filter_map(|(name, _)| Some((*name, Scene::experiment(name).ok()?)))
        {
            let is_chosen = ui.button(name).clicked();
            ui.label(&scene.description);
            ui.end_row();
            if is_chosen {
                session.open(scene, name);
            }
        }
    });
}
