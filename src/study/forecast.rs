//! A quick look ahead at where a launch goes.

use crate::physics::ball::Body;
use crate::scene::{BallModel, Settings, StrikerShape, Venue};
use crate::sport::ends_flight;
use crate::{Result, Vec3};

/// s between the points of a forecast, and the longest that one is.
const SPACING: f64 = 0.012;
const HORIZON: f64 = 4.0;

/// The path of the launched ball alone, up to the goal line or the first thing that it hits.
/// A rigid ball stands in for a shell, and an arcade ball on a court has the game's own
/// predictor. The path is empty where the launch does not decide the flight: for a lattice
/// ball, and with a foot or a head.
///
/// # Errors
/// As [`Settings::to_model`].
pub fn forecast(settings: &Settings) -> Result<Vec<Vec3>> {
    if settings.ball.model == BallModel::Lattice
        || matches!(
            settings.striker.shape,
            StrikerShape::Foot | StrikerShape::Head
        )
    {
        return Ok(Vec::new());
    }
    let mut simple = settings.with_rigid_stand_in();
    (simple.solver.step_scale, simple.crowd.balls, simple.others) = (1.0, 0, Default::default());
    let model = simple.to_model_without_net()?;
    let mut path = vec![model.launch().position];
    if let (Body::Arcade(arcade), false) = (&model.ball().body, settings.venue == Venue::Pitch) {
        path.extend(
            arcade
                .predict(model.launch().position, model.launch().velocity)
                .iter()
                .map(|point| point.position),
        );
        return Ok(path);
    }
    let mut state = model.start()?;
    while state.time() < settings.duration.min(HORIZON) && !state.latest_events().any(ends_flight) {
        let next_point = path.len() as f64 * SPACING;
        model.step(&mut state, next_point)?;
        if state.time() >= next_point {
            path.push(state.motion().position);
        }
    }
    Ok(path)
}
