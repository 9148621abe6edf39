//! Phase 2: the shortest way home by U, D and half turns. Like phase 1, it works in batches.

use std::ops::Range;

use super::coordinates::Arrangement;
use super::phase2_table::{FarBound, Fingerprint, NearBound};
use super::referee::{Flow, Referee};
use super::tables::Tables;
use super::turn::{Turn, Turns};

const BATCH: usize = 16;

#[derive(Clone, Copy, Default)]
struct Node {
    arrangement: Arrangement,
    fingerprint: Fingerprint,
    choices: Turns,
    /// Its place in the batch above.
    parent: u8,
    turn: Turn,
}

pub(super) struct Phase2<'a> {
    tables: Tables,
    referee: &'a Referee<'a>,
    solved: Arrangement,
    /// The waiting nodes, by how many turns they have left.
    batches: Vec<Vec<Node>>,
    expansions: u8,
}

impl<'a> Phase2<'a> {
    pub(super) fn new(tables: Tables, referee: &'a Referee<'a>) -> Self {
        Self { tables, referee, solved: Arrangement::solved(), batches: Vec::new(), expansions: 0 }
    }

    /// The first of the shortest solutions of at most `most` turns that open with one of `first`.
    pub(super) fn solve(
        &mut self,
        from: Arrangement,
        first: Turns,
        most: usize,
    ) -> Flow<Option<Vec<Turn>>> {
        let fewest = self.tables.phase2_bound(self.tables.fingerprints.of(&from));
        for length in fewest.max(self.tables.corner_bound.of(&from))..=most {
            self.batches.resize_with(self.batches.len().max(length + 1), Vec::new);
            self.batches[length].clear();
            self.batches[length].push(Node {
                arrangement: from,
                choices: first,
                ..Node::default()
            });
            if let Some(mut index) = self.descend(length)? {
                let climb = |batch: &Vec<Node>| {
                    let node = batch[index];
                    index = node.parent.into();
                    node.turn
                };
                let mut turns: Vec<Turn> = self.batches[..length].iter().map(climb).collect();
                turns.reverse();
                return Flow::Continue(Some(turns));
            }
        }
        Flow::Continue(None)
    }

    /// Searches below every node that has `left` turns to go, and gives a solved leaf's place.
    fn descend(&mut self, left: usize) -> Flow<Option<usize>> {
        let batch = &self.batches[left];
        if left == 0 {
            return Flow::Continue(batch.iter().position(|leaf| leaf.arrangement == self.solved));
        }
        let count = batch.len();
        for start in (0..count).step_by(BATCH) {
            self.expansions = self.expansions.wrapping_add(1);
            if self.expansions == 0 {
                self.referee.check()?;
            }
            self.expand(left, start..count.min(start + BATCH));
            if let Some(leaf) = self.descend(left - 1)? {
                return Flow::Continue(Some(leaf));
            }
        }
        Flow::Continue(None)
    }

    /// Replaces the next batch with those of these nodes' children that no bound rules out.
    fn expand(&mut self, left: usize, nodes: Range<usize>) {
        let tables = &self.tables;
        let Tables { turns, fingerprints, corner_bound, .. } = *tables;
        let (below, above) = self.batches.split_at_mut(left);
        let (children, parents) = (&mut below[left - 1], &above[0]);
        children.clear();
        for (parent, node) in nodes.clone().zip(&parents[nodes]) {
            let from = node.arrangement;
            for turn in node.choices & Turns::PHASE_2 {
                let (tetrads, slice) =
                    (turns.tetrads(from.tetrads, turn), turns.edges(from.slice, turn));
                let arrangement = Arrangement { tetrads, slice, ..from };
                corner_bound.prefetch(&arrangement);
                children.push(Node { arrangement, parent: parent as u8, turn, ..Node::default() });
            }
        }
        keep(children, |child| corner_bound.of(&child.arrangement) < left);
        let is_bounded = left - 1 <= tables.far_bound.map_or(NearBound::DEPTH, |_| FarBound::DEPTH);
        for Node { arrangement, fingerprint, choices, turn, .. } in children.iter_mut() {
            arrangement.rings = turns.rings(arrangement.rings, *turn);
            *choices = turn.followers();
            if is_bounded {
                *fingerprint = fingerprints.of(arrangement);
                tables.prefetch_phase2_bound(*fingerprint);
            }
        }
        if is_bounded {
            keep(children, |child| tables.phase2_bound(child.fingerprint) < left);
        }
    }
}

/// `Vec::retain` without the branch, which the processor could not predict.
#[inline]
fn keep(nodes: &mut Vec<Node>, is_hopeful: impl Fn(&Node) -> bool) {
    let mut kept = 0;
    for index in 0..nodes.len() {
        let node = nodes[index];
        nodes[kept] = node;
        kept += usize::from(is_hopeful(&node));
    }
    nodes.truncate(kept);
}
