//! What a table's columns are, and the solve in one row of them.

use super::dates::{DateOrder, DateReader};
use super::{Format, bounded, event, quoted, within};
use crate::history::export::unguarded;
use crate::history::solve::Moves;
use crate::history::{Event, Method, SessionKind, Solve, limits};
use crate::timing::{Penalty, SolveResult, Time};

/// One row's solve, and the session it names.
pub(super) struct Entry {
    pub(super) session: Option<(String, Event)>,
    pub(super) kind: SessionKind,
    /// Tells apart sessions of one name.
    pub(super) namesake: usize,
    pub(super) solve: Solve,
}

pub(super) struct Columns {
    pub(super) format: Format,
    /// In lower case, with only letters and digits.
    names: Vec<String>,
    phases: Vec<usize>,
    /// A row with fewer cells was cut short.
    needed: usize,
}

/// More columns than any of the formats has, with room for a user's own.
const MOST_COLUMNS: usize = 2 * limits::PHASES;

fn simplified(name: &str) -> String {
    name.chars().filter(char::is_ascii_alphanumeric).map(|c| c.to_ascii_lowercase()).collect()
}

impl Columns {
    pub(super) fn named<'a>(names: impl Iterator<Item = &'a str>) -> Option<Self> {
        let names: Vec<_> = names.take(MOST_COLUMNS).map(simplified).collect();
        let place = |name: &str| names.iter().position(|other| other == name);
        let formats: [(_, &[_]); 3] = [
            (Format::OwnCsv, &["session", "milliseconds", "penalty", "scramble"]),
            (Format::TwistyBackup, &["puzzle", "timemillis", "penalty", "scramble"]),
            (Format::CsTimerCsv, &["time", "scramble"]),
        ];
        let has_all = |names: &[&str]| names.iter().all(|name| place(name).is_some());
        let (format, required) = formats.into_iter().find(|(_, required)| has_all(required))?;
        let phases = (1..=limits::PHASES).map_while(|phase| place(&format!("p{phase}"))).collect();
        let filled = required.iter().chain(&["date", "p1"]).filter_map(|name| place(name));
        let needed = filled.max()? + 1;
        Some(Self { format, names, phases, needed })
    }

    /// Twisty Timer's export has no header, so its first row must show what it is.
    pub(super) fn of_twisty_export(cells: &[String]) -> Option<Self> {
        let [time, _, date, ..] = cells else { return None };
        let is_date = |order| DateReader::new(order).read(date).is_ok_and(|date| date.is_some());
        let is_dated = is_date(DateOrder::Dmy) || is_date(DateOrder::Mdy);
        let names = ["time", "scramble", "date", "penalty"].map(String::from).into();
        let columns = Self { format: Format::TwistyExternal, names, phases: Vec::new(), needed: 3 };
        // A first row with one bad cell is still a row, to be refused by its line.
        let looks_timed = shown_result(time).is_ok() && time.contains(['.', ',', ':']);
        (is_dated && time.contains(|c: char| c.is_ascii_digit() || c == '-') || looks_timed)
            .then_some(columns)
    }

    /// Nothing for a row that is no solve, such as the header again.
    pub(super) fn entry(
        &self,
        cells: &[String],
        dates: &mut DateReader,
    ) -> Result<Option<Entry>, String> {
        // A quoted cell shows no space, so most of the cells decide.
        let padded = cells.iter().skip(1).filter(|cell| cell.starts_with(' ')).count();
        let is_padded = 2 * padded >= cells.len();
        let row = Row { columns: self, cells, is_padded };
        let is_its_name = |(cell, name): &(&String, &String)| simplified(cell) == **name;
        if simplified(row.cell("scramble")) == "scramble"
            && cells.iter().zip(&self.names).filter(is_its_name).count() >= self.needed.min(3)
        {
            return Ok(None);
        }
        let count =
            cells.iter().rposition(|cell| !cell.trim().is_empty()).map_or(0, |last| last + 1);
        if cells.len() < self.needed || count > self.names.len() {
            let (has, expected) = (cells.len(), self.names.len());
            let first = quoted(cells.first().map_or("", String::as_str));
            return Err(format!(
                "the row that starts {first} should have {expected} cells, not {has}"
            ));
        }
        if row.is_summary() {
            return Err("this row has no number, scramble or date, so it is not a solve".into());
        }
        cells.iter().try_for_each(|cell| bounded(cell).map(drop))?;
        let mut entry = match self.format {
            Format::OwnCsv => row.own()?,
            Format::TwistyBackup if row.cell("penalty").trim() == TWISTY_PLACEHOLDER => {
                return Ok(None);
            }
            Format::TwistyBackup => row.twisty_backup()?,
            _ => row.shown()?,
        };
        let date = if self.format == Format::TwistyBackup { "datemillis" } else { "date" };
        entry.solve.started = dates.read(row.cell(date))?;
        Ok(Some(entry))
    }
}

