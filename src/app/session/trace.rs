//! A whole run, as its plots, its events and its answer need it.

use std::sync::Arc;

use super::reel::Reel;
use crate::physics::{Event, EventKind, Frame, Motion, Party};
use crate::render::Course;
use crate::sport::Arena;
use crate::{Result, Scene, Simulation, Summary, Vec3};

/// The evenly spaced frames of a whole run.
const FRAMES: f64 = 1000.0;
/// The bounces of soft balls get up to this many more, this far apart, s.
const CONTACT_FRAMES: usize = 1500;
const CONTACT_SPACING: f64 = 1.5e-4;
/// A ball bounces while something pushes it with this many times its weight on Earth.
const BOUNCING_LOAD: f64 = 5.0;
/// How many balls have their paths and forces kept, and how many forces.
const MOST_BALLS: usize = 4;
const MOST_FORCES: usize = 8;

/// A run from its start, as far as it has been worked out.
#[derive(Debug, Clone)]
pub struct Trace {
    /// The scene that repeats it.
    pub scene: Scene,
    /// At the start.
    pub model: Arc<Arena>,
    /// What has happened.
    pub summary: Summary,
    /// Closer together in a bounce.
    pub frames: Vec<Frame>,
    /// Of the first few balls, at each frame.
    pub paths: Vec<Vec<Motion>>,
    /// Of each thing that touches one of those balls.
    pub forces: Vec<Force>,
    /// For the cameras.
    pub course: Course,
    /// Whether it goes to the end of the run.
    pub is_whole: bool,
}

/// The force of one contact.
#[derive(Debug, Clone)]
pub struct Force {
    /// What it is on.
    pub ball: usize,
    /// What it is from.
    pub from: Party,
    /// At each frame, N.
    pub sizes: Vec<f64>,
}

impl Trace {
    /// A `ball`'s path up to the time `t`.
    pub fn path(&self, ball: usize, t: f64) -> Vec<Vec3> {
        let played = self.paths[ball].iter().take_while(|motion| motion.t <= t);
        let mut path = Vec::from_iter(played.map(|motion| motion.position));
        // Frames in a bounce, or at rest, are too close together to draw.
        let least = 0.25 * self.model.balls()[ball].ball.radius;
        path.dedup_by(|next, kept| (*next - *kept).norm() < least);
        path
    }

    /// The launched ball's contacts with solids, nets and balls.
    pub fn contacts(&self) -> impl Iterator<Item = &Event> {
        (self.summary.events.iter()).filter(|event| event.ball == 0 && is_contact(event))
    }
}

pub fn is_contact(event: &Event) -> bool {
    use EventKind::{Ball, Bounce, Net};
    matches!(event.kind, Bounce(_) | Net(_) | Ball { .. })
}

/// Makes a [`Trace`], frame by frame.
pub struct Tracer {
    simulation: Simulation,
    trace: Trace,
    pub reel: Reel,
    next_frame: f64,
    contact_frames: usize,
}

impl Tracer {
    /// For one of this many `runs`.
    pub fn new(scene: &Scene, runs: usize) -> Result<Self> {
        let simulation = Simulation::new(scene)?;
        let model = simulation.model().clone();
        Ok(Self {
            trace: Trace {
                scene: scene.clone(),
                summary: simulation.summary(),
                frames: Vec::new(),
                paths: vec![Vec::new(); model.balls().len().min(MOST_BALLS)],
                forces: Vec::new(),
                course: Course::default(),
                is_whole: false,
                model,
            },
            reel: Reel::new(&simulation, runs),
            simulation,
            next_frame: 0.0,
            contact_frames: 0,
        })
    }

    pub fn is_done(&self) -> bool {
        self.trace.is_whole
    }

    /// As far as it has got.
    pub fn trace(&self) -> Trace {
        let summary = self.simulation.summary();
        Trace {
            course: Course::new(&self.trace.model, &self.trace.paths, &summary.events),
            summary,
            ..self.trace.clone()
        }
    }

    pub fn add_frame(&mut self) -> Result<()> {
        let duration = self.simulation.settings().duration;
        self.simulation.advance_to(self.next_frame)?;
        // A whole step that ends near the frame's time will do, and saves a copy of the state.
        let (due, reached) = (self.next_frame, self.simulation.state().time());
        let last = self.trace.frames.last().map_or(due, |last| last.motion.t);
        let is_near = due < duration && reached > (last + due) / 2.0;
        let t = if is_near { reached } else { due };
        let (model, state) = self.simulation.look_at(t)?;
        let (mut frame, spacing) = (model.checked_frame(&state)?, duration / FRAMES);
        frame.motion.t = t;
        let Trace {
            frames,
            paths,
            forces,
            ..
        } = &mut self.trace;
        let mut is_bouncing = false;
        for (ball, path) in paths.iter_mut().enumerate() {
            let (kind, motion) = (&model.balls()[ball].ball, *state.ball(ball));
            path.push(Motion { t, ..motion });
            is_bouncing |= kind.soft().is_some() && is_about_to_hit(model, ball, &motion, spacing);
            for contact in model.contact_forces(&state, ball) {
                let (from, size) = (contact.from, contact.force.norm());
                is_bouncing |= kind.soft().is_some()
                    && !matches!(from, Party::Net(_))
                    && size > BOUNCING_LOAD * kind.mass * crate::physics::GRAVITY;
                // Two balls push each other equally.
                if !matches!(from, Party::Ball(other) if other < ball) {
                    note_force(forces, ball, from, frames.len(), size);
                }
            }
        }
        frames.push(frame);
        (forces.iter_mut()).for_each(|force| force.sizes.resize(frames.len(), 0.0));
        let is_close =
            is_bouncing && self.contact_frames < CONTACT_FRAMES && CONTACT_SPACING < spacing;
        self.contact_frames += usize::from(is_close);
        self.next_frame = duration.min(due + if is_close { CONTACT_SPACING } else { spacing });
        self.trace.is_whole = t >= duration;
        self.reel.note(&mut self.simulation, t)
    }
}

/// Whether the `ball` will reach a fixed solid within the time `spacing`.
fn is_about_to_hit(model: &Arena, ball: usize, motion: &Motion, spacing: f64) -> bool {
    let radius = model.balls()[ball].ball.radius;
    let reach = radius + motion.velocity.norm() * spacing;
    model.solids.near(motion.position, reach).any(|piece| {
        let (distance, normal) = piece.distance(motion.position);
        let approach = -motion.velocity.dot(&normal);
        approach > 1.0 && distance - radius < approach * spacing
    })
}

fn note_force(forces: &mut Vec<Force>, ball: usize, from: Party, frame: usize, size: f64) {
    let is_it = |force: &Force| (force.ball, force.from) == (ball, from);
    if forces.len() < MOST_FORCES && !forces.iter().any(is_it) {
        let sizes = vec![0.0; frame];
        forces.push(Force { ball, from, sizes });
    }
    (forces.iter_mut().filter(|force| is_it(force))).for_each(|force| force.sizes.push(size));
}
