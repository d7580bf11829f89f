//! The tolerances that more than one kind of contact goes by, each with its trade-off.

/// Rigid things this near, m, touch. Less would take more steps to close a gap.
pub const TOUCH: f64 = 1e-6;
/// Slower than this toward or from a surface, m/s, a rigid ball lies on it. That ends a series of
/// bounces at a height of 0.02 mm; less would only add bounces that nobody sees.
pub const RESTING_SPEED: f64 = 0.02;
/// Slower than this over a surface, m/s, the contact point grips.
pub const GRIP: f64 = 1e-6;
/// Rigid impacts that would begin within this time of one another, s, share one blow. It is a
/// tenth of the contact of two resin balls: more would have them hit across visible gaps.
pub const SHARED_TIME: f64 = 2e-5;
/// The longest step of rigid things that press on each other or fall freely, s.
pub const RIGID_STEP: f64 = 1e-3;
/// Of a rigid ball in air, s. Runge-Kutta is within a micrometre over 25 m at this step.
pub const FLIGHT_STEP: f64 = 0.004;
/// How far anything may turn in a step, rad. Contacts take its surface to move in straight lines.
pub const MOST_TURN: f64 = 0.05;
/// The share of an overlap that one step undoes (Baumgarte's stabilisation). More adds energy.
pub const PUSH_OUT: f64 = 0.2;
/// No node outruns its ball by more than this, m/s. It sets how early contact is tested.
pub const NODE_SPEED_BOUND: f64 = 150.0;
/// Within a step, a contact adds no more than this to the speed of something rigid, m/s. Impacts
/// are dealt with between steps.
pub const SPEED_MARGIN: f64 = 3.0;
