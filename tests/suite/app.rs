//! The app's flows, through its real widgets. They need no graphics adapter.

use eframe::egui::accesskit::Role;
use eframe::egui::{
    Event, Key, OutputCommand, PointerButton, Pos2, ViewportEvent, ViewportId, vec2,
};
use egui_kittest::Harness;
use egui_kittest::kittest::{NodeT, Queryable};
use kicklab::app::{App, Moment};
use kicklab::scene::{Kind, Parameter};
use kicklab::{Scene, Simulation, Vec3};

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

    /// Presses at the first place, and lets go at the last.
    fn drags(&mut self, places: &[Pos2]) {
        let button = |pos, pressed| Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: Default::default(),
        };
        let moves = places[1..].iter().map(|place| Event::PointerMoved(*place));
        for event in [Event::PointerMoved(places[0]), button(places[0], true)]
            .into_iter()
            .chain(moves)
            .chain([button(places[places.len() - 1], false)])
        {
            self.0.event(event);
            self.0.step();
        }
        self.waits_until(|_| true);
    }

    fn place_of(&self, point: [f64; 3]) -> Pos2 {
        self.0.state().place_of(point.into()).unwrap()
    }

    fn settings(&self) -> &kicklab::scene::Settings {
        self.0.state().session().scene().settings()
    }

    fn waits_for(&mut self, text: &str) {
        self.waits_until(|user| user.0.query_by_label_contains(text).is_some());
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
    assert_eq!(*user.sees().summary, run("drop-test", ""));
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
    let summary = (*user.sees().summary).clone();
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
    for parameter in Parameter::plain().filter(|parameter| {
        matches!(
            parameter.kind,
            Kind::Number {
                optional: false,
                ..
            } | Kind::Vector {
                optional: false,
                ..
            }
        )
    }) {
        user.types("Find", parameter.meaning);
        // The time has one too.
        let sliders = user.0.query_all_by_role(Role::Slider).count() - 1;
        assert_eq!(
            sliders > 0,
            parameter.at(0).unmet_need(&settings).is_none(),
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
            user.sees().scene.settings().ball.pressure_bar,
            user.sees().scene.settings().launch.speed,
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

#[test]
fn a_change_after_scrubbing_back_branches_the_run_and_leaves_a_ghost() {
    let mut user = User::opens("drop-test");
    user.slides("Time", 1.5);
    user.slides("Time", 0.4);
    user.slides("Pressure", 0.4);
    assert_eq!(user.0.state().session().ghosts().len(), 1);
    assert!(user.sees().summary.events.is_empty());
    user.slides("Time", 1.5);
    assert!(rebound(&user.sees().summary) < rebound(&run("drop-test", "")) - 0.1);

    user.0.get_by_label("Copy command").click();
    user.0.step();
    let Some(OutputCommand::CopyText(command)) =
        user.0.output().platform_output.commands.first().cloned()
    else {
        panic!("nothing was copied")
    };
    let words = shlex::split(&command).unwrap();
    let mut repeated = Scene::experiment(&words[2]).unwrap();
    repeated
        .assign(&words[4..].iter().step_by(2).collect::<Vec<_>>())
        .unwrap();
    assert_eq!(
        kicklab::Summary::of(&repeated).unwrap(),
        *user.sees().summary
    );
}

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
fn a_bounce_is_kept_in_over_fifty_frames() {
    let mut user = User::opens("drop-test");
    user.slides("Time", 0.7);
    assert!(
        user.sees()
            .history
            .iter()
            .filter(|frame| frame.contact_force.z > 1.0)
            .count()
            > 50
    );
}

#[test]
fn the_ball_the_wall_and_the_spin_are_dragged() {
    let mut user = User::opens("free-kick");
    user.clicks("side");
    let [ball, to] = [[0.0, -25.0, 0.11], [2.0, -22.0, 0.11]].map(|point| user.place_of(point));
    user.drags(&[ball, ball.lerp(to, 0.5), to]);
    assert_near(
        (user.settings().launch.position - Vec3::new(2.0, -22.0, 0.11)).norm(),
        0.0,
        0.05,
    );
    assert_eq!(
        user.0.state().session().forecast()[0],
        user.settings().launch.position
    );
    user.clicks("Undo");
    let [wall, nearer] = [-15.85, -17.85].map(|y| user.place_of([0.5, y, 0.0]) - vec2(0.0, 8.0));
    user.drags(&[wall, wall.lerp(nearer, 0.5), nearer]);
    assert_near(user.settings().wall.distance, 7.15, 0.05);
    let ball = user
        .0
        .get_by_label("Where the ball is struck")
        .rect()
        .center();
    user.drags(&[ball + vec2(-20.0, -10.0)]);
    assert_eq!(
        (
            user.settings().launch.sidespin_rps,
            user.settings().launch.topspin_rps
        ),
        (7.5, 3.8)
    );
}

#[test]
fn a_click_in_the_goal_aims_there() {
    let mut user = User::opens("free-kick");
    user.clicks("Aim");
    user.clicks("goal");
    user.drags(&[user.place_of([-3.0, 0.0, 2.0])]);
    user.waits_for("On target");
    user.slides("Time", 1.3);
    assert_near(
        (first(&user.sees().summary, "goal_line").position - Vec3::new(-3.0, 0.0, 2.0)).norm(),
        0.0,
        0.02,
    );
}

#[test]
fn compared_runs_play_on_one_clock_as_they_do_alone() {
    let mut user = User::opens("drop-test");
    user.clicks("Compare");
    user.types("Values", "rigid, shell");
    user.clicks("Run them");
    user.clicks("Split views");
    user.slides("Time", 1.5);
    let moments = user.0.state().session().moments();
    assert_eq!(
        [&*moments[0].summary, &*moments[1].summary],
        [&run("drop-test", "ball.model=rigid"), &run("drop-test", "")]
    );
    user.slides("Time", 0.3);
    assert!(
        user.0
            .state()
            .session()
            .moments()
            .iter()
            .all(|moment| moment.frame.motion.t == 0.3)
    );
}

#[test]
fn a_sweep_is_drawn_and_a_cell_sets_its_values_and_a_long_one_is_cancelled() {
    let mut user = User::opens("impact");
    user.clicks("Sweep");
    user.clicks("Run the sweep");
    user.waits_for("restitution  against launch.speed");
    user.drags(&[user.0.get_by_label("Heat map").rect().right_top() + vec2(-4.0, 4.0)]);
    assert_eq!(
        (
            user.settings().launch.speed,
            user.settings().ball.pressure_bar
        ),
        (35.0, 1.4)
    );

    let mut user = User::opens("free-kick");
    user.clicks("Sweep");
    user.clicks("Run the sweep");
    user.clicks("Cancel the job");
    assert!(
        user.0.query_by_label("Cancel the job").is_none()
            && user.0.query_by_label("Heat map").is_none()
    );
}

#[test]
fn a_fitted_track_becomes_the_scene() {
    let (mut user, folder) = (User::opens("flight"), tempfile::tempdir().unwrap());
    let path = folder.path().join("track.csv");
    kicklab::record::Export {
        paths: vec![path.clone()],
        nodes: false,
    }
    .run(&scene("flight", "launch.speed=21 duration=1"))
    .unwrap();
    user.clicks("Fit");
    user.types("measured track", path.to_str().unwrap());
    user.clicks("Fit it");
    user.waits_for("RMS residual");
    assert_near(user.settings().launch.speed, 21.0, 1e-3);
}

#[test]
fn the_preview_asks_for_a_missing_unit_and_the_fit_takes_the_answer() {
    let (mut user, folder) = (User::opens("flight"), tempfile::tempdir().unwrap());
    let path = folder.path().join("track.csv");
    let recording = kicklab::Recording::of(&scene(
        "flight",
        "launch.speed=21 launch.sidespin_rps=0 launch.azimuth_deg=0 duration=0.5",
    ))
    .unwrap();
    let rows = recording.frames.iter().map(|frame| {
        let centimetres = 100.0 * frame.motion.position;
        format!(
            "{},{},{}\n",
            1e3 * frame.motion.t,
            centimetres.y,
            centimetres.z
        )
    });
    std::fs::write(
        &path,
        format!("Time (ms),Ball/0/X,Ball/0/Y\n{}", String::from_iter(rows)),
    )
    .unwrap();
    user.clicks("Fit");
    user.types("measured track", path.to_str().unwrap());
    user.waits_for("names no unit");
    user.0
        .get_by_role_and_label(Role::ComboBox, "Length unit")
        .click();
    user.0.run_steps(3);
    user.clicks("cm");
    user.waits_for("A track of 51 points");
    user.clicks("Fit it");
    user.waits_for("RMS residual");
    assert_near(user.settings().launch.speed, 21.0, 1e-2);
}

#[test]
fn a_human_at_the_keyboard_wins_a_point_and_loses_one_and_opens_a_stroke() {
    for game in ["tennis", "table-tennis"] {
        let mut scene = scene(game, "");
        scene.set("play.b.level", "beginner").unwrap();
        let mut user = User(
            Harness::builder()
                .with_size([1280.0, 720.0])
                .with_step_dt(0.1)
                .build_eframe(|context| App::new(context, scene, game)),
        );
        user.waits_until(|_| true);
        user.clicks("Match");
        user.clicks("Play a match");
        // The human only serves, so a point is won when the other misses, and lost when the other does not.
        for _ in 0..20_000 {
            let played = user.0.state().played_match().unwrap();
            if played
                .statistics()
                .players
                .iter()
                .all(|player| player.points > 0)
            {
                break;
            }
            if played.awaits_serve() {
                user.0.key_press(Key::Space);
            }
            user.0.step();
        }
        let played = user.0.state().played_match().unwrap().clone();
        assert!(
            played
                .statistics()
                .players
                .iter()
                .all(|player| player.points > 0),
            "{game}"
        );
        user.0
            .get_by_label_contains(&format!("{}. ", played.strokes().len()))
            .click();
        user.waits_until(|_| true);
        assert_near(
            (user.settings().launch().velocity - played.strokes().last().unwrap().launch.velocity)
                .norm(),
            0.0,
            1e-9,
        );
    }
}
