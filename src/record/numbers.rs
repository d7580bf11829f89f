//! Numbers for people to read.

/// With `decimals` places, and no sign on a zero.
pub fn fixed(value: f64, decimals: usize) -> String {
    let scale = 10f64.powi(decimals as i32);
    format!("{:.decimals$}", (value * scale).round() / scale + 0.0)
}

/// To four figures, but to no more than six places.
pub fn figures(value: f64) -> String {
    if value.abs() < 5e-7 {
        return "0".into();
    }
    fixed(
        value,
        (3.0 - value.abs().log10().floor()).clamp(0.0, 6.0) as usize,
    )
}
