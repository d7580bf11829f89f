//! Drag and lift coefficients, by Reynolds number and spin parameter.

use super::Air;

/// Spin raises the drag toward this, by 1 − exp(−Sp / `SPIN_DRAG_SCALE`). From 0.155 that is
/// within 0.02 of Goff & Carré's 0.4127·Sp^0.3056 for Sp from 0.05 to 1, and it starts with
/// nearly Kiratidis & Leinweber's slope of 0.514.
const SPINNING_DRAG: f64 = 0.45;
const SPIN_DRAG_SCALE: f64 = 0.53;
/// Lift levels off at this, by 1 − exp(−Sp / `LIFT_SCALE`). Fitted to Asai 2007 and Kray 2014.
const FULL_LIFT: f64 = 0.31;
const LIFT_SCALE: f64 = 0.115;
/// The reverse Magnus effect, fitted to Kray 2014: the lift that is lost at most, the spin
/// parameter at which it is, that Reynolds number over the crisis's, and its width in ln Re.
const REVERSAL_DEPTH: f64 = 0.29;
const REVERSAL_SPIN: f64 = 0.14;
const REVERSAL_PAST_CRISIS: f64 = 1.16;
const REVERSAL_WIDTH: f64 = 0.25;
/// The wind-tunnel curves end at this speed, m/s.
const TOP_TUNNEL_SPEED: f64 = 35.0;

/// The drag of a panelled ball without spin, in the form of Kiratidis & Leinweber 2018. Speeds are
/// m/s in a sea-level wind tunnel; they are converted from the Reynolds number.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct DragCrisis {
    /// The coefficient below the crisis.
    pub laminar: f64,
    /// The middle of the crisis.
    pub speed: f64,
    /// How gradual the crisis is, m/s.
    pub width: f64,
    /// The coefficient just past the crisis.
    pub least: f64,
    /// The coefficient at 35 m/s.
    pub recovered: f64,
    /// Where the coefficient starts to rise again.
    pub recovery_speed: f64,
}

impl DragCrisis {
    fn drag(&self, speed: f64) -> f64 {
        let step = |x: f64| 1.0 / (1.0 + (-x / self.width).exp());
        let crisis = self.least + (self.laminar - self.least) * step(self.speed - speed);
        if self.recovered == self.least {
            return crisis;
        }
        // Past the measured range the rise levels off within some 5 m/s.
        let excess = (speed - TOP_TUNNEL_SPEED).max(0.0);
        let past_recovery = speed - excess + 5.0 * excess / (5.0 + excess) - self.recovery_speed;
        let slope = (self.recovered - self.least) / (TOP_TUNNEL_SPEED - self.recovery_speed);
        crisis + slope * past_recovery * step(past_recovery)
    }
}

/// A user's measurements: straight between the points, level beyond them.
#[derive(Debug, Clone, PartialEq)]
pub struct Curve(Vec<[f64; 2]>);

impl Curve {
    /// `points` are `[x, y]` in rising order of x. There is no curve without any.
    pub fn new(points: &[[f64; 2]]) -> Option<Self> {
        (!points.is_empty()).then(|| Self(points.to_vec()))
    }

    fn at(&self, x: f64) -> f64 {
        let above = self.0.partition_point(|point| point[0] < x);
        let [x0, y0] = self.0[above.saturating_sub(1)];
        let [x1, y1] = self.0[above.min(self.0.len() - 1)];
        if x1 > x0 {
            y0 + (y1 - y0) * (x - x0) / (x1 - x0)
        } else {
            y0
        }
    }
}

/// The measured curves of one kind of ball.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Cover {
    /// Seams, which bring on the drag crisis.
    Panels(DragCrisis),
    /// A smooth ball, far below its drag crisis.
    Smooth,
    /// A nap, which has no crisis.
    Felt,
    /// A pebbled grain, with this one drag coefficient at the speeds of its game.
    Pebbled(f64),
}

impl Cover {
    fn at(&self, reynolds: f64, spin_parameter: f64) -> (f64, f64) {
        match self {
            Self::Panels(crisis) => {
                let speed = reynolds / Air::tunnel_reynolds_per_speed();
                let lift = FULL_LIFT * saturation(spin_parameter / LIFT_SCALE)
                    - reversal(speed / crisis.speed, spin_parameter);
                (spun_drag(crisis.drag(speed), spin_parameter), lift)
            }
            Self::Pebbled(drag) => (
                spun_drag(*drag, spin_parameter),
                FULL_LIFT * saturation(spin_parameter / LIFT_SCALE),
            ),
            Self::Smooth => super::smooth_sphere::coefficients(reynolds, spin_parameter),
            // Cross & Lindsey 2014, and Štěpánek 1988.
            Self::Felt => (0.507, spin_parameter / (2.022 * spin_parameter + 0.981)),
        }
    }
}

fn saturation(x: f64) -> f64 {
    1.0 - (-x).exp()
}

fn spun_drag(unspun: f64, spin_parameter: f64) -> f64 {
    unspun + (SPINNING_DRAG - unspun).max(0.0) * saturation(spin_parameter / SPIN_DRAG_SCALE)
}

/// Where the drag and lift coefficients come from.
#[derive(Debug, Clone, PartialEq)]
pub enum Coefficients {
    /// The same at every speed and spin.
    Constant {
        /// C_D
        drag: f64,
        /// C_L, whenever there is spin across the flow.
        lift: f64,
    },
    /// Wind-tunnel curves.
    Measured {
        /// The preset's.
        cover: Cover,
        /// Replaces the drag without spin: C_D against Reynolds number.
        drag_curve: Option<Curve>,
        /// Replaces the lift: C_L against spin parameter.
        lift_curve: Option<Curve>,
    },
}

impl Coefficients {
    /// C_D and C_L. The spin parameter is rω/|u|, of the spin across the flow.
    pub fn at(&self, reynolds: f64, spin_parameter: f64) -> (f64, f64) {
        match self {
            Self::Constant { drag, lift } => (*drag, *lift),
            Self::Measured {
                cover,
                drag_curve,
                lift_curve,
            } => {
                let (drag, lift) = cover.at(reynolds, spin_parameter);
                (
                    drag_curve
                        .as_ref()
                        .map_or(drag, |curve| spun_drag(curve.at(reynolds), spin_parameter)),
                    lift_curve
                        .as_ref()
                        .map_or(lift, |curve| curve.at(spin_parameter)),
                )
            }
        }
    }
}

/// Near the crisis one side of a slowly spinning ball is laminar and the other turbulent,
/// which takes this much off the lift and can turn it round.
fn reversal(over_crisis: f64, spin_parameter: f64) -> f64 {
    let off_peak = (over_crisis / REVERSAL_PAST_CRISIS).ln() / REVERSAL_WIDTH;
    let spin = spin_parameter / REVERSAL_SPIN;
    REVERSAL_DEPTH * spin * (1.0 - spin - off_peak * off_peak / 2.0).exp()
}
