//! A session's statistics, brought up to date when they are read.

use std::cell::{Cell, Ref, RefCell};

use crate::history::{Session, SessionId};
use crate::timing::{Score, Statistics, Target, Trim};
use crate::tui::Context;

/// A dialog can change the history just before a frame is drawn, so drawing must be able to catch up.
#[derive(Clone, Default)]
pub(super) struct Figures {
    statistics: RefCell<Statistics>,
    source: Cell<Option<(SessionId, u64, Trim)>>,
}

impl Figures {
    pub(super) fn of(&self, session: &Session, cx: &Context) -> Ref<'_, Statistics> {
        let trim = Trim::from_setting(cx.settings.trim_one);
        let source = Some((session.id, cx.store.revision(), trim));
        if self.source.replace(source) != source {
            self.statistics.borrow_mut().follow(session.results(), trim);
        }
        self.statistics.borrow()
    }
}

/// A dash stands for a figure that needs more solves.
pub(super) fn shown(figure: Option<impl ToString>) -> String {
    figure.map_or_else(|| "-".into(), |figure| figure.to_string())
}

pub(super) fn shown_target(target: Option<Target>) -> String {
    match target {
        Some(Target::AtMost(time)) => Score::Time(time).to_string(),
        Some(Target::AnyFinish) => "any".into(),
        Some(Target::OutOfReach) | None => "-".into(),
    }
}
