//! One vertical bounce of a lone ball. A shell flies as a rigid ball, and has its skin only for the
//! contact, which is all that the skin changes.

use serde_json::json;

use crate::physics::{Event, EventKind};
use crate::record::import::Start;
use crate::record::{Progress, Results};
use crate::{Result, Scene, Simulation};

/// The contact is run from this far above the ground, m.
pub const START_GAP: f64 = 0.002;
/// A ball that is still on the ground after this long, s, has not bounced.
const LONGEST_CONTACT: f64 = 0.25;
/// s
const LONGEST_FLIGHT: f64 = 20.0;

/// Runs `scene` for at most `duration`, and returns the first event that passes `test`.
fn first_event(
    mut scene: Scene,
    duration: f64,
    test: fn(&EventKind) -> bool,
    progress: &Progress,
) -> Result<Option<Event>> {
    scene.set("duration", duration)?;
    let mut simulation = Simulation::new(&scene)?;
    while !simulation.is_finished() {
        progress.advance(0)?;
        simulation.step()?;
        let mut events = simulation.state().latest_events();
        if let Some(event) = events.find(|event| test(&event.kind)) {
            return Ok(Some(event.clone()));
        }
    }
    Ok(None)
}

/// With the ball `clearance` above the ground, and falling at `speed`.
fn falling(mut scene: Scene, clearance: f64, speed: f64) -> Result<Scene> {
    let launch = json!({ "clearance": clearance, "speed": speed, "elevation_deg": -90 });
    scene.set("launch", launch)?;
    Ok(scene)
}

/// The results of the impact on the ground of a scene with [a ball alone](Scene::ball_alone), and its
/// `rebound_height`. They are empty if the ball does not leave the ground.
pub fn bounce(scene: &Scene, start: Start, progress: &Progress) -> Result<Results> {
    let (settings, mut results) = (scene.settings(), Results::default());
    let is_bounce = |kind: &EventKind| matches!(kind, EventKind::Bounce(_));
    let speed = match start {
        Start::Speed(speed) => speed,
        Start::Height(height) => {
            let fall = falling(scene.with_rigid_stand_in(), height, 0.0)?;
            let landing = first_event(fall, LONGEST_FLIGHT, is_bounce, progress)?;
            landing.map_or(0.0, |landing| landing.arrival().velocity.norm())
        }
    };
    let above = (speed * speed - 2.0 * settings.gravity * START_GAP).max(0.0);
    let contact = falling(scene.clone(), START_GAP, above.sqrt())?;
    let Some(impact) = first_event(contact, LONGEST_CONTACT, is_bounce, progress)? else {
        return Ok(results);
    };
    results.note(&impact, settings.ball.radius);
    if settings.gravity > 0.0 {
        // A soft ball may leave with its centre lower than a rigid one's could be.
        let mut rise = scene.with_rigid_stand_in();
        rise.set("ground.surface", "none")?;
        rise.set_launch(&impact.motion);
        let time = (impact.motion.velocity.z / settings.gravity).clamp(0.0, LONGEST_FLIGHT) + 0.1;
        if let Some(apex) = first_event(rise, time, |kind| *kind == EventKind::Apex, progress)? {
            results.note(&apex, settings.ball.radius);
        }
    }
    Ok(results)
}
