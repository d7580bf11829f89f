//! Finds when balls meet, and takes their contacts in time order.

use super::lookup::{Rectangles, Times};
use super::{Crowd, CrowdState, Leg, Member, Solid, least_parting_speed};
use crate::Vec3;
use crate::physics::event::Log;
use crate::physics::{EventKind, Motion};

/// Balls this near, m, touch.
const TOUCH: f64 = 1e-8;
/// Touching balls that close more slowly than this, m/s, are moving together.
const LEAST_APPROACH: f64 = 1e-9;
/// Below this approach, m/s, balls part elastically: with any loss, a row of touching balls
/// can collide without end in one instant.
const ELASTIC_APPROACH: f64 = 1e-3;
/// More contacts than this for each ball in one step is a jam.
const MOST_CONTACTS: usize = 20_000;

/// What each ball does next. It is drawn up afresh in every step.
#[derive(Debug, Clone, PartialEq)]
pub struct Agenda {
    legs: Vec<Leg>,
    /// What each ball covers on its leg.
    bounds: Rectangles,
    /// When each ball's leg ends, or it meets its partner.
    times: Times,
    /// That ball, and its count of legs when the meeting was found.
    partners: Vec<Option<(usize, u64)>>,
    leg_counts: Vec<u64>,
}

impl Agenda {
    pub fn new(balls: usize) -> Self {
        let count = if balls > 1 { balls } else { 0 };
        Self {
            legs: vec![Leg::default(); count],
            bounds: Rectangles::new(count),
            times: Times::new(count),
            partners: vec![None; count],
            leg_counts: vec![0; count],
        }
    }
}

/// A leg as a cubic in time.
struct Course {
    start: f64,
    /// Of the powers of the time since then.
    terms: [Vec3; 4],
}

impl Course {
    fn new(from: &Motion, to: &Motion) -> Self {
        let rate = 1.0 / (to.t - from.t).max(f64::MIN_POSITIVE.sqrt());
        let [square, cube] = if to.t > from.t {
            from.bend_toward(to)
        } else {
            [Vec3::zeros(); 2]
        };
        Self {
            start: from.t,
            terms: [
                from.position,
                from.velocity,
                square * rate,
                cube * rate * rate,
            ],
        }
    }

    /// Position, velocity and acceleration.
    fn at(&self, t: f64) -> [Vec3; 3] {
        let ([a, b, c, d], t) = (self.terms, t - self.start);
        [
            a + (b + (c + d * t) * t) * t,
            b + (c * 2.0 + d * (3.0 * t)) * t,
            c * 2.0 + d * (6.0 * t),
        ]
    }

    fn relative_to(&self, other: &Self, t: f64) -> [Vec3; 3] {
        let ([a, b, c], [x, y, z]) = (self.at(t), other.at(t));
        [a - x, b - y, c - z]
    }

    /// The first time from `t` to `end` at which the two are `reach` apart and closing. Each
    /// advance is as far as they could not touch under their greatest relative acceleration.
    fn meets(&self, other: &Self, reach: f64, mut t: f64, end: f64) -> Option<f64> {
        let last_pull = self.relative_to(other, end)[2].norm();
        while t <= end {
            let [offset, velocity, acceleration] = self.relative_to(other, t);
            let distance = offset.norm();
            let (gap, closing) = (distance - reach, -velocity.dot(&offset) / distance);
            if gap < TOUCH && closing > LEAST_APPROACH {
                return Some(t);
            }
            let (room, pull) = (
                gap.max(0.0) + TOUCH / 2.0,
                acceleration.norm().max(last_pull).max(1e-9),
            );
            let root = (closing * closing + 2.0 * pull * room).sqrt();
            let advance = if closing > 0.0 {
                2.0 * room / (root + closing)
            } else {
                (root - closing) / pull
            };
            t = (t + advance).max(t.next_up());
        }
        None
    }
}

