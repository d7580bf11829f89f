//! Opening, saving and exporting.

use std::path::{Path, PathBuf};

use eframe::egui::{self, Ui};

use crate::app::Session;
use crate::app::job::Job;
use crate::app::path_field::{PathField, dropped_file};
use crate::record::{Export, FORMATS, extension};
use crate::render::{Film, PICTURE_FORMATS};
use crate::{Result, Scene};

/// How many recent files are kept.
const RECENT: usize = 8;

#[derive(Clone, Copy, PartialEq)]
pub enum Action {
    Open,
    Save,
    Export,
}

#[derive(Default)]
pub struct FileDialog {
    pub export: Job<PathBuf>,
    /// The files that were last opened or saved, the latest first.
    pub recent: Vec<PathBuf>,
    /// What was last done, and the revision of the scene that it was done to.
    status: Option<(String, u64)>,
    /// The revision that is being exported.
    exported: u64,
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

    pub fn is_open(&self) -> bool {
        self.action.is_some()
    }

    /// What was last done, until the scene changes.
    pub fn status(&self, session: &Session) -> Option<&str> {
        let (status, revision) = self.status.as_ref()?;
        (*revision == session.revision()).then_some(status)
    }

    pub fn report(&mut self, status: String, session: &Session) {
        self.status = Some((status, session.revision()));
    }

    /// Saves to where the scene was last saved, or else asks where.
    pub fn save(&mut self, session: &mut Session) {
        match session.document().path().cloned() {
            Some(path) => {
                session.error = self.save_as(&path, session).err().map(|it| it.to_string())
            }
            None => self.begin(Action::Save),
        }
    }

    fn save_as(&mut self, path: &Path, session: &mut Session) -> Result<()> {
        session.scene_to_save().save(path)?;
        session.mark_saved(path.to_owned());
        self.report(format!("Saved {}", path.display()), session);
        self.remember(path);
        Ok(())
    }

    pub fn open(&mut self, path: &Path, session: &mut Session) -> Result<()> {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        session.open(Scene::read(path)?, &name);
        self.remember(path);
        Ok(())
    }

    fn remember(&mut self, path: &Path) {
        self.recent.retain(|known| known != path);
        self.recent.insert(0, path.to_owned());
        self.recent.truncate(RECENT);
    }

    pub fn show(&mut self, ui: &Ui, session: &mut Session, film: impl Fn() -> Film) {
        if let Some(path) = self.export.finished() {
            self.status = Some((format!("Exported {}", path.display()), self.exported));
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
            ui.colored_label(crate::app::paint::BAD, refusal);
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
        self.status = None;
        if action == Action::Export {
            self.exported = session.revision();
        }
        match action {
            Action::Open => self.open(path, session)?,
            Action::Save => self.save_as(path, session)?,
            Action::Export
                if PICTURE_FORMATS
                    .iter()
                    .any(|(ending, _)| *ending == extension(path)) =>
            {
                let (scene, path) = (session.played_scene().clone(), path.to_owned());
                let is_still = extension(&path) == "png";
                // The animation of a replay is of its own span.
                let [from, to] =
                    (session.replay()).map_or([0.0, scene.settings().duration], |it| it.span);
                let speed = Some(session.wanted_rate())
                    .filter(|speed| !is_still && (to - from) / speed < 30.0);
                let film = Film {
                    from: if is_still {
                        session.time().min(scene.settings().duration)
                    } else {
                        from
                    },
                    to: (!is_still).then_some(to),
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
