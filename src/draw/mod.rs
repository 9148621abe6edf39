//! A cube as a grid of cells, for the app and for `show` alike.

mod look;
mod terminal;

pub(crate) use look::Look;
pub(crate) use terminal::{Abilities, Depth};
