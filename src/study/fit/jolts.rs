//! Finds where a track's ball is pushed by something, without a model of its flight.

use std::ops::RangeInclusive;

use super::guess::{self, most_air};
use crate::Vec3;
use crate::record::import::Sample;
use crate::scene::Settings;

/// An acceleration is no noise once it is this many standard deviations.
const SIGNIFICANT: f64 = 5.0;
/// Beside the air's, this many times gravity is allowed for: lying, sliding, and a wrong clock.
const SLACK: f64 = 1.5;
/// A contact is looked for over times up to this either side of a sample, s.
const WIDEST: f64 = 0.12;
/// The force of one contact may pause for this long, s, as a ringing skin lifts off.
const LULL: f64 = 0.003;
/// No ground pushes a ball sideways by more than this many times its push upward.
const MOST_FRICTION: f64 = 1.5;
/// A jolt is judged by the velocities over a few intervals on either side of it, and over many.
const FLANKS: [usize; 2] = [5, 14];
/// A fall that becomes a rise by this much, m/s, is a turn however fast the ball is.
const LEAST_REBOUND: f64 = 0.5;
/// Over a longer time, the air is taken to do no more than this share of its utmost.
const USUAL_AIR: f64 = 0.7;
/// Any other turn is of this share of the speed, beyond what the air could do; or of the second, if one side has few intervals.
const LEAST_TURN: [f64; 2] = [0.12, 0.45];

/// Where the ball's velocity changes faster than gravity and the air could change it.
#[derive(Debug, Clone)]
pub struct Jolt {
    /// From the last sample that is surely before it to the first that is surely after.
    pub span: RangeInclusive<usize>,
    /// Whether a level surface below the ball could have made it.
    pub is_from_below: bool,
    pub is_level: bool,
}

/// The acceleration through three samples, and its standard deviation over that of a position.
fn acceleration([before, own, after]: [&Sample; 3]) -> (Vec3, f64) {
    let (first, second) = (own.t - before.t, after.t - own.t);
    let weights = Vec3::new(1.0 / first, -1.0 / first - 1.0 / second, 1.0 / second)
        * (2.0 / (first + second));
    let sum = before.position * weights.x + own.position * weights.y + after.position * weights.z;
    (sum, weights.norm())
}

/// The sharpest are found first, from neighbouring samples. Wider steps then see through the noise.
pub fn jolts(samples: &[Sample], settings: &Settings) -> Vec<Jolt> {
    let (noise, last) = (guess::ample_noise(samples), samples.len() - 1);
    let interval = samples[last].t / last as f64;
    let around = |index: usize, stride: usize| [index - stride, index, index + stride];
    let strides = std::iter::successors(Some(1), |stride| Some(stride * 2)).take_while(|&stride| {
        stride == 1 || (3 * stride < last && stride as f64 * interval < WIDEST)
    });
    let widest = strides.clone().last().unwrap_or(1);
    let falls = (widest..=last - widest).map(|index| {
        acceleration(around(index, widest).map(|index| &samples[index]))
            .0
            .z
    });
    // With a wrong clock, scale or upward axis the ball falls at another rate, all along.
    let usual = guess::median(falls.collect());
    let slack = SLACK * usual.abs().max(settings.gravity).max(1.0);

    let mut found: Vec<Jolt> = Vec::new();
    for stride in strides {
        let jolt_at = |index: usize| {
            let [before, own, after] = around(index, stride).map(|index| &samples[index]);
            let (mut change, spread) = acceleration([before, own, after]);
            change.z -= usual;
            let speed =
                |from: &Sample, to: &Sample| (to.position - from.position).norm() / (to.t - from.t);
            let allowed = slack
                + most_air(
                    settings,
                    speed(before, own).max(speed(own, after)) + settings.air.wind.norm(),
                );
            let sure = change.abs() - noise * (SIGNIFICANT * spread);
            let sure = sure.sup(&Vec3::zeros());
            let most_upward = change.z + noise.z * SIGNIFICANT * spread;
            let reach = stride.div_ceil(2);
            (sure.norm() > allowed).then(|| Jolt {
                span: index - reach..=index + reach,
                is_from_below: most_upward > -allowed
                    && sure.xy().norm() < allowed + MOST_FRICTION * most_upward.max(0.0),
                is_level: sure.z < allowed,
            })
        };
        let is_new = |index: &usize| {
            let is_apart = |jolt: &Jolt| {
                index + stride <= *jolt.span.start() || index - stride >= *jolt.span.end()
            };
            found.iter().all(is_apart)
        };
        let mut new: Vec<Jolt> = (stride..=last - stride)
            .filter(is_new)
            .filter_map(jolt_at)
            .collect();
        merge(&mut new, samples);
        new.retain(|jolt| turns_the_ball(jolt, samples, settings, stride, usual));
        found.extend(new);
    }
    found.sort_by_key(|jolt| *jolt.span.start());
    merge(&mut found, samples);
    found
}

