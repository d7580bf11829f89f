//! A pumped shell at rest, and its forces once all relaxation is over: what the squeeze and the
//! modes start from.

use super::{Nodes, Soft};
use crate::Vec3;

/// Why a test of a [`Specimen`] has no result.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each has its message")]
pub enum Failure {
    #[error("the ball's shape is not stable, so it buckles and does not ring")]
    Unstable,
    #[error("the two sides of the skin meet")]
    SidesMeet,
    #[error("the skin does not settle")]
    Unsettled,
}

/// A sealed shell that nothing touches.
#[derive(Debug, Clone)]
pub struct Specimen {
    pub(super) soft: Soft,
    /// Each node, from the centre of mass, m.
    pub(super) shape: Vec<Vec3>,
    /// Gauge, Pa.
    pub(super) pressure: f64,
    /// Of the atmosphere, Pa.
    pub(super) outside_pressure: f64,
}

impl Specimen {
    /// A shell whose nodes are at rest at `shape`, from its centre of mass, under a gauge `pressure`.
    /// `None` for a lattice.
    pub fn new(soft: &Soft, shape: Vec<Vec3>, pressure: f64) -> Option<Self> {
        Some(Self {
            outside_pressure: soft.gas()?.outside.pressure,
            soft: soft.clone(),
            shape,
            pressure,
        })
    }

    /// Each node, from the centre of mass, m.
    pub fn shape(&self) -> &[Vec3] {
        &self.shape
    }

    /// Anticlockwise as seen from outside.
    pub fn triangles(&self) -> &[[usize; 3]] {
        &self.soft.framework.surface.triangles
    }

    pub(super) fn nodes(&self) -> Nodes {
        Nodes::new(&self.soft, |node| self.shape[node])
    }

    /// The mean distance between neighbours, m.
    pub(super) fn spacing(&self) -> f64 {
        let side = |&[a, b, _]: &[usize; 3]| (self.shape[a] - self.shape[b]).norm();
        self.triangles().iter().map(side).sum::<f64>() / self.triangles().len() as f64
    }

    /// The force on each node when they are at `place(node)`, and the pressure is as it was.
    pub(super) fn forces(&self, place: impl Fn(usize) -> Vec3) -> Vec<Vec3> {
        (self.soft).forces_under(place, |_| self.pressure)
    }

    /// The volume, m³, and its gradient at each node, m².
    pub(super) fn volume_and_areas(&self) -> (f64, Vec<Vec3>) {
        let (framework, shape) = (&self.soft.framework, &self.shape);
        (
            framework.surface.volume(shape),
            framework.area_vectors(shape),
        )
    }
}

/// A fixed vector for each `index`, with parts from −1 to 1 and no pattern that a mesh could share.
pub(super) fn scattered(index: usize) -> Vec3 {
    use rand::{RngExt, SeedableRng};
    let mut random = rand::rngs::Xoshiro256PlusPlus::seed_from_u64(index as u64);
    Vec3::from_fn(|_, _| random.random_range(-1.0..1.0))
}
