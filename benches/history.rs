//! The history benchmark.

fn main() {}
