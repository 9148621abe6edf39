//! A solution, and the user's place in it.

use std::ops::Range;

use crate::cube::Cube;
use crate::notation::{Alg, Move};
use crate::solver::beginner::{self, Step};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Method {
    Short,
    Beginner,
}

impl Method {
    pub(super) fn other(self) -> Self {
        match self {
            Self::Short => Self::Beginner,
            Self::Beginner => Self::Short,
        }
    }
}

/// A run of moves that is shown as one row.
#[derive(Clone, Debug)]
pub(super) struct Section {
    /// Empty where the solution has no stages.
    pub(super) name: &'static str,
    pub(super) moves: Range<usize>,
}

#[derive(Clone, Debug)]
pub(super) struct Route {
    pub(super) moves: Alg,
    pub(super) sections: Vec<Section>,
    /// The beginner's steps, each with the index of its first move.
    steps: Vec<(usize, Step)>,
    /// How many moves have been made.
    pub(super) done: usize,
}

impl Route {
    pub(super) fn of(moves: Alg) -> Self {
        let sections = vec![Section { name: "", moves: 0..moves.len() }];
        Self { moves, sections, steps: Vec::new(), done: 0 }
    }

    pub(super) fn for_beginners(cube: &Cube) -> Self {
        let mut route = Self { sections: Vec::new(), ..Self::of(Alg::default()) };
        for step in beginner::solve(cube) {
            let (first, name) = (route.moves.len(), step.stage().name());
            route.moves.extend(step.moves().iter().copied());
            match route.sections.last_mut() {
                Some(section) if section.name == name => section.moves.end = route.moves.len(),
                _ => route.sections.push(Section { name, moves: first..route.moves.len() }),
            }
            route.steps.push((first, step));
        }
        route
    }

    pub(super) fn made(&self) -> &[Move] {
        &self.moves[..self.done]
    }

    pub(super) fn is_finished(&self) -> bool {
        self.done == self.moves.len()
    }

    pub(super) fn is_midway(&self) -> bool {
        self.done > 0 && !self.is_finished()
    }

    /// The section with this move in it, or else the last.
    pub(super) fn section_at(&self, index: usize) -> usize {
        self.sections.iter().rposition(|section| section.moves.start <= index).unwrap_or(0)
    }

    pub(super) fn step_at(&self, index: usize) -> Option<(usize, &Step)> {
        let (first, step) = self.steps.iter().rfind(|(first, _)| *first <= index)?;
        (index < self.moves.len()).then_some((*first, step))
    }

    pub(super) fn next_section(&self) -> usize {
        self.section_starts().find(|&start| start > self.done).unwrap_or(self.moves.len())
    }

    pub(super) fn previous_section(&self) -> usize {
        self.section_starts().rfind(|&start| start < self.done).unwrap_or(0)
    }

    fn section_starts(&self) -> impl DoubleEndedIterator<Item = usize> {
        self.sections.iter().map(|section| section.moves.start)
    }
}
