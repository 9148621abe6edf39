//! A step played by itself on a copy of the cube, which the learner then plays for real.

use std::time::{Duration, Instant};

use crate::learn::{Moment, Position};
use crate::notation::Move;

/// Long enough to read the move's words.
const PACE: Duration = Duration::from_millis(1100);
pub(super) const TURN: Duration = Duration::from_millis(450);

pub(super) struct Demo {
    pub(super) moment: Moment,
    pub(super) due: Instant,
}

impl Demo {
    pub(super) fn new(from: &Moment, now: Instant) -> Self {
        Self { moment: from.clone(), due: now + PACE }
    }

    /// Plays the next move and returns it; `None` when the show is over.
    pub(super) fn advance(&mut self, now: Instant) -> Option<Move> {
        let turn = *self.moment.rest().first()?;
        self.moment.cube = self.moment.cube.turned(turn);
        self.moment.at = Position { done: self.moment.at.done + 1, half: None };
        self.due = now + PACE;
        Some(turn)
    }
}
