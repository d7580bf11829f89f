//! The solids that an export draws by their own shapes.

use std::collections::HashMap;

use crate::Vec3;
use crate::physics::{Shape, SolidId};
use crate::sport::Arena;

/// A solid's triangles, from its centre along its own axes.
pub struct Figure {
    pub solid: SolidId,
    /// Its index in the scene's `solids`; `None` for the foot or the head.
    pub item: Option<usize>,
    /// A point and its normal.
    pub vertices: Vec<[Vec3; 2]>,
    pub triangles: Vec<[usize; 3]>,
}

impl Figure {
    /// Of the striker, and of the scene's own solids.
    pub fn of_each(model: &Arena) -> Vec<Self> {
        let own = (model.own_solids().enumerate()).map(|(item, solid)| (Some(item), solid));
        (model.striker().map(|solid| (None, solid)).into_iter())
            .chain(own)
            .map(|(item, solid)| Self::new(solid, item, &model.solids()[solid.0].shape))
            .collect()
    }

    fn new(solid: SolidId, item: Option<usize>, shape: &Shape) -> Self {
        let (mut vertices, mut known) = (Vec::new(), HashMap::new());
        let mut index_of = |vertex: [Vec3; 2]| {
            let bits = vertex.map(|vector| vector.map(f64::to_bits));
            *known.entry(bits).or_insert_with(|| {
                vertices.push(vertex);
                vertices.len() - 1
            })
        };
        let facets = shape.facets().into_iter();
        let triangles = facets.map(|facet| facet.map(&mut index_of)).collect();
        Self {
            solid,
            item,
            vertices,
            triangles,
        }
    }
}
