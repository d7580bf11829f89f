//! The top bar: the experiments, files, undo, and the question before closing.

use eframe::egui::{self, Ui};

use super::Session;
use super::file_dialog::{Action, FileDialog};
use crate::Scene;
use crate::render::Film;
use crate::scene::{EXPERIMENTS, as_typed};

#[derive(Clone, Copy, Default, PartialEq)]
enum Closing {
    #[default]
    No,
    Asking,
    Confirmed,
}

pub struct Menu {
    /// Whether the parameters and the tools are beside the view.
    pub shows_panels: bool,
    closing: Closing,
    dialog: FileDialog,
}

impl Default for Menu {
    fn default() -> Self {
        Self {
            shows_panels: true,
            closing: Closing::No,
            dialog: FileDialog::default(),
        }
    }
}

impl Menu {
    /// `film` says how a picture is to be drawn.
    pub fn show(&mut self, ui: &mut Ui, session: &mut Session, film: impl Fn() -> Film) {
        egui::MenuBar::new().ui(ui, |ui| {
            ui.menu_button("Experiments", |ui| gallery(ui, session));
            for (action, text) in [
                (Action::Open, "Open"),
                (Action::Save, "Save"),
                (Action::Export, "Export"),
            ] {
                if ui
                    .add_enabled(
                        action != Action::Export || !self.dialog.export.is_running(),
                        egui::Button::new(text),
                    )
                    .clicked()
                {
                    self.dialog.begin(action);
                }
            }
            if ui
                .button("Copy command")
                .on_hover_text("The command line that repeats what is on screen")
                .clicked()
            {
                ui.copy_text(command_line(session));
                self.dialog.status = "Copied the command".into();
            }
            ui.separator();
            history(ui, session);
            ui.separator();
            ui.toggle_value(&mut self.shows_panels, "Panels")
                .on_hover_text("Hide them for a larger view");
            ui.separator();
            let document = session.document();
            ui.strong(format!(
                "{}{}",
                document.now().name,
                if document.is_unsaved() { " *" } else { "" }
            ));
            self.dialog.export.show(ui);
            if !self.dialog.status.is_empty() {
                ui.colored_label(egui::Color32::LIGHT_GREEN, &self.dialog.status);
            }
            ui.add(egui::Label::new(&session.scene().description).truncate());
        });
        self.guard_closing(ui, session);
        self.dialog.show(ui, session, film);
    }

    /// Asks before a close that would lose changes or cut an export short.
    fn guard_closing(&mut self, ui: &Ui, session: &Session) {
        let at_risk = session.document().is_unsaved() || self.dialog.export.is_running();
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
            ui.label(if self.dialog.export.is_running() {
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
}

/// It starts from a built-in experiment, so it needs no file.
fn command_line(session: &Session) -> String {
    let name = session.document().now().name.as_str();
    let name = if EXPERIMENTS.iter().any(|(known, _)| *known == name) {
        name
    } else {
        EXPERIMENTS[0].0
    };
    let mut words = vec![
        "kicklab".into(),
        if session.comparison().is_some() {
            "compare"
        } else {
            "run"
        }
        .into(),
        name.to_owned(),
    ];
    let mut scene = session.played_scene().clone();
    if let Some((key, values)) = session.comparison() {
        words.extend([
            "--vary".into(),
            format!(
                "{key}={}",
                values.iter().map(as_typed).collect::<Vec<_>>().join(",")
            ),
        ]);
        // The first run's own value, and all that it implies, is not the others'.
        if scene.edits().is_empty() {
            scene = session.scene().clone();
        }
    }
    let assignments = scene.assignments_from(&Scene::experiment(name).unwrap_or_default());
    words.extend(
        assignments
            .into_iter()
            .flat_map(|assignment| ["--set".into(), assignment]),
    );
    shlex::try_join(words.iter().map(String::as_str)).unwrap_or_default()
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
    ui.spacing_mut().item_spacing.y = 2.0;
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
