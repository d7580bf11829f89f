//! The scene that is being edited, with its undo history.

use serde_json::Value;

use crate::{Result, Scene};

/// How many changes can be undone.
const UNDO_DEPTH: usize = 200;

/// A scene as it stands, and where it came from.
#[derive(Debug, Clone)]
pub struct Version {
    /// Its name or path.
    pub name: String,
    /// What the sliders show, and the next kick starts from.
    pub scene: Scene,
    /// As it was opened.
    pub opened: Scene,
    /// As it was opened, or last saved.
    stored: Scene,
}

/// The current [`Version`], and those before and after it.
#[derive(Debug)]
pub struct Document {
    now: Version,
    undone: Vec<Version>,
    earlier: Vec<Version>,
    /// The key of the last change. More changes to it, as from one drag, are undone with it.
    last_key: String,
}

impl Version {
    fn new(scene: Scene, name: &str) -> Self {
        Self {
            name: name.into(),
            opened: scene.clone(),
            stored: scene.clone(),
            scene,
        }
    }
}

impl Document {
    pub(super) fn new(scene: Scene, name: &str) -> Self {
        Self {
            now: Version::new(scene, name),
            undone: Vec::new(),
            earlier: Vec::new(),
            last_key: String::new(),
        }
    }

    /// The current version.
    pub fn now(&self) -> &Version {
        &self.now
    }

    /// Whether it has changes that are in no file.
    pub fn is_unsaved(&self) -> bool {
        self.now.scene != self.now.stored
    }

    /// Whether there is anything to undo, and to redo.
    pub fn can_step(&self) -> [bool; 2] {
        [!self.earlier.is_empty(), !self.undone.is_empty()]
    }

    pub(super) fn mark_saved(&mut self) {
        self.now.stored = self.now.scene.clone();
    }

    /// Opening is a change too, so it loses nothing.
    pub(super) fn open(&mut self, scene: Scene, name: &str) {
        self.last_key.clear();
        self.replace(Version::new(scene, name));
    }

    pub(super) fn set(&mut self, key: &str, value: Value) -> Result<()> {
        let mut changed = self.now.clone();
        changed.scene.choose(key, value)?;
        if std::mem::replace(&mut self.last_key, key.into()) == key {
            self.now = changed;
        } else {
            self.replace(changed);
        }
        Ok(())
    }

    /// Undoes a change, or if `forward` redoes one.
    pub(super) fn step(&mut self, forward: bool) {
        let (from, to) = if forward {
            (&mut self.undone, &mut self.earlier)
        } else {
            (&mut self.earlier, &mut self.undone)
        };
        to.extend(
            from.pop()
                .map(|version| std::mem::replace(&mut self.now, version)),
        );
        self.last_key.clear();
    }

    fn replace(&mut self, version: Version) {
        self.earlier.push(std::mem::replace(&mut self.now, version));
        self.earlier
            .drain(..self.earlier.len().saturating_sub(UNDO_DEPTH));
        self.undone.clear();
    }
}
