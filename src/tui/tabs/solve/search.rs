//! The short solution: it improves until the user starts to follow it.

use std::time::{Duration, Instant};

use super::route::Route;
use crate::cube::Cube;
use crate::notation::Alg;
use crate::solver::{Progress, SolveOptions, Update};
use crate::tui::{Context, Job};

/// Over by the time that most people have picked up their cube.
const FIRST_SEARCH: Duration = Duration::from_secs(2);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Effort {
    First,
    /// Until a proof, or until the user stops it.
    Long,
}

pub(super) enum News {
    Found(Alg),
    Progress(Progress),
    Ended,
}

#[derive(Default)]
pub(super) struct Search {
    pub(super) route: Option<Route>,
    /// Set by the first step. From then on only the user replaces the route.
    pub(super) is_followed: bool,
    /// A shorter solution that came too late to replace the route.
    pub(super) offer: Option<Alg>,
    pub(super) progress: Progress,
    pub(super) started: Option<Instant>,
    running: Option<(Effort, Job<News>)>,
}

impl Search {
    pub(super) fn start(&mut self, cube: Cube, effort: Effort, cx: &mut Context) {
        let time = if effort == Effort::Long { Duration::MAX } else { FIRST_SEARCH };
        let solver = cx.solver.clone();
        let job = cx.spawn(move |worker| {
            let report = |update| match update {
                Update::Shorter(found) => worker.send(News::Found(found.moves().clone())),
                Update::Progress(progress) => worker.send(News::Progress(progress)),
            };
            let options = SolveOptions::default().time(time);
            if let Ok(best) = solver.search(&cube, &options, worker.cancelled(), report) {
                worker.send(News::Found(best.moves().clone()));
                if best.is_optimal() {
                    worker.send(News::Progress(Progress {
                        at_least: best.moves().len(),
                        fraction: 1.0,
                    }));
                }
            }
            worker.send(News::Ended);
        });
        self.progress.fraction = 0.0;
        self.started = Some(cx.now);
        self.running = Some((effort, job));
    }

    pub(super) fn stop(&mut self) {
        self.running = None;
    }

    pub(super) fn effort(&self) -> Option<Effort> {
        self.running.as_ref().map(|(effort, _)| *effort)
    }

    pub(super) fn may_change(&self) -> bool {
        self.running.is_some() && !self.is_followed && !self.is_proven()
    }

    /// Whether it is proven that no solution is shorter than the route.
    pub(super) fn is_proven(&self) -> bool {
        self.route.as_ref().is_some_and(|route| route.moves.len() <= self.progress.at_least)
    }

    pub(super) fn best_length(&self) -> Option<usize> {
        self.offer.as_ref().or(self.route.as_ref().map(|route| &route.moves)).map(|best| best.len())
    }

    pub(super) fn poll(&mut self) {
        while let Some(news) = self.running.as_ref().and_then(|(_, job)| job.poll()) {
            self.hear(news);
        }
    }

    pub(super) fn hear(&mut self, news: News) {
        match news {
            News::Found(moves) => {
                if self.best_length().is_none_or(|best| moves.len() < best) {
                    self.offer = Some(moves);
                }
                if !self.is_followed {
                    self.take_offer();
                }
            }
            News::Progress(Progress { at_least, fraction }) => {
                self.progress =
                    Progress { at_least: at_least.max(self.progress.at_least), fraction };
            }
            News::Ended => self.stop(),
        }
    }

    /// Starts again from the first move of the shortest solution known.
    pub(super) fn take_offer(&mut self) {
        if let Some(moves) = self.offer.take() {
            self.route = Some(Route::of(moves));
            self.is_followed = false;
        }
    }
}
