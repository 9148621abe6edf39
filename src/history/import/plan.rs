//! The changes that add a file's new solves, and the report of them.

use std::fmt;

use foldhash::HashMap;

use super::known::{Twin, twins};
use super::{Format, ImportError, Listed, Source};
use crate::history::{Change, Event, History, Method, Session, SessionKind, counted, limits};

/// What one file added.
#[derive(Debug)]
pub(crate) struct Report {
    file: String,
    format: Format,
    sessions: Vec<Landing>,
    notes: Vec<String>,
}

/// What became of one session of a file.
#[derive(Debug)]
struct Landing {
    name: String,
    event: Event,
    is_new: bool,
    added: usize,
    present: usize,
    deleted: usize,
}

pub(super) fn plan(
    mut history: History,
    sources: Vec<Source>,
) -> Result<(Vec<Change>, Vec<Report>), ImportError> {
    let mut changes: Vec<Change> = Vec::new();
    let mut applied = 0;
    let mut total = history.solve_count();
    let mut reports = Vec::new();
    for Source { name, format, exports, notes } in sources {
        let mut sessions = Vec::new();
        for export in exports {
            // Each export is compared with what those before it add.
            changes[applied..].iter().for_each(|change| history.apply(change.clone()));
            applied = changes.len();
            let solves: Vec<_> = export.iter().flat_map(|listed| &listed.solves).collect();
            let twins = twins(&history, &solves);
            let new = twins.iter().filter(|twin| twin.is_none()).count();
            total += new;
            // Half of the journal's sessions are left for the app to make.
            let session_count = history.session_count() + export.len();
            if total > limits::SOLVES || session_count > limits::JOURNAL_SESSIONS / 2 {
                return Err(ImportError::HistoryFull);
            }
            changes.reserve_exact(new + export.len());
            let mut rest = &twins[..];
            for listed in export.into_iter().filter(|listed| !listed.solves.is_empty()) {
                let (own, later) = rest.split_at(listed.solves.len());
                sessions.push(land(listed, own, &mut changes));
                rest = later;
            }
        }
        reports.push(Report { file: name, format, sessions, notes });
    }
    Ok((changes, reports))
}

/// New solves join the session that holds most of their fellows, whatever it is now called.
fn home<'a>(twins: &[Option<Twin<'a>>]) -> Option<&'a Session> {
    let mut votes = HashMap::default();
    for (place, twin) in twins.iter().flatten().enumerate() {
        let (count, latest, _) = votes.entry(twin.session.id).or_insert((0, 0, twin.session));
        (*count, *latest) = (*count + 1, place);
    }
    let winner = votes.into_values().max_by_key(|&(count, latest, _)| (count, latest));
    winner.map(|(.., session)| session).filter(|session| session.is_live())
}

fn land(listed: Listed, twins: &[Option<Twin>], changes: &mut Vec<Change>) -> Landing {
    let Listed { name, event, kind, solves } = listed;
    let deleted = twins.iter().flatten().filter(|twin| twin.is_deleted).count();
    let added = twins.iter().filter(|twin| twin.is_none()).count();
    let (home, fresh) = (home(twins), Session::new(&name, event, kind));
    let session = home.unwrap_or(&fresh);
    let is_new = home.is_none() && added > 0;
    if is_new {
        changes.push(Change::add_session(session));
    }
    for (mut solve, _) in solves.into_iter().zip(twins).filter(|(_, twin)| twin.is_none()) {
        solve.event = session.event.clone();
        if kind == SessionKind::Keyboard {
            solve.method = Method::Keyboard;
        }
        changes.push(Change::AddSolve { session: session.id, solve });
    }
    let (name, event) = (session.name.clone(), session.event.clone());
    Landing { name, event, is_new, added, present: twins.len() - added - deleted, deleted }
}

impl Report {
    pub(crate) fn added(&self) -> usize {
        self.sessions.iter().map(|landing| landing.added).sum()
    }

    fn present(&self) -> usize {
        self.sessions.iter().map(|landing| landing.present).sum()
    }

    fn deleted(&self) -> usize {
        self.sessions.iter().map(|landing| landing.deleted).sum()
    }
}

fn outcome(added: usize, present: usize, deleted: usize) -> String {
    let left_out =
        if deleted > 0 { format!(", {deleted} deleted here earlier") } else { "".into() };
    format!("added {}, {present} already there{left_out}", counted(added, "solve"))
}

/// The totals, then a line for each session that grew.
impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let printable = crate::text::printable;
        let totals = outcome(self.added(), self.present(), self.deleted());
        write!(f, "{} ({}): {totals}", printable(&self.file), self.format.name())?;
        for landing in self.sessions.iter().filter(|landing| landing.added > 0) {
            let (name, event) = (printable(&landing.name), printable(landing.event.name()));
            let new = if landing.is_new { "new session " } else { "" };
            write!(f, "\n  {:>6} to {new}\"{name}\" ({event})", landing.added)?;
        }
        self.notes.iter().try_for_each(|note| write!(f, "\n  note: {note}"))
    }
}
