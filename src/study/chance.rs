//! The chance of scoring, by where in the goal the kicker aims.

use serde::Serialize;

use super::aim::Aim;
use super::sweep::{Backend, Scatter, Sweep, Until};
use crate::error::bad_input;
use crate::record::Progress;
use crate::scene::Venue;
use crate::sport::Outcome;
use crate::{Result, Scene, Vec3};

/// How many aiming points there are across the goal.
pub const COLUMNS: usize = 15;
/// How many there are up it.
pub const ROWS: usize = 5;
/// Shots at each of them, unless another number is asked for.
pub const SAMPLES: i64 = 100;
/// A good kicker's standard deviations. Assumed.
pub const KICKER: [&str; 4] = [
    "launch.azimuth_deg=1.2",
    "launch.elevation_deg=1",
    "launch.speed=0.8",
    "launch.sidespin_rps=0.6",
];

/// One aiming point.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct Spot {
    /// On the goal line, m.
    pub target: Vec3,
    /// The share of the shots at it that score; `None` if the ball cannot be flown that far.
    pub chance: Option<f64>,
}

/// Aims the scene's kick at each spot, row by row from the top, whatever is in the way, and takes
/// `samples` shots with the kicker's `scatter`. A rigid ball stands in for a shell.
///
/// # Errors
/// A scene without a goal or one that cannot be run, or a cancelled map.
pub fn chance_map(
    scene: &Scene,
    scatter: &[Scatter],
    samples: u64,
    progress: &Progress,
) -> Result<Vec<Spot>> {
    if scene.settings().venue != Venue::Pitch {
        return Err(bad_input!("there is no goal to score in; set venue=pitch"));
    }
    let mut kicked = scene.with_rigid_stand_in();
    kicked.drop_edits(0);
    scatter
        .iter()
        .try_for_each(|scatter| scatter.variable.check_use(kicked.settings()))
        .map_err(|error| error.within("a rigid ball stands in for a shell"))?;
    let mut unguarded = kicked.clone();
    unguarded.set(
        "",
        serde_json::json!({ "wall.players": 0, "solids": [], "nets": [], "others": [] }),
    )?;
    progress.expect((COLUMNS * ROWS) as u64);
    let goal = kicked.settings().goal();
    let spot = |index: usize| {
        let share = |place: usize, count: usize| (place as f64 + 0.5) / count as f64;
        let target = Vec3::new(
            goal.width * (share(index % COLUMNS, COLUMNS) - 0.5),
            0.0,
            goal.height * (1.0 - share(index / COLUMNS, ROWS)),
        );
        let aimed = Aim::at(target).solve(&unguarded, &Progress::default())?;
        let mut sweep = Sweep {
            scatter: scatter.to_vec(),
            samples,
            until: Until::Flight,
            ..Sweep::new(kicked.clone())
        };
        sweep.scene.set("", aimed.set)?;
        let rows = aimed
            .reached
            .then(|| sweep.run(Backend::Cpu, &Progress::default()))
            .transpose()?;
        let is_goal = |row: &&super::sweep::Row| {
            row.results
                .as_ref()
                .is_ok_and(|results| results.outcome == Some(Outcome::Goal))
        };
        progress.advance(1)?;
        Ok(Spot {
            target,
            chance: rows.map(|rows| rows.iter().filter(is_goal).count() as f64 / samples as f64),
        })
    };
    (0..COLUMNS * ROWS).map(spot).collect()
}
