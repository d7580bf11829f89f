//! The app's playback, sliders and words.

use eframe::egui::accesskit::Role;
use eframe::egui::{Key, Modifiers, OutputCommand, vec2};
use egui_kittest::kittest::{NodeT, Queryable};
use kicklab::scene::{Kind, Parameter};
use kicklab::{Scene, Simulation};

use crate::support::*;
use crate::user::User;

#[test]
fn pausing_and_scrubbing_leave_the_run_as_the_command_line_has_it() {
    let mut user = User::opens("drop-test");
    user.clicks("Drop");
    user.waits_until(|user| user.sees().frame.motion.t > 0.7);
    user.clicks("Pause");
    user.slides("Time", 0.65);
    let mut headless = start("drop-test", "");
    let (model, state) = headless.look_at(0.65).unwrap();
    assert!(user.sees().frame.contact_force.z > 100.0);
    assert_eq!(user.sees().pose, model.pose(&state));
    user.clicks("Play");
    user.waits_for_the_end();
    assert_eq!(user.trace().summary, run("drop-test", ""));
    user.clicks("Reset");
    assert_eq!(user.sees().frame.motion.t, 0.0);
}

#[test]
fn pressure_changes_in_mid_run_and_the_saved_run_repeats_headless() {
    let mut user = User::opens("drop-test");
    user.clicks("Drop");
    user.waits_until(|user| user.sees().frame.motion.t > 0.1);
    user.slides("Pressure", 1.5);
    assert!(user.session().is_playing());
    user.waits_for_the_end();
    let summary = user.trace().summary.clone();
    assert!(rebound(&summary) > rebound(&run("drop-test", "")) + 0.05);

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
    let before = *user.session().forecast().last().unwrap();
    assert_near(
        (before - first(&run("free-kick", "duration=1.2"), "goal_line").position).norm(),
        0.0,
        0.3,
    );
    user.slides("Sidespin", 0.0);
    assert_eq!(user.sees().frame.motion.t, 0.0);
    assert!(user.session().forecast().last().unwrap().x > before.x + 3.0);
}

#[test]
fn a_refused_setting_is_shown_and_can_be_put_right() {
    let mut user = User::opens("drop-test");
    user.types("Find", "position");
    user.slides("Position z", 0.0);
    user.0.get_by_label_contains("inside the ground");
    user.slides("Position z", 1.0);
    assert_eq!(
        (user.sees().frame.motion.position.z, &user.session().error),
        (1.0, &None)
    );
}

#[test]
fn every_number_that_applies_has_a_slider() {
    let mut user = User::opens("free-kick");
    let settings = user.session().scene().settings().clone();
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
fn a_change_after_scrubbing_back_branches_the_run_and_leaves_a_ghost() {
    let mut user = User::opens("drop-test");
    user.slides("Time", 1.5);
    user.slides("Time", 0.4);
    user.slides("Pressure", 0.4);
    assert_eq!(user.session().ghosts().count(), 1);
    user.slides("Time", 1.5);
    assert!(rebound(&user.trace().summary) < rebound(&run("drop-test", "")) - 0.1);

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
        user.trace().summary
    );
}

#[test]
fn a_bounce_is_kept_in_over_fifty_frames() {
    let user = User::opens("drop-test");
    assert!(
        user.trace()
            .frames
            .iter()
            .filter(|frame| frame.contact_force.z > 1.0)
            .count()
            > 50
    );
}

