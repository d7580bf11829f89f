//! Eight `f32` lanes: how the kernels store and compute.
//!
//! The width is the same on every processor, so sums are taken in the same order on all.

use std::ops::{Add, AddAssign, Mul, Sub, SubAssign};

use fearless_simd::{f32x8, prelude::*};

use crate::Vec3;

pub const LANES: usize = 8;

/// Calls a kernel with the widest instruction set of this processor as its first argument.
macro_rules! run_kernel {
    ($kernel:ident($($argument:expr),* $(,)?)) => {
        fearless_simd::dispatch!(fearless_simd::Level::new(), simd => $kernel(simd, $($argument),*))
    };
}
pub(crate) use run_kernel;

/// Eight vectors in memory.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
#[repr(align(32))]
pub struct Packed(pub [[f32; LANES]; 3]);

impl Packed {
    pub fn from_fn(lane: impl Fn(usize) -> Vec3) -> Self {
        let vectors: [Vec3; LANES] = std::array::from_fn(lane);
        Self([0, 1, 2].map(|axis| vectors.map(|vector| vector[axis] as f32)))
    }

    pub fn lane(&self, lane: usize) -> Vec3 {
        Vec3::from(self.0.map(|axis| f64::from(axis[lane])))
    }

    pub fn set_lane(&mut self, lane: usize, value: Vec3) {
        (0..3).for_each(|axis| self.0[axis][lane] = value[axis] as f32);
    }

    pub fn add_to_lane(&mut self, lane: usize, change: Vec3) {
        self.set_lane(lane, self.lane(lane) + change);
    }

    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S) -> Wide3<S> {
        let [x, y, z] = &self.0;
        Wide3 {
            x: f32x8::load_array_ref(simd, x),
            y: f32x8::load_array_ref(simd, y),
            z: f32x8::load_array_ref(simd, z),
        }
    }

    #[inline(always)]
    pub fn store<S: Simd>(&mut self, value: Wide3<S>) {
        self.0 = [value.x.to_array(), value.y.to_array(), value.z.to_array()];
    }
}

/// Eight numbers in a register.
pub type Wide<S> = f32x8<S>;

#[inline(always)]
pub fn splat<S: Simd>(simd: S, value: f64) -> Wide<S> {
    f32x8::splat(simd, value as f32)
}

/// The sum over the lanes.
#[inline(always)]
pub fn total<S: Simd>(value: Wide<S>) -> f64 {
    f64::from(value.reduce_sum())
}

/// Eight vectors in registers.
#[derive(Clone, Copy)]
pub struct Wide3<S: Simd> {
    pub x: Wide<S>,
    pub y: Wide<S>,
    pub z: Wide<S>,
}

/// Builds a [`Wide3`] from one expression, evaluated for each axis.
macro_rules! each_axis {
    (|$($vector:ident),+| $value:expr) => {
        $crate::physics::lanes::Wide3 {
            x: { $(let $vector = $vector.x;)+ $value },
            y: { $(let $vector = $vector.y;)+ $value },
            z: { $(let $vector = $vector.z;)+ $value },
        }
    };
}
pub(crate) use each_axis;

impl<S: Simd> Wide3<S> {
    #[inline(always)]
    pub fn splat(simd: S, value: Vec3) -> Self {
        each_axis!(|value| splat(simd, value))
    }

    #[inline(always)]
    pub fn zero(simd: S) -> Self {
        Self::splat(simd, Vec3::zeros())
    }

    #[inline(always)]
    pub fn dot(self, other: Self) -> Wide<S> {
        self.x
            .mul_add(other.x, self.y.mul_add(other.y, self.z * other.z))
    }

    #[inline(always)]
    pub fn cross(self, other: Self) -> Self {
        Self::zero(self.x.simd).add_cross(self, other)
    }

    /// `self + left × right`
    #[inline(always)]
    pub fn add_cross(self, left: Self, right: Self) -> Self {
        Self {
            x: left.y.mul_sub(right.z, left.z.mul_sub(right.y, self.x)),
            y: left.z.mul_sub(right.x, left.x.mul_sub(right.z, self.y)),
            z: left.x.mul_sub(right.y, left.y.mul_sub(right.x, self.z)),
        }
    }

    /// Never quite zero, so that it is safe to divide by.
    #[inline(always)]
    pub fn length(self) -> Wide<S> {
        self.x
            .mul_add(
                self.x,
                self.y.mul_add(self.y, self.z.mul_add(self.z, 1e-24)),
            )
            .sqrt()
    }

    /// `self + direction * amount`
    #[inline(always)]
    pub fn add_scaled(self, direction: Self, amount: Wide<S>) -> Self {
        let start = self;
        each_axis!(|start, direction| direction.mul_add(amount, start))
    }

    /// The sum over the lanes.
    #[inline(always)]
    pub fn total(self) -> Vec3 {
        Vec3::new(total(self.x), total(self.y), total(self.z))
    }
}

impl<S: Simd> Add for Wide3<S> {
    type Output = Self;
    #[inline(always)]
    fn add(self, right: Self) -> Self {
        let left = self;
        each_axis!(|left, right| left + right)
    }
}

impl<S: Simd> Sub for Wide3<S> {
    type Output = Self;
    #[inline(always)]
    fn sub(self, right: Self) -> Self {
        let left = self;
        each_axis!(|left, right| left - right)
    }
}

impl<S: Simd, Factor: Copy> Mul<Factor> for Wide3<S>
where
    Wide<S>: Mul<Factor, Output = Wide<S>>,
{
    type Output = Self;
    #[inline(always)]
    fn mul(self, factor: Factor) -> Self {
        let vector = self;
        each_axis!(|vector| vector * factor)
    }
}

impl<S: Simd> AddAssign for Wide3<S> {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl<S: Simd> SubAssign for Wide3<S> {
    #[inline(always)]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}
