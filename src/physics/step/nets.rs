//! The nets' part of a step.

use crate::Vec3;
use crate::physics::ball::event_driven::Regime;
use crate::physics::ball::soft::Probe;
use crate::physics::ball::{Proxy, ProxyPush};
use crate::physics::contact::{Particle, Side, Solver};
use crate::physics::net::{Net, NetContact, Visitor};
use crate::physics::solid::{Material, Piece};
use crate::physics::state::{BallState, Mover};
use crate::physics::tolerances::PUSH_OUT;
use crate::physics::{Model, Party, State};

/// Twine that is this near to a solid, m, and what the solid can move, may touch it.
const SOLID_MARGIN: f64 = 0.02;
/// An overlap with a solid is undone no faster than this, m/s.
const TOP_PUSH_OUT_SPEED: f64 = 2.0;

impl Model {
    /// What the nets allow, where the rest would take `dt`, s.
    #[inline]
    pub(super) fn step_of_nets(&self, state: &State, dt: f64) -> f64 {
        let of_net = |(net, hanging): (&Net, _)| {
            net.longest_step(hanging, self.visitors(state), state.time(), dt)
        };
        (self.nets.iter().zip(&state.nets).map(of_net)).fold(f64::INFINITY, f64::min)
    }

    /// The balls, and the solids that move and that nobody holds.
    fn visitors<'a>(&'a self, state: &'a State) -> impl Iterator<Item = Visitor> {
        let members = (state.members.balls.iter()).filter(|ball| ball.regime != Regime::Sunk);
        let soft = state.soft.iter().filter(|ball| !ball.is_sunk);
        let balls = (members.map(|ball| (ball.index, &ball.motion)))
            .chain(soft.map(|ball| (ball.index, &ball.motion)))
            .map(|(index, motion)| (index, motion, self.balls[index].ball.radius));
        let solids = (self.balls.len()..).zip(self.solids.movable.iter().zip(&state.solids));
        let solids = solids
            .filter(|(_, (movable, solid))| {
                !(movable.is_held() || solid.is_withdrawn || solid.is_asleep())
            })
            .map(|(place, (movable, solid))| (place, &solid.motion, movable.reach));
        balls.chain(solids).map(|(place, motion, radius)| Visitor {
            place,
            centre: motion.position,
            radius,
            velocity: motion.velocity,
            weight: (self.balls.get(place))
                .map_or(0.0, |launch| launch.ball.mass * self.environment.gravity),
        })
    }

    /// Moves the nets from time `t` for `dt`, and lets them trade impulses with the balls' proxies.
    /// True if any is awake.
    pub(super) fn advance_nets(&self, state: &mut State, t: f64, dt: f64) -> bool {
        if self.nets.is_empty() {
            return false;
        }
        let mut nets = std::mem::take(&mut state.nets);
        let times = [t, dt, self.shortest_skin_step(state), self.step_scale];
        for (net, hanging) in self.nets.iter().zip(&mut nets) {
            let work = net.advance(&self.environment, hanging, self.visitors(state), times);
            let Some([loss, wind_work]) = work else {
                continue;
            };
            state.log.ledger.net += loss;
            state.log.ledger.outside_work += wind_work;
            for ball in 0..self.balls.len() {
                if meets_skin(net) && self.balls[ball].ball.soft().is_some() {
                    continue;
                }
                let before = *state.ball(ball);
                let caught = net.catch(hanging, ball, |toward| self.proxy(state, ball, toward));
                if let Some((push, work)) = &caught {
                    state.log.ledger.net -= work + self.push_ball(state, ball, push);
                }
                let (impulse, after) = (caught.map(|(push, _)| push.impulse), *state.ball(ball));
                net.follow(hanging, ball, [&before, &after], impulse, &mut state.log);
            }
        }
        state.nets = nets;
        state.nets.iter().any(|net| net.is_awake())
    }

    fn shortest_skin_step(&self, state: &State) -> f64 {
        let awake = state.soft.iter().filter(|ball| ball.is_awake());
        (awake.map(|ball| self.soft(ball).soft.step)).fold(f64::INFINITY, f64::min)
    }

    /// The sphere that a net meets in the place of a `ball`, for contacts that lie `toward` one side.
    pub(in crate::physics) fn proxy(&self, state: &State, ball: usize, toward: Vec3) -> Proxy {
        match state.ball_state(ball) {
            BallState::Soft(ball) => self.soft(ball).proxy(ball, toward),
            BallState::Whole(ball) => self.engine().whole(ball).proxy(ball),
        }
    }

    /// Gives a `ball` what that sphere got. Returns the work done on it, J.
    pub(in crate::physics) fn push_ball(
        &self,
        state: &mut State,
        ball: usize,
        push: &ProxyPush,
    ) -> f64 {
        match state.mover_of_ball(ball) {
            Mover::Soft(place) => {
                let ball = &mut state.soft[place];
                self.soft(ball).receive(ball, push)
            }
            Mover::Member(place) | Mover::Solid(place) => {
                let ball = &mut state.members.balls[place];
                self.engine().whole(ball).receive(ball, push)
            }
        }
    }

    /// Whether any net that meets real skins is awake.
    pub(super) fn has_skin_in_net(&self, state: &State) -> bool {
        (self.nets.iter().zip(&state.nets))
            .any(|(net, hanging)| meets_skin(net) && hanging.is_awake())
    }

    /// Whether a net that meets real skins has strands near a `ball`.
    pub(super) fn has_twine_on_skin(&self, state: &State, ball: usize) -> bool {
        (self.nets.iter().zip(&state.nets))
            .any(|(net, hanging)| meets_skin(net) && hanging.is_near(ball))
    }

    /// Adds the contacts of twine with real skins and with the solids that move.
    pub(super) fn add_twine_contacts(&self, state: &mut State, solver: &mut Solver, dt: f64) {
        for (index, (net, hanging)) in self.nets.iter().zip(&state.nets).enumerate() {
            if !hanging.is_awake() {
                continue;
            }
            let (party, twine) = (Party::Net(index), &net.spec().twine);
            let material = Material {
                friction: twine.friction,
                ..Material::STEEL
            };
            for ball in state
                .soft
                .iter_mut()
                .filter(|ball| meets_skin(net) && ball.is_awake())
            {
                let model = self.soft(ball);
                model.expect(ball, party, Vec3::zeros());
                let skin = model.skinned(ball, dt);
                for ([from, to], knots) in hanging.strands_near(party, ball.index) {
                    let gaps = ((to - from).norm() / skin.probe_spacing()).ceil().max(1.0);
                    for share in (0..=gaps as usize).map(|step| step as f64 / gaps) {
                        let probe = Probe::Sphere(from.lerp(&to, share), twine.diameter / 2.0);
                        let on_twine = |solver: &mut Solver, _| on_strand(solver, knots, share);
                        skin.probe(solver, probe, skin.margin(0.0), &material, on_twine);
                    }
                }
            }
            for (place, (movable, solid)) in
                self.solids.movable.iter().zip(&state.solids).enumerate()
            {
                let margin = SOLID_MARGIN + movable.top_speed(solid) * dt;
                for ([from, to], knots) in hanging.strands_near(party, self.balls.len() + place) {
                    let (middle, reach) = ((from + to) / 2.0, (to - from).norm() / 2.0 + margin);
                    let pieces =
                        movable.pieces_near(&self.solids[movable.index], solid, middle, reach);
                    for piece in pieces.filter(|piece| piece.distance(middle).0 < reach) {
                        let shares = [Some(0.0), deepest_share(&piece, from, to), Some(1.0)];
                        for share in shares.into_iter().flatten() {
                            let point = from.lerp(&to, share);
                            let (distance, normal) = piece.distance(point);
                            if distance < margin {
                                let body = self.solid_body(state, place);
                                let sides = [
                                    on_strand(solver, knots, share),
                                    solver.on_body(&body, point),
                                ];
                                let contact = solver.add(
                                    sides,
                                    normal,
                                    distance - twine.diameter.max(1e-3) / 2.0,
                                );
                                contact.speculate(
                                    dt,
                                    PUSH_OUT / dt.max(net.own_step()),
                                    TOP_PUSH_OUT_SPEED,
                                );
                                contact.friction = twine.friction;
                            }
                        }
                    }
                }
            }
        }
    }

    /// Tells a `net` of the `impulse` that it gave to the real skin of the soft ball at `place`.
    pub(super) fn follow_skin_in_net(
        &self,
        state: &mut State,
        net: usize,
        place: usize,
        impulse: Vec3,
    ) {
        let (motion, ball) = (
            *state.motion_of(Mover::Soft(place)),
            state.soft[place].index,
        );
        let impulse = (impulse != Vec3::zeros()).then_some(impulse);
        self.nets[net].follow(
            &mut state.nets[net],
            ball,
            [&motion; 2],
            impulse,
            &mut state.log,
        );
    }
}

fn meets_skin(net: &Net) -> bool {
    net.spec().twine.contact == NetContact::Skin
}

/// The point a `share` of the way along the strand between two `knots`.
fn on_strand(solver: &mut Solver, knots: [Particle; 2], share: f64) -> Side {
    let [from, to] = knots.map(|knot| solver.place_of(knot));
    Side::Particles([(from, 1.0 - share), (to, share), (to, 0.0)])
}

/// How far along a strand it comes nearest to a convex `piece`, unless that is at an end: where its distance
/// stops falling.
fn deepest_share(piece: &Piece, from: Vec3, to: Vec3) -> Option<f64> {
    let is_falling = |share: f64| piece.distance(from.lerp(&to, share)).1.dot(&(to - from)) < 0.0;
    let halve = |share, halving: i32| {
        share + if is_falling(share) { 0.5 } else { -0.5 } / f64::from(1 << halving)
    };
    (is_falling(0.0) && !is_falling(1.0)).then(|| (1..=12).fold(0.5, halve))
}
