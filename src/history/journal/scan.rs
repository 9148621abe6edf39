//! Reading lines: which count, which are damaged, and where an interrupted write began.

use std::io::{BufRead, Read};

use super::JournalError;
use super::line::{self, Record, VERSION};
use crate::history::id::BatchId;
use crate::history::{Change, limits};
use crate::text;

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
struct OpenBatch {
    id: BatchId,
    changes: Vec<Change>,
    /// Its unreadable lines. They are set aside with it if it is never closed.
    damage: Damage,
    /// Its latest line is unreadable, and so may be the closing record.
    may_be_closed: bool,
}

/// Zeros that a crash left in the first line are only damage.
fn is_utf16_json(first_line: &[u8]) -> bool {
    text::utf16_by_start(first_line).is_some() && text::decode(first_line).starts_with('{')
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
        let mut open: Option<OpenBatch> = None;
        let mut whole_until = position;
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
            if position.bytes == 0 && is_utf16_json(&bytes) {
                return Err(JournalError::Resaved("as UTF-16", "as UTF-8"));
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
                    self.sort(record, number, &mut open, take)?;
                }
                Some(Err(_)) if number == 1 && bytes.windows(3).any(|three| three == b"}\r{") => {
                    return Err(JournalError::Resaved("with CR line ends", "with LF"));
                }
                // A torn last line.
                Some(Err(_)) if !is_whole && !is_too_long => break,
                Some(Err(cause)) => match &mut open {
                    Some(batch) => {
                        batch.damage.add(number, cause);
                        batch.may_be_closed = true;
                    }
                    None => self.damage.add(number, cause),
                },
            }
            whole_until = position;
            if open.is_none() {
                self.settled = position;
                self.records += std::mem::take(&mut unsettled_records);
            }
        }
        // A killed writer leaves no whole line that is damaged.
        if let Some(batch) = open.filter(|batch| batch.may_be_closed) {
            self.close(batch, take)?;
            self.settled = whole_until;
            self.records += unsettled_records;
        }
        Ok(())
    }

    fn sort(
        &mut self,
        record: Record,
        line: usize,
        open: &mut Option<OpenBatch>,
        take: Take,
    ) -> Result<(), JournalError> {
        let (change, id) = match record {
            Record::Header { version } if version > VERSION => {
                return Err(JournalError::Newer(version));
            }
            Record::Header { .. } | Record::Unknown => return Ok(()),
            Record::Close(id) => (None, Some(id)),
            Record::Change(change, id) => (Some(change), id),
        };
        // Writers set an unfinished batch aside first, so one with other lines after it was closed.
        if let Some(mut batch) = open.take_if(|batch| Some(batch.id) != id) {
            if !batch.may_be_closed {
                batch.damage.add(line, "the import above it has lost its closing record".into());
            }
            self.close(batch, take)?;
        }
        match (change, id) {
            (Some(change), Some(id)) => {
                let (changes, damage) = Default::default();
                let batch =
                    open.get_or_insert(OpenBatch { id, changes, damage, may_be_closed: false });
                batch.changes.push(change);
                batch.may_be_closed = false;
                Ok(())
            }
            (Some(change), None) => take(change),
            (None, _) => open.take().map_or(Ok(()), |batch| self.close(batch, take)),
        }
    }

    fn close(&mut self, batch: OpenBatch, take: Take) -> Result<(), JournalError> {
        self.damage.count += batch.damage.count;
        self.damage.first.extend(batch.damage.first);
        self.damage.first.truncate(DAMAGE_LISTED);
        batch.changes.into_iter().try_for_each(take)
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
