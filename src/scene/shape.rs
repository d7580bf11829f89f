//! A ball's shape, from its preset or its mesh.

use std::sync::Arc;

use super::build::orientation;
use super::{BallModel, BallSettings, Settings};
use crate::Vec3;
use crate::mesh::{Mesh, Outline, Surface};

/// A rigid oval ball is drawn with a surface of so many subdivisions.
const DRAWN_SUBDIVISIONS: u32 = 1;

impl BallSettings {
    /// The mesh that gives it its shape. For every round ball that is the truncated icosahedron.
    pub fn panels(&self) -> &Mesh {
        (self.outline()).map_or(Mesh::truncated_icosahedron(), |(mesh, _)| mesh)
    }

    /// Its surface at a radius of 1, unless it is round.
    pub(super) fn oval(&self) -> Option<Arc<Surface>> {
        let subdivisions = match self.model {
            BallModel::Shell => self.subdivisions,
            _ => DRAWN_SUBDIVISIONS,
        };
        Some(self.outline()?.1.surface(subdivisions))
    }

    fn outline(&self) -> Option<(&Mesh, Arc<Outline>)> {
        let mesh = (self.mesh.as_deref().or_else(|| self.preset.shape()))
            .filter(|_| matches!(self.model, BallModel::Shell | BallModel::Rigid))?;
        let outline = Outline::of(mesh).ok().filter(|it| !it.is_round())?;
        Some((mesh, outline))
    }
}

impl Settings {
    /// How far the launched ball's underside is below its centre at the start, m.
    pub fn underside_depth(&self) -> f64 {
        let depth = |surface: Arc<Surface>| {
            let down = orientation(self.launch.orientation_deg).inverse() * -Vec3::z();
            let nodes = surface.nodes.iter().map(|node| node.dot(&down));
            match surface
                .spheroid
                .filter(|_| self.ball.model == BallModel::Rigid)
            {
                Some(spheroid) => spheroid.extent(down),
                None => nodes.fold(0.0, f64::max),
            }
        };
        self.ball.radius * self.ball.oval().map_or(1.0, depth)
    }
}
