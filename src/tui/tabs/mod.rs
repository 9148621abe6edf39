//! The five tabs. Each folder gives its `COMMANDS` and an `open`, which may read its own files.

mod cube;
mod learn;
mod solve;
mod timer;
mod train;

use super::{Context, Screen};
use crate::config::CommandSet;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum TabId {
    #[default]
    Cube,
    Timer,
    Learn,
    Solve,
    Train,
}

impl TabId {
    pub(super) const ALL: [Self; 5] =
        [Self::Cube, Self::Timer, Self::Learn, Self::Solve, Self::Train];

    pub(super) fn title(self) -> &'static str {
        ["Cube", "Timer", "Learn", "Solve", "Train"][self as usize]
    }

    pub(super) fn about(self) -> &'static str {
        match self {
            Self::Cube => "Turn a cube with the keyboard, freely or against the clock.",
            Self::Timer => "Time the cube in your hands, and keep every solve.",
            Self::Learn => "Learn to solve a cube, one step at a time.",
            Self::Solve => "Enter the colours of your cube, then follow its solution.",
            Self::Train => "See where your time goes, and drill exactly that.",
        }
    }

    pub(super) fn next(self) -> Self {
        Self::ALL[(self as usize + 1) % Self::ALL.len()]
    }

    pub(super) fn previous(self) -> Self {
        Self::ALL[(self as usize + Self::ALL.len() - 1) % Self::ALL.len()]
    }

    pub(super) fn commands(self) -> &'static [&'static CommandSet] {
        [cube::COMMANDS, timer::COMMANDS, learn::COMMANDS, solve::COMMANDS, train::COMMANDS]
            [self as usize]
    }

    pub(super) fn open(self, cx: &mut Context) -> Box<dyn Screen> {
        [cube::open, timer::open, learn::open, solve::open, train::open][self as usize](cx)
    }
}
