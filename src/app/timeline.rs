//! A run that can be looked at in any order, within a bound on memory.

use std::sync::Arc;

use serde_json::Value;

use crate::physics::{Frame, Pose};
use crate::render::Sight;
use crate::sport::Arena;
use crate::{Result, Scene, Simulation, Summary, Vec3};

/// The copies of the runs that are kept to rewind to hold about this many bytes.
const KEYFRAME_MEMORY: usize = 64 << 20;
/// A state's bytes for each of its nodes and knots, and for each of its other balls, roughly.
const BYTES_PER_POINT: usize = 100;
const BYTES_PER_BALL: usize = 500;
/// The evenly spaced frames that a whole run keeps for its plots and its trail.
const HISTORY_FRAMES: f64 = 1000.0;
/// A soft ball's bounces get up to this many more, this far apart, s.
const CONTACT_FRAMES: usize = 1500;
const CONTACT_SPACING: f64 = 1.5e-4;
/// One stride takes about this many steps.
const STRIDE: f64 = 50.0;

/// One moment of a run, with all that the window shows of it.
#[derive(Debug, Clone)]
pub struct Moment {
    /// The scene that repeats the run, live edits included.
    pub scene: Scene,
    /// The model at this moment.
    pub model: Arc<Arena>,
    /// Its measurements.
    pub frame: Frame,
    /// Where everything is.
    pub pose: Pose,
    /// Of the net's strands, N.
    pub tensions: Vec<f64>,
    /// Of as much of the run as has been played.
    pub summary: Arc<Summary>,
    /// Likewise: frames from the start, closer together in a bounce.
    pub history: Vec<Frame>,
}

impl Moment {
    pub(super) fn sight(&self) -> Sight<'_> {
        Sight {
            model: &self.model,
            frame: &self.frame,
            pose: &self.pose,
            tensions: &self.tensions,
        }
    }

    /// The ball's path up to the time `t`.
    pub(super) fn path(&self, t: f64) -> Vec<Vec3> {
        self.history
            .iter()
            .take_while(|frame| frame.motion.t <= t)
            .map(|frame| frame.motion.position)
            .collect()
    }
}

pub struct Timeline {
    /// At the last whole step before the moment that was looked at last.
    cursor: Simulation,
    /// In time order, from the start.
    keyframes: Vec<Simulation>,
    most_keyframes: usize,
    history: Vec<Frame>,
    contact_frames: usize,
    /// The time of the next frame for the history. All before it has been played.
    next_frame: f64,
    summary: Arc<Summary>,
}

impl Timeline {
    /// One of this many `runs`, which share the memory.
    pub fn new(scene: &Scene, runs: usize) -> Result<Self> {
        let cursor = Simulation::new(scene)?;
        let pose = cursor.model().pose(cursor.state());
        let bytes = (pose.node_count() + pose.knots.len() + 1000) * BYTES_PER_POINT
            + (pose.balls.len() + pose.solids.len()) * BYTES_PER_BALL;
        Ok(Self {
            keyframes: vec![cursor.clone()],
            most_keyframes: (KEYFRAME_MEMORY / runs / bytes).max(2),
            history: Vec::new(),
            contact_frames: 0,
            next_frame: 0.0,
            summary: Arc::new(cursor.summary()),
            cursor,
        })
    }

    pub fn duration(&self) -> f64 {
        self.cursor.settings().duration
    }

    /// The farthest time toward `t` that it can get to without much work.
    pub fn stride_toward(&self, t: f64) -> f64 {
        let now = self.cursor.state().time();
        let start = if now <= t {
            now.max(self.keyframe(t).state().time())
        } else {
            self.keyframe(t).state().time()
        };
        if self.cursor.is_finished() && t >= now {
            return t;
        }
        t.min(
            start
                + STRIDE
                    * self
                        .cursor
                        .model()
                        .next_step(self.cursor.state())
                        .min(0.001),
        )
    }

    fn keyframe(&self, t: f64) -> &Simulation {
        &self.keyframes[self
            .keyframes
            .partition_point(|keyframe| keyframe.state().time() <= t)
            .max(1)
            - 1]
    }

    pub fn go_to(&mut self, t: f64) -> Result<()> {
        let (t, keyframe) = (t.min(self.duration()), self.keyframe(t));
        if !(keyframe.state().time()..=t).contains(&self.cursor.state().time()) {
            self.cursor = keyframe.clone();
        }
        while self.next_frame <= t {
            self.record()?;
        }
        self.cursor.advance_to(t)
    }

    /// The moment at `t`, which it has gone to.
    pub fn moment(&mut self, t: f64) -> Result<Moment> {
        if self.cursor.state().time() > self.summary.end.t {
            self.summary = Arc::new(self.cursor.summary());
        }
        let (scene, t) = (self.cursor.scene().clone(), t.min(self.duration()));
        let (model, state) = self.cursor.look_at(t)?;
        let mut frame = model.checked_frame(&state)?;
        frame.motion.t = t;
        Ok(Moment {
            scene,
            model: model.clone(),
            frame,
            pose: model.pose(&state),
            tensions: model.tensions(&state),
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
        (self.summary, self.next_frame) = (Arc::new(self.cursor.summary()), now);
        Ok(())
    }

    /// Keeps the next frame, and now and then a keyframe.
    fn record(&mut self) -> Result<()> {
        let (duration, t) = (self.duration(), self.next_frame);
        let (model, state) = self.cursor.look_at(t)?;
        let (mut frame, spacing) = (model.checked_frame(&state)?, duration / HISTORY_FRAMES);
        frame.motion.t = t;
        let is_about_to_hit = |piece: crate::physics::solid::Piece| {
            let (distance, normal) = piece.distance(frame.motion.position);
            let approach = -frame.motion.velocity.dot(&normal);
            approach > 1.0 && distance - model.ball().radius < approach * spacing
        };
        let is_bouncing = frame.skin.is_some_and(|skin| {
            let reach = model.ball().radius + frame.motion.velocity.norm() * spacing;
            skin.deformation > 1e-3
                || model
                    .solids
                    .near(frame.motion.position, reach)
                    .any(is_about_to_hit)
        });
        let is_close =
            is_bouncing && self.contact_frames < CONTACT_FRAMES && CONTACT_SPACING < spacing;
        self.contact_frames += usize::from(is_close);
        self.next_frame = t + if is_close { CONTACT_SPACING } else { spacing };
        self.history.push(frame);
        let is_due = |last: &Simulation| {
            self.cursor.state().time()
                >= last.state().time() + duration / self.most_keyframes as f64
        };
        if self.keyframes.last().is_some_and(is_due) {
            self.keyframes.push(self.cursor.clone());
        }
        Ok(())
    }
}
