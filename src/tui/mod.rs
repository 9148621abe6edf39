//! The app: a shell of tabs and overlays over one event loop.

mod app;
mod context;
mod editor;
mod event_loop;
mod figures;
mod handoff;
#[cfg(test)]
mod harness;
mod help;
mod input;
mod job;
mod keyboard_solve;
mod palette;
#[cfg(test)]
mod reference;
mod scrambles;
mod screen;
mod sessions;
mod spacebar;
mod store;
mod tabs;
mod terminal;
mod theme_picker;
mod widgets;

pub(crate) use app::{Options, command_sets};
use context::{Context, Level};
pub(crate) use event_loop::run;
use handoff::Handoff;
use input::{Input, KeyAction, KeyInput, Mouse};
use job::Job;
use screen::{Focus, Hint, Screen};
pub(crate) use tabs::TabId;
pub(crate) use terminal::{HeldKey, watch_held_key};
