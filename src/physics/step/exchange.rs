//! The contacts in the middle of a step: found, solved together, and handed back.

use crate::Vec3;
use crate::physics::contact::{Contact, Solver};
use crate::physics::solid::{Capsule, Convex, Material, Piece, Placement};
use crate::physics::state::{Load, Mover};
use crate::physics::tolerances::{PUSH_OUT, RESTING_SPEED, RIGID_STEP};
use crate::physics::{Model, Motion, Party, State, along_surface};

/// An overlap of rigid things is undone no faster than this, m/s: too slowly to be a bounce.
const TOP_PUSH_OUT_SPEED: f64 = RESTING_SPEED / 2.0;
/// A force under this, N, is the solver's rounding.
const LEAST_LOAD: f64 = 1e-7;
/// The speed to which the contacts are solved, m/s, and the most passes: among rigid things, where
/// a stack needs many, and with nodes or knots, which are light and whose steps are short.
const RIGID_EFFORT: (f64, usize) = (1e-8, 60);
const SOFT_EFFORT: (f64, usize) = (1e-3, 24);

impl Model {
    pub(super) fn solve_contacts(&self, state: &mut State, dt: f64) {
        let solver = &mut state.contacts.room.solver;
        solver.clear();
        for ball in state.soft.iter_mut().filter(|ball| ball.is_awake()) {
            self.soft(ball).meet_fixed(ball, solver, dt);
        }
        if solver.contacts.is_empty()
            && state.contacts.step.is_none()
            && !self.has_skin_in_net(state)
        {
            return;
        }
        let mut room = std::mem::take(&mut *state.contacts.room);
        let solver = &mut room.solver;
        self.add_skin_contacts(state, solver, dt);
        self.add_twine_contacts(state, solver, dt);
        let first_rigid = solver.contacts.len();
        self.add_rigid_contacts(state, solver, &mut room.manifold, dt);
        self.sustain(state, &mut solver.contacts, first_rigid, dt);

        let (tolerance, passes) = if solver.particles.is_empty() {
            RIGID_EFFORT
        } else {
            SOFT_EFFORT
        };
        solver.solve(tolerance, passes);

        self.hand_back_bodies(state, solver);
        self.hand_back_particles(state, solver, first_rigid);
        let loads = &mut state.contacts.loads;
        loads.clear();
        let loaded = (solver.contacts[first_rigid..].iter())
            .filter(|contact| contact.pressing > LEAST_LOAD * dt);
        loads.extend(loaded.map(|contact| Load {
            key: contact.key,
            force: contact.impulse() / dt,
        }));
        loads.sort_unstable_by_key(|load| load.key);
        for load in loads {
            if let Party::Ball(ball) = load.key.parties[0] {
                state.log.ball = ball;
                state.log.note_push();
            }
        }
        *state.contacts.room = room;
    }

    /// Adds the contacts of skins with each other, with rigid balls and with the solids that move.
    fn add_skin_contacts(&self, state: &mut State, solver: &mut Solver, dt: f64) {
        for pair in 0..state.contacts.near.len() {
            let [Mover::Soft(place), other] = state.contacts.near[pair] else {
                continue;
            };
            let model = self.soft(&state.soft[place]);
            match other {
                Mover::Soft(other) => {
                    let Ok([ours, theirs]) = state.soft.get_disjoint_mut([place, other]) else {
                        continue;
                    };
                    let their_model = self.soft(theirs);
                    model.expect(ours, Party::Ball(theirs.index), theirs.motion.position);
                    their_model.expect(theirs, Party::Ball(ours.index), ours.motion.position);
                    let (ours, theirs) = (model.skinned(ours, dt), their_model.skinned(theirs, dt));
                    ours.meet_skin(solver, &theirs);
                    theirs.meet_skin(solver, &ours);
                }
                Mover::Member(other) => {
                    let ball = &state.members.balls[other];
                    let whole = self.engine().whole(ball);
                    let sphere = Capsule::sphere(ball.motion.position, whole.site.ball.radius);
                    let piece = Piece {
                        solid: 0,
                        index: 0,
                        convex: &Convex::Capsule(sphere),
                        placement: &Placement::default(),
                        material: &Material {
                            friction: model.ball.friction_on(whole.site.ball, 0.0),
                            ..Material::STEEL
                        },
                    };
                    let speed = ball.motion.velocity.norm();
                    model.meet_moving(
                        &mut state.soft[place],
                        solver,
                        (&piece, &whole.body(ball)),
                        speed,
                        dt,
                    );
                }
                Mover::Solid(other) => {
                    let (body, movable) =
                        (self.solid_body(state, other), &self.solids.movable[other]);
                    let (ball, solid) = (&mut state.soft[place], &state.solids[other]);
                    let speed = movable.top_speed(solid);
                    let (centre, reach) = (
                        ball.motion.position,
                        ball.reach() + model.margin(ball, speed, dt),
                    );
                    for piece in
                        movable.pieces_near(&self.solids[movable.index], solid, centre, reach)
                    {
                        model.meet_moving(ball, solver, (&piece, &body), speed, dt);
                    }
                }
            }
        }
    }

