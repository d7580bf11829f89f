//! Solves the launch that puts the ball's centre at a target.
//!
//! The angles are solved for a quick stand-in with nothing in its way, low first and then as a
//! lob. A solution that clears the real obstacles is then corrected for the real model. Freed
//! keys are searched around that, on a grid that is then refined.
//!
//! ```
//! use kicklab::{Scene, Summary, Vec3, study::aim::Aim};
//!
//! let mut scene = Scene::experiment("flight")?;
//! let aimed = Aim::at(Vec3::new(2.0, 20.0, 1.5)).solve(&scene, &Default::default())?;
//! scene.set("", aimed.set)?;
//! scene.set("duration", aimed.time)?;
//! assert!((Summary::of(&scene)?.end.position.z - 1.5).abs() < 1e-3);
//! # Ok::<(), kicklab::Error>(())
//! ```

mod approach;
mod solver;

use serde::Serialize;
use serde_json::{Map, Value};

use super::least_squares::Search;
use crate::error::bad_input;
use crate::record::Progress;
use crate::scene::{BallModel, Range, Settings, StrikerShape, Variable};
use crate::{Result, Scene, Vec3};
use approach::{Approach, Course};
use solver::{Solver, tolerance};

const MOST_FREED: usize = 4;

/// A question for the solver.
#[derive(Debug, Clone, Default)]
pub struct Aim {
    /// Where the centre is to pass, m.
    pub target: Vec3,
    /// The keys that may change beside the two angles, each within its range.
    pub free: Vec<(Variable, Range)>,
    /// Of the launches that get there, the quickest, and not the one nearest to the scene's.
    pub quickest: bool,
}

/// The solver's answer.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Aimed {
    /// The keys to set.
    pub set: Map<String, Value>,
    /// From the target to the nearest point of the path, m.
    pub miss: f64,
    /// When the ball is there, s.
    pub time: f64,
    /// If not, no launch was found that gets there, and this is the nearest miss.
    pub reached: bool,
}

impl Aim {
    /// At `target`, by the two angles alone.
    pub fn at(target: Vec3) -> Self {
        Self {
            target,
            ..Self::default()
        }
    }

    /// Frees a key, given as `KEY` or `KEY=LO:HI`. The default range is that of its slider,
    /// widened to hold the scene's value.
    ///
    /// ```
    /// use kicklab::{Scene, study::aim::Aim};
    ///
    /// let (scene, mut aim) = (Scene::experiment("flight")?, Aim::default());
    /// aim.free(&scene, "launch.speed=20:32")?;
    /// assert!(aim.free(&scene, "launch.speed=2000:3000").is_err());
    /// assert!(aim.free(&scene, "launch.elevation_deg=30:60").is_err());
    /// # Ok::<(), kicklab::Error>(())
    /// ```
    ///
    /// # Errors
    /// A key that is no number, a range that is malformed or outside the key's limits, or a range
    /// for an angle that is solved anyway.
    pub fn free(&mut self, scene: &Scene, text: &str) -> Result<()> {
        let (key, range) = text
            .split_once('=')
            .map_or((text, None), |(key, range)| (key, Some(range)));
        let variable = Variable::find(key.trim())?;
        let now = variable.get(scene.settings()).unwrap_or(variable.slider[0]);
        let range = match range {
            None => {
                let [low, high] = scene.settings().slider(&variable.key, variable.slider);
                [low.min(now), high.max(now)]
            }
            Some(_) if solved_angles(scene.settings()).contains(&variable.key) => {
                return Err(bad_input!(
                    "`{}` is always solved, and cannot be held to a range; leave it out",
                    variable.key
                ));
            }
            Some(range) => {
                let ends = range.split_once(':').and_then(|(low, high)| {
                    Some([low.trim().parse().ok()?, high.trim().parse().ok()?])
                });
                let ends: Range = ends.filter(|[low, high]| low < high).ok_or_else(|| {
                    bad_input!("`{text}` is no range; write KEY=LO:HI, as in launch.speed=15:32")
                })?;
                let [least, most] = variable.limits;
                if ends[1] <= least || ends[0] >= most {
                    return Err(bad_input!(
                        "`{text}` is out of range; keep it within {least} to {most}"
                    ));
                }
                ends.map(|end| variable.legal(end))
            }
        };
        self.free.push((variable, range));
        Ok(())
    }

    /// Makes sure that each freed key has an effect on `scene`.
    ///
    /// # Errors
    /// Names the first that has none, and what it needs.
    pub fn check_use(&self, scene: &Scene) -> Result<()> {
        (self.free.iter()).try_for_each(|(variable, _)| variable.check_use(scene.settings()))
    }

