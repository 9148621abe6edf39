//! The course and its coach: lessons, gates, hints, and the learner's saved progress.

mod as_text;
mod attempt;
mod course;
mod deal;
mod gate;
mod hint;
mod progress;
mod route;
#[cfg(test)]
mod tests;

pub(crate) use attempt::{Attempt, Moment, Slip};
pub(crate) use course::{First, Help, Lesson, Task, Topic, chapter, lessons, summary};
pub(crate) use deal::deal;
pub(crate) use gate::{Goal, Obstacle};
pub(crate) use hint::{Hint, relevant, relevant_to};
pub(crate) use progress::{Progress, Status};
pub(crate) use route::{Position, Route};
