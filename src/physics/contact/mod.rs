//! What every pair of bodies shares: the search for near ones, the friction law, and the solver.

mod friction;
mod manifold;
mod search;
mod solver;
mod sphere;

pub(crate) use friction::{coulomb, mobility_along};
pub(crate) use manifold::Manifold;
pub(crate) use search::{Reach, Search};
pub(crate) use solver::{Body, Contact, Key, Particle, Side, Solver};
pub(crate) use sphere::Sphere;
