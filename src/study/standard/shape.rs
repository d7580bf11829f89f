//! The size and shape of a pumped ball.

use crate::{Result, Scene, Vec3};

/// A ball's nodes, from the centre of the volume that they enclose.
pub struct Shape {
    nodes: Vec<Vec3>,
    centre_of_mass: Vec3,
}

impl Shape {
    pub fn as_pumped(scene: &Scene) -> Result<Self> {
        let model = scene.settings().to_model()?;
        let state = model.start()?;
        let (surface, nodes) = model.skin(&model.pose(&state), 0);
        let nodes = Vec::from_iter(nodes.iter().map(|node| node - state.motion().position));
        let cone_moment = |&[a, b, c]: &[usize; 3]| {
            let volume = nodes[a].dot(&nodes[b].cross(&nodes[c])) / 6.0;
            (nodes[a] + nodes[b] + nodes[c]) / 4.0 * volume
        };
        let moment: Vec3 = surface.triangles.iter().map(cone_moment).sum();
        let centre = moment / surface.volume(&nodes);
        Ok(Self {
            nodes: nodes.iter().map(|node| node - centre).collect(),
            centre_of_mass: -centre,
        })
    }

    fn radii(&self) -> impl Iterator<Item = f64> {
        self.nodes.iter().map(Vec3::norm)
    }

    pub fn mean_radius(&self) -> f64 {
        self.radii().sum::<f64>() / self.nodes.len() as f64
    }

    pub fn sphericity(&self) -> f64 {
        let spread = self.radii().fold(0.0, f64::max) - self.radii().fold(f64::MAX, f64::min);
        spread / self.mean_radius()
    }

    /// How far off centre its mass is, m.
    pub fn imbalance(&self) -> f64 {
        self.centre_of_mass.norm()
    }
}
