//! The two-phase solver.
