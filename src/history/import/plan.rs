//! The changes that add a file's new solves, and the report of them.

use std::fmt;

use foldhash::HashMap;

use super::known::{Twin, twins};
use super::{Format, ImportError, Listed, Source};
use crate::history::{Change, Event, History, Method, Session, SessionKind, limits};
use crate::text::counted;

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
            let are_shown = matches!(format, Format::CsTimerCsv | Format::TwistyExternal);
            let twins = twins(&history, &solves, are_shown);
            let new = twins.iter().filter(|twin| twin.is_none()).count();
            total += new;
            // Half of the journal's sessions are left for the app to make.
            let session_count = history.session_count() + export.len();
            if total > limits::SOLVES || session_count > limits::JOURNAL_SESSIONS / 2 {
                return Err(ImportError::HistoryFull);
            }
            changes.reserve_exact(new + export.len());
            let mut rest = &twins[..];
            let own = |listed: &Listed| rest.split_off(..listed.solves.len()).unwrap_or_default();
            let twins: Vec<_> = export.iter().map(own).collect();
            let homes = homes(&export, &twins);
            for ((listed, twins), home) in export.into_iter().zip(twins).zip(homes) {
                sessions
                    .extend((!twins.is_empty()).then(|| land(listed, twins, home, &mut changes)));
            }
        }
        reports.push(Report { file: name, format, sessions, notes });
    }
    Ok((changes, reports))
}

/// The live session that holds most of these twins, and how many it holds.
fn most_held_by<'a>(twins: &[Option<Twin<'a>>]) -> Option<(&'a Session, usize)> {
    let mut votes = HashMap::default();
    for (place, twin) in twins.iter().flatten().filter(|twin| twin.session.is_live()).enumerate() {
        let (count, latest, _) = votes.entry(twin.session.id).or_insert((0, 0, twin.session));
        (*count, *latest) = (*count + 1, place);
    }
    let winner = votes.into_values().max_by_key(|&(count, latest, _)| (count, latest));
    winner.map(|(count, _, session)| (session, count))
}

/// New solves join the session that holds most of their fellows, whatever it is now called. Two
/// sessions of a file share one only if they were merged here, not because a solve was moved there.
fn homes<'a>(export: &[Listed], twins: &[&[Option<Twin<'a>>]]) -> Vec<Option<&'a Session>> {
    let claims: Vec<_> = twins.iter().map(|twins| most_held_by(twins)).collect();
    let mut strongest = HashMap::default();
    for &(session, count) in claims.iter().flatten() {
        let most = strongest.entry(session.id).or_insert(count);
        *most = count.max(*most);
    }
    let home = |(listed, claim): (&Listed, Option<(&'a Session, usize)>)| {
        let (session, count) = claim?;
        let was_merged = count > 1 && listed.event == session.event;
        (strongest[&session.id] == count || was_merged).then_some(session)
    };
    export.iter().zip(claims).map(home).collect()
}

fn land(
    listed: Listed,
    twins: &[Option<Twin>],
    home: Option<&Session>,
    changes: &mut Vec<Change>,
) -> Landing {
    let Listed { name, event, kind, solves } = listed;
    let deleted = twins.iter().flatten().filter(|twin| twin.is_deleted).count();
    let added = twins.iter().filter(|twin| twin.is_none()).count();
    let fresh = Session::new(&name, event, kind);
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
