//! The app's Lab tab.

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
