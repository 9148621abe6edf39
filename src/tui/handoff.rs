//! What one tab can send to another.

use crate::cube::Cube;
use crate::history::SolveId;
use crate::notation::Alg;

#[derive(Clone, Debug)]
pub(crate) enum Handoff {
    /// For Cube, Learn or Solve.
    Cube(Cube),
    /// The next scramble for Cube or Timer, or the cube to solve for Solve.
    Scramble(Alg),
    /// A recorded solve, for Train.
    Replay(SolveId),
}
