//! The top bar: the experiments, files, undo and help.

mod closing;
mod command;
mod file_dialog;
mod gallery;
mod shortcuts;

use std::path::Path;

use eframe::egui::{self, Button, Ui};
use eframe::egui_wgpu::RenderState;

use super::{Session, paint};
use crate::Scene;
use crate::render::Film;
use closing::Closing;
use file_dialog::{Action, FileDialog};
use gallery::Gallery;
use shortcuts::Command;

/// The keys under which the recent files and the unsaved scenes are kept from one start to the next.
const RECENT: &str = "recent";
const UNSAVED: &str = "unsaved";

pub struct Menu {
    /// Whether the settings are beside the view, and the plots and studies.
    pub shows_panels: [bool; 2],
    shows_shortcuts: bool,
    closing: Closing,
    dialog: FileDialog,
    gallery: Gallery,
}

impl Menu {
    /// Gives `session` the scenes that were unsaved when the app last ended without asking.
    pub fn new(
        storage: Option<&dyn eframe::Storage>,
        graphics: Option<RenderState>,
        session: &mut Session,
    ) -> Self {
        let mut dialog = FileDialog::default();
        dialog.recent = (storage.and_then(|it| eframe::get_value(it, RECENT))).unwrap_or_default();
        let unsaved: Option<Vec<(String, String)>> =
            storage.and_then(|it| eframe::get_value(it, UNSAVED));
        for (name, text) in unsaved.unwrap_or_default() {
            if let Ok(scene) = Scene::parse(&text, Path::new("")) {
                session.shelve(scene, &name);
                dialog.report(
                    "Unsaved work from last time is under Recent".into(),
                    session,
                );
            }
        }
        Self {
            shows_panels: [true; 2],
            shows_shortcuts: false,
            closing: Closing::No,
            dialog,
            gallery: Gallery::new(graphics),
        }
    }

    /// Keeps the unsaved scenes too, as the app may be ended without a chance to ask: by a crash, or
    /// from macOS's own menu.
    pub fn store(&self, storage: &mut dyn eframe::Storage, session: &Session) {
        eframe::set_value(storage, RECENT, &self.dialog.recent);
        let document = session.document();
        let now = (document.is_unsaved()).then(|| (&document.now().name, session.scene_to_save()));
        let unsaved = (document.shelved().iter().map(|it| (&it.name, &it.scene))).chain(now);
        let kept = unsaved.filter(|_| self.closing != Closing::Confirmed);
        let kept = kept.map(|(name, scene)| (name, scene.to_json().to_string()));
        eframe::set_value(storage, UNSAVED, &Vec::from_iter(kept));
    }

    /// `film` says how a picture is to be drawn.
    pub fn show(&mut self, ui: &mut Ui, session: &mut Session, film: impl Fn() -> Film) {
        let is_asking = self.dialog.is_open() || self.closing == Closing::Asking;
        let mut command = (!is_asking).then(|| shortcuts::pressed(ui)).flatten();
        egui::MenuBar::new().ui(ui, |ui| {
            let [can_undo, can_redo] = session.document().can_step();
            let mut button = |ui: &mut Ui, text, is_possible, own: Command| {
                let button = ui.add_enabled(is_possible, Button::new(text));
                if button.on_hover_text(own.keys(ui)).clicked() {
                    command = Some(own);
                }
            };
            button(ui, "Experiments", true, Command::Gallery);
            button(ui, "Open", true, Command::Open);
            ui.menu_button("Recent", |ui| self.recent(ui, session));
            button(ui, "Save", true, Command::Save);
            if session.document().path().is_some() {
                button(ui, "Save as", true, Command::SaveAs);
            }
            button(
                ui,
                "Export",
                !self.dialog.export.is_running(),
                Command::Export,
            );
            let copy = ui.button("Copy command");
            if copy
                .on_hover_text("The command line that repeats what is on screen")
                .clicked()
            {
                ui.copy_text(command::command_line(session));
                self.dialog.report("Copied the command".into(), session);
            }
            ui.separator();
            button(ui, "Undo", can_undo, Command::Undo);
            button(ui, "Redo", can_redo, Command::Redo);
            ui.separator();
            for (is_shown, name) in self.shows_panels.iter_mut().zip(["Settings", "Results"]) {
                ui.toggle_value(is_shown, name)
                    .on_hover_text("Hide it for a larger view");
            }
            button(ui, "Shortcuts", true, Command::Shortcuts);
            ui.separator();
            let document = session.document();
            let star = if document.is_unsaved() { " *" } else { "" };
            ui.strong(format!("{}{star}", document.now().name));
            self.dialog.export.show(ui);
            if let Some(status) = self.dialog.status(session) {
                ui.add(egui::Label::new(egui::RichText::new(status).color(paint::GOOD)).truncate());
            }
        });
        if let Some(command) = command {
            self.obey(ui, command, session);
        }
        self.gallery.show(ui, session);
        shortcuts::page(ui, &mut self.shows_shortcuts);
        self.closing.guard(ui, session, &mut self.dialog);
        self.dialog.show(ui, session, film);
    }

    fn obey(&mut self, ui: &Ui, command: Command, session: &mut Session) {
        let [can_undo, can_redo] = session.document().can_step();
        match command {
            Command::Gallery => self.gallery.is_open = true,
            Command::Open => self.dialog.begin(Action::Open),
            Command::Save => self.dialog.save(session),
            Command::SaveAs => self.dialog.begin(Action::Save),
            Command::Export if !self.dialog.export.is_running() => {
                self.dialog.begin(Action::Export)
            }
            Command::Undo if can_undo => session.step_history(false),
            Command::Redo if can_redo => session.step_history(true),
            Command::Export | Command::Undo | Command::Redo => {}
            Command::Copy => session.copy_selected(),
            Command::Delete => session.delete_selected(),
            Command::Leave if session.replay().is_some() => session.end_replay(),
            Command::Leave => session.selected = None,
            Command::Shortcuts => self.shows_shortcuts = true,
            Command::Quit => ui.send_viewport_cmd(egui::ViewportCommand::Close),
        }
    }

    fn recent(&mut self, ui: &mut Ui, session: &mut Session) {
        let shelved = session.document().shelved();
        if shelved.is_empty() && self.dialog.recent.is_empty() {
            ui.weak("Files that you open or save are listed here.");
        }
        let chosen = shelved
            .iter()
            .filter(|it| ui.button(format!("{} (not saved)", it.name)).clicked());
        if let Some(opening) = chosen.map(|it| it.opening).last() {
            session.unshelve(opening);
        }
        for path in self.dialog.recent.clone() {
            if ui.button(path.display().to_string()).clicked() {
                session.error = self
                    .dialog
                    .open(&path, session)
                    .err()
                    .map(|it| it.to_string());
            }
        }
    }
}
