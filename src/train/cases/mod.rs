//! The named cases of F2L and the last layer, each with an algorithm.
//!
//! A case is whatever its algorithm solves. Every cube here has its last layer on top.

mod set;
mod step;
#[cfg(test)]
mod tests;

use std::fmt;
use std::sync::LazyLock;

use rand::Rng;

pub(crate) use set::{Selection, Set};
pub(crate) use step::Step;

use crate::cube::{Colour, Cube, Pieces};
use crate::notation::{Alg, Layer, Move};
use crate::random;

struct Entry {
    step: Step,
    name: &'static str,
    description: &'static str,
    algorithm: Alg,
    pattern: step::Pattern,
}

static ENTRIES: LazyLock<Vec<Entry>> = LazyLock::new(|| {
    let entry = |step: Step, line: &'static str| {
        let mut fields = line.split('\t');
        let (name, description) = (fields.next()?, fields.next()?);
        let algorithm: Alg = fields.next()?.parse().ok()?;
        let pattern = step.pattern(&solved_by(&algorithm));
        Some(Entry { step, name, description, algorithm, pattern })
    };
    let rows = |step: Step| step.table().lines().skip(1).filter_map(move |line| entry(step, line));
    Step::ALL.into_iter().flat_map(rows).collect()
});

/// The state that an algorithm solves, as it is held before any rotation in the algorithm.
fn solved_by(algorithm: &[Move]) -> Pieces {
    held_home(&Cube::SOLVED.after(algorithm)).pieces().inverse()
}

fn held_home(cube: &Cube) -> Cube {
    cube.hold_with(Colour::White, Colour::Green).map_or(*cube, |hold| cube.held(hold))
}

/// One named case.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Case(usize);

/// Why an algorithm is not one for its case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Mismatch {
    #[error("these moves disturb {}", .0.needs())]
    Disturbs(Step),
    #[error("these moves leave the case as it is")]
    NoEffect,
    #[error("these moves solve {0} instead")]
    Solves(Case),
}

impl Case {
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        (0..ENTRIES.len()).map(Self)
    }

    /// The case with this [`Case::id`], in any letter case.
    pub(crate) fn from_id(id: &str) -> Option<Self> {
        let (step, name) = id.split_once(':')?;
        let name = name.trim().trim_start_matches('0');
        Self::all().find(|case| {
            case.step().id().eq_ignore_ascii_case(step.trim())
                && case.name().eq_ignore_ascii_case(name)
        })
    }

    /// The case that a cube shows at this step; `None` for a skip. The steps before it must be
    /// done. For F2L it is that of the front-right pair, and `None` too if a piece of that pair is
    /// in another slot.
    pub(crate) fn recognise(step: Step, pieces: &Pieces) -> Option<Self> {
        let pattern = step.pattern(pieces);
        Self::all().find(|case| case.step() == step && case.entry().pattern == pattern)
    }

    fn entry(self) -> &'static Entry {
        &ENTRIES[self.0]
    }

    /// Its name in files and on the command line, such as `oll:27`.
    pub(crate) fn id(self) -> String {
        format!("{}:{}", self.step().id(), self.name())
    }

    pub(crate) fn step(self) -> Step {
        self.entry().step
    }

    /// Such as `27` or `T`.
    pub(crate) fn name(self) -> &'static str {
        self.entry().name
    }

    /// Its nickname or family, such as `Sune`.
    pub(crate) fn description(self) -> &'static str {
        self.entry().description
    }

    pub(crate) fn algorithm(self) -> &'static Alg {
        &self.entry().algorithm
    }

    /// Whether the moves solve this case, from any angle, and leave the steps before it intact.
    pub(crate) fn check(self, algorithm: &[Move]) -> Result<(), Mismatch> {
        let step = self.step();
        let cube = solved_by(algorithm).to_cube();
        let ready = spins(cube).find(|cube| step.is_ready(cube)).ok_or(Mismatch::Disturbs(step))?;
        match Self::recognise(step, &ready.pieces()) {
            Some(case) if case == self => Ok(()),
            Some(other) => Err(Mismatch::Solves(other)),
            None => Err(Mismatch::NoEffect),
        }
    }

    /// The state that one of its algorithms solves, with an F2L case's slot at the front right.
    pub(crate) fn facing(self, algorithm: &[Move]) -> Pieces {
        let cube = solved_by(algorithm).to_cube();
        spins(cube).find(|cube| self.step().is_ready(cube)).unwrap_or(cube).pieces()
    }

    /// A uniformly random state of this case, from any angle. An F2L case is in any slot.
    pub(crate) fn random_state(self, rng: &mut impl Rng) -> Pieces {
        let left_over = self.step().random_finish(rng);
        let state = left_over.then(&solved_by(self.algorithm()));
        let cube = state.then(&step::top_turns()[random::below(rng, 4)]).to_cube();
        spins(cube).nth(random::below(rng, 4)).unwrap_or(cube).pieces()
    }
}

/// The cube from each of its four sides.
pub(crate) fn spins(cube: Cube) -> impl Iterator<Item = Cube> {
    std::iter::successors(Some(cube), |cube| Some(cube.turned(Move::clockwise(Layer::Y)))).take(4)
}

impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{} {}", self.step().title(), self.name()))
    }
}

impl fmt::Debug for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