#[test]
fn a_drag_is_undone_in_one_go_and_so_is_opening_another_scene() {
    let mut user = User::opens("drop-test");
    let pressure = |user: &User| user.sees().scene.settings().ball.pressure_bar;
    let rail = user
        .0
        .get_by_role_and_label(Role::Slider, "Pressure")
        .rect()
        .center();
    user.drags(&[rail, rail + vec2(8.0, 0.0), rail + vec2(16.0, 0.0)]);
    let dragged = pressure(&user);
    assert!(dragged > 0.9 && user.session().ghosts().count() == 1);
    user.picks_experiment("Impact on steel");
    assert_eq!(user.settings().launch.speed, 14.0);
    let (ctrl, ctrl_shift) = (Modifiers::COMMAND, Modifiers::COMMAND | Modifiers::SHIFT);
    for (modifiers, expected) in [(ctrl, dragged), (ctrl, 0.8), (ctrl_shift, dragged)] {
        user.presses(modifiers, Key::Z);
        assert_eq!(
            (pressure(&user), user.settings().launch.speed),
            (expected, 0.0)
        );
    }
}

#[test]
fn a_loop_starts_again_and_a_slider_then_acts_from_the_start() {
    let mut user = User::opens("drop-test");
    user.clicks("Loop");
    user.waits_until(|user| user.session().time() > 1.0);
    user.waits_until(|user| user.session().time() < 0.5);
    user.slides("Pressure", 0.5);
    user.waits_until(|user| user.sees().scene.settings().ball.pressure_bar == 0.5);
    assert!(user.session().is_playing() && user.sees().scene.edits().is_empty());
}

#[test]
fn a_clock_that_outruns_the_physics_still_shows_every_moment_of_the_net() {
    let mut session = kicklab::app::Session::new(scene("free-kick", "duration=1.6"), "kick", || ());
    let settle = |session: &mut kicklab::app::Session| {
        while !(session.is_idle() && session.is_traced()) {
            session.update(0.0);
            std::thread::sleep(std::time::Duration::from_millis(2));
        }
    };
    settle(&mut session);
    session.kick();
    // These frames take no real time, so the physics has none to work in.
    for frame in 0..=80 {
        let now = f64::from(frame) * 0.02;
        session.update(now);
        assert!((now - 0.05..=now + 1e-9).contains(&session.time()), "{now}");
    }
    session.play(false);
    settle(&mut session);
    let mut headless = start("free-kick", "duration=1.6");
    let (model, state) = headless.look_at(session.time()).unwrap();
    assert_eq!(session.moment().unwrap().pose, model.pose(&state));
}

#[test]
fn the_words_suit_the_sport_and_no_panel_shows_a_key() {
    let mut user = User::opens("pool");
    assert!(
        user.reads("Shoot") && user.reads("Far end") && !user.reads("Kick") && !user.reads("Goal")
    );
    user.picks_experiment("Free kick");
    for tab in ["Events", "Aim", "Sweep", "Fit", "Compare", "Run them"] {
        user.clicks(tab);
        for node in user
            .0
            .root()
            .children_recursive()
            .map(|node| node.accesskit_node())
        {
            let text = [node.label(), node.value()]
                .map(Option::unwrap_or_default)
                .concat();
            let is_key = text.contains('_')
                || Parameter::plain().any(|it| it.key.contains('.') && text.contains(it.key));
            assert!(!is_key, "{tab}: {text}");
        }
    }
}

#[test]
fn a_ball_that_lies_on_the_ground_is_not_dropped() {
    assert!(!User::opens("cold-ball").reads("Drop"));
}

#[test]
fn the_view_has_most_of_the_window_and_the_wind_the_wall_and_the_keeper_are_above_the_fold() {
    let user = User::opens("free-kick");
    assert!(user.0.get_by_label("The 3D view").rect().area() > 0.5 * 1280.0 * 720.0);
    for (role, label) in [
        (Role::Slider, "Crosswind"),
        (Role::Slider, "Players in wall"),
        (Role::CheckBox, "Keeper"),
        (Role::Button, "board"),
    ] {
        assert!(user.0.get_by_role_and_label(role, label).rect().bottom() < 600.0);
    }
    assert!(user.reads("Drag the ball or the wall"));
}

#[test]
fn the_predicted_line_stops_at_the_rack() {
    let user = User::opens("pool-break");
    let end = user.session().forecast().last().unwrap();
    assert!((end - user.settings().others[0].position).norm() < 0.15 && end.y < 0.635);
}
