//! The strands that are near each ball and solid, and their contact with a ball's proxy.
//!
//! Contacts are found before the net moves, and met afterwards by impulses that let no gap
//! close further than it was wide, so no speed tunnels. The impulses are inelastic: the ball
//! comes back by the strands' tension.

use std::ops::Range;

use super::cloth::Cloth;
use super::near::{find_chunks, find_near};
use super::{Net, Visitor};
use crate::Vec3;
use crate::physics::ball::{Dent, Proxy, ProxyPush};
use crate::physics::contact::{coulomb, mobility_along};
use crate::physics::motion::{along_surface, nearest_share};
use crate::physics::scratch::Scratch;
use crate::physics::simd::run_kernel;
use crate::physics::tolerances::PUSH_OUT;

/// Gauss-Seidel passes. Knots are light and share few contacts, so few are needed.
const PASSES: usize = 3;
/// An overlap is undone no faster than this, m/s.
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
        /// All of the twine, as a sphere.
        Strands = "strands",
        /// The knots alone, which lets most shots through a wide mesh.
        Knots = "knots",
        /// All of the twine, with its real surface if it is soft.
        Skin = "skin",
    }
}

/// A point of a strand that is near the ball.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Contact {
    pub cells: [usize; 2],
    /// Where its knots were before the step.
    pub ends: [Vec3; 2],
    pub is_tied: [bool; 2],
    /// How much of the point's motion is each knot's; 0 for a tied one.
    weights: [f64; 2],
    /// kg
    pub masses: [f64; 2],
    /// Before the step.
    position: Vec3,
    pub knot_velocities: [Vec3; 2],
    /// So far, on the ball: along the normal, and across it.
    pressing: f64,
    rubbing: Vec3,
}

/// What is known of the twine near one visitor.
#[derive(Debug, Default)]
struct Watch {
    /// The only chunks that can be near it, and within what distance of it that holds.
    listed: Vec<usize>,
    listed_within: f64,
    /// Its contacts in this step, and their mean direction.
    contacts: Range<usize>,
    toward: Option<Vec3>,
}

#[derive(Debug, Default)]
struct Buffers {
    watches: Vec<Watch>,
    near: Vec<usize>,
    contacts: Vec<Contact>,
}

/// The contacts of one step. The lists of chunks last longer, but can always be made again.
#[derive(Debug, Clone, PartialEq)]
pub struct NetContacts {
    visitors: usize,
    buffers: Scratch<Buffers>,
}

impl NetContacts {
    /// With room for so many `knots` and `chunks` round the first of the `visitors`.
    pub fn new(visitors: usize, knots: usize, chunks: usize) -> Self {
        let first = Watch {
            listed: Vec::with_capacity(chunks),
            ..Watch::default()
        };
        let mut contacts = Self {
            visitors,
            buffers: Scratch(Buffers {
                watches: vec![first],
                near: Vec::with_capacity(knots),
                contacts: Vec::with_capacity(2 * knots),
            }),
        };
        contacts.clear();
        contacts
    }

    /// A visitor has moved unwatched.
    pub fn forget(&mut self, visitor: usize) {
        self.buffers.watches[visitor].listed_within = 0.0;
    }

    /// Makes ready for a step.
    pub fn clear(&mut self) {
        let buffers = &mut *self.buffers;
        buffers.watches.resize_with(self.visitors, Watch::default);
        if !buffers.contacts.is_empty() {
            buffers.contacts.clear();
            (buffers.watches.iter_mut())
                .for_each(|watch| (watch.contacts, watch.toward) = (0..0, None));
        }
    }

    /// The strands that were found near a visitor.
    pub fn of(&self, visitor: usize) -> &[Contact] {
        &self.buffers.contacts[self.buffers.watches[visitor].contacts.clone()]
    }

    /// Their mean direction, if there are any.
    pub fn toward(&self, visitor: usize) -> Option<Vec3> {
        self.buffers.watches[visitor].toward
    }