/// The penalty of the row by which Twisty Timer remembers an empty category.
const TWISTY_PLACEHOLDER: &str = "10";

struct Row<'a> {
    columns: &'a Columns,
    cells: &'a [String],
    /// A space follows every separator.
    is_padded: bool,
}

impl Row<'_> {
    fn cell(&self, name: &str) -> &str {
        let place = self.columns.names.iter().position(|other| other == name);
        let cell = place.and_then(|place| self.cells.get(place)).map_or("", String::as_str);
        cell.strip_prefix(' ').filter(|_| self.is_padded).unwrap_or(cell)
    }

    /// Such as a spreadsheet's total: it has a time, and nothing else that a solve has.
    fn is_summary(&self) -> bool {
        let is_bare = ["scramble", "date"].iter().all(|name| self.cell(name).trim().is_empty());
        let is_numbered = self.columns.names.iter().any(|name| name == "no");
        is_bare && is_numbered && whole(self.cell("no")).is_none()
    }

    fn text(&self, name: &str) -> &str {
        let cell = self.cell(name);
        if self.columns.format == Format::OwnCsv { unguarded(cell) } else { cell }
    }

    fn entry(&self, result: SolveResult) -> Entry {
        let mut solve = Solve::new(result, Method::Other, self.text("scramble"));
        solve.comment = self.text("comment").into();
        Entry { session: None, kind: SessionKind::Physical, namesake: 0, solve }
    }

    /// A row whose time is as the timer showed it.
    fn shown(&self) -> Result<Entry, String> {
        let result = shown_result(self.cell("time"))?;
        let result = match penalty(self.cell("penalty"))? {
            Penalty::Dnf => SolveResult::new(result.time(), Penalty::Dnf),
            Penalty::PlusTwo if result.penalty() != Penalty::PlusTwo => {
                return Err("it is unclear whether this time includes its +2".into());
            }
            _ => result,
        };
        let phases = self.columns.phases.iter().filter_map(|&place| self.cells.get(place));
        let mut ends = Vec::new();
        for length in phases.filter(|length| !length.trim().is_empty()) {
            let start = ends.last().copied().unwrap_or(Time::ZERO);
            ends.push(start.saturating_add(clock(length)?));
        }
        ends.pop();
        let mut entry = self.entry(result);
        entry.solve.splits = ends.into();
        Ok(entry)
    }

    fn twisty_backup(&self) -> Result<Entry, String> {
        let time = milliseconds(self.cell("timemillis"))?;
        let result = match whole(self.cell("penalty")) {
            Some(0) => SolveResult::new(time, Penalty::None),
            Some(1) => including_two(time)?,
            Some(2) => SolveResult::new(time, Penalty::Dnf),
            _ => {
                return Err(format!(
                    "the penalty {} is not 0, 1 or 2",
                    quoted(self.cell("penalty"))
                ));
            }
        };
        let puzzle = self.cell("puzzle").trim();
        let puzzle = puzzle.strip_suffix(".0").unwrap_or(puzzle);
        if !puzzle.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
            return Err(format!("{} is not a puzzle such as 333 or mega", quoted(puzzle)));
        }
        let event = twisty_event(puzzle).map_or_else(|| event(puzzle), Ok)?;
        let name = format!("{} {}", event.name(), self.cell("category").trim());
        Ok(Entry { session: Some((name.trim().into(), event)), ..self.entry(result) })
    }

    fn own(&self) -> Result<Entry, String> {
        let time = milliseconds(self.cell("milliseconds"))?;
        let mut entry = self.entry(SolveResult::new(time, penalty(self.cell("penalty"))?));
        entry.session = Some((self.text("session").into(), event(self.text("event").trim())?));
        entry.namesake = whole(self.cell("sessionno")).unwrap_or_default() as usize;
        if self.cell("kind").trim().eq_ignore_ascii_case(SessionKind::Keyboard.name()) {
            entry.kind = SessionKind::Keyboard;
        }
        let splits = self.cell("splits").split_whitespace();
        within(splits.clone().count(), limits::PHASES, "phases in a solve")?;
        entry.solve.splits = splits.map(milliseconds).collect::<Result<_, _>>()?;
        let given = |name| Some(self.text(name)).filter(|text| !text.is_empty()).map(Box::from);
        let count = whole(self.cell("turns")).and_then(|count| count.try_into().ok());
        entry.solve.moves =
            given("recording").map(|text| Box::new(Moves { text, puzzle: given("puzzle"), count }));
        Ok(entry)
    }
}

