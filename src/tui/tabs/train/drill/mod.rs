//! A run of cases or crosses, on the keyboard cube or on a physical one.

mod deal;
mod view;

use std::time::Instant;

pub(super) use self::deal::Subject;
use self::deal::{Deal, Dealer};
use super::book::Book;
use super::{Go, card};
use crate::config::{MOVES, commands};
use crate::notation::Move;
use crate::timing::stopwatch::Rules;
use crate::timing::{Penalty, Time};
use crate::train::cases::Case;
use crate::train::records::{self, Attempt, Entry};
use crate::tui::keyboard_solve::KeyboardSolve;
use crate::tui::spacebar::Spacebar;
use crate::tui::widgets::cube_view::CubeView;
use crate::tui::{Context, Focus, Hint, Input, Level};

commands! {
    pub(super) enum Action in "train-drill", "Drill", beside [MOVES] {
        Go = "go" ["space"] "Keyboard cube: the next one. Physical cube: hold to start",
        Skip = "skip" ["right"] "The next one",
        Reveal = "reveal" ["enter"] "Show the solution; for a case that is a miss",
        Retry = "retry" ["delete"] "Keyboard cube: try the same one again, unrecorded",
        Undo = "undo" ["backspace"] "Keyboard cube: take a move back",
        Miss = "miss" ["ctrl+x"] "Count the last attempt as a miss, or not",
        Forget = "forget" ["ctrl+k"] "Delete the last attempt",
        ScrollUp = "scroll-up" ["up"] "Earlier cross solutions",
        ScrollDown = "scroll-down" ["down"] "More cross solutions",
        Close = "close" ["esc"] "Give up the attempt, or else end the drill",
    }
}

pub(super) fn input(cx: &Context) -> records::Input {
    if cx.settings.drill_physical { records::Input::Physical } else { records::Input::Keyboard }
}

pub(super) fn cube_name(cx: &Context) -> &'static str {
    if cx.settings.drill_physical { "real cube" } else { "keyboard cube" }
}

/// How one attempt of this drill went.
#[derive(Clone, Copy)]
struct Outcome {
    /// `None` for a cross.
    case: Option<Case>,
    id: u32,
    time: Time,
    missed: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Progress {
    Open,
    Solved(Time),
    GivenUp,
}

pub(super) struct Drill {
    dealer: Dealer,
    input: records::Input,
    deal: Deal,
    progress: Progress,
    /// Whether the solution is showing.
    revealed: bool,
    /// Whether this deal has had its one recorded attempt.
    counted: bool,
    solve: KeyboardSolve,
    cube_view: CubeView,
    spacebar: Spacebar,
    outcomes: Vec<Outcome>,
    /// The first row of cross solutions in view.
    scroll: usize,
}

impl Drill {
    pub(super) fn new(subject: Subject, book: &Book, cx: &mut Context) -> Self {
        let mut dealer = Dealer::new(subject, cx);
        let deal = dealer.deal(None, book.records(), cx);
        Self {
            dealer,
            input: input(cx),
            solve: KeyboardSolve::new(deal.cube, None),
            deal,
            progress: Progress::Open,
            revealed: false,
            counted: false,
            cube_view: CubeView::default(),
            spacebar: Spacebar::new(Action::Go, Action::Close),
            outcomes: Vec::new(),
            scroll: 0,
        }
    }

    fn is_physical(&self) -> bool {
        self.input == records::Input::Physical
    }

    fn is_turning(&self) -> bool {
        self.progress == Progress::Open && self.solve.is_running()
    }

    pub(super) fn update(
        &mut self,
        input: &Input,
        book: &mut Book,
        cx: &mut Context,
    ) -> Option<Go> {
        self.deal.poll();
        if self.input != self::input(cx) {
            *self = Self::new(self.dealer.subject.clone(), book, cx);
        }
        if self.is_physical() {
            if self.time_physical(input, book, cx) {
                return None;
            }
        } else if let Some(moves) = cx.moves(input) {
            moves.iter().for_each(|&turn| self.turn(turn, book, cx));
            return None;
        }
        match cx.command(input)? {
            Action::Go | Action::Retry | Action::Undo if self.is_physical() => {}
            Action::Go | Action::Skip => {
                self.give_up(book, cx);
                self.next(book, cx);
            }
            Action::Reveal => self.revealed = true,
            Action::Retry => {
                self.give_up(book, cx);
                self.set_up();
            }
            Action::Undo if self.progress == Progress::Open => {
                let back = self.solve.undo(cx.now, cx.wall)?;
                self.cube_view.turn(back, cx.now);
            }
            Action::Undo => {}
            Action::Miss => {
                let last = self.outcomes.last_mut()?;
                // A time that ended in giving up is no time for the case.
                if last.time.millis() > 0 {
                    last.missed ^= true;
                    book.add(
                        Entry::Mark { case: last.case?.id(), id: last.id, missed: last.missed },
                        cx,
                    );
                }
            }
            Action::Forget => {
                let last = self.outcomes.pop()?;
                cx.notify(Level::Info, "The last attempt is deleted.");
                book.add(Entry::Delete { case: last.case?.id(), id: last.id }, cx);
            }
            Action::ScrollUp => self.scroll = self.scroll.saturating_sub(1),
            Action::ScrollDown => self.scroll = (self.scroll + 1).min(self.most_scroll(cx.area)),
            Action::Close if self.is_turning() => {
                self.give_up(book, cx);
                (self.progress, self.revealed) = (Progress::GivenUp, true);
            }
            Action::Close => {
                self.give_up(book, cx);
                return Some(Go::Back);
            }
        }
        None
    }

