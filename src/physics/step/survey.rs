//! Between two steps: finds what may touch in the next one, and so what has to move by steps.

use crate::physics::ball::event_driven::{Member, Regime};
use crate::physics::contact::Reach;
use crate::physics::solid::{Movable, SolidState};
use crate::physics::state::Mover;
use crate::physics::tolerances::{RIGID_STEP, SPEED_MARGIN};
use crate::physics::{Model, Party, State};

/// A lone ball goes unwatched for no longer than this, s, and is taken to gain this speed, m/s, from
/// whatever else drives it.
const LONGEST_QUIET: f64 = 0.1;
const QUIET_SPEED_MARGIN: f64 = 150.0;
/// Impacts that still go on after so many rounds wait for the next step.
const MOST_ROUNDS: usize = 32;

impl Model {
    /// Makes the impacts that are due, and readies `state` for its next step.
    pub(in crate::physics) fn survey(&self, state: &mut State) {
        self.survey_pairs(state);
        self.rouse_skins(state);
    }

    fn survey_pairs(&self, state: &mut State) {
        let has_company = !state.soft.is_empty() && self.balls.len() > 1;
        let has_leaning = !state.members.leaning.is_empty() || state.contacts.step.is_some();
        if !(has_company || has_leaning) && state.solids.is_empty() {
            return;
        }
        state.contacts.unsettled_steps += 1;
        for _ in 0..MOST_ROUNDS {
            let own = self.own_step(state) * self.step_scale;
            let short = own.min(RIGID_STEP * self.step_scale);
            self.find_near(state, own);
            let is_busy = !state.contacts.stepped.is_empty() || !state.contacts.near.is_empty();
            if is_busy && short < own {
                self.find_near(state, short);
            }
            self.wake_and_limit(state, is_busy);
            if !self.make_impacts(state, short) {
                state.contacts.unsettled_steps = 0;
                break;
            }
        }
        state.members.leaning.clear();
        state.contacts.quiet_until = state.time() + self.quiet_time(state);
    }

    /// For how long a lone ball cannot come near any solid that moves, nor those near each other, s.
    fn quiet_time(&self, state: &State) -> f64 {
        let solids = || self.solids.movable.iter().zip(&state.solids);
        let is_driving = solids().any(|(_, solid)| !solid.is_asleep());
        let may_be_struck = is_driving && solids().any(|(movable, _)| movable.free.is_some());
        if self.balls.len() > 1 || state.contacts.step.is_some() || may_be_struck {
            return 0.0;
        }
        let (ball, radius) = (state.motion(), self.balls[0].ball.radius);
        // Spin, wind and weight can all add to its speed.
        let wind = &self.environment.wind;
        let gain = ball.spin.norm() * radius
            + wind.steady.norm()
            + self.environment.gravity * LONGEST_QUIET;
        let speed = 2.0 * (ball.velocity.norm() + gain) + QUIET_SPEED_MARGIN;
        let time = |(movable, solid): (&Movable, &SolidState)| {
            let gap = (solid.motion.position - ball.position).norm() - movable.reach - 5.0 * radius;
            gap / (speed + solid.motion.velocity.norm())
        };
        solids().map(time).fold(LONGEST_QUIET, f64::min) - self.own_step(state) * self.step_scale
    }

    /// Lists the pairs that could touch within `dt`, and the members that those take off their legs.
    fn find_near(&self, state: &mut State, dt: f64) {
        self.find_reaches(state, dt);
        let (soft, members) = (state.soft.len(), state.members.balls.len());
        let mover = |place: usize| match place {
            _ if place < soft => Mover::Soft(place),
            _ if place < soft + members => Mover::Member(place - soft),
            _ => Mover::Solid(place - soft - members),
        };
        let (mut room, mut near) = (
            std::mem::take(&mut *state.contacts.room),
            std::mem::take(&mut state.contacts.near),
        );
        near.clear();
        for [first, second] in room.search.pairs(&room.reaches) {
            let pair = [mover(first), mover(second)];
            if self.may_touch(state, pair, &room.reaches[first], dt) {
                near.push(pair);
            }
        }
        *state.contacts.room = room;
        choose_stepped(state, &mut near);
        state.contacts.near = near;
    }

