//! The rigid things that move by steps: their kick, their drift, and their contacts with each other.

use crate::Vec3;
use crate::physics::ball::event_driven::{Leg, Member};
use crate::physics::contact::{Body, Manifold, Solver};
use crate::physics::error::{Error, Result};
use crate::physics::solid::{Geometry, Piece};
use crate::physics::state::{Kick, Mover};
use crate::physics::tolerances::SPEED_MARGIN;
use crate::physics::{Model, Motion, Party, State};

/// A free solid may start this far inside another, m.
const START_OVERLAP: f64 = 1e-3;
/// Rolling resistance slows a body's spin too, so its torque is this many times that which would
/// slow the centre alone. A solid is taken for a uniform sphere.
const ROLLING_MASS_OF_SOLIDS: f64 = 1.4;

impl Model {
    /// Drifts for half of `dt`, and applies all but the contacts' forces.
    pub(super) fn kick_rigid(&self, state: &mut State, dt: f64) {
        let kicks = &mut state.contacts.room.0.kicks;
        kicks.clear();
        if state.contacts.step.is_none() {
            return;
        }
        for &place in &state.contacts.stepped {
            let ball = &mut state.members.balls[place];
            let (whole, before) = (self.engine().whole(ball), ball.motion);
            ball.motion.position += before.velocity * (dt / 2.0);
            let mut midway = *ball;
            midway.motion.t += dt / 2.0;
            let (air, motion) = (whole.law.air_load(&whole.site, &midway), &mut ball.motion);
            motion.velocity +=
                (self.environment.free_fall() + air.force() / whole.site.ball.mass) * dt;
            motion.spin += air.torque * (dt / whole.moment_of_inertia());
            kicks.push(Kick {
                mover: Mover::Member(place),
                before,
                booked: [air.force(), air.torque],
                wind: air.wind,
            });
        }
        let solids = self
            .solids
            .movable
            .iter()
            .zip(&mut state.solids)
            .enumerate();
        for (place, (movable, solid)) in solids.filter(|(_, (_, solid))| !solid.is_asleep()) {
            movable.drift(solid, dt / 2.0);
            let before = solid.motion;
            let (booked, work) = movable.kick(
                &self.solids[movable.index],
                solid,
                self.environment.free_fall(),
                dt,
            );
            state.log.ledger.outside_work += work;
            kicks.push(Kick {
                mover: Mover::Solid(place),
                before,
                booked,
                wind: Vec3::zeros(),
            });
        }
    }

    /// Drifts to the time `until`, and books the work of the kick.
    pub(super) fn drift_rigid(&self, state: &mut State, until: f64) {
        for kick in &state.contacts.room.kicks {
            let (before, after) = (kick.before, *state.motion_of(kick.mover));
            let (dt, [force, torque]) = (until - before.t, kick.booked);
            let sums = [before.velocity + after.velocity, before.spin + after.spin];
            let work = (force.dot(&sums[0]) + torque.dot(&sums[1])) * (dt / 2.0);
            match kick.mover {
                Mover::Member(place) => {
                    let ball = &mut state.members.balls[place];
                    let whole = self.engine().whole(ball);
                    let mut leg = Leg::idle(ball, until);
                    leg.end.motion.position += after.velocity * (dt / 2.0);
                    leg.outside_work = force.dot(&kick.wind) * dt;
                    leg.air_loss = leg.outside_work - work;
                    leg.contact_loss = whole.energy(&before) + work - whole.energy(&leg.end.motion);
                    ball.motion = before;
                    whole.travel(ball, &leg, &mut state.log);
                }
                Mover::Solid(place) => {
                    let (movable, solid) = (&self.solids.movable[place], &mut state.solids[place]);
                    let gain = movable.kinetic_energy(solid, &after)
                        - movable.kinetic_energy(solid, &before);
                    state.log.ledger.contact += work - gain;
                    solid.felt[0].read(after.velocity - before.velocity, dt);
                    solid.felt[1].read(after.spin - before.spin, dt);
                    movable.drift(solid, dt / 2.0);
                    solid.motion.t = until;
                    movable.watch_rest(solid);
                }
                Mover::Soft(_) => {}
            }
        }
    }

    /// Brings the solids that had no kick to time `t`: the sleeping ones, and the driven ones that
    /// nothing is near.
    #[inline]
    pub(super) fn coast_solids(&self, state: &mut State, t: f64) {
        for (movable, solid) in self.solids.movable.iter().zip(&mut state.solids) {
            let dt = t - solid.motion.t;
            if dt > 0.0 && !solid.is_asleep() {
                movable.drift(solid, dt);
                movable.watch_rest(solid);
            }
            solid.motion.t = t;
        }
    }

    /// The movable solid at this `place`, as the contact solver takes it. Asleep, it stands still.
    pub(super) fn solid_body(&self, state: &State, place: usize) -> Body {
        let (movable, solid) = (&self.solids.movable[place], &state.solids[place]);
        let party = Party::Solid(movable.index);
        match movable.free.filter(|_| !solid.is_asleep()) {
            None => Body::immovable(party, solid.motion),
            Some(free) => Body {
                party,
                motion: solid.motion,
                inverse_mass: 1.0 / free.mass,
                inverse_inertia: movable.inverse_inertia(solid),
            },
        }
    }

