//! Sequential impulses (projected Gauss-Seidel), for rigid bodies, nodes and knots alike.
//!
//! A contact asks that its two sides part no more slowly than some speed. For an impact that is
//! the rebound's. Otherwise it is the speed that would just close the gap within the step
//! (a speculative contact), so that nothing tunnels. Each impulse acts on both sides at once, and so
//! conserves momentum, whether or not the passes have converged.

use nalgebra::Matrix3;
use rustc_hash::FxHashMap;

use super::{coulomb, mobility_along};
use crate::Vec3;
use crate::physics::{Motion, Party, along_surface};

/// Something rigid. With an inverse mass of 0 it is fixed or driven.
#[derive(Debug, Clone, Copy)]
pub struct Body {
    pub party: Party,
    pub motion: Motion,
    pub inverse_mass: f64,
    pub inverse_inertia: Matrix3<f64>,
}

impl Body {
    /// One that keeps this `motion`, whatever pushes it.
    pub fn immovable(party: Party, motion: Motion) -> Self {
        Self {
            party,
            motion,
            inverse_mass: 0.0,
            inverse_inertia: Matrix3::zeros(),
        }
    }
}

/// A node of a skin, or a knot of a net.
#[derive(Debug, Clone, Copy)]
pub struct Particle {
    pub party: Party,
    /// Its place there.
    pub index: usize,
    pub inverse_mass: f64,
    pub velocity: Vec3,
    /// The part of that which contacts have given it.
    pub change: Vec3,
    /// For a knot, before the step's forces.
    pub old_velocity: Vec3,
}

/// The point on one side of a contact.
#[derive(Debug, Clone, Copy)]
pub enum Side {
    Body {
        index: usize,
        lever: Vec3,
    },
    /// Between up to three particles: each with its barycentric weight.
    Particles([(usize, f64); 3]),
}

/// Tells a contact from all others, and is the same in the next step.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Key {
    pub parties: [Party; 2],
    /// A piece of each, and one of the points between those.
    pub feature: [usize; 3],
}

#[derive(Debug, Clone, Copy)]
pub struct Contact {
    pub key: Key,
    pub sides: [Side; 2],
    /// From the second side to the first.
    pub normal: Vec3,
    /// m
    pub gap: f64,
    /// Along the normal, before any impulse, m/s.
    pub approach: f64,
    /// m/s
    pub least_parting: f64,
    /// What each N·s takes off that, on a surface that yields.
    pub softness: f64,
    pub friction: f64,
    /// The torque against rolling and pivoting, over the normal force, m.
    pub rolling: f64,
    /// On the first side so far: along the normal and across it, N·s, and turning it, N·m·s.
    pub pressing: f64,
    pub rubbing: Vec3,
    pub twisting: Vec3,
    /// The inverse effective mass along the normal, 1/kg.
    mobility: f64,
}

impl Contact {
    /// On the first side, N·s.
    pub fn impulse(&self) -> Vec3 {
        self.normal * self.pressing + self.rubbing
    }

    /// Lets the gap close within `dt` and no further, and opens an overlap at `recovery` times
    /// its depth, 1/s, up to a `top_speed`.
    pub fn speculate(&mut self, dt: f64, recovery: f64, top_speed: f64) {
        self.least_parting = if self.gap > 0.0 {
            -self.gap / dt
        } else {
            (-self.gap * recovery).min(top_speed)
        };
    }
}

#[derive(Debug, Default)]
pub struct Solver {
    pub bodies: Vec<Body>,
    pub particles: Vec<Particle>,
    pub contacts: Vec<Contact>,
    /// Of each body, and of each particle by its own index.
    places: FxHashMap<(Party, Option<usize>), usize>,
}

impl Solver {
    /// With room for this many bodies, and as many contacts.
    pub fn with_room(count: usize) -> Self {
        let mut solver = Self::default();
        solver.bodies.reserve(count);
        solver.contacts.reserve(count);
        solver.places.reserve(count);
        solver
    }

    pub fn clear(&mut self) {
        self.bodies.clear();
        self.particles.clear();
        self.contacts.clear();
        self.places.clear();
    }

    /// The side at a `point` of a `body`, which is added unless it has been.
    pub fn on_body(&mut self, body: &Body, point: Vec3) -> Side {
        let index = *self.places.entry((body.party, None)).or_insert_with(|| {
            self.bodies.push(*body);
            self.bodies.len() - 1
        });
        let lever = point - body.motion.position;
        Side::Body { index, lever }
    }

    /// The place of a `particle`, which is added unless it has been.
    pub fn place_of(&mut self, particle: Particle) -> usize {
        let key = (particle.party, Some(particle.index));
        *self.places.entry(key).or_insert_with(|| {
            self.particles.push(particle);
            self.particles.len() - 1
        })
    }

    /// Adds a contact without friction, which lets the sides come no nearer.
    pub fn add(&mut self, sides: [Side; 2], normal: Vec3, gap: f64) -> &mut Contact {
        let party = |side: Side| match side {
            Side::Body { index, .. } => self.bodies[index].party,
            Side::Particles([(index, _), ..]) => self.particles[index].party,
        };
        let contact = Contact {
            key: Key {
                parties: sides.map(party),
                feature: [0; 3],
            },
            sides,
            normal,
            gap,
            approach: -self.parting(&sides).dot(&normal),
            least_parting: 0.0,
            softness: 0.0,
            friction: 0.0,
            rolling: 0.0,
            pressing: 0.0,
            rubbing: Vec3::zeros(),
            twisting: Vec3::zeros(),
            mobility: self.mobility(&sides, normal),
        };
        self.contacts.push_mut(contact)
    }

