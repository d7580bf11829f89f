//! Opening, saving and exporting.

use std::path::{Path, PathBuf};

use eframe::egui::{self, Ui};

use super::Session;
use super::job::Job;
use super::path_field::{PathField, dropped_file};
use crate::record::{Export, FORMATS, extension};
use crate::render::{Film, PICTURE_FORMATS};
use crate::{Result, Scene};

#[derive(Clone, Copy, PartialEq)]
pub enum Action {
    Open,
    Save,
    Export,
}

#[derive(Default)]
pub struct FileDialog {
    pub export: Job<PathBuf>,
    /// What was last done.
    pub status: String,
    /// What it is open for.
    action: Option<Action>,
    path: PathField,
    nodes: bool,
    /// Of its last try.
    refusal: Option<String>,
}

impl FileDialog {
    pub fn begin(&mut self, action: Action) {
        (self.action, self.refusal) = (Some(action), None);
        self.path.text = ["", "scene.json", "kick.csv"][action as usize].into();
    }

    pub fn show(&mut self, ui: &Ui, session: &mut Session, film: impl Fn() -> Film) {
        if let Some(path) = self.export.finished() {
            self.status = format!("Exported {}", path.display());
        }
        if let Some(error) = self.export.error.take() {
            session.error = Some(error);
        }
        if let Some(path) = dropped_file(ui).filter(|path| extension(path) == "json") {
            session.error = self
                .carry_out(Action::Open, &path, ui.ctx(), session, &film)
                .err()
                .map(|error| error.to_string());
        }
        if let Some(action) = self.action {
            let dialog = egui::Modal::new(ui.scope_id().with("file"))
                .show(ui.ctx(), |ui| self.ask(ui, action, session, &film));
            if dialog.should_close() {
                self.action = None;
            }
        }
    }

    fn ask(&mut self, ui: &mut Ui, action: Action, session: &mut Session, film: &dyn Fn() -> Film) {
        ui.set_width(440.0);
        let (prompt, verb) = match action {
            Action::Open => ("The scene or JSON export to open", "Open it"),
            Action::Save => ("Save this run's scene, with its live edits, as", "Save it"),
            Action::Export => ("Export this run as", "Export it"),
        };
        let label = ui.label(prompt);
        let typed = self.path.show(ui, label.id, action != Action::Open);
        let path = self.path.path();
        ui.weak(path.display().to_string());
        if action == Action::Export {
            ui.horizontal_wrapped(|ui| {
                for (ending, name) in FORMATS.into_iter().chain(PICTURE_FORMATS) {
                    if ui
                        .selectable_label(extension(&path) == ending, name)
                        .clicked()
                    {
                        self.path.text = Path::new(self.path.text.trim())
                            .with_extension(ending)
                            .display()
                            .to_string();
                    }
                }
            });
            ui.checkbox(&mut self.nodes, "Every node and knot, in a table or JSON");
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
                match self.carry_out(action, &path, ui.ctx(), session, film) {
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
        film: &dyn Fn() -> Film,
    ) -> Result<()> {
        self.status.clear();
        match action {
            Action::Open => session.open(
                Scene::read(path)?,
                &path.file_name().unwrap_or_default().to_string_lossy(),
            ),
            Action::Save => {
                let is_varied =
                    session.comparison().is_some() && session.played_scene().edits().is_empty();
                if is_varied {
                    session.scene()
                } else {
                    session.played_scene()
                }
                .save(path)?;
                session.mark_saved();
                self.status = format!("Saved {}", path.display());
            }
            Action::Export
                if PICTURE_FORMATS
                    .iter()
                    .any(|(ending, _)| *ending == extension(path)) =>
            {
                let (scene, path) = (session.played_scene().clone(), path.to_owned());
                let is_still = extension(&path) == "png";
                let speed = Some(session.speed)
                    .filter(|speed| !is_still && session.duration() / speed < 30.0);
                let film = Film {
                    from: if is_still {
                        session.time().min(scene.settings().duration)
                    } else {
                        0.0
                    },
                    speed,
                    ..film()
                };
                self.export.start(context, move |progress| {
                    film.save(&scene, &path, progress).map(|()| path)
                });
            }
            Action::Export => {
                let compared = session
                    .labels()
                    .iter()
                    .zip(session.moments())
                    .map(|(label, moment)| (Some(label.clone()), moment.scene.clone()));
                let runs: Vec<_> = if session.labels().is_empty() || !session.is_current() {
                    vec![(None, session.played_scene().clone())]
                } else {
                    compared.collect()
                };
                let mut export = Export {
                    paths: vec![path.to_owned()],
                    nodes: self.nodes,
                };
                self.export.start(context, move |progress| {
                    export.run_all(
                        &runs
                            .iter()
                            .map(|(label, scene)| (label.as_deref(), scene))
                            .collect::<Vec<_>>(),
                        progress,
                    )?;
                    Ok(export.paths.remove(0))
                });
            }
        }
        Ok(())
    }
}
