//! The app's answers, earlier runs, replays, plots and cameras.

use eframe::egui::accesskit::Role;
use eframe::egui::{Event, vec2};
use egui_kittest::kittest::{NodeT, Queryable};
use kicklab::Scene;
use kicklab::physics::EventKind;
use kicklab::scene::{EXPERIMENTS, Key};

use crate::support::*;
use crate::user::User;

#[test]
fn every_experiment_has_a_title_an_answer_and_sliders_that_apply_to_it() {
    for (name, _) in EXPERIMENTS {
        let scene = Scene::experiment(name).unwrap();
        let own = scene.presentation.clone().expect(name);
        assert!(
            !own.title.is_empty() && !own.group.is_empty() && own.answer.is_some(),
            "{name}"
        );
        for key in own.sliders.iter().map(|key| Key::find(key).unwrap()) {
            let applies = key.is_in(scene.settings()) && key.unmet_need(scene.settings()).is_none();
            assert!(applies, "{key} in {name}");
        }
    }
}

#[test]
fn a_presentation_with_an_unknown_key_or_word_is_refused() {
    for (presentation, word) in [
        (r#"{"sliders": ["launch.sped"]}"#, "launch.speed"),
        (r#"{"answer": "joy"}"#, "rebound"),
    ] {
        let text = format!(r#"{{"version": 2, "presentation": {presentation}}}"#);
        assert_mentions(
            Scene::parse(&text, ".".as_ref()).unwrap_err(),
            &["presentation", word],
        );
    }
}

#[test]
fn the_drop_test_says_how_much_lower_a_softer_ball_bounces_without_being_played() {
    let mut user = User::opens("drop-test");
    assert!(user.reads("FIFA's 1.35 to 1.55 m"));
    let [hard, soft] = [1.0, 0.5].map(|bar| {
        user.slides("Pressure", bar);
        (100.0 * rebound(&run("drop-test", &format!("ball.pressure_bar={bar}")))).round() / 100.0
    });
    let drop = format!("{:.2} m lower", hard - soft);
    for text in [
        &drop,
        &format!("{soft:.2} m"),
        &format!("{hard:.2} m"),
        "than before: Pressure 1 bar",
        "Pressure 0.8 bar",
    ] {
        assert!(user.reads(text), "{text}");
    }
}

#[test]
fn a_footballs_band_is_not_shown_for_another_ball_but_the_users_own_is() {
    let shows = |scene, text| User::starts_on(scene, "drop-test", 0.02).reads(text);
    let drop_test = |preset| {
        scene(
            "drop-test",
            &format!("ball.preset={preset} ball.model=rigid"),
        )
    };
    for (preset, is_shown) in [("jabulani", true), ("futsal", false), ("tennis", false)] {
        assert_eq!(
            shows(drop_test(preset), "FIFA's 1.35"),
            is_shown,
            "{preset}"
        );
    }
    let mut own = drop_test("futsal");
    let presentation = std::sync::Arc::make_mut(own.presentation.as_mut().unwrap());
    let band = presentation.band.as_mut().unwrap();
    (band.low, band.high) = (0.5, 0.65);
    assert!(shows(own, "FIFA's 0.5 to 0.65 m"));
}

#[test]
fn the_answer_follows_a_slider_that_is_still_held() {
    let mut user = User::opens("impact");
    let peak = |user: &User| user.session().answer().read(user.trace()).unwrap();
    let (before, rail) = (
        peak(&user),
        user.0.get_by_role_and_label(Role::Slider, "Speed").rect(),
    );
    user.holds(rail.left_center() + vec2(25.0, 0.0), true);
    user.moves_to(rail.right_center());
    user.waits_until(|_| true);
    assert!(peak(&user) > 2.0 * before);
}

#[test]
fn the_header_opens_on_its_peak_force() {
    let user = User::opens("header");
    let peak = user
        .trace()
        .summary
        .bounces()
        .next()
        .unwrap()
        .squash
        .unwrap()
        .peak_force;
    assert!(
        user.reads(&format!("{peak:.0} N"))
            && user.reads("Plot of Contact force")
            && !user.reads("Plot of Height")
    );
}

#[test]
fn a_click_on_the_net_replays_it_slowly_from_before_the_hit_again_and_again() {
    let mut user = User::opens("free-kick");
    let hit = *user.trace().summary.net_hits().next().unwrap();
    user.clicks(&format!("Replay: Net at {:.3} s", hit.start));
    let replay = user.session().replay().unwrap().clone();
    assert!(matches!(replay.event.kind, EventKind::Net(_)) && replay.speed < 0.2);
    assert!((hit.start - 0.2..hit.start - 0.02).contains(&replay.span[0]));
    user.waits_until(|user| user.session().time() > hit.start + 0.05);
    let view = user.0.get_by_label("The 3D view").rect();
    assert!(view.contains(user.place_of(user.sees().frame.motion.position.into())));
    user.waits_until(|user| user.session().time() < hit.start);
    assert!(user.session().is_playing() && user.session().time() >= replay.span[0]);
}

#[test]
fn the_verdict_is_shown_only_once_the_ball_is_in() {
    let mut user = User::opens("free-kick");
    user.slides("Time", 1.5);
    assert!(user.reads("GOAL"));
    user.slides("Time", 0.8);
    assert!(!user.reads("GOAL") && !user.reads("SHORT"));
}

/// The time in the tooltip, with the pointer this `share` of the way across the height's plot.
fn time_under_pointer(user: &mut User, share: f32) -> f64 {
    let plot = user.0.get_by_label_contains("Plot of Height").rect();
    user.moves_to(plot.left_center().lerp(plot.right_center(), share));
    user.0.run_steps(3);
    let text = user
        .0
        .get_by_label_contains("Time (s): ")
        .accesskit_node()
        .value()
        .unwrap();
    text.rsplit(' ').next().unwrap().parse().unwrap()
}

#[test]
fn the_plots_show_the_value_under_the_pointer_and_zoom_and_pan_together() {
    let mut user = User::opens("drop-test");
    assert_near(time_under_pointer(&mut user, 0.2), 0.3, 0.02);
    assert!(user.reads("Height of the underside (m): 1.5"));
    let forces = user.middle_of("Plot of Contact force (N)");
    user.moves_to(forces);
    user.0.event(Event::Zoom(10.0));
    user.0.run_steps(2);
    assert_near(time_under_pointer(&mut user, 0.2), 0.705, 0.01);
    user.drags(&[forces, forces + vec2(20.0, 0.0), forces + vec2(60.0, 0.0)]);
    assert!(time_under_pointer(&mut user, 0.2) < 0.68);
    user.clicks("Whole run");
    user.clicks("Zoom to the hit");
    assert!(time_under_pointer(&mut user, 0.9) - time_under_pointer(&mut user, 0.1) < 0.02);
}

#[test]
fn a_plot_leaves_room_for_the_label_of_a_tick_at_its_right_end() {
    let user = User::opens("drop-test");
    let plot = user.0.get_by_label_contains("Plot of Height").rect();
    assert!(1280.0 - plot.right() > 18.0, "{plot}");
}

#[test]
fn a_plot_is_saved_as_a_picture() {
    if renderer("a plot's picture").is_none() {
        return;
    }
    let (mut user, folder) = (User::opens("header"), tempfile::tempdir().unwrap());
    let path = folder.path().join("force.png");
    user.0.get_all_by_label("Picture").next().unwrap().click();
    user.0.run_steps(20);
    user.types("this plot", path.to_str().unwrap());
    user.clicks("Save the picture");
    user.waits_for("Wrote");
    let file = std::io::BufReader::new(std::fs::File::open(path).unwrap());
    let mut reader = png::Decoder::new(file).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    assert!(reader.next_frame(&mut pixels).unwrap().width > 800);
    assert!(
        pixels
            .chunks(3)
            .filter(|it| it[0] > 200 && it[2] < 80)
            .count()
            > 500
    );
}

#[test]
fn the_side_camera_takes_in_the_ball_and_the_whole_goal_or_both_players() {
    let mut user = User::opens("roberto-carlos");
    user.clicks("Side");
    let view = user.0.get_by_label("The 3D view").rect();
    for point in [[1.0, -35.0, 0.1], [3.66, 2.0, 2.44], [-3.66, 2.0, 0.0]] {
        assert!(view.contains(user.place_of(point)), "{point:?}");
    }
    user.picks_experiment("Forehand");
    for label in ["Match", "Watch a match", "Side"] {
        user.clicks(label);
    }
    let view = user.0.get_by_label("The 3D view").rect();
    for player in user.0.state().played_match().unwrap().players() {
        assert!(view.contains(user.place_of(player.position.xy().push(1.8).into())));
    }
}

#[test]
fn the_cameras_keep_every_compared_ball_in_view() {
    let mut user = User::starts_on(scene("flight", "launch.sidespin_rps=0"), "flight", 0.02);
    user.clicks("Compare");
    user.types("Values", "rigid, lattice");
    user.clicks("Run them");
    user.slides("Time", 2.5);
    let view = user.0.get_by_label("The 3D view").rect();
    let balls = Vec::from_iter(
        user.session()
            .moments()
            .iter()
            .map(|it| it.frame.motion.position),
    );
    assert!((balls[0] - balls[1]).norm() > 3.0);
    for camera in ["Follow", "Behind", "Side"] {
        user.clicks(camera);
        assert!(
            balls
                .iter()
                .all(|ball| view.contains(user.place_of((*ball).into()))),
            "{camera}"
        );
    }
}
