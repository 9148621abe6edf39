//! A popup that asks for one of several things.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Span;
use ratatui::widgets::Widget;

use super::{ROW_WIDTH, WIDTH, below, paragraph};
use crate::config::Code;
use crate::tui::widgets::{Selection, fitted, popup, wrapped};
use crate::tui::{Context, Hint, Input, Screen};

type Take<T> = Box<dyn Fn(&T, &mut Context)>;

pub(super) struct Picker<T> {
    title: String,
    explanation: String,
    choices: Vec<(String, T)>,
    selection: Selection,
    take: Take<T>,
}

impl<T> Picker<T> {
    pub(super) fn new(
        title: impl Into<String>,
        choices: impl IntoIterator<Item = (String, T)>,
        take: impl Fn(&T, &mut Context) + 'static,
    ) -> Self {
        Self {
            title: title.into(),
            explanation: String::new(),
            choices: choices.into_iter().collect(),
            selection: Selection::default(),
            take: Box::new(take),
        }
    }

    pub(super) fn explained(self, explanation: impl Into<String>) -> Self {
        Self { explanation: explanation.into(), ..self }
    }

    pub(super) fn starting_at(mut self, is_first: impl Fn(&T) -> bool) -> Self {
        self.selection.index = self.choices.iter().position(|(_, it)| is_first(it)).unwrap_or(0);
        self
    }
}

impl<T> Screen for Picker<T> {
    fn update(&mut self, input: &Input, cx: &mut Context) {
        match (input.pressed().map(|key| key.code), self.choices.get(self.selection.index)) {
            (Some(Code::Esc), _) => cx.close(),
            (Some(Code::Enter), Some((_, chosen))) => {
                cx.close();
                (self.take)(chosen, cx);
            }
            _ => drop(self.selection.update(input, self.choices.len())),
        }
    }

    fn draw(&self, area: Rect, buf: &mut Buffer, cx: &Context) {
        let is_explained = !self.explanation.is_empty();
        let above =
            if is_explained { wrapped(&self.explanation, ROW_WIDTH as u16).len() + 1 } else { 0 };
        let height = (above + self.choices.len().min(30) + 2) as u16;
        let mut list = popup(&self.title, (WIDTH, height), area, buf, &cx.look);
        if is_explained {
            list = below(paragraph(&self.explanation, cx.look.text(), list, buf), 1);
        }
        for (index, row) in self.selection.window(self.choices.len(), list.height).zip(list.rows())
        {
            let style =
                if index == self.selection.index { cx.look.selected() } else { cx.look.text() };
            Span::styled(fitted(self.choices[index].0.trim_end(), row.width.into()), style)
                .render(row, buf);
        }
    }

    fn hints(&self, _cx: &Context) -> Vec<Hint> {
        vec![Hint::new("↑↓", "choose"), Hint::new("Enter", "confirm"), Hint::new("Esc", "cancel")]
    }
}
