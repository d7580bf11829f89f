//! The columns of a frame table. Every exporter and every plot reads them from here.

use crate::physics::Frame;

/// One number of a frame.
#[derive(Debug)]
pub struct Column {
    /// Its header.
    pub name: &'static str,
    /// Its SI unit.
    pub unit: &'static str,
    /// `None` if the ball's model has no such thing.
    pub read: fn(&Frame) -> Option<f64>,
}

macro_rules! columns {
    (|$frame:ident| $($unit:literal: $($name:literal = $value:expr),+;)+) => {
        &[$($(Column { name: $name, unit: $unit, read: |$frame| Some($value) },)+)+]
    };
}

/// Every column, in order.
pub static COLUMNS: &[Column] = columns! { |frame|
    "s": "t" = frame.motion.t;
    "m": "x" = frame.motion.position.x, "y" = frame.motion.position.y, "z" = frame.motion.position.z;
    "m/s": "vx" = frame.motion.velocity.x, "vy" = frame.motion.velocity.y, "vz" = frame.motion.velocity.z;
    "rad/s": "wx" = frame.motion.spin.x, "wy" = frame.motion.spin.y, "wz" = frame.motion.spin.z;
    "Pa": "pressure" = frame.skin?.pressure;
    "m³": "volume" = frame.skin?.volume;
    "m": "deformation" = frame.skin?.deformation;
    "N": "contact_x" = frame.contact_force.x, "contact_y" = frame.contact_force.y, "contact_z" = frame.contact_force.z,
        "drag_x" = frame.drag.x, "drag_y" = frame.drag.y, "drag_z" = frame.drag.z,
        "lift_x" = frame.lift.x, "lift_y" = frame.lift.y, "lift_z" = frame.lift.z;
    "J": "energy_motion" = frame.energy.motion,
        "energy_spin" = frame.energy.spin,
        "energy_vibration" = frame.energy.vibration,
        "energy_height" = frame.energy.height,
        "energy_skin" = frame.energy.skin,
        "energy_gas" = frame.energy.gas,
        "energy_net" = frame.energy.net,
        "energy_striker" = frame.energy.held_solids,
        "loss_air" = frame.ledger.air,
        "loss_skin" = frame.ledger.skin,
        "loss_contact" = frame.ledger.contact,
        "loss_net" = frame.ledger.net,
        "loss_leak" = frame.ledger.leak,
        "outside_work" = frame.ledger.outside_work,
        "ledger_error" = frame.ledger_error,
        "energy_solids" = frame.energy.solids;
};

/// Those that come before the other balls' in a table, and those that were added since, which come after.
pub(super) static FIRST_COLUMNS: &[Column] = COLUMNS.split_at(FIRST_COUNT).0;
pub(super) static LATER_COLUMNS: &[Column] = COLUMNS.split_at(FIRST_COUNT).1;
const FIRST_COUNT: usize = 37;
/// What is written of any other body: its position, velocity and spin.
pub(super) static MOTION_COLUMNS: &[Column] = COLUMNS.split_at(1).1.split_at(9).0;
