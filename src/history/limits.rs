//! How much history is accepted. Each limit keeps one file within 1 GiB of memory.

/// Bytes of memory that the solves of one import take.
pub(super) const IMPORT_WEIGHT: usize = 256 << 20;
/// Bytes in the files of one import.
pub(super) const IMPORT_BYTES: u64 = 128 << 20;
/// Solves in a history that an import adds to, deleted ones too.
pub(super) const SOLVES: usize = 1_200_000;
/// Sessions in a file to import.
pub(super) const SESSIONS: usize = 10_000;
/// Bytes in an imported scramble, comment, name or recording.
pub(super) const FIELD_BYTES: usize = 256 << 10;
/// Phases in an imported solve.
pub(super) const PHASES: usize = 100;
/// Bytes in the journal.
pub(super) const JOURNAL_BYTES: u64 = 400 << 20;
/// Sessions in the journal, deleted ones too.
pub(super) const JOURNAL_SESSIONS: usize = 100_000;
/// Records in the journal.
pub(super) const JOURNAL_RECORDS: usize = 1_800_000;
/// Bytes in one line of the journal: room for a solve whose every field is at its limit.
pub(super) const JOURNAL_LINE_BYTES: usize = 8 << 20;
/// Bytes in an imported event's code.
pub(super) const EVENT_BYTES: usize = 24;
/// Bytes in one row of an imported table.
pub(super) const ROW_BYTES: usize = 1 << 20;
/// Exports joined in one file.
pub(super) const EXPORTS: usize = 100;
