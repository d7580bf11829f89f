//! Builds a soft ball's masses and springs from its mesh.

use std::sync::Arc;

use super::wall::PerLane;
use super::{Framework, Skin, Wall};
use crate::mesh::{MAX_NODES, Mesh};
use crate::physics::ForcePlate;
use crate::physics::ball::{Gas, Lattice};
use crate::physics::error::{Error, Result, at_most, not_negative, positive};
use crate::physics::simd::eight::LANES;

/// The share of the stability limit that a shell's step takes.
const STEP_MARGIN: f64 = 0.92;
/// Near that limit, modes that nothing damps trade energy with the step itself. So a skin whose
/// fastest mode has less than this loss tangent takes a lower share, down to the second.
const DAMPED: f64 = 0.01;
const UNDAMPED_STEP_MARGIN: f64 = 0.6;
/// Pumping may stretch a spring by at most this share of its pumped length.
const MOST_PRESTRAIN: f64 = 0.5;
/// A valve's mass is spread over the nodes within this angle of it, rad: about one panel.
const VALVE_ANGLE: f64 = 0.35;
/// Nodes land one by one. A force is read over the time in which a wave crosses this many.
const READING_SPACINGS: f64 = 4.0;

/// What holds a soft ball out.
#[derive(Debug, Clone, PartialEq)]
pub(super) enum Build {
    Shell(Box<Wall>),
    Lattice(Lattice),
}

/// A spring between two nodes.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Spring {
    /// Its nodes.
    pub ends: [usize; 2],
    /// Before the ball is pumped, m.
    pub rest_length: f64,
}

/// The masses of one slot.
#[derive(Debug, Clone, Copy, PartialEq)]
#[repr(align(32))]
pub struct Slot {
    /// 1/kg
    pub inverse_mass: [f32; LANES],
    /// What each lane counts for in a sum over the ball, kg.
    pub counted_mass: [f32; LANES],
}

/// A ball of masses and springs.
#[derive(Debug, Clone, PartialEq)]
pub struct Soft {
    /// Its nodes and edges, at radius 1.
    pub framework: Arc<Framework>,
    /// Of each node, kg.
    pub masses: Vec<f64>,
    /// Of them all, kg.
    pub(super) mass: f64,
    pub(super) build: Build,
    pub(super) slots: Vec<Slot>,
    /// The nodes that carry a valve, each with its share of that.
    pub(super) valve: Vec<(usize, f64)>,
    /// Before it is pumped, m.
    pub(super) slack_radius: f64,
    /// Without the valve, kg/m².
    pub(crate) area_density: f64,
    /// The longest edge as pumped, m.
    pub(super) node_spacing: f64,
    /// The time constant with which its contacts' forces are read, s.
    pub(crate) reading_time: f64,
    /// What the springs and their damping allow, s.
    pub(crate) step: f64,
}

impl Soft {
    /// The `shell` ball: a wall of triangles round a gas.
    ///
    /// # Errors
    /// Refuses a quantity that means nothing, and a skin that is too soft for the pressure.
    pub fn shell(
        mesh: &Mesh,
        subdivisions: u32,
        mass: f64,
        radius: f64,
        skin: Skin,
        gas: Gas,
    ) -> Result<Self> {
        let count = Mesh::truncated_icosahedron().node_count(subdivisions);
        at_most("nodes", count, MAX_NODES)?;
        positive("a ball's mass and radius", &[mass, radius])?;
        skin.check(mass)?;
        gas.check()?;
        let framework = Framework::shell(mesh, subdivisions);
        let wall = Wall::new(&framework, radius, skin, gas);
        let area = framework.areas.iter().sum::<f64>() * radius * radius;
        let area_density = (mass - skin.valve_mass) / area;
        let rate = wall.top_rate_squared(&framework, area_density).sqrt();
        let ringing = (1.0 - wall.loss_tangent_at(rate) / DAMPED).max(0.0);
        let step = (STEP_MARGIN - ringing * (STEP_MARGIN - UNDAMPED_STEP_MARGIN)) * 2.0 / rate;
        let pumping = (wall.prestrain, skin.stiffness);
        let build = Build::Shell(Box::new(wall));
        let soft = Self::new(framework, build, [mass, skin.valve_mass], radius, pumping)?;
        let wave_speed = (skin.membrane_stiffness() / area_density).sqrt();
        Ok(Self {
            area_density,
            reading_time: (READING_SPACINGS * soft.node_spacing / wave_speed)
                .min(soft.reading_time),
            step,
            ..soft
        })
    }

