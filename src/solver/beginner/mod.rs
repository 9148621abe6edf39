//! The beginner's method as the course teaches it: daisy first, white on the bottom.

mod algorithm;
mod case;
mod piece;
mod rules;
mod stage;
mod step;
#[cfg(test)]
mod tests;

pub(crate) use algorithm::Algorithm;
pub(crate) use case::Case;
pub(crate) use piece::Piece;
pub(crate) use rules::options;
pub(crate) use stage::{Stage, upright};
pub(crate) use step::{Role, Step};

use crate::cube::Cube;

/// The steps that solve a cube from the way it is held. A solved cube gets none.
pub(crate) fn solve(cube: &Cube) -> Vec<Step> {
    steps(cube).collect()
}

/// The steps of [`solve`], worked out one at a time.
pub(crate) fn steps(cube: &Cube) -> impl Iterator<Item = Step> + use<> {
    let mut cube = *cube;
    std::iter::from_fn(move || best(options(&cube)).inspect(|step| cube = step.after()))
}

/// Of a cube's [`options`], the one that leaves the least to do in its stage. A stuck piece is
/// freed only when no other is left.
pub(crate) fn best(mut options: Vec<Step>) -> Option<Step> {
    let first = options.first()?;
    let (has_choice, is_stuck) = (first.piece.is_some(), first.case.is_stuck());
    options.retain(|step| step.case.is_stuck() == is_stuck);
    if !has_choice || options.len() == 1 {
        return options.into_iter().next();
    }
    options.into_iter().min_by_key(turns_to_finish_stage)
}

/// With this step first, and then always the easiest piece.
fn turns_to_finish_stage(first: &Step) -> usize {
    let next = |step: &Step| {
        let cube = step.after();
        (!step.stage().is_done(&cube)).then(|| options(&cube).into_iter().next())?
    };
    std::iter::successors(Some(first.clone()), next).map(|step| step.turn_count()).sum()
}
