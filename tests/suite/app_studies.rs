//! The app's tabs: aiming, comparing, sweeping, fitting and matches.

use eframe::egui::accesskit::{Role, Toggled};
use eframe::egui::{Event, Key, Modifiers, vec2};
use egui_kittest::kittest::{NodeT, Queryable};
use kicklab::Vec3;
use kicklab::scene::Ground;

use crate::support::*;
use crate::user::User;

#[test]
fn a_click_in_the_goal_aims_there() {
    let mut user = User::starts_on(scene("free-kick", "duration=1.3"), "free-kick", 0.02);
    user.clicks("Aim");
    user.clicks("Goal");
    user.drags(&[user.place_of([-3.0, 0.0, 2.0])]);
    user.waits_for("On target");
    user.slides("Time", 1.3);
    assert_near(
        (first(&user.trace().summary, "goal_line").position - Vec3::new(-3.0, 0.0, 2.0)).norm(),
        0.0,
        0.02,
    );
    user.slides("Speed", 25.0);
    assert!(!user.reads("On target"));
}

#[test]
fn compared_runs_play_on_one_clock_as_they_do_alone() {
    let mut user = User::opens("drop-test");
    user.clicks("Compare");
    user.types("Values", "rigid, shell");
    user.clicks("Run them");
    user.clicks("Split views");
    user.slides("Time", 1.5);
    let traces = user.session().traces();
    assert_eq!(
        [&traces[0].summary, &traces[1].summary],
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
    user.waits_for("Plot of Restitution");
    user.drags(&[user.0.get_by_label("Heat map").rect().right_top() + vec2(-20.0, 4.0)]);
    assert_eq!(
        (
            user.settings().launch.speed,
            user.settings().ball.pressure_bar
        ),
        (35.0, 1.4)
    );
    assert!(user.reads("Pressure (bar)") && !user.reads("Out of date"));
    user.slides("Skin stiffness", 1e5);
    assert!(user.reads("Out of date"));
    user.picks_experiment("Header");
    assert!(!user.reads("Heat map"));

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
fn a_fitted_track_becomes_an_unsaved_scene_with_its_ground_and_its_duration() {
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
    assert_eq!(
        (user.settings().ground.surface, user.settings().duration),
        (Ground::Turf, 3.0)
    );
    assert!(user.closes());
    user.clicks("Go back");
    user.picks_experiment("Header");
    assert!(!user.reads("RMS residual"));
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
        let mut user = User::starts_on(scene, game, 0.1);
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

#[test]
fn the_map_of_the_goal_outlasts_an_aim_and_goes_with_the_keeper() {
    let kick = scene(
        "free-kick",
        "ball.model=rigid duration=1.3 keeper.enabled=true",
    );
    let mut user = User::starts_on(kick, "free-kick", 0.02);
    user.clicks("Aim");
    user.clicks("Map the goal");
    user.waits_for("Heat map");
    user.slides("Elevation", 18.0);
    assert!(user.reads("Heat map"));
    user.clicks("With a keeper");
    assert!(!user.reads("Heat map"));
}

#[test]
fn a_digit_picks_a_stroke_with_shift_held_and_another_experiment_ends_the_match() {
    let mut user = User::opens("tennis");
    for label in ["Match", "Play a match", "5 lob"] {
        user.clicks(label);
    }
    user.0.event(Event::Key {
        key: Key::Exclamationmark,
        physical_key: Some(Key::Num1),
        pressed: true,
        repeat: false,
        modifiers: Modifiers::SHIFT,
    });
    user.0.run_steps(3);
    assert_eq!(
        user.0.get_by_label("1 drive").accesskit_node().toggled(),
        Some(Toggled::True)
    );
    user.picks_experiment("Drop test");
    assert!(user.0.state().played_match().is_none() && user.reads("Rebound"));
}