    /// Finds the strands near a `visitor` that may `travel` so far in this step, when none is
    /// stretched by more than `strain`. True if there are any.
    pub fn find(
        &mut self,
        net: &Net,
        cloth: &Cloth,
        visitor: &Visitor,
        travel: f64,
        strain: f64,
    ) -> bool {
        let Buffers {
            watches,
            near,
            contacts,
        } = &mut *self.buffers;
        let Visitor { centre, radius, .. } = *visitor;
        let (watch, first) = (&mut watches[visitor.place], contacts.len());
        let reach = radius * (1.0 + WATCHED_GAP) + net.spec.twine.diameter / 2.0 + travel;
        let strand_length = if net.spec.twine.contact != NetContact::Knots {
            net.longest_strand * (1.1 + strain)
        } else {
            0.0
        };
        if watch.listed_within < reach + strand_length {
            watch.listed_within = reach + strand_length + LIST_MARGIN;
            run_kernel!(find_chunks(
                &net.weave,
                cloth,
                centre,
                watch.listed_within,
                &mut watch.listed
            ));
        }
        watch.listed_within -= travel;
        run_kernel!(find_near(
            &net.weave,
            cloth,
            &watch.listed,
            centre,
            reach + strand_length,
            near
        ));
        let (mut toward, mut nearness) = (Vec3::zeros(), 0.0);
        let mut consider = |ends: [usize; 2]| {
            let knots = ends.map(|knot| &net.weave.knots[knot]);
            let [from, to] = knots.map(|knot| knot.home + cloth.shift(knot.cell));
            let share = nearest_share(from, to, centre);
            let position = from.lerp(&to, share);
            // A strand that is tied along the ground or the frame leaves the ball to them.
            if (position - centre).norm_squared() >= reach * reach
                || knots[0].along & knots[1].along != 0
            {
                return;
            }
            let distance = (position - centre).norm().max(1e-9);
            toward += (position - centre) * ((reach - distance).powi(2) / distance);
            nearness += (reach - distance).powi(2);
            let weights = [(knots[0], 1.0 - share), (knots[1], share)]
                .map(|(knot, weight)| if knot.tied { 0.0 } else { weight });
            let cells = knots.map(|knot| knot.cell);
            let knot_velocities = cells.map(|cell| cloth.velocity(cell));
            contacts.push(Contact {
                cells,
                ends: [from, to],
                is_tied: knots.map(|knot| knot.tied),
                weights,
                masses: knots.map(|knot| knot.mass),
                position,
                knot_velocities,
                pressing: 0.0,
                rubbing: Vec3::zeros(),
            });
        };
        for cell in near.drain(..) {
            let [knot, first] = net.weave.firsts[cell].map(|index| index as usize);
            if net.spec.twine.contact == NetContact::Knots {
                consider([knot, knot]);
                continue;
            }
            net.weave.strands[first..]
                .iter()
                .take_while(|strand| strand.ends[0] == knot)
                .for_each(|strand| consider(strand.ends));
        }
        watch.contacts = first..contacts.len();
        watch.toward = (nearness > 0.0).then(|| toward / nearness);
        nearness > 0.0
    }

    /// Pushes ball and strands apart, after the net has moved for `dt`. Returns what the ball
    /// got and the energy that the net kept, or nothing if they did not touch.
    pub fn resolve(
        &mut self,
        net: &Net,
        cloth: &mut Cloth,
        ball: usize,
        mut proxy: Proxy,
        dt: f64,
    ) -> Option<(ProxyPush, f64)> {
        let (centre, centre_of_mass) = (proxy.centre(), proxy.motion.position);
        let normal_and_gap = |contact: &Contact, radius: f64| {
            let distance = (centre - contact.position).norm().max(1e-9);
            (
                (centre - contact.position) / distance,
                distance - radius - net.spec.twine.diameter / 2.0,
            )
        };
        // The cord that the net hangs from is held still here, where a real one gives way. A dent
        // would spring the ball back off it as off a post, so the ball meets it whole.
        let meets_cord = self
            .of(ball)
            .iter()
            .any(|contact| contact.weights == [0.0; 2]);
        if meets_cord || self.overlaps(ball, centre, (1.0 - BOTTOMING_OVERLAP) * proxy.radius) {
            proxy.dent = Dent::default();
        }
        let range = self.buffers.watches[ball].contacts.clone();
        let (contacts, mut work) = (&mut self.buffers.contacts[range], 0.0);
        for _ in 0..PASSES {
            let mut touched = false;
            for contact in &mut *contacts {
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
                let most = net.spec.twine.friction * pressing;
                let rubbing = coulomb(contact.rubbing, slip, mobility_along(slip, mobility), most);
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
            dent: proxy.dent,
            ..ProxyPush::default()
        };
        for contact in contacts.iter().filter(|contact| contact.pressing > 0.0) {
            let impulse =
                normal_and_gap(contact, proxy.radius).0 * contact.pressing + contact.rubbing;
            push.impulse += impulse;
            push.twist += (contact.position - centre_of_mass).cross(&impulse);
            work -= impulse
                .dot(&(contact.mix(contact.knot_velocities) + contact.velocity_in(cloth)))
                / 2.0;
        }
        let pressing: f64 = contacts.iter().map(|contact| contact.pressing).sum();
        push.load = pressing / dt;
        push.twist += proxy.twist_against_spin(net.spec.twine.rolling * pressing * proxy.radius);
        Some((push, work))
    }

    /// Whether any of the strands that were found is inside a `ball`.
    pub fn overlaps(&self, ball: usize, centre: Vec3, radius: f64) -> bool {
        self.of(ball)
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
