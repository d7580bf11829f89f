//! Adding, picking, moving and throwing things in the app's view.

use eframe::egui::accesskit::Role;
use eframe::egui::{Key, Modifiers, vec2};
use egui_kittest::kittest::Queryable;
use kicklab::app::{Addition, Thing};
use kicklab::physics::EventKind;
use kicklab::scene::List;
use kicklab::{Summary, Vec3};

use crate::support::*;
use crate::user::User;

#[test]
fn the_ball_the_wall_and_the_spin_are_dragged() {
    let mut user = User::opens("free-kick");
    user.clicks("Side");
    let [ball, to] = [[0.0, -25.0, 0.11], [2.0, -22.0, 0.11]].map(|point| user.place_of(point));
    user.drags(&[ball, ball.lerp(to, 0.5), to]);
    assert_near(
        (user.settings().launch.position - Vec3::new(2.0, -22.0, 0.11)).norm(),
        0.0,
        0.05,
    );
    assert_eq!(
        user.session().forecast()[0],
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
    user.drags(&[ball + vec2(-16.0, -8.0)]);
    assert_eq!(
        (
            user.settings().launch.sidespin_rps,
            user.settings().launch.topspin_rps
        ),
        (7.5, 3.8)
    );
}

fn adds(user: &mut User, name: &str) {
    user.0.get_by_role_and_label(Role::Button, name).click();
    user.waits_until(|_| true);
    assert_eq!(user.session().error, None, "{name}");
}

#[test]
fn a_new_board_or_net_is_in_the_balls_way() {
    for experiment in ["flight", "drop-test", "turf-roll", "pool", "table-tennis"] {
        let mut user = User::starts_on(scene(experiment, "duration=1"), experiment, 0.02);
        for name in ["board", "net"] {
            adds(&mut user, name);
            let is_hit = user.trace().contacts().any(|event| match event.kind {
                EventKind::Bounce(bounce) => &*bounce.solid == "board",
                EventKind::Net(hit) => &*hit.net == "netting",
                _ => false,
            });
            assert!(is_hit, "{name} in {experiment}");
            user.clicks("Undo");
        }
    }
}

#[test]
fn everything_can_be_added_to_one_scene_and_undone() {
    let mut user = User::starts_on(scene("flight", "duration=0.1"), "flight", 0.02);
    for (_, name) in Addition::ALL {
        adds(&mut user, name);
    }
    assert_eq!(
        [0, 1, 2].map(|list| user.settings().count(List::ALL[list])),
        [1, 5, 1]
    );
    Addition::ALL.iter().for_each(|_| user.clicks("Undo"));
    assert!(!user.session().document().is_unsaved());
}

#[test]
fn a_ball_model_that_meets_no_solid_refuses_one_and_the_scene_stays() {
    let mut user = User::starts_on(scene("discs", "duration=0.1"), "discs", 0.02);
    user.clicks("board");
    assert!(user.reads("meets only discs") && user.settings().solids.is_empty());
}

#[test]
fn a_solid_is_picked_dragged_lifted_turned_copied_and_deleted() {
    let mut user = User::opens("rebound-board");
    user.clicks("Top");
    let start = user.settings().solids[0].position;
    let [from, to] = [start, start + Vec3::new(0.5, -0.3, 0.0)].map(|at| user.place_of(at.into()));
    user.drags(&[from]);
    assert_eq!(user.session().selected, Some(Thing::Item(List::Solids, 0)));
    user.drags(&[from, from.lerp(to, 0.5), to]);
    let moved = user.settings().solids[0].position - start;
    assert_near((moved - Vec3::new(0.5, -0.3, 0.0)).norm(), 0.0, 0.01);
    for (handle, pull) in [("Turn", vec2(-60.0, 0.0)), ("Lift", vec2(0.0, -40.0))] {
        let place = user
            .0
            .get_by_role_and_label(Role::Button, handle)
            .rect()
            .center();
        user.drags(&[place, place + pull / 2.0, place + pull]);
    }
    let board = user.settings().solids[0].clone();
    assert!(board.orientation_deg.z == 30.0 && board.position.z > start.z + 0.1);
    user.clicks("Copy");
    assert_eq!(
        user.settings().solids[1].orientation_deg,
        board.orientation_deg
    );
    assert!((user.settings().solids[1].position - board.position).norm() > 1.2);
    user.presses(Modifiers::NONE, Key::Delete);
    assert!(user.settings().solids[..] == [board]);
    user.clicks("Undo");
    assert_eq!(user.settings().solids.len(), 2);
}

#[test]
fn a_net_and_a_second_ball_are_dragged() {
    let mut user = User::starts_on(scene("flight", "duration=0.3"), "flight", 0.02);
    for (name, list) in [("net", List::Nets), ("ball", List::Others)] {
        adds(&mut user, name);
        user.presses(Modifiers::NONE, Key::Escape);
        user.clicks("Behind");
        let (thing, place) = (Thing::Item(list, 0), |user: &User| {
            Thing::Item(list, 0).place(user.settings())
        });
        let start = place(&user);
        let from = user.place_of(start.into());
        user.drags(&[from, from + vec2(60.0, 0.0), from + vec2(120.0, 0.0)]);
        assert_eq!(user.session().selected, Some(thing));
        assert_near(
            user.place_of(place(&user).into()).x.into(),
            (from.x + 120.0).into(),
            2.0,
        );
    }
}

#[test]
fn a_ball_that_is_grabbed_follows_the_hand_and_flies_on_and_the_run_repeats_headless() {
    let mut user = User::opens("drop-test");
    user.slides("Time", 1.2);
    let start = user.sees().frame.motion.position;
    let mut hand = user.place_of(start.into());
    user.holds(hand, true);
    hand += vec2(-100.0, 0.0);
    user.moves_to(hand);
    // It is held up for longer than the run was to last.
    user.waits_until(|user| user.session().time() > 2.0);
    assert!(
        user.place_of(user.sees().frame.motion.position.into())
            .distance(hand)
            < 15.0
    );
    for _ in 0..8 {
        hand += vec2(25.0, -12.0);
        let t = user.session().time();
        user.moves_to(hand);
        user.waits_until(|user| user.session().time() > t);
    }
    let held = user.sees().frame.motion.position;
    user.holds(hand, false);
    user.clicks("Pause");
    let end = user.trace().summary.end.position;
    assert!(
        (end - start).xy().norm() > (held - start).xy().norm() + 0.2,
        "{end}"
    );
    assert_eq!(
        Summary::of(user.session().played_scene()).unwrap(),
        user.trace().summary
    );
    assert!(user.closes());
}

#[test]
fn each_contact_has_a_force_of_its_own() {
    let user = User::opens("stacked-drop");
    let (trace, forces) = (user.trace(), &user.trace().forces);
    let names = Vec::from_iter(
        forces
            .iter()
            .map(|it| (it.ball, trace.model.name_of(it.from))),
    );
    assert!(names.contains(&(0, "ball1".into())) && names.contains(&(1, "ground".into())));
    assert!(
        forces
            .iter()
            .all(|force| force.sizes.iter().any(|size| *size > 20.0))
    );
    assert!(user.reads("ground on ball 1") && user.reads("ball 1 on the ball"));
}
