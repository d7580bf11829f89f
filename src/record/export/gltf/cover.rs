//! Paints a ball's texture, in the colours of `shaders/ball.wgsl`. It has two round charts,
//! about the upper pole and the lower, in the azimuthal equidistant projection.

use std::f64::consts::PI;
use std::io;

use rayon::prelude::*;

use crate::Vec3;
use crate::scenery::{Livery, football_panels};

/// The angle from a chart's pole to its edge: past the equator, so that any triangle fits in one.
const CHART_REACH: f64 = 0.7 * PI;
/// The pool balls that differ.
const POOL_FACES: usize = 15;
const POOL_COLOURS: [[f64; 3]; 8] = [
    [0.01, 0.01, 0.01],
    [0.9, 0.6, 0.01],
    [0.02, 0.08, 0.6],
    [0.7, 0.02, 0.02],
    [0.18, 0.02, 0.35],
    [0.9, 0.2, 0.01],
    [0.01, 0.25, 0.06],
    [0.25, 0.03, 0.02],
];

/// Where a direction on the unturned ball lies in the texture.
pub fn texture_place(direction: Vec3, is_lower: bool) -> [f32; 2] {
    let height = if is_lower { -direction.z } else { direction.z };
    let outward = direction.xy().try_normalize(0.0).unwrap_or_default();
    let place = outward * direction.xy().norm().atan2(height) / CHART_REACH;
    [
        (place.x + if is_lower { 3.0 } else { 1.0 }) / 4.0,
        (place.y + 1.0) / 2.0,
    ]
    .map(|part| part as f32)
}

/// The inverse of [`texture_place`].
fn direction_at([u, v]: [f64; 2]) -> Vec3 {
    let place = nalgebra::Vector2::new((4.0 * u) % 2.0 - 1.0, 2.0 * v - 1.0);
    let (sine, cosine) = (place.norm() * CHART_REACH).sin_cos();
    (place.normalize() * sine).push(if u > 0.5 { -cosine } else { cosine })
}

/// The look of one ball. The launched one's `face` is 0.
#[derive(Clone, Copy, PartialEq)]
pub struct Cover {
    livery: Livery,
    face: usize,
}

impl Cover {
    /// Of the ball with this `number` in its scene.
    pub fn new(livery: Livery, number: usize) -> Self {
        let face = match livery {
            Livery::Pool if number > 0 => (number - 1) % POOL_FACES + 1,
            Livery::Snooker => number.min(1),
            _ => 0,
        };
        Self { livery, face }
    }

    pub fn roughness(self) -> f64 {
        match self.livery {
            Livery::Tennis => 1.0,
            Livery::Basketball | Livery::AmericanFootball => 0.75,
            Livery::Pool | Livery::Snooker => 0.1,
            _ => 0.45,
        }
    }

