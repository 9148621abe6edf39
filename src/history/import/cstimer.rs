//! csTimer's JSON export, in every shape it has had.

use foldhash::HashMap;
use serde_json::value::RawValue;

use super::json::Json;
use super::{Fault, Format, Listed, Source, Tally, bounded, dates, event, quoted, within};
use crate::history::solve::Moves;
use crate::history::{Event, Method, SessionKind, Solve, limits};
use crate::timing::{Penalty, SolveResult, Time};

/// Where the JSON begins, if that is on one of the first lines.
pub(super) fn start(text: &str) -> Option<usize> {
    let lines = text.split_inclusive('\n').map(str::trim_start).filter(|line| !line.is_empty());
    lines.take(4).enumerate().find_map(|(place, line)| {
        let start = line.as_ptr().addr() - text.as_ptr().addr();
        let inside = text[start..].strip_prefix('{')?.trim_start();
        let keys = ["\"session", "\"properties"];
        (place == 0 || keys.iter().any(|key| inside.starts_with(key))).then_some(start)
    })
}

pub(super) fn read(file: &str, text: &str, start: usize) -> Result<Source, Fault> {
    let mut reader = Reader { text, place: start, tally: Tally::default(), folded: 0 };
    let mut exports = Vec::new();
    for export in serde_json::Deserializer::from_str(&text[start..]).into_iter::<&RawValue>() {
        let export = export.map_err(|error| Fault {
            line: line_at(text, start) + error.line().saturating_sub(1),
            cause: syntax_fault(&error),
        })?;
        let sessions = within(exports.len() + 1, limits::EXPORTS, "exports in a file")
            .and_then(|()| reader.export(Json(export.get())));
        exports.push(sessions.map_err(|cause| Fault { line: line_at(text, reader.place), cause })?);
    }
    let note = "penalties other than +2 or DNF were moved into their times, with the same totals";
    let notes = (reader.folded > 0).then(|| format!("{} {note}", reader.folded));
    let notes = notes.into_iter().collect();
    Ok(Source { name: file.into(), format: Format::CsTimerJson, exports, notes })
}

fn line_at(text: &str, offset: usize) -> usize {
    text.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1
}

fn syntax_fault(error: &serde_json::Error) -> String {
    if error.is_eof() {
        return "the JSON stops in the middle, so the file was cut short".into();
    }
    let message = error.to_string();
    let cause = message.split(" at line ").next().unwrap_or_default();
    format!("the JSON is damaged at column {}: {cause}", error.column())
}

/// What `properties` says of one session.
#[derive(Default)]
struct Details {
    name: String,
    event: Event,
    kind: SessionKind,
    rank: Option<i64>,
}

struct Reader<'a> {
    text: &'a str,
    /// Of the value being read, for a fault's line.
    place: usize,
    tally: Tally,
    /// Solves whose penalty has no name here.
    folded: usize,
}

