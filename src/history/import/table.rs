//! The formats that are tables: finding the header and the separator, and grouping the rows.

use std::path::Path;

use foldhash::HashMap;

use super::columns::{Columns, Entry, twisty_event};
use super::dates::{DateOrder, DateReader};
use super::rows::{Quoting, Rows};
use super::{Fault, Format, Listed, Source, Tally};
use crate::history::{Event, limits};

/// How many lines of titles may come before a table.
const TITLE_LINES: usize = 30;
pub(super) const EITHER_ORDER: &str = "may have the day or the month first";
const SEPARATORS: [char; 4] = [';', ',', '\t', '|'];
const CSTIMER_HEADER: &str = "No.;Time;Comment;Scramble;Date";
const TWISTY_HEADER: &str = "Puzzle,Category,Time(millis),Date(millis),Scramble,Penalty,Comment";

struct Table<'a> {
    columns: Columns,
    /// From the first row of solves.
    body: &'a str,
    first_line: usize,
    separator: char,
    quoting: Quoting,
}

pub(super) fn read(file: &str, text: &str, order: Option<DateOrder>) -> Result<Source, Fault> {
    read_table(file, text, order)
        .or_else(|fault| read_table(file, &rejoined(text).ok_or(fault)?, order))
}

/// A spreadsheet that expects commas cuts a row of semicolons only at the commas in it, and pads
/// the others with empty cells. This undoes that, if it seems to have happened.
fn rejoined(text: &str) -> Option<String> {
    let mut rows = text.lines().filter(|line| line.contains(';')).take(3);
    rows.find(|row| row.ends_with(','))?;
    text.lines().all(|line| line.len() < limits::ROW_BYTES).then_some(())?;
    let mut reader =
        csv::ReaderBuilder::new().has_headers(false).flexible(true).from_reader(text.as_bytes());
    let (mut whole, mut row) = (String::new(), csv::StringRecord::new());
    while reader.read_record(&mut row).ok()? {
        whole.extend(row.iter().flat_map(|cell| [cell, ","]));
        whole.truncate(whole.trim_end_matches(',').len());
        whole.push('\n');
    }
    Some(whole)
}

fn read_table(file: &str, text: &str, order: Option<DateOrder>) -> Result<Source, Fault> {
    let table = Table::find(text).ok_or_else(|| Fault {
        line: 1,
        cause: "this is not a file from csTimer, Twisty Timer or cubeterm: it is not JSON, and \
                no header names the columns Time and Scramble"
            .into(),
    })?;
    let sessions = match order {
        Some(order) => table.sessions(file, &mut DateReader::new(order), &mut None)?,
        None => table.sessions_in_evident_order(file)?,
    };
    let format = table.columns.format;
    Ok(Source { name: file.into(), format, exports: vec![sessions], notes: Vec::new() })
}

impl<'a> Table<'a> {
    fn find(text: &'a str) -> Option<Self> {
        let lines = text.split_inclusive('\n').zip(1..).filter(|(line, _)| !line.trim().is_empty());
        let mut lines =
            lines.take(TITLE_LINES).take_while(|(line, _)| line.len() < limits::ROW_BYTES);
        lines.find_map(|(line, number)| {
            let from_here = &text[line.as_ptr().addr() - text.as_ptr().addr()..];
            Self::under_header(line, &from_here[line.len()..], number + 1)
                .or_else(|| Self::headless(from_here, number))
        })
    }

    fn under_header(header: &str, body: &'a str, first_line: usize) -> Option<Self> {
        // This header keeps its commas whatever parts the rows below it.
        if header.contains(TWISTY_HEADER) && header.trim_matches(is_padding) == TWISTY_HEADER {
            let first_row = body.lines().find(|row| row.contains(char::is_alphanumeric));
            let first_row = first_row.unwrap_or_default();
            let separator = first_row.chars().find(|c| SEPARATORS.contains(c)).unwrap_or(';');
            let is_untouched = !header.contains('"') && first_row.contains("\";\"");
            let quoting = if is_untouched { Quoting::Twisty } else { Quoting::Standard };
            let columns = Columns::named(TWISTY_HEADER.split(','))?;
            return Some(Self { columns, body, first_line, separator, quoting });
        }
        SEPARATORS.into_iter().find_map(|separator| {
            let names = first_row(header, separator)?;
            let columns = Columns::named(names.iter().map(String::as_str))?;
            let is_untouched = header.starts_with(CSTIMER_HEADER);
            let own = Quoting::CsTimer { columns: names.len() };
            let quoting = if is_untouched { own } else { Quoting::Standard };
            Some(Self { columns, body, first_line, separator, quoting })
        })
    }