    /// Adds every contact between two rigid things that could close within `dt`.
    pub(super) fn add_rigid_contacts(
        &self,
        state: &State,
        solver: &mut Solver,
        manifold: &mut Manifold,
        dt: f64,
    ) {
        let (balls, gain) = (
            &state.members.balls,
            SPEED_MARGIN + self.environment.gravity * dt,
        );
        let speed = |mover| match mover {
            Mover::Solid(place) => self.solids.movable[place].top_speed(&state.solids[place]),
            _ => state.motion_of(mover).velocity.norm(),
        };
        let radius = |ball: &Member| self.balls[ball.index].ball.radius;
        let fixed = |piece: &Piece| Body::immovable(Party::Solid(piece.solid), Motion::default());
        let pieces = |place: usize| {
            let movable = &self.solids.movable[place];
            (movable, &self.solids[movable.index], &state.solids[place])
        };
        for &place in &state.contacts.stepped {
            let (ball, margin) = (&balls[place], (speed(Mover::Member(place)) + gain) * dt);
            for piece in self
                .solids
                .near(ball.motion.position, radius(ball) + margin)
            {
                self.add_ball_on_piece(solver, ball, (&piece, &fixed(&piece)), margin);
            }
        }
        for place in 0..state.solids.len() {
            let (movable, shape, solid) = pieces(place);
            if solid.is_asleep()
                || solid.is_withdrawn
                || movable.free.is_none_or(|free| free.is_held)
            {
                continue;
            }
            let (body, margin) = (
                self.solid_body(state, place),
                (speed(Mover::Solid(place)) + gain) * dt,
            );
            for ours in movable.pieces_near(shape, solid, solid.motion.position, movable.reach) {
                let region = ours.placement.bounds_in_world(ours.convex.bounds());
                for theirs in self.solids.within(region.grown(margin)) {
                    add_pieces(
                        solver,
                        manifold,
                        [(&ours, &body), (&theirs, &fixed(&theirs))],
                        margin,
                    );
                }
            }
        }
        for &[first, second] in &state.contacts.near {
            let margin = (speed(first) + speed(second) + gain) * dt;
            match [first, second] {
                [Mover::Member(first), Mover::Member(second)] => {
                    let pair = [&balls[first], &balls[second]];
                    let distance = (pair[0].motion.position - pair[1].motion.position).norm();
                    if distance < radius(pair[0]) + radius(pair[1]) + margin {
                        self.engine().add_contact(solver, pair);
                    }
                }
                [Mover::Member(ball), Mover::Solid(place)] => {
                    let (ball, body) = (&balls[ball], self.solid_body(state, place));
                    let (movable, shape, solid) = pieces(place);
                    for piece in movable.pieces_near(
                        shape,
                        solid,
                        ball.motion.position,
                        radius(ball) + margin,
                    ) {
                        self.add_ball_on_piece(solver, ball, (&piece, &body), margin);
                    }
                }
                [Mover::Solid(first), Mover::Solid(second)] => {
                    // The solver takes a driven body as the second side.
                    let is_driven = self.solids.movable[first].free.is_none();
                    let places = if is_driven {
                        [second, first]
                    } else {
                        [first, second]
                    };
                    let [body, other_body] = places.map(|place| self.solid_body(state, place));
                    let [(movable, shape, solid), (other, other_shape, other_solid)] =
                        places.map(pieces);
                    let (centre, reach) = (other_solid.motion.position, other.reach + margin);
                    for ours in movable.pieces_near(shape, solid, centre, reach) {
                        let region = (other_solid.placement)
                            .bounds_from(ours.placement, ours.convex.bounds());
                        for theirs in
                            other.pieces_within(other_shape, other_solid, region.grown(margin))
                        {
                            add_pieces(
                                solver,
                                manifold,
                                [(&ours, &body), (&theirs, &other_body)],
                                margin,
                            );
                        }
                    }
                }
                _ => {}
            }
        }
    }

    fn add_ball_on_piece(
        &self,
        solver: &mut Solver,
        ball: &Member,
        (piece, body): (&Piece, &Body),
        margin: f64,
    ) {
        let (whole, centre) = (self.engine().whole(ball), ball.motion.position);
        let ((distance, normal), radius) = (piece.distance(centre), whole.site.ball.radius);
        if distance - radius < margin {
            let point = centre - normal * radius;
            let sides = [
                solver.on_body(&whole.body(ball), point),
                solver.on_body(body, point),
            ];
            let contact = solver.add(sides, normal, distance - radius);
            contact.key.feature = [0, piece.index, 0];
            contact.friction = piece.material.friction;
            contact.rolling = piece.material.rolling * radius * (1.0 + whole.law.inertia());
        }
    }

    /// Makes sure that no free solid starts inside another solid.
    pub(in crate::physics) fn check_solids_apart(&self, state: &State) -> Result<()> {
        let overlaps = state.contacts.room.solver.contacts.iter();
        let mut deep = overlaps.filter(|contact| contact.gap < -START_OVERLAP);
        let error = deep.find_map(|contact| match contact.key.parties {
            [Party::Solid(solid), Party::Solid(other)] => Some(Error::SolidsOverlap {
                solid: self.solids[solid].name,
                other: self.solids[other].name,
            }),
            _ => None,
        });
        error.map_or(Ok(()), Err)
    }
}

/// Two surfaces have the geometric mean of their frictions, and the greater rolling resistance. Assumed.
fn add_pieces(
    solver: &mut Solver,
    manifold: &mut Manifold,
    pair: [(&Piece, &Body); 2],
    margin: f64,
) {
    let [(ours, body), (theirs, _)] = pair;
    for (index, (point, normal, gap)) in manifold.between([ours, theirs], margin).enumerate() {
        let sides = pair.map(|(_, body)| solver.on_body(body, point));
        let contact = solver.add(sides, normal, gap);
        contact.key.feature = [ours.index, theirs.index, index];
        contact.friction = (ours.material.friction * theirs.material.friction).sqrt();
        let height = (body.motion.position - point).dot(&normal).abs();
        contact.rolling =
            ours.material.rolling.max(theirs.material.rolling) * height * ROLLING_MASS_OF_SOLIDS;
    }
}
