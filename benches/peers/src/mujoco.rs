//! MuJoCo, which `mujoco_scenes.py` runs on the meshes that it is sent.

use serde::Deserialize;
use serde_json::json;

use crate::Result;
use crate::scenes::{self, Catch, judged_shell};
use crate::timing::{Timed, python};

#[derive(Deserialize)]
struct Report<T> {
    seconds: f64,
    answer: T,
}

pub fn impact(subdivisions: u32, integrator: &str, step: f64) -> Result<Timed> {
    let ball = scenes::ball(subdivisions, [0.0; 3], 1.0);
    let arguments = json!({
        "points": ball.points, "triangles": ball.triangles, "integrator": integrator, "step": step,
    });
    let Report { seconds, answer } = python("mujoco_impact", arguments)?;
    Ok(judged_shell(seconds, answer))
}

pub fn taut_net() -> Result<Timed> {
    let net = scenes::taut_net()?;
    let arguments = json!({ "points": net.points, "edges": net.edges, "tied": net.tied });
    let Report::<Catch> { seconds, answer } = python("mujoco_taut_net", arguments)?;
    Ok(answer.judged(seconds, false))
}
