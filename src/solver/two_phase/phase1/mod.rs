//! Phase 1: every way of a given length into phase 2's group.
//!
//! Nodes move down the tree in batches. All of a batch's table cells are asked for before any is
//! read, so the waits for memory overlap. Batches keep their order, so answers are repeatable.

mod leaves;
mod steps;

use std::ops::Range;

use super::coordinates::{Arrangement, Coset};
use super::cubies::Cubies;
use super::memory::prefetch;
use super::phase1_table::{GUIDED, Horizon, Sieve};
use super::phase2::Phase2;
use super::quartet::Quartet;
use super::referee::{Flow, Referee};
use super::tables::Tables;
use super::turn::{TURNS, Turn, Turns};
use super::view::View;

const BATCH: usize = 128;
/// How many nodes are sieved at once. Each has up to 18 neighbours to look up.
const SIEVE_BATCH: usize = 16;
/// With fewer turns left, a node is searched sooner than it is checked along the other axes.
const WORTH_CROSS_CHECKING: usize = 4;
pub(super) const MOST_PREMOVES: usize = 6;

/// A share of one depth's search.
#[derive(Clone, Debug)]
pub(super) struct Job {
    pub(super) views: Range<usize>,
    /// The turns of a solution that are not phase 2's, pre-moves included.
    pub(super) depth: usize,
    /// How many of those end the solution. They are tried by doing them before the scramble.
    pub(super) premoves: usize,
    /// The choices for the solution's first turn or, with pre-moves, for its last.
    pub(super) leads: Turns,
    /// Phase 2 is given up beyond this many turns.
    pub(super) patience: usize,
}

#[derive(Clone, Copy, Default)]
struct Node {
    coset: Coset,
    tetrads: [Quartet; 2],
    /// Its place in the batch above, or among the roots.
    parent: u16,
    root: u16,
    turn: Turn,
    /// The number of a set in `Phase1::choices`.
    choices: u8,
}

struct Root {
    view: usize,
    cube: Cubies,
    rings: [Quartet; 2],
    /// Last turn of the solution first. The one next to phase 2 stands for its inverse too.
    premoves: [Turn; MOST_PREMOVES],
}

/// A turn to try from a node of the batch, with the sieve's bit for where it leads.
#[derive(Clone, Copy, Default)]
struct Step {
    bit: u32,
    node: u16,
    turn: Turn,
}

pub(super) struct Phase1<'a> {
    tables: Tables,
    referee: &'a Referee<'a>,
    views: &'a [View],
    phase2: Phase2<'a>,
    job: Job,
    /// What may follow each turn, and then what may open each view.
    choices: [Turns; 32],
    roots: Vec<Root>,
    /// The waiting nodes, by how many turns they have left.
    batches: Vec<Vec<Node>>,
    steps: Vec<Step>,
    path: Vec<Turn>,
}

impl<'a> Phase1<'a> {
    pub(super) fn new(tables: Tables, referee: &'a Referee<'a>, views: &'a [View]) -> Self {
        let mut choices = [Turns::NONE; 32];
        for turn in Turns::ALL {
            choices[turn.index()] = turn.followers();
        }
        Self {
            tables,
            referee,
            views,
            phase2: Phase2::new(tables, referee),
            job: Job { views: 0..0, depth: 0, premoves: 0, leads: Turns::NONE, patience: 0 },
            choices,
            roots: Vec::new(),
            batches: Vec::new(),
            steps: vec![Step::default(); (BATCH + 1) * TURNS],
            path: Vec::new(),
        }
    }

    /// After a break, this searcher must not be run again.
    pub(super) fn run(&mut self, job: &Job) -> Flow {
        self.job = job.clone();
        self.batches.resize_with(self.batches.len().max(self.length() + 1), Vec::new);
        for index in job.views.clone() {
            let view = &self.views[index];
            let leads = job.leads & view.distinct_turns;
            self.choices[TURNS + index] = if job.premoves == 0 { leads } else { Turns::ALL };
            self.plant(index, &view.cube, [Turn::default(); MOST_PREMOVES], 0, leads)?;
        }
        self.search_roots()
    }

