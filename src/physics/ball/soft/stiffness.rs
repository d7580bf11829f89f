//! A shell's stiffness matrix, by differences of its own forces, so that the law has no second copy.

use nalgebra::Matrix3;

use super::specimen::Specimen;
use crate::Vec3;

/// A node's force depends on the nodes up to this many edges away: bending reaches past its neighbours.
const REACH: usize = 2;
/// Of the spacing. Forces are `f32`, so it is large, and the differences are of fourth order.
const NUDGE: f64 = 0.03;
/// Each multiple of the nudge, and its weight in the derivative.
const STENCIL: [[f64; 2]; 4] = [
    [-2.0, 1.0 / 12.0],
    [-1.0, -2.0 / 3.0],
    [1.0, 2.0 / 3.0],
    [2.0, -1.0 / 12.0],
];

/// For each node, the nodes that it is coupled to, in rising order, each with its block.
pub type Rows = Vec<Vec<(usize, Matrix3<f64>)>>;

/// The nodes up to `reach` edges from `node`, in rising order.
fn neighbourhood(rings: &[Vec<usize>], node: usize, reach: usize) -> Vec<usize> {
    let mut nodes = vec![node];
    for _ in 0..reach {
        let next = Vec::from_iter(nodes.iter().flat_map(|&node| &rings[node]).copied());
        nodes.extend(next);
        nodes.sort_unstable();
        nodes.dedup();
    }
    nodes
}

/// A colour for each node, such that no force depends on two of one colour (Curtis, Powell & Reid 1974).
fn colours(rings: &[Vec<usize>]) -> Vec<usize> {
    let mut colours: Vec<usize> = Vec::with_capacity(rings.len());
    for node in 0..rings.len() {
        let near = neighbourhood(rings, node, 2 * REACH);
        let taken = Vec::from_iter(near.iter().filter_map(|&it| colours.get(it)).copied());
        let free = (0..=taken.len()).find(|colour| !taken.contains(colour));
        colours.push(free.unwrap_or_default());
    }
    colours
}

/// Minus the gradient of the lasting forces at constant pressure, N/m. It holds the prestress.
pub fn stiffness(specimen: &Specimen) -> Rows {
    let (rings, nudge) = (&specimen.soft.framework.rings, NUDGE * specimen.spacing());
    let colours = colours(rings);
    let empty_row = |node| {
        let near = neighbourhood(rings, node, REACH).into_iter();
        Vec::from_iter(near.map(|other| (other, Matrix3::zeros())))
    };
    let mut rows = Rows::from_iter((0..rings.len()).map(empty_row));
    for colour in 0..=colours.iter().copied().max().unwrap_or_default() {
        for axis in 0..3 {
            let mut slopes = vec![Vec3::zeros(); rows.len()];
            for [multiple, weight] in STENCIL {
                let shift = Vec3::ith(axis, multiple * nudge);
                let place =
                    |node| specimen.shape[node] + shift * f64::from(colours[node] == colour);
                for (slope, force) in slopes.iter_mut().zip(specimen.forces(place)) {
                    *slope -= force * (weight / nudge);
                }
            }
            for (row, slope) in rows.iter_mut().zip(&slopes) {
                if let Some((_, block)) = row.iter_mut().find(|(it, _)| colours[*it] == colour) {
                    block.set_column(axis, slope);
                }
            }
        }
    }
    mended(&rows)
}

/// Takes out the rounding that would make the matrix unsymmetric, or tie the ball to its place.
fn mended(rows: &Rows) -> Rows {
    let mend = |(node, row): (usize, &Vec<(usize, Matrix3<f64>)>)| {
        let mean = |&(other, block): &(usize, Matrix3<f64>)| {
            let (_, mirror) = rows[other][rows[other].partition_point(|(it, _)| *it < node)];
            (other, (block + mirror.transpose()) / 2.0)
        };
        let mut row = Vec::from_iter(row.iter().map(mean));
        let sum: Matrix3<f64> = row.iter().map(|(_, block)| block).sum();
        let own = row.partition_point(|(it, _)| *it < node);
        row[own].1 -= sum.symmetric_part();
        row
    };
    rows.iter().enumerate().map(mend).collect()
}
