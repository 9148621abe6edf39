//! The chosen row of a list, and the rows in view round it.

use std::cell::Cell;
use std::ops::Range;

use crate::config::Code;
use crate::tui::{Input, Mouse};

#[derive(Clone, Debug, Default)]
pub(crate) struct Selection {
    pub(crate) index: usize,
    /// The rows last drawn, so that the list scrolls only when the choice leaves them.
    in_view: Cell<(usize, usize)>,
}

impl Selection {
    /// Follows the arrows, the page keys, Home, End and the wheel. False for any other input.
    pub(crate) fn update(&mut self, input: &Input, length: usize) -> bool {
        let page = self.in_view.get().1.max(1);
        let wanted = match (input, input.pressed().map(|key| key.code)) {
            (Input::Mouse(Mouse::ScrollUp, _), _) | (_, Some(Code::Up)) => {
                self.index.saturating_sub(1)
            }
            (Input::Mouse(Mouse::ScrollDown, _), _) | (_, Some(Code::Down)) => self.index + 1,
            (_, Some(Code::PageUp)) => self.index.saturating_sub(page),
            (_, Some(Code::PageDown)) => self.index + page,
            (_, Some(Code::Home)) => 0,
            (_, Some(Code::End)) => length,
            _ => return false,
        };
        self.index = wanted.min(length.saturating_sub(1));
        true
    }

    /// The rows to draw in this height.
    pub(crate) fn window(&self, length: usize, height: u16) -> Range<usize> {
        let height = usize::from(height);
        let top = self.in_view.get().0.max((self.index + 1).saturating_sub(height));
        let top = top.min(self.index).min(length.saturating_sub(height));
        self.in_view.set((top, height));
        top..length.min(top + height)
    }
}
