//! Times, penalties and averages, exactly as csTimer computes and shows them.

mod average;
mod result;
mod rolling;
mod statistics;
#[cfg(test)]
mod tests;
mod time;
mod typed;

pub use average::Average;
pub(crate) use average::Trim;
pub use result::{Penalty, Score, SolveResult};
pub(crate) use statistics::{Best, Figure, Statistics, Target};
pub use time::Time;
pub use typed::TimeError;
