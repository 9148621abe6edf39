//! Everything that can happen to a history. One change is one line of the journal.

use super::{Event, Session, SessionId, SessionKind, Solve, SolveId};
use crate::timing::Penalty;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Change {
    AddSolve {
        session: SessionId,
        solve: Solve,
    },
    SetPenalty(SolveId, Penalty),
    SetComment(SolveId, String),
    DeleteSolve(SolveId),
    /// Puts it back where it was.
    RestoreSolve(SolveId),
    /// To the end of that session.
    MoveSolve(SolveId, SessionId),
    AddSession {
        id: SessionId,
        name: String,
        event: Event,
        kind: SessionKind,
    },
    RenameSession(SessionId, String),
    SetEvent(SessionId, Event),
    DeleteSession(SessionId),
    RestoreSession(SessionId),
    /// Appends one session's solves to another's, and ends the first.
    MergeSession {
        from: SessionId,
        into: SessionId,
    },
    /// The app starts in this session next time.
    UseSession(SessionId),
}

impl Change {
    pub(crate) fn add_session(session: &Session) -> Self {
        let Session { id, name, event, kind, .. } = session;
        Self::AddSession { id: *id, name: name.clone(), event: event.clone(), kind: *kind }
    }
}
