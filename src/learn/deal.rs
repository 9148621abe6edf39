//! The cubes that lessons start from.

use rand::Rng;

use super::{First, Task};
use crate::cube::{Corner, Cube, Edge, Pieces};
use crate::notation::{Layer, Move};
use crate::random;
use crate::solver::beginner::{self, Case, Role, Stage, Step};

/// The rarest case turns up in more than one cube in two hundred.
const TRIES: usize = 10_000;

/// Solved, with yellow on top and green in front.
pub(crate) fn solved() -> Cube {
    beginner::upright(&Cube::SOLVED)
}

pub(crate) fn deal(task: &Task, first: First, rng: &mut impl Rng) -> Cube {
    match task {
        Task::Look(_) => solved(),
        Task::Drill(moves) => solved().after(&moves.inverse()),
        Task::Goal(stage) => match Stage::ALL.get(*stage as usize + 1) {
            Some(&next) => start_of(next, rng),
            None => solved(),
        },
        Task::Practice(stage) => start_of(*stage, rng),
        Task::Solve(_) => start_of(Stage::Daisy, rng),
        Task::Cases(cases) => (0..TRIES)
            .find_map(|_| ending_with(cases, first, rng))
            .unwrap_or_else(|| start_of(task.stage().unwrap_or(Stage::Daisy), rng)),
    }
}

pub(crate) fn scrambled(rng: &mut impl Rng) -> Cube {
    random::shuffled(&Pieces::SOLVED, &Corner::ALL, &Edge::ALL, rng).with_centres_of(&solved())
}

/// A random cube with every stage before this one done, and this one not.
fn start_of(stage: Stage, rng: &mut impl Rng) -> Cube {
    loop {
        let mut steps = beginner::steps(&scrambled(rng));
        let Some(step) = steps.find(|step| step.stage() >= stage) else { continue };
        // An edge that is in the cross by luck would leave the daisy a petal short.
        if step.stage() == stage && (stage > Stage::WhiteCross || planted(&step.before) == 0) {
            return step.before;
        }
    }
}

fn planted(cube: &Cube) -> usize {
    Stage::WhiteCross.pieces(cube).filter(|piece| piece.is_solved(cube)).count()
}

/// One try at a cube whose stage needs exactly these cases.
fn ending_with(cases: &[Case], first: First, rng: &mut impl Rng) -> Option<Cube> {
    let stage = cases.first()?.stage();
    let rest = |cube: &Cube| beginner::steps(cube).take_while(move |step| step.stage() == stage);
    if cases == [Case::CrossTurned] {
        let turn = Move::new(Layer::D, 1 + 2 * random::below(rng, 2) as i32)?;
        return Some(start_of(Stage::WhiteCorners, rng).turned(turn));
    }
    let steps: Vec<Step> = rest(&start_of(stage, rng)).collect();
    let step = steps.get(steps.len().checked_sub(cases.len())?)?;
    let cube = match first {
        First::Hold => step.before,
        First::LineUp => step.before.after(&step.hold()),
        First::Algorithm => step.ready(),
    };
    let steps: Vec<Step> = rest(&cube).collect();
    let mut roles = steps.first()?.parts.iter().map(|(role, _)| *role);
    let starts_right = match first {
        First::Hold => roles.next() == Some(Role::Hold),
        First::LineUp => matches!(roles.next(), Some(Role::LineUp | Role::MakeRoom)),
        First::Algorithm => true,
    };
    let is_plain = roles.all(|role| matches!(role, Role::Turn | Role::Algorithm(_)))
        && (stage > Stage::Daisy || planted(&steps.last()?.after()) == 0);
    let has_cases = steps.iter().map(|step| step.case).eq(cases.iter().copied());
    (starts_right && is_plain && has_cases).then_some(cube)
}
