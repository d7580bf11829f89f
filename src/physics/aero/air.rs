//! The state of the air.

/// Pa at sea level.
const STANDARD_PRESSURE: f64 = 101_325.0;
/// J/(kg·K)
const DRY_AIR_CONSTANT: f64 = 287.058;
const VAPOUR_CONSTANT: f64 = 461.495;

/// The air round the ball.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Air {
    /// Absolute, Pa.
    pub pressure: f64,
    /// kg/m³
    pub density: f64,
    /// Dynamic, Pa·s.
    pub viscosity: f64,
}

impl Air {
    /// Air at `altitude` m and `temperature_c`, with a relative `humidity` from 0 to 1.
    pub fn new(altitude: f64, temperature_c: f64, humidity: f64) -> Self {
        let kelvin = temperature_c + 273.15;
        // The troposphere of the International Standard Atmosphere.
        let pressure = STANDARD_PRESSURE * (1.0 - 2.25577e-5 * altitude).powf(5.25588);
        // Tetens's formula.
        let vapour = humidity * 610.78 * (17.27 * temperature_c / (temperature_c + 237.3)).exp();
        Self {
            pressure,
            density: ((pressure - vapour) / DRY_AIR_CONSTANT + vapour / VAPOUR_CONSTANT) / kelvin,
            // Sutherland's law.
            viscosity: 1.458e-6 * kelvin.powf(1.5) / (kelvin + 110.4),
        }
    }

    /// The Reynolds number of a sphere.
    pub fn reynolds(&self, speed: f64, radius: f64) -> f64 {
        self.density * speed * 2.0 * radius / self.viscosity
    }

    /// The Reynolds number of a 22 cm ball at 1 m/s in a wind tunnel: dry air at sea level and
    /// 20 °C. It converts drag curves that were published against speed.
    pub fn tunnel_reynolds_per_speed() -> f64 {
        static VALUE: std::sync::LazyLock<f64> =
            std::sync::LazyLock::new(|| Air::default().reynolds(1.0, 0.11));
        *VALUE
    }
}

/// Dry, at sea level and 20 °C.
impl Default for Air {
    fn default() -> Self {
        Self::new(0.0, 20.0, 0.0)
    }
}
