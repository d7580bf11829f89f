//! One row of a sweep, by the same solver as any other run.

use super::Until;
use super::batch_flight::{Flight, hindrance};
use crate::physics::Motion;
use crate::physics::ball::{Body, Rigid};
use crate::record::{Progress, Results};
use crate::scene::{BallModel, Venue};
use crate::sport::venue::pitch::POST_RADIUS;
use crate::sport::{Arena, ArenaState, Part, ends_flight};
use crate::{Error, Result, Scene, Simulation};

/// Once a shot has been turned back to this far from the goal line, m, it is decided.
const CLEARED: f64 = 1.0;

/// Gives a `row` its results, unless the sweep is cancelled meanwhile.
pub fn fill(row: &mut Results, scene: &Scene, until: Until, progress: &Progress) -> Result<()> {
    let goes_on = &mut || !progress.is_cancelled();
    check(goes_on)?;
    *row = results_while(scene, until, goes_on)?;
    Ok(())
}

/// The results that a sweep's row has, of one `scene` and on this thread. That is the quickest way to
/// a few numbers, as for an optimiser. The run is given up before a step unless it `goes_on`.
///
/// # Errors
/// As [`Simulation::new`] and [`Simulation::step`], and a run that was given up.
pub fn results_while(
    scene: &Scene,
    until: Until,
    goes_on: &mut dyn FnMut() -> bool,
) -> Result<Results> {
    let settings = scene.settings();
    if may_be_lone_flight(scene) {
        let model = settings.to_model_without_net()?;
        if hindrance(&model).is_none() {
            let (so_far, end) = (Results::default(), settings.duration);
            return Ok(run_rigid(model, so_far, end, until, goes_on)?.0);
        }
    }
    let mut simulation = if until == Until::Flight {
        Simulation::without_net(scene)?
    } else {
        Simulation::new(scene)?
    };
    let mut may_coast =
        until == Until::End && scene.edits().is_empty() && is_lone_shell(simulation.model());
    while !(simulation.is_finished() || until.is_reached(simulation.model(), simulation.state())) {
        check(goes_on)?;
        simulation.step()?;
        if may_coast && simulation.state().latest_events().any(ends_flight) {
            let results = Results::of(&simulation.summary());
            if let Some(results) = coast(
                &flier(Arena::clone(simulation.model())),
                simulation.state().motion(),
                results,
                scene.settings().duration,
            ) {
                return Ok(results);
            }
            may_coast = false;
        }
    }
    Ok(Results::of(&simulation.checked_summary()?))
}

fn check(goes_on: &mut dyn FnMut() -> bool) -> Result<()> {
    (goes_on().then_some(())).ok_or_else(|| Error::Failed("cancelled".into()))
}

/// A rigid ball in the open, which nobody edits. Its model may still have a [`hindrance`].
pub fn may_be_lone_flight(scene: &Scene) -> bool {
    let settings = scene.settings();
    settings.ball.model == BallModel::Rigid
        && settings.venue == Venue::Open
        && scene.edits().is_empty()
}

impl Until {
    fn is_reached(self, model: &Arena, state: &ArenaState) -> bool {
        let Motion {
            position, velocity, ..
        } = state.motion();
        let has_hit = || state.latest_events().any(ends_flight);
        match model.venue {
            _ if self == Self::End => false,
            Venue::Pitch => {
                (position.y > model.ball().radius + POST_RADIUS && state.steps() > 0)
                    || (velocity.y <= 0.0 && position.y < -CLEARED && has_hit())
            }
            venue if venue.court().is_some() => {
                has_hit() && model.outcome(state, &state.events()).is_some()
            }
            _ => has_hit(),
        }
    }
}

/// A round, sealed shell with nothing but the ground to meet.
pub fn is_lone_shell(model: &Arena) -> bool {
    let is_sealed = matches!(&model.ball().body, Body::Soft(soft) if soft.gas().is_some_and(|gas| gas.fill == 1.0 && gas.puncture == 0.0));
    let is_round = model.ball().spheroid().is_none();
    is_sealed && is_round && model.venue == Venue::Open && company(model).is_none()
}

/// A shell as a rigid ball with nothing to meet. Its ringing does not move its centre.
pub fn flier(mut flier: Arena) -> Arena {
    flier.ball_mut().body = Body::Rigid(Rigid::thin_shell(0.0));
    flier.clear_for_trial(Vec::new());
    flier
}

/// The key that gives the launched ball more to meet than the ground, if one does.
pub fn company(model: &Arena) -> Option<&'static str> {
    let has_own_net = model
        .nets()
        .iter()
        .any(|net| Part::named(&net.spec().name).is_none());
    [
        (model.balls().len() > 1, "`others`"),
        (model.own_solids().next().is_some(), "`solids`"),
        (has_own_net, "`nets`"),
        (model.striker().is_some(), "a `striker.shape`"),
    ]
    .into_iter()
    .find_map(|(is_there, key)| is_there.then_some(key))
}

/// Flies a shell that has left the ground as its [`flier`], until the time `end`. `None` if it
/// would land again.
pub fn coast(flier: &Arena, from: &Motion, results: Results, end: f64) -> Option<Results> {
    let (results, last) = carry_on(flier, from, results, end, Until::End).ok()?;
    (last.velocity.z >= 0.0 || last.position.z > 1.1 * flier.ball().radius).then_some(results)
}

/// Runs a rigid ball on from the middle of a run whose `results` so far are known.
pub fn carry_on(
    model: &Arena,
    from: &Motion,
    results: Results,
    end: f64,
    until: Until,
) -> Result<(Results, Motion)> {
    let mut model = model.clone();
    *model.launch_mut() = *from;
    model.stroke = None;
    run_rigid(model, results, end, until, &mut || true)
}

/// Runs a lone rigid ball from its launch. Through steady air it takes the lanes' long steps.
fn run_rigid(
    mut model: Arena,
    mut results: Results,
    end: f64,
    until: Until,
    goes_on: &mut dyn FnMut() -> bool,
) -> Result<(Results, Motion)> {
    let (mut state, scale) = (model.start()?, model.step_scale);
    let steady = hindrance(&model).is_none().then(|| Flight::new(&model));
    while state.time() < end && !until.is_reached(&model, &state) {
        check(goes_on)?;
        if let Some(flight) = &steady {
            let long = flight.launched(state.motion(), end).long_step();
            model.step_scale = 1.0;
            model.step_scale = scale * (long / model.next_step(&state)).max(1.0);
        }
        model.step(&mut state, end)?;
    }
    let mut last = *state.motion();
    for event in &state.events() {
        results.note(event, model.ball().radius);
        if until == Until::Flight && ends_flight(event) {
            last = event.motion;
            break;
        }
    }
    results.end_at(&last);
    Ok((results, last))
}
