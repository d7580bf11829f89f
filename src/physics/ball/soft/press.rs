//! Presses a shell slowly between two smooth plates.
//!
//! Each place of the plates is a problem of statics, which dynamic relaxation solves: the nodes move
//! with equal, made-up masses and a rising momentum, and are stopped whenever they run uphill.

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;
use nalgebra::Matrix3;

use super::Nodes;
use super::specimen::{Failure, Specimen, scattered};
use super::wall::PerLane;
use crate::Vec3;
use crate::physics::simd::eight::{Packed, Wide3, splat};
use crate::physics::simd::{run_kernel, total};

/// The plates close by at most this share of the ball's height at once, so that a skin that can buckle
/// takes the way that it would in a slow test.
const LONGEST_STROKE: f64 = 0.015;
/// The share of the stability limit that a move takes. It leaves room for a skin that stiffens.
const MARGIN: f64 = 0.6;
/// The stiffness that keeps the ball from turning, as a share of the stiffest mode's.
const HOLD: f64 = 0.05;
/// The skin has settled once a round moves its nodes by under this share of the ball's height, as an RMS.
const SETTLED: f64 = 2e-6;
const MOST_ROUNDS: usize = 4000;
/// The nodes that face a plate to within this cosine are its cap.
const CAP: f64 = 0.7;

/// What the gauges of a [`Press`] read.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Gauges {
    /// On either plate, N.
    pub force: f64,
    /// Gauge, Pa.
    pub pressure: f64,
}

/// A shell between two level plates, with its gas at constant temperature. It is kept from turning.
#[derive(Debug, Clone)]
pub struct Press {
    specimen: Specimen,
    nodes: Nodes,
    /// Where the nodes were before the plates closed.
    start: Vec<Packed>,
    /// How far each went in the last move.
    stride: Vec<Packed>,
    /// Of unit masses at the start.
    inverse_inertia: Matrix3<f64>,
    /// The upper cap's nodes, and the lower one's.
    caps: [Vec<usize>; 2],
    /// The absolute pressure times the volume, J.
    charge: f64,
    /// Of the stiffest mode, N/m.
    stiffness: f64,
    /// Of the free ball, and the level halfway up it, m.
    height: f64,
    middle: f64,
    squeeze: f64,
}

/// What one move of the nodes is to do.
struct Move {
    /// The share of the last stride that is repeated.
    momentum: f64,
    /// m/N
    compliance: f64,
    /// The holding force on a node is this across its starting place, N/m.
    hold: Vec3,
    plates: [f64; 2],
}

/// What it did.
struct Moved {
    /// Of the forces along the strides, J.
    work: f64,
    /// The mean of the two plates', N.
    force: f64,
    /// The sum of each node's starting place across its present one, m².
    turn: Vec3,
}

impl Press {
    /// With the plates just touching the ball.
    pub fn new(specimen: Specimen) -> Self {
        let (shape, nodes) = (&specimen.shape, specimen.nodes());
        let normals = specimen.soft.framework.surface.normals(shape);
        // The skin is curved between its nodes, so its top is above the highest of them.
        let end = |up: f64| {
            let along = |node: &usize| up * shape[*node].z;
            let highest = (0..shape.len()).max_by(|a, b| along(a).total_cmp(&along(b)));
            let node = highest.unwrap_or_default();
            shape[node].z + (up - normals[node].z) * shape[node].norm()
        };
        let cap = |up: f64| Vec::from_iter((0..shape.len()).filter(|&it| up * normals[it].z > CAP));
        let inertia = |at: &Vec3| Matrix3::identity() * at.norm_squared() - at * at.transpose();
        let inertia: Matrix3<f64> = shape.iter().map(inertia).sum();
        let slots = nodes.velocity.len();
        Self {
            start: nodes.position[..slots].to_vec(),
            stride: vec![Packed::default(); slots],
            inverse_inertia: inertia.try_inverse().unwrap_or_default(),
            caps: [cap(1.0), cap(-1.0)],
            charge: (specimen.pressure + specimen.outside_pressure) * specimen.volume_and_areas().0,
            stiffness: greatest_stiffness(&specimen),
            height: end(1.0) - end(-1.0),
            middle: (end(1.0) + end(-1.0)) / 2.0,
            squeeze: 0.0,
            nodes,
            specimen,
        }
    }

    /// Of the free ball, m.
    pub fn height(&self) -> f64 {
        self.height
    }

    /// Moves the plates until they are `squeeze` nearer than the free ball's height.
    ///
    /// # Errors
    /// The skin meets itself, or does not come to rest.
    pub fn to(&mut self, squeeze: f64) -> Result<Gauges, Failure> {
        let (from, way) = (self.squeeze, squeeze - self.squeeze);
        let strokes = (way.abs() / (LONGEST_STROKE * self.height)).ceil().max(1.0);
        (1..=strokes as usize).try_fold(Gauges::default(), |_, stroke| {
            self.close(from + way * stroke as f64 / strokes);
            let gauges = self.settle()?;
            self.check_caps().map(|()| gauges)
        })
    }

