//! The ball's proxy against the strands.
//!
//! Contacts are found before the net moves, and met afterwards by impulses that let no gap
//! close further than it was wide, so no speed tunnels. The impulses are inelastic: the ball
//! comes back by the strands' tension.

use super::Net;
use super::cloth::Cloth;
use super::near::{find_chunks, find_near};
use crate::Vec3;
use crate::physics::ball::{Dent, Proxy, ProxyPush};
use crate::physics::contact::nearest_share;
use crate::physics::lanes::run_kernel;
use crate::physics::motion::along_surface;

/// Gauss-Seidel passes. Knots are light and share few contacts, so few are needed.
const PASSES: usize = 3;
/// The share of an overlap that one step undoes, and the top speed of that, m/s.
const PUSH_OUT: f64 = 0.2;
const TOP_PUSH_OUT_SPEED: f64 = 2.0;
/// Strands within this share of the radius from the ball are watched.
const WATCHED_GAP: f64 = 0.15;

/// The chunks this much farther off, m, are listed too, so that the list lasts some steps.
const LIST_MARGIN: f64 = 0.25;

/// Twine that has sunk into the proxy by this share of its radius is no longer held by the
/// dent. The skin has bottomed out, and the ball as a whole takes the push.
const BOTTOMING_OVERLAP: f64 = 0.1;

choice! {
    /// What of the net the ball meets.
    NetContact {
        /// All of the twine.
        Strands = "strands",
        /// The knots alone, which lets most shots through a wide mesh.
        Knots = "knots",
    }
}

/// A point of a strand that is near the ball.
#[derive(Debug, Clone, Copy, PartialEq)]
struct Contact {
    cells: [usize; 2],
    /// How much of the point's motion is each knot's; 0 for a tied one.
    weights: [f64; 2],
    /// kg
    masses: [f64; 2],
    /// Before the step.
    position: Vec3,
    knot_velocities: [Vec3; 2],
    /// So far, on the ball: along the normal, and across it.
    pressing: f64,
    rubbing: Vec3,
}

/// The contacts of one step. The buffers are kept so that a step allocates nothing.
#[derive(Debug, PartialEq)]
pub struct Catch {
    /// The only chunks that can be near the ball, and within what distance of it that holds.
    listed: Vec<usize>,
    listed_within: f64,
    near: Vec<usize>,
    contacts: Vec<Contact>,
}

impl Clone for Catch {
    /// Only the list outlives a step, but the room in all the buffers has to.
    fn clone(&self) -> Self {
        let mut copy = Self {
            listed_within: self.listed_within,
            ..Self::with_room(self.near.capacity(), self.listed.capacity())
        };
        copy.listed.extend(&self.listed);
        copy
    }
}

impl Catch {
    pub fn with_room(knots: usize, chunks: usize) -> Self {
        Self {
            listed: Vec::with_capacity(chunks),
            listed_within: 0.0,
            near: Vec::with_capacity(knots),
            contacts: Vec::with_capacity(2 * knots),
        }
    }

    /// The ball has moved unwatched.
    pub fn forget(&mut self) {
        self.listed_within = 0.0;
    }

    pub fn clear(&mut self) {
        self.contacts.clear();
    }

    /// Finds the strands near a ball that may `travel` so far in this step, when none is
    /// stretched by more than `strain`. Returns their mean direction, if there are any.
    pub fn find(
        &mut self,
        net: &Net,
        cloth: &Cloth,
        centre: Vec3,
        radius: f64,
        travel: f64,
        strain: f64,
    ) -> Option<Vec3> {
        let reach = radius * (1.0 + WATCHED_GAP) + net.spec.twine_diameter / 2.0 + travel;
        let strand_length = if net.spec.contact == NetContact::Strands {
            net.longest_strand * (1.1 + strain)
        } else {
            0.0
        };
        if self.listed_within < reach + strand_length {
            self.listed_within = reach + strand_length + LIST_MARGIN;
            run_kernel!(find_chunks(
                &net.weave,
                cloth,
                centre,
                self.listed_within,
                &mut self.listed
            ));
        }
        self.listed_within -= travel;
        run_kernel!(find_near(
            &net.weave,
            cloth,
            &self.listed,
            centre,
            reach + strand_length,
            &mut self.near
        ));
        let (mut toward, mut nearness) = (Vec3::zeros(), 0.0);
        let mut consider = |ends: [usize; 2]| {
            let knots = ends.map(|knot| &net.weave.knots[knot]);
            let [from, to] = knots.map(|knot| knot.home + cloth.shift(knot.cell));
            let share = nearest_share(from, to, centre);
            let position = from.lerp(&to, share);
            // A strand that is tied along the ground or the frame leaves the ball to them.
            let on_solid = || {
                knots.iter().all(|knot| knot.home.y == 0.0)
                    || knots.iter().all(|knot| knot.tied && knot.home.z == 0.0)
            };
            if (position - centre).norm_squared() >= reach * reach || on_solid() {
                return;
            }
            let distance = (position - centre).norm().max(1e-9);
            toward += (position - centre) * ((reach - distance).powi(2) / distance);
            nearness += (reach - distance).powi(2);
            let weights = [(knots[0], 1.0 - share), (knots[1], share)]
                .map(|(knot, weight)| if knot.tied { 0.0 } else { weight });
            let cells = knots.map(|knot| knot.cell);
            let knot_velocities = cells.map(|cell| cloth.velocity(cell));
            self.contacts.push(Contact {
                cells,
                weights,
                masses: knots.map(|knot| knot.mass),
                position,
                knot_velocities,
                pressing: 0.0,
                rubbing: Vec3::zeros(),
            });
        };
        for cell in self.near.drain(..) {
            let knot = net.weave.knots.partition_point(|knot| knot.cell < cell);
            if net.spec.contact == NetContact::Knots {
                consider([knot, knot]);
                continue;
            }
            let strands = &net.weave.strands[net
                .weave
                .strands
                .partition_point(|strand| strand.ends[0] < knot)..];
            strands
                .iter()
                .take_while(|strand| strand.ends[0] == knot)
                .for_each(|strand| consider(strand.ends));
        }
        (nearness > 0.0).then(|| toward / nearness)
    }

