//! Where a step writes its events and its losses.

use std::sync::Arc;

use super::{Event, EventKind, MAX_EVENTS, Squash};
use crate::physics::motion::last_share;
use crate::physics::{Gate, Ledger, Motion};

/// A rise slower than this, m/s, is the skin or the net trembling, and has no apex.
const LEAST_RISE: f64 = 0.05;
/// Events are shared between copies of a run in lots of this many.
const LOT: usize = 128;

/// The events so far, and where the energy went.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Log {
    pub ledger: Ledger,
    /// The ball that is being reported on.
    pub ball: usize,
    /// Past [`MAX_EVENTS`].
    pub unlisted: u64,
    /// Looking between two steps copies the log, so all but the latest events are shared.
    lots: Vec<Arc<[Event]>>,
    latest: Vec<Event>,
    /// For each ball.
    rising: Vec<bool>,
}

impl Log {
    pub fn new(balls: usize) -> Self {
        Self {
            ledger: Ledger::default(),
            ball: 0,
            unlisted: 0,
            lots: Vec::new(),
            latest: Vec::with_capacity(LOT),
            rising: vec![false; balls],
        }
    }

    pub fn record(&mut self, kind: EventKind, motion: Motion) {
        if self.lots.len() * LOT + self.latest.len() >= MAX_EVENTS {
            self.unlisted += 1;
            return;
        }
        if self.latest.len() == LOT {
            self.lots.push(self.latest.drain(..).collect());
        }
        self.latest.push(Event {
            kind,
            ball: self.ball,
            motion,
        });
    }

    /// Gives each of two balls, with its motion, the event of their meeting.
    pub fn record_meeting(
        &mut self,
        [first, second]: [(usize, Motion); 2],
        restitution: f64,
        squashes: Option<[Squash; 2]>,
    ) {
        let current = self.ball;
        for ((ball, motion), other, side) in [(first, second.0, 0), (second, first.0, 1)] {
            self.ball = ball;
            let kind = EventKind::Ball {
                other,
                restitution,
                squash: squashes.map(|both| both[side]),
            };
            self.record(kind, motion);
        }
        self.ball = current;
    }

    /// Removes all events, and returns them.
    pub fn take(&mut self) -> Vec<Event> {
        let events = self.events().cloned().collect();
        self.lots.clear();
        self.latest.clear();
        events
    }

    /// In the order of recording. A contact is known to be over only some time after its end.
    pub fn events(&self) -> impl DoubleEndedIterator<Item = &Event> {
        self.lots
            .iter()
            .flat_map(|lot| lot.iter())
            .chain(&self.latest)
    }

    /// Something is pushing the ball, so the top of this rise is a bump and no apex.
    pub fn note_push(&mut self) {
        self.rising[self.ball] = false;
    }

    /// Finds the apex and the crossings of `gates` on a smooth piece of the ball's path.
    pub fn follow(&mut self, gates: &[Gate], from: &Motion, to: &Motion) {
        if to.t <= from.t {
            return;
        }
        let moment = |still: &dyn Fn(&Motion) -> bool| {
            from.toward(to, last_share(|share| still(&from.toward(to, share))))
        };
        let rising = &mut self.rising[self.ball];
        *rising |= from.velocity.z > LEAST_RISE;
        if *rising && to.velocity.z <= 0.0 {
            *rising = false;
            self.record(EventKind::Apex, moment(&|motion| motion.velocity.z > 0.0));
        }
        for gate in gates {
            let is_short = |motion: &Motion| gate.passed_by(motion.position) < 0.0;
            // A ball that starts in a gate has not crossed it.
            if is_short(from) != is_short(to) && gate.passed_by(from.position).abs() + from.t > 0.0
            {
                let crossing = moment(&|motion| is_short(motion) == is_short(from));
                self.record(EventKind::Sensor { kind: gate.name }, crossing);
            }
        }
    }
}
