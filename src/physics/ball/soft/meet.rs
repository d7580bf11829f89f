//! Finds a skin's contacts, in the middle of a step.
//!
//! Its nodes meet the faces of whatever is near. What could slip between the nodes, such as an
//! edge, a thin bar, twine or another skin's node, meets its triangles as a small sphere: a probe.

use super::collide::Blunt;
use super::nearest::{SkinPoint, nodes_beyond};
use super::touch::Hit;
use super::{SoftBall, SoftState};
use crate::Vec3;
use crate::physics::contact::{Body, Contact, Particle, Side, Solver};
use crate::physics::simd::run_kernel;
use crate::physics::solid::{Capsule, Convex, Geometry, Material, Piece, Ridges};
use crate::physics::tolerances::{NODE_SPEED_BOUND, SPEED_MARGIN};
use crate::physics::{Motion, Party};

/// A bar is thick if its radius is this many times the spacing of the nodes.
const THICK: f64 = 1.3;
/// Probes stand this share of that spacing apart: along a solid's edge, which creases the skin
/// sharply, and along twine, which gives.
const RIDGE_SPACING: f64 = 0.25;
const TWINE_SPACING: f64 = 0.5;
/// Nodes this much farther off than they can move, m, are watched too: to tell when a contact is
/// over, and as a ring's sector is not quite convex.
const WATCHED_GAP: f64 = 1.5e-3;
/// An overlap is undone no faster than this, m/s. Under a blow's force that does work.
const TOP_PUSH_OUT_SPEED: f64 = 0.3;
/// A node this near to another skin, m, lies on it.
const SHARED_GAP: f64 = 5e-4;

/// Something small that meets a skin's triangles.
#[derive(Clone, Copy)]
pub enum Probe {
    /// With its centre and radius.
    Sphere(Vec3, f64),
    /// Of another skin.
    Node(Vec3),
}

/// A soft ball in the middle of a step of `dt`.
#[derive(Clone, Copy)]
pub struct Skinned<'a> {
    pub model: SoftBall<'a>,
    pub state: &'a SoftState,
    pub dt: f64,
}

impl<'a> SoftBall<'a> {
    /// How near to the skin something at this `speed` has to be to matter in a step of `dt`, m.
    pub fn margin(&self, state: &SoftState, speed: f64, dt: f64) -> f64 {
        let own = if state.is_awake() {
            NODE_SPEED_BOUND
        } else {
            SPEED_MARGIN
        };
        (state.motion.velocity.abs().sum() + speed + own) * self.soft.step.max(dt)
    }

    /// Adds the contacts with itself and with the fixed solids. Those that are blunt are left to the
    /// kernel, unless one layer of skin may press another on them.
    pub fn meet_fixed(&self, state: &mut SoftState, solver: &mut Solver, dt: f64) {
        let is_folded = self.meet_itself(state, solver, dt);
        let (centre, reach) = (
            state.motion.position,
            state.reach() + self.margin(state, 0.0, dt),
        );
        for piece in self.solids.near(centre, reach) {
            let (distance, normal) = piece.distance(centre);
            if distance > reach {
                continue;
            }
            let blunt = match *piece.convex {
                Convex::Capsule(bar) if bar.radius >= THICK * self.soft.node_spacing => {
                    let [from, to] =
                        [bar.from, bar.to].map(|end| piece.placement.to_world(end) - centre);
                    Some(Blunt::Capsule(Capsule { from, to, ..bar }))
                }
                convex => (convex.is_flat_within(piece.placement.to_local(centre), reach))
                    .then_some(Blunt::Plane { distance, normal }),
            };
            let party = Party::Solid(piece.solid);
            let is_flat = matches!(blunt, Some(Blunt::Plane { .. }));
            state
                .stride
                .note_near(Hit::new(party, (distance, normal), is_flat));
            if let Some(blunt) = blunt.filter(|_| !is_folded) {
                state.stride.blunt.push((piece.solid, blunt));
                continue;
            }
            let fixed = Body::immovable(party, Motion::default());
            self.skinned(state, dt)
                .meet_piece(solver, &piece, &fixed, 0.0);
        }
    }

    /// Adds the contacts with a `piece` of a `body` that moves at up to this `speed`.
    pub fn meet_moving(
        &self,
        state: &mut SoftState,
        solver: &mut Solver,
        (piece, body): (&Piece, &Body),
        speed: f64,
        dt: f64,
    ) {
        let nearest = piece.distance(state.motion.position);
        if nearest.0 < state.reach() + self.margin(state, speed, dt) {
            state.stride.note_near(Hit::new(body.party, nearest, false));
            self.skinned(state, dt)
                .meet_piece(solver, piece, body, speed);
        }
    }

    /// Notes that a net or a skin, whose middle is at `other`, may push in this step.
    pub fn expect(&self, state: &mut SoftState, with: Party, other: Vec3) {
        let offset = state.motion.position - other;
        let nearest = (offset.norm(), offset.try_normalize(0.0).unwrap_or_default());
        state.stride.note_near(Hit::new(with, nearest, true));
    }

    /// Takes what the contacts did to a node.
    pub fn deflect(&self, state: &mut SoftState, node: &Particle) {
        state.nodes.deflect(self.soft, node.index, node.change);
    }

    pub fn skinned(&self, state: &'a SoftState, dt: f64) -> Skinned<'a> {
        Skinned {
            model: *self,
            state,
            dt,
        }
    }
}

impl Skinned<'_> {
    /// Between the probes along a strand, m.
    pub fn probe_spacing(&self) -> f64 {
        TWINE_SPACING * self.model.soft.node_spacing
    }