    fn headless(body: &'a str, first_line: usize) -> Option<Self> {
        SEPARATORS.into_iter().find_map(|separator| {
            let columns = Columns::of_twisty_export(&first_row(body, separator)?)?;
            Some(Self { columns, body, first_line, separator, quoting: Quoting::Standard })
        })
    }

    /// Reads the dates both ways, and takes the only way that fits the whole file.
    fn sessions_in_evident_order(&self, file: &str) -> Result<Vec<Listed>, Fault> {
        let mut dates = DateReader::new(DateOrder::Dmy);
        let mut doubt = None;
        let day_first = self.sessions(file, &mut dates, &mut doubt);
        if !dates.used_order || day_first.is_ok() && doubt.is_none() {
            return day_first;
        }
        let month_first = self.sessions(file, &mut DateReader::new(DateOrder::Mdy), &mut None);
        match (day_first, month_first, doubt) {
            (Ok(_), Ok(_), Some(doubt)) => Err(doubt),
            (Ok(sessions), ..) | (_, Ok(sessions), _) => Ok(sessions),
            (Err(one), Err(other), _) => Err(std::cmp::max_by_key(one, other, |fault| fault.line)),
        }
    }

    fn sessions(
        &self,
        file: &str,
        dates: &mut DateReader,
        doubt: &mut Option<Fault>,
    ) -> Result<Vec<Listed>, Fault> {
        let mut rows = Rows::new(self.body, self.first_line, self.separator as u8, self.quoting);
        let mut groups = Groups::new(file, self.columns.format);
        while let Some((line, cells)) = rows.next()? {
            let entry = self.columns.entry(&cells, dates);
            let added = entry.and_then(|entry| entry.map_or(Ok(()), |entry| groups.add(entry)));
            added.map_err(|cause| Fault { line, cause })?;
            if let Some(date) = dates.doubtful.as_ref().filter(|_| doubt.is_none()) {
                let cause = format!("the date {date} {EITHER_ORDER}");
                *doubt = Some(Fault { line, cause });
            }
        }
        groups.sessions.iter_mut().for_each(|listed| listed.solves.shrink_to_fit());
        Ok(groups.sessions)
    }
}

fn is_padding(c: char) -> bool {
    c == '"' || c.is_whitespace() || SEPARATORS.contains(&c)
}

fn first_row(text: &str, separator: char) -> Option<Vec<String>> {
    let (_, cells) = Rows::new(text, 1, separator as u8, Quoting::Standard).next().ok()??;
    Some(cells)
}

/// The sessions of a table, in the order they first appear.
struct Groups {
    sessions: Vec<Listed>,
    places: HashMap<(String, Event, usize), usize>,
    /// For the formats that do not name their one session.
    unnamed: (String, Event),
    tally: Tally,
}

impl Groups {
    fn new(file: &str, format: Format) -> Self {
        let stem = Path::new(file).file_stem().unwrap_or_default().to_string_lossy();
        // Twisty Timer calls its exports Solves_PUZZLE_CATEGORY_DATE.
        let unnamed = match stem.split('_').collect::<Vec<_>>()[..] {
            ["Solves", puzzle, category, ..] if format == Format::TwistyExternal => {
                let event = twisty_event(puzzle).unwrap_or_default();
                (format!("{} {category}", event.name()), event)
            }
            _ => (stem.to_string(), Event::default()),
        };
        Self { sessions: Vec::new(), places: HashMap::default(), unnamed, tally: Tally::default() }
    }

    fn add(&mut self, entry: Entry) -> Result<(), String> {
        self.tally.solve()?;
        let Entry { session, kind, namesake, solve } = entry;
        let (name, event) = session.unwrap_or_else(|| self.unnamed.clone());
        let key = (name.clone(), event.clone(), namesake);
        let place = *self.places.entry(key).or_insert(self.sessions.len());
        if place == self.sessions.len() {
            self.tally.session()?;
            self.sessions.push(Listed { name, event, kind, solves: Vec::new() });
        }
        self.sessions[place].solves.push(solve);
        Ok(())
    }
}
