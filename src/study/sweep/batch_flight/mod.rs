//! Many rigid balls in free flight at once, one in each lane.
//!
//! The coefficients come from a table of [`Coefficients::at`], so every law has the same kernel,
//! here and in `shaders/flights.wgsl`. Steps are long, and aimed to end on the ground.

mod kernel;
mod table;

use bytemuck::{Pod, Zeroable};

pub use kernel::fly;
pub use table::Table;

use crate::Vec3;
use crate::physics::aero::Coefficients;
use crate::physics::ball::{Body, Site};
use crate::physics::{Bounce, Motion};
use crate::sport::Arena;
use table::MIDDLE_REYNOLDS;

/// The longest step, s, and the most of the air's time constant that one takes.
const LONGEST_STEP: f64 = 0.08;
const DRAG_SHARE: f64 = 0.1;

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
}

const NO_APEX: f32 = -1e30;
/// A falling ball this near the ground, m, has landed.
const LANDED: f32 = 2e-4;

/// The constants that the shader shares with the lanes.
#[cfg(feature = "gpu")]
pub fn shader_constants() -> String {
    use crate::physics::aero::LEAST_SPIN;
    use table::{MIDDLE_SPIN, SIDE};

    format!(
        "const SIDE = {SIDE}; const MIDDLE_SPIN = {MIDDLE_SPIN:e}; const LONGEST_STEP = {LONGEST_STEP:e}; const DRAG_SHARE = {DRAG_SHARE:e}; \
         const LEAST_SPIN = {LEAST_SPIN:e}; const NO_APEX = {NO_APEX:e}; const LANDED = {LANDED:e};\n"
    )
}

impl Flight {
    /// The ball of `model`, from `start` until it lands or the time is `end`.
    pub fn new(model: &Arena, start: &Motion, end: f64) -> Self {
        let (ball, environment) = (model.ball(), &model.environment);
        let mut flight = Self {
            velocity: start.velocity.cast().into(),
            spin: start.spin.cast().into(),
            wind: environment.wind.steady.cast().into(),
            end_time: (end - start.t) as f32,
            floor: if model.solids().is_empty() {
                -1e30
            } else {
                (ball.radius - start.position.z) as f32
            },
            gravity: environment.gravity as f32,
            apex: NO_APEX,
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
            match aero.coefficients {
                Coefficients::Constant { drag, lift } => {
                    (flight.drag, flight.lift) = (drag as f32, lift as f32)
                }
                Coefficients::Measured { .. } => flight.tabled = 1.0,
            }
        }
        flight
    }

    #[cfg(feature = "gpu")]
    pub fn is_done(&self) -> bool {
        self.done != 0.0
    }

    /// The height of the first apex of a flight that set off from `start`.
    pub fn apex(&self, start: &Motion) -> Option<f64> {
        (self.apex > NO_APEX).then(|| start.position.z + f64::from(self.apex))
    }

    /// Where a flight from `start` ended, and its bounce if that was on the ground.
    pub fn ending(&self, model: &Arena, start: &Motion, end: f64) -> (Motion, Option<Bounce>) {
        let vector = |parts: [f32; 3]| Vec3::from(parts.map(f64::from));
        let mut motion = Motion {
            t: end,
            position: start.position + vector(self.position),
            velocity: vector(self.velocity),
            spin: vector(self.spin),
        };
        let (Body::Rigid(law), Some((ground, _)), true) = (
            &model.ball().body,
            model.solids.floor(),
            self.t < self.end_time,
        ) else {
            return (motion, None);
        };
        // The last step ended within a fraction of a millimetre of the ground.
        let late = (model.ball().radius - motion.position.z) / motion.velocity.z.min(-1e-3);
        motion.t = start.t + f64::from(self.t) + late;
        motion.position += motion.velocity * late;
        motion.velocity += vector(self.acceleration) * late;
        let site = Site {
            ball: model.ball(),
            environment: &model.environment,
            solids: &model.solids,
        };
        let (bounce, _) = law.at(&site).rebound(&ground, Vec3::z(), &mut motion);
        (motion, Some(bounce))
    }
}