impl<Law> Crowd<'_, Law>
where
    Self: Solid,
{
    pub(super) fn step_together(&self, state: &mut CrowdState, until: f64, log: &mut Log) {
        let (count, start) = (state.balls.len(), state.balls[0].motion.t);
        (0..count).for_each(|ball| self.start_leg(state, ball, until, log));
        (0..count).for_each(|ball| self.look_ahead(state, ball, start, ball));
        state.is_jammed = true;
        for _ in 0..MOST_CONTACTS * count {
            let (now, ball) = state.agenda.times.earliest();
            if now >= until {
                state.is_jammed = false;
                break;
            }
            match state.agenda.partners[ball] {
                None => {
                    log.ball = ball;
                    self.travel(&mut state.balls[ball], &state.agenda.legs[ball], log);
                    self.start_leg(state, ball, until, log);
                }
                Some((other, legs)) if legs == state.agenda.leg_counts[other] => {
                    self.collide(state, [ball.min(other), ball.max(other)], now, log);
                    self.start_leg(state, ball, until, log);
                    self.start_leg(state, other, until, log);
                    self.look_ahead(state, other, now, count);
                }
                // The partner has changed course since.
                Some(_) => {}
            }
            self.look_ahead(state, ball, now, count);
        }
        for (index, (ball, leg)) in state.balls.iter_mut().zip(&state.agenda.legs).enumerate() {
            log.ball = index;
            self.travel(ball, leg, log);
        }
        log.ball = 0;
    }

    fn start_leg(&self, state: &mut CrowdState, ball: usize, until: f64, log: &mut Log) {
        log.ball = ball;
        let leg = self.next_leg(&mut state.balls[ball], until, log);
        let (from, to) = (&state.balls[ball].motion, &leg.end.motion);
        // A cubic stays among its Bézier points.
        let third = (to.t - from.t) / 3.0;
        let inner = [
            from.position + from.velocity * third,
            to.position - to.velocity * third,
        ];
        let low = from
            .position
            .inf(&to.position)
            .inf(&inner[0])
            .inf(&inner[1]);
        let high = from
            .position
            .sup(&to.position)
            .sup(&inner[0])
            .sup(&inner[1]);
        let reach = self.ball.radius + TOUCH;
        let agenda = &mut state.agenda;
        agenda.bounds.set(
            ball,
            [low.x - reach, low.y - reach, high.x + reach, high.y + reach],
        );
        agenda.legs[ball] = leg;
        agenda.leg_counts[ball] += 1;
    }

    /// Finds what `ball` does next after `now`, among the first `count` balls.
    fn look_ahead(&self, state: &mut CrowdState, ball: usize, now: f64, count: usize) {
        let CrowdState { balls, agenda, .. } = state;
        let course = |ball: usize| Course::new(&balls[ball].motion, &agenda.legs[ball].end.motion);
        let is_still =
            |ball: usize| balls[ball].motion.position == agenda.legs[ball].end.motion.position;
        let (mut soonest, mut partner) = (agenda.legs[ball].end.motion.t, None);
        let mut own_course = None;
        agenda.bounds.overlapping(ball, count, |other| {
            if balls[ball].pocketed || balls[other].pocketed || (is_still(ball) && is_still(other))
            {
                return;
            }
            let end = soonest.min(agenda.legs[other].end.motion.t);
            let own_course = own_course.get_or_insert_with(|| course(ball));
            if let Some(t) = own_course.meets(&course(other), 2.0 * self.ball.radius, now, end) {
                (soonest, partner) = (t, Some((other, agenda.leg_counts[other])));
            }
        });
        agenda.times.set(ball, soonest);
        agenda.partners[ball] = partner;
    }

    fn collide(&self, state: &mut CrowdState, pair: [usize; 2], now: f64, log: &mut Log) {
        let [ours, theirs] = pair.map(|ball| {
            Course::new(
                &state.balls[ball].motion,
                &state.agenda.legs[ball].end.motion,
            )
        });
        let acceleration = ours.relative_to(&theirs, now)[2];
        for index in pair {
            log.ball = index;
            let ball: &mut Member = &mut state.balls[index];
            while ball.motion.t < now {
                let leg = self.next_leg(ball, now, log);
                self.travel(ball, &leg, log);
            }
        }
        let Ok([first, second]) = state.balls.get_disjoint_mut(pair) else {
            return;
        };
        let (first, second) = (&mut first.motion, &mut second.motion);
        let normal = (first.position - second.position).normalize();
        let approach = (second.velocity - first.velocity).dot(&normal);
        if approach <= 0.0 {
            return;
        }
        let parting = (approach * self.mutual_restitution(approach))
            .max(approach.min(ELASTIC_APPROACH))
            .max(least_parting_speed(-acceleration.dot(&normal)));
        let before = self.energy(first) + self.energy(second);
        self.part([first, second], normal, (approach + parting) / 2.0);
        log.ledger.contact += before - self.energy(first) - self.energy(second);
        for (ball, other, motion) in [(pair[0], pair[1], *first), (pair[1], pair[0], *second)] {
            log.ball = ball;
            log.record(EventKind::Ball { other }, motion);
        }
    }
}
