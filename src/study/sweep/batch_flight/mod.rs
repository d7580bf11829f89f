//! Many rigid balls in free flight at once, one in each lane.
//!
//! The coefficients come from a table of [`Coefficients::at`], so every law has the same kernel,
//! here and in `shaders/flights.wgsl`. Steps are long, and aimed to end on the ground.

mod kernel;
mod table;

use bytemuck::{Pod, Zeroable};
use nalgebra::Vector3;

pub use kernel::fly;
pub use table::{Table, hindrance};

use crate::Vec3;
use crate::physics::Motion;
use crate::physics::aero::{Coefficients, Cover, LEAST_SPIN};
use crate::physics::ball::Body;
use crate::sport::Arena;
use table::MIDDLE_REYNOLDS;

/// The longest step, s, and the most of the air's time constant that one takes.
const LONGEST_STEP: f64 = 0.16;
const DRAG_SHARE: f64 = 0.2;
/// Lift has a kink where the ball flies along its axis of spin. So gravity may change the speed
/// across that axis by only this share in a step, though no step need be shorter than so many seconds.
const TURN_SHARE: f64 = 0.08;
const STEP_AT_KINK: f64 = 0.04;

/// One ball's flight, as both the lanes and the GPU hold it. Places are from where it set off,
/// and so are times.
#[derive(Debug, Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub struct Flight {
    position: [f32; 3],
    t: f32,
    velocity: [f32; 3],
    end_time: f32,
    spin: [f32; 3],
    /// The z at which it lands.
    floor: f32,
    wind: [f32; 3],
    gravity: f32,
    /// The last acceleration that was found.
    acceleration: [f32; 3],
    /// The height of the first apex; very low if there has been none.
    apex: f32,
    /// ½ρA/m, 1/m.
    air_rate: f32,
    /// That times the spin's decay, over the inertia's share of m·r², 1/m.
    spin_rate: f32,
    radius: f32,
    /// The speed in the middle of the table's side.
    middle_speed: f32,
    /// Constant coefficients, and 1 to add the table's.
    drag: f32,
    lift: f32,
    tabled: f32,
    /// 1 once it has landed or its time is up.
    done: f32,
    /// The share of a whole step that its coefficients allow.
    stride: f32,
    /// A shader rounds a struct up to 16 bytes.
    padding: [f32; 3],
}

/// The share of a whole step that keeps a flight within a millimetre. Runge-Kutta loses its order at
/// a sharp bend in the coefficients.
fn stride(law: &Coefficients) -> f64 {
    match law {
        Coefficients::Constant { .. } => 1.0,
        Coefficients::Measured {
            cover,
            drag_curve: None,
            lift_curve: None,
        } => match cover {
            Cover::Felt | Cover::Pebbled(_) => 1.0,
            Cover::Panels(crisis) => (10.0 * crisis.width / crisis.speed).powi(2).clamp(0.5, 1.0),
            // It is straight between measured points, as a user's curves are, but turns less at them.
            Cover::Smooth => 0.5,
        },
        Coefficients::Measured { .. } => 0.2,
    }
}

const NO_APEX: f32 = -1e30;
/// A falling ball this near the ground, m, has landed.
const LANDED: f32 = 2e-4;

/// The constants that the shader shares with the lanes.
#[cfg(feature = "gpu")]
pub fn shader_constants() -> String {
    use table::{MIDDLE_SPIN, SIDE};

    format!(
        "const SIDE = {SIDE}; const MIDDLE_SPIN = {MIDDLE_SPIN:e}; const LONGEST_STEP = {LONGEST_STEP:e}; const DRAG_SHARE = {DRAG_SHARE:e}; \
         const TURN_SHARE = {TURN_SHARE:e}; const STEP_AT_KINK = {STEP_AT_KINK:e}; \
         const LEAST_SPIN = {LEAST_SPIN:e}; const NO_APEX = {NO_APEX:e}; const LANDED = {LANDED:e};\n"
    )
}

