//! A session's statistics, brought up to date when they are read.

use std::cell::{Cell, Ref, RefCell};

use super::{Context, Level};
use crate::history::{Session, SessionId, Solve};
use crate::timing::{Statistics, Trim};

/// A dialog can change the history just before a frame is drawn, so drawing must be able to catch up.
#[derive(Clone, Default)]
pub(crate) struct Figures {
    statistics: RefCell<Statistics>,
    source: Cell<Option<(SessionId, u64, Trim)>>,
}

impl Figures {
    pub(crate) fn of(&self, session: &Session, cx: &Context) -> Ref<'_, Statistics> {
        let trim = Trim::from_setting(cx.settings.trim_one);
        let source = Some((session.id, cx.store.revision(), trim));
        if self.source.replace(source) != source {
            self.statistics.borrow_mut().follow(session.results(), trim);
        }
        self.statistics.borrow()
    }

    /// Saves a solve, and tells of each best that it sets.
    pub(crate) fn record(&self, solve: Solve, cx: &mut Context) {
        let kind = solve.method.session_kind();
        cx.store.record(solve);
        let bests = self.of(cx.store.current(kind), cx).new_bests();
        let bests: Vec<_> = bests.iter().map(|(name, score)| format!("{name} {score}")).collect();
        if !bests.is_empty() {
            cx.notify(Level::Good, format!("New best {}!", bests.join(", ")));
        }
    }
}
