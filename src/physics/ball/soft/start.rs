//! Pumps a soft ball up and launches it.

use nalgebra::UnitQuaternion;

use super::model::Filling;
use super::nodes::{drift, kick, respin, skin_forces};
use super::{Charge, Nodes, SoftBall, SoftState};
use crate::Vec3;
use crate::physics::Motion;
use crate::physics::simd::run_kernel;

/// Settling lasts this many time constants of the slowest mode.
const SETTLING_TIME_CONSTANTS: f64 = 8.0;
/// Near zero pressure that would be long, and there is next to nothing to settle.
const MOST_SETTLING_STEPS: f64 = 3000.0;

impl super::Soft {
    /// How many steps a ball of `radius` takes to settle at `pressure`, and the share of its
    /// velocities that each keeps.
    pub(crate) fn settling(&self, pressure: f64, radius: f64) -> (usize, f64) {
        // A sphere under tension pr/2 wobbles at about this rate; here in rad a step.
        let slowest = (2.0 * pressure / (self.area_density * radius)).sqrt() * self.step;
        let steps = if pressure > 0.0 {
            (SETTLING_TIME_CONSTANTS / slowest).min(MOST_SETTLING_STEPS)
        } else {
            0.0
        };
        (steps as usize, 1.0 / (1.0 + 2.0 * slowest))
    }
}

impl SoftBall<'_> {
    /// The ball at `index`, from its `pumped` shape.
    pub fn start(
        &self,
        index: usize,
        pumped: &[Vec3],
        launch: Motion,
        orientation: UnitQuaternion<f64>,
    ) -> SoftState {
        let soft = self.soft;
        let round_volume = soft.framework.surface.volume(pumped);
        let (charge, pressure, fill) = match &soft.filling {
            Filling::Gas(gas) => (gas.charge(round_volume), gas.pressure, gas.fill),
            Filling::Lattice(lattice) => (Charge::default(), lattice.pressure, 1.0),
        };
        // An underfilled ball starts evenly wrinkled round its gas.
        let mut nodes = Nodes::new(soft, |node| orientation * pumped[node] * fill.cbrt());
        run_kernel!(respin(&mut nodes, 0.0, launch.spin));
        let mut state = SoftState {
            index,
            is_sunk: false,
            stride: Default::default(),
            motion: launch,
            nodes,
            moments: Default::default(),
            charge,
            round_volume,
            volume: round_volume * fill,
            pressure,
            touches: Default::default(),
            is_sliding: false,
        };
        self.recentre(&mut state);
        state.motion = launch;
        state
    }

    /// The rest lengths balance the pressure over the ball as a whole. What is left at each
    /// node, a small share of a millimetre on a round mesh, is damped out here.
    pub fn pumped_shape(&self) -> Vec<Vec3> {
        let (soft, radius) = (self.soft, self.ball.radius);
        let count = soft.framework.surface.nodes.len();
        let mut nodes = Nodes::new(soft, |node| soft.framework.surface.nodes[node] * radius);
        let (pressure, held) = match &soft.filling {
            Filling::Gas(gas) => (gas.pressure, gas.pressure),
            Filling::Lattice(lattice) => (lattice.pressure, 0.0),
        };
        let (steps, kept) = soft.settling(pressure, radius);
        let dt = soft.step;
        for _ in 0..steps {
            run_kernel!(skin_forces(soft, &mut nodes, Vec3::zeros(), 1.0, dt));
            if let Filling::Lattice(lattice) = &soft.filling {
                lattice.inflate(&mut nodes, &soft.framework.layout.shares, radius, count);
            }
            run_kernel!(kick(soft, &mut nodes, held, Vec3::zeros(), dt));
            run_kernel!(respin(&mut nodes, kept, Vec3::zeros()));
            run_kernel!(drift(soft, &mut nodes, dt));
        }
        (0..count).map(|node| nodes.offset(soft, node)).collect()
    }
}
