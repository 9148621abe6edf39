//! Splitting a solve into the stages of CFOP.
//!
//! A stage ends at the first move after which it and all before it are done on any face.

mod method;
mod reconstruction;
mod session;
#[cfg(test)]
pub(crate) mod tests;

use std::ops::Range;

pub(crate) use method::NotCfop;
pub(crate) use reconstruction::Reconstruction;
pub(crate) use session::Summary;

use super::cases::{self, Case, Step};
use crate::cube::{Colour, Corner, Cube, Edge, Face, Slot, stages};
use crate::notation::Alg;
use crate::solver::cross;
use crate::timing::Time;

/// The names of the stages, in order.
pub(crate) const STAGE_NAMES: [&str; 7] =
    ["Cross", "Pair 1", "Pair 2", "Pair 3", "Pair 4", "OLL", "PLL"];
/// Where the pairs are among the stages.
pub(crate) const PAIRS: Range<usize> = 1..5;

/// What a stage did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Work {
    Cross(Colour),
    /// The pair's side colours, and its case unless a piece was in another slot.
    Pair([Colour; 2], Option<Case>),
    /// `None` is a skip.
    Oll(Option<Case>),
    /// `None` is a skip, though the top may still need a turn.
    Pll(Option<Case>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Timing {
    pub(crate) end: Time,
    /// From the end of the stage before, so with the pause.
    pub(crate) time: Time,
    /// Until the first move that is not a rotation.
    pub(crate) pause: Time,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Stage {
    pub(crate) work: Work,
    /// Its places among the solve's moves.
    pub(crate) span: Range<usize>,
    pub(crate) moves: Alg,
    pub(crate) timing: Option<Timing>,
}

impl Stage {
    pub(crate) fn case(&self) -> Option<Case> {
        match self.work {
            Work::Cross(_) => None,
            Work::Pair(_, case) | Work::Oll(case) | Work::Pll(case) => case,
        }
    }

    pub(crate) fn is_skip(&self) -> bool {
        self.span.is_empty() || matches!(self.work, Work::Oll(None) | Work::Pll(None))
    }

    /// Such as `white`, `green-red` or `27 Sune`.
    pub(crate) fn label(&self) -> String {
        let skip = if self.is_skip() { ", skip" } else { "" };
        match self.work {
            Work::Cross(colour) => format!("{colour}{skip}"),
            Work::Pair([first, second], _) => format!("{first}-{second}{skip}"),
            Work::Oll(Some(case)) => format!("{} {}", case.name(), case.description()),
            Work::Pll(Some(case)) => format!("{} perm", case.name()),
            Work::Oll(None) | Work::Pll(None) => "skip".into(),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Analysis {
    /// Those that were finished, in the order of [`STAGE_NAMES`].
    pub(crate) stages: Vec<Stage>,
}

/// The moment at which a stage was finished, and the colour of the cross it was finished on.
#[derive(Clone, Copy)]
struct Milestone {
    played: usize,
    cube: Cube,
    base: Colour,
}

impl Analysis {
    pub(crate) fn of(solve: &Reconstruction) -> Result<Self, NotCfop> {
        let reached = milestones(solve, &Colour::ALL);
        let mut bases: Vec<_> = reached.iter().take(PAIRS.end).map(|end| end.base).collect();
        bases.dedup();
        let verdict = |&base: &Colour| method::other_than_cfop(solve, &milestones(solve, &[base]));
        let against_all: Option<Vec<_>> = bases.iter().map(verdict).collect();
        if let Some(reason) = against_all.and_then(|mut reasons| reasons.pop()) {
            return Err(reason);
        }
        let mut stages: Vec<Stage> = Vec::new();
        let mut before = Milestone { played: 0, cube: solve.cube_after(0), base: Colour::White };
        for (place, &end) in reached.iter().enumerate() {
            let last_layer =
                |step| Case::recognise(step, &before.cube.with_bottom(before.base).pieces());
            let work = match place {
                0 => Work::Cross(end.base),
                _ if PAIRS.contains(&place) => new_pair(before, end, &stages),
                _ if place == PAIRS.end => Work::Oll(last_layer(Step::Oll)),
                _ => Work::Pll(last_layer(Step::Pll)),
            };
            let span = before.played..end.played;
            let moves = solve.moves()[span.clone()].to_vec().into();
            stages.push(Stage { work, timing: timing(solve, span.clone()), span, moves });
            before = end;
        }
        Ok(Self { stages })
    }

    pub(crate) fn is_solved(&self) -> bool {
        self.stages.len() == STAGE_NAMES.len()
    }

    /// A shortest cross of the colour played, after the same opening rotations.
    pub(crate) fn shortest_cross(&self, solve: &Reconstruction) -> Option<Alg> {
        let Stage { work: Work::Cross(colour), moves, .. } = self.stages.first()? else {
            return None;
        };
        let mut shortest: Alg = moves.iter().copied().take_while(|m| m.is_rotation()).collect();
        let cube = solve.cube_after(shortest.len());
        shortest = shortest.simplified();
        shortest.extend(cross::solve(&cube, cube.face_of(*colour)).iter().copied());
        Some(shortest)
    }
}

/// The timing of any run of moves; `None` without stamps.
pub(crate) fn timing(solve: &Reconstruction, span: Range<usize>) -> Option<Timing> {
    let (start, end) = (solve.time_after(span.start)?, solve.time_after(span.end)?);
    let is_turn = |&place: &usize| solve.moves().get(place).is_some_and(|m| !m.is_rotation());
    let first_turn = solve.time_after(span.clone().find(is_turn).map_or(span.end, |at| at + 1))?;
    let since_start = |time: Time| Time::from_millis(time.millis().saturating_sub(start.millis()));
    Some(Timing { end, time: since_start(end), pause: since_start(first_turn) })
}

/// How many stages are done with the cross on this face.
fn stages_done(cube: &Cube, base: Face) -> usize {
    if !stages::cross_done(cube, base) {
        return 0;
    }
    let pairs = stages::pairs(base).filter(|&pair| stages::pair_done(cube, pair)).count();
    1 + pairs + usize::from(stages::oll_done(cube, base)) + usize::from(cube.is_solved())
}

/// The stages finished on any of these colours.
fn milestones(solve: &Reconstruction, bases: &[Colour]) -> Vec<Milestone> {
    let mut reached: Vec<Milestone> = Vec::new();
    let mut cube = solve.cube_after(0);
    for played in 0..=solve.moves().len() {
        let so_far = reached.last().map(|milestone| milestone.base);
        let rank = |&base: &Colour| {
            let face = cube.face_of(base);
            (stages_done(&cube, face), Some(base) == so_far, face == Face::D, base)
        };
        if let Some((done, _, _, base)) = bases.iter().map(rank).max() {
            reached.resize(reached.len().max(done), Milestone { played, cube, base });
        }
        cube = solve.moves().get(played).map_or(cube, |&turn| cube.turned(turn));
    }
    reached
}

/// The pair that is done at `end` and that no earlier stage has claimed.
fn new_pair(before: Milestone, end: Milestone, earlier: &[Stage]) -> Work {
    let front_right = |cube: &Cube| {
        let mut colours = Edge::Fr.faces().map(|face| cube.centre(face));
        colours.sort();
        colours
    };
    let claimed =
        |colours| earlier.iter().any(|s| matches!(s.work, Work::Pair(c, _) if c == colours));
    let sides = |cube: &Cube| cases::spins(cube.with_bottom(before.base));
    // With the whole last layer skipped, the stage ends on a side face, a move before its pair.
    let is_open = |cube: &Cube| !stages::pair_done(cube, (Corner::Dfr, Edge::Fr));
    let newest = sides(&end.cube).min_by_key(|cube| (claimed(front_right(cube)), is_open(cube)));
    let colours = newest.map(|cube| front_right(&cube));
    let facing = sides(&before.cube).find(|cube| Some(front_right(cube)) == colours);
    let case = facing.and_then(|cube| Case::recognise(Step::F2l, &cube.pieces()));
    Work::Pair(colours.unwrap_or([end.base; 2]), case)
}
