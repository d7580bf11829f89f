//! Force against compression between two smooth plates, loading and unloading.
//!
//! ```
//! use kicklab::{Scene, study::squeeze::squeeze};
//!
//! let curve = squeeze(&Scene::experiment("drop-test")?, 0.02, &Default::default())?;
//! assert!(curve.force[10] > curve.force[5] && curve.pressure[10] > 0.8e5);
//! # Ok::<(), kicklab::Error>(())
//! ```

use serde::Serialize;

use super::specimen::specimen;
use crate::error::bad_input;
use crate::physics::ball::{Failure, Gauges, Press};
use crate::record::{Progress, figures};
use crate::{Error, Result, Scene};

/// The plates stop this many times on the way in, and on the way out.
const STOPS: u32 = 24;
/// They close by at most this share of the ball's height. Past it, the wall's thickness would matter.
const DEEPEST: f64 = 0.8;

/// What a testing machine records, in time order.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub struct Curve {
    /// How far the plates have closed in all since they touched the ball, m.
    pub squeeze: Vec<f64>,
    /// On either plate, N.
    pub force: Vec<f64>,
    /// Gauge, Pa.
    pub pressure: Vec<f64>,
}

/// A scene's ball between the plates.
pub(crate) struct Machine<'a> {
    press: Press,
    progress: &'a Progress,
}

impl<'a> Machine<'a> {
    pub fn new(scene: &Scene, progress: &'a Progress) -> Result<Self> {
        let press = Press::new(specimen(scene)?);
        Ok(Self { press, progress })
    }

    fn check(&self, squeeze: f64) -> Result<()> {
        let most = DEEPEST * self.press.height();
        if (0.0..=most).contains(&squeeze) {
            return Ok(());
        }
        Err(bad_input!(
            "a squeeze of {squeeze} m is out of range for this ball; give up to {} m",
            figures(most)
        ))
    }

    pub fn to(&mut self, squeeze: f64) -> Result<Gauges> {
        self.progress.advance(0)?;
        self.check(squeeze)?;
        self.press.to(squeeze).map_err(|failure| {
            let message = format!("{failure} by a squeeze of {} m", figures(squeeze));
            match failure {
                Failure::SidesMeet => bad_input!("{message}; squeeze it less"),
                _ => Error::Failed(message),
            }
        })
    }

    /// The squeeze at which the force first reaches each of the rising `loads`, N.
    pub fn squeezes_under<const N: usize>(&mut self, loads: [f64; N]) -> Result<[f64; N]> {
        /// Of the ball's height.
        const STROKE: f64 = 0.005;
        let (stroke, mut found) = (STROKE * self.press.height(), [0.0; N]);
        let (mut squeeze, mut before, mut force) = (0.0, 0.0, 0.0);
        for (load, found) in loads.into_iter().zip(&mut found) {
            while force < load {
                squeeze += stroke;
                (before, force) = (force, self.to(squeeze)?.force);
            }
            *found = squeeze - stroke * (force - load) / (force - before);
        }
        Ok(found)
    }
}

/// Presses the scene's launched ball from above and below by `to` metres in all, and lets it back. It is
/// so slow that the skin has its lasting stiffness, and the gas keeps its temperature.
///
/// # Errors
/// A ball that is no full, sealed shell, a squeeze that is too deep for it, and a job that is cancelled.
pub fn squeeze(scene: &Scene, to: f64, progress: &Progress) -> Result<Curve> {
    let (mut machine, mut curve) = (Machine::new(scene, progress)?, Curve::default());
    machine.check(to)?;
    if to == 0.0 {
        return Err(bad_input!("a squeeze of 0 m does nothing; give more"));
    }
    progress.expect(u64::from(2 * STOPS + 1));
    for stop in (0..STOPS).chain((0..=STOPS).rev()) {
        let squeeze = to * (f64::from(stop) / f64::from(STOPS));
        let Gauges { force, pressure } = machine.to(squeeze)?;
        curve.squeeze.push(squeeze);
        curve.force.push(force);
        curve.pressure.push(pressure);
        progress.advance(1)?;
    }
    Ok(curve)
}

impl Curve {
    /// The place of the deepest squeeze: the last point of the loading, and the first of the unloading.
    pub fn turn(&self) -> usize {
        self.squeeze.len() / 2
    }
}