    /// Pushes ball and strands apart, after the net has moved for `dt`. Returns what the ball
    /// got and the energy that the net kept, or nothing if they did not touch.
    pub fn resolve(
        &mut self,
        net: &Net,
        cloth: &mut Cloth,
        mut proxy: Proxy,
        dt: f64,
    ) -> Option<(ProxyPush, f64)> {
        let (centre, centre_of_mass) = (proxy.centre(), proxy.motion.position);
        let normal_and_gap = |contact: &Contact, radius: f64| {
            let distance = (centre - contact.position).norm().max(1e-9);
            (
                (centre - contact.position) / distance,
                distance - radius - net.spec.twine_diameter / 2.0,
            )
        };
        // The cord that the net hangs from is held still here, where a real one gives way. A dent
        // would spring the ball back off it as off a post, so the ball meets it whole.
        let meets_cord = self
            .contacts
            .iter()
            .any(|contact| contact.weights == [0.0; 2]);
        if meets_cord || self.overlaps(centre, (1.0 - BOTTOMING_OVERLAP) * proxy.radius) {
            proxy.dent = Dent::default();
        }
        let mut work = 0.0;
        for _ in 0..PASSES {
            let mut touched = false;
            for contact in &mut self.contacts {
                let (normal, gap) = normal_and_gap(contact, proxy.radius);
                let lever = contact.position - centre_of_mass;
                let allowed = if gap > 0.0 {
                    -gap / dt
                } else {
                    (-gap * PUSH_OUT / dt.max(net.own_step())).min(TOP_PUSH_OUT_SPEED)
                };
                let parting = proxy.velocity_at(lever) - contact.velocity_in(cloth);
                if contact.pressing == 0.0 && parting.dot(&normal) >= allowed {
                    continue;
                }
                touched = true;
                let knot_mobility: f64 = (0..2)
                    .map(|end| contact.weights[end].powi(2) / contact.masses[end])
                    .sum();
                let mobility = |direction| proxy.mobility(lever, direction) + knot_mobility;
                let pressing = (contact.pressing
                    + (allowed - parting.dot(&normal)) / mobility(normal))
                .max(0.0);
                let slip = along_surface(parting, normal);
                let to_grip = slip
                    .try_normalize(0.0)
                    .map_or(slip, |direction| slip / mobility(direction));
                let rubbing =
                    (contact.rubbing - to_grip).cap_magnitude(net.spec.friction * pressing);
                let impulse = normal * (pressing - contact.pressing) + rubbing - contact.rubbing;
                (contact.pressing, contact.rubbing) = (pressing, rubbing);
                proxy.push(lever, impulse);
                for end in 0..2 {
                    let change = impulse * (-contact.weights[end] / contact.masses[end]);
                    work -= contact.masses[end]
                        * cloth.deflect(
                            contact.cells[end],
                            contact.knot_velocities[end],
                            change,
                            dt,
                        );
                }
            }
            if !touched {
                return None;
            }
        }
        let mut push = ProxyPush {
            toward: proxy.dent.toward,
            ..ProxyPush::default()
        };
        for contact in self
            .contacts
            .iter()
            .filter(|contact| contact.pressing > 0.0)
        {
            let impulse =
                normal_and_gap(contact, proxy.radius).0 * contact.pressing + contact.rubbing;
            push.impulse += impulse;
            push.twist += (contact.position - centre_of_mass).cross(&impulse);
            work -= impulse
                .dot(&(contact.mix(contact.knot_velocities) + contact.velocity_in(cloth)))
                / 2.0;
        }
        let pressing: f64 = self.contacts.iter().map(|contact| contact.pressing).sum();
        push.twist += proxy.twist_against_spin(net.spec.rolling * pressing * proxy.radius);
        Some((push, work))
    }

    /// Whether any of the strands that were found is inside the ball.
    pub fn overlaps(&self, centre: Vec3, radius: f64) -> bool {
        self.contacts
            .iter()
            .any(|contact| (contact.position - centre).norm() < radius)
    }
}

impl Contact {
    fn velocity_in(&self, cloth: &Cloth) -> Vec3 {
        self.mix(self.cells.map(|cell| cloth.velocity(cell)))
    }

    fn mix(&self, [first, second]: [Vec3; 2]) -> Vec3 {
        first * self.weights[0] + second * self.weights[1]
    }
}
