//! A table of drops or impacts, beside a ball's own.

use rayon::prelude::*;
use serde_json::json;

use super::Residual;
use crate::error::bad_input;
use crate::record::Progress;
use crate::record::import::{Impact, Start};
use crate::study::drop_rig::{self, START_GAP};
use crate::{Result, Scene};

/// The most rows: each is run many times over.
const MOST_IMPACTS: usize = 500;

/// Measured bounces, each with how it began.
pub struct Bounces(Vec<(Start, Impact)>);

/// How `scene` itself sends its ball at the ground.
fn start_of(scene: &Scene) -> Result<Start> {
    let settings = scene.settings();
    let height = settings.launch.position.z - settings.ball.radius;
    match settings.launch.speed {
        0.0 if height > START_GAP => Ok(Start::Height(height)),
        speed
            if speed > 0.0
                && settings.launch.elevation_deg == -90.0
                && height < 10.0 * START_GAP =>
        {
            Ok(Start::Speed(speed))
        }
        _ => Err(bad_input!(
            "the table gives no speed and no drop height, and the scene is no plain drop or impact; add one of those columns"
        )),
    }
}

impl Bounces {
    /// Takes what the `impacts` leave out from `scene`, and says so among the `notices`.
    pub fn new(impacts: &[Impact], scene: &Scene, notices: &mut Vec<String>) -> Result<Self> {
        if impacts.len() > MOST_IMPACTS {
            return Err(bad_input!(
                "the table has {} rows; give no more than {MOST_IMPACTS}",
                impacts.len()
            ));
        }
        if impacts.iter().any(|impact| impact.start.is_none()) {
            notices.push(match start_of(scene)? {
                Start::Height(height) => {
                    format!("the table gives no drop height, so it is the scene's {height:.3} m")
                }
                Start::Speed(speed) => {
                    format!("the table gives no speed, so it is the scene's {speed} m/s")
                }
            });
        }
        let started =
            |impact: &Impact| Ok((impact.start.map_or_else(|| start_of(scene), Ok)?, *impact));
        impacts.iter().map(started).collect::<Result<_>>().map(Self)
    }

    /// How many numbers were measured.
    pub fn count(&self) -> usize {
        (self.0.iter().flat_map(|(_, impact)| impact.results))
            .flatten()
            .count()
    }

    /// The ball of `scene` alone, over that scene's ground.
    pub fn rig(&self, scene: &Scene, notices: &mut Vec<String>) -> Result<Scene> {
        let (mut rig, settings) = (scene.ball_alone(), scene.settings());
        if self.0.is_empty() {
            return Ok(rig);
        }
        rig.set("ground", scene.get("ground")?)?;
        let flies = |(start, impact): &(Start, Impact)| {
            let [_, rebound_height, ..] = impact.results;
            matches!(start, Start::Height(_)) || rebound_height.is_some()
        };
        if settings.gravity == 0.0 && self.0.iter().any(flies) {
            notices.push(
                "the scene has no gravity, so the drops were made under the default gravity and air"
                    .into(),
            );
        } else {
            let kept = json!({ "gravity": settings.gravity, "air.enabled": settings.air.enabled });
            rig.set("", kept)?;
        }
        notices.push(format!(
            "the ball was bounced on {}",
            settings.ground.surface.word()
        ));
        Ok(rig)
    }

    /// Each measured number beside the model's, with its miss as a share.
    pub fn compare(&self, rig: &Scene, progress: &Progress) -> Result<Vec<(Residual, f64)>> {
        let row = |(index, (start, impact)): (usize, &(Start, Impact))| {
            let (scene, row) = (super::pumped_to(rig, impact.pressure)?, index + 1);
            let run = drop_rig::bounce(&scene, *start, progress)?;
            let models = [
                run.restitution,
                run.rebound_height,
                run.contact_time,
                run.deformation,
                run.peak_force,
            ];
            let mut misses = Vec::new();
            for ((measured, model), quantity) in
                impact.results.into_iter().zip(models).zip(Impact::RESULTS)
            {
                let Some(measured) = measured else { continue };
                let model = model.ok_or_else(|| bad_input!("row {row}: this scene gives no {quantity}; it takes a ground, a ball that bounces, and for a contact's details ball.model=shell"))?;
                let residual = Residual {
                    quantity,
                    at: row as f64,
                    measured,
                    model,
                };
                misses.push((residual, model / measured - 1.0));
            }
            Ok(misses)
        };
        let rows = self.0.par_iter().enumerate().map(row);
        Ok(rows.collect::<Result<Vec<_>>>()?.concat())
    }
}
