//! The menu: a searchable list of every command and setting.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use super::app::Global;
use super::context::Request;
use super::widgets::{Selection, TextField, popup};
use super::{Context, Focus, Hint, Input, Screen, TabId, command_sets};
use crate::config::{Code, Command, CommandId, CommandSet, Setting, Settings};

#[derive(Clone, Copy)]
enum Entry {
    /// It works on the screen in front.
    Live(CommandId),
    Setting(&'static Setting),
    /// It belongs to another screen.
    Elsewhere(CommandId),
}

impl Entry {
    fn name(self) -> String {
        match self {
            Self::Live(id) | Self::Elsewhere(id) => id.name(),
            Self::Setting(setting) => setting.name.into(),
        }
    }

    fn description(self) -> &'static str {
        match self {
            Self::Live(id) | Self::Elsewhere(id) => id.spec().description,
            Self::Setting(setting) => setting.description,
        }
    }
}

pub(super) struct Palette {
    entries: Vec<Entry>,
    found: Vec<Entry>,
    search: TextField,
    selection: Selection,
}

impl Palette {
    pub(super) fn new(live: &[&'static CommandSet]) -> Self {
        let is_live =
            |set: &CommandSet| live.iter().chain([&Global::SET]).any(|l| l.scope == set.scope);
        let elsewhere = command_sets().into_iter().filter(|set| !is_live(set));
        let entries: Vec<Entry> = (live.iter().flat_map(|set| set.ids()).map(Entry::Live))
            .chain(Settings::ALL.iter().map(Entry::Setting))
            .chain(Global::SET.ids().filter(|id| *id != Global::Palette.id()).map(Entry::Live))
            .chain(elsewhere.flat_map(CommandSet::ids).map(Entry::Elsewhere))
            .collect();
        Self {
            found: entries.clone(),
            entries,
            search: TextField::new("Type to search"),
            selection: Selection::default(),
        }
    }

    /// Entries that hold every word, with an exact name first.
    fn find(&mut self) {
        let query = self.search.text().to_lowercase();
        let matches = |entry: &&Entry| {
            let text = format!("{} {}", entry.name(), entry.description()).to_lowercase();
            query.split_whitespace().all(|word| text.contains(word))
        };
        self.found = self.entries.iter().filter(matches).copied().collect();
        self.found.sort_by_cached_key(|entry| entry.name() != query.trim());
        self.selection = Selection::default();
    }

    fn row(entry: Entry, width: u16, cx: &Context) -> Line<'static> {
        let keys = |id| cx.keymap.keys(id).next().map(|key| key.to_string()).unwrap_or_default();
        let (style, right) = match entry {
            Entry::Live(id) => (cx.look.text(), Span::styled(keys(id), cx.look.key())),
            Entry::Elsewhere(id) => (cx.look.dim(), Span::styled(keys(id), cx.look.dim())),
            Entry::Setting(setting) => (
                cx.look.text(),
                Span::styled(format!("‹ {} ›", (setting.get)(&cx.settings)), cx.look.good()),
            ),
        };
        let name_width = if width >= 70 { 22 } else { 0 };
        let room = usize::from(width).saturating_sub(right.width() + name_width + 1);
        Line::from(vec![
            Span::styled(
                format!("{:name_width$.*}", name_width.saturating_sub(1), entry.name()),
                cx.look.dim(),
            ),
            Span::styled(format!("{:room$.room$} ", entry.description()), style),
            right,
        ])
    }
}

impl Screen for Palette {
    fn update(&mut self, input: &Input, cx: &mut Context) {
        let chosen = self.found.get(self.selection.index).copied();
        match (input.pressed().map(|key| key.code), chosen) {
            (Some(Code::Esc), _) => cx.close(),
            (
                Some(code @ (Code::Enter | Code::Left | Code::Right)),
                Some(Entry::Setting(setting)),
            ) => {
                setting.step(&mut cx.settings, code != Code::Left, &cx.paths);
            }
            (Some(Code::Enter), Some(Entry::Live(id))) => {
                cx.close();
                cx.requests.push(Request::Run(id));
            }
            (Some(Code::Enter), Some(Entry::Elsewhere(id))) => {
                let owns = |tab: &TabId| tab.commands().iter().any(|set| set.scope == id.set.scope);
                match TabId::ALL.into_iter().find(owns) {
                    Some(tab) => cx.show(tab),
                    None => cx.close(),
                }
                cx.requests.push(Request::Run(id));
            }
            _ if self.selection.update(input, self.found.len()) => {}
            _ if self.search.update(input) => self.find(),
            _ => {}
        }
    }

    fn draw(&self, area: Rect, buf: &mut Buffer, cx: &Context) {
        let inside = popup("Commands and settings", (96, 30), area, buf, &cx.look);
        let [search, list] = Layout::vertical([Constraint::Length(1), Constraint::Fill(1)])
            .spacing(u16::from(inside.height > 8))
            .areas(inside);
        self.search.draw(search, buf);
        if self.found.is_empty() {
            Line::styled("Nothing matches.", cx.look.dim()).render(list, buf);
        }
        for (index, row) in self.selection.window(self.found.len(), list.height).zip(list.rows()) {
            Self::row(self.found[index], row.width, cx).render(row, buf);
            if index == self.selection.index {
                buf.set_style(row, cx.look.selected());
            }
        }
    }

    fn hints(&self, _cx: &Context) -> Vec<Hint> {
        let act = match self.found.get(self.selection.index) {
            Some(Entry::Setting(_)) => Hint::new("Enter ←→", "change"),
            _ => Hint::new("Enter", "run"),
        };
        vec![Hint::new("↑↓", "choose"), act, Hint::new("Esc", "close")]
    }

    fn focus(&self, _cx: &Context) -> Focus {
        Focus::Text
    }
}
