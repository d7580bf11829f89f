//! The one number that a run comes to, and its wording.

use super::session::{Session, Trace};
use super::words;
use crate::Vec3;
use crate::physics::{Event, EventKind};
use crate::scene::{Answer, Venue};
use crate::sport::{GOAL_LINE, POCKET, Part, ends_flight};

/// How an answer is written.
pub struct Wording {
    pub title: &'static str,
    pub unit: &'static str,
    decimals: usize,
    /// The words for less of it, and for more.
    comparatives: [&'static str; 2],
}

impl Session {
    /// The one that the scene asks for, or else one that suits it.
    pub fn answer(&self) -> Answer {
        let settings = self.scene().settings();
        self.presentation().answer.unwrap_or(match settings.venue {
            Venue::Pitch => Answer::Bend,
            venue if venue.cue_table().is_some() => Answer::Distance,
            _ if settings.launch().velocity.xy().norm() > 1.0 => Answer::Carry,
            _ => Answer::Rebound,
        })
    }
}

impl Answer {
    pub(super) fn wording(self) -> Wording {
        let (heights, amounts) = (["lower", "higher"], ["less", "more"]);
        let (speeds, lengths) = (["slower", "faster"], ["shorter", "farther"]);
        let (title, unit, decimals, comparatives) = match self {
            Self::Rebound => ("Rebound", "m", 2, heights),
            Self::PeakForce => ("Peak force", "N", 0, amounts),
            Self::Bend => ("Bend", "m", 2, ["farther left", "farther right"]),
            Self::SpeedAfter => ("Speed after the hit", "m/s", 1, speeds),
            Self::SpeedKept => ("Speed kept", "%", 1, amounts),
            Self::AngleAfter => ("Angle after the hit", "°", 1, heights),
            Self::Carry => ("Carry", "m", 2, lengths),
            Self::Distance => ("Ends from its start", "m", 2, lengths),
            Self::NetDepth => ("Depth into the net", "m", 2, ["shallower", "deeper"]),
            Self::SpeedAtGoal => ("Speed at the goal line", "m/s", 1, speeds),
            Self::Pocketed => ("Balls pocketed", "", 0, ["fewer", "more"]),
            Self::Collisions => ("Collisions", "", 0, ["fewer", "more"]),
        };
        Wording {
            title,
            unit,
            decimals,
            comparatives,
        }
    }

    /// What the run in `trace` comes to; `None` if that has not happened in it.
    pub fn read(self, trace: &Trace) -> Option<f64> {
        let (events, launch) = (&trace.summary.events, trace.model.launch());
        let own = || events.iter().filter(|event| event.ball == 0);
        let first = trace.contacts().next();
        let is_ground = |event: &&Event| Part::touched_in(event) == Some(Part::Ground);
        let hit = trace.contacts().find(|it| !is_ground(it)).or(first);
        let flown = || Some(own().find(|it| ends_flight(it))?.arrival().position - launch.position);
        let count = |is_counted: fn(&Event) -> bool| {
            (trace.is_whole).then(|| events.iter().filter(|it| is_counted(it)).count() as f64)
        };
        match self {
            Self::Rebound => {
                let landing = first?.motion.t;
                let tops = trace
                    .summary
                    .motions_at("apex")
                    .filter(|top| top.t > landing);
                let top = tops.map(|top| top.position.z).reduce(f64::max);
                let has_stayed = trace.is_whole && trace.summary.end.velocity.z < 0.05;
                let top = top.or(has_stayed.then_some(0.0))?;
                Some((top - trace.model.balls()[0].underside_depth()).max(0.0))
            }
            Self::PeakForce => match hit?.kind {
                EventKind::Bounce(bounce) => Some(bounce.squash?.peak_force),
                EventKind::Ball { squash, .. } => Some(squash?.peak_force),
                _ => None,
            },
            Self::Bend => trace.summary.bend.or_else(|| {
                let right = launch.velocity.cross(&Vec3::z()).try_normalize(1e-6)?;
                Some(flown()?.dot(&right))
            }),
            Self::SpeedAfter => Some(hit?.motion.velocity.norm()),
            Self::SpeedKept => {
                let before = Some(hit?.arrival().velocity.norm()).filter(|speed| *speed > 0.0)?;
                Some(100.0 * hit?.motion.velocity.norm() / before)
            }
            Self::AngleAfter => {
                let velocity = hit?.motion.velocity;
                Some(velocity.z.atan2(velocity.xy().norm()).to_degrees())
            }
            Self::Carry => Some(flown()?.xy().norm()),
            Self::Distance => {
                (trace.is_whole).then(|| (trace.summary.end.position - launch.position).xy().norm())
            }
            Self::NetDepth => Some(trace.summary.net_hits().next()?.depth),
            Self::SpeedAtGoal => Some(trace.summary.motions_at(GOAL_LINE).next()?.velocity.norm()),
            Self::Pocketed => count(|event| event.kind.name() == POCKET),
            // Each of the two balls has an event.
            Self::Collisions => count(
                |event| matches!(event.kind, EventKind::Ball { other, .. } if other > event.ball),
            ),
        }
    }

    /// A `value` with its unit.
    pub(super) fn text(self, value: Option<f64>) -> String {
        match (self, value) {
            (_, None) => "none".into(),
            (Self::Bend, Some(bend)) if bend.abs() >= 0.005 => {
                let side = if bend < 0.0 { "left" } else { "right" };
                format!("{} {side}", self.amount(bend.abs()))
            }
            (_, Some(value)) => self.amount(value),
        }
    }

    /// How `now` differs from `before`, as in "0.21 m lower". It is the difference of the two as they
    /// are shown.
    pub(super) fn change(self, before: f64, now: f64) -> String {
        let wording = self.wording();
        let scale = 10f64.powi(wording.decimals as i32);
        let change = ((now * scale).round() - (before * scale).round()) / scale;
        if change == 0.0 {
            return "no different".into();
        }
        let comparative = wording.comparatives[usize::from(change > 0.0)];
        format!("{} {comparative}", self.amount(change.abs()))
    }

    fn amount(self, value: f64) -> String {
        let Wording { unit, decimals, .. } = self.wording();
        words::amount(&crate::record::fixed(value, decimals), unit)
    }
}
