//! Fits a scene to measurements by least squares, with standard errors.
//!
//! ```
//! use kicklab::{Scene, record::import::Measured, scene::Variable, study::fit::Fit};
//!
//! let track = Measured::parse("t,y\n0,2\n0.1,1.951\n0.2,1.804\n0.3,1.559\n0.4,1.215\n0.5,0.774")?;
//! let mut scene = Scene::experiment("drop-test")?;
//! scene.set("air.enabled", false)?;
//! let fit = Fit { free: vec![Variable::find("gravity")?], ..Fit::default() };
//! let gravity = fit.solve(&scene, &track, &Default::default())?.get("gravity").unwrap();
//! assert!((gravity.value - 9.81).abs() < 0.02);
//! # Ok::<(), kicklab::Error>(())
//! ```

mod bounces;
mod contacts;
mod deviation;
mod errors;
mod estimates;
mod flight;
mod guess;
mod jolts;
mod material;
mod misfit;
mod plausibility;
mod plot;
mod search;
mod setup;
mod shell;
mod solids;
mod solve;
mod squeezes;
mod track;
mod trajectory_fit;
mod window;

use serde::{Serialize, Serializer};

use crate::error::bad_input;
use crate::record::Progress;
use crate::record::import::Measured;
use crate::scene::Variable;
use crate::{Result, Scene};

/// What to fit beside the launch, and to which part of a track.
#[derive(Debug, Clone, Default)]
pub struct Fit {
    /// For bounces and squeezes, none means the constants of the skin that those show.
    pub free: Vec<Variable>,
    /// The track's first time to use, s.
    pub from: Option<f64>,
    /// Its last.
    pub to: Option<f64>,
}

/// A fitted number.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct Estimate {
    /// In its key's unit.
    pub value: f64,
    /// Its standard error, if the measurements' errors are independent.
    pub sd: f64,
}

/// One measured number beside the model's.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct Residual {
    /// A track's axis, one of an impact's results, or a squeeze's `force`.
    pub quantity: &'static str,
    /// The time from the launch, s; the impact's row, from 1; or the squeeze, m.
    pub at: f64,
    /// SI, in the scene's axes.
    pub measured: f64,
    /// The fitted scene's value for it.
    pub model: f64,
}

/// The best fit.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Fitted {
    /// Of the distances from the track, m; or, for bounces and squeezes, of the relative errors.
    pub rms: f64,
    /// By key.
    #[serde(serialize_with = "as_map")]
    pub parameters: Vec<(String, Estimate)>,
    /// Why not to trust some of it.
    pub warnings: Vec<String>,
    /// What was assumed.
    pub notices: Vec<String>,
    /// Every measured number that was used.
    #[serde(skip)]
    pub residuals: Vec<Residual>,
    /// With the fitted values.
    #[serde(skip)]
    pub scene: Scene,
}

fn as_map<S: Serializer>(pairs: &[(String, Estimate)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(pairs.iter().map(|(key, estimate)| (key, estimate)))
}

impl Fit {
    /// Frees a `key`. A vector stands for its three parts.
    ///
    /// # Errors
    /// An unknown key, or one that holds no numbers.
    pub fn free(&mut self, key: &str) -> Result<()> {
        let parts = crate::scene::AXES.map(|axis| Variable::find(&format!("{key}.{axis}")));
        match parts.into_iter().collect::<Result<Vec<_>>>() {
            Ok(parts) => self.free.extend(parts),
            Err(_) => self.free.push(Variable::find(key)?),
        }
        Ok(())
    }

    /// Fits `scene` to the `data`. Live edits are left out.
    ///
    /// # Errors
    /// Too little data, a freed key that the scene does not use, or a fit that is cancelled.
    pub fn solve(&self, scene: &Scene, data: &Measured, progress: &Progress) -> Result<Fitted> {
        self.solve_all(scene, std::slice::from_ref(data), progress)
    }

    /// As [`Fit::solve`], to several tables of bounces and squeezes at once.
    ///
    /// # Errors
    /// The same, and a track among other data.
    pub fn solve_all(
        &self,
        scene: &Scene,
        data: &[Measured],
        progress: &Progress,
    ) -> Result<Fitted> {
        let (mut impacts, mut loads) = (Vec::new(), Vec::new());
        for table in data {
            match table {
                Measured::Track(_) if data.len() > 1 => {
                    return Err(bad_input!(
                        "a track is fitted by itself; only tables of bounces and squeezes go together"
                    ));
                }
                Measured::Track(_) => {}
                Measured::Impacts(more) => impacts.extend(more),
                Measured::Squeeze(more) => loads.extend(more),
            }
        }
        let mut scene = scene.clone();
        scene.drop_edits(0);
        let mut fit = self.clone();
        fit.free.sort_by(|a, b| a.key.cmp(&b.key));
        fit.free.dedup_by(|a, b| a.key == b.key);
        for variable in &fit.free {
            if variable.is_whole {
                return Err(bad_input!(
                    "`{}` is a whole number, which cannot be fitted; use `kicklab compare`",
                    variable.key
                ));
            }
            variable.check_use(scene.settings())?;
            solids::check_freed(variable, scene.settings(), data)?;
        }
        let fitted = match data {
            [Measured::Track(track)] => track::fit(&fit, &scene, track, progress),
            _ => material::fit(&fit, &scene, (&impacts, &loads), progress),
        };
        progress.advance(0).and(fitted)
    }
}

impl Residual {
    /// What its `at` is, for the axis of a plot.
    pub fn along(&self) -> &'static str {
        match self.quantity {
            squeezes::FORCE => "Squeeze (m)",
            axis if crate::scene::AXES.contains(&axis) => "Time (s)",
            _ => "Row of the table",
        }
    }

    /// Of what was measured.
    pub fn unit(&self) -> &'static str {
        match self.quantity {
            "restitution" => "",
            "contact_time" => "s",
            "peak_force" | squeezes::FORCE => "N",
            _ => "m",
        }
    }
}

impl Fitted {
    /// The estimate for `key`.
    pub fn get(&self, key: &str) -> Option<Estimate> {
        self.parameters
            .iter()
            .find(|(name, _)| name == key)
            .map(|(_, estimate)| *estimate)
    }

    /// Writes the residuals as a CSV table.
    ///
    /// # Errors
    /// A file that cannot be written.
    pub fn save_residuals(&self, path: &std::path::Path) -> Result<()> {
        crate::record::write_whole(path, |out| {
            let mut table = csv::Writer::from_writer(out);
            self.residuals
                .iter()
                .try_for_each(|residual| table.serialize(residual))?;
            table.flush()
        })
    }
}

/// A value to start from, for a key that may be unset.
fn starting_value(variable: &Variable, scene: &Scene) -> f64 {
    variable
        .get(scene.settings())
        .unwrap_or((variable.slider[0] + variable.slider[1]) / 2.0)
}

/// With its ball at a gauge `pressure`, Pa, if one is given.
fn pumped_to(scene: &Scene, pressure: Option<f64>) -> Result<Scene> {
    let mut scene = scene.clone();
    if let Some(pressure) = pressure {
        scene.set("ball.pressure_bar", pressure / 1e5)?;
    }
    Ok(scene)
}

/// The width of a key's slider, which serves as its typical size.
fn span(variable: &Variable) -> f64 {
    variable.slider[1] - variable.slider[0]
}
