//! Changes to recorded solves, and taking them back.

use super::commands::TimerCommand;
use crate::history::{Change, SessionKind, Solve, SolveId};
use crate::timing::{Penalty, SolveResult};
use crate::tui::{Context, Level};

#[derive(Default)]
pub(super) struct Edits {
    /// What reverses each edit, the latest last.
    reversals: Vec<(SolveId, Change)>,
}

impl Edits {
    pub(super) fn toggle(&mut self, solve: &Solve, penalty: Penalty, cx: &mut Context) {
        let before = solve.result.penalty();
        let penalty = if before == penalty { Penalty::None } else { penalty };
        self.reversals.push((solve.id, Change::SetPenalty(solve.id, before)));
        cx.store.apply(Change::SetPenalty(solve.id, penalty));
        let after = SolveResult::new(solve.result.time(), penalty);
        offer_undo(&format!("{} is now {after}", solve.result), cx);
    }

    pub(super) fn delete(&mut self, solve: &Solve, cx: &mut Context) {
        self.reversals.push((solve.id, Change::RestoreSolve(solve.id)));
        cx.store.apply(Change::DeleteSolve(solve.id));
        offer_undo(&format!("Deleted {}", solve.result), cx);
    }

    pub(super) fn comment(&mut self, id: SolveId, text: String, cx: &mut Context) {
        let before = cx.store.history().solve(id).map(|solve| solve.comment.to_string());
        if before.as_ref() != Some(&text) {
            self.reversals.extend(before.map(|before| (id, Change::SetComment(id, before))));
            cx.store.apply(Change::SetComment(id, text));
        }
    }

    pub(super) fn undo(&mut self, cx: &mut Context) {
        match self.reversals.pop() {
            Some((id, change)) => reverse(id, change, cx),
            None => cx.notify(Level::Info, "There is nothing to undo."),
        }
    }

    /// Unlike undo, this reaches what was deleted in an earlier run.
    pub(super) fn restore(&mut self, kind: SessionKind, cx: &mut Context) {
        match cx.store.current(kind).deleted_solves().last().map(|solve| solve.id) {
            Some(id) => {
                self.reversals.push((id, Change::DeleteSolve(id)));
                reverse(id, Change::RestoreSolve(id), cx);
            }
            None => cx.notify(Level::Info, "No solve of this session is deleted."),
        }
    }
}

fn offer_undo(done: &str, cx: &mut Context) {
    let key = cx.keymap.label(TimerCommand::Undo);
    cx.notify(Level::Info, format!("{done}. Undo with {key}."));
}

fn reverse(id: SolveId, change: Change, cx: &mut Context) {
    let outcome = match change {
        Change::SetComment(..) => "has its earlier comment",
        Change::DeleteSolve(_) => "is deleted again",
        _ => "is back",
    };
    cx.store.apply(change);
    if let Some(result) = cx.store.history().solve(id).map(|solve| solve.result) {
        cx.notify(Level::Info, format!("{result} {outcome}."));
    }
}
