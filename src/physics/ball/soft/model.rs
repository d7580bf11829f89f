//! Builds a soft ball's masses and springs from its mesh.

use std::f64::consts::PI;
use std::sync::Arc;

use super::framework::{Edge, Framework};
use crate::Vec3;
use crate::mesh::{MAX_NODES, Mesh};
use crate::physics::ball::{Gas, Lattice};
use crate::physics::error::{Error, Result, at_most, not_negative, positive};
use crate::physics::simd::eight::LANES;

/// The share of the stability limit that the step takes.
const STEP_MARGIN: f64 = 0.9;
/// A skin with no damping keeps its fastest modes ringing, and near the limit their energy is
/// wrong by several per cent. It takes this share, rising to the other as its damping time
/// reaches `DAMPED` of a step.
const UNDAMPED_STEP_MARGIN: f64 = 0.25;
const DAMPED: f64 = 0.01;
/// Pumping may stretch a spring by at most this share of its pumped length.
const MOST_PRESTRAIN: f64 = 0.5;

/// The material of a soft ball.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Skin {
    /// N/m: of the membrane for a shell, of each spring for a lattice.
    pub stiffness: f64,
    /// N·s/m, of the same. It resists differences in velocity between neighbours, in any
    /// direction, other than the ball's turning as a whole.
    pub damping: f64,
}

#[derive(Debug, Clone, PartialEq)]
pub(super) enum Filling {
    Gas(Gas),
    Lattice(Lattice),
}

/// A spring between two nodes.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Spring {
    /// Its nodes.
    pub ends: [usize; 2],
    /// N/m
    pub stiffness: f64,
    /// m
    pub rest_length: f64,
}

/// The springs between two slots, one in each lane.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Bundle {
    /// Slots or ghosts.
    pub ends: [u32; 2],
    /// N/m
    pub stiffness: f32,
    /// Stiffness times rest length, N.
    pub preload: f32,
}

/// One end of a bundle.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Link {
    /// The slot or ghost at the other end.
    pub other: u32,
    pub bundle: u32,
    /// N/m
    pub stiffness: f32,
}

/// The constants of one slot.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Slot {
    /// Of each of its nodes, 1/kg.
    pub inverse_mass: f32,
    /// What each lane counts for in a sum over the ball, kg.
    pub counted_mass: f32,
    /// How many links it has.
    pub links: u32,
}

/// A ball of masses and springs.
#[derive(Debug, Clone, PartialEq)]
pub struct Soft {
    /// Its nodes and edges, at radius 1.
    pub framework: Arc<Framework>,
    /// Its springs, in rising order of their ends.
    pub springs: Vec<Spring>,
    pub(super) filling: Filling,
    /// A spring's stretch over its pumped length is this times its edge's tension over its stiffness.
    pub(crate) pumping: f64,
    pub(super) slots: Vec<Slot>,
    pub(super) bundles: Vec<Bundle>,
    /// Slot after slot.
    pub(super) links: Vec<Link>,
    /// Each spring's damping over its stiffness, s.
    pub(crate) damping_time: f64,
    /// kg/m²
    pub(crate) area_density: f64,
    /// The skin's volume when slack, over its volume when pumped.
    pub(super) slack_volume_share: f64,
    /// The longest edge as pumped, m.
    pub(super) node_spacing: f64,
    /// What the springs and their damping allow, s.
    pub(crate) step: f64,
}

impl Soft {
    /// The `shell` ball: a membrane of triangles round a gas.
    ///
    /// # Errors
    /// Refuses a skin that is too soft for the pressure.
    pub fn shell(
        mesh: &Mesh,
        subdivisions: u32,
        mass: f64,
        radius: f64,
        skin: Skin,
        gas: Gas,
    ) -> Result<Self> {
        at_most("nodes", mesh.node_count(subdivisions), MAX_NODES)?;
        positive("a gas's fill", &[gas.fill])?;
        let framework = Framework::shell(mesh, subdivisions);
        let virial = 3.0 * gas.pressure * framework.volume * radius.powi(3);
        // A membrane's viscosity puts 1/√3 on each edge, where its stiffness puts √3/2.
        let skin = Skin {
            damping: skin.damping * 2.0 / 3.0,
            ..skin
        };
        Self::new(framework, mass, radius, skin, virial, Filling::Gas(gas))
    }

