//! The Solve tab.

use crate::config::CommandSet;
use crate::tui::{Context, Screen};

pub(super) const COMMANDS: &[&CommandSet] = &[];

pub(super) fn open(_cx: &mut Context) -> Box<dyn Screen> {
    Box::new(crate::tui::help::Help::new(super::TabId::Solve, Vec::new()))
}
