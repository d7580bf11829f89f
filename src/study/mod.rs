//! Questions that take several runs to answer.

pub mod check;
pub mod validate;
