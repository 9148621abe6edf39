//! Random states and their scrambles.
