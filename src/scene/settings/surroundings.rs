//! The keys of the air and the ground.

use crate::Vec3;
use crate::scene::group::prelude::*;
use crate::scene::{AeroLaw, Ground, curve};

group! {
    /// `air.*`
    AirSettings {
        /// Whether the air exerts forces. The atmosphere presses on the ball either way.
        enabled: bool = true => "enabled", "", Kind::Flag, Live, [];
        /// The steady wind.
        wind: Vec3 = Vec3::zeros() => "wind", "m/s", vector([-60.0, 60.0], [[-15.0, 15.0]; 3]), Live, [Physical, Air];
        /// The wind grows as height to this power: 0 is even, and about 0.14 over open ground.
        wind_shear: f64 = 0.0 => "wind_shear", "", number([0.0, 0.6], [0.0, 0.5]), Live, [Physical, Air];
        /// The height at which a sheared wind has its stated speed.
        wind_height: f64 = 2.0 => "wind_height", "m", number([0.1, 100.0], [0.5, 10.0]), Live, [Physical, Air, Shear];
        /// The standard deviation of seeded gusts, along each horizontal axis.
        gust: f64 = 0.0 => "gust", "m/s", number([0.0, 20.0], [0.0, 5.0]), Live, [Physical, Air];
        /// The typical time from one gust to the next.
        gust_period: f64 = 3.0 => "gust_period", "s", number([0.1, 600.0], [0.5, 10.0]), Restart, [Physical, Air, Gusts];
        /// The air's temperature.
        temperature_c: f64 = 20.0 => "temperature_c", "°C", number([-60.0, 60.0], [-10.0, 45.0]), Live, [Spinning];
        /// Above sea level, in the standard atmosphere.
        altitude: f64 = 0.0 => "altitude", "m", number([-500.0, 9000.0], [0.0, 4000.0]), Live, [Spinning];
        /// Relative humidity, from 0 to 1. Moist air is lighter.
        humidity: f64 = 0.0 => "humidity", "", number([0.0, 1.0], [0.0, 1.0]), Live, [Spinning];
    }
}

group! {
    /// `aero.*`
    AeroSettings {
        /// The preset's curves, or two constant coefficients.
        law: AeroLaw = AeroLaw::Measured => "law", "", Kind::Choice(AeroLaw::WORDS), Live, [Air, Lifting];
        /// The constant drag coefficient.
        drag: f64 = 0.25 => "drag", "", number([0.0, 3.0], [0.0, 0.6]), Live, [Air, Flying, Constant];
        /// The constant lift coefficient, along spin × velocity.
        lift: f64 = 0.25 => "lift", "", number([-2.0, 2.0], [-0.2, 0.5]), Live, [Air, Lifting, Constant];
        /// Your own drag without spin, in place of the preset's: pairs of Reynolds number and coefficient, or the path of a CSV file.
        drag_curve: Vec<[f64; 2]> = Vec::new() => "drag_curve", "", Kind::Curve(&curve::DRAG), Live, [Air, Flying, Measured];
        /// Your own lift: pairs of spin parameter and coefficient, or the path of a CSV file.
        lift_curve: Vec<[f64; 2]> = Vec::new() => "lift_curve", "", Kind::Curve(&curve::LIFT), Live, [Air, Lifting, Measured];
        /// Scales the seeded side force on a ball with under 2 rev/s of spin: 1 is as measured, 0 is none.
        knuckle: f64 = 0.0 => "knuckle", "", number([0.0, 5.0], [0.0, 2.0]), Live, [Air, Flying];
        /// The air's moment coefficient over the spin parameter; 0.02 takes 4% a second at 25 m/s.
        spin_decay: f64 = 0.02 => "spin_decay", "", number([0.0, 1.0], [0.0, 0.1]), Live, [Air, Flying];
    }
}

group! {
    /// `ground.*`
    GroundSettings {
        /// What the ground is made of.
        surface: Ground = Ground::MatchGrass => "surface", "", Kind::Choice(Ground::WORDS), Restart, [];
        /// Coulomb friction, in place of the surface's own.
        friction: Option<f64> = None => "friction", "", optional([0.0, 2.0], [0.0, 1.2]), Live, [Physical, Grounded];
        /// A rolling ball's deceleration over gravity, in place of the surface's own.
        rolling: Option<f64> = None => "rolling", "", optional([0.0, 0.4], [0.0, 0.2]), Live, [Physical, Grounded];
    }
}
