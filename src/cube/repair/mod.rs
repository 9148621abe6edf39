//! The smallest changes that make a painted cube real.
