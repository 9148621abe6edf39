//! A cube as a grid of cells, for the app and for `show` alike.
//!
//! A [`Scene`] says what to show, a [`Look`] how the terminal shows it, and a [`Picture`] draws
//! the two in one of the views.

pub(crate) mod ansi;
mod arrow;
mod isometric;
mod look;
mod net;
mod options;
mod orbit;
mod painter;
mod picture;
mod pixels;
mod scene;
mod slanted;
mod terminal;
#[cfg(test)]
mod tests;
mod tiles;
mod top;

use ratatui::layout::{Rect, Size};

pub(crate) use look::Look;
pub(crate) use net::painting_sticker_at;
pub(crate) use options::{Camera, View, ViewOptions};
pub(crate) use picture::Picture;
pub(crate) use scene::{Scene, Turning};
pub(crate) use terminal::{Abilities, Depth};

fn fits(size: Size, room: Size) -> bool {
    size.width <= room.width && size.height <= room.height
}

fn centred(size: Size, area: Rect) -> Rect {
    let x = area.x + area.width.saturating_sub(size.width) / 2;
    let y = area.y + area.height.saturating_sub(size.height) / 2;
    Rect::new(x, y, size.width, size.height)
}