/// Makes one of the `jolts` that overlap, or that nearly do.
fn merge(jolts: &mut Vec<Jolt>, samples: &[Sample]) {
    jolts.dedup_by(|later, earlier| {
        let (start, end) = (*later.span.start(), *earlier.span.end());
        let is_same = start < end || (start > end && samples[start].t - samples[end].t < LULL);
        if is_same {
            earlier.span = *earlier.span.start()..=end.max(*later.span.end());
            earlier.is_from_below &= later.is_from_below;
            earlier.is_level &= later.is_level;
        }
        is_same
    });
}

/// Whether the ball's velocity after `jolt` is not what it was before. A point that is out of
/// place, a time that is off and a tracker that jumps look as sharp, and change nothing.
fn turns_the_ball(
    jolt: &Jolt,
    samples: &[Sample],
    settings: &Settings,
    stride: usize,
    usual: f64,
) -> bool {
    let (start, end, last) = (*jolt.span.start(), *jolt.span.end(), samples.len() - 1);
    // The median velocity of the intervals that start at `firsts`, and its time.
    let median = |firsts: &[usize], otherwise: usize| {
        let firsts = if firsts.is_empty() {
            &[otherwise]
        } else {
            firsts
        };
        let over = |first: &usize| (&samples[*first], &samples[first + stride]);
        let of = |part: &dyn Fn((&Sample, &Sample)) -> f64| {
            guess::median(firsts.iter().map(over).map(part).collect())
        };
        let velocity = Vec3::from_fn(|axis, _| {
            of(&|(from, to)| (to.position - from.position)[axis] / (to.t - from.t))
        });
        (velocity, of(&|(from, to)| (from.t + to.t) / 2.0))
    };
    let [(rebounds, turns_near), (_, turns_far)] = FLANKS.map(|flank| {
        let before =
            Vec::from_iter((1..=flank).filter_map(|step| start.checked_sub(step * stride)));
        let after = (0..flank).map(|step| end + step * stride);
        let after = Vec::from_iter(after.filter(|first| first + stride <= last));
        let ((arriving, from), (leaving, to)) = (median(&before, 0), median(&after, last - stride));
        let change = leaving - arriving - Vec3::z() * usual * (to - from);
        let (speed, is_near_end) = (
            arriving.norm().max(leaving.norm()),
            before.len().min(after.len()) < 3,
        );
        let by_air =
            most_air(settings, (arriving + leaving).norm() / 2.0) * (to - from) * USUAL_AIR;
        let rebounds =
            jolt.is_from_below && arriving.z < 0.0 && leaving.z > 0.0 && change.z > LEAST_REBOUND;
        (
            rebounds,
            change.norm() > LEAST_TURN[usize::from(is_near_end)] * speed + by_air,
        )
    });
    rebounds || (turns_near && turns_far)
}
