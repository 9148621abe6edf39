//! Named cases, what to drill next, and the analysis of a recorded solve.

pub(crate) mod cases;