    /// Readies the rigid `contacts`, from the `first` on, to carry a load. One that is about to be an
    /// impact is left for that.
    fn sustain(&self, state: &State, contacts: &mut [Contact], first: usize, dt: f64) {
        let (loads, slow) = (
            &state.contacts.loads,
            RESTING_SPEED + self.environment.gravity * dt,
        );
        for contact in &mut contacts[first..] {
            contact.speculate(dt, PUSH_OUT / dt.max(RIGID_STEP), TOP_PUSH_OUT_SPEED);
            if let Ok(place) = loads.binary_search_by_key(&contact.key, |load| load.key) {
                let impulse = loads[place].force * dt;
                contact.pressing = impulse.dot(&contact.normal).max(0.0);
                contact.rubbing = along_surface(impulse, contact.normal)
                    .cap_magnitude(contact.friction * contact.pressing);
            } else if matches!(contact.key.parties[0], Party::Ball(_)) && contact.approach > slow {
                contact.least_parting = f64::NEG_INFINITY;
            }
        }
    }

    pub(in crate::physics) fn mover_of(&self, state: &State, party: Party) -> Option<Mover> {
        match party {
            Party::Ball(ball) => Some(state.mover_of_ball(ball)),
            Party::Solid(solid) => self.solids.slot_of(solid).map(Mover::Solid),
            Party::Net(_) => None,
        }
    }

    /// Gives the bodies their new velocities, and books what the driven ones did.
    pub(super) fn hand_back_bodies(&self, state: &mut State, solver: &Solver) {
        for body in solver.bodies.iter().filter(|body| body.inverse_mass > 0.0) {
            let Some(mover) = self.mover_of(state, body.party) else {
                continue;
            };
            let was = std::mem::replace(state.motion_mut(mover), body.motion);
            if let Mover::Solid(place) = mover {
                state.solids[place].is_carried |= was != body.motion;
            }
        }
        let work = solver.driven_work();
        state.log.ledger.outside_work += work;
        state.log.ledger.contact += work;
    }

    /// Gives the nodes and the knots their new velocities, and each skin the impulses of the first
    /// `count` contacts.
    fn hand_back_particles(&self, state: &mut State, solver: &Solver, count: usize) {
        for particle in
            (solver.particles.iter()).filter(|particle| particle.change != Vec3::zeros())
        {
            match (particle.party, self.mover_of(state, particle.party)) {
                (Party::Net(net), _) => {
                    state.log.ledger.contact -= state.nets[net].deflect(particle)
                }
                (_, Some(Mover::Soft(place))) => {
                    let ball = &mut state.soft[place];
                    self.soft(ball).deflect(ball, particle);
                }
                _ => {}
            }
        }
        for contact in &solver.contacts[..count] {
            let ([first, second], impulse) = (contact.key.parties, contact.impulse());
            if first == second {
                continue;
            }
            for (ours, theirs, impulse) in [(first, second, impulse), (second, first, -impulse)] {
                if let Some(Mover::Soft(place)) = self.mover_of(state, ours) {
                    state.soft[place]
                        .stride
                        .note_push(theirs, impulse, contact.gap);
                }
            }
        }
    }

    /// Of the `solid` with this index, at a `point`.
    pub(super) fn solid_velocity(&self, state: &State, solid: usize, point: Vec3) -> Vec3 {
        self.solids.slot_of(solid).map_or(Vec3::zeros(), |place| {
            let motion = &state.solids[place].motion;
            motion.velocity_at(point - motion.position)
        })
    }

    /// Tells the soft ball at `place` how all that has pushed it moves, now that the step is over.
    pub(super) fn describe_hits(&self, state: &mut State, place: usize) {
        for index in 0..state.soft[place].stride.hits.len() {
            let (ball, mut hit) = (&state.soft[place], state.soft[place].stride.hits[index]);
            match (hit.with, self.mover_of(state, hit.with)) {
                (Party::Net(net), _) => {
                    self.follow_skin_in_net(state, net, place, hit.impulse);
                    continue;
                }
                (_, None) => continue,
                (Party::Solid(solid), Some(Mover::Solid(slot))) => {
                    let point = ball.motion.position - hit.normal * hit.distance;
                    hit.other = Motion {
                        velocity: self.solid_velocity(state, solid, point),
                        ..Motion::at(point)
                    };
                    let felt = state.solids[slot].felt.map(|reading| reading.0.norm());
                    hit.felt = self.solids.movable[slot].free.map(|_| felt);
                }
                (_, Some(mover)) => {
                    hit.other = *state.motion_of(mover);
                    hit.is_whole_ball = matches!(mover, Mover::Member(_));
                }
            }
            state.soft[place].stride.hits[index] = hit;
        }
    }
}
