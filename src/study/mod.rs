//! Questions about a scene that one plain run does not answer.

pub mod check;
pub mod forecast;
pub mod validate;
