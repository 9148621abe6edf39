//! The export dialog. It writes what is in memory, so it also rescues solves that are not saved.

use std::io;
use std::path::PathBuf;

use chrono::{DateTime, Local};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Span;
use ratatui::widgets::Widget;

use super::rows::named;
use super::{WIDTH, below, paragraph, top_row, typed_path};
use crate::config::Code;
use crate::history::{ExportFormat, Session, SessionId, save_export};
use crate::text::counted;
use crate::tui::widgets::{Selection, TextField, fitted, popup};
use crate::tui::{Context, Focus, Hint, Input, Job, Level, Screen};

/// Each format, and whether it is for all sessions.
const CHOICES: [(ExportFormat, bool); 4] = [
    (ExportFormat::Cstimer, true),
    (ExportFormat::Cstimer, false),
    (ExportFormat::Csv, true),
    (ExportFormat::Csv, false),
];

enum Stage {
    Choosing,
    Working(Job<io::Result<PathBuf>>),
    /// Another Enter replaces the file.
    Exists,
    Failed(String),
}

pub(crate) struct Export {
    session: SessionId,
    selection: Selection,
    field: TextField,
    stem: String,
    stage: Stage,
}

impl Export {
    /// `session` is the one on offer beside all of them.
    pub(crate) fn open(session: SessionId, cx: &mut Context) {
        let stem = DateTime::<Local>::from(cx.wall).format("cubeterm-%Y-%m-%d").to_string();
        let (selection, field) = (Selection::default(), TextField::new("Type a path"));
        let mut dialog = Self { session, selection, field, stem, stage: Stage::Choosing };
        dialog.field.set_text(&dialog.suggestion());
        cx.open(dialog);
    }

    fn choice(&self) -> (ExportFormat, bool) {
        CHOICES[self.selection.index]
    }

    fn suggestion(&self) -> String {
        match self.choice().0 {
            ExportFormat::Cstimer => format!("{}.txt", self.stem),
            ExportFormat::Csv => format!("{}.csv", self.stem),
        }
    }

    fn sessions<'a>(&self, all: bool, cx: &'a Context) -> Vec<&'a Session> {
        let store = &cx.store;
        if all {
            store.history().sessions().collect()
        } else {
            Vec::from_iter(store.session(self.session))
        }
    }

    fn solves(&self, all: bool, cx: &Context) -> String {
        counted(self.sessions(all, cx).iter().map(|it| it.solves().len()).sum(), "solve")
    }

    fn start(&mut self, cx: &mut Context) {
        let (format, all) = self.choice();
        let bytes = format.to_bytes(&self.sessions(all, cx));
        let (path, replaces) =
            (typed_path(&self.field.text()), matches!(self.stage, Stage::Exists));
        let save = move || {
            if path.exists() && !replaces {
                return Err(io::ErrorKind::AlreadyExists.into());
            }
            save_export(&path, &bytes?).and_then(|()| std::path::absolute(path))
        };
        self.stage = Stage::Working(cx.attempt(save));
    }

    fn finish(&mut self, saved: io::Result<PathBuf>, cx: &mut Context) {
        self.stage = match saved {
            Ok(path) => {
                let solves = self.solves(self.choice().1, cx);
                cx.notify(Level::Good, format!("Wrote {solves} to {}", path.display()));
                cx.close();
                Stage::Choosing
            }
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => Stage::Exists,
            Err(error) => Stage::Failed(format!("Cannot write that file: {error}")),
        };
    }
}

impl Screen for Export {
    fn update(&mut self, input: &Input, cx: &mut Context) {
        match (input.pressed().map(|key| key.code), &self.stage) {
            (Some(Code::Esc), _) => cx.close(),
            (_, Stage::Working(job)) => job.poll().into_iter().for_each(|it| self.finish(it, cx)),
            (Some(Code::Enter), _) if self.field.text().trim().is_empty() => {
                self.stage = Stage::Failed("Type the name of a file.".into());
            }
            (Some(Code::Enter), _) => self.start(cx),
            (Some(Code::Up | Code::Down), _) => {
                let is_suggested = self.field.text() == self.suggestion();
                self.selection.update(input, CHOICES.len());
                if is_suggested {
                    self.field.set_text(&self.suggestion());
                }
                self.stage = Stage::Choosing;
            }
            _ if self.field.update(input) => self.stage = Stage::Choosing,
            _ => {}
        }
    }

    fn draw(&self, area: Rect, buf: &mut Buffer, cx: &Context) {
        let look = &cx.look;
        let inside = popup("Export", (WIDTH, 12), area, buf, look);
        for (index, ((format, all), row)) in CHOICES.into_iter().zip(inside.rows()).enumerate() {
            let format = if format == ExportFormat::Csv { "CSV" } else { "For csTimer" };
            let one = cx.store.session(self.session).map(named).unwrap_or_default();
            let which = if all { "all sessions" } else { &one };
            let text = format!("{format:<13}{which}, {}", self.solves(all, cx));
            let style = if index == self.selection.index { look.selected() } else { look.text() };
            Span::styled(fitted(&text, row.width.into()), style).render(row, buf);
        }
        let field = paragraph("To the file", look.dim(), below(inside, CHOICES.len() + 1), buf);
        self.field.draw(top_row(field), buf);
        let (text, style) = match (&self.stage, self.choice().0) {
            (Stage::Working(_), _) => ("Writing…", look.accent()),
            (Stage::Exists, _) => {
                ("That file exists. Press Enter again to replace it.", look.warn())
            }
            (Stage::Failed(cause), _) => (cause.as_str(), look.bad()),
            (_, ExportFormat::Cstimer) => (ExportFormat::CSTIMER_ADVICE, look.dim()),
            (_, ExportFormat::Csv) => {
                ("One row a solve, for spreadsheets and scripts.", look.dim())
            }
        };
        paragraph(text, style, below(field, 2), buf);
    }

    fn hints(&self, _cx: &Context) -> Vec<Hint> {
        vec![Hint::new("↑↓", "choose"), Hint::new("Enter", "export"), Hint::new("Esc", "close")]
    }

    fn focus(&self, _cx: &Context) -> Focus {
        Focus::Text
    }
}
