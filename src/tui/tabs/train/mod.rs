//! The Train tab: three pages to browse, and a replay or a drill in front of them.

mod book;
mod card;
mod cases;
mod cross;
mod diagram;
mod drill;
mod replay;
mod solves;
mod strip;
#[cfg(test)]
mod tests;

use std::time::Instant;

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};

use self::book::Book;
use self::cases::Cases;
use self::drill::{Drill, Subject};
use self::replay::Replay;
use self::solves::Solves;
use crate::config::{Command, CommandSet, commands};
use crate::history::SolveId;
use crate::tui::{Context, Focus, Handoff, Hint, Input, Level, Mouse, Screen};

commands! {
    enum Train in "train", "Train", beside ["train-solves", "train-cases", "train-cross"] {
        Solves = "solves" ["1"] "Your solves, and where their time goes",
        Cases = "cases" ["2"] "F2L, OLL and PLL cases",
        Cross = "cross" ["3"] "The cross trainer",
        SwitchCube = "switch-cube" ["k"] "Drill on the keyboard cube or on a physical one",
    }
}

pub(super) const COMMANDS: &[&CommandSet] = &[
    Train::SET,
    solves::Action::SET,
    replay::Action::SET,
    cases::Action::SET,
    cases::Editing::SET,
    cross::Action::SET,
    drill::Action::SET,
];

