//! One row of a sweep, by the same solver as any other run.

use super::Until;
use crate::physics::ball::{Ball, Body, Rigid, THIN_SHELL};
use crate::physics::venue::pitch::POST_RADIUS;
use crate::physics::{Event, Model, Motion, State};
use crate::record::Results;
use crate::scene::Venue;
use crate::{Result, Scene, Simulation};

/// Once a shot has been turned back to this far from the goal line, m, it is decided.
const CLEARED: f64 = 1.0;

pub fn results(scene: &Scene, until: Until) -> Result<Results> {
    let mut simulation = if until == Until::Flight {
        Simulation::without_net(scene)?
    } else {
        Simulation::new(scene)?
    };
    let mut may_coast =
        until == Until::End && scene.edits().is_empty() && is_lone_shell(simulation.model());
    while !(simulation.is_finished() || until.is_reached(simulation.model(), simulation.state())) {
        simulation.step()?;
        if may_coast && simulation.state().latest_events().any(Event::ends_flight) {
            let results = Results::of(&simulation.summary());
            if let Some(results) = coast(
                &flier(simulation.model()),
                simulation.state().motion(),
                results,
                scene.settings().duration,
            ) {
                return Ok(results);
            }
            may_coast = false;
        }
    }
    simulation.model().checked_frame(simulation.state())?;
    Ok(Results::of(&simulation.summary()))
}

impl Until {
    fn is_reached(self, model: &Model, state: &State) -> bool {
        let Motion {
            position, velocity, ..
        } = state.motion();
        let has_hit = || state.latest_events().any(Event::ends_flight);
        match model.environment.venue {
            _ if self == Self::End => false,
            Venue::Pitch => {
                (position.y > model.ball.radius + POST_RADIUS && state.steps() > 0)
                    || (velocity.y <= 0.0 && position.y < -CLEARED && has_hit())
            }
            venue if venue.court().is_some() => {
                has_hit() && model.outcome(state, &state.events()).is_some()
            }
            _ => has_hit(),
        }
    }
}

/// A sealed shell with nothing but the ground to meet.
pub fn is_lone_shell(model: &Model) -> bool {
    let is_sealed = matches!(&model.ball.body, Body::Soft(soft) if soft.gas().is_some_and(|gas| gas.fill == 1.0 && gas.puncture == 0.0));
    is_sealed && model.environment.venue == Venue::Open && model.striker.is_none()
}

/// A shell as a rigid ball with nothing to meet. Its ringing does not move its centre.
pub fn flier(model: &Model) -> Model {
    let thin_shell = Rigid {
        inertia: THIN_SHELL,
        restitution: 0.0,
        restitution_slope: 0.0,
        friction: None,
    };
    let ball = Ball {
        body: Body::Rigid(thin_shell),
        ..model.ball
    };
    let mut environment = model.environment.clone();
    environment.obstacles.clear();
    Model {
        environment,
        ball,
        others: Vec::new(),
        striker: None,
        net: None,
        ..*model
    }
}

/// Flies a shell that has left the ground as its [`flier`], until the time `end`. `None` if it
/// would land again.
pub fn coast(flier: &Model, from: &Motion, results: Results, end: f64) -> Option<Results> {
    let (results, last) = carry_on(flier, from, results, end, Until::End).ok()?;
    (last.velocity.z >= 0.0 || last.position.z > 1.1 * flier.ball.radius).then_some(results)
}

/// Runs a rigid ball on from the middle of a run whose `results` so far are known.
pub fn carry_on(
    model: &Model,
    from: &Motion,
    mut results: Results,
    end: f64,
    until: Until,
) -> Result<(Results, Motion)> {
    let model = Model {
        launch: *from,
        stroke: None,
        ..model.clone()
    };
    let mut state = model.start()?;
    while state.time() < end && !until.is_reached(&model, &state) {
        model.step(&mut state, end)?;
    }
    state.events().iter().for_each(|event| results.note(event));
    results.end_at(state.motion());
    Ok((results, *state.motion()))
}
