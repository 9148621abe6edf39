//! The list of sessions.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Span;
use ratatui::widgets::Widget;

use super::rows::{heading, named, row};
use super::{Export, Import, WIDTH, below, edits, top_row};
use crate::config::{Command, CommandSet, commands};
use crate::history::{Change, Session, SessionId, SessionKind};
use crate::tui::widgets::{Selection, popup};
use crate::tui::{Context, Hint, Input, Level, Screen};

commands! {
    pub(crate) enum Manage in "session-list", "Sessions", beside [] {
        Switch = "switch" ["enter"] "Record into this session",
        New = "new" ["n"] "Start a new session",
        Rename = "rename" ["r"] "Rename the session",
        Event = "event" ["e"] "Change the session's event",
        Merge = "merge" ["m"] "Merge the session into another",
        Delete = "delete" ["d", "delete"] "Delete the session",
        Restore = "restore" ["u"] "Restore a deleted session, or a session's deleted solve",
        Import = "import" ["i"] "Import solves from another timer",
        Export = "export" ["x"] "Export solves",
        Close = "close" ["esc"] "Close the list of sessions",
    }
}

pub(crate) struct Manager {
    /// What a new session is for.
    kind: SessionKind,
    selection: Selection,
    /// Followed when the list changes around it.
    chosen: SessionId,
}

/// Live sessions, then the current ones that wait for a first solve, then the deleted.
fn listed(cx: &Context) -> Vec<&Session> {
    let history = cx.store.history();
    let mut drafts = Vec::from(SessionKind::ALL.map(|kind| cx.store.current(kind)));
    drafts.retain(|session| history.session(session.id).is_none());
    drafts.dedup_by_key(|session| session.id);
    history.sessions().chain(drafts).chain(history.deleted_sessions()).collect()
}

impl Manager {
    pub(crate) fn open(kind: SessionKind, cx: &mut Context) {
        cx.store.wait_until_loaded();
        let chosen = cx.store.current(kind).id;
        let mut manager = Self { kind, selection: Selection::default(), chosen };
        manager.follow(cx);
        cx.open(manager);
    }

    fn follow(&mut self, cx: &Context) {
        let sessions = listed(cx);
        let place = |id| sessions.iter().position(|session| session.id == id);
        let current = || place(cx.store.current(self.kind).id);
        self.selection.index = place(self.chosen).or_else(current).unwrap_or(0);
        self.chosen = sessions.get(self.selection.index).map_or(self.chosen, |it| it.id);
    }

    fn run(&self, command: Manage, cx: &mut Context) {
        let Some(session) = cx.store.session(self.chosen) else { return };
        let (id, is_live, name) = (session.id, session.is_live(), named(session));
        let session = session.of_kind(session.kind);
        let restore_key = cx.keymap.label(Manage::Restore);
        match command {
            Manage::Close => cx.close(),
            Manage::New => edits::create(self.kind, cx),
            Manage::Import => Import::open(cx),
            Manage::Export => Export::open(id, cx),
            Manage::Restore if is_live => edits::restore_solve(id, cx),
            Manage::Restore => {
                cx.store.apply(Change::RestoreSession(id));
                cx.notify(Level::Good, format!("Restored {name}."));
            }
            _ if !is_live => {
                cx.notify(Level::Info, format!("{name} is deleted: {restore_key} restores it."));
            }
            Manage::Switch => {
                cx.close();
                edits::switch(id, cx);
            }
            Manage::Rename => edits::rename(&session, cx),
            Manage::Event => edits::set_event(&session, cx),
            Manage::Merge => edits::merge(id, cx),
            Manage::Delete if cx.store.history().session(id).is_none() => {
                cx.notify(Level::Info, format!("{name} is not kept until it has a solve."));
            }
            Manage::Delete => {
                cx.store.apply(Change::DeleteSession(id));
                cx.notify(Level::Warn, format!("Deleted {name}: {restore_key} restores it."));
            }
        }
    }
}

impl Screen for Manager {
    fn update(&mut self, input: &Input, cx: &mut Context) {
        self.follow(cx);
        if let Some(command) = cx.command(input) {
            self.run(command, cx);
        } else {
            let sessions = listed(cx);
            self.selection.update(input, sessions.len());
            self.chosen = sessions.get(self.selection.index).map_or(self.chosen, |it| it.id);
        }
        self.follow(cx);
    }

    fn draw(&self, area: Rect, buf: &mut Buffer, cx: &Context) {
        let (sessions, look) = (listed(cx), &cx.look);
        let size = (WIDTH, sessions.len().clamp(8, 32) as u16 + 3);
        let place = sessions.iter().position(|session| session.id == self.chosen).unwrap_or(0);
        let title = format!("Sessions: {} of {}", place + 1, sessions.len());
        let inside = popup(&title, size, area, buf, look);
        let width = usize::from(inside.width.saturating_sub(2));
        Span::styled(format!("  {}", heading(width)), look.dim()).render(top_row(inside), buf);
        let list = below(inside, 1);
        for (index, line) in self.selection.window(sessions.len(), list.height).zip(list.rows()) {
            let session = sessions[index];
            let is_current = cx.store.current(session.kind).id == session.id;
            let style = match (session.id == self.chosen, session.is_live()) {
                (true, _) => look.selected(),
                (_, false) => look.dim(),
                _ if is_current => look.accent(),
                _ => look.text(),
            };
            let mark = if is_current { look.symbol("●", "*") } else { " " };
            Span::styled(format!("{mark} {}", row(session, width)), style).render(line, buf);
        }
    }

    fn hints(&self, cx: &Context) -> Vec<Hint> {
        use Manage::*;
        let hints: &[_] = match cx.store.session(self.chosen).is_none_or(Session::is_live) {
            true => &[
                (Switch, "use"),
                (New, "new"),
                (Rename, "rename"),
                (Event, "event"),
                (Merge, "merge"),
                (Delete, "delete"),
                (Import, "import"),
                (Export, "export"),
                (Restore, "deleted solves"),
                (Close, "close"),
            ],
            false => &[(Restore, "restore"), (New, "new"), (Close, "close")],
        };
        hints.iter().map(|&(command, label)| cx.hint(command, label)).collect()
    }

    fn commands(&self, _cx: &Context) -> Vec<&'static CommandSet> {
        vec![Manage::SET]
    }
}
