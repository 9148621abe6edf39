//! Overlays for the history as a whole: the session manager, moving a solve, import and export.

mod edits;
mod export;
mod import;
mod manager;
mod picker;
mod prompt;
mod rows;
#[cfg(test)]
mod tests;

use std::path::PathBuf;

pub(crate) use edits::move_solve;
pub(crate) use export::Export;
pub(crate) use import::Import;
pub(crate) use manager::{Manage, Manager};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Span;
use ratatui::widgets::Widget;

use super::TabId;
use super::widgets::wrapped;
use crate::history::SessionKind;
use crate::text;

/// The same for all, so that one dialog lies neatly on another.
const WIDTH: u16 = 80;
/// The room inside a dialog, when the screen is wide enough.
const ROW_WIDTH: usize = WIDTH as usize - 4;

impl TabId {
    /// Which kind of session is meant on this tab.
    pub(super) fn session_kind(self) -> SessionKind {
        if self == Self::Cube { SessionKind::Keyboard } else { SessionKind::Physical }
    }
}

/// A path as a shell would take it, or as a file dropped on the terminal arrives.
pub(super) fn typed_path(typed: &str) -> PathBuf {
    let typed = typed.trim();
    let unquoted =
        ['\'', '"'].into_iter().find_map(|quote| typed.strip_prefix(quote)?.strip_suffix(quote));
    let path = unquoted.map_or_else(|| typed.replace("\\ ", " "), str::to_owned);
    match (path.strip_prefix("~/"), std::env::home_dir()) {
        (Some(rest), Some(home)) => home.join(rest),
        _ => path.into(),
    }
}

/// Draws wrapped text at the top of `area`, and returns the room below it.
fn paragraph(text: &str, style: Style, area: Rect, buf: &mut Buffer) -> Rect {
    let lines = wrapped(&text::printable_lines(text), area.width);
    for (line, row) in lines.iter().zip(area.rows()) {
        Span::styled(line, style).render(row, buf);
    }
    below(area, lines.len())
}

fn below(area: Rect, rows: usize) -> Rect {
    let rows = rows.min(area.height.into()) as u16;
    Rect { y: area.y + rows, height: area.height - rows, ..area }
}

fn top_row(area: Rect) -> Rect {
    Rect { height: area.height.min(1), ..area }
}
