//! Times and averages.
