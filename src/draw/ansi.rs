//! Cells as escape sequences.
//!
//! ratatui's backend spells even the 16 basic colours in the 256-colour form, which a 16-colour
//! terminal does not know, and repeats colours that have not changed, which a slow link feels.

use std::io::{self, Write};

use ratatui::buffer::{Buffer, Cell};
use ratatui::style::{Color, Modifier};
use unicode_width::UnicodeWidthStr;

const ATTRIBUTES: [(Modifier, u8); 6] = [
    (Modifier::BOLD, 1),
    (Modifier::DIM, 2),
    (Modifier::ITALIC, 3),
    (Modifier::UNDERLINED, 4),
    (Modifier::REVERSED, 7),
    (Modifier::CROSSED_OUT, 9),
];

/// The style that the terminal is writing in.
#[derive(Default)]
struct Pen {
    ink: Color,
    paper: Color,
    attributes: Modifier,
}

impl Pen {
    fn write(&mut self, out: &mut impl Write, cell: &Cell) -> io::Result<()> {
        let mut codes = Vec::new();
        if !cell.modifier.contains(self.attributes) {
            *self = Self::default();
            codes.push(0);
        }
        let added =
            ATTRIBUTES.iter().filter(|(it, _)| (cell.modifier - self.attributes).contains(*it));
        codes.extend(added.map(|&(_, code)| code));
        self.attributes = cell.modifier;
        let shows_ink = cell.symbol() != " " || !cell.modifier.is_empty();
        if shows_ink && std::mem::replace(&mut self.ink, cell.fg) != cell.fg {
            push_colour(&mut codes, 30, cell.fg);
        }
        if std::mem::replace(&mut self.paper, cell.bg) != cell.bg {
            push_colour(&mut codes, 40, cell.bg);
        }
        if let Some((first, rest)) = codes.split_first() {
            write!(out, "\x1b[{first}")?;
            rest.iter().try_for_each(|code| write!(out, ";{code}"))?;
            out.write_all(b"m")?;
        }
        out.write_all(cell.symbol().as_bytes())
    }

    /// Whether a space written now would look like this cell.
    fn blanks(&self, cell: &Cell) -> bool {
        cell.symbol() == " "
            && cell.bg == self.paper
            && (cell.modifier | self.attributes).is_empty()
    }

    fn lift(self, out: &mut impl Write) -> io::Result<()> {
        let is_plain = [self.ink, self.paper] == [Color::Reset; 2] && self.attributes.is_empty();
        if is_plain { Ok(()) } else { out.write_all(b"\x1b[0m") }
    }
}

/// A [`Look`](super::Look) gives no colours by name.
fn push_colour(codes: &mut Vec<u8>, base: u8, colour: Color) {
    match colour {
        Color::Indexed(index @ 0..8) => codes.push(base + index),
        Color::Indexed(index @ 8..16) => codes.push(base + 52 + index),
        Color::Indexed(index) => codes.extend([base + 8, 5, index]),
        Color::Rgb(red, green, blue) => codes.extend([base + 8, 2, red, green, blue]),
        _ => codes.push(base + 9),
    }
}

/// Turns a screen that shows `old` into one that shows `new`.
pub(crate) fn write_changes(out: &mut impl Write, old: &Buffer, new: &Buffer) -> io::Result<()> {
    let (mut pen, mut cursor, mut bytes) = (Pen::default(), None, Vec::new());
    let mut changes = old.diff(new).into_iter().peekable();
    while let Some((x, y, cell)) = changes.next() {
        match cursor {
            Some(at) if at == (x, y) => {}
            Some((from, row)) if row == y && from < x => match x - from {
                // Spaces are shorter than the sequence that skips them.
                gap @ ..4 if (from..x).all(|x| pen.blanks(&new[(x, y)])) => {
                    bytes.extend(&b"   "[..gap.into()]);
                }
                1 => bytes.extend(b"\x1b[C"),
                gap => write!(bytes, "\x1b[{gap}C")?,
            },
            _ => write!(bytes, "\x1b[{};{}H", y + 1, x + 1)?,
        }
        pen.write(&mut bytes, cell)?;
        // Terminals disagree on how far wide and joined characters move the cursor.
        let is_narrow = cell.symbol().width() == 1 && cell.symbol().chars().count() == 1;
        cursor = is_narrow.then_some((x + 1, y));

        // In xterm a block overhangs its cell, and would leave a hairline in the next.
        let erases_block = pen.blanks(cell) && !old[(x, y)].symbol().is_ascii();
        let is_next = changes.peek().is_some_and(|&(next, row, _)| (next, row) == (x + 1, y));
        if erases_block && !is_next && new.cell((x + 1, y)).is_some_and(|next| pen.blanks(next)) {
            bytes.push(b' ');
            cursor = Some((x + 2, y));
        }
    }
    pen.lift(&mut bytes)?;
    // One write, so that a frame does not arrive in pieces.
    out.write_all(&bytes)
}

/// Prints a picture as lines, with no escape sequence at all unless `is_styled`.
pub(crate) fn write_lines(out: &mut impl Write, sheet: &Buffer, is_styled: bool) -> io::Result<()> {
    for row in sheet.content.chunks(usize::from(sheet.area.width.max(1))) {
        let shows = |cell: &Cell| cell.symbol() != " " || (is_styled && *cell != Cell::EMPTY);
        let mut pen = Pen::default();
        for cell in row.iter().take(row.iter().rposition(shows).map_or(0, |last| last + 1)) {
            if is_styled {
                pen.write(out, cell)?;
            } else {
                out.write_all(cell.symbol().as_bytes())?;
            }
        }
        pen.lift(out)?;
        writeln!(out)?;
    }
    Ok(())
}
