//! Solvers.

pub(crate) mod beginner;
pub(crate) mod cross;
pub(crate) mod two_phase;
