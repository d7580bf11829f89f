//! The app's Lab tab.

use kicklab::study::modes::{COUNT, modes};
use kicklab::study::squeeze::squeeze;

use crate::support::scene;
use crate::user::User;

#[test]
fn the_standards_verdict_goes_out_of_date_with_the_ball_and_not_with_its_launch() {
    let mut user = User::opens("drop-test");
    user.clicks("Lab");
    user.clicks("Test the ball");
    user.waits_for("It passes every test");
    assert!(user.reads("Rebound at 5 °C") && user.reads("135 to 155"));
    user.slides("Starting height", 1.0);
    assert!(!user.reads("Out of date"));
    user.slides("Skin stiffness", 1e5);
    assert!(user.reads("Out of date"));
}

#[test]
fn a_squeeze_is_plotted_with_the_librarys_force() {
    let mut user = User::opens("drop-test");
    user.clicks("Lab");
    user.clicks("Squeeze");
    user.clicks("Squeeze the ball");
    user.waits_for("Plot of Force on a plate (N)");
    let curve = squeeze(user.session().scene(), 0.033, &Default::default()).unwrap();
    let force = curve.force[curve.turn()].floor();
    assert!(user.reads(&format!("It takes {force}")) && user.reads("by 33 mm"));
    user.slides("Pressure", 0.5);
    assert!(user.reads("Out of date"));
}

#[test]
fn a_rigid_ball_is_offered_a_skin_and_then_shows_the_mode_that_is_chosen() {
    let mut user = User::starts_on(scene("drop-test", "ball.model=rigid"), "drop-test", 0.02);
    for label in ["Lab", "Modes", "Make it a shell", "Find the modes"] {
        user.clicks(label);
    }
    user.waits_for("Mode shape");
    user.slides("Mode", 6.0);
    let found = modes(user.session().scene(), COUNT, &Default::default()).unwrap();
    let frequency = found.frequencies[5].floor();
    assert!(user.reads(&format!("Mode 6 rings at {frequency}")));
}
