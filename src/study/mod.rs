//! Questions about a scene that one plain run does not answer.

pub mod aim;
pub mod chance;
pub mod check;
pub mod compare;
mod drop_rig;
pub mod fit;
pub mod forecast;
pub(crate) mod least_squares;
pub mod modes;
mod specimen;
pub mod squeeze;
pub mod standard;
pub mod sweep;
pub mod usage;
pub mod validate;
