//! Where a run goes, as the cameras and the keeper need to know beforehand.

use crate::physics::{Event, EventKind, Motion};
use crate::sport::{Arena, GOAL_LINE, Part};
use crate::{Simulation, Vec3};

/// A camera frames a run up to this many hard contacts. The bounces after those are an afterthought.
const FRAMED_CONTACTS: usize = 3;
/// A contact is hard if it changes the velocity by this much, m/s.
const HARD: f64 = 1.0;
/// After a hit on one of the scene's own solids or nets it frames as far as the ball came, or this, m.
const AFTER_HIT: f64 = 1.2;
/// It frames no more of a run than this, s, by this many points.
const LONGEST: f64 = 8.0;
const POINTS: usize = 60;
/// A look ahead takes this many samples, of no more than this many balls.
const SAMPLES: u32 = 1000;
const MOST_BALLS: usize = 4;
/// The ball has reached the keeper when it is this near to his plane, m: a sample's travel.
const AT_KEEPER: f64 = 0.15;

/// The part of a run that a camera frames, and the shot that the keeper dives for.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Course {
    /// On the paths of the balls, as far as those are of interest.
    pub points: Vec<Vec3>,
    /// The launched ball as it reaches the keeper.
    pub past_keeper: Option<Motion>,
}

impl Course {
    /// From the `paths` of the first few balls, the launched one first, and the run's `events`.
    pub fn new(model: &Arena, paths: &[Vec<Motion>], events: &[Event]) -> Self {
        let own = || events.iter().filter(|event| event.ball == 0);
        let is_hard = |event: &&Event| {
            matches!(event.kind, EventKind::Bounce(_) | EventKind::Net(_))
                && (event.motion.velocity - event.arrival().velocity).norm() > HARD
        };
        let last = [
            own().filter(is_hard).nth(FRAMED_CONTACTS - 1),
            own().find(|event| event.kind.name() == GOAL_LINE),
        ];
        let end = (last.into_iter().flatten()).fold(LONGEST, |end, event| end.min(event.motion.t));
        let is_on_own_thing = |event: &&Event| is_hard(event) && Part::touched_in(event).is_none();
        let hit = own().find(is_on_own_thing);
        let (start, hit) = (model.launch().position, hit.map(Event::arrival));
        let has_left = |motion: &Motion| {
            hit.is_some_and(|hit| {
                let reach = (hit.position - start).norm().max(AFTER_HIT);
                motion.t > hit.t && (motion.position - hit.position).norm() > reach
            })
        };
        let points = paths.iter().flat_map(|path| {
            let path = &path[..path
                .iter()
                .take_while(|it| it.t <= end && !has_left(it))
                .count()];
            (path.iter().step_by(path.len().div_ceil(POINTS).max(1))).chain(path.last())
        });
        let past_keeper = model.keeper.zip(paths.first()).and_then(|(keeper, path)| {
            let has_come = |motion: &&Motion| motion.position.y > keeper.chest().y - AT_KEEPER;
            path.iter().find(has_come).filter(|motion| motion.t > 0.0)
        });
        Self {
            points: points.map(|motion| motion.position).collect(),
            past_keeper: past_keeper.copied(),
        }
    }

    /// Runs `simulation` on to find it. A run that fails has the course that it got through.
    pub fn ahead_of(mut simulation: Simulation) -> Self {
        let spacing = simulation.settings().duration.min(LONGEST) / f64::from(SAMPLES);
        let mut paths = vec![Vec::new(); simulation.model().balls().len().min(MOST_BALLS)];
        for sample in 0..=SAMPLES {
            if simulation.advance_to(spacing * f64::from(sample)).is_err() {
                break;
            }
            for (path, motion) in paths.iter_mut().zip(simulation.state().balls()) {
                path.push(*motion);
            }
            // Nothing after that is framed, and the net is most of a run's cost.
            let is_at_goal = |event: &Event| event.ball == 0 && event.kind.name() == GOAL_LINE;
            if simulation.state().latest_events().take(1).any(is_at_goal) {
                break;
            }
        }
        Self::new(simulation.model(), &paths, &simulation.state().events())
    }
}
