//! Where phase 1 ends and phase 2 takes over.

use super::{Node, Phase1};
use crate::solver::two_phase::coordinates::Arrangement;
use crate::solver::two_phase::referee::Flow;
use crate::solver::two_phase::tables::Tables;
use crate::solver::two_phase::turn::{Turn, Turns};

/// Which of the two turns beside phase 2 go anticlockwise. Phase 1 cannot tell the difference,
/// so one leaf serves for all four.
#[derive(Clone, Copy)]
struct Reversed {
    last_turn: bool,
    premove: bool,
}

impl Phase1<'_> {
    pub(super) fn finish(&mut self, leaf: usize) -> Flow {
        let Some(spare) = self.spare_turns() else { return Flow::Continue(()) };
        let most = spare.min(self.job.patience);
        let Tables { turns, corner_bound, .. } = self.tables;
        let leaf = self.batches[0][leaf];
        let root = &self.roots[usize::from(leaf.root)];
        let (has_turns, has_premoves) = (self.length() > 0, self.job.premoves > 0);
        let premove = root.premoves[self.job.premoves.saturating_sub(1)];
        let used = if has_turns { Turns::of_face(leaf.turn.face()) } else { Turns::NONE };
        let (mut tetrads, mut slice, root_rings) = (leaf.tetrads, leaf.coset.slice, root.rings);
        // The rings are worked out only for the few leaves whose corners show promise.
        let mut traced_rings = None;
        for last_turn in [false, true].into_iter().take(1 + usize::from(has_turns)) {
            let half = leaf.turn.half();
            if last_turn {
                (tetrads, slice) = (turns.tetrads(tetrads, half), turns.edges(slice, half));
            }
            for reversed in [false, true].into_iter().take(1 + usize::from(has_premoves)) {
                let with_rings = |rings| {
                    let plain = Arrangement { tetrads, rings, slice };
                    if reversed { turns.preceded(premove.face(), plain) } else { plain }
                };
                if corner_bound.of(&with_rings(root_rings)) > most {
                    continue;
                }
                let rings = *traced_rings.get_or_insert_with(|| {
                    self.trace(leaf, 0);
                    self.path.iter().fold(root_rings, |rings, &turn| turns.rings(rings, turn))
                });
                let start = with_rings(if last_turn { turns.rings(rings, half) } else { rings });
                if let Some(middle) = self.phase2.solve(start, Turns::ALL.without(used), most)? {
                    self.offer(leaf, middle, Reversed { last_turn, premove: reversed })?;
                }
            }
        }
        Flow::Continue(())
    }

    fn offer(&self, leaf: Node, middle: Vec<Turn>, reversed: Reversed) -> Flow {
        let root = &self.roots[usize::from(leaf.root)];
        let ended = |turns: &[Turn], is_reversed: bool| {
            let mut turns = turns.to_vec();
            if let Some(last) = turns.last_mut().filter(|_| is_reversed) {
                *last = last.inverse();
            }
            turns
        };
        let opening = ended(&self.path, reversed.last_turn);
        let mut ending = ended(&root.premoves[..self.job.premoves], reversed.premove);
        ending.reverse();
        self.referee.offer(self.views[root.view].solution(&[opening, middle, ending].concat()))
    }
}
