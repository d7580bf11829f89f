//! One step of a net, and its exchange with what is near.

use super::advance::{Forcing, OVERSHOOT, Tally};
use super::{Net, NetContact, NetState, Outline};
use crate::Vec3;
use crate::physics::ball::{Proxy, ProxyPush};
use crate::physics::contact::Particle;
use crate::physics::event::{EventKind, Log, NetHit};
use crate::physics::solid::Bounds;
use crate::physics::{Environment, Motion, Party};

/// Twine flaps on and off a ball. A contact is over when it has stayed off this long, s.
const RELEASE_TIME: f64 = 0.1;
/// With nobody about, a net still takes note of the wind and of its own ringing this often, s.
const LONGEST_ALONE: f64 = 4e-3;
/// No knot outruns a visitor by more than this, m/s; it sets how early contact is tested.
const KNOT_SPEED_BOUND: f64 = 50.0;

/// A sphere round a ball or a movable solid.
#[derive(Debug, Clone, Copy)]
pub struct Visitor {
    /// Among the balls, and then the movable solids.
    pub place: usize,
    pub centre: Vec3,
    pub radius: f64,
    pub velocity: Vec3,
    /// A ball's, N.
    pub weight: f64,
}

impl Visitor {
    /// From its centre, within `dt`, m. A skin may bulge.
    pub(super) fn reach(&self, dt: f64) -> f64 {
        1.5 * self.radius + self.velocity.abs().sum() * dt
    }
}

impl Net {
    /// The longest step that the net allows at time `t`, where the rest would take `dt`.
    pub(crate) fn longest_step(
        &self,
        state: &NetState,
        mut visitors: impl Iterator<Item = Visitor>,
        t: f64,
        dt: f64,
    ) -> f64 {
        if state.is_awake() && state.is_ahead_of(t) {
            state.time - t
        } else if visitors.any(|visitor| self.concerns(state, &visitor, dt)) {
            state.pace.at(self, t).0
        } else if state.is_awake() {
            LONGEST_ALONE
        } else {
            f64::INFINITY
        }
    }

    /// Finds the strands near each of the `visitors`, and then moves from time `t`, unless it can
    /// sleep on or is ahead. The world steps by `dt`, which its skins hold to `longest`. The net takes as
    /// many of those at once as it can, or with nobody about, as many of its own as it needs. Returns
    /// its loss and the wind's work, J.
    pub(crate) fn advance(
        &self,
        environment: &Environment,
        state: &mut NetState,
        visitors: impl Iterator<Item = Visitor>,
        [t, dt, longest, step_scale]: [f64; 4],
    ) -> Option<[f64; 2]> {
        state.contacts.clear();
        if state.is_ahead_of(t) {
            return None;
        }
        let (own, overshoot) = state.pace.at(self, t);
        let lead = dt * (own / longest).floor().max(1.0);
        let [mut is_alone, mut is_met, mut is_disturbed] = [true, false, false];
        // Real skins and solids meet the twine in the world's own steps.
        let mut keeps_pace = self.spec.twine.contact == NetContact::Skin;
        for visitor in visitors {
            let is_concerned = self.concerns(state, &visitor, lead);
            let travel = (visitor.velocity.norm() + KNOT_SPEED_BOUND) * lead.max(self.own_step());
            let strain = state.tally.peak_strain;
            if !is_concerned {
                state.contacts.forget(visitor.place);
            }
            let is_near =
                is_concerned && (state.contacts).find(self, &state.cloth, &visitor, travel, strain);
            match state.visits.get_mut(visitor.place) {
                Some(visit) => {
                    visit.is_near = is_near;
                    visit.centre = if is_concerned {
                        visitor.centre
                    } else {
                        visit.centre
                    };
                }
                None => keeps_pace |= is_near,
            }
            is_disturbed |= is_near && state.is_kept_awake_by(&visitor);
            (is_alone, is_met) = (is_alone && !is_concerned, is_met || is_near);
        }
        if !(is_met || state.is_awake()) {
            return None;
        }
        state.wake();
        let span = if keeps_pace { dt } else { lead };
        let count = if is_alone {
            (span / (own * step_scale)).ceil()
        } else {
            1.0
        };
        let wind = environment.wind.at(self.middle_height(), t);
        let forcing = Forcing {
            overshoot: if is_met { OVERSHOOT } else { overshoot },
            ..self.forcing(environment, wind, span / count)
        };
        state.tally = state.cloth.advance(&self.weave, &forcing, count as usize);
        let Tally {
            loss,
            wind_work,
            peak_tension,
            ..
        } = state.tally;
        (state.pace).note(t, peak_tension / forcing.stiffness, is_met);
        (state.last_step, state.time) = (forcing.dt, t + span);
        Some([
            loss + self.doze(environment, state, is_disturbed, t),
            wind_work,
        ])
    }