    /// True if the input was the stopwatch's.
    fn time_physical(&mut self, input: &Input, book: &mut Book, cx: &mut Context) -> bool {
        if self.deal.scramble.is_none() && cx.command(input) == Some(Action::Go) {
            return true;
        }
        let rules = Rules { inspection: false, phases: 1, ..Spacebar::rules(&cx.settings) };
        let taken = self.spacebar.update(input, rules, cx);
        if let Some((finish, _)) = self.spacebar.take_finish(cx) {
            let time =
                Some(finish.result.time()).filter(|_| finish.result.penalty() != Penalty::Dnf);
            self.record(time, book, cx);
            match self.deal.case {
                Some(_) => self.next(book, cx),
                // The cross stays, to be compared with its solutions.
                None => (self.revealed, self.counted) = (true, false),
            }
        }
        taken
    }

    fn turn(&mut self, turn: Move, book: &mut Book, cx: &mut Context) {
        if self.progress != Progress::Open {
            return;
        }
        self.solve.turn(turn, cx.now, cx.wall);
        self.cube_view.turn(turn, cx.now);
        if self.deal.is_done(&self.solve.cube()) {
            let time = self.solve.elapsed(cx.now);
            self.record(Some(time), book, cx);
            (self.progress, self.revealed) = (Progress::Solved(time), true);
        }
    }

    /// Leaving a deal is a miss once it has been started or its solution has been seen.
    fn give_up(&mut self, book: &mut Book, cx: &mut Context) {
        if self.is_turning() || (self.revealed && self.deal.case.is_some()) {
            self.record(None, book, cx);
        }
    }

    fn record(&mut self, time: Option<Time>, book: &mut Book, cx: &mut Context) {
        if std::mem::replace(&mut self.counted, true) {
            return;
        }
        let case = self.deal.case;
        let missed = time.is_none() || (self.revealed && case.is_some());
        let (id, time) = (rand::random(), time.unwrap_or(Time::from_millis(0)));
        self.outcomes.push(Outcome { case, id, time, missed });
        if let Some(case) = case {
            let (input, at) = (self.input, card::seconds(cx.wall));
            let attempt = Attempt { id, input, ms: time.millis(), missed, at };
            book.add(Entry::Attempt { case: case.id(), attempt }, cx);
        }
    }

    fn next(&mut self, book: &Book, cx: &mut Context) {
        self.deal = self.dealer.deal(self.deal.case, book.records(), cx);
        (self.revealed, self.counted, self.scroll) = (false, false, 0);
        self.set_up();
    }

    fn set_up(&mut self) {
        (self.solve, self.progress) = (KeyboardSolve::new(self.deal.cube, None), Progress::Open);
        self.cube_view.settle();
    }

    pub(super) fn focus(&self, cx: &Context) -> Focus {
        if self.is_turning() { Focus::Clock } else { self.spacebar.focus(cx) }
    }

    pub(super) fn next_tick(&self, cx: &Context) -> Option<Instant> {
        let clock = self.solve.next_tick(cx.now).filter(|_| self.is_turning());
        [clock, self.spacebar.next_tick(cx), self.cube_view.next_tick(cx)]
            .into_iter()
            .flatten()
            .min()
    }

    pub(super) fn hints(&self, cx: &Context) -> Vec<Hint> {
        if self.spacebar.is_running() {
            return vec![Hint::new("Any key", "stop"), cx.hint(Action::Close, "miss")];
        }
        let (physical, turning, is_case) =
            (self.is_physical(), self.is_turning(), self.deal.case.is_some());
        let is_over = physical && !is_case && self.revealed && !self.outcomes.is_empty();
        let has_result = is_case && !turning && !self.outcomes.is_empty();
        let hints = [
            (physical && !is_over, Action::Go, "hold to start"),
            (physical, Action::Skip, "next"),
            (is_over, Action::Go, "same scramble again"),
            (!physical && !turning, Action::Go, "next"),
            (!self.revealed, Action::Reveal, if is_case { "peek (a miss)" } else { "solution" }),
            (true, Action::Close, if turning { "give up" } else { "back" }),
            (turning, Action::Undo, "undo"),
            (!physical && self.solve.is_running(), Action::Retry, "retry"),
            (has_result, Action::Miss, "miss"),
            (has_result, Action::Forget, "delete"),
        ];
        let live = hints.into_iter().filter(|(is_live, ..)| *is_live);
        let scrolls = self.revealed && self.most_scroll(cx.area) > 0;
        let scroll =
            scrolls.then(|| cx.hint_pair([Action::ScrollUp, Action::ScrollDown], "more solutions"));
        live.map(|(_, action, label)| cx.hint(action, label)).chain(scroll).collect()
    }
}
