//! Text as it comes in and as it goes out.

mod reading;
mod showing;

pub(crate) use reading::{decode, plain, utf16_by_start};
pub(crate) use showing::{counted, or_dash, printable, printable_lines, write_json};
