//! A quick look ahead at where a launch goes.

use crate::physics::ball::Body;
use crate::physics::{ContactForce, Party};
use crate::scene::{BallModel, Settings, StrikerShape, Venue};
use crate::sport::{ArenaState, ends_flight};
use crate::{Result, Vec3};

/// s between the points of a forecast, and the longest that one is.
const SPACING: f64 = 0.012;
const HORIZON: f64 = 4.0;
/// Any more balls than this would make it slow, and are left out.
const MOST_OTHERS: usize = 32;

/// The path of the launched ball, up to the goal line or the first thing that it hits.
/// Rigid balls stand in for soft ones, and an arcade ball on a court has the game's own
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
    simple.solver.step_scale = 1.0;
    if simple.ball_count() > 1 + MOST_OTHERS {
        (simple.crowd.balls, simple.others) = (0, Default::default());
    }
    for index in 0..simple.others.len() {
        if (simple.others[index].ball.as_ref()).is_some_and(|kind| kind.model.is_soft()) {
            simple.set(&format!("others.{index}.ball.model"), "rigid".into())?;
        }
    }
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
    // A contact with a net is an event only once it is over.
    let has_hit = |state: &ArenaState| {
        let is_net = |contact: &ContactForce| matches!(contact.from, Party::Net(_));
        state.latest_events().any(ends_flight) || model.contact_forces(state, 0).iter().any(is_net)
    };
    while state.time() < settings.duration.min(HORIZON) && !has_hit(&state) {
        let next_point = path.len() as f64 * SPACING;
        model.step(&mut state, next_point)?;
        if state.time() >= next_point {
            path.push(state.motion().position);
        }
    }
    Ok(path)
}
