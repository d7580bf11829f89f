//! Measured squeezes, beside a ball's own.

use rayon::prelude::*;

use super::Residual;
use crate::record::Progress;
use crate::record::import::Load;
use crate::study::squeeze::Machine;
use crate::{Result, Scene};

/// What a squeeze's residuals are called.
pub const FORCE: &str = "force";
/// A curve is thinned to this many points. More would add little, as their errors are not independent.
const MOST_POINTS: usize = 10;
/// A miss is a share of its force, or of this share of the curve's greatest, since it is hard to say
/// just where the plates first touch.
const LEAST_SCALE: f64 = 0.2;

/// One curve for each pressure, by rising squeeze.
pub struct Squeezes(Vec<Vec<Load>>);

impl Squeezes {
    /// Keeps a few points of each loading, and says what it left out among the `notices`.
    pub fn new(loads: &[Load], notices: &mut Vec<String>) -> Self {
        let mut curves: Vec<Vec<Load>> = Vec::new();
        for load in loads.iter().filter(|it| it.squeeze > 0.0 && it.force > 0.0) {
            match curves.iter_mut().find(|it| it[0].pressure == load.pressure) {
                Some(curve) => curve.push(*load),
                None => curves.push(vec![*load]),
            }
        }
        let pressed = curves.concat().len();
        let curves = Vec::from_iter(curves.into_iter().map(loading).map(thinned));
        let kept = curves.concat().len();
        if kept < pressed {
            notices.push(format!(
                "{kept} of the squeeze's {} points were used, all from its loading",
                loads.len()
            ));
        }
        Self(curves)
    }

    /// How many forces are fitted to.
    pub fn count(&self) -> usize {
        self.0.iter().map(Vec::len).sum()
    }

    /// Each measured force beside the model's, with its miss as a share.
    pub fn compare(&self, rig: &Scene, progress: &Progress) -> Result<Vec<(Residual, f64)>> {
        let press = |curve: &Vec<Load>| {
            let mut machine = Machine::new(&super::pumped_to(rig, curve[0].pressure)?, progress)?;
            let least = LEAST_SCALE * curve.iter().map(|it| it.force).fold(0.0, f64::max);
            let point = |load: &Load| {
                let model = machine.to(load.squeeze)?.force;
                let residual = Residual {
                    quantity: FORCE,
                    at: load.squeeze,
                    measured: load.force,
                    model,
                };
                Ok((residual, (model - load.force) / load.force.max(least)))
            };
            curve.iter().map(point).collect::<Result<Vec<_>>>()
        };
        Ok((self.0.par_iter().map(press).collect::<Result<Vec<_>>>()?).concat())
    }
}

/// The points up to the deepest; all of them, if the table starts there.
fn loading(mut curve: Vec<Load>) -> Vec<Load> {
    let deepest = curve.iter().map(|it| it.squeeze).fold(0.0, f64::max);
    if let Some(turn @ 1..) = curve.iter().position(|it| it.squeeze == deepest) {
        curve.truncate(turn + 1);
    }
    curve.sort_by(|a, b| a.squeeze.total_cmp(&b.squeeze));
    curve
}

/// Evenly, back from the deepest.
fn thinned(curve: Vec<Load>) -> Vec<Load> {
    let step = curve.len().div_ceil(MOST_POINTS);
    curve.into_iter().rev().step_by(step).rev().collect()
}
