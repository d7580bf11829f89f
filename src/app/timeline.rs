//! A run that can be looked at in any order, within a bound on memory.

use std::sync::Arc;
use std::time::Instant;

use serde_json::Value;

use crate::physics::{Frame, Model, Pose};
use crate::{Result, Scene, Simulation, Summary};

/// The copies of the run that are kept to rewind to hold about this many bytes.
const KEYFRAME_MEMORY: usize = 64 << 20;
/// A state's bytes for each of its nodes and knots, roughly.
const BYTES_PER_POINT: usize = 100;
/// The frames that a whole run keeps for its plot and its trail.
const HISTORY_FRAMES: f64 = 1500.0;

/// One moment of a run, with all that the window shows of it.
#[derive(Debug, Clone)]
pub struct Moment {
    /// The scene that repeats the run, live edits included.
    pub scene: Scene,
    /// The model at this moment.
    pub model: Arc<Model>,
    /// Its measurements.
    pub frame: Frame,
    /// Where everything is.
    pub pose: Pose,
    /// Of as much of the run as has been played.
    pub summary: Summary,
    /// Likewise: evenly spaced frames from the start.
    pub history: Vec<Frame>,
}

pub struct Timeline {
    /// At the last whole step before the moment that was looked at last.
    cursor: Simulation,
    /// In time order, from the start.
    keyframes: Vec<Simulation>,
    most_keyframes: usize,
    history: Vec<Frame>,
    summary: Summary,
}

impl Timeline {
    pub fn new(scene: &Scene) -> Result<Self> {
        let cursor = Simulation::new(scene)?;
        let pose = cursor.model().pose(cursor.state());
        let bytes = (pose.nodes.len() + pose.knots.len() + 1000) * BYTES_PER_POINT;
        Ok(Self {
            keyframes: vec![cursor.clone()],
            most_keyframes: (KEYFRAME_MEMORY / bytes).max(2),
            history: Vec::new(),
            summary: cursor.summary(),
            cursor,
        })
    }

    /// The moment at `t`, or the last one on the way there that is reached by `deadline`.
    pub fn look_at(&mut self, t: f64, deadline: Instant) -> Result<Moment> {
        let duration = self.cursor.settings().duration;
        let mut t = t.min(duration);
        let keyframe = &self.keyframes[self
            .keyframes
            .partition_point(|keyframe| keyframe.state().time() <= t)
            .max(1)
            - 1];
        if !(keyframe.state().time()..=t).contains(&self.cursor.state().time()) {
            self.cursor = keyframe.clone();
        }
        loop {
            let frame_time = self.history.len() as f64 * duration / HISTORY_FRAMES;
            let leg_end = t.min(frame_time).min(
                self.cursor.state().time()
                    + 50.0 * self.cursor.model().next_step(self.cursor.state()),
            );
            self.cursor.advance_to(leg_end)?;
            if leg_end == frame_time {
                self.record(frame_time)?;
            }
            if leg_end == t || Instant::now() > deadline {
                t = leg_end;
                break;
            }
        }
        if self.cursor.state().time() >= self.summary.end.t {
            self.summary = self.cursor.summary();
        }
        let scene = self.cursor.scene().clone();
        let (model, state) = self.cursor.look_at(t)?;
        let mut frame = model.checked_frame(&state)?;
        frame.motion.t = t;
        Ok(Moment {
            scene,
            model: model.clone(),
            frame,
            pose: model.pose(&state),
            summary: self.summary.clone(),
            history: self.history.clone(),
        })
    }

    /// Changes a live parameter at the cursor. What was played beyond it is forgotten.
    pub fn branch(&mut self, key: &str, value: Value) -> Result<()> {
        self.cursor.edit(key, value)?;
        let now = self.cursor.state().time();
        self.keyframes
            .retain(|keyframe| keyframe.state().time() < now);
        self.keyframes
            .iter_mut()
            .for_each(|keyframe| keyframe.follow_edits_of(&self.cursor));
        if self.keyframes.is_empty() {
            self.keyframes.push(self.cursor.clone());
        }
        self.history.retain(|frame| frame.motion.t < now);
        self.summary = self.cursor.summary();
        Ok(())
    }

    /// Keeps the frame at `t`, which is later than any so far, and now and then a keyframe.
    fn record(&mut self, t: f64) -> Result<()> {
        let (model, state) = self.cursor.look_at(t)?;
        self.history.push(model.checked_frame(&state)?);
        let spacing = self.cursor.settings().duration / self.most_keyframes as f64;
        if self
            .keyframes
            .last()
            .is_some_and(|last| self.cursor.state().time() >= last.state().time() + spacing)
        {
            self.keyframes.push(self.cursor.clone());
        }
        Ok(())
    }
}
