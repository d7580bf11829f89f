//! A free ball's natural frequencies, and the shapes that it rings in.
//!
//! ```
//! use kicklab::{Scene, study::modes::modes};
//!
//! let found = modes(&Scene::experiment("drop-test")?, 5, &Default::default())?;
//! // A round ball has five ways of going oval, all at one frequency.
//! assert!(found.frequencies[4] < 1.01 * found.frequencies[0]);
//! # Ok::<(), kicklab::Error>(())
//! ```

use serde::Serialize;

use super::specimen::specimen;
use crate::error::bad_input;
use crate::record::Progress;
use crate::{Error, Result, Scene, Vec3};

/// How many are found unless the user says: a round ball's first three families.
pub const COUNT: usize = 21;
/// The most that can be asked for.
pub const MAX_COUNT: usize = 200;
/// Frequencies within this share of each other are of one family.
const SAME_FAMILY: f64 = 0.005;

/// The lowest modes.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Modes {
    /// Rising, with repeats, Hz.
    pub frequencies: Vec<f64>,
    /// For each, how each node moves, with the greatest shift as 1.
    #[serde(skip)]
    pub shapes: Vec<Vec<Vec3>>,
    /// At rest, from the centre of mass, m.
    #[serde(skip)]
    pub nodes: Vec<Vec3>,
    /// Anticlockwise as seen from outside.
    #[serde(skip)]
    pub triangles: Vec<[usize; 3]>,
}

impl Modes {
    /// Each run of modes that share a frequency: their places, and their mean frequency.
    pub fn families(&self) -> Vec<(std::ops::Range<usize>, f64)> {
        let (mut families, mut first) = (Vec::new(), 0);
        while let Some(lowest) = self.frequencies.get(first) {
            let end = (self.frequencies).partition_point(|it| *it <= lowest * (1.0 + SAME_FAMILY));
            let mean = self.frequencies[first..end].iter().sum::<f64>() / (end - first) as f64;
            families.push((first..end, mean));
            first = end;
        }
        families
    }
}

/// The `count` lowest modes of the scene's launched ball as pumped, without the six rigid motions.
///
/// # Errors
/// A ball that is no full, sealed shell or is not stable, too many modes, and a job that is cancelled.
pub fn modes(scene: &Scene, count: usize, progress: &Progress) -> Result<Modes> {
    let specimen = specimen(scene)?;
    let most = specimen.most_modes().min(MAX_COUNT);
    if !(1..=most).contains(&count) {
        return Err(bad_input!(
            "{count} modes are out of range for this mesh; ask for 1 to {most}"
        ));
    }
    let found = specimen.modes(count, || progress.advance(0).is_ok());
    progress.advance(0)?;
    let found = found.map_err(|failure| Error::Failed(failure.to_string()))?;
    Ok(Modes {
        frequencies: found.iter().map(|mode| mode.frequency).collect(),
        shapes: found.into_iter().map(|mode| mode.shape).collect(),
        nodes: specimen.shape().to_vec(),
        triangles: specimen.triangles().to_vec(),
    })
}
