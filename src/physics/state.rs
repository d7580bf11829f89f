//! All that changes in a run.

use super::ball::event_driven::{Member, Members};
use super::ball::soft::SoftState;
use super::contact::{Key, Manifold, Reach, Search, Solver};
use super::event::Log;
use super::net::NetState;
use super::scratch::Scratch;
use super::solid::SolidState;
use super::{Event, Motion, Party};
use crate::Vec3;

/// All that changes in a run. A clone goes on exactly as the original does.
#[derive(Debug, Clone, PartialEq)]
pub struct State {
    /// The balls that keep their shape.
    pub(super) members: Members,
    /// Those that deform.
    pub(super) soft: Vec<SoftState>,
    /// Those that can move.
    pub(super) solids: Vec<SolidState>,
    pub(super) nets: Vec<NetState>,
    pub(super) contacts: Contacts,
    pub(super) log: Log,
    /// J
    pub(super) starting_energy: f64,
    pub(super) steps: u64,
}

/// Something that moves as one, by its place in one of a [`State`]'s lists.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Mover {
    Soft(usize),
    Member(usize),
    Solid(usize),
}

/// One ball's part of a [`State`].
pub(super) enum BallState<'a> {
    Soft(&'a SoftState),
    Whole(&'a Member),
}

/// What is known of the contacts between one step and the next.
#[derive(Debug, Clone, Default, PartialEq)]
pub(super) struct Contacts {
    /// The pairs that may touch in the next step, and are not left to their legs. Each is in the
    /// order of [`Mover`]'s variants.
    pub near: Vec<[Mover; 2]>,
    /// The members that move by steps.
    pub stepped: Vec<usize>,
    /// The rigid contacts that carried a load in the last step, in the order of their keys.
    pub loads: Vec<Load>,
    /// The longest step that they allow, if they limit it, and the time until an impact, s.
    pub step: Option<f64>,
    pub until_impact: Option<f64>,
    /// For how many steps in a row impacts have been left over, as more kept coming.
    pub unsettled_steps: u32,
    /// A rigid ball that has no room left.
    pub crushed: Option<usize>,
    /// Until this time, s, nothing needs a new look.
    pub quiet_until: f64,
    pub room: Scratch<Room>,
}

/// On the first party of a contact, N.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Load {
    pub key: Key,
    pub force: Vec3,
}

/// The buffers that a step reuses, so that it need not allocate.
#[derive(Debug, Default)]
pub(super) struct Room {
    pub solver: Solver,
    pub manifold: Manifold,
    pub search: Search,
    pub reaches: Vec<Reach>,
    pub kicks: Vec<Kick>,
}

/// What a rigid thing had as a step began, and what it has had since from other than contacts.
#[derive(Debug, Clone, Copy)]
pub(super) struct Kick {
    pub mover: Mover,
    pub before: Motion,
    /// The force and the torque that the ledger has a place for, N and N·m.
    pub booked: [Vec3; 2],
    /// The wind that a ball is in, m/s.
    pub wind: Vec3,
}

impl State {
    /// s
    pub fn time(&self) -> f64 {
        self.motion().t
    }

    /// How many steps have been taken.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// The first ball as a whole.
    #[inline]
    pub fn motion(&self) -> &Motion {
        match self.soft.first() {
            Some(soft) if soft.index == 0 => &soft.motion,
            _ => &self.members.balls[0].motion,
        }
    }

    /// Each ball as a whole.
    pub fn balls(&self) -> impl ExactSizeIterator<Item = &Motion> {
        (0..self.soft.len() + self.members.balls.len()).map(|ball| self.ball(ball))
    }

    /// Each ball but the first.
    pub fn others(&self) -> impl Iterator<Item = &Motion> {
        self.balls().skip(1)
    }

    /// The ball at this place in the list.
    ///
    /// # Panics
    /// If there is none.
    pub fn ball(&self, index: usize) -> &Motion {
        self.motion_of(self.mover_of_ball(index))
    }

    /// The events so far, in time order, with the contacts that are going on as they stand.
    pub fn events(&self) -> Vec<Event> {
        let mut log = self.log.clone();
        (self.soft.iter()).for_each(|ball| ball.report_open_contacts(&mut log));
        (self.nets.iter()).for_each(|net| net.report_open_contacts(&mut log));
        let mut events: Vec<Event> = log.events().cloned().collect();
        events.sort_by(|a, b| a.motion.t.total_cmp(&b.motion.t));
        events
    }

    /// The events that are over, the one that was noted last first.
    pub fn latest_events(&self) -> impl Iterator<Item = &Event> {
        self.log.events().rev()
    }

    /// How many events were past [`MAX_EVENTS`](super::MAX_EVENTS).
    pub fn unlisted_events(&self) -> u64 {
        self.log.unlisted
    }

    /// Whether a soft `ball` is in a contact with a `party`: from its first push until it is clear.
    pub fn is_touching(&self, ball: usize, party: Party) -> bool {
        matches!(self.ball_state(ball), BallState::Soft(soft) if soft.is_touching(party))
    }

    /// Adds an event of the program's own.
    pub fn record(&mut self, event: Event) {
        self.log.ball = event.ball;
        self.log.record(event.kind, event.motion);
    }

    pub(super) fn mover_of_ball(&self, index: usize) -> Mover {
        match self.soft.binary_search_by_key(&index, |ball| ball.index) {
            Ok(place) => Mover::Soft(place),
            Err(soft_before) => Mover::Member(index - soft_before),
        }
    }

    pub(super) fn ball_state(&self, index: usize) -> BallState<'_> {
        match self.mover_of_ball(index) {
            Mover::Soft(place) => BallState::Soft(&self.soft[place]),
            Mover::Member(place) | Mover::Solid(place) => {
                BallState::Whole(&self.members.balls[place])
            }
        }
    }

    pub(super) fn motion_of(&self, mover: Mover) -> &Motion {
        match mover {
            Mover::Soft(place) => &self.soft[place].motion,
            Mover::Member(place) => &self.members.balls[place].motion,
            Mover::Solid(place) => &self.solids[place].motion,
        }
    }

    pub(super) fn motion_mut(&mut self, mover: Mover) -> &mut Motion {
        match mover {
            Mover::Soft(place) => &mut self.soft[place].motion,
            Mover::Member(place) => &mut self.members.balls[place].motion,
            Mover::Solid(place) => &mut self.solids[place].motion,
        }
    }
}