impl Reader<'_> {
    /// A value inside a string keeps the string's place.
    fn enter(&mut self, value: Json) {
        let offset = value.0.as_ptr().addr().checked_sub(self.text.as_ptr().addr());
        self.place = offset.filter(|&offset| offset < self.text.len()).unwrap_or(self.place);
    }

    fn export(&mut self, export: Json) -> Result<Vec<Listed>, String> {
        self.enter(export);
        let mut lists = Vec::new();
        let mut properties = Json::NULL;
        export.each_entry(|key, value| {
            if let Some(number) = key.strip_prefix("session").and_then(|n| n.parse::<u32>().ok()) {
                self.tally.session()?;
                lists.push((number, value));
            } else if key == "properties" {
                properties = value;
            }
            Ok(())
        })?;
        if lists.is_empty() {
            return Err("this JSON has no \"session1\", so it is not a csTimer export".into());
        }
        self.enter(properties);
        let mut details = details(properties).map_err(|cause| format!("properties: {cause}"))?;
        let mut sessions = Vec::new();
        for (number, list) in lists {
            let Details { name, event, kind, rank } = details.remove(&number).unwrap_or_default();
            let name = if name.trim().is_empty() { number.to_string() } else { name };
            let solves = self.solves(list).map_err(|cause| format!("session{number}: {cause}"))?;
            let place = (rank.unwrap_or(number.into()), number);
            sessions.push((place, Listed { name, event, kind, solves }));
        }
        sessions.sort_by_key(|(place, _)| *place);
        Ok(sessions.into_iter().map(|(_, listed)| listed).collect())
    }

    fn solves(&mut self, list: Json) -> Result<Vec<Solve>, String> {
        self.enter(list);
        let mut solves = Vec::new();
        Json(&list.unwrapped()?).each(|entry| {
            self.enter(entry);
            self.tally.solve()?;
            let number = solves.len() + 1;
            solves.push(self.solve(entry).map_err(|cause| format!("solve {number}: {cause}"))?);
            Ok(())
        })?;
        solves.shrink_to_fit();
        Ok(solves)
    }

    fn solve(&mut self, entry: Json) -> Result<Solve, String> {
        let [times, scramble, comment, start, recording] = entry.first()?;
        let mut numbers = Vec::new();
        times.each(|number| {
            numbers.push(number);
            within(numbers.len() - 1, limits::PHASES, "phases in a solve")
        })?;
        let [penalty, time, splits @ ..] = &numbers[..] else {
            return Err("it should begin with [penalty, milliseconds]".into());
        };
        let result = self.result(*penalty, milliseconds(*time)?)?;
        let mut solve = Solve::new(result, Method::Other, &text(scramble, "scramble")?);
        solve.comment = text(comment, "comment")?;
        let splits = splits.iter().rev().filter(|split| !split.is_null());
        solve.splits = splits.map(|split| milliseconds(*split)).collect::<Result<_, _>>()?;
        if !start.text().is_empty() {
            let date = start.whole().and_then(dates::from_unix);
            let fault = || format!("{} is not a date in seconds since 1970", quoted(&start.text()));
            solve.started = Some(date.ok_or_else(fault)?);
        }
        solve.moves = moves(recording)?.map(Box::new);
        Ok(solve)
    }

    fn result(&mut self, penalty: Json, time: Time) -> Result<SolveResult, String> {
        Ok(match penalty.whole() {
            Some(0) => SolveResult::new(time, Penalty::None),
            Some(2000) => SolveResult::new(time, Penalty::PlusTwo),
            Some(-1) => SolveResult::new(time, Penalty::Dnf),
            // Several +2s on one solve.
            Some(total @ 4000..=32_000) if total % 2000 == 0 => {
                self.folded += 1;
                let rest = Time::from_millis(total as u32 - 2000);
                SolveResult::new(time.saturating_add(rest), Penalty::PlusTwo)
            }
            _ => {
                return Err(format!(
                    "the penalty {} is not 0, 2000 or -1",
                    quoted(&penalty.text())
                ));
            }
        })
    }
}

fn milliseconds(number: Json) -> Result<Time, String> {
    let time = number.whole().and_then(|ms| u32::try_from(ms).ok()).map(Time::from_millis);
    time.ok_or_else(|| format!("{} is not a time in milliseconds", quoted(number.0)))
}

fn text(value: Json, role: &str) -> Result<Box<str>, String> {
    if value.0.starts_with(['[', '{']) {
        return Err(format!("the {role} {} should be text", quoted(value.0)));
    }
    bounded(&value.text()).map(Box::from)
}

fn moves(recording: Json) -> Result<Option<Moves>, String> {
    let alone = [recording, Json::NULL, Json::NULL];
    let [moves, puzzle, count] = if recording.is_list() { recording.first()? } else { alone };
    if moves.is_null() {
        return Ok(None);
    }
    Ok(Some(Moves {
        text: text(moves, "recording")?,
        puzzle: Some(text(puzzle, "puzzle")?).filter(|_| !puzzle.is_null()),
        count: count.whole().and_then(|count| count.try_into().ok()),
    }))
}

fn details(properties: Json) -> Result<HashMap<u32, Details>, String> {
    let properties = properties.unwrapped()?;
    let mut all = HashMap::<u32, Details>::default();
    // The oldest files have the first two tables in place of the third.
    for table in ["sessionName", "sessionScr", "sessionData"] {
        let entries = Json(&properties).get(table).unwrapped()?;
        let entries = Json(&entries);
        let mut take = |number: Option<u32>, value: Json| {
            let Some(number) = number else { return Ok(()) };
            within(all.len(), limits::SESSIONS, "sessions in a file")?;
            let details = all.entry(number).or_default();
            match table {
                "sessionName" => details.name = name(value)?,
                "sessionScr" => details.event = event(&value.text())?,
                _ => details.fill(value)?,
            }
            Ok(())
        };
        if entries.is_list() {
            let mut numbers = 0..;
            entries.each(|value| take(numbers.next(), value))?;
        } else {
            entries.each_entry(|number, value| take(number.parse().ok(), value))?;
        }
    }
    Ok(all)
}

fn name(value: Json) -> Result<String, String> {
    Ok(html_escape::decode_html_entities(&text(value, "name")?).into_owned())
}

impl Details {
    fn fill(&mut self, data: Json) -> Result<(), String> {
        let options = data.get("opt");
        if !data.get("name").is_null() {
            self.name = name(data.get("name"))?;
        }
        let codes = [options.get("scrType"), data.get("scr")];
        if let Some(code) = codes.iter().find(|code| !code.is_null()) {
            self.event = event(&code.text())?;
        }
        if options.get("input").text() == "v" {
            self.kind = SessionKind::Keyboard;
        }
        self.rank = data.get("rank").whole();
        Ok(())
    }
}