impl Flight {
    /// The ball of `model`, at rest at the origin.
    pub fn new(model: &Arena) -> Self {
        let (ball, environment) = (model.ball(), &model.environment);
        let mut flight = Self {
            wind: environment.wind.steady.cast().into(),
            floor: if model.solids().is_empty() {
                -1e30
            } else {
                ball.radius as f32
            },
            gravity: environment.gravity as f32,
            apex: NO_APEX,
            stride: 1.0,
            radius: ball.radius as f32,
            middle_speed: (MIDDLE_REYNOLDS / environment.air.reynolds(1.0, ball.radius)) as f32,
            ..Self::default()
        };
        if let (Some(aero), Body::Rigid(rigid)) = (&ball.aero, &ball.body) {
            let air_rate =
                0.5 * environment.air.density * std::f64::consts::PI * ball.radius.powi(2)
                    / ball.mass;
            (flight.air_rate, flight.spin_rate) = (
                air_rate as f32,
                (air_rate * aero.spin_decay / rigid.inertia) as f32,
            );
            flight.stride = stride(&aero.coefficients) as f32;
            match aero.coefficients {
                Coefficients::Constant { drag, lift } => {
                    (flight.drag, flight.lift) = (drag as f32, lift as f32)
                }
                Coefficients::Measured { .. } => flight.tabled = 1.0,
            }
        }
        flight
    }

    /// That ball, from `start` until it lands or the time is `end`.
    pub fn launched(&self, start: &Motion, end: f64) -> Self {
        Self {
            velocity: start.velocity.cast().into(),
            spin: start.spin.cast().into(),
            end_time: (end - start.t) as f32,
            floor: self.floor - start.position.z as f32,
            ..*self
        }
    }

    /// For the usual solver: a first step as long as the lanes', s, but no longer than a free fall
    /// to the ground.
    pub fn long_step(&self) -> f64 {
        let through_air = Vector3::from(self.velocity) - Vector3::from(self.wind);
        let (spin, least) = (Vector3::from(self.spin), LEAST_SPIN as f32);
        let (speed, swirl) = (through_air.norm(), spin.cross(&through_air).norm());
        let decay = self.spin_rate * (speed + self.radius * spin.norm());
        let rate = self.air_rate * speed + decay + 0.5 * (self.air_rate * self.gravity).sqrt();
        let to_kink = (swirl + least * speed) / ((spin.norm() + least) * self.gravity + 1e-9);
        let longest = (TURN_SHARE * f64::from(to_kink)).clamp(STEP_AT_KINK, LONGEST_STEP);
        let (rise, gap) = (self.velocity[2], (-self.floor).max(0.0));
        let landing_speed = (rise * rise + 2.0 * self.gravity * gap).sqrt();
        let to_ground = if rise < 0.0 {
            2.0 * gap / (landing_speed - rise)
        } else {
            (rise + landing_speed) / self.gravity
        };
        let whole = longest.min(DRAG_SHARE / f64::from(rate));
        (whole * f64::from(self.stride)).min(to_ground.into())
    }

    #[cfg(feature = "gpu")]
    pub fn is_done(&self) -> bool {
        self.done != 0.0
    }

    /// The height of the first apex of a flight that set off from `start`.
    pub fn apex(&self, start: &Motion) -> Option<f64> {
        (self.apex > NO_APEX).then(|| start.position.z + f64::from(self.apex))
    }

    /// Where a flight from `start` ended, and whether that was on the ground, under a ball of this `radius`.
    pub fn ending(&self, start: &Motion, end: f64, radius: f64) -> (Motion, bool) {
        let vector = |[x, y, z]: [f32; 3]| Vec3::new(x.into(), y.into(), z.into());
        let mut motion = Motion {
            t: end,
            position: start.position + vector(self.position),
            velocity: vector(self.velocity),
            spin: vector(self.spin),
        };
        let has_landed = self.t < self.end_time;
        if has_landed {
            // The last step ended within a fraction of a millimetre of the ground.
            let late = (radius - motion.position.z) / motion.velocity.z.min(-1e-3);
            motion.t = start.t + f64::from(self.t) + late;
            motion.position += motion.velocity * late;
            motion.velocity += vector(self.acceleration) * late;
        }
        (motion, has_landed)
    }
}
