//! Takes the ends of legs and the meetings of balls in time order.

use super::collision::Cluster;
use super::course::{Course, TOUCH};
use super::lookup::{Rectangles, Times};
use super::{Engine, Leg, Member, Members, Regime};
use crate::physics::event::Log;
use crate::physics::solid::Bounds;

/// More contacts than this for each ball in one step is a jam.
const MOST_CONTACTS: usize = 20_000;

/// What each ball does next. It is drawn up afresh in every step.
#[derive(Debug, Default)]
pub struct Agenda {
    pub(super) legs: Vec<Leg>,
    /// What each ball covers on its leg.
    pub(super) bounds: Rectangles,
    /// When each ball's leg ends, or it meets its partner.
    times: Times,
    /// That ball, and its count of legs when the meeting was found.
    partners: Vec<Option<(usize, u64)>>,
    leg_counts: Vec<u64>,
    /// Whether each ball's leg takes it nowhere.
    stands_by: Vec<bool>,
    pub(super) cluster: Cluster,
}

impl Agenda {
    pub fn with_room(count: usize) -> Self {
        Self {
            legs: vec![Leg::default(); count],
            bounds: Rectangles::new(count),
            times: Times::new(count),
            partners: vec![None; count],
            leg_counts: vec![0; count],
            stands_by: vec![false; count],
            cluster: Cluster::with_room(count),
        }
    }
}

impl Engine<'_> {
    pub(super) fn step_together(
        &self,
        members: &mut Members,
        [start, until]: [f64; 2],
        may_halt: bool,
        log: &mut Log,
    ) -> f64 {
        let count = members.balls.len();
        if members.agenda.legs.len() != count {
            *members.agenda = Agenda::with_room(count);
        }
        (0..count).for_each(|ball| self.start_leg(members, ball, until, log));
        // Each pair is looked at once, by the later ball, or by the one that moves.
        for ball in 0..count {
            if members.agenda.stands_by[ball] {
                members.agenda.times.set(ball, until);
            } else {
                self.look_ahead(members, ball, start, ball);
            }
        }
        members.is_jammed = true;
        for _ in 0..MOST_CONTACTS * count {
            let (now, ball) = members.agenda.times.earliest();
            if now >= until {
                members.is_jammed = false;
                break;
            }
            match members.agenda.partners[ball] {
                None => {
                    let (member, leg) = (&mut members.balls[ball], &members.agenda.legs[ball]);
                    self.whole(member).travel(member, leg, log);
                    self.start_leg(members, ball, until, log);
                    self.look_ahead(members, ball, now, count);
                }
                Some((other, legs)) if legs == members.agenda.leg_counts[other] => {
                    let left = if may_halt { 0.0 } else { until - now };
                    self.collide(members, [ball.min(other), ball.max(other)], now, left, log);
                    if may_halt && !members.leaning.is_empty() {
                        (members.balls.iter_mut()).for_each(|ball| self.catch_up(ball, now, log));
                        members.is_jammed = false;
                        return now;
                    }
                    let involved = std::mem::take(&mut members.agenda.cluster.balls);
                    (involved.iter()).for_each(|&ball| self.start_leg(members, ball, until, log));
                    (involved.iter()).for_each(|&ball| self.look_ahead(members, ball, now, count));
                    members.agenda.cluster.balls = involved;
                }
                // The partner has changed course since.
                Some(_) => self.look_ahead(members, ball, now, count),
            }
        }
        let agenda = &*members.agenda;
        for ((ball, leg), &stands_by) in
            (members.balls.iter_mut().zip(&agenda.legs)).zip(&agenda.stands_by)
        {
            if stands_by {
                ball.motion.t = until;
            } else {
                self.whole(ball).travel(ball, leg, log);
            }
        }
        until
    }

    fn start_leg(&self, members: &mut Members, ball: usize, until: f64, log: &mut Log) {
        let member = &mut members.balls[ball];
        let whole = self.whole(member);
        let (agenda, stands_by) = (&mut *members.agenda, whole.stands_by(member));
        agenda.leg_counts[ball] += 1;
        if std::mem::replace(&mut agenda.stands_by[ball], stands_by) && stands_by {
            // It still covers what it did.
            agenda.legs[ball].end.motion.t = until;
            return;
        }
        let leg = whole.next_leg(member, until, log);
        let (from, to) = (&member.motion, &leg.end.motion);
        // A cubic stays among its Bézier points.
        let third = (to.t - from.t) / 3.0;
        let Bounds { low, high } = Bounds::of([
            from.position,
            from.position + from.velocity * third,
            to.position - to.velocity * third,
            to.position,
        ])
        .grown(whole.site.ball.radius + TOUCH);
        agenda.bounds.set(ball, [low.x, low.y, high.x, high.y]);
        agenda.legs[ball] = leg;
    }

    /// Finds what `ball` does next after `now`, among the first `count` balls and those that stand by.
    fn look_ahead(&self, members: &mut Members, ball: usize, now: f64, count: usize) {
        let (balls, agenda) = (&members.balls, &mut *members.agenda);
        let course = |ball: usize| Course::new(&balls[ball].motion, &agenda.legs[ball].end.motion);
        let is_still =
            |ball: usize| balls[ball].motion.position == agenda.legs[ball].end.motion.position;
        let (mut soonest, mut partner) = (agenda.legs[ball].end.motion.t, None);
        let mut own_course = None;
        agenda.bounds.overlapping(ball, balls.len(), |other| {
            if other >= count && !agenda.stands_by[other] {
                return;
            }
            let pair = [&balls[ball], &balls[other]];
            if !are_on_legs(pair) || (is_still(ball) && is_still(other)) {
                return;
            }
            let end = soonest.min(agenda.legs[other].end.motion.t);
            let own_course = own_course.get_or_insert_with(|| course(ball));
            if let Some(t) = own_course.meets(&course(other), self.reach(pair), now, end) {
                (soonest, partner) = (t, Some((other, agenda.leg_counts[other])));
            }
        });
        agenda.times.set(ball, soonest);
        agenda.partners[ball] = partner;
    }

    /// Between the centres of two balls that touch, m.
    pub(super) fn reach(&self, pair: [&Member; 2]) -> f64 {
        (pair.iter())
            .map(|ball| self.launches[ball.index].ball.radius)
            .sum()
    }
}

pub(super) fn are_on_legs(pair: [&Member; 2]) -> bool {
    pair.iter().all(|ball| ball.regime == Regime::Legs)
}
