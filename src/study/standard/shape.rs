//! The size and shape of a pumped ball.

use std::f64::consts::PI;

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

    /// The direction of the farthest node.
    fn axis(&self) -> Vec3 {
        let farthest = (self.nodes.iter()).max_by(|a, b| a.norm().total_cmp(&b.norm()));
        farthest.map_or(Vec3::z(), Vec3::normalize)
    }

    fn width(&self, direction: Vec3) -> f64 {
        let along = || self.nodes.iter().map(|node| node.dot(&direction));
        along().fold(0.0, f64::max) - along().fold(0.0, f64::min)
    }

    pub fn length(&self) -> f64 {
        self.width(self.axis())
    }

    /// Across its axis and along it. A convex outline's length is π times its mean width (Cauchy).
    pub fn girths(&self) -> [f64; 2] {
        const WIDTHS: u32 = 90;
        let axis = self.axis();
        let across = axis.cross(&Vec3::ith(axis.iamin(), 1.0)).normalize();
        [axis.cross(&across), axis].map(|other| {
            let angles = (0..WIDTHS).map(|step| PI * f64::from(step) / f64::from(WIDTHS));
            let widths = angles.map(|angle| self.width(across * angle.cos() + other * angle.sin()));
            PI * widths.sum::<f64>() / f64::from(WIDTHS)
        })
    }

    /// How far off centre its mass is, m.
    pub fn imbalance(&self) -> f64 {
        self.centre_of_mass.norm()
    }
}
