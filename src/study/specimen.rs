//! A scene's ball as the squeeze and the modes take it.

use crate::error::bad_input;
use crate::physics::ball::Specimen;
use crate::{Result, Scene};

/// The launched ball, pumped and turned as it starts.
pub fn specimen(scene: &Scene) -> Result<Specimen> {
    let ball = &scene.settings().ball;
    let no_skin = || {
        let model = ball.model.word();
        bad_input!("the `{model}` model has no skin to test; set ball.model=shell")
    };
    let model = scene.ball_alone().settings().to_model()?;
    let (soft, state) = (model.ball().soft().ok_or_else(no_skin)?, model.start()?);
    let nodes = &model.pose(&state).balls[0].nodes;
    let shape = nodes.iter().map(|node| node - state.motion().position);
    let pressure = model.frame(&state).skin.ok_or_else(no_skin)?.pressure;
    let specimen = Specimen::new(soft, shape.collect(), pressure).ok_or_else(no_skin)?;
    if ball.fill < 1.0 || ball.puncture > 0.0 {
        return Err(bad_input!(
            "a flat or leaking ball has no one shape to start from; set ball.fill=1 and ball.puncture=0"
        ));
    }
    Ok(specimen)
}
