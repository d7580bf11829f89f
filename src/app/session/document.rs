//! The scene that is being edited, with its undo history.

use std::path::PathBuf;

use crate::{Result, Scene};

/// How many changes can be undone.
const UNDO_DEPTH: usize = 200;

/// A scene as it stands, and where it came from.
#[derive(Debug, Clone)]
pub struct Version {
    /// Its name or path.
    pub name: String,
    /// What the sliders show, and the next run starts from.
    pub scene: Scene,
    /// As it was opened.
    pub opened: Scene,
    /// The same for all versions since one opening, and for no others.
    pub opening: u64,
}

/// What an experiment or a file holds of one opening.
#[derive(Debug)]
struct Stored {
    /// `None` if nothing holds it.
    scene: Option<Scene>,
    /// Where the app has saved it.
    path: Option<PathBuf>,
}

/// The current [`Version`], and those before and after it.
#[derive(Debug)]
pub struct Document {
    now: Version,
    undone: Vec<Version>,
    earlier: Vec<Version>,
    /// Scenes that were left with changes that are in no file.
    shelved: Vec<Version>,
    /// For each opening.
    stored: Vec<Stored>,
    /// Whether this gesture has made a change. More of them, as from one drag, are undone with it.
    is_changing: bool,
}

impl Version {
    fn new(scene: Scene, name: &str, opening: usize) -> Self {
        Self {
            name: name.into(),
            opened: scene.clone(),
            scene,
            opening: opening as u64,
        }
    }
}

impl Document {
    pub(super) fn new(scene: Scene, name: &str) -> Self {
        Self {
            stored: vec![Stored {
                scene: Some(scene.clone()),
                path: None,
            }],
            now: Version::new(scene, name, 0),
            undone: Vec::new(),
            earlier: Vec::new(),
            shelved: Vec::new(),
            is_changing: false,
        }
    }

    /// The current version.
    pub fn now(&self) -> &Version {
        &self.now
    }

    /// Whether it has changes that are in no file.
    pub fn is_unsaved(&self) -> bool {
        self.stored[self.now.opening as usize].scene.as_ref() != Some(&self.now.scene)
    }

    /// Where the app last saved it.
    pub fn path(&self) -> Option<&PathBuf> {
        self.stored[self.now.opening as usize].path.as_ref()
    }

    /// The other scenes that have changes that are in no file.
    pub fn shelved(&self) -> &[Version] {
        &self.shelved
    }

    /// Whether there is anything to undo, and to redo.
    pub fn can_step(&self) -> [bool; 2] {
        [!self.earlier.is_empty(), !self.undone.is_empty()]
    }

    pub(super) fn mark_saved(&mut self, path: PathBuf) {
        self.stored[self.now.opening as usize] = Stored {
            scene: Some(self.now.scene.clone()),
            path: Some(path),
        };
    }

    /// Notes work that the scene itself does not show.
    pub(super) fn mark_unsaved(&mut self) {
        self.stored[self.now.opening as usize].scene = None;
    }

    /// Opening is a change too, so it loses nothing.
    pub(super) fn open(&mut self, scene: Scene, name: &str) {
        let version = self.admit(scene.clone(), name, Some(scene));
        self.replace(version);
    }

    /// Keeps an unsaved `scene` without opening it.
    pub(super) fn shelve(&mut self, scene: Scene, name: &str) {
        let version = self.admit(scene, name, None);
        self.shelved.push(version);
    }

    /// Opens one of the shelved scenes again.
    pub(super) fn unshelve(&mut self, opening: u64) {
        let found = self.shelved.iter().find(|it| it.opening == opening);
        if let Some(version) = found.cloned() {
            self.replace(version);
        }
    }

    /// Makes a `change`, or none of it if it is refused.
    pub(super) fn change<T>(&mut self, change: impl FnOnce(&mut Scene) -> Result<T>) -> Result<T> {
        let mut changed = self.now.clone();
        let outcome = change(&mut changed.scene)?;
        if self.is_changing {
            self.now = changed;
        } else {
            self.replace(changed);
        }
        self.is_changing = true;
        Ok(outcome)
    }

    pub(super) fn end_gesture(&mut self) {
        self.is_changing = false;
    }

    /// Undoes a change, or if `forward` redoes one.
    pub(super) fn step(&mut self, forward: bool) {
        if forward && let Some(version) = self.undone.pop() {
            let left = self.go_to(version);
            self.earlier.push(left);
        } else if !forward && let Some(version) = self.earlier.pop() {
            let left = self.go_to(version);
            self.undone.push(left);
        }
    }

    fn admit(&mut self, scene: Scene, name: &str, stored: Option<Scene>) -> Version {
        self.stored.push(Stored {
            scene: stored,
            path: None,
        });
        Version::new(scene, name, self.stored.len() - 1)
    }

    fn replace(&mut self, version: Version) {
        let left = self.go_to(version);
        self.earlier.push(left);
        self.earlier
            .drain(..self.earlier.len().saturating_sub(UNDO_DEPTH));
        self.undone.clear();
    }

    /// Returns the version that it leaves.
    fn go_to(&mut self, version: Version) -> Version {
        if version.opening != self.now.opening && self.is_unsaved() {
            self.shelved.push(self.now.clone());
        }
        self.shelved.retain(|it| it.opening != version.opening);
        self.is_changing = false;
        std::mem::replace(&mut self.now, version)
    }
}