    /// The texture, as a PNG file.
    pub fn png(self) -> io::Result<Vec<u8>> {
        // Pixels across a chart: a stitched ball's seams are fine.
        let side: u32 = match self.livery {
            Livery::TableTennis | Livery::Tennis | Livery::Pool | Livery::Snooker => 192,
            _ => 512,
        };
        let (panels, size) = (Vec::from_iter(football_panels()), f64::from(side));
        let pixel = |index: u32| {
            let [column, row] =
                [index % (2 * side), index / (2 * side)].map(|at| (f64::from(at) + 0.5) / size);
            let colour = self.colour(
                direction_at([column / 2.0, row]),
                2.0 * CHART_REACH / size,
                &panels,
            );
            // The root is near enough to the display's curve.
            <[u8; 3]>::from(colour.map(|part| (part.sqrt() * 255.0) as u8))
        };
        let pixels: Vec<[u8; 3]> = (0..2 * side * side).into_par_iter().map(pixel).collect();
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, 2 * side, side);
        encoder.set_color(png::ColorType::Rgb);
        encoder.set_compression(png::Compression::Fast);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(pixels.as_flattened())?;
        writer.finish()?;
        Ok(file)
    }

    /// The linear colour in a direction, with edges softened over `blur`, rad.
    fn colour(self, home: Vec3, blur: f64, panels: &[(Vec3, bool)]) -> Vec3 {
        let past = |offset: f64| (0.5 + offset / blur).clamp(0.0, 1.0);
        let stripe = |offset: f64, width: f64| past(width / 2.0 - offset.abs());
        let (grey, spots) = (Vec3::repeat, past(4.0 * (home.amax() - 0.975)));
        match (self.livery, self.face) {
            (Livery::Football | Livery::Football4 | Livery::Futsal, _) => {
                // A direction's panel is the face that a ray along it meets first; a seam is a near tie.
                let (mut first, mut second, mut is_black) = (0.0, 0.0, false);
                for &(plane, is_pentagon) in panels {
                    let nearness = home.dot(&plane);
                    second = nearness.min(first).max(second);
                    if nearness > first {
                        (first, is_black) = (nearness, is_pentagon);
                    }
                }
                let [hexagon, pentagon] = match self.livery {
                    Livery::Football4 => [grey(0.92), Vec3::new(0.02, 0.12, 0.6)],
                    Livery::Futsal => [Vec3::new(0.9, 0.75, 0.04), Vec3::new(0.02, 0.2, 0.08)],
                    _ => [grey(0.92), grey(0.018)],
                };
                (if is_black { pentagon } else { hexagon })
                    * (1.0 - 0.9 * stripe(first - second, 0.012))
            }
            (Livery::Basketball, _) => {
                let from_curve = home.x.abs() - 0.62 - 0.24 * home.y * home.y;
                let channel = home.x.abs().min(home.z.abs()).min(from_curve.abs());
                Vec3::new(0.72, 0.19, 0.03).lerp(&grey(0.015), stripe(channel, 0.05))
            }
            (Livery::Volleyball, _) => {
                // Each face of a cube has three strips, square to those of its neighbours.
                let (size, face) = (home.abs(), home.iamax());
                let (across, along) = (size[(face + 1) % 3], size[(face + 2) % 3]);
                let from_middle = across - 0.28 * size[face];
                let seam = from_middle
                    .abs()
                    .min(0.7 * (size[face] - across.max(along)));
                let outer = if face == 0 {
                    Vec3::new(0.02, 0.1, 0.55)
                } else {
                    grey(0.92)
                };
                Vec3::new(0.9, 0.7, 0.03).lerp(&outer, past(from_middle))
                    * (1.0 - 0.75 * stripe(seam, 0.02))
            }
            (Livery::AmericanFootball, _) => {
                let rungs = stripe((home.y / 0.09).rem_euclid(1.0) * 0.09 - 0.045, 0.035);
                let lace =
                    stripe(home.x, 0.04).max(rungs * stripe(home.x, 0.24)) * stripe(home.y, 0.72);
                let white = lace.max(stripe(home.y.abs() - 0.68, 0.09)) * past(home.z);
                let seam = stripe(home.x.abs().min(home.z.abs()), 0.02);
                (Vec3::new(0.24, 0.065, 0.025) * (1.0 - 0.75 * seam)).lerp(&grey(0.9), white)
            }
            (Livery::TableTennis, _) => {
                Vec3::new(1.0, 0.45, 0.06).lerp(&grey(0.05), spots.max(0.5 * stripe(home.x, 0.04)))
            }
            (Livery::Tennis, _) => {
                let from_seam = home.z - 1.3 * (home.x * home.x - home.y * home.y);
                Vec3::new(0.65, 0.85, 0.05).lerp(&grey(0.9), stripe(from_seam, 0.16))
            }
            (_, 0) => Vec3::new(0.92, 0.9, 0.82).lerp(&Vec3::new(0.6, 0.02, 0.02), spots),
            (Livery::Snooker, _) => Vec3::new(0.55, 0.01, 0.01),
            (Livery::Pool, face) => {
                let caps = if face > 8 {
                    past(home.z.abs() - 0.55)
                } else {
                    0.0
                };
                Vec3::from(POOL_COLOURS[face % 8])
                    .lerp(&grey(0.9), caps.max(past(home.x.abs() - 0.9)))
            }
        }
    }
}
