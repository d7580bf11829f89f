//! How near one launch comes to a target.

use crate::physics::ball::Body;
use crate::physics::{Event, EventKind, Motion, Solid, nearest_share};
use crate::scene::{Settings, Venue};
use crate::sport::{ArenaState, Part, ends_flight};
use crate::{Result, Vec3};

/// A ball is followed for the scene's duration, or for this long if that is longer, s.
const HORIZON: f64 = 8.0;
/// With nothing in its way a rigid football takes steps this many times as long, which moves its
/// path by under 0.01 mm. For a smaller ball the factor goes by the root of the radius.
const CLEAR_STEP_SCALE: f64 = 8.0;

/// What the ball meets.
#[derive(Clone, Copy, PartialEq)]
pub enum Course {
    /// Nothing, so that where it goes changes smoothly with the launch.
    Clear,
    /// All that the scene holds.
    Real,
}

/// The point of a path that is nearest to the target.
#[derive(Clone, Copy)]
pub struct Approach {
    /// From the target, m.
    pub offset: Vec3,
    pub t: f64,
    pub wall_clearance: Option<f64>,
    /// On the way there.
    pub has_bounced: bool,
}

impl Approach {
    pub fn miss(&self) -> f64 {
        self.offset.norm()
    }

    pub fn of(settings: &Settings, target: Vec3, course: Course) -> Result<Self> {
        // The net is most of a run's cost. It is in the way only of a target beside or behind it.
        let open_depth = if target.x.abs() < settings.goal.width / 2.0 {
            settings.goal.net_depth / 2.0
        } else {
            0.0
        };
        let is_by_net = settings.venue == Venue::Pitch && target.y > open_depth;
        let mut model = if is_by_net && course == Course::Real {
            settings.to_model()?
        } else {
            settings.to_model_without_net()?
        };
        model.keeper = None;
        if course == Course::Clear {
            // A foot kicks the ball off the ground, and the arcade rule has its own.
            let is_kept = |solid: &&Solid| {
                let part = Part::named(&solid.name);
                model.striker().is_some()
                    && part.is_some_and(|part| part == Part::Ground || part.is_striker())
            };
            model.clear_for_trial(model.solids().iter().filter(is_kept).cloned().collect());
            match &mut model.ball_mut().body {
                Body::Rigid(_) if settings.air.enabled => {
                    model.step_scale = (CLEAR_STEP_SCALE * (settings.ball.radius / 0.11).sqrt())
                        .min(CLEAR_STEP_SCALE)
                }
                Body::Arcade(arcade) => *arcade = arcade.without_ground(),
                _ => {}
            }
        }
        let mut state = model.start()?;
        let line = (target - model.launch().position).xy();
        let mut nearest = Self {
            offset: model.launch().position - target,
            t: 0.0,
            wall_clearance: None,
            has_bounced: false,
        };
        let mut piece = [*model.launch(); 2];
        while state.time() < settings.duration.max(HORIZON) {
            let from = *state.motion();
            model.step(&mut state, f64::INFINITY)?;
            let to = *state.motion();
            let mut is_nearer = false;
            for [from, to] in pieces(&state, from, to) {
                let share = nearest_share(from.position, to.position, target);
                let offset = from.position.lerp(&to.position, share) - target;
                if offset.norm_squared() < nearest.offset.norm_squared() {
                    (nearest.offset, piece, is_nearer) = (offset, [from, to], true);
                    nearest.wall_clearance = state.wall_clearance();
                }
            }
            if is_nearer {
                continue;
            }
            // A lob can be past the target and still have its nearest point to come.
            let is_past = (to.position - target).xy().dot(&line) > nearest.miss() * line.norm();
            let is_alone = model.solids().len() + model.nets().len() + model.balls().len() == 1;
            let has_fallen = is_alone && to.velocity.z < 0.0 && to.position.z < target.z;
            let has_stopped = to.t > 0.1 && to.velocity.norm() + from.velocity.norm() < 1e-3;
            if is_past || has_fallen || has_stopped {
                break;
            }
        }
        let point = on_curve(piece, target, matches!(model.ball().body, Body::Arcade(_)));
        nearest.has_bounced = state
            .latest_events()
            .any(|event| ends_flight(event) && event.motion.t < point.t - 1e-3);
        Ok(Self {
            offset: point.position - target,
            t: point.t,
            ..nearest
        })
    }
}

/// The path of the step just taken, which a sudden bounce splits in two.
fn pieces(state: &ArenaState, from: Motion, to: Motion) -> impl Iterator<Item = [Motion; 2]> {
    let bounce = state
        .latest_events()
        .take_while(|event| event.motion.t >= from.t)
        .find(|event| {
            event.ball == 0
                && matches!(event.kind, EventKind::Bounce(bounce) if bounce.squash.is_none())
        });
    let after = bounce.map(|event| [event.motion, to]);
    std::iter::once([from, bounce.map_or(to, Event::arrival)]).chain(after)
}

/// The nearest point of one piece of path, which is a cubic unless it `is_straight`.
fn on_curve([mut from, mut to]: [Motion; 2], target: Vec3, is_straight: bool) -> Motion {
    if to.t <= from.t {
        return from;
    }
    if is_straight {
        from.velocity = (to.position - from.position) / (to.t - from.t);
        to.velocity = from.velocity;
    }
    let mut share = nearest_share(from.position, to.position, target);
    for _ in 0..3 {
        let point = from.toward(&to, share);
        let behind = (target - point.position).dot(&point.velocity)
            / point.velocity.norm_squared().max(1e-12);
        share = (share + behind / (to.t - from.t)).clamp(0.0, 1.0);
    }
    from.toward(&to, share)
}
