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
/// An animation has the playback's speed, unless that would make it last longer than this, s.
const LONGEST_ANIMATION: f64 = 30.0;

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
        self.path.text = match action {
            Action::Open => String::new(),
            Action::Save => "scene.json".into(),
            Action::Export => "kick.csv".into(),
        };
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
        match action {
            Action::Open => return self.open(path, session),
            Action::Save => return self.save_as(path, session),
            Action::Export => self.exported = session.revision(),
        }
        let (format, path) = (extension(path), path.to_owned());
        if PICTURE_FORMATS.iter().any(|(known, _)| *known == format) {
            let scene = session.played_scene().clone();
            let film = timed(film(), format == "png", session);
            self.export.start(context, move |progress| {
                film.save(&scene, &path, progress).map(|()| path)
            });
        } else {
            let runs = runs_on_screen(session);
            let export = Export {
                paths: vec![path.clone()],
                nodes: self.nodes,
            };
            self.export.start(context, move |progress| {
                let runs = runs.iter().map(|(label, scene)| (label.as_deref(), scene));
                export.run_all(&Vec::from_iter(runs), progress)?;
                Ok(path)
            });
        }
        Ok(())
    }
}

/// The `film` of the moment on screen, or as an animation of the replay or else of the whole run.
fn timed(film: Film, is_still: bool, session: &Session) -> Film {
    let duration = session.played_scene().settings().duration;
    if is_still {
        let from = session.time().min(duration);
        return Film { from, ..film };
    }
    let [from, to] = session
        .replay()
        .map_or([0.0, duration], |replay| replay.span);
    let speed = session.wanted_rate();
    Film {
        from,
        to: Some(to),
        speed: ((to - from) / speed < LONGEST_ANIMATION).then_some(speed),
        ..film
    }
}

/// Their scenes, with a label for each if they are compared.
fn runs_on_screen(session: &Session) -> Vec<(Option<String>, Scene)> {
    if session.labels().is_empty() || !session.is_current() {
        return vec![(None, session.played_scene().clone())];
    }
    let runs = session.labels().iter().zip(session.moments());
    runs.map(|(label, moment)| (Some(label.clone()), moment.scene.clone()))
        .collect()
}