    /// The velocity of the first side from the second.
    pub fn parting(&self, [first, second]: &[Side; 2]) -> Vec3 {
        self.velocity(first) - self.velocity(second)
    }

    /// Applies the impulses that the contacts hold already (a warm start). Then goes through them
    /// until no pass changes a speed by more than `tolerance`, or for the `most_passes`.
    pub fn solve(&mut self, tolerance: f64, most_passes: usize) {
        let mut contacts = std::mem::take(&mut self.contacts);
        for contact in contacts.iter().filter(|contact| contact.pressing > 0.0) {
            self.push(&contact.sides, contact.impulse());
        }
        for _ in 0..most_passes {
            let movable = contacts.iter_mut().filter(|contact| contact.mobility > 0.0);
            let changes = movable.map(|contact| self.relax(contact));
            if changes.fold(0.0, f64::max) <= tolerance {
                break;
            }
        }
        self.contacts = contacts;
    }

    /// What the fixed and driven bodies did to the rest, J.
    pub fn driven_work(&self) -> f64 {
        let of_contact = |contact: &Contact| match contact.sides[1] {
            Side::Body { index, lever } if self.bodies[index].inverse_mass == 0.0 => {
                let motion = &self.bodies[index].motion;
                contact.impulse().dot(&motion.velocity_at(lever))
                    + contact.twisting.dot(&motion.spin)
            }
            _ => 0.0,
        };
        self.contacts.iter().map(of_contact).sum()
    }

    /// Solves one contact, with the others' impulses held. Returns by how much its speed changed.
    fn relax(&mut self, contact: &mut Contact) -> f64 {
        let (sides, normal) = (contact.sides, contact.normal);
        let lacking = contact.least_parting
            - self.parting(&sides).dot(&normal)
            - contact.softness * contact.pressing;
        if lacking <= 0.0 && contact.pressing == 0.0 {
            return 0.0;
        }
        let push = (lacking / (contact.mobility + contact.softness)).max(-contact.pressing);
        contact.pressing += push;
        self.push(&sides, normal * push);

        let slip = along_surface(self.parting(&sides), normal);
        let mobility = mobility_along(slip, |direction| self.mobility(&sides, direction));
        let most = contact.friction * contact.pressing;
        let rub = coulomb(contact.rubbing, slip, mobility, most) - contact.rubbing;
        contact.rubbing += rub;
        self.push(&sides, rub);

        let turned = self.resist_rolling(contact);
        (push.abs() + rub.norm()) * contact.mobility + turned
    }

    /// The same law as friction's, on the spins. Returns the change in the first's surface speed.
    fn resist_rolling(&mut self, contact: &mut Contact) -> f64 {
        let [Side::Body { index: a, lever }, Side::Body { index: b, .. }] = contact.sides else {
            return 0.0;
        };
        if contact.rolling == 0.0 {
            return 0.0;
        }
        let [first, second] = [a, b].map(|index| &self.bodies[index]);
        let spin = first.motion.spin - second.motion.spin;
        let inverse_inertia = first.inverse_inertia + second.inverse_inertia;
        let mobility = mobility_along(spin, |axis| axis.dot(&(inverse_inertia * axis)));
        let most = contact.rolling * contact.pressing;
        let twist = coulomb(contact.twisting, spin, mobility, most) - contact.twisting;
        contact.twisting += twist;
        for (index, twist) in [(a, twist), (b, -twist)] {
            let body = &mut self.bodies[index];
            body.motion.spin += body.inverse_inertia * twist;
        }
        (inverse_inertia * twist).norm() * lever.norm()
    }

    fn velocity(&self, side: &Side) -> Vec3 {
        match *side {
            Side::Body { index, lever } => self.bodies[index].motion.velocity_at(lever),
            Side::Particles(parts) => (parts.iter())
                .map(|&(index, weight)| self.particles[index].velocity * weight)
                .sum(),
        }
    }

    /// How much a unit impulse along the unit `direction` parts the two sides.
    fn mobility(&self, sides: &[Side; 2], direction: Vec3) -> f64 {
        let of_side = |side: &Side| match *side {
            Side::Body { index, lever } => {
                let (body, arm) = (&self.bodies[index], lever.cross(&direction));
                body.inverse_mass + arm.dot(&(body.inverse_inertia * arm))
            }
            Side::Particles(parts) => (parts.iter())
                .map(|&(index, weight)| self.particles[index].inverse_mass * weight * weight)
                .sum(),
        };
        sides.iter().map(of_side).sum()
    }

    fn push(&mut self, sides: &[Side; 2], impulse: Vec3) {
        for (side, impulse) in sides.iter().zip([impulse, -impulse]) {
            match *side {
                Side::Body { index, lever } => {
                    let body = &mut self.bodies[index];
                    body.motion.velocity += impulse * body.inverse_mass;
                    body.motion.spin += body.inverse_inertia * lever.cross(&impulse);
                }
                Side::Particles(parts) => {
                    for (index, weight) in parts {
                        let particle = &mut self.particles[index];
                        let change = impulse * (weight * particle.inverse_mass);
                        particle.velocity += change;
                        particle.change += change;
                    }
                }
            }
        }
    }
}
