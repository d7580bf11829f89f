//! A run that can be looked at in any order, within a bound on memory.

use crate::render::Sight;
use crate::sport::Outcome;
use crate::{Result, Scene, Simulation};

/// The copies of the runs that are kept to rewind to hold about this many bytes.
const KEYFRAME_MEMORY: usize = 64 << 20;
/// A state's bytes for each of its nodes and knots, and for each of its balls and solids, roughly.
const BYTES_PER_POINT: usize = 100;
const BYTES_PER_BODY: usize = 500;
/// One stride takes about this many steps.
const STRIDE: f64 = 50.0;

/// One moment of a run. It reads as its [`Sight`].
#[derive(Debug, Clone)]
pub struct Moment {
    /// The scene that repeats the run, live edits included.
    pub scene: Scene,
    /// All that is drawn.
    pub sight: Sight,
    /// What has become of the shot by now.
    pub outcome: Option<Outcome>,
}

impl Moment {
    pub(super) fn at(simulation: &mut Simulation, t: f64) -> Result<Self> {
        let sight = Sight::at(simulation, t)?;
        let (model, state) = (simulation.model(), simulation.state());
        let is_judged = model.goal.is_some() || model.venue.court().is_some();
        Ok(Self {
            scene: simulation.scene().clone(),
            sight,
            outcome: is_judged
                .then(|| model.outcome(state, &state.events()))
                .flatten(),
        })
    }
}

impl std::ops::Deref for Moment {
    type Target = Sight;

    fn deref(&self) -> &Sight {
        &self.sight
    }
}

pub struct Timeline {
    /// At the last whole step before the moment that was looked at last.
    cursor: Simulation,
    /// In time order, from the start.
    keyframes: Vec<Simulation>,
    /// Between them, and the time of the next one, s.
    spacing: f64,
    next_keyframe: f64,
}

impl Timeline {
    /// One of this many `runs`, which share the memory.
    pub fn new(scene: &Scene, runs: usize) -> Result<Self> {
        let cursor = Simulation::new(scene)?;
        let pose = cursor.model().pose(cursor.state());
        let bytes = (pose.node_count() + pose.knots.len() + 1000) * BYTES_PER_POINT
            + (pose.balls.len() + pose.solids.len()) * BYTES_PER_BODY;
        let spacing = scene.settings().duration / (KEYFRAME_MEMORY / runs / bytes).max(2) as f64;
        Ok(Self {
            keyframes: vec![cursor.clone()],
            spacing,
            next_keyframe: spacing,
            cursor,
        })
    }

    /// The scene that repeats it.
    pub fn scene(&self) -> &Scene {
        self.cursor.scene()
    }

    pub fn duration(&self) -> f64 {
        self.cursor.settings().duration
    }

    /// The farthest time toward `t` that it can get to without much work.
    pub fn stride_toward(&self, t: f64) -> f64 {
        let (now, kept) = (self.cursor.state().time(), self.keyframe(t).state().time());
        if self.cursor.is_finished() && t >= now {
            return t;
        }
        let start = if now <= t { now.max(kept) } else { kept };
        let step = self.cursor.model().next_step(self.cursor.state());
        t.min(start + (STRIDE * step.min(0.001)).max(step))
    }

    fn keyframe(&self, t: f64) -> &Simulation {
        let is_by_then = |keyframe: &Simulation| keyframe.state().time() <= t;
        &self.keyframes[self.keyframes.partition_point(is_by_then).max(1) - 1]
    }

    pub fn go_to(&mut self, t: f64) -> Result<()> {
        let (t, keyframe) = (t.min(self.duration()), self.keyframe(t));
        if !(keyframe.state().time()..=t).contains(&self.cursor.state().time()) {
            self.cursor = keyframe.clone();
        }
        while self.next_keyframe <= t {
            self.cursor.advance_to(self.next_keyframe)?;
            self.keyframes.push(self.cursor.clone());
            self.next_keyframe += self.spacing;
        }
        self.cursor.advance_to(t)
    }

    /// The moment at `t`.
    pub fn moment(&mut self, t: f64) -> Result<Moment> {
        self.go_to(t)?;
        let t = t.min(self.duration());
        Moment::at(&mut self.cursor, t)
    }

    /// Makes a live `edit` at the time `t`. What was played beyond that is forgotten.
    pub fn branch(&mut self, t: f64, edit: impl Fn(&mut Simulation) -> Result<()>) -> Result<()> {
        self.go_to(t)?;
        // A step may be long, so the last whole one can be well before the moment on screen.
        let mut edited = self.cursor.clone();
        edited.advance((t.min(self.duration()) - edited.state().time()).max(0.0))?;
        edit(&mut edited)?;
        let now = edited.state().time();
        self.keyframes
            .retain(|keyframe| keyframe.state().time() < now);
        (self.keyframes.iter_mut()).for_each(|keyframe| keyframe.follow_edits_of(&edited));
        if self.keyframes.is_empty() {
            self.keyframes.push(edited.clone());
        }
        let last = self.keyframe(now).state().time();
        (self.cursor, self.next_keyframe) = (edited, now.max(last + self.spacing));
        Ok(())
    }
}
