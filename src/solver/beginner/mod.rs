//! The layer-by-layer solver.
