//! Drag and lift of a smooth ball, from free flights of 40 mm plastic balls.
//!
//! With more spin each coefficient climbs to a peak, falls into a valley and recovers. In the
//! lift that valley is the lift crisis. The turning points move with the Reynolds number.

/// Spin parameter and coefficient: without spin, at the peak, in the valley, and recovered.
type Turns = [[f64; 2]; 4];

/// Reynolds number, drag and lift. The first two rows are read from the fits of Conti et al.
/// 2026, and the peaks and valleys of the rest are those of Sakai 2016. Their ends follow
/// Miyazaki 2017.
#[rustfmt::skip]
const ROWS: [(f64, Turns, Turns); 9] = [
    (7e3, [[0.0, 0.55], [0.8, 0.55], [1.14, 0.55], [1.6, 0.55]],    [[0.0, 0.0], [0.8, 0.333], [1.14, 0.274], [2.0, 0.37]]),
    (2e4, [[0.0, 0.48], [0.75, 0.55], [1.1, 0.48], [1.4, 0.53]],    [[0.0, 0.0], [0.62, 0.304], [0.93, 0.223], [1.5, 0.37]]),
    (3e4, [[0.0, 0.425], [0.525, 0.49], [0.88, 0.4], [1.4, 0.48]],  [[0.0, 0.0], [0.55, 0.29], [0.79, 0.215], [1.25, 0.37]]),
    (4e4, [[0.0, 0.42], [0.515, 0.51], [0.79, 0.36], [1.2, 0.46]],  [[0.0, 0.0], [0.45, 0.27], [0.665, 0.16], [1.15, 0.36]]),
    (5e4, [[0.0, 0.42], [0.47, 0.49], [0.88, 0.355], [1.15, 0.45]], [[0.0, 0.0], [0.45, 0.25], [0.595, 0.105], [1.1, 0.35]]),
    (6e4, [[0.0, 0.42], [0.415, 0.51], [0.775, 0.34], [1.15, 0.45]], [[0.0, 0.0], [0.39, 0.22], [0.6, 0.08], [1.1, 0.35]]),
    (7e4, [[0.0, 0.42], [0.43, 0.47], [0.7, 0.275], [1.15, 0.45]],  [[0.0, 0.0], [0.4, 0.21], [0.58, 0.075], [1.1, 0.35]]),
    (8e4, [[0.0, 0.42], [0.38, 0.46], [0.66, 0.275], [1.15, 0.45]], [[0.0, 0.0], [0.335, 0.2], [0.55, 0.02], [1.1, 0.34]]),
    (9e4, [[0.0, 0.42], [0.35, 0.43], [0.59, 0.265], [1.15, 0.45]], [[0.0, 0.0], [0.325, 0.17], [0.5, 0.0], [1.1, 0.34]]),
];

/// From 0 to 1 as `x` goes from `low` to `high`, level at both ends and beyond them.
fn ease(low: f64, high: f64, x: f64) -> f64 {
    let share = ((x - low) / (high - low)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

fn through(turns: Turns, spin_parameter: f64) -> f64 {
    let rises = turns
        .array_windows()
        .map(|[[x0, y0], [x1, y1]]| (y1 - y0) * ease(*x0, *x1, spin_parameter));
    turns[0][1] + rises.sum::<f64>()
}

/// C_D and C_L.
pub fn coefficients(reynolds: f64, spin_parameter: f64) -> (f64, f64) {
    let above = ROWS
        .partition_point(|row| row.0 < reynolds)
        .clamp(1, ROWS.len() - 1);
    let (low, high) = (&ROWS[above - 1], &ROWS[above]);
    let share = ease(low.0, high.0, reynolds);
    let blend = |low: &Turns, high: &Turns| -> Turns {
        std::array::from_fn(|turn| {
            [0, 1].map(|part| low[turn][part] + (high[turn][part] - low[turn][part]) * share)
        })
    };
    let (drag, lift) = (blend(&low.1, &high.1), blend(&low.2, &high.2));
    // Lift does not start level: it rises from zero as a sine does.
    let [peak_spin, peak] = lift[1];
    let rise = spin_parameter / peak_spin;
    let lift = if rise < 1.0 {
        peak * rise * (1.5 - 0.5 * rise * rise)
    } else {
        through(lift, spin_parameter)
    };
    (through(drag, spin_parameter), lift)
}
