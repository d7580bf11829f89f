//! Pumps a soft ball up and launches it.

use nalgebra::UnitQuaternion;

use super::model::Build;
use super::nodes::{Thrust, kick, respin, turn};
use super::skin::Relaxation;
use super::springs::spring_forces;
use super::{Charge, Nodes, SoftBall, SoftState};
use crate::Vec3;
use crate::physics::motion::last_share;
use crate::physics::simd::run_kernel;
use crate::physics::{Gas, Motion};

/// A ball has settled once its nodes swing more slowly than this, m/s RMS, or after so many steps.
const SETTLED_SPEED: f64 = 1e-3;
const MOST_SETTLING_STEPS: usize = 4000;

/// A ball at rest, before it is turned.
pub struct Pumped {
    nodes: Nodes,
    /// Of its centre of mass from the middle of its mesh, m.
    centre: Vec3,
    /// With all of its gas, m³.
    round_volume: f64,
    volume: f64,
}

impl SoftBall<'_> {
    /// The ball at `index`, with the middle of its `pumped` shape at the position of the `launch`.
    pub fn start(
        &self,
        index: usize,
        pumped: &Pumped,
        launch: Motion,
        orientation: UnitQuaternion<f64>,
    ) -> SoftState {
        let (charge, pressure) = match &self.soft.build {
            Build::Shell(wall) => {
                let charge = wall.gas.charge(pumped.round_volume);
                (charge, wall.gas.gauge(charge, pumped.volume))
            }
            Build::Lattice(lattice) => (Charge::default(), lattice.pressure),
        };
        let mut nodes = pumped.nodes.clone();
        nodes.make_room(self.soft);
        run_kernel!(turn(&mut nodes, orientation));
        run_kernel!(respin(&mut nodes, 0.0, launch.spin));
        let mut state = SoftState {
            index,
            is_sunk: false,
            stride: Default::default(),
            motion: launch,
            nodes,
            moments: Default::default(),
            charge,
            round_volume: pumped.round_volume,
            volume: pumped.volume,
            pressure,
            touches: Default::default(),
            folds: Default::default(),
            sleep: None,
            calm: Default::default(),
            dented_until: f64::NEG_INFINITY,
        };
        self.recentre(&mut state);
        state.motion = Motion {
            position: launch.position + orientation * pumped.centre,
            ..launch
        };
        state
    }

    /// An even, full shell is at rest as its framework lies. Any other ball has to settle.
    pub fn pumped(&self) -> Pumped {
        let (soft, radius) = (self.soft, self.ball.radius);
        let surface = &soft.framework.surface;
        let mut points = Vec::from_iter(surface.nodes.iter().map(|node| node * radius));
        let mut round_volume = soft.framework.volume * radius.powi(3);
        let fill = soft.gas().map_or(1.0, |gas| gas.fill);
        if fill < 1.0 {
            points = self.dimpled(&points, fill * round_volume);
        }
        let mut nodes = Nodes::new(soft, |node| points[node]);
        let has_plain_seams = soft.skin().is_some_and(|skin| skin.seam_stiffness == 1.0);
        let (mut centre, mut volume) = (Vec3::zeros(), round_volume);
        if fill < 1.0 || !has_plain_seams {
            centre = self.settle(&mut nodes, round_volume);
            volume = surface.volume(&nodes.offsets(soft));
        } else if !soft.valve.is_empty() {
            centre = nodes.recentre(soft).0;
        }
        if fill >= 1.0 {
            round_volume = volume;
        }
        Pumped {
            nodes,
            centre,
            round_volume,
            volume,
        }
    }

    /// The `points` with their top turned inward, as far as leaves this `volume`. If the skin cannot
    /// hold that dimple, it springs out again as the ball settles.
    fn dimpled(&self, points: &[Vec3], volume: f64) -> Vec<Vec3> {
        let top = points.iter().map(|point| point.z).fold(0.0, f64::max);
        let turned_in = |depth: f64| {
            let rim = top * (1.0 - depth);
            let mirrored = |point: &Vec3| point.xy().push(point.z.min(2.0 * rim - point.z));
            Vec::from_iter(points.iter().map(mirrored))
        };
        let surface = &self.soft.framework.surface;
        turned_in(last_share(|depth| {
            surface.volume(&turned_in(depth)) > volume
        }))
    }

    /// Dynamic relaxation with kinetic damping: the nodes swing freely, and are stopped whenever their
    /// energy has peaked. Returns how far that moves their mean.
    fn settle(&self, nodes: &mut Nodes, round_volume: f64) -> Vec3 {
        let (soft, mass) = (self.soft, self.ball.mass);
        let step = |gas: &Gas| self.step_at(gas.pressure, gas.fill * round_volume);
        let dt = soft.gas().map_or(soft.step, step);
        let (mut centre, mut peak, mut swing) = (Vec3::zeros(), 0.0, 0);
        for _ in 0..MOST_SETTLING_STEPS {
            nodes.drift_to_middle(soft, dt);
            match &soft.build {
                Build::Shell(wall) => {
                    let (gas, skin) = (&wall.gas, wall.strain(soft, nodes, Relaxation::COMPLETE));
                    // A pump holds the pressure, and a flat ball only its gas.
                    let pressure = if gas.fill < 1.0 {
                        gas.gauge(gas.charge(round_volume), skin.volume)
                    } else {
                        gas.pressure
                    };
                    wall.kick(soft, nodes, pressure, Thrust::lasting(dt));
                }
                Build::Lattice(lattice) => {
                    run_kernel!(spring_forces((soft, lattice), nodes, Vec3::zeros()));
                    let shares = &soft.framework.layout.shares;
                    lattice.inflate(nodes, shares, self.ball.radius, soft.masses.len());
                    run_kernel!(kick(soft, nodes, Thrust::lasting(dt)));
                }
            }
            let (_, (shift, _, moments), _) = nodes.drift(soft, (&[], Vec3::zeros()), dt, None);
            centre += shift;
            swing += 1;
            if moments.kinetic_energy > peak {
                peak = moments.kinetic_energy;
                continue;
            }
            // A short swing is that of a fast mode, and says nothing of the slow ones.
            if peak == 0.0 || (swing > 8 && peak < 0.5 * mass * SETTLED_SPEED * SETTLED_SPEED) {
                break;
            }
            run_kernel!(respin(nodes, 0.0, Vec3::zeros()));
            (peak, swing) = (0.0, 0);
        }
        centre
    }
}
