//! The impact of two balls, and of all that share it.
//!
//! The contacts that are closing at that moment are solved together, so a ball that meets two at
//! once treats them alike. Those that this blow closes follow as an impact of their own, so it
//! passes down a row to the last ball (the generalised reflections of Smith et al. 2012).

use super::course::{Course, LEAST_APPROACH, TOUCH};
use super::meeting::are_on_legs;
use super::{Engine, Member, Members};
use crate::Vec3;
use crate::physics::contact::{Contact, Solver};
use crate::physics::event::Log;
use crate::physics::tolerances::{RESTING_SPEED, SHARED_TIME};
use crate::physics::{Party, along_surface};

/// Below this approach, m/s, balls part elastically: with any loss, a row of touching balls
/// can collide without end in one instant.
const ELASTIC_APPROACH: f64 = 1e-3;
/// On a level surface with no air, only its friction can press two balls together, and that soon
/// passes. They stay on their legs, and trade an impulse this often, s.
const PASSING_PUSH: f64 = 0.01;
/// An impact is solved to this speed, m/s, in at most so many passes.
const TOLERANCE: f64 = 1e-13;
const MOST_PASSES: usize = 200;

/// The balls of one impact.
#[derive(Debug, Default)]
pub struct Cluster {
    pub balls: Vec<usize>,
    pairs: Vec<Pair>,
    solver: Solver,
}

#[derive(Debug, Clone, Copy)]
struct Pair {
    balls: [usize; 2],
    /// Of the first from the second, m/s².
    acceleration: Vec3,
    /// As it was solved for; `None` if the two lean on each other, or are parting.
    restitution: Option<f64>,
}

impl Cluster {
    pub fn with_room(balls: usize) -> Self {
        Self {
            balls: Vec::with_capacity(balls),
            pairs: Vec::with_capacity(balls),
            solver: Solver::with_room(balls),
        }
    }
}

impl Engine<'_> {
    /// Adds the contact of two balls that touch, or nearly, with its friction.
    pub fn add_contact<'s>(&self, solver: &'s mut Solver, pair: [&Member; 2]) -> &'s mut Contact {
        let [ours, theirs] = pair.map(|ball| self.whole(ball));
        let offset = pair[0].motion.position - pair[1].motion.position;
        let (normal, gap) = (offset.normalize(), offset.norm() - self.reach(pair));
        let point = pair[0].motion.position - normal * (ours.site.ball.radius + gap / 2.0);
        let sides = [(ours, pair[0]), (theirs, pair[1])]
            .map(|(whole, ball)| solver.on_body(&whole.body(ball), point));
        let slip = along_surface(solver.parting(&sides), normal).norm();
        let contact = solver.add(sides, normal, gap);
        contact.friction = ours.site.ball.friction_on(theirs.site.ball, slip);
        contact
    }

    /// Balls that come to lean on each other are pushed apart enough for the time that is `left`.
    pub(super) fn collide(
        &self,
        members: &mut Members,
        pair: [usize; 2],
        now: f64,
        left: f64,
        log: &mut Log,
    ) {
        self.find_cluster(members, pair, now);
        let (balls, cluster) = (&mut members.balls, &mut members.agenda.cluster);
        (cluster.balls.iter()).for_each(|&ball| self.catch_up(&mut balls[ball], now, log));

        cluster.solver.clear();
        for pair in &mut cluster.pairs {
            let both = pair.balls.map(|ball| &balls[ball]);
            if !are_on_legs(both) {
                continue;
            }
            let [ours, theirs] = both.map(|ball| self.whole(ball));
            let contact = self.add_contact(&mut cluster.solver, both);
            let (approach, pressing) = (contact.approach, -pair.acceleration.dot(&contact.normal));
            if ours.law.is_newtonian() && approach < RESTING_SPEED && pressing > 0.0 {
                // The impulse stands for the force between them over the span that follows.
                let is_passing =
                    ours.site.ball.aero.is_none() && both.iter().all(|ball| ball.is_on_level);
                let span = if is_passing { PASSING_PUSH } else { left };
                contact.least_parting = (pressing * span / 2.0).max(approach.min(ELASTIC_APPROACH));
                members
                    .leaning
                    .extend((!is_passing).then(|| both.map(|ball| ball.index)));
            } else if approach > 0.0 {
                contact.least_parting = (approach * ours.restitution_on(&theirs, approach))
                    .max(approach.min(ELASTIC_APPROACH))
                    .max(ours.law.least_parting_speed(pressing));
                pair.restitution = Some(contact.least_parting / approach);
            }
        }
        // The normal and the friction of one pair of spheres do not disturb each other.
        let passes = if cluster.pairs.len() == 1 {
            1
        } else {
            MOST_PASSES
        };
        cluster.solver.solve(TOLERANCE, passes);

        for body in &cluster.solver.bodies {
            let is_ours = |ball: &&usize| body.party == Party::Ball(balls[**ball].index);
            let Some(&ball) = cluster.balls.iter().find(is_ours) else {
                continue;
            };
            let (whole, before) = (self.whole(&balls[ball]), balls[ball].motion);
            let motion = &mut balls[ball].motion;
            *motion = body.motion;
            if whole.law.is_held_down(&whole.site, &before) {
                motion.velocity.z = 0.0;
            }
            log.ledger.contact += whole.energy(&before) - whole.energy(motion);
        }
        for pair in &cluster.pairs {
            if let Some(restitution) = pair.restitution {
                let both = pair
                    .balls
                    .map(|ball| (balls[ball].index, balls[ball].motion));
                log.record_meeting(both, restitution, None);
            }
        }
    }

    /// Lists a `pair` that meets `now`, and every meeting that is about to begin among their neighbours.
    fn find_cluster(&self, members: &mut Members, pair: [usize; 2], now: f64) {
        let (balls, agenda) = (&members.balls, &mut *members.agenda);
        let course = |ball: usize| Course::new(&balls[ball].motion, &agenda.legs[ball].end.motion);
        let between = |[ours, theirs]: [usize; 2]| course(ours).relative_to(&course(theirs), now);
        let closing = |balls, acceleration| Pair {
            balls,
            acceleration,
            restitution: None,
        };
        let cluster = &mut agenda.cluster;
        cluster.balls.clear();
        cluster.balls.extend(pair);
        cluster.pairs.clear();
        cluster.pairs.push(closing(pair, between(pair)[2]));
        let mut done = 0;
        while let Some(&ball) = cluster.balls.get(done) {
            agenda.bounds.overlapping(ball, balls.len(), |other| {
                let both = [&balls[ball], &balls[other]];
                let is_known = cluster.balls[..done].contains(&other) || [ball, other] == pair;
                if is_known || !are_on_legs(both) {
                    return;
                }
                let [offset, velocity, acceleration] = between([ball, other]);
                let approach = -velocity.dot(&offset) / offset.norm();
                let gap = offset.norm() - self.reach(both);
                if approach > LEAST_APPROACH && gap < TOUCH + approach * SHARED_TIME {
                    cluster.pairs.push(closing([ball, other], acceleration));
                    if !cluster.balls.contains(&other) {
                        cluster.balls.push(other);
                    }
                }
            });
            done += 1;
        }
    }
}
