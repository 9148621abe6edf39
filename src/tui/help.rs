//! Help for the screen in front, made from the live keymap.

use std::cell::Cell;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Widget};

use super::app::Global;
use super::widgets::{popup, wrapped};
use super::{Context, Hint, Input, Mouse, Screen, TabId};
use crate::config::{Code, Command, CommandSet, MOVES};

const WIDTH: u16 = 78;
const KEYS_WIDTH: usize = 17;

pub(super) struct Help {
    tab: TabId,
    sets: Vec<&'static CommandSet>,
    top: u16,
    /// The furthest `top` and the page height, as last drawn.
    extent: Cell<(u16, u16)>,
}

impl Help {
    pub(super) fn new(tab: TabId, sets: Vec<&'static CommandSet>) -> Self {
        Self { tab, sets, top: 0, extent: Cell::new((u16::MAX, 1)) }
    }

    fn lines(&self, width: u16, cx: &Context) -> Vec<Line<'static>> {
        let heading =
            |title: &str| [Line::default(), Line::styled(title.to_owned(), cx.look.accent())];
        let mut lines: Vec<Line> =
            wrapped(self.tab.about(), width).into_iter().map(Line::from).collect();
        for set in &self.sets {
            lines.extend(heading(set.title));
            lines.extend(command_lines(set, cx));
        }
        if self.sets.iter().any(|set| set.beside.contains(&MOVES)) {
            lines.extend(heading(&format!(
                "Moves ({} keymap)",
                crate::text::printable(&cx.settings.keymap)
            )));
            lines.extend(move_lines(width, cx));
        }
        lines.extend(heading(Global::SET.title));
        lines.extend(command_lines(Global::SET, cx));
        lines
    }
}

fn command_lines(set: &'static CommandSet, cx: &Context) -> Vec<Line<'static>> {
    let line = |id| {
        let keys: Vec<_> = cx.keymap.keys(id).map(|key| key.to_string()).collect();
        let keys = match keys.is_empty() {
            true => Span::styled(format!("{:KEYS_WIDTH$} ", "in the menu"), cx.look.dim()),
            false => Span::styled(format!("{:KEYS_WIDTH$} ", keys.join(" ")), cx.look.key()),
        };
        Line::from(vec![keys, Span::raw(id.spec().description)])
    };
    set.ids().map(line).collect()
}

fn move_lines(width: u16, cx: &Context) -> Vec<Line<'static>> {
    const COLUMN: usize = 9;
    let mut lines = Vec::new();
    let mut line = Line::default();
    for (key, alg) in cx.keymap.move_keys() {
        let key = Span::styled(key.to_string(), cx.look.key());
        let padded = (key.width() + alg.to_string().len() + 3).next_multiple_of(COLUMN);
        if line.width() + padded > usize::from(width) && !line.spans.is_empty() {
            lines.push(std::mem::take(&mut line));
        }
        let rest = (padded - key.width() - 1).min(width.into());
        line.spans.extend([key, Span::raw(format!(" {alg:rest$}"))]);
    }
    lines.push(line);
    lines
}

impl Screen for Help {
    fn update(&mut self, input: &Input, cx: &mut Context) {
        let (furthest, page) = self.extent.get();
        let top = self.top.min(furthest);
        self.top = match (input, input.pressed().map(|key| key.code)) {
            (Input::Mouse(Mouse::ScrollUp, _), _) | (_, Some(Code::Up)) => top.saturating_sub(1),
            (Input::Mouse(Mouse::ScrollDown, _), _) | (_, Some(Code::Down)) => {
                top.saturating_add(1)
            }
            (_, Some(Code::PageUp)) => top.saturating_sub(page),
            (_, Some(Code::PageDown | Code::Char(' '))) => top.saturating_add(page),
            (_, Some(Code::Home)) => 0,
            (_, Some(Code::End)) => furthest,
            (_, Some(Code::Esc | Code::Enter | Code::Char('q'))) => return cx.close(),
            _ => return,
        };
    }

    fn draw(&self, area: Rect, buf: &mut Buffer, cx: &Context) {
        let width = if area.width <= WIDTH + 2 { area.width } else { WIDTH };
        let lines = self.lines(width.saturating_sub(4), cx);
        let count = u16::try_from(lines.len()).unwrap_or(u16::MAX);
        let title = format!("Help: {}", self.tab.title());
        let inside = popup(&title, (width, count.saturating_add(2)), area, buf, &cx.look);
        let furthest = count.saturating_sub(inside.height);
        self.extent.set((furthest, inside.height));
        Paragraph::new(lines).scroll((self.top.min(furthest), 0)).render(inside, buf);
        if self.top < furthest {
            let border = Rect { y: inside.bottom(), height: 1, ..inside }.intersection(area);
            Line::from(Span::styled(" ↓ more ", cx.look.key())).right_aligned().render(border, buf);
        }
    }

    fn hints(&self, _cx: &Context) -> Vec<Hint> {
        vec![Hint::new("↑↓", "scroll"), Hint::new("Space", "next page"), Hint::new("Esc", "close")]
    }
}
