//! Phase 1: every way of a given length into phase 2's group.
//!
//! Nodes move down the tree in batches. All of a batch's table cells are asked for before any is
//! read, so the waits for memory overlap. Batches keep their order, so answers are repeatable.

use std::ops::Range;

use super::coordinates::{Arrangement, Coset};
use super::cubies::Cubies;
use super::memory::prefetch;
use super::phase1_table::{GUIDED, Key, Sieve};
use super::phase2::Phase2;
use super::quartet::Quartet;
use super::referee::{Flow, Referee};
use super::tables::Tables;
use super::turn::{TURNS, Turn, Turns};
use super::view::View;

const BATCH: usize = 128;
/// How many nodes are sieved at once. Each has up to 18 neighbours to look up.
const SIEVE_BATCH: usize = 16;
pub(super) const MOST_PREMOVES: usize = 4;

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
            self.roots.push(Root { view, rings, premoves });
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
        self.descend(length)?;
        self.roots.clear();
        Flow::Continue(())
    }

    /// Searches below every node that has `left` turns to go.
    fn descend(&mut self, left: usize) -> Flow {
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
            if count > 0 && (left > GUIDED + 1 || left == 1) {
                self.referee.check()?;
            }
        }
        self.batches[left].clear();
        Flow::Continue(())
    }

    /// Lists in `steps` the turns worth trying from these nodes, and counts them.
    fn choose_steps(&mut self, left: usize, nodes: Range<usize>) -> usize {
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

    fn take_steps(&mut self, left: usize, count: usize) {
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

    /// Hands a leaf to phase 2, with its last turn and its innermost pre-move each way round.
    fn finish(&mut self, leaf: usize) -> Flow {
        let Tables { turns, corner_bound, .. } = self.tables;
        let node = self.batches[0][leaf];
        let root = &self.roots[usize::from(node.root)];
        let innermost = self.job.premoves.checked_sub(1).map(|last| root.premoves[last].face());
        let Some(most) = self.referee.longest_wanted().checked_sub(self.job.depth) else {
            return Flow::Continue(());
        };
        let most = most.min(self.job.patience);
        let plain =
            Arrangement { tetrads: node.tetrads, rings: root.rings, slice: node.coset.slice };
        let mut traced = None;
        let has_last = self.length() > 0;
        for reverses_last in [false, true].into_iter().take(1 + usize::from(has_last)) {
            let turned =
                |from| if reverses_last { turns.arrangement(from, node.turn.half()) } else { from };
            let corners = turned(plain);
            for reversed in [None, innermost].into_iter().take(1 + usize::from(innermost.is_some()))
            {
                let preceded = |from| reversed.map_or(from, |face| turns.preceded(face, from));
                if corner_bound.of(&preceded(corners)) > most {
                    continue;
                }
                // The rings are worked out only for the few leaves that get this far.
                let rings = *traced.get_or_insert_with(|| self.trace(node, plain.rings));
                let start = preceded(turned(Arrangement { rings, ..plain }));
                let used = if has_last { Turns::of_face(node.turn.face()) } else { Turns::NONE };
                if let Some(middle) = self.phase2.solve(start, Turns::ALL.without(used), most)? {
                    self.offer(node, middle, reverses_last, reversed.is_some())?;
                }
            }
        }
        Flow::Continue(())
    }

    /// Puts the turns that led to a leaf in `path`, and does them to its root's rings.
    fn trace(&mut self, mut node: Node, rings: [Quartet; 2]) -> [Quartet; 2] {
        self.path.clear();
        for batch in &self.batches[1..=self.length()] {
            self.path.push(node.turn);
            node = batch[usize::from(node.parent)];
        }
        self.path.reverse();
        self.path.iter().fold(rings, |rings, &turn| self.tables.turns.rings(rings, turn))
    }

    fn offer(
        &self,
        leaf: Node,
        middle: Vec<Turn>,
        reverses_last: bool,
        reverses_innermost: bool,
    ) -> Flow {
        let root = &self.roots[usize::from(leaf.root)];
        let (mut opening, mut ending) =
            (self.path.clone(), root.premoves[..self.job.premoves].to_vec());
        for (turns, reverses) in [(&mut opening, reverses_last), (&mut ending, reverses_innermost)]
        {
            if let Some(turn) = turns.last_mut().filter(|_| reverses) {
                *turn = turn.inverse();
            }
        }
        ending.reverse();
        self.referee.offer(self.views[root.view].solution(&[opening, middle, ending].concat()))
    }
}
