//! The real terminal: its modes, its events and its signals.

mod events;
mod modes;
mod probe;

pub(super) use events::{Event, Message, catch_signals, listen};
pub(super) use modes::Terminal;
pub(crate) use probe::{HeldKey, watch_held_key};
