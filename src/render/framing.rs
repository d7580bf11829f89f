//! What a camera has to take in.

use crate::physics::{Event, EventKind, Motion, Outline};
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
/// A look ahead takes this many samples.
const SAMPLES: u32 = 1000;
/// The ball has reached the keeper when it is this near to his plane, m: a sample's travel.
const AT_KEEPER: f64 = 0.15;
/// A solid or a net longer than this, m, is background, as a floor or a fence is.
const LONGEST_SUBJECT: f64 = 12.0;

/// Where a run goes, as the cameras and the keeper need to know beforehand.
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
        let mut paths = vec![Vec::new(); simulation.model().balls().len().min(4)];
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

/// The corners of a level box round the origin.
fn box_corners([x, y]: [f64; 2], [low, high]: [f64; 2]) -> impl Iterator<Item = Vec3> {
    let bounds = crate::physics::solid::Bounds {
        low: Vec3::new(-x, -y, low),
        high: Vec3::new(x, y, high),
    };
    (0..8).map(move |corner| bounds.corner(corner))
}

/// The corners of the goal, if there is one.
pub(super) fn goal_corners(model: &Arena) -> impl Iterator<Item = Vec3> {
    model.goal.into_iter().flat_map(|goal| {
        let half_size = [goal.width / 2.0 + 0.2, goal.depth / 2.0];
        box_corners(half_size, [0.0, goal.height + 0.2])
            .map(move |at| at + Vec3::y() * half_size[1])
    })
}

/// Points round the venue's playing area, the scene's own things, and the balls on this `course`.
pub(super) fn subject(model: &Arena, course: &[Vec3]) -> Vec<Vec3> {
    let mut points = Vec::from_iter(goal_corners(model));
    let area = (model.venue.table_top()).or(model.venue.court().map(|court| court.half_size));
    points.extend(
        area.into_iter()
            .flat_map(|area| box_corners(area, [0.0; 2])),
    );
    let margin = 1.3 * (model.balls().iter()).fold(0.0, |most, it| it.ball.radius.max(most));
    let starts = model.balls().iter().map(|launch| &launch.motion.position);
    // Off a court or a table the ball is out of play.
    let is_in_play = |at: &&Vec3| area.is_none_or(|[x, y]| at.x.abs() < x && at.y.abs() < y);
    for centre in starts.chain(course.iter().filter(is_in_play)) {
        points.extend(box_corners([margin; 2], [-margin, margin]).map(|at| at + centre));
    }
    let mut add_small = |corners: &[Vec3]| {
        let bounds = crate::physics::solid::Bounds::of(corners.iter().copied());
        if (bounds.high - bounds.low).norm() < LONGEST_SUBJECT {
            points.extend(corners);
        }
    };
    for solid in model.own_solids().chain(model.striker()) {
        let solid = &model.solids()[solid.0];
        let (bounds, placement) = (solid.shape.bounds(), solid.placement());
        let margin = if Part::named(&solid.name).is_some() {
            0.2
        } else {
            0.0
        };
        let corner = |corner| placement.to_world(bounds.grown(margin).corner(corner));
        add_small(&[0, 1, 2, 3, 4, 5, 6, 7].map(corner));
    }
    for net in model.nets() {
        if let Outline::Panel { corners, .. } = &net.spec().outline {
            add_small(corners);
        }
    }
    points
}

/// Points round two players who have room to run.
pub(super) fn players_room(model: &Arena) -> impl Iterator<Item = Vec3> {
    let [x, y, ..] = crate::scenery::field(model.venue);
    match model.venue.table_top() {
        Some(_) => box_corners([x + 0.3, y + 1.2], [-0.5, 1.1]),
        None => box_corners([x + 1.0, y + 2.5], [0.0, 2.2]),
    }
}
