//! `f32` lanes: how the kernels store and compute.
//!
//! A kernel has [`eight`] or [`sixteen`] lanes on every processor, so sums are taken in the same
//! order on all.

use std::ops::{Add, AddAssign, Mul, Sub, SubAssign};
use std::sync::LazyLock;

use fearless_simd::{Level, prelude::*};

use crate::Vec3;

/// The widest instruction set of this processor, or AVX2 if `KICKLAB_NO_AVX512` is set.
pub(crate) static LEVEL: LazyLock<Level> = LazyLock::new(|| {
    let widest = Level::new();
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    if std::env::var_os("KICKLAB_NO_AVX512").is_some_and(|value| !value.is_empty()) {
        return widest.as_avx2().map_or(widest, Level::Avx2);
    }
    widest
});

/// Calls a kernel with that instruction set as its first argument.
macro_rules! run_kernel {
    ($kernel:ident($($argument:expr),* $(,)?)) => {
        fearless_simd::dispatch!(*$crate::physics::simd::LEVEL, simd => $kernel(simd, $($argument),*))
    };
}
pub(crate) use run_kernel;

/// Aligns the calling kernel's stack frame to a cache line, which the registers that it spills would
/// otherwise straddle.
#[inline(always)]
pub fn align_spills() {
    #[repr(align(64))]
    struct Line(#[expect(dead_code, reason = "only its place matters")] u8);
    std::hint::black_box(&mut Line(0));
}

/// Names the types of one width.
macro_rules! width {
    ($(#[$doc:meta])* $name:ident: $lanes:literal, $register:ident) => {
        $(#[$doc])*
        pub mod $name {
            use fearless_simd::prelude::*;

            pub const LANES: usize = $lanes;
            /// A number for each lane, in a register.
            pub type Wide<S> = fearless_simd::$register<S>;
            /// A vector for each lane, in registers.
            pub type Wide3<S> = super::Triple<Wide<S>>;
            /// A vector for each lane, in memory.
            pub type Packed = super::Stored<LANES>;

            #[inline(always)]
            pub fn splat<S: Simd>(simd: S, value: f64) -> Wide<S> {
                Wide::splat(simd, value as f32)
            }

            impl Packed {
                #[inline(always)]
                pub fn load<S: Simd>(&self, simd: S) -> Wide3<S> {
                    let [x, y, z] = &self.0;
                    let axes = super::Triple { x, y, z };
                    super::each_axis!(|axes| Wide::load_array_ref(simd, axes))
                }

                #[inline(always)]
                pub fn store<S: Simd>(&mut self, value: Wide3<S>) {
                    self.0 = [value.x.to_array(), value.y.to_array(), value.z.to_array()];
                }
            }
        }
    };
}

width! {
    /// For a soft ball, whose nodes each have eight mirror images.
    eight: 8, f32x8
}
width! {
    /// For the net's rows and for many flights.
    sixteen: 16, f32x16
}

/// `N` vectors in memory.
#[derive(Debug, Clone, Copy, PartialEq)]
#[repr(align(32))]
pub struct Stored<const N: usize>(pub [[f32; N]; 3]);

impl<const N: usize> Default for Stored<N> {
    fn default() -> Self {
        Self([[0.0; N]; 3])
    }
}

impl<const N: usize> Stored<N> {
    pub fn from_fn(lane: impl Fn(usize) -> Vec3) -> Self {
        let vectors: [Vec3; N] = std::array::from_fn(lane);
        Self([0, 1, 2].map(|axis| vectors.map(|vector| vector[axis] as f32)))
    }

    pub fn lane(&self, lane: usize) -> Vec3 {
        let [x, y, z] = &self.0;
        Vec3::new(x[lane].into(), y[lane].into(), z[lane].into())
    }

    pub fn set_lane(&mut self, lane: usize, value: Vec3) {
        (0..3).for_each(|axis| self.0[axis][lane] = value[axis] as f32);
    }

    pub fn add_to_lane(&mut self, lane: usize, change: Vec3) {
        self.set_lane(lane, self.lane(lane) + change);
    }
}

/// The sum over the lanes.
#[inline(always)]
pub fn total<S: Simd>(value: impl SimdFloat<S, Element = f32>) -> f64 {
    f64::from(value.reduce_sum())
}

/// The three axes of some vectors.
#[derive(Clone, Copy)]
pub struct Triple<V> {
    pub x: V,
    pub y: V,
    pub z: V,
}

/// Builds a [`Triple`] from one expression, evaluated for each axis.
macro_rules! each_axis {
    (|$($vector:ident),+| $value:expr) => {
        $crate::physics::simd::Triple {
            x: { $(let $vector = $vector.x;)+ $value },
            y: { $(let $vector = $vector.y;)+ $value },
            z: { $(let $vector = $vector.z;)+ $value },
        }
    };
}
pub(crate) use each_axis;

/// A register of any width.
pub trait Register<S: Simd>: SimdFloat<S, Element = f32> {}
impl<S: Simd, V: SimdFloat<S, Element = f32>> Register<S> for V {}

impl<V> Triple<V> {
    #[inline(always)]
    pub fn splat<S: Simd>(simd: S, value: Vec3) -> Self
    where
        V: Register<S>,
    {
        each_axis!(|value| V::splat(simd, value as f32))
    }

    #[inline(always)]
    pub fn zero<S: Simd>(simd: S) -> Self
    where
        V: Register<S>,
    {
        Self::splat(simd, Vec3::zeros())
    }

    #[inline(always)]
    pub fn dot<S: Simd>(self, other: Self) -> V
    where
        V: Register<S>,
    {
        self.x
            .mul_add(other.x, self.y.mul_add(other.y, self.z * other.z))
    }

    #[inline(always)]
    pub fn cross<S: Simd>(self, other: Self) -> Self
    where
        V: Register<S>,
    {
        Self {
            x: self.y.mul_sub(other.z, self.z * other.y),
            y: self.z.mul_sub(other.x, self.x * other.z),
            z: self.x.mul_sub(other.y, self.y * other.x),
        }
    }

    /// `self + left × right`
    #[inline(always)]
    pub fn add_cross<S: Simd>(self, left: Self, right: Self) -> Self
    where
        V: Register<S>,
    {
        Self {
            x: left.y.mul_sub(right.z, left.z.mul_sub(right.y, self.x)),
            y: left.z.mul_sub(right.x, left.x.mul_sub(right.z, self.y)),
            z: left.x.mul_sub(right.y, left.y.mul_sub(right.x, self.z)),
        }
    }

    /// Never quite zero, so that it is safe to divide by.
    #[inline(always)]
    pub fn length<S: Simd>(self) -> V
    where
        V: Register<S>,
    {
        self.x
            .mul_add(
                self.x,
                self.y.mul_add(self.y, self.z.mul_add(self.z, 1e-24)),
            )
            .sqrt()
    }

    /// `self + direction * amount`
    #[inline(always)]
    pub fn add_scaled<S: Simd>(self, direction: Self, amount: V) -> Self
    where
        V: Register<S>,
    {
        let start = self;
        each_axis!(|start, direction| direction.mul_add(amount, start))
    }

    /// The sum over the lanes.
    #[inline(always)]
    pub fn total<S: Simd>(self) -> Vec3
    where
        V: Register<S>,
    {
        Vec3::new(total(self.x), total(self.y), total(self.z))
    }
}

impl<V: Add<Output = V>> Add for Triple<V> {
    type Output = Self;
    #[inline(always)]
    fn add(self, right: Self) -> Self {
        let left = self;
        each_axis!(|left, right| left + right)
    }
}

impl<V: Sub<Output = V>> Sub for Triple<V> {
    type Output = Self;
    #[inline(always)]
    fn sub(self, right: Self) -> Self {
        let left = self;
        each_axis!(|left, right| left - right)
    }
}

impl<V: Mul<Factor, Output = V>, Factor: Copy> Mul<Factor> for Triple<V> {
    type Output = Self;
    #[inline(always)]
    fn mul(self, factor: Factor) -> Self {
        let vector = self;
        each_axis!(|vector| vector * factor)
    }
}

impl<V: Add<Output = V> + Copy> AddAssign for Triple<V> {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl<V: Sub<Output = V> + Copy> SubAssign for Triple<V> {
    #[inline(always)]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}
