//! Named cases, what to drill next, and the analysis of a recorded solve.

pub(crate) mod analysis;
pub(crate) mod cases;
pub(crate) mod records;
pub(crate) mod schedule;
