//! Saving, opening and closing the app.

use std::collections::HashMap;

use eframe::egui::{Key, Modifiers};
use kicklab::Scene;
use kicklab::app::App;

use crate::support::*;
use crate::user::User;

#[test]
fn a_saved_scene_opens_again_as_it_was() {
    let (mut user, folder) = (User::opens("pool"), tempfile::tempdir().unwrap());
    let path = folder.path().join("my shot.json");
    user.slides("Topspin", -9.0);
    let saved = user.settings().clone();
    user.clicks("Save");
    user.types("this run", path.to_str().unwrap());
    user.clicks("Save it");
    user.slides("Topspin", 3.0);
    user.clicks("Open");
    user.types("to open", path.to_str().unwrap());
    user.clicks("Open it");
    assert!(*user.settings() == saved && saved.launch.topspin_rps == -9.0);
}

#[test]
fn closing_asks_only_when_there_are_unsaved_changes() {
    let mut user = User::opens("drop-test");
    assert!(!user.closes());
    user.slides("Pressure", 1.0);
    assert!(user.closes());
}

#[test]
fn closing_offers_to_save_a_scene_that_was_left_for_another() {
    let (mut user, folder) = (User::opens("drop-test"), tempfile::tempdir().unwrap());
    let path = folder.path().join("left.json");
    user.slides("Pressure", 1.0);
    user.picks_experiment("Header");
    assert!(user.closes());
    user.clicks("Save drop-test");
    user.types("this run", path.to_str().unwrap());
    user.clicks("Save it");
    assert!(
        Scene::read(&path).unwrap().settings()
            == scene("drop-test", "ball.pressure_bar=1").settings()
    );
    assert!(!user.reads("Close anyway"));
}

#[test]
fn the_usual_keys_save_and_open_and_a_saved_file_is_recent() {
    let (mut user, folder) = (User::opens("drop-test"), tempfile::tempdir().unwrap());
    let path = folder.path().join("mine.json");
    user.presses(Modifiers::COMMAND, Key::S);
    user.types("this run", path.to_str().unwrap());
    user.clicks("Save it");
    assert!(user.reads("Saved"));
    user.slides("Pressure", 1.2);
    assert!(!user.reads("Saved"));
    user.presses(Modifiers::COMMAND, Key::S);
    assert_eq!(
        Scene::read(&path).unwrap().settings().ball.pressure_bar,
        1.2
    );
    user.picks_experiment("Header");
    user.clicks("Recent");
    user.clicks(path.to_str().unwrap());
    assert_eq!(user.settings().ball.pressure_bar, 1.2);
    user.presses(Modifiers::COMMAND, Key::O);
    user.clicks("Cancel");
    user.presses(Modifiers::NONE, Key::F1);
    assert!(user.reads("Redo a change"));
}

#[derive(Default)]
struct Storage(HashMap<String, String>);

impl eframe::Storage for Storage {
    fn get_string(&self, key: &str) -> Option<String> {
        self.0.get(key).cloned()
    }

    fn set_string(&mut self, key: &str, value: String) {
        self.0.insert(key.into(), value);
    }

    fn remove_string(&mut self, key: &str) {
        self.0.remove(key);
    }

    fn flush(&mut self) {}
}

#[test]
fn work_that_is_unsaved_when_the_app_is_ended_without_a_question_is_there_next_time() {
    let next_start = |user: &mut User| {
        let mut storage = Storage::default();
        eframe::App::save(user.0.state_mut(), &mut storage);
        let mut context = eframe::CreationContext::_new_kittest(Default::default());
        context.storage = Some(&storage);
        let app = App::new(&context, scene("impact", ""), "impact");
        let shelved = app.session().document().shelved().iter();
        Vec::from_iter(shelved.map(|it| it.scene.settings().ball.pressure_bar))
    };
    let mut user = User::opens("drop-test");
    user.slides("Pressure", 1.3);
    assert_eq!(next_start(&mut user), [1.3]);
    assert!(user.closes());
    user.clicks("Close anyway");
    assert_eq!(next_start(&mut user), [0.0; 0]);
}
