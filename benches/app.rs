//! The app benchmark.

fn main() {}
