//! A free shell's natural modes.

use nalgebra::DMatrix;

use super::specimen::{Failure, Specimen};
use super::stiffness::stiffness;
use super::subspace::{Operator, Subspace, orthonormal};
use crate::Vec3;
use crate::physics::ball::gas::GAMMA;

/// It is done once a round changes no wanted eigenvalue by more than this share.
const CONVERGED: f64 = 2e-4;
const MOST_ROUNDS: usize = 100;

/// One way in which a ball rings.
#[derive(Debug, Clone, PartialEq)]
pub struct Mode {
    /// Hz
    pub frequency: f64,
    /// How each node moves, with the greatest shift as 1.
    pub shape: Vec<Vec3>,
}

impl Specimen {
    /// The most modes that can be asked for: higher ones would belong to the mesh.
    pub fn most_modes(&self) -> usize {
        self.shape.len() / 2
    }

    /// The `count` lowest, from the lasting stiffness and adiabatic gas, without the six rigid motions.
    /// It gives up before any round unless it `goes_on`.
    ///
    /// # Errors
    /// A shape that buckles, and a search that does not end.
    pub fn modes(&self, count: usize, goes_on: impl Fn() -> bool) -> Result<Vec<Mode>, Failure> {
        // With shifts scaled by the roots of the masses, the problem is a plain symmetric one.
        let roots = Vec::from_iter(self.soft.masses.iter().map(|mass| mass.sqrt()));
        let (operator, count) = (self.operator(&roots), count.min(self.most_modes()));
        let rigid = orthonormal(&self.rigid_motions(&roots)).ok_or(Failure::Unstable)?;
        let mut found = Subspace::new(&operator, &rigid, count).ok_or(Failure::Unsettled)?;
        for _ in (0..MOST_ROUNDS).take_while(|_| goes_on()) {
            let next = found.refined(&operator, &rigid);
            let next = (next.filter(|next| next.values[0] > 0.0)).ok_or(Failure::Unstable)?;
            let is_steady =
                |mode: usize| (found.values[mode] / next.values[mode] - 1.0).abs() < CONVERGED;
            if (0..count).all(is_steady) {
                return Ok((0..count).map(|it| mode(&next, it, &roots)).collect());
            }
            found = next;
        }
        Err(Failure::Unsettled)
    }

    fn operator(&self, roots: &[f64]) -> Operator {
        let mut rows = stiffness(self);
        for (row, root) in rows.iter_mut().zip(roots) {
            row.iter_mut()
                .for_each(|(other, block)| *block /= root * roots[*other]);
        }
        // The gas resists any change of volume, and so couples every node to every other.
        let (volume, areas) = self.volume_and_areas();
        let gas = (GAMMA * (self.pressure + self.outside_pressure) / volume).sqrt();
        let pushes = areas
            .iter()
            .zip(roots)
            .map(|(area, root)| area * gas / *root);
        Operator::new(&rows, pushes.collect())
    }

    /// Three shifts and three turns, as columns.
    fn rigid_motions(&self, roots: &[f64]) -> DMatrix<f64> {
        DMatrix::from_fn(3 * roots.len(), 6, |row, motion| {
            let (node, axis) = (row / 3, Vec3::ith(motion % 3, 1.0));
            let shift = match motion {
                0..3 => axis,
                _ => axis.cross(&self.shape[node]),
            };
            shift[row % 3] * roots[node]
        })
    }
}

fn mode(found: &Subspace, index: usize, roots: &[f64]) -> Mode {
    let shift =
        |(node, root): (usize, &f64)| found.vectors.fixed_view::<3, 1>(3 * node, index) / *root;
    let shape = Vec::from_iter(roots.iter().enumerate().map(shift));
    let greatest = shape.iter().map(Vec3::norm).fold(0.0, f64::max);
    Mode {
        frequency: found.values[index].sqrt() / std::f64::consts::TAU,
        shape: shape.iter().map(|shift| shift / greatest).collect(),
    }
}
