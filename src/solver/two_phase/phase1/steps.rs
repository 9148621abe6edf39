//! Which turns are worth trying from a batch of nodes.

use std::ops::Range;

use super::{BATCH, Node, Phase1, Step};
use crate::solver::two_phase::coordinates::Coset;
use crate::solver::two_phase::memory::prefetch;
use crate::solver::two_phase::phase1_table::{GUIDED, Guide, Key, Sieve};
use crate::solver::two_phase::symmetry::Symmetry;
use crate::solver::two_phase::tables::Tables;
use crate::solver::two_phase::turn::Turns;

impl Phase1<'_> {
    /// Lists in `steps` the turns worth trying from these nodes, and counts them.
    pub(super) fn choose_steps(&mut self, left: usize, nodes: Range<usize>) -> usize {
        match self.tables.horizon {
            _ if left <= GUIDED => self.follow_signposts(left, nodes),
            _ if left == GUIDED + 1 => self.sieve(self.tables.guide, left, nodes),
            Some(horizon) if left == GUIDED + 2 => self.sieve(horizon, left, nodes),
            _ => {
                let mut count = 0;
                for node in nodes {
                    for turn in self.choices[usize::from(self.batches[left][node].choices)] {
                        self.steps[count] = Step { bit: 0, node: node as u16, turn };
                        count += 1;
                    }
                }
                count
            }
        }
    }

    fn sieve<S: Sieve>(&mut self, sieve: &S, left: usize, nodes: Range<usize>) -> usize {
        let Tables { turns, keys, .. } = self.tables;
        let (steps, mut count) = (&mut self.steps[..], 0);
        for (index, node) in nodes.clone().zip(&self.batches[left][nodes]) {
            let neighbour = turns.neighbours(node.coset);
            for turn in self.choices[usize::from(node.choices)] {
                let bit = S::bit(keys.of(neighbour(turn)).0);
                prefetch(sieve.byte(bit));
                steps[count] = Step { bit, node: index as u16, turn };
                count += 1;
            }
        }
        let mut passed = 0;
        for index in 0..count {
            let step = steps[index];
            steps[passed] = step;
            passed += usize::from(sieve.passes(step.bit));
        }
        passed
    }

    fn follow_signposts(&mut self, left: usize, nodes: Range<usize>) -> usize {
        let Tables { keys, guide, .. } = self.tables;
        let batch = &self.batches[left][nodes.clone()];
        let mut seen = [(Key::default(), 0); BATCH];
        for (node, seen) in batch.iter().zip(&mut seen) {
            let (key, symmetry) = keys.of(node.coset);
            guide.prefetch(key);
            *seen = (key, symmetry as u8);
        }
        // Leaving the group and coming back takes five turns. From one turn away, two turns can
        // only be the same turn after the opposite half turn, which is left to phase 2.
        let nearest = [0, 1, 2, 1, 1, 0, 0, 0][left];
        let useful = if left == 1 { Turns::GATES } else { Turns::ALL };
        let (steps, mut count) = (&mut self.steps[..], 0);
        for ((index, node), (key, symmetry)) in nodes.zip(batch).zip(seen) {
            let signpost = guide.find(key);
            let is_useful = !signpost.is_vacant() & (signpost.distance() >= nearest);
            let named = if is_useful { signpost.turns_within(left) } else { Turns::NONE };
            let choices = self.choices[usize::from(node.choices) % 32] & useful;
            for turn in keys.sources(named, symmetry.into()) & choices {
                steps[count] = Step { bit: 0, node: index as u16, turn };
                count += 1;
            }
        }
        count
    }

    pub(super) fn take_steps(&mut self, left: usize, count: usize) {
        let turns = self.tables.turns;
        let (below, above) = self.batches.split_at_mut(left);
        let parents = &above[0][..];
        below[left - 1].extend(self.steps[..count].iter().map(|&Step { node, turn, .. }| {
            let parent = &parents[usize::from(node)];
            Node {
                coset: turns.coset(parent.coset, turn),
                tetrads: turns.tetrads(parent.tetrads, turn),
                parent: node,
                root: parent.root,
                turn,
                choices: turn.index() as u8,
            }
        }));
    }

    /// Drops the nodes that [`GUIDED`] turns cannot solve, as phase 1 along another axis shows.
    /// A cube near this axis's group has a vast number of ways into it, and this cuts them short.
    pub(super) fn cross_check(&mut self, left: usize) {
        let Tables { turns, keys, guide, .. } = self.tables;
        let mut nodes = std::mem::take(&mut self.batches[left]);
        for tilt in &Symmetry::tilts()[1..] {
            let mut tilted_root = None;
            nodes.retain(|node| {
                tilted_root.take_if(|(root, _)| *root != node.root);
                let cube = &self.roots[usize::from(node.root)].cube;
                let (_, start) =
                    *tilted_root.get_or_insert_with(|| (node.root, Coset::of(&tilt.cube(cube))));
                self.trace(*node, left);
                let coset =
                    self.path.iter().fold(start, |at, &turn| turns.coset(at, tilt.turn(turn)));
                guide.passes(Guide::bit(keys.of(coset).0))
            });
        }
        self.batches[left] = nodes;
    }
}
