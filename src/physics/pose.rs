//! Where everything in a [`State`] is, for pictures and exports.

use nalgebra::UnitQuaternion;

use super::ball::event_driven::Regime;
use super::solid::{Movable, SolidState};
use super::state::BallState;
use super::{Model, State};
use crate::Vec3;
use crate::mesh::Surface;

/// A copy of where everything is at one moment.
#[derive(Debug, Clone, PartialEq)]
pub struct Pose {
    /// In the order of the list.
    pub balls: Vec<BallPose>,
    /// Those that are driven or free, in the order of the list.
    pub solids: Vec<SolidPose>,
    /// Net after net, each in the order of [`Net::knots`](super::net::Net::knots).
    pub knots: Vec<Vec3>,
}

/// Where a ball is.
#[derive(Debug, Clone, PartialEq)]
pub struct BallPose {
    /// Of its centre, m.
    pub position: Vec3,
    /// How it has turned, if it keeps its shape.
    pub orientation: Option<UnitQuaternion<f64>>,
    /// A soft ball's, in the order of its surface.
    pub nodes: Vec<Vec3>,
    /// The centre of the sphere that a net meets, which is set back by a soft ball's dent.
    pub proxy: Vec3,
    /// A sink has taken it.
    pub is_sunk: bool,
}

/// Where a movable solid is.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct SolidPose {
    /// Its place in the list of all solids.
    pub solid: usize,
    /// Of its centre, m.
    pub position: Vec3,
    /// How its axes are turned.
    pub orientation: UnitQuaternion<f64>,
    /// It meets nothing any more.
    pub is_withdrawn: bool,
}

impl Pose {
    /// Of all the balls.
    pub fn node_count(&self) -> usize {
        self.balls.iter().map(|ball| ball.nodes.len()).sum()
    }
}

impl Model {
    /// Where everything in `state` is.
    pub fn pose(&self, state: &State) -> Pose {
        let solid = |(movable, solid): (&Movable, &SolidState)| SolidPose {
            solid: movable.index,
            position: solid.motion.position,
            orientation: solid.orientation,
            is_withdrawn: solid.is_withdrawn,
        };
        Pose {
            balls: (0..self.balls.len())
                .map(|ball| self.ball_pose(state, ball))
                .collect(),
            solids: (self.solids.movable.iter().zip(&state.solids).map(solid)).collect(),
            knots: (self.nets.iter().zip(&state.nets))
                .flat_map(|(net, state)| net.knot_positions(state))
                .collect(),
        }
    }

    /// The surface of the `ball` at this place in the list, and where its nodes are. A rigid sphere
    /// gets the round football's.
    pub fn skin(&self, pose: &Pose, ball: usize) -> (&Surface, Vec<Vec3>) {
        let (pose, ball) = (&pose.balls[ball], &self.balls[ball].ball);
        if let Some(soft) = ball.soft() {
            return (&soft.framework.surface, pose.nodes.clone());
        }
        let surface = ball.surface().unwrap_or_else(|| Surface::sphere(1));
        let turn = pose.orientation.unwrap_or_default();
        let placed = |node| pose.position + turn * node * ball.radius;
        (surface, surface.nodes.iter().map(placed).collect())
    }

    /// For each node of that `ball`, the mean stretch of its springs over their rest lengths.
    pub fn strains(&self, pose: &Pose, ball: usize) -> Vec<f64> {
        let nodes = &pose.balls[ball].nodes;
        let mut strains = vec![0.0; nodes.len()];
        if let Some(soft) = self.balls[ball].ball.soft() {
            for spring in soft.springs() {
                let [a, b] = spring.ends;
                let strain = (nodes[a] - nodes[b]).norm() / spring.rest_length - 1.0;
                [a, b].into_iter().for_each(|node| {
                    strains[node] += strain / soft.framework.rings[node].len() as f64
                });
            }
        }
        strains
    }

    /// The ends of every strand, net after net, as places among [`Pose::knots`].
    pub fn strands(&self) -> impl Iterator<Item = [usize; 2]> {
        let firsts = self.nets.iter().scan(0, |knots, net| {
            Some(std::mem::replace(knots, *knots + net.knots().len()))
        });
        (self.nets.iter().zip(firsts)).flat_map(|(net, first)| {
            net.strands()
                .iter()
                .map(move |strand| strand.ends.map(|end| first + end))
        })
    }

    /// The tension of each of those, N.
    pub fn tensions(&self, state: &State) -> Vec<f64> {
        (self.nets.iter().zip(&state.nets))
            .flat_map(|(net, state)| net.tensions(state))
            .collect()
    }

    fn ball_pose(&self, state: &State, ball: usize) -> BallPose {
        let position = state.ball(ball).position;
        match state.ball_state(ball) {
            BallState::Soft(soft) => {
                let pushed: Vec3 = state.nets.iter().map(|net| net.force_on(ball)).sum();
                let proxy = |toward| self.soft(soft).proxy(soft, toward).centre();
                BallPose {
                    position,
                    orientation: None,
                    nodes: self.soft(soft).soft.node_positions(soft).collect(),
                    proxy: (-pushed).try_normalize(1.0).map_or(position, proxy),
                    is_sunk: soft.is_sunk,
                }
            }
            BallState::Whole(member) => BallPose {
                position,
                orientation: Some(member.orientation),
                nodes: Vec::new(),
                proxy: position,
                is_sunk: member.regime == Regime::Sunk,
            },
        }
    }
}