pub(super) fn open(cx: &mut Context) -> Box<dyn Screen> {
    Box::new(TrainTab {
        page: None,
        book: Book::new(cx),
        solves: Solves::default(),
        cases: Cases::default(),
        replay: None,
        drill: None,
    })
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Page {
    Solves,
    Cases,
    Cross,
}

const PAGES: [(Page, Train, &str); 3] = [
    (Page::Solves, Train::Solves, "Solves"),
    (Page::Cases, Train::Cases, "Cases"),
    (Page::Cross, Train::Cross, "Cross"),
];

/// Where a part of the tab asks to go.
enum Go {
    Replay(SolveId),
    Drill(Subject),
    Back,
}

struct TrainTab {
    /// `None` until the user has touched one.
    page: Option<Page>,
    book: Book,
    solves: Solves,
    cases: Cases,
    replay: Option<Replay>,
    drill: Option<Drill>,
}

/// The row of page names, and the page under it.
fn rows(area: Rect) -> [Rect; 2] {
    Layout::vertical([Constraint::Length(u16::from(area.height > 8)), Constraint::Fill(1)])
        .areas(area)
}

fn page_names(cx: &Context) -> [String; 3] {
    PAGES.map(|(_, command, title)| format!("{} {title}", cx.keymap.label(command)))
}

/// What the switch between the two cubes would change to.
fn switch_cube_hint(cx: &Context) -> Hint {
    let other = if cx.settings.drill_physical { "use keyboard" } else { "use real cube" };
    cx.hint(Train::SwitchCube, other)
}

impl TrainTab {
    fn page(&self) -> Page {
        self.page.unwrap_or(if self.solves.has_any() { Page::Solves } else { Page::Cases })
    }

    fn update_page(&mut self, input: &Input, cx: &mut Context) -> Option<Go> {
        let page = self.page();
        self.page = Some(page);
        let [bar, body] = rows(cx.area);
        let command = cx.command::<Train>(input).filter(|_| !self.cases.is_editing());
        let clicked = match *input {
            Input::Mouse(Mouse::Click, at) if !self.cases.is_editing() => {
                strip::name_at(&page_names(cx), bar, at)
            }
            _ => None,
        };
        if let Some(place) = clicked.or(PAGES.iter().position(|page| Some(page.1) == command)) {
            self.page = Some(PAGES[place].0);
            return None;
        }
        if command == Some(Train::SwitchCube) {
            cx.settings.drill_physical ^= true;
            let cube = drill::cube_name(cx);
            cx.notify(
                Level::Info,
                format!("Drills are now on the {cube}, which has its own times."),
            );
            return None;
        }
        match page {
            Page::Solves => self.solves.update(input, body, cx),
            Page::Cases => self.cases.update(input, [bar, body], &mut self.book, cx),
            Page::Cross => cross::update(input, cx),
        }
    }

    fn go(&mut self, go: Go, cx: &mut Context) {
        match go {
            Go::Replay(id) => match Replay::of(id, cx) {
                Ok(replay) => (self.replay, self.drill) = (Some(replay), None),
                Err(reason) => cx.notify(Level::Warn, reason),
            },
            Go::Drill(subject) => self.drill = Some(Drill::new(subject, &self.book, cx)),
            Go::Back if self.drill.is_some() => self.drill = None,
            Go::Back => self.replay = None,
        }
    }
}

impl Screen for TrainTab {
    fn update(&mut self, input: &Input, cx: &mut Context) {
        if *input == Input::Tick {
            self.book.poll(cx);
            self.solves.poll(cx);
        }
        let go = match (&mut self.drill, &mut self.replay) {
            (Some(drill), _) => drill.update(input, &mut self.book, cx),
            (None, Some(replay)) => replay.update(input, cx),
            (None, None) if *input == Input::Tick => None,
            (None, None) => self.update_page(input, cx),
        };
        if let Some(go) = go {
            self.go(go, cx);
        }
    }

    fn draw(&self, area: Rect, buf: &mut Buffer, cx: &Context) {
        if let Some(drill) = &self.drill {
            return drill.draw(area, buf, self.book.records(), cx);
        }
        if let Some(replay) = &self.replay {
            return replay.draw(area, buf, cx);
        }
        self.solves.watch();
        let [bar, body] = rows(area);
        strip::draw(&page_names(cx), self.page() as usize, bar, buf, &cx.look);
        match self.page() {
            Page::Solves => self.solves.draw(body, buf, cx),
            Page::Cases => self.cases.draw([bar, body], buf, self.book.records(), cx),
            Page::Cross => cross::draw(body, buf, cx),
        }
    }

    fn hints(&self, cx: &Context) -> Vec<Hint> {
        match (&self.drill, &self.replay, self.page()) {
            (Some(drill), ..) => drill.hints(cx),
            (_, Some(replay), _) => replay.hints(cx),
            (.., Page::Solves) => self.solves.hints(cx),
            (.., Page::Cases) => self.cases.hints(cx),
            (.., Page::Cross) => cross::hints(cx),
        }
    }

    fn commands(&self, _cx: &Context) -> Vec<&'static CommandSet> {
        match (&self.drill, &self.replay, self.page()) {
            (Some(_), ..) => vec![drill::Action::SET],
            (_, Some(_), _) => vec![replay::Action::SET],
            _ if self.cases.is_editing() => vec![cases::Editing::SET],
            (.., Page::Solves) => vec![solves::Action::SET, Train::SET],
            (.., Page::Cases) => vec![cases::Action::SET, Train::SET],
            (.., Page::Cross) => vec![cross::Action::SET, Train::SET],
        }
    }

    fn focus(&self, cx: &Context) -> Focus {
        match &self.drill {
            Some(drill) => drill.focus(cx),
            None if self.replay.is_none() && self.cases.is_editing() => Focus::Text,
            None => Focus::Normal,
        }
    }

    fn next_tick(&self, cx: &Context) -> Option<Instant> {
        match &self.drill {
            Some(drill) => drill.next_tick(cx),
            None => self.replay.as_ref()?.next_tick(cx),
        }
    }

    fn shown(&mut self, cx: &mut Context) {
        self.book.refresh(cx);
        self.solves.shown(cx);
    }

    fn receive(&mut self, handoff: Handoff, cx: &mut Context) {
        if let Handoff::Replay(id) = handoff {
            self.solves.select(id, cx);
            self.page = Some(if self.cases.is_editing() { Page::Cases } else { Page::Solves });
            self.go(Go::Replay(id), cx);
        }
    }
}
