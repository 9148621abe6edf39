//! Phase 2: the shortest way home by U, D and half turns.

use super::coordinates::Arrangement;
use super::phase2_table::{FarBound, NearBound};
use super::referee::{Flow, Referee};
use super::tables::Tables;
use super::turn::{Turn, Turns};

pub(super) struct Phase2<'a> {
    tables: Tables,
    referee: &'a Referee<'a>,
    solved: Arrangement,
    /// The turns found, last first.
    found: Vec<Turn>,
    visits: u8,
}

impl<'a> Phase2<'a> {
    pub(super) fn new(tables: Tables, referee: &'a Referee<'a>) -> Self {
        Self { tables, referee, solved: Arrangement::solved(), found: Vec::new(), visits: 0 }
    }

    /// The first of the shortest solutions of at most `most` turns that open with one of `first`.
    pub(super) fn solve(
        &mut self,
        from: Arrangement,
        first: Turns,
        most: usize,
    ) -> Flow<Option<Vec<Turn>>> {
        let fewest = self.bound(self.tables.fingerprints.of(&from));
        for length in fewest.max(self.tables.corner_bound.of(&from))..=most {
            if self.descend(from, first, length)? {
                return Flow::Continue(Some(self.found.drain(..).rev().collect()));
            }
        }
        Flow::Continue(None)
    }

    fn descend(&mut self, from: Arrangement, allowed: Turns, length: usize) -> Flow<bool> {
        let Some(left) = length.checked_sub(1) else {
            return Flow::Continue(from == self.solved);
        };
        self.visits = self.visits.wrapping_add(1);
        if self.visits == 0 {
            self.referee.check()?;
        }
        let Tables { turns, fingerprints, corner_bound, near_bound, far_bound, .. } = self.tables;
        let mut hopeful = [(Turn::default(), from, 0); 10];
        let mut count = 0;
        for turn in allowed & Turns::PHASE_2 {
            let tetrads = turns.tetrads(from.tetrads, turn);
            let next = Arrangement { tetrads, slice: turns.edges(from.slice, turn), ..from };
            hopeful[count] = (turn, next, 0);
            count += usize::from(corner_bound.of(&next) <= left);
        }
        let is_bounded = left <= far_bound.map_or(NearBound::DEPTH, |_| FarBound::DEPTH);
        for (turn, next, fingerprint) in &mut hopeful[..count] {
            next.rings = turns.rings(from.rings, *turn);
            if is_bounded {
                *fingerprint = fingerprints.of(next);
                match far_bound {
                    Some(bound) => bound.prefetch(*fingerprint),
                    None => near_bound.prefetch(*fingerprint),
                }
            }
        }
        for &(turn, next, fingerprint) in &hopeful[..count] {
            if (!is_bounded || self.bound(fingerprint) <= left)
                && self.descend(next, turn.followers(), left)?
            {
                self.found.push(turn);
                return Flow::Continue(true);
            }
        }
        Flow::Continue(false)
    }

    #[inline]
    fn bound(&self, fingerprint: u64) -> usize {
        match self.tables.far_bound {
            Some(bound) => bound.of(fingerprint),
            None => self.tables.near_bound.of(fingerprint),
        }
    }
}
