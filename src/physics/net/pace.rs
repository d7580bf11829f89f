//! How long a net's steps are.

use nalgebra::Matrix3;

use super::advance::OVERSHOOT;
use super::cloth::Cloth;
use super::{Net, Outline};
use crate::physics::scratch::Scratch;

/// The share of the stability limit that the step takes.
const STEP_MARGIN: f64 = 0.95;
/// Strands under more elastic strain than this snap taut hard enough to gain energy near the
/// stability limit. The step is then cut to this share, for this long, s: a step that
/// changed to and fro would gain energy too.
const RINGING_STRAIN: f64 = 0.003;
const RINGING_STEP_SHARE: f64 = 0.6;
const RINGING_TIME: f64 = 0.1;
/// Even soft twine is stepped at least this often, s, for the sake of the contact.
const LONGEST_STEP: f64 = 2e-4;
/// With nothing among its strands, a net may damp that ringing with this overshoot instead. That lowers its
/// stability limit by the root of one plus twice as much.
const FREE_OVERSHOOT: f64 = 0.2;
/// Under more elastic strain than this, its shape changes too fast for that.
const MOST_FREE_STRAIN: f64 = 0.03;

#[derive(Debug, Clone, PartialEq)]
pub struct Pace {
    /// Until when it counts as ringing, s.
    rings_until: f64,
    /// If nothing has come among its strands since it was last looked at: how much slower its fastest mode
    /// was then than it could be.
    ease: Option<f64>,
    /// Room to find that in: for each knot, the sum of its strands' directions times their transposes.
    tensors: Scratch<Vec<Matrix3<f64>>>,
}

impl Pace {
    pub fn new(net: &Net) -> Self {
        Self {
            rings_until: 0.0,
            ease: None,
            tensors: Scratch(Vec::with_capacity(net.weave.knots.len())),
        }
    }

    /// Notes a step from time `t` with this greatest elastic `strain`.
    pub fn note(&mut self, t: f64, strain: f64, is_met: bool) {
        if strain > RINGING_STRAIN {
            self.rings_until = t + RINGING_TIME;
        }
        self.ease.take_if(|_| is_met || strain > MOST_FREE_STRAIN);
    }

    pub fn look_at(&mut self, net: &Net, cloth: &Cloth) {
        self.ease = Some(net.ease(cloth, &mut self.tensors));
    }

    /// The step at time `t`, s, and its overshoot.
    pub fn at(&self, net: &Net, t: f64) -> (f64, f64) {
        // A panel is tied so closely that even a slow ball snaps its strands taut.
        let is_ringing = t < self.rings_until || matches!(net.spec.outline, Outline::Panel { .. });
        let share = if is_ringing { RINGING_STEP_SHARE } else { 1.0 };
        let free = self.ease.unwrap_or(0.0) / (1.0 + 2.0 * FREE_OVERSHOOT).sqrt();
        match free > share {
            true => ((net.own_step() * free).min(LONGEST_STEP), FREE_OVERSHOOT),
            false => (net.own_step() * share, OVERSHOOT),
        }
    }
}

impl Net {
    /// The fastest mode there can be has all four strands of each knot along one line.
    pub(super) fn stable_step(&self, stiffness: f64) -> f64 {
        STEP_MARGIN * (self.knot_mass * self.shortest_strand / (2.0 * stiffness)).sqrt()
    }

    /// How much slower the fastest mode is as the strands lie now: by √2 where they cross squarely.
    fn ease(&self, cloth: &Cloth, tensors: &mut Vec<Matrix3<f64>>) -> f64 {
        let knots = &self.weave.knots;
        let place = |knot: usize| knots[knot].home + cloth.shift(knots[knot].cell);
        let mut stiffest = 0.0_f64;
        tensors.clear();
        tensors.resize(knots.len(), Matrix3::zeros());
        for strand in &self.weave.strands {
            let span = place(strand.ends[1]) - place(strand.ends[0]);
            let along = span * (span.transpose() / span.norm_squared().max(1e-12));
            strand.ends.iter().for_each(|&end| tensors[end] += along);
        }
        for tensor in tensors.iter() {
            // The 32nd root of the trace of its 32nd power bounds the greatest eigenvalue.
            let sixteenth = (0..4).fold(*tensor, |power, _| power * power);
            stiffest = stiffest.max(sixteenth.norm_squared());
        }
        (4.0 / stiffest.powf(1.0 / 32.0))
            .sqrt()
            .clamp(1.0, std::f64::consts::SQRT_2)
    }

    pub(crate) fn own_step(&self) -> f64 {
        (self.stable_step(self.spec.twine.stiffness)).min(LONGEST_STEP)
    }
}