pub(super) fn twisty_event(puzzle: &str) -> Option<Event> {
    Some(Event::new(match puzzle.to_ascii_lowercase().as_str() {
        "222" => "222so",
        "333" => "333",
        "444" => "444wca",
        "555" => "555wca",
        "666" => "666wca",
        "777" => "777wca",
        "mega" => "mgmp",
        "pyra" => "pyrso",
        "skewb" => "skbso",
        "clock" => "clkwca",
        "sq1" => "sqrs",
        _ => return None,
    }))
}

/// A whole number, also as a spreadsheet shows it: `18,070`, `18 070` or `18070.00`.
pub(super) fn whole(text: &str) -> Option<i64> {
    let mut groups: Vec<_> =
        text.trim().split([',', '.', ' ', '\u{a0}', '\u{202f}', '\'']).collect();
    if let [_, .., "0" | "00"] = groups[..] {
        groups.pop();
    }
    let (first, rest) = groups.split_first()?;
    let is_grouped =
        rest.is_empty() || first.len() <= 3 && rest.iter().all(|group| group.len() == 3);
    let digits = groups.concat();
    digits.parse().ok().filter(|_| is_grouped && digits.bytes().all(|byte| byte.is_ascii_digit()))
}

fn milliseconds(text: &str) -> Result<Time, String> {
    let time = whole(text).and_then(|ms| ms.try_into().ok()).map(Time::from_millis);
    time.ok_or_else(|| format!("{} is not a time in milliseconds", quoted(text)))
}

fn clock(text: &str) -> Result<Time, String> {
    if text.trim().len() > 5 && text.trim().replace(',', ".").starts_with("0.00") {
        let fix = "a spreadsheet has made it a share of a day, so import the timer's own file";
        return Err(format!("{} is not a time: {fix}", quoted(text)));
    }
    Time::read(text.trim())
        .map_err(|_| format!("{} is not a time such as 12.34 or 1:02.30", quoted(text)))
}

/// `12.34`, `14.34+` or `DNF(12.34)`. Unlike a typed time, `12` is twelve seconds: a
/// spreadsheet has dropped its zeros.
fn shown_result(text: &str) -> Result<SolveResult, String> {
    let text = text.trim();
    if let Some((_, rest)) =
        text.split_at_checked(3).filter(|(dnf, _)| dnf.eq_ignore_ascii_case("DNF"))
    {
        let time = rest.trim().trim_start_matches('(').trim_end_matches(')');
        let time = if time.is_empty() { Time::ZERO } else { clock(time)? };
        return Ok(SolveResult::new(time, Penalty::Dnf));
    }
    match text.strip_suffix('+') {
        Some(total) => including_two(clock(total)?),
        // Twisty Timer's way to show no time.
        None if text == "--" => Ok(SolveResult::new(Time::ZERO, Penalty::Dnf)),
        None => Ok(SolveResult::new(clock(text)?, Penalty::None)),
    }
}

fn including_two(total: Time) -> Result<SolveResult, String> {
    if total < Penalty::TWO_SECONDS {
        return Err(format!("the time {total} is too short to include its +2"));
    }
    Ok(SolveResult::new(total.saturating_sub(Penalty::TWO_SECONDS), Penalty::PlusTwo))
}

fn penalty(text: &str) -> Result<Penalty, String> {
    match (text.trim().to_ascii_lowercase().as_str(), whole(text)) {
        ("" | "ok" | "none", _) | (_, Some(0)) => Ok(Penalty::None),
        ("+2", _) | (_, Some(2)) => Ok(Penalty::PlusTwo),
        ("dnf", _) => Ok(Penalty::Dnf),
        _ => Err(format!("the penalty {} is not 0, 2 or DNF", quoted(text))),
    }
}
