//! The colours that stand for something, shared by the pictures and their legends.

use crate::scenery::Srgb;

/// One for each of the runs of a comparison: Okabe and Ito's, which stay apart for the colour-blind.
pub const RUN_COLOURS: [Srgb; 6] = [
    [255, 176, 20],
    [86, 180, 233],
    [240, 110, 190],
    [30, 210, 150],
    [240, 228, 66],
    [213, 94, 0],
];

/// From dark blue at 0 through red to pale yellow at 1, ever lighter.
pub fn ramp(share: f64) -> Srgb {
    const STOPS: [[f64; 3]; 5] = [
        [20.0, 20.0, 130.0],
        [125.0, 10.0, 165.0],
        [205.0, 70.0, 120.0],
        [250.0, 150.0, 60.0],
        [245.0, 250.0, 90.0],
    ];
    let place = share.clamp(0.0, 1.0) * (STOPS.len() - 1) as f64;
    let low = (place as usize).min(STOPS.len() - 2);
    [0, 1, 2].map(|part| {
        (STOPS[low][part] + (STOPS[low + 1][part] - STOPS[low][part]) * (place - low as f64)) as u8
    })
}

/// As the shaders unpack it: `colour` shows by `strength`.
pub(super) fn tint([red, green, blue]: Srgb, strength: f64) -> u32 {
    u32::from_le_bytes([red, green, blue, (strength * 255.0) as u8])
}