    fn meet_piece(&self, solver: &mut Solver, piece: &Piece, body: &Body, speed: f64) {
        let (soft, state, placement) = (self.model.soft, self.state, piece.placement);
        let (centre, margin) = (state.motion.position, self.margin(speed));
        let local_centre = placement.to_local(centre);
        // A convex piece lies behind the plane that touches it.
        let (distance, normal) = piece.distance(centre);
        run_kernel!(nodes_beyond(
            soft,
            &state.nodes,
            -normal,
            distance - margin,
            &mut |node| {
                let point = centre + state.nodes.offset(soft, node);
                let nearest = piece
                    .convex
                    .distance_to_node(placement.to_local(point), local_centre);
                if let Some((gap, normal)) = nearest.filter(|(gap, _)| *gap < margin) {
                    let sides = [self.at_node(solver, node), solver.on_body(body, point)];
                    self.give_law(
                        solver.add(sides, placement.turn(normal), gap),
                        piece.material,
                        node,
                    );
                }
            }
        ));
        let mut take = |point: Vec3, radius: f64| {
            let on_body = |solver: &mut Solver, point| solver.on_body(body, point);
            self.probe(
                solver,
                Probe::Sphere(placement.to_world(point), radius),
                margin,
                piece.material,
                on_body,
            );
        };
        piece.convex.ridges(&mut Ridges {
            centre: local_centre,
            reach: state.reach() + margin,
            spacing: RIDGE_SPACING * soft.node_spacing,
            thick: match body.party {
                Party::Ball(_) => f64::INFINITY,
                _ => THICK * soft.node_spacing,
            },
            take: &mut take,
        });
    }

    /// Adds the contacts of this ball's nodes with the triangles of an `other`.
    pub fn meet_skin(&self, solver: &mut Solver, other: &Skinned) {
        let (soft, state) = (self.model.soft, self.state);
        let margin = self.margin(other.state.motion.velocity.abs().sum());
        let (offset, reach) = (
            other.state.motion.position - state.motion.position,
            other.state.reach() + margin,
        );
        let material = Material {
            friction: self.model.ball.friction_on(other.model.ball, 0.0),
            ..Material::STEEL
        };
        let toward = offset.try_normalize(0.0).unwrap_or_default();
        run_kernel!(nodes_beyond(
            soft,
            &state.nodes,
            toward,
            offset.norm() - reach,
            &mut |node| {
                let point = state.motion.position + state.nodes.offset(soft, node);
                let at_node = |solver: &mut Solver, _| self.at_node(solver, node);
                other.probe(solver, Probe::Node(point), margin, &material, at_node);
            }
        ));
    }

    /// Adds the contacts of a `probe` that is within `margin` of the skin. `side` gives what it belongs
    /// to, at the point where it touches.
    pub fn probe(
        &self,
        solver: &mut Solver,
        probe: Probe,
        margin: f64,
        material: &Material,
        side: impl Fn(&mut Solver, Vec3) -> Side,
    ) {
        let (point, radius, is_node) = match probe {
            Probe::Sphere(centre, radius) => (centre, radius, false),
            Probe::Node(point) => (point, 0.0, true),
        };
        let (centre, within) = (self.state.motion.position, radius + margin);
        if (point - centre).norm_squared() > (self.state.reach() + within).powi(2) {
            return;
        }
        let Some(nearest) =
            (self.state.nodes).nearest_point(self.model.soft, point - centre, within)
        else {
            return;
        };
        // Two skins probe each other both ways, which is enough.
        let creased =
            (self.state.nodes).creased_with(self.model.soft, &nearest, point - centre, within);
        for skin in
            std::iter::once(nearest).chain(creased.take(if is_node { 0 } else { usize::MAX }))
        {
            let sides = [
                self.at_point(solver, &skin),
                side(solver, centre + skin.offset),
            ];
            let contact = solver.add(sides, -skin.outward, skin.distance - radius);
            self.give_law(contact, material, skin.nodes[0]);
            // Friction across a gap between two skins would be a couple from nowhere.
            if is_node && contact.gap.abs() > SHARED_GAP {
                contact.friction = 0.0;
            }
        }
    }

    pub fn margin(&self, speed: f64) -> f64 {
        self.model.margin(self.state, speed, self.dt) + WATCHED_GAP
    }

    /// Gives a `contact` at or beside `node` the friction and the yield of a `material`.
    pub(super) fn give_law(&self, contact: &mut Contact, material: &Material, node: usize) {
        let (recovery, compliance) = self.model.soft.recovery_on(material, self.dt);
        contact.speculate(self.dt, recovery, TOP_PUSH_OUT_SPEED);
        contact.friction = material.friction;
        contact.softness = (1.0 / compliance - 1.0) * self.particle(node).inverse_mass;
    }

    pub(super) fn at_point(&self, solver: &mut Solver, point: &SkinPoint) -> Side {
        let corner = |at: usize| {
            (
                solver.place_of(self.particle(point.nodes[at])),
                point.weights[at],
            )
        };
        Side::Particles([0, 1, 2].map(corner))
    }

    pub(super) fn at_node(&self, solver: &mut Solver, node: usize) -> Side {
        let place = solver.place_of(self.particle(node));
        Side::Particles([(place, 1.0), (place, 0.0), (place, 0.0)])
    }

    fn particle(&self, node: usize) -> Particle {
        let (soft, state) = (self.model.soft, self.state);
        let velocity = state.motion.velocity + state.nodes.flow_of(soft, node);
        Particle {
            party: Party::Ball(state.index),
            index: node,
            inverse_mass: 1.0 / soft.masses[node],
            velocity,
            change: Vec3::zeros(),
            old_velocity: velocity,
        }
    }
}
