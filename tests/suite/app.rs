//! The app's flows, through its real widgets. They need no graphics adapter.

use eframe::egui::accesskit::Role;
use eframe::egui::{ViewportEvent, ViewportId};
use egui_kittest::Harness;
use egui_kittest::kittest::{NodeT, Queryable};
use kicklab::app::{App, Moment};
use kicklab::scene::{Kind, PARAMETERS};
use kicklab::{Scene, Simulation};

use crate::support::*;

struct User(Harness<'static, App>);

impl User {
    fn opens(experiment: &'static str) -> Self {
        let app = |context: &mut eframe::CreationContext| {
            App::new(context, scene(experiment, ""), experiment)
        };
        let mut user = Self(
            Harness::builder()
                .with_size([1280.0, 720.0])
                .with_step_dt(0.02)
                .build_eframe(app),
        );
        user.waits_until(|_| true);
        user
    }

    /// Shows frames until the physics has caught up and `is_done`.
    fn waits_until(&mut self, is_done: impl Fn(&Self) -> bool) {
        for _ in 0..30_000 {
            self.0.step();
            let session = self.0.state().session();
            if (session.is_idle() || session.is_playing()) && is_done(self) {
                return self.0.step();
            }
            std::thread::sleep(std::time::Duration::from_millis(2));
        }
        panic!("the app never got there");
    }

    fn clicks(&mut self, label: &str) {
        self.0.get_by_label(label).click();
        self.waits_until(|_| true);
    }

    fn slides(&mut self, label: &str, value: f64) {
        self.0
            .get_by_role_and_label(Role::Slider, label)
            .set_value_accesskit(value);
        self.waits_until(|_| true);
    }

    fn types(&mut self, label: &str, text: &str) {
        self.0
            .query_all_by_role(Role::TextInput)
            .find(|field| {
                field
                    .accesskit_node()
                    .label()
                    .is_some_and(|name| name.contains(label))
            })
            .unwrap()
            .focus();
        self.0.step();
        self.0
            .key_press_modifiers(eframe::egui::Modifiers::COMMAND, eframe::egui::Key::A);
        self.0.event(eframe::egui::Event::Text(text.into()));
        self.0.run_steps(3);
    }

    fn sees(&self) -> &Moment {
        self.0.state().session().moment().unwrap()
    }

    fn waits_for_the_end(&mut self) {
        self.waits_until(|user| !user.0.state().session().is_playing());
    }
}

#[test]
fn pausing_and_scrubbing_leave_the_run_as_the_command_line_has_it() {
    let mut user = User::opens("drop-test");
    user.clicks("Kick");
    user.waits_until(|user| user.sees().frame.motion.t > 0.7);
    user.clicks("Pause");
    user.slides("Time", 0.65);
    let mut headless = start("drop-test", "");
    let (model, state) = headless.look_at(0.65).unwrap();
    assert!(user.sees().frame.contact_force.z > 100.0);
    assert_eq!(user.sees().pose, model.pose(&state));
    user.clicks("Play");
    user.waits_for_the_end();
    assert_eq!(user.sees().summary, run("drop-test", ""));
    user.clicks("Reset");
    assert_eq!(user.sees().frame.motion.t, 0.0);
}

#[test]
fn pressure_changes_in_mid_run_and_the_saved_run_repeats_headless() {
    let mut user = User::opens("drop-test");
    user.clicks("Kick");
    user.waits_until(|user| user.sees().frame.motion.t > 0.1);
    user.slides("Pressure", 1.5);
    assert!(user.0.state().session().is_playing());
    user.waits_for_the_end();
    let summary = user.sees().summary.clone();
    assert!(rebound(&summary) > rebound(&run("drop-test", "")) + 0.08);

    // Going back to before the edit, and on again, goes through it again.
    user.slides("Time", 0.05);
    assert_near(user.sees().frame.skin.unwrap().pressure, 0.8e5, 100.0);
    user.slides("Time", 0.6);
    assert_near(user.sees().frame.skin.unwrap().pressure, 1.5e5, 200.0);

    let folder = tempfile::tempdir().unwrap();
    for (button, confirm, name, report) in [
        ("Save", "Save it", "run.json", "Saved"),
        ("Export", "Export it", "run.csv", "Exported"),
    ] {
        user.clicks(button);
        user.types("this run", folder.path().join(name).to_str().unwrap());
        user.clicks(confirm);
        user.waits_until(|user| user.0.query_by_label_contains(report).is_some());
    }
    for name in ["run.json", "run.csv.json"] {
        assert_eq!(
            Simulation::new(&Scene::read(&folder.path().join(name)).unwrap())
                .unwrap()
                .finish()
                .unwrap(),
            summary
        );
    }
}

#[test]
fn a_launch_slider_restarts_the_run_and_moves_the_forecast() {
    let mut user = User::opens("free-kick");
    user.slides("Time", 0.2);
    let before = *user.0.state().session().forecast().last().unwrap();
    assert_near(
        (before - first(&run("free-kick", "duration=1.2"), "goal_line").position).norm(),
        0.0,
        0.3,
    );
    user.slides("Sidespin", 0.0);
    assert_eq!(user.sees().frame.motion.t, 0.0);
    assert!(user.0.state().session().forecast().last().unwrap().x > before.x + 3.0);
}

#[test]
fn a_refused_setting_is_shown_and_can_be_put_right() {
    let mut user = User::opens("drop-test");
    user.slides("Position z", 0.0);
    user.0.get_by_label_contains("inside the ground");
    user.slides("Position z", 1.0);
    assert_eq!(
        (
            user.sees().frame.motion.position.z,
            &user.0.state().session().error
        ),
        (1.0, &None)
    );
}

#[test]
fn every_number_that_applies_has_a_slider() {
    let mut user = User::opens("free-kick");
    let settings = user.0.state().session().scene().settings().clone();
    for parameter in PARAMETERS.iter().filter(|parameter| {
        matches!(
            parameter.kind,
            Kind::Number {
                optional: false,
                ..
            } | Kind::Vector { .. }
        )
    }) {
        user.types("Find", parameter.meaning);
        // The time has one too.
        let sliders = user.0.query_all_by_role(Role::Slider).count() - 1;
        assert_eq!(
            sliders > 0,
            parameter.unmet_need(&settings).is_none(),
            "{}",
            parameter.key
        );
    }
}

#[test]
fn a_drag_is_undone_in_one_go_and_so_is_opening_another_scene() {
    let mut user = User::opens("drop-test");
    let shown = |user: &User| {
        (
            user.sees().scene.settings().pressure_bar,
            user.sees().scene.settings().speed,
        )
    };
    [1.0, 1.2]
        .into_iter()
        .for_each(|bar| user.slides("Pressure", bar));
    user.slides("Speed", 3.0);
    user.clicks("Experiments");
    user.clicks("impact");
    assert_eq!(shown(&user), (0.8, 14.0));
    for (button, expected) in [
        ("Undo", (1.2, 3.0)),
        ("Undo", (1.2, 0.0)),
        ("Undo", (0.8, 0.0)),
        ("Redo", (1.2, 0.0)),
    ] {
        user.clicks(button);
        assert_eq!(shown(&user), expected);
    }
}

#[test]
fn closing_asks_only_when_there_are_unsaved_changes() {
    let mut user = User::opens("drop-test");
    let is_asked = |user: &mut User| {
        user.0
            .input_mut()
            .viewports
            .entry(ViewportId::ROOT)
            .or_default()
            .events
            .push(ViewportEvent::Close);
        user.0.run_steps(3);
        user.0.query_by_label("Close anyway").is_some()
    };
    assert!(!is_asked(&mut user));
    user.slides("Pressure", 1.0);
    assert!(is_asked(&mut user));
}