    fn find_reaches(&self, state: &mut State, dt: f64) {
        let reaches = &mut state.contacts.room.reaches;
        reaches.clear();
        reaches.extend(state.soft.iter().map(|ball| Reach {
            centre: ball.motion.position,
            radius: ball.reach() + self.soft(ball).margin(ball, 0.0, dt),
        }));
        // On its legs a ball can be knocked on by any other.
        let speeds = state
            .members
            .balls
            .iter()
            .map(|ball| ball.motion.velocity.norm());
        let (fastest, gain) = (
            speeds.fold(0.0, f64::max),
            SPEED_MARGIN + self.environment.gravity * dt,
        );
        let knocked = fastest
            * if state.members.balls.len() > 1 {
                2.0
            } else {
                1.0
            };
        reaches.extend(state.members.balls.iter().map(|ball| Reach {
            centre: ball.motion.position,
            radius: self.balls[ball.index].ball.radius + (knocked + gain) * dt,
        }));
        reaches.extend(
            (self.solids.movable.iter().zip(&state.solids)).map(|(movable, solid)| Reach {
                centre: solid.motion.position,
                radius: movable.reach
                    + if solid.is_asleep() {
                        0.0
                    } else {
                        (solid.motion.velocity.norm() + gain) * dt
                    },
            }),
        );
    }

    /// Whether a `pair` has a law, and the second comes within the first's `reach`.
    fn may_touch(&self, state: &State, pair: [Mover; 2], reach: &Reach, dt: f64) -> bool {
        let is_present = |mover: &Mover| match *mover {
            Mover::Soft(place) => !state.soft[place].is_sunk,
            Mover::Member(place) => state.members.balls[place].regime != Regime::Sunk,
            Mover::Solid(place) => !state.solids[place].is_withdrawn,
        };
        pair.iter().all(is_present)
            && match pair {
                [Mover::Solid(first), Mover::Solid(second)] => {
                    let [ours, theirs] = [first, second].map(|place| &self.solids.movable[place]);
                    !(state.solids[first].is_asleep() && state.solids[second].is_asleep())
                        && (ours.free.is_some() || theirs.free.is_some())
                        && !(ours.is_held() || theirs.is_held())
                }
                [_, Mover::Solid(place)] => {
                    let (movable, solid) = (&self.solids.movable[place], &state.solids[place]);
                    let swept = movable.top_speed(solid) * dt;
                    let shape = &self.solids[movable.index];
                    (movable.pieces_near(shape, solid, reach.centre, reach.radius + swept))
                        .next()
                        .is_some()
                }
                _ => true,
            }
    }

    /// Wakes each solid that a ball or a moving solid is near, and finds the step that rigid things allow.
    fn wake_and_limit(&self, state: &mut State, is_busy: bool) {
        let mut step = f64::INFINITY;
        for &[first, second] in &state.contacts.near {
            for (ours, theirs) in [(first, second), (second, first)] {
                let Mover::Solid(place) = ours else { continue };
                if !matches!(theirs, Mover::Solid(other) if state.solids[other].still_for > 0) {
                    state.solids[place].wake();
                }
                step =
                    step.min(self.solids.movable[place].longest_step(&state.solids[place], true));
            }
        }
        let mut solids = self.solids.movable.iter().zip(&state.solids);
        let is_any_free =
            solids.any(|(movable, solid)| movable.free.is_some() && !solid.is_asleep());
        state.contacts.step = (is_busy || is_any_free).then_some(step.min(RIGID_STEP));
    }
}

/// Takes the members off their legs that lean on one another or are near anything else that moves,
/// and all that are near those in turn. Drops the `near` pairs that stay on their legs.
fn choose_stepped(state: &mut State, near: &mut Vec<[Mover; 2]>) {
    let mut stepped = std::mem::take(&mut state.contacts.stepped);
    for place in stepped.drain(..) {
        let ball = &mut state.members.balls[place];
        if ball.regime == Regime::Steps {
            ball.regime = Regime::Legs;
        }
    }
    let loaded = state
        .contacts
        .loads
        .iter()
        .filter_map(|load| match load.key.parties {
            [Party::Ball(first), Party::Ball(second)] => Some([first, second]),
            _ => None,
        });
    for ball in loaded
        .chain(state.members.leaning.iter().copied())
        .flatten()
    {
        if let Mover::Member(place) = state.mover_of_ball(ball) {
            stepped.push(place);
        }
    }
    let balls = &mut state.members.balls;
    let take_off_legs = |place: usize, balls: &mut [Member]| {
        let is_new = balls[place].regime == Regime::Legs;
        if is_new {
            (balls[place].regime, balls[place].support) = (Regime::Steps, Default::default());
        }
        is_new
    };
    stepped.retain(|&place| take_off_legs(place, balls));
    let is_on_legs = |mover: Mover, balls: &[Member]| matches!(mover, Mover::Member(place) if balls[place].regime == Regime::Legs);
    loop {
        let known = stepped.len();
        for &[first, second] in &*near {
            for (ours, theirs) in [(first, second), (second, first)] {
                if let Mover::Member(place) = ours
                    && !is_on_legs(theirs, balls)
                    && take_off_legs(place, balls)
                {
                    stepped.push(place);
                }
            }
        }
        if stepped.len() == known {
            break;
        }
    }
    near.retain(|&[first, _]| !is_on_legs(first, balls));
    state.contacts.stepped = stepped;
}
