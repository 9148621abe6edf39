//! The ssh benchmark.

fn main() {}