    fn length(&self) -> usize {
        self.job.depth - self.job.premoves
    }

    /// Adds a root for each way to choose the pre-moves after the first `chosen`.
    fn plant(
        &mut self,
        view: usize,
        cube: &Cubies,
        mut premoves: [Turn; MOST_PREMOVES],
        chosen: usize,
        allowed: Turns,
    ) -> Flow {
        let length = self.length();
        if chosen == self.job.premoves {
            let Arrangement { tetrads, rings, .. } = Arrangement::of(cube);
            let (root, choices) = (self.roots.len() as u16, (TURNS + view) as u8);
            let node = Node { coset: Coset::of(cube), tetrads, root, choices, ..Node::default() };
            self.roots.push(Root { view, cube: *cube, rings, premoves });
            self.batches[length].push(node);
            return if self.roots.len() < BATCH { Flow::Continue(()) } else { self.search_roots() };
        }
        let is_innermost = chosen + 1 == self.job.premoves;
        for turn in if is_innermost { allowed & Turns::GATES } else { allowed } {
            premoves[chosen] = turn;
            let mut next = turn.followers();
            if chosen + 2 == self.job.premoves && turn == turn.half() {
                // A half turn opposite the innermost pre-move could be left to phase 2.
                next = next.without(Turns::of_face((turn.face() + 3) % 6));
            }
            self.plant(view, &Cubies::of(turn).then(cube), premoves, chosen + 1, next)?;
        }
        Flow::Continue(())
    }

    fn search_roots(&mut self) -> Flow {
        let length = self.length();
        if length == 0 {
            let is_home = |Coset { twist, flip, slice }| {
                (twist, flip, slice.place()) == (0, 0, Coset::SOLVED.slice.place())
            };
            self.batches[0].retain(|node| is_home(node.coset));
        }
        if let Some(horizon) = self.tables.horizon.filter(|_| length == GUIDED + 1) {
            let bit = |node: &Node| Horizon::bit(self.tables.keys.of(node.coset).0);
            self.batches[length].iter().for_each(|node| prefetch(horizon.byte(bit(node))));
            self.batches[length].retain(|node| horizon.passes(bit(node)));
        }
        self.descend(length)?;
        self.roots.clear();
        Flow::Continue(())
    }

    /// Searches below every node that has `left` turns to go.
    fn descend(&mut self, left: usize) -> Flow {
        let whole_rest = || self.spare_turns().map(|spare| left + spare);
        if left >= WORTH_CROSS_CHECKING && whole_rest() == Some(GUIDED) {
            self.cross_check(left);
        }
        let count = self.batches[left].len();
        if left == 0 {
            (0..count).try_for_each(|leaf| self.finish(leaf))?;
        } else {
            let stride = if left <= GUIDED { BATCH } else { SIEVE_BATCH };
            for start in (0..count).step_by(stride) {
                let end = count.min(start + stride);
                let steps = self.choose_steps(left, start..end);
                self.take_steps(left, steps);
                if self.batches[left - 1].len() >= BATCH / 2 || end == count {
                    self.descend(left - 1)?;
                }
            }
            if count > 0 && (left > GUIDED || left == 1) {
                self.referee.check()?;
            }
        }
        self.batches[left].clear();
        Flow::Continue(())
    }

    /// The turns that led from its root to a node with `left` turns to go.
    fn trace(&mut self, mut node: Node, left: usize) {
        self.path.clear();
        for batch in &self.batches[left + 1..=self.length()] {
            self.path.push(node.turn);
            node = batch[usize::from(node.parent)];
        }
        self.path.reverse();
    }

    /// The most turns that phase 2 could add and still beat the best solution.
    #[inline]
    fn spare_turns(&self) -> Option<usize> {
        self.referee.longest_wanted().checked_sub(self.job.depth)
    }
}
