//! The order of the search: all views deepen together, until the referee or a proof stops them.
//!
//! A solution's last turn is a phase 2 turn in one of the three uninverted views. So once those
//! are searched to depth `n` without pre-moves, no solution of `n + 1` turns has been missed.

use std::path::Path;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::thread;

use super::phase1::{Job, MOST_PREMOVES, Phase1};
use super::referee::{ALWAYS_SHORTEST, Flow, Goal, Observer, Referee};
use super::tables::{Tables, Tier};
use super::turn::Turns;
use super::view::View;
use crate::cube::Pieces;
use crate::solver::{Progress, Solution, SolveError};

/// From this depth there is enough work to be worth the deep tables and more threads.
const LONG_DEPTH: usize = 12;
/// A repeatable search gives up after this depth.
const REPEATABLE_DEPTH: usize = 12;
/// Phase 2 is tried to this many turns; beyond, another phase 1 solution is the better bet.
const PATIENCE: usize = 11;
/// Phase 2 is never given up while the whole solution would be this short.
const THOROUGH: usize = 16;
/// Pre-moves leave phase 1 about this many turns; with fewer, most roots would lead nowhere.
const ROOT_LENGTH: usize = 9;
/// How many times more sequences there are with each further turn.
const BRANCHING: f64 = 13.35;

struct Search<'a> {
    referee: Referee<'a>,
    views: Vec<View>,
    tables: Tables,
    threads: usize,
    /// No solution is shorter than this.
    at_least: usize,
}

pub(in crate::solver) fn search(
    pieces: &Pieces,
    goal: Goal,
    threads: usize,
    cache: Option<&Path>,
    cancel: Option<&AtomicBool>,
    observer: Observer,
) -> Result<Solution, SolveError> {
    let load = |tier| Tables::wait_for(tier, cache, cancel);
    let mut search = Search {
        tables: load(Tier::Basic).ok_or(SolveError::Cancelled)?,
        referee: Referee::new(goal, cancel, observer),
        views: View::all(pieces),
        threads,
        at_least: 0,
    };
    if *pieces == Pieces::SOLVED && !matches!(goal, Goal::Roundabout { .. }) {
        let _ = search.referee.offer(Default::default());
    } else {
        search.at_least = 1;
        let _ = search.deepen(load);
    }
    search.outcome()
}