    /// The `lattice` ball: a mass at each corner of the truncated icosahedron and a spring along
    /// each edge.
    ///
    /// # Errors
    /// Refuses springs that are too soft for the pressure.
    pub fn lattice(mass: f64, radius: f64, lattice: Lattice) -> Result<Self> {
        positive(
            "a ball's mass, radius and stiffness",
            &[mass, radius, lattice.stiffness],
        )?;
        not_negative(
            "a ball's damping and pressure",
            &[lattice.damping, lattice.pressure],
        )?;
        let framework = Framework::lattice();
        let step = lattice.stable_step(&framework, mass / framework.areas.len() as f64);
        let pumping = (lattice.prestrain(&framework, radius), lattice.stiffness);
        let build = Build::Lattice(lattice);
        let soft = Self::new(framework, build, [mass, 0.0], radius, pumping)?;
        Ok(Self { step, ..soft })
    }

    /// One with no step yet. Pumping gives it this `prestrain` at this `stiffness`.
    fn new(
        framework: Arc<Framework>,
        build: Build,
        [mass, valve_mass]: [f64; 2],
        radius: f64,
        (prestrain, stiffness): (f64, f64),
    ) -> Result<Self> {
        if prestrain.abs() > MOST_PRESTRAIN {
            let needed = (stiffness * prestrain.abs() / MOST_PRESTRAIN).ceil();
            return Err(Error::SkinTooSoft { needed });
        }
        let density = (mass - valve_mass) / framework.areas.iter().sum::<f64>();
        let mut masses = Vec::from_iter(framework.areas.iter().map(|area| area * density));
        let valve = if valve_mass > 0.0 {
            valve_shares(&framework)
        } else {
            Vec::new()
        };
        (valve.iter()).for_each(|&(node, share)| masses[node] += share * valve_mass);
        let layout = &framework.layout;
        let slot = |(nodes, &share): (&[usize; LANES], &f32)| Slot {
            inverse_mass: PerLane::of(|lane| 1.0 / masses[nodes[lane]]),
            counted_mass: PerLane::of(|lane| masses[nodes[lane]] * f64::from(share)),
        };
        let lengths = framework.edges.iter().map(|edge| edge.length);
        Ok(Self {
            slots: (layout.members.iter().zip(&layout.shares).map(slot)).collect(),
            slack_radius: radius * (1.0 - prestrain),
            area_density: mass / (4.0 * std::f64::consts::PI * radius * radius),
            node_spacing: radius * lengths.fold(0.0, f64::max),
            reading_time: ForcePlate::TIME_CONSTANT,
            step: 0.0,
            framework,
            masses,
            mass,
            build,
            valve,
        })
    }

    /// Its springs, in rising order of their ends.
    pub fn springs(&self) -> impl ExactSizeIterator<Item = Spring> {
        self.framework.edges.iter().map(|edge| Spring {
            ends: edge.ends,
            rest_length: edge.length * self.slack_radius,
        })
    }

    /// Its gas, unless it is a lattice.
    pub fn gas(&self) -> Option<&Gas> {
        self.wall().map(|wall| &wall.gas)
    }

    /// Its material, unless it is a lattice.
    pub fn skin(&self) -> Option<&Skin> {
        self.wall().map(|wall| &wall.skin)
    }

    pub(crate) fn is_halved(&self) -> bool {
        self.framework.layout.middle.is_some()
    }

    pub(crate) fn wall(&self) -> Option<&Wall> {
        match &self.build {
            Build::Shell(wall) => Some(wall),
            Build::Lattice(_) => None,
        }
    }
}

/// The nodes round +z, each with a share that falls to nothing at the rim of the valve's panel.
fn valve_shares(framework: &Framework) -> Vec<(usize, f64)> {
    let heights = || (framework.surface.nodes.iter()).map(|node| node.normalize().z);
    let rim = heights().fold(0.0, f64::max) * VALVE_ANGLE.cos();
    let weights = (heights().zip(&framework.areas)).map(|(height, area)| (height - rim) * area);
    let mut shares = Vec::from_iter(weights.enumerate().filter(|(_, weight)| *weight > 0.0));
    let sum: f64 = shares.iter().map(|(_, weight)| weight).sum();
    shares.iter_mut().for_each(|(_, weight)| *weight /= sum);
    shares
}
