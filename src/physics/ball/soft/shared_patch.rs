//! The patch that two skins share.
//!
//! On a solid, the gas holds a ball's patch flat. Between two balls it presses from both sides, and
//! a skin with no bending stiffness would crumple there on the scale of its mesh. So the patch may
//! shift, tilt and dish, and do nothing else: the nodes' speeds across it are replaced by the
//! least-squares fit of those four motions. That keeps momentum and angular momentum.

use nalgebra::{Matrix4, Vector4};

use super::meet::Skinned;
use crate::Vec3;
use crate::physics::Party;
use crate::physics::contact::{Contact, Side, Solver};

/// A node this near to another skin, m, lies on it.
pub const SHARED_GAP: f64 = 5e-4;

impl Skinned<'_> {
    /// Smooths the speeds that the `solver` has found for the nodes that lie on an `other` skin.
    pub fn smooth_patch(&self, solver: &mut Solver, other: &Skinned) {
        let (state, radius) = (self.state, self.model.ball.radius);
        let Some(across) = (other.state.motion.position - state.motion.position).try_normalize(0.0)
        else {
            return;
        };
        let right = across.cross(&Vec3::ith(across.iamin(), 1.0)).normalize();
        let up = across.cross(&right);
        let parties = [other.state.index, state.index].map(Party::Ball);
        let Solver {
            contacts,
            particles,
            ..
        } = solver;
        let lying = || {
            let is_shared =
                |contact: &&Contact| contact.key.parties == parties && contact.gap < SHARED_GAP;
            (contacts.iter().filter(is_shared)).filter_map(|contact| match contact.sides[1] {
                Side::Particles([(node, _), ..]) => Some(node),
                Side::Body { .. } => None,
            })
        };
        let motions = |node: usize| {
            let offset = state.nodes.offset(self.model.soft, node) / radius;
            let (x, y) = (offset.dot(&right), offset.dot(&up));
            Vector4::new(1.0, x, y, x * x + y * y)
        };
        let (mut inertia, mut momentum) = (Matrix4::zeros(), Vector4::zeros());
        for node in lying()
            .map(|place| &particles[place])
            .filter(|node| node.change != Vec3::zeros())
        {
            let weighted = motions(node.index) / node.inverse_mass;
            inertia += weighted * motions(node.index).transpose();
            momentum += weighted * node.velocity.dot(&across);
        }
        // With too few nodes, or all on one circle, the fit would have many answers.
        inertia += Matrix4::identity() * (1e-10 * inertia[0]);
        let Some(fit) = inertia.cholesky().map(|factors| factors.solve(&momentum)) else {
            return;
        };
        for place in lying() {
            let node = &mut particles[place];
            if node.change != Vec3::zeros() {
                let change = across * (fit.dot(&motions(node.index)) - node.velocity.dot(&across));
                node.velocity += change;
                node.change += change;
            }
        }
    }
}