impl Search<'_> {
    fn deepen(&mut self, load: impl Fn(Tier) -> Option<Tables>) -> Flow {
        let depths = match self.referee.goal {
            Goal::Shortest { .. } | Goal::Within { .. } => 0..=usize::MAX,
            Goal::Repeatable { .. } => 0..=REPEATABLE_DEPTH,
            Goal::Roundabout { .. } => ALWAYS_SHORTEST..=REPEATABLE_DEPTH,
        };
        let is_timed = *depths.end() > REPEATABLE_DEPTH;
        for depth in depths {
            if depth + 1 >= self.referee.bound() {
                return self.complete_proof();
            }
            self.referee.is_shallow = depth < ALWAYS_SHORTEST;
            self.referee.check()?;
            if depth == LONG_DEPTH && is_timed {
                let Some(tables) = self.referee.paused(|| load(Tier::Deep)) else { break };
                self.tables = tables;
            }
            self.run(depth, &self.jobs(depth))?;
            let covered = if self.referee.is_winding_up() { ALWAYS_SHORTEST } else { THOROUGH };
            self.at_least = self.at_least.max((depth + 1).min(covered) + 1);
        }
        Flow::Break(())
    }

    /// Goes back over the depths at which phase 2 gave up early.
    fn complete_proof(&mut self) -> Flow {
        if self.at_least < self.referee.bound() {
            self.referee.is_shallow = false;
            self.referee.check()?;
            for depth in 0..self.referee.bound().saturating_sub(PATIENCE + 1) {
                let job = Job { patience: usize::MAX, ..self.proof_job(depth) };
                Phase1::new(self.tables, &self.referee, &self.views).run(&job)?;
            }
            self.at_least = self.referee.bound();
        }
        Flow::Continue(())
    }

    fn proof_job(&self, depth: usize) -> Job {
        let views = 0..self.views.partition_point(|view| !view.is_inverse);
        let patience = PATIENCE.max(THOROUGH.saturating_sub(depth));
        Job { views, depth, premoves: 0, leads: Turns::ALL, patience }
    }

    fn jobs(&self, depth: usize) -> Vec<Job> {
        let proof = self.proof_job(depth);
        let most = depth.checked_sub(ROOT_LENGTH).map_or(0, |spare| spare.clamp(1, MOST_PREMOVES));
        // A search with pre-moves tries each path for two cubes at once, so it goes first.
        let premoved = |premoves| Job { views: 0..self.views.len(), premoves, ..proof };
        let mut jobs: Vec<Job> = (1..=most).rev().map(premoved).collect();
        jobs.extend([Job { views: proof.views.end..self.views.len(), ..proof }, proof]);
        jobs.retain(|job| self.is_needed(job));
        if depth < LONG_DEPTH {
            return jobs;
        }
        let mut shares = Vec::new();
        for job in jobs {
            for view in job.views.clone() {
                let share = |lead| Job { views: view..view + 1, leads: Turns::only(lead), ..job };
                shares.extend(Turns::ALL.map(share));
            }
        }
        shares
    }

    /// At the last depth of a proof, the proof's own jobs find all that the others could.
    fn is_needed(&self, job: &Job) -> bool {
        let is_proof = job.premoves == 0 && job.views.end <= self.proof_job(job.depth).views.end;
        !job.views.is_empty() && job.depth + usize::from(!is_proof) < self.referee.longest_wanted()
    }

    fn run(&self, depth: usize, jobs: &[Job]) -> Flow {
        let Self { referee, views, tables, .. } = self;
        let (taken, finished) = (AtomicUsize::new(0), AtomicUsize::new(0));
        let is_cut = AtomicBool::new(false);
        let work = || {
            let mut phase1 = Phase1::new(*tables, referee, views);
            while let Some(job) = jobs.get(taken.fetch_add(1, Relaxed)) {
                if self.is_needed(job) && phase1.run(job).is_break() {
                    return is_cut.store(true, Relaxed);
                }
                if depth >= LONG_DEPTH {
                    let done = finished.fetch_add(1, Relaxed) + 1;
                    referee.report(self.progress(depth, done as f64 / jobs.len() as f64));
                }
            }
        };
        let threads = if depth < LONG_DEPTH { 1 } else { self.threads.min(jobs.len()) };
        thread::scope(|scope| {
            for _ in 1..threads {
                // If a thread cannot be had, the others take its share.
                let _ = thread::Builder::new().name("search".into()).spawn_scoped(scope, work);
            }
            work();
        });
        if is_cut.into_inner() { Flow::Break(()) } else { Flow::Continue(()) }
    }

    fn progress(&self, depth: usize, share_done: f64) -> Progress {
        let bound = self.referee.bound();
        let depths_left = bound.saturating_sub(depth + 2) as i32;
        let done = (1.0 + share_done * (BRANCHING - 1.0)) / BRANCHING;
        Progress {
            at_least: self.at_least.min(bound),
            fraction: done / BRANCHING.powi(depths_left),
        }
    }

    fn outcome(self) -> Result<Solution, SolveError> {
        let (referee, is_proven) = (&self.referee, self.at_least >= self.referee.bound());
        let max_length = referee.bound().saturating_sub(1);
        match referee.take_best() {
            _ if referee.is_cancelled() => Err(SolveError::Cancelled),
            Some(moves) => {
                Ok(Solution { moves, is_optimal: is_proven, elapsed: referee.elapsed() })
            }
            None if is_proven => Err(SolveError::TooFar { max_length }),
            None => Err(SolveError::OutOfTime { max_length }),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::notation::Alg;

    #[test]
    fn the_deep_tables_change_no_answer() {
        let whole = Tables::whole();
        let basic = Tables { horizon: None, far_bound: None, ..whole };
        let step = Pieces::of(&"R U2 F' L D B2 R' F U".parse::<Alg>().unwrap());
        let mut state = Pieces::SOLVED;
        for turn in Turns::ALL.cycle().take(100) {
            state = state.then(&step).then(&Pieces::of(&[turn.to_move()]));
            let [with, without] = [whole, basic].map(|tables| {
                let referee = Referee::new(Goal::Repeatable { length: 21 }, None, &drop);
                let views = View::all(&state);
                let mut search = Search { referee, views, tables, threads: 1, at_least: 1 };
                let _ = search.deepen(|_| None);
                search.outcome().unwrap().moves
            });
            assert_eq!(with, without);
        }
    }
}
