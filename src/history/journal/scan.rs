//! Reading lines: which count, which are damaged, and where an interrupted write began.

use std::io::{BufRead, Read};

use super::JournalError;
use super::line::{self, Record, VERSION};
use crate::history::id::BatchId;
use crate::history::{Change, limits};

/// Receives each change that counts.
type Take<'a> = &'a mut dyn FnMut(Change) -> Result<(), JournalError>;

/// A place between two lines.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Position {
    pub(super) bytes: u64,
    pub(super) lines: usize,
}

/// The lines that could not be read. They stay in the file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Damage {
    pub(crate) count: usize,
    /// The number and the fault of the first few.
    pub(crate) first: Vec<(usize, String)>,
}

const DAMAGE_LISTED: usize = 5;

impl Damage {
    fn add(&mut self, line: usize, cause: String) {
        self.count += 1;
        if self.first.len() < DAMAGE_LISTED {
            self.first.push((line, cause.chars().take(120).collect()));
        }
    }
}

/// Changes that wait for their closing record.
#[derive(Default)]
struct OpenBatch {
    id: Option<BatchId>,
    changes: Vec<Change>,
}

impl OpenBatch {
    fn close(&mut self, take: Take) -> Result<(), JournalError> {
        std::mem::take(self).changes.into_iter().try_for_each(take)
    }

    fn sort(&mut self, record: Record, take: Take) -> Result<(), JournalError> {
        match record {
            Record::Header { version } if version > VERSION => {
                return Err(JournalError::Newer(version));
            }
            Record::Header { .. } | Record::Unknown => {}
            Record::Close(id) if self.id == Some(id) => self.close(take)?,
            Record::Close(_) => *self = Self::default(),
            Record::Change(change, batch) => {
                if batch != self.id {
                    *self = Self { id: batch, changes: Vec::new() };
                }
                match batch {
                    Some(_) => self.changes.push(change),
                    None => take(change)?,
                }
            }
        }
        Ok(())
    }
}

fn is_utf16(start: &[u8]) -> bool {
    matches!(start, [0xff, 0xfe, ..] | [0xfe, 0xff, ..] | [b'{', 0, ..] | [0, b'{', ..])
}

#[derive(Debug, Default)]
pub(super) struct Scanner {
    /// All before this has been taken in. What follows is an unfinished write.
    pub(super) settled: Position,
    pub(super) damage: Damage,
    records: usize,
}

impl Scanner {
    /// Takes in `source`, which starts at the settled position.
    pub(super) fn scan(
        &mut self,
        mut source: impl BufRead,
        take: Take,
    ) -> Result<(), JournalError> {
        let mut position = self.settled;
        let mut open = OpenBatch::default();
        let mut bytes = Vec::new();
        // Lines of an unfinished batch are read again next time, so they are not counted yet.
        let mut unsettled_records = 0;
        loop {
            bytes.clear();
            let limit = limits::JOURNAL_LINE_BYTES;
            let length = source.by_ref().take(limit as u64).read_until(b'\n', &mut bytes)?;
            if length == 0 {
                break;
            }
            if position.bytes == 0 && is_utf16(&bytes) {
                return Err(JournalError::Utf16);
            }
            let is_whole = bytes.ends_with(b"\n");
            let is_too_long = !is_whole && length == limit;
            let record = match bytes.trim_ascii() {
                _ if is_too_long => Some(Err(format!("it is longer than {} MiB", limit >> 20))),
                [] => None,
                line => Some(line::read(line)),
            };
            let skipped = if is_too_long { source.skip_until(b'\n')? } else { 0 };
            let number = position.lines + 1;
            position.bytes += (length + skipped) as u64;
            position.lines += usize::from(is_whole || is_too_long);
            match record {
                None => {}
                Some(Ok(record)) => {
                    unsettled_records += 1;
                    if self.records + unsettled_records > limits::JOURNAL_RECORDS {
                        return Err(JournalError::TooLarge);
                    }
                    open.sort(record, take)?;
                }
                // A torn last line.
                Some(Err(_)) if !is_whole && !is_too_long => break,
                Some(Err(cause)) => {
                    self.damage.add(number, cause);
                    // It may have been the closing record: a killed writer leaves no whole
                    // line that is damaged.
                    open.close(take)?;
                }
            }
            if open.id.is_none() {
                self.settled = position;
                self.records += std::mem::take(&mut unsettled_records);
            }
        }
        Ok(())
    }

    /// Counts lines that this instance wrote itself.
    pub(super) fn pass(&mut self, bytes: u64, lines: usize) {
        self.settled.bytes += bytes;
        self.settled.lines += lines;
        self.records += lines;
    }

    pub(super) fn has_room_for(&self, records: usize) -> bool {
        self.records + records < limits::JOURNAL_RECORDS
    }
}