    /// Whether a `visitor` could come among its strands within `dt`.
    fn concerns(&self, state: &NetState, visitor: &Visitor, dt: f64) -> bool {
        if !state.is_awake() {
            return state.is_roused_by(visitor, dt);
        }
        let reach = self.tether + visitor.reach(dt);
        self.bounds.overlaps(&Bounds::around(visitor.centre, reach))
    }

    /// Pushes the strands near a `ball` off its `proxy`, which is given their mean direction.
    /// Returns what the ball got and the work done on the net, if they touched.
    pub(crate) fn catch(
        &self,
        state: &mut NetState,
        ball: usize,
        proxy: impl FnOnce(Vec3) -> Proxy,
    ) -> Option<(ProxyPush, f64)> {
        let is_awake = state.is_awake();
        let proxy = proxy(state.contacts.toward(ball).filter(|_| is_awake)?);
        (state.contacts).resolve(self, &mut state.cloth, ball, proxy, state.last_step)
    }

    /// Notes a step in which a `ball` that arrived with one motion left with the other, and had
    /// this `impulse` from the twine.
    pub(crate) fn follow(
        &self,
        state: &mut NetState,
        ball: usize,
        [before, after]: [&Motion; 2],
        impulse: Option<Vec3>,
        log: &mut Log,
    ) {
        let (visit, tally) = (&mut state.visits[ball], &state.tally);
        visit
            .force
            .read(impulse.unwrap_or_default(), state.last_step);
        if visit.hit.is_none() && impulse.is_none() {
            return;
        }
        let [origin, normal] = self.spec.outline.plane();
        if visit.hit.is_none() {
            let is_cage = matches!(self.spec.outline, Outline::Cage { .. });
            let is_along = is_cage || impulse.is_some_and(|impulse| impulse.dot(&normal) <= 0.0);
            visit.inward = if is_along { normal } else { -normal };
            visit.peaks = NetHit {
                net: self.spec.name,
                start: before.t,
                arrival: *before,
                depth: f64::NEG_INFINITY,
                ..NetHit::default()
            };
        }
        let peaks = &mut visit.peaks;
        peaks.depth = peaks
            .depth
            .max((before.position - origin).dot(&visit.inward));
        peaks.peak_strain = peaks.peak_strain.max(tally.peak_strain);
        peaks.peak_tension = peaks.peak_tension.max(tally.peak_tension);
        log.ball = ball;
        if impulse.is_some() {
            log.note_push();
            visit.hit = Some((*peaks, *after));
        }
        if let Some((hit, last_push)) =
            (visit.hit).take_if(|(_, last)| before.t - last.t > RELEASE_TIME)
        {
            log.record(EventKind::Net(hit), last_push);
        }
    }
}

impl NetState {
    /// By more than the rounding of the steps that it took at once.
    fn is_ahead_of(&self, t: f64) -> bool {
        self.time - t > 1e-3 * self.last_step
    }

    /// Whether the last step found strands near a `ball`.
    pub fn is_near(&self, ball: usize) -> bool {
        self.visits[ball].is_near
    }

    /// The strands near a `visitor`: where their ends were before the step, and those knots as
    /// the contact solver takes them.
    pub fn strands_near(
        &self,
        party: Party,
        visitor: usize,
    ) -> impl Iterator<Item = ([Vec3; 2], [Particle; 2])> {
        self.contacts.of(visitor).iter().map(move |strand| {
            let knot = |end: usize| Particle {
                party,
                index: strand.cells[end],
                inverse_mass: f64::from(!strand.is_tied[end]) / strand.masses[end],
                velocity: self.cloth.velocity(strand.cells[end]),
                change: Vec3::zeros(),
                old_velocity: strand.knot_velocities[end],
            };
            (strand.ends, [knot(0), knot(1)])
        })
    }

    /// Takes what the contacts did to a `knot`. Returns their work on it, J.
    pub fn deflect(&mut self, knot: &Particle) -> f64 {
        if knot.inverse_mass == 0.0 {
            return 0.0;
        }
        let overshot =
            (self.cloth).deflect(knot.index, knot.old_velocity, knot.change, self.last_step);
        (knot.change.dot(&(knot.old_velocity + knot.velocity)) / 2.0 - overshot) / knot.inverse_mass
    }
}
