//! A quick look ahead at where a launch goes.

use crate::scene::{BallModel, Settings, StrikerShape, Venue};
use crate::{Result, Vec3};

/// s between the points of a forecast, and the longest that one is.
const SPACING: f64 = 0.012;
const HORIZON: f64 = 4.0;

/// The path of a rigid ball under the same launch and air, up to its first bounce or, on a
/// pitch, the goal line. It is empty where the launch does not decide the flight: for a
/// lattice ball, and with a striker.
///
/// # Errors
/// As [`Settings::to_model`].
pub fn forecast(settings: &Settings) -> Result<Vec<Vec3>> {
    if settings.model == BallModel::Lattice || settings.striker != StrikerShape::None {
        return Ok(Vec::new());
    }
    let mut simple = settings.clone();
    (simple.model, simple.venue, simple.step_scale) = (BallModel::Rigid, Venue::Open, 1.0);
    let mut model = simple.to_model()?;
    model.environment.obstacles = settings.obstacles();
    let mut state = model.start()?;
    let mut path = vec![settings.position];
    let past_goal_line = |point: Vec3| settings.venue == Venue::Pitch && point.y >= 0.0;
    while state.time() < settings.duration.min(HORIZON)
        && !state.has_bounced()
        && !past_goal_line(state.motion().position)
    {
        model.step(&mut state, f64::INFINITY)?;
        if state.time() >= path.len() as f64 * SPACING {
            path.push(state.motion().position);
        }
    }
    Ok(path)
}