    /// Solves it for `scene`. Live edits are left out.
    ///
    /// # Errors
    /// A scene that cannot be run, a target that is no point, or a search that is cancelled.
    pub fn solve(&self, scene: &Scene, progress: &Progress) -> Result<Aimed> {
        let settings = scene.settings();
        let model = settings.to_model_without_net()?;
        if !self.target.iter().all(|x| x.abs() <= 1e4) {
            return Err(bad_input!(
                "the target is out of range; keep each part within 10000 m"
            ));
        }
        if settings.ball.model == BallModel::Arcade && settings.arcade.target.is_some() {
            return Err(bad_input!(
                "`arcade.target` sets the launch angles; make it null"
            ));
        }
        let angles = solved_angles(settings);
        let mut variables = angles
            .iter()
            .map(|key| Variable::find(key))
            .collect::<Result<Vec<_>>>()?;
        let mut aim = self.clone();
        aim.free.retain(|(freed, _)| !angles.contains(&freed.key));
        if self.quickest && aim.free.is_empty() {
            aim.free(scene, &format!("{}.speed", aimed_group(settings)))?;
        }
        if aim.free.len() > MOST_FREED {
            return Err(bad_input!(
                "that is past the limit of {MOST_FREED} freed keys; free fewer"
            ));
        }
        variables.extend(aim.free.iter().map(|(variable, _)| variable.clone()));
        // A typed height may be a hair too low for a ball on the ground. Only a lob comes that near.
        let raised_by = Some(settings.ball.radius - self.target.z)
            .filter(|raised_by| {
                (0.0..tolerance(scene)).contains(raised_by)
                    && settings.ground.surface.material().is_some()
            })
            .unwrap_or(0.0);
        aim.target.z += raised_by;
        let line = self.target - model.launch().position;
        let direct = [line.x.atan2(line.y), line.z.atan2(line.xy().norm())].map(f64::to_degrees);
        let mut aimed = Solver {
            aim: &aim,
            scene,
            stand_in: scene.with_rigid_stand_in(),
            variables,
            angles: angles.len(),
            direct,
            progress,
        }
        .solve()?;
        aimed.miss += raised_by;
        aimed.reached &= aimed.miss <= tolerance(scene);
        Ok(aimed)
    }

    /// What a ball at the target would be inside, if anything.
    pub fn obstacle(&self, scene: &Scene) -> Option<String> {
        let model = scene.settings().to_model_without_net().ok()?;
        let least = model.ball().radius - tolerance(scene);
        let inside = (model.solids.near(self.target, least))
            .find(|piece| piece.distance(self.target).0 < least);
        inside.map(|piece| match model.solids()[piece.solid].name {
            name if crate::sport::Part::named(&name).is_some() => piece.material.name.into(),
            name => format!("solid `{name}`"),
        })
    }
}

/// The group of keys that sends the ball on its way.
fn aimed_group(settings: &Settings) -> &'static str {
    match settings.striker.shape {
        StrikerShape::None => "launch",
        _ => "striker",
    }
}

/// The keys of the azimuth and, unless the ball stays on a table, of the elevation.
fn solved_angles(settings: &Settings) -> Vec<String> {
    let is_level = settings.ball.model == BallModel::Disc || settings.venue.cue_table().is_some();
    let angles = &["azimuth_deg", "elevation_deg"][..if is_level { 1 } else { 2 }];
    let group = aimed_group(settings);
    angles
        .iter()
        .map(|angle| format!("{group}.{angle}"))
        .collect()
}

/// The launch of `scene`, turned so that the ball flies to `target` with nothing in its way.
/// The search starts from the scene's own angles. `None` if it does not get there.
pub(crate) fn turned_toward(
    scene: &Scene,
    target: Vec3,
    tolerance: f64,
) -> Option<crate::physics::Motion> {
    // The elevation and the azimuth.
    let variables = &crate::scene::launch::launch_variables()[4..6];
    let turned = |angles: &[f64]| {
        let mut scene = scene.clone();
        variables
            .iter()
            .zip(angles)
            .for_each(|(variable, angle)| variable.set(&mut scene, *angle));
        scene
    };
    let residuals = |angles: &[f64]| {
        Some(
            Approach::of(turned(angles).settings(), target, Course::Clear)
                .ok()?
                .offset
                .as_slice()
                .to_vec(),
        )
    };
    let search = Search {
        residuals: &residuals,
        nudges: &[1e-3; 2],
        tolerance: 0.05,
        close_enough: tolerance / 2.0,
        most_rounds: 9,
        is_slow: false,
    };
    let solution = search.from(&[
        scene.settings().launch.elevation_deg,
        scene.settings().launch.azimuth_deg,
    ])?;
    (solution.squares().sqrt() < tolerance).then(|| turned(&solution.values).settings().launch())
}
