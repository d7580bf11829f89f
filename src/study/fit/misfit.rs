//! Whether a fit's residuals are noise, and if not, whether a contact or a steady force is missing.
//!
//! Each is a score test: by how much the sum of squares would fall, if the path had a kink at some
//! moment, or if it had a smooth bend more.

use nalgebra::{DMatrix, DVector};

use super::trajectory_fit::TrajectoryFit;
use crate::study::least_squares::Solution;

/// A fall in the sum of squares of this many variances comes by chance once in some 30,000 tracks.
const SIGNIFICANT: f64 = 38.0;
/// A kink is tried at every sample this near either end, and at this many between.
const NEAR_END: usize = 8;
const BETWEEN: usize = 40;
/// Beside the noise, a kink leaves no more than this share of what it explains. A net is not quite one.
const UNEXPLAINED: f64 = 0.1;
/// The powers of time that make up a smooth bend.
const POWERS: [i32; 3] = [2, 3, 4];

/// What is wrong with a fit.
pub enum Misfit {
    /// Something turns the ball, after so many samples.
    Kink(usize),
    /// The model misses all along. Its errors are too small by this factor.
    Bend(f64),
}

/// `least_variance` is that of the residuals when the model is as right as it can be.
pub fn misfit(
    trajectory: &TrajectoryFit,
    fit: &Solution,
    jacobian: &DMatrix<f64>,
    least_variance: f64,
) -> Option<Misfit> {
    let (samples, axes) = (&trajectory.samples, trajectory.axes.len());
    let spare = jacobian
        .nrows()
        .checked_sub(jacobian.ncols() + POWERS.len() * axes + 4)?
        + 4;
    let (fitted, residuals) = (
        jacobian.clone().qr().q(),
        DVector::from_column_slice(&fit.residuals),
    );
    // Each shape of the time may be added along any axis, and the unknowns then fitted again.
    let gain = |shapes: &[&dyn Fn(f64) -> f64]| {
        let added = DMatrix::from_fn(residuals.len(), shapes.len() * axes, |row, column| {
            let sample = samples
                .get(row / axes)
                .filter(|_| row % axes == column % axes);
            sample.map_or(0.0, |sample| shapes[column / axes](sample.t))
        });
        let new = &added - &fitted * fitted.tr_mul(&added);
        let (overlap, normal) = (new.tr_mul(&residuals), new.tr_mul(&new));
        let inverse = normal.pseudo_inverse(1e-12 * added.norm_squared());
        inverse.map_or(0.0, |inverse| overlap.dot(&(inverse * &overlap)))
    };
    let (last, end) = (samples.len() - 1, samples[samples.len() - 1].t);
    let powers = POWERS.map(|power| move |t: f64| (2.0 * t / end - 1.0).powi(power));
    let bend = gain(&powers.each_ref().map(|power| power as _));
    let (kink, before) = (0..last)
        .filter(|index| {
            *index < NEAR_END || last - index <= NEAR_END || index % last.div_ceil(BETWEEN) == 0
        })
        .map(|index| {
            let moment = (samples[index].t + samples[index + 1].t) / 2.0;
            (gain(&[&|t| (t - moment).max(0.0)]), index)
        })
        .max_by(|a, b| a.0.total_cmp(&b.0))?;

    let variance = |gain: f64| ((fit.squares() - gain) / spare as f64).max(least_variance);
    // With few points the variance is itself unsure, and it takes more to be sure.
    let is_sure = |gain: f64| gain > SIGNIFICANT * (1.0 + 30.0 / spare as f64) * variance(gain);
    // A model that is wrong in many ways is also a little better for any kink.
    let scatter = super::guess::noise(samples)
        .component_div(&trajectory.noise)
        .amax();
    let noise = spare as f64 * scatter * scatter;
    let is_most = fit.squares() - kink < 1.5 * noise + UNEXPLAINED * kink;
    let is_held = trajectory.is_at_a_limit(&fit.values);
    if is_sure(kink) && kink > bend && is_most && !is_held && before >= NEAR_END {
        return Some(Misfit::Kink(before));
    }
    let terms = (POWERS.len() * axes) as f64;
    // A kink right at the start is as likely a bad point. It leaves nothing to fit, so it only widens.
    let bend = bend.max(kink);
    let is_past_model = bend > trajectory.measured() as f64 * least_variance;
    (is_sure(bend) && is_past_model)
        .then(|| Misfit::Bend((bend / terms / variance(0.0)).sqrt().max(1.0)))
}
