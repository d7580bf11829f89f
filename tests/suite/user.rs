//! Someone who works the app through its real widgets. It needs no graphics adapter.

use eframe::egui::accesskit::Role;
use eframe::egui::{Event, Key, Modifiers, PointerButton, Pos2, ViewportEvent, ViewportId};
use egui_kittest::Harness;
use egui_kittest::kittest::{NodeT, Queryable};
use kicklab::Scene;
use kicklab::app::{App, Moment, Session, Trace};

use crate::support::scene;

pub struct User(pub Harness<'static, App>);

impl User {
    pub fn opens(experiment: &str) -> Self {
        Self::starts_on(scene(experiment, ""), experiment, 0.02)
    }

    /// Each frame takes `frame_time` on the app's clock.
    pub fn starts_on(scene: Scene, name: &str, frame_time: f32) -> Self {
        let window = Harness::builder()
            .with_size([1280.0, 720.0])
            .with_step_dt(frame_time);
        let name = name.to_owned();
        let mut user = Self(window.build_eframe(move |context| App::new(context, scene, &name)));
        user.waits_until(|_| true);
        user
    }

    pub fn session(&self) -> &Session {
        self.0.state().session()
    }

    pub fn trace(&self) -> &Trace {
        &self.session().traces()[0]
    }

    pub fn reads(&self, text: &str) -> bool {
        self.0.query_all_by_label_contains(text).next().is_some()
    }

    pub fn presses(&mut self, modifiers: Modifiers, key: Key) {
        self.0.key_press_modifiers(modifiers, key);
        self.waits_until(|_| true);
    }

    pub fn picks_experiment(&mut self, title: &str) {
        self.clicks("Experiments");
        self.0
            .get_by_role_and_label(Role::Button, title)
            .click_accesskit();
        self.waits_until(|_| true);
    }

    /// Returns whether the app asks first.
    pub fn closes(&mut self) -> bool {
        let window = self
            .0
            .input_mut()
            .viewports
            .entry(ViewportId::ROOT)
            .or_default();
        window.events.push(ViewportEvent::Close);
        self.0.run_steps(3);
        self.reads("Close anyway")
    }

    pub fn middle_of(&self, label: &str) -> Pos2 {
        self.0.get_by_label(label).rect().center()
    }

    /// Shows frames until the physics has caught up and `is_done`.
    pub fn waits_until(&mut self, is_done: impl Fn(&Self) -> bool) {
        for _ in 0..30_000 {
            self.0.step();
            let session = self.0.state().session();
            let has_caught_up = session.is_idle() && session.is_traced();
            if (has_caught_up || session.is_playing()) && is_done(self) {
                return self.0.run_steps(2);
            }
            std::thread::sleep(std::time::Duration::from_millis(2));
        }
        panic!("the app never got there: {:?}", self.session().error);
    }

    pub fn clicks(&mut self, label: &str) {
        self.0.get_by_label(label).click();
        self.waits_until(|_| true);
    }

    pub fn slides(&mut self, label: &str, value: f64) {
        self.0
            .get_by_role_and_label(Role::Slider, label)
            .set_value_accesskit(value);
        self.waits_until(|_| true);
    }

    pub fn types(&mut self, label: &str, text: &str) {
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
        self.0.key_press_modifiers(Modifiers::COMMAND, Key::A);
        self.0.event(Event::Text(text.into()));
        self.0.run_steps(3);
    }

    pub fn moves_to(&mut self, place: Pos2) {
        self.0.event(Event::PointerMoved(place));
        self.0.step();
    }

    /// Presses the button at `pos`, or lets go of it there.
    pub fn holds(&mut self, pos: Pos2, pressed: bool) {
        self.moves_to(pos);
        self.0.event(Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: Default::default(),
        });
        self.0.step();
    }

    /// Presses at the first place, and lets go at the last.
    pub fn drags(&mut self, places: &[Pos2]) {
        self.holds(places[0], true);
        places[1..].iter().for_each(|place| self.moves_to(*place));
        self.holds(places[places.len() - 1], false);
        self.waits_until(|_| true);
    }

    pub fn place_of(&self, point: [f64; 3]) -> Pos2 {
        self.0.state().place_of(point.into()).unwrap()
    }

    pub fn settings(&self) -> &kicklab::scene::Settings {
        self.0.state().session().scene().settings()
    }

    pub fn waits_for(&mut self, text: &str) {
        self.waits_until(|user| user.reads(text));
    }

    pub fn sees(&self) -> &Moment {
        self.0.state().session().moment().unwrap()
    }

    pub fn waits_for_the_end(&mut self) {
        self.waits_until(|user| !user.0.state().session().is_playing());
    }
}
