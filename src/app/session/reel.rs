//! Moments of a run that are kept as it is worked out, to show while the playback's physics is late.

use std::sync::Arc;

use super::timeline::Moment;
use crate::{Result, Simulation};

/// The reels of all runs hold about this many bytes.
const MEMORY: f64 = 64e6;
/// The least and the most from one moment to the next, s. A run that is too long for those has no reel.
const SPACINGS: [f64; 2] = [0.008, 0.04];

#[derive(Clone)]
pub struct Reel {
    spacing: f64,
    moments: Vec<Arc<Moment>>,
}

impl Reel {
    /// An empty one for one of this many `runs`.
    pub fn new(simulation: &Simulation, runs: usize) -> Self {
        let pose = simulation.model().pose(simulation.state());
        // A knot has a place, and the tensions of two strands.
        let bytes = 24 * pose.node_count() + 40 * pose.knots.len() + 300 * pose.balls.len() + 4000;
        let spacing = simulation.settings().duration * (bytes * runs) as f64 / MEMORY;
        Self {
            spacing: spacing.max(SPACINGS[0]),
            moments: Vec::new(),
        }
    }

    /// Keeps the moment at `t`, if one is due.
    pub fn note(&mut self, simulation: &mut Simulation, t: f64) -> Result<()> {
        let is_due = |last: &Arc<Moment>| t >= last.frame.motion.t + self.spacing;
        if self.spacing <= SPACINGS[1] && self.moments.last().is_none_or(is_due) {
            self.moments.push(Moment::at(simulation, t)?.into());
        }
        Ok(())
    }

    /// The last one by the time `t`.
    pub fn by(&self, t: f64) -> Option<&Moment> {
        let count = (self.moments).partition_point(|moment| moment.frame.motion.t <= t);
        Some(&self.moments[count.checked_sub(1)?])
    }
}