    /// The nodes follow the plates in proportion, as a first guess.
    fn close(&mut self, squeeze: f64) {
        let share = (self.height - squeeze) / (self.height - self.squeeze);
        for z in self.nodes.position.iter_mut().flat_map(|it| &mut it.0[2]) {
            *z = (self.middle + (f64::from(*z) - self.middle) * share) as f32;
        }
        self.squeeze = squeeze;
    }

    fn settle(&mut self) -> Result<Gauges, Failure> {
        self.nodes.make_room(&self.specimen.soft);
        let (specimen, count) = (&self.specimen, self.specimen.shape.len() as f64);
        let layout = &specimen.soft.framework.layout;
        // A move carries news from one node to the next, so in a round it crosses the ball.
        let moves = count.sqrt().ceil();
        let half_gap = (self.height - self.squeeze) / 2.0;
        let (mut run, mut turn) = (0.0, Vec3::zeros());
        for _ in 0..MOST_ROUNDS {
            let before = self.nodes.position.clone();
            let mut mean = Gauges::default();
            for _ in 0..moves as usize {
                let gauge = |volume| self.charge / volume - specimen.outside_pressure;
                let pressure = specimen.soft.accelerate(&mut self.nodes, gauge);
                // Nesterov's schedule, with the restarts of O'Donoghue & Candès 2015.
                let momentum = run / (run + 3.0);
                let next = Move {
                    momentum,
                    compliance: MARGIN * 2.0 * (1.0 + momentum) / self.stiffness,
                    hold: self.inverse_inertia * turn * (-HOLD * self.stiffness),
                    plates: [self.middle - half_gap, self.middle + half_gap],
                };
                let (nodes, stride) = (&mut self.nodes, &mut self.stride);
                let moved = run_kernel!(relax(specimen, nodes, &self.start, stride, &next));
                run = if moved.work < 0.0 { 0.0 } else { run + 1.0 };
                turn = moved.turn;
                mean.force += moved.force / moves;
                mean.pressure += pressure / moves;
            }
            let shift = |&(slot, lane): &(usize, usize)| {
                (self.nodes.position[slot].lane(lane) - before[slot].lane(lane)).norm_squared()
            };
            match (layout.homes.iter().map(shift).sum::<f64>() / count).sqrt() {
                shift if shift < SETTLED * self.height => return Ok(mean),
                shift if shift.is_finite() => {}
                _ => break,
            }
        }
        Err(Failure::Unsettled)
    }

    fn check_caps(&self) -> Result<(), Failure> {
        let level = |&node: &usize| self.nodes.offset(&self.specimen.soft, node).z;
        let upper = self.caps[0].iter().map(level).fold(f64::MAX, f64::min);
        let lower = self.caps[1].iter().map(level).fold(f64::MIN, f64::max);
        (upper > lower).then_some(()).ok_or(Failure::SidesMeet)
    }
}

/// The greatest force for each metre of any pattern of shifts, by power iteration.
fn greatest_stiffness(specimen: &Specimen) -> f64 {
    let (shape, size) = (&specimen.shape, 0.01 * specimen.spacing());
    let norm = |field: &[Vec3]| field.iter().map(Vec3::norm_squared).sum::<f64>().sqrt();
    let rest = specimen.forces(|node| shape[node]);
    let mut pattern = Vec::from_iter((0..shape.len()).map(scattered));
    for _ in 0..30 {
        let scale = size / norm(&pattern);
        let forces = specimen.forces(|node| shape[node] + pattern[node] * scale);
        pattern = forces.iter().zip(&rest).map(|(a, b)| b - a).collect();
    }
    norm(&pattern) / size
}

/// Moves the nodes by the accelerations in their velocities' place, as far as the plates let them.
#[simd]
fn relax<S: Simd>(
    simd: S,
    specimen: &Specimen,
    nodes: &mut Nodes,
    start: &[Packed],
    strides: &mut [Packed],
    next: &Move,
) -> Moved {
    let layout = &specimen.soft.framework.layout;
    let hold = Wide3::splat(simd, next.hold);
    let (momentum, compliance) = (splat(simd, next.momentum), splat(simd, next.compliance));
    let (floor, ceiling) = (splat(simd, next.plates[0]), splat(simd, next.plates[1]));
    let (mut work, mut stopped, mut turn) = (splat(simd, 0.0), splat(simd, 0.0), Wide3::zero(simd));
    for (slot, &share) in layout.shares.iter().enumerate() {
        let mass = specimen.soft.slots[slot].counted_mass.load(simd) * share.recip();
        let start = start[slot].load(simd);
        let force = (nodes.velocity[slot].load(simd) * mass).add_cross(hold, start);
        let mut stride = (force * compliance).add_scaled(strides[slot].load(simd), momentum);
        let here = nodes.position[slot].load(simd);
        let free = stride.z;
        stride.z = free.max(floor - here.z).min(ceiling - here.z);
        work += force.dot(stride) * share;
        stopped += (free - stride.z).abs() * share;
        turn = turn.add_cross(start * share, here + stride - start);
        nodes.position[slot].store(here + stride);
        strides[slot].store(stride);
    }
    for twin in &layout.twins {
        twin.apply(simd, 0, &mut nodes.position);
        twin.apply(simd, 0, strides);
    }
    Moved {
        work: total(work),
        force: total(stopped) / (2.0 * next.compliance),
        turn: turn.total(),
    }
}