    /// The `lattice` ball: a mass at each corner of the truncated icosahedron and a spring along
    /// each edge.
    ///
    /// # Errors
    /// Refuses springs that are too soft for the pressure.
    pub fn lattice(mass: f64, radius: f64, skin: Skin, lattice: Lattice) -> Result<Self> {
        let framework = Framework::lattice();
        let count = framework.masses.len();
        let virial = lattice.strength(radius, count) * count as f64;
        Self::new(
            framework,
            mass,
            radius,
            skin,
            virial,
            Filling::Lattice(lattice),
        )
    }

    /// `virial` is the sum of outward force times radius, J. At rest it equals the sum of
    /// tension times length, which sets the rest lengths that hold the ball at its radius.
    fn new(
        framework: Arc<Framework>,
        mass: f64,
        radius: f64,
        skin: Skin,
        virial: f64,
        filling: Filling,
    ) -> Result<Self> {
        positive(
            "a ball's mass, radius and stiffness",
            &[mass, radius, skin.stiffness],
        )?;
        not_negative("a ball's damping and pressure", &[skin.damping, virial])?;
        let edges = &framework.edges;
        let pumping = virial
            / (skin.stiffness
                * radius
                * radius
                * edges
                    .iter()
                    .map(|edge| edge.tension * edge.length.powi(2))
                    .sum::<f64>());
        let prestrain = |edge: &Edge| pumping * edge.tension / edge.stiffness;
        let most = edges.iter().map(prestrain).fold(0.0, f64::max);
        if most > MOST_PRESTRAIN {
            let needed = (skin.stiffness * most / MOST_PRESTRAIN).ceil();
            return Err(Error::SkinTooSoft { needed });
        }
        let spring = |edge: &Edge| Spring {
            ends: edge.ends,
            stiffness: skin.stiffness * edge.stiffness,
            rest_length: edge.length * radius * (1.0 - prestrain(edge)),
        };
        let springs: Vec<Spring> = edges.iter().map(spring).collect();
        let shrinkage = springs.iter().map(|spring| spring.rest_length).sum::<f64>()
            / (radius * edges.iter().map(|edge| edge.length).sum::<f64>());
        let layout = &framework.layout;
        let slot = |(&[node, ..], &share): (&[usize; LANES], &f32)| {
            let mass = (framework.masses[node] * mass) as f32;
            Slot {
                inverse_mass: 1.0 / mass,
                counted_mass: mass * share,
                links: framework.rings[node].len() as u32,
            }
        };
        let bundle = |&[own, other, edge]: &[u32; 3]| {
            let Spring {
                stiffness,
                rest_length,
                ..
            } = springs[edge as usize];
            Bundle {
                ends: [own, other],
                stiffness: stiffness as f32,
                preload: (stiffness * rest_length) as f32,
            }
        };
        let bundles: Vec<Bundle> = framework.bundles.iter().map(bundle).collect();
        let link = |&[other, bundle]: &[u32; 2]| Link {
            other,
            bundle,
            stiffness: bundles[bundle as usize].stiffness,
        };
        let (damping_time, rate_squared) = (
            skin.damping / skin.stiffness,
            framework.rate_squared * skin.stiffness / mass,
        );
        // The leapfrog is stable while ω²·dt² + 2·ω²·τ·dt < 4.
        let limit = (damping_time * damping_time + 4.0 / rate_squared).sqrt() - damping_time;
        let ringing = (1.0 - damping_time / (DAMPED * limit)).max(0.0);
        Ok(Self {
            step: limit * (STEP_MARGIN - ringing * (STEP_MARGIN - UNDAMPED_STEP_MARGIN)),
            area_density: mass / (4.0 * PI * radius * radius),
            slack_volume_share: shrinkage.powi(3),
            node_spacing: radius * edges.iter().map(|edge| edge.length).fold(0.0, f64::max),
            slots: layout
                .members
                .iter()
                .zip(&layout.shares)
                .map(slot)
                .collect(),
            links: framework.links.iter().map(link).collect(),
            bundles,
            framework,
            springs,
            filling,
            pumping,
            damping_time,
        })
    }

    /// Its gas, unless it is a lattice.
    pub fn gas(&self) -> Option<&Gas> {
        match &self.filling {
            Filling::Gas(gas) => Some(gas),
            Filling::Lattice(_) => None,
        }
    }

    /// The energy in the springs, J, when they push with `firmness` of their stiffness.
    pub(super) fn spring_energy(&self, node: impl Fn(usize) -> Vec3, firmness: f64) -> f64 {
        let energy = |spring: &Spring| {
            let stretch = (node(spring.ends[0]) - node(spring.ends[1])).norm() - spring.rest_length;
            0.5 * spring.stiffness * stretch * stretch * if stretch < 0.0 { firmness } else { 1.0 }
        };
        self.springs.iter().map(energy).sum()
    }
}
