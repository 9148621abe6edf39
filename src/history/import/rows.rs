//! Cutting a table's text into rows and cells.
//!
//! A spreadsheet writes true CSV. The timers themselves escape nothing, so their own rows are
//! recognised first.

use std::io::{Cursor, SeekFrom};

use super::Fault;
use crate::history::limits;

#[derive(Clone, Copy, Debug)]
pub(super) enum Quoting {
    Standard,
    /// Quotes only around a field with a semicolon or a line break; elsewhere they are text.
    CsTimer {
        columns: usize,
    },
    /// Quotes around every field, with bare quotes inside.
    Twisty,
}

const TWISTY_JOINT: &str = "\";\"";
const TWISTY_COLUMNS: usize = 7;

pub(super) struct Rows<'a> {
    rest: &'a str,
    line: usize,
    quoting: Quoting,
    csv: csv::Reader<Cursor<&'a [u8]>>,
}

impl<'a> Rows<'a> {
    /// `text` starts on line number `line`.
    pub(super) fn new(text: &'a str, line: usize, delimiter: u8, quoting: Quoting) -> Self {
        let mut csv = csv::ReaderBuilder::new();
        csv.delimiter(delimiter).has_headers(false).flexible(true).buffer_capacity(256);
        Self { rest: text, line, quoting, csv: csv.from_reader(Cursor::new(&[][..])) }
    }

    /// The next row that is not empty, with its line number.
    pub(super) fn next(&mut self) -> Result<Option<(usize, Vec<String>)>, Fault> {
        loop {
            self.advance(self.rest.len() - self.rest.trim_start_matches('\n').len());
            if self.rest.is_empty() {
                return Ok(None);
            }
            let line = self.line;
            let (cells, length) = self.row().map_err(|cause| Fault { line, cause })?;
            self.advance(length);
            if cells.iter().any(|cell| !cell.trim().is_empty()) {
                return Ok(Some((line, cells)));
            }
        }
    }

    fn advance(&mut self, length: usize) {
        let (passed, rest) = self.rest.split_at(self.rest.ceil_char_boundary(length));
        self.line += passed.bytes().filter(|&byte| byte == b'\n').count();
        self.rest = rest;
    }

    fn row(&mut self) -> Result<(Vec<String>, usize), String> {
        let window = &self.rest[..self.rest.floor_char_boundary(limits::ROW_BYTES)];
        let (cells, length) = match self.quoting {
            Quoting::Twisty if window.starts_with('"') => twisty_row(window)?,
            Quoting::CsTimer { columns } => match cstimer_row(window, columns) {
                Some(row) => row,
                None => self.standard_row(window)?,
            },
            _ => self.standard_row(window)?,
        };
        if length >= window.len() && window.len() < self.rest.len() {
            return Err(format!("the limit is {} bytes in a row", limits::ROW_BYTES));
        }
        Ok((cells, length.max(1)))
    }

    fn standard_row(&mut self, window: &'a str) -> Result<(Vec<String>, usize), String> {
        let mut record = csv::StringRecord::new();
        let rewind =
            |csv: &mut csv::Reader<_>| csv.seek_raw(SeekFrom::Start(0), csv::Position::new());
        let read = rewind(&mut self.csv).and_then(|()| {
            *self.csv.get_mut() = Cursor::new(window.as_bytes());
            self.csv.read_record(&mut record)
        });
        read.map_err(|error| error.to_string())?;
        let length = self.csv.position().byte() as usize;
        let raw = window.get(..length).unwrap_or(window);
        let spans_lines = record.iter().any(|cell| cell.contains('\n'));
        let last = record.iter().next_back().unwrap_or_default();
        let ends_open = raw.ends_with(&format!("\"{last}")) && !last.is_empty();
        if (spans_lines || ends_open) && raw.matches('"').count() % 2 == 1 {
            return Err(UNCLOSED.into());
        }
        Ok((record.iter().map(str::to_owned).collect(), length))
    }
}

const UNCLOSED: &str = "a quote in this row is never closed";

/// The row, if it is one line with nothing quoted. The comment is the third cell.
fn cstimer_row(window: &str, columns: usize) -> Option<(Vec<String>, usize)> {
    let line = window.split('\n').next()?;
    let cells: Vec<_> = line.splitn(columns + 1, ';').collect();
    let [number, time, comment, scramble, date, ..] = cells[..] else { return None };
    let is_escaped = comment.starts_with('"') && comment.ends_with('"') && comment.contains("\"\"");
    let is_plain = cells.len() == columns
        && !is_escaped
        && [number, time, scramble].iter().all(|cell| !cell.starts_with('"'))
        && (date == "N/A" || date.contains(':') && !date.contains('"'));
    is_plain.then(|| (cells.into_iter().map(str::to_owned).collect(), line.len() + 1))
}

fn twisty_row(window: &str) -> Result<(Vec<String>, usize), String> {
    let starts_row = |line: &str| line.starts_with('"') && line.matches(TWISTY_JOINT).count() > 3;
    let (mut length, mut joints) = (0, 0);
    let mut lines = window.split_inclusive('\n').peekable();
    while let Some(line) = lines.next() {
        length += line.len();
        joints += line.matches(TWISTY_JOINT).count();
        let row = window[..length].trim_end_matches(['\n', ' ', '\t', ';']);
        let next = lines.peek().map_or("", |next| next.trim());
        let is_last = lines.peek().is_none() || starts_row(next);
        // A comment's line may end in a quote of its own, with more of the comment below.
        let goes_on = next.ends_with('"') && !next.contains(';');
        let is_whole = joints + 1 >= TWISTY_COLUMNS && !goes_on && !row.ends_with(TWISTY_JOINT);
        let inside = row.get(1..).and_then(|row| row.strip_suffix('"'));
        match inside {
            Some(inside) if is_last || is_whole => {
                let cells = inside.splitn(TWISTY_COLUMNS, TWISTY_JOINT);
                return Ok((cells.map(str::to_owned).collect(), length));
            }
            None if is_last => break,
            _ => {}
        }
    }
    Err(UNCLOSED.into())
}
