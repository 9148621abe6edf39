//! The page of recorded solves: a session's list, where its time goes, and its slowest cases.

mod view;

use std::cell::Cell;

use ratatui::layout::Rect;

use super::Go;
use super::drill::Subject;
use crate::config::commands;
use crate::history::{Session, SessionId, SessionKind, Solve, SolveId};
use crate::timing::SolveResult;
use crate::train::analysis::{Analysis, PAIRS, Reconstruction, Stage, Summary};
use crate::tui::widgets::Selection;
use crate::tui::{Context, Hint, Input, Job, Level, Mouse};

commands! {
    pub(super) enum Action in "train-solves", "Solves", beside ["train"] {
        Replay = "replay" ["enter"] "Replay this solve",
        DrillSlowest = "drill-slowest" ["d"] "Drill the session's slowest cases",
        PreviousSession = "previous-session" ["left"] "Previous session with recorded moves",
        NextSession = "next-session" ["right"] "Next session with recorded moves",
    }
}

/// How many cases count as the slowest.
const SLOWEST: usize = 5;

struct Row {
    id: SolveId,
    /// Its place in the session, from 1.
    number: usize,
    result: SolveResult,
    note: String,
}

#[derive(Default)]
struct Report {
    /// Newest first.
    rows: Vec<Row>,
    summary: Summary,
}

#[derive(Default)]
pub(super) struct Solves {
    /// Those with recorded moves.
    sessions: Vec<SessionId>,
    /// The one the user picked, in place of the one being added to.
    picked: Option<SessionId>,
    session: Option<SessionId>,
    /// The store's revision that the report is of; `None` until the tab is first shown.
    revision: Option<u64>,
    is_watched: Cell<bool>,
    job: Option<Job<Report>>,
    report: Report,
    selection: Selection,
    /// The solve to choose once the report comes.
    wanted: Option<SolveId>,
}

impl Solves {
    pub(super) fn has_any(&self) -> bool {
        !self.sessions.is_empty()
    }

    /// Notes that the tab is in front, so that a change to the history is worth following.
    pub(super) fn watch(&self) {
        self.is_watched.set(true);
    }

    fn is_stale(&self, cx: &Context) -> bool {
        self.revision != Some(cx.store.revision())
    }

    pub(super) fn shown(&mut self, cx: &mut Context) {
        self.watch();
        if self.is_stale(cx) {
            self.analyse(cx);
        }
    }

    pub(super) fn select(&mut self, id: SolveId, cx: &mut Context) {
        self.picked = cx.store.history().locate(id).map(|(session, _)| session.id);
        self.wanted = Some(id);
        self.analyse(cx);
    }

    pub(super) fn poll(&mut self, cx: &mut Context) {
        if let Some(report) = self.job.as_ref().and_then(Job::poll) {
            let wanted = self.wanted.take();
            self.selection.index =
                report.rows.iter().position(|row| Some(row.id) == wanted).unwrap_or(0);
            (self.report, self.job) = (report, None);
        }
        if self.is_stale(cx) && self.is_watched.take() {
            // The top row follows the newest solve; any other stays on its own.
            let chosen =
                self.report.rows.get(self.selection.index).filter(|_| self.selection.index > 0);
            self.wanted = self.wanted.or(chosen.map(|row| row.id));
            self.analyse(cx);
        }
    }

    fn analyse(&mut self, cx: &mut Context) {
        let store = &cx.store;
        let has_moves =
            |session: &&Session| session.solves().iter().any(|s| s.recording().is_some());
        self.revision = Some(store.revision());
        self.sessions =
            store.history().sessions().filter(has_moves).map(|session| session.id).collect();
        let choices = [self.picked, Some(store.current(SessionKind::Keyboard).id)];
        let session = choices.into_iter().flatten().find(|id| self.sessions.contains(id));
        let session = session.or(self.sessions.last().copied());
        if std::mem::replace(&mut self.session, session) != session {
            self.report = Report::default();
        }
        let solves =
            session.and_then(|id| store.history().session(id)).map(|it| it.solves().to_vec());
        self.job = solves.map(|solves| {
            cx.spawn(move |worker| {
                let wanted = |_: &&Solve| !worker.is_cancelled();
                worker.send(report(solves.iter().take_while(wanted)));
            })
        });
    }

    pub(super) fn update(&mut self, input: &Input, area: Rect, cx: &mut Context) -> Option<Go> {
        let Some(action) = cx.command::<Action>(input) else {
            if let Input::Mouse(Mouse::Click, at) = *input {
                let clicked = self.rows_in_view(area).find(|(_, row)| row.contains(at))?.0;
                let again = std::mem::replace(&mut self.selection.index, clicked) == clicked;
                return again.then(|| Go::Replay(self.report.rows[clicked].id));
            }
            self.selection.update(input, self.report.rows.len());
            return None;
        };
        match action {
            Action::Replay => {
                return Some(Go::Replay(self.report.rows.get(self.selection.index)?.id));
            }
            Action::DrillSlowest => {
                let slowest = self.report.summary.cases.iter().take(SLOWEST);
                let cases: Vec<_> = slowest.map(|(case, _)| *case).collect();
                if !cases.is_empty() {
                    return Some(Go::Drill(Subject::cases("Slowest cases", cases)));
                }
                cx.notify(Level::Info, "No OLL or PLL case has come up in a recorded solve yet.");
            }
            Action::PreviousSession | Action::NextSession => {
                let count = self.sessions.len();
                let place = self.sessions.iter().position(|&id| Some(id) == self.session)?;
                let step = if action == Action::NextSession { 1 } else { count - 1 };
                self.picked = Some(self.sessions[(place + step) % count]);
                self.analyse(cx);
            }
        }
        None
    }

    pub(super) fn hints(&self, cx: &Context) -> Vec<Hint> {
        if !self.has_any() {
            return vec![
                cx.hint(super::Train::Cases, "drill cases"),
                cx.hint(super::Train::Cross, "train the cross"),
            ];
        }
        let mut hints = vec![
            Hint::new("↑↓", "solve"),
            cx.hint(Action::Replay, "replay"),
            cx.hint(Action::DrillSlowest, "drill the slowest"),
        ];
        if self.sessions.len() > 1 {
            hints.push(cx.hint_pair([Action::PreviousSession, Action::NextSession], "session"));
        }
        hints.push(super::switch_cube_hint(cx));
        hints
    }
}

fn report<'a>(solves: impl Iterator<Item = &'a Solve>) -> Report {
    let mut rows = Vec::new();
    let analyses = solves.enumerate().filter_map(|(place, solve)| {
        let analysis = Analysis::of(&Reconstruction::recorded(solve).ok()?);
        let note = match &analysis {
            Err(_) => "not CFOP".into(),
            Ok(analysis) if !analysis.is_solved() => "unfinished".into(),
            Ok(analysis) => {
                let name = |stage: &Stage| stage.case().map_or("skip", |case| case.name());
                let last_layer = analysis.stages[PAIRS.end..].iter();
                last_layer.map(|stage| format!("{:<5}", name(stage))).collect()
            }
        };
        rows.push(Row { id: solve.id, number: place + 1, result: solve.result, note });
        Some(analysis)
    });
    let summary = Summary::of(analyses);
    rows.reverse();
    Report { rows, summary }
}
