//! The Cube tab: free play on the keyboard, and timed solves.

#[cfg(test)]
mod tests;
mod view;

use std::time::Instant;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use crate::config::{Command, CommandSet, Key, MOVES, commands};
use crate::cube::Cube;
use crate::history::{Change, Method, SessionKind, Solve, SolveId};
use crate::notation::{Alg, Move};
use crate::timing::{Inspection, Penalty, SolveResult};
use crate::tui::figures::Figures;
use crate::tui::keyboard_solve::KeyboardSolve;
use crate::tui::sessions::Manager;
use crate::tui::widgets::cube_view::CubeView;
use crate::tui::{Context, Focus, Handoff, Hint, Input, Level, Screen, TabId};

commands! {
    enum Action in "cube", "Cube", beside [MOVES] {
        Deal = "deal" ["space"] "Deal a scramble; the first turn starts the clock",
        Undo = "undo" ["backspace"] "Take back the last move",
        Reset = "reset" ["delete"] "Reset to a solved cube",
        GiveUp = "give-up" ["esc"] "Drop the scramble, or end a solve as a DNF",
        Replay = "replay" ["ctrl+r"] "Replay and analyse the last solve in Train",
        // Not Ctrl+D: that is what a closing terminal or a hand that wants to leave sends.
        DeleteLast = "delete-last" ["ctrl+x"] "Delete the last solve, or bring it back",
        Sessions = "sessions" ["ctrl+o"] "Switch or manage sessions",
        ToSolve = "send-to-solve" ["ctrl+s"] "Send this cube to Solve",
        ToLearn = "send-to-learn" ["ctrl+e"] "Send this cube to Learn",
    }
}

pub(super) const COMMANDS: &[&CommandSet] = &[Action::SET];

pub(super) fn open(_cx: &mut Context) -> Box<dyn Screen> {
    Box::new(CubeTab {
        cube: Cube::SOLVED,
        steps: Vec::new(),
        attempt: None,
        next_scramble: None,
        wants_deal: false,
        last: None,
        figures: Figures::default(),
        view: CubeView::default(),
        lit: None,
    })
}

/// Something in free play that undo can take back.
#[derive(Clone, Copy)]
enum Step {
    Turn(Move),
    Replaced(Cube),
}

struct Attempt {
    scramble: Alg,
    solve: KeyboardSolve,
}

#[derive(Clone, Copy)]
struct Finished {
    id: SolveId,
    result: SolveResult,
    turns: usize,
    is_deleted: bool,
}

struct CubeTab {
    /// The cube of free play. An attempt has its own.
    cube: Cube,
    steps: Vec<Step>,
    attempt: Option<Attempt>,
    next_scramble: Option<Alg>,
    /// Space came before the first scramble was ready.
    wants_deal: bool,
    last: Option<Finished>,
    figures: Figures,
    view: CubeView,
    lit: Option<Key>,
}

impl CubeTab {
    fn shown_cube(&self) -> Cube {
        self.attempt.as_ref().map_or(self.cube, |attempt| attempt.solve.cube())
    }

    fn is_running(&self) -> bool {
        self.attempt.as_ref().is_some_and(|attempt| attempt.solve.is_running())
    }

    /// Fast fingers often turn a little past the end of a solve.
    fn has_just_finished(&self) -> bool {
        let is_turn = |step: &Step| matches!(step, Step::Turn(_));
        self.last.is_some() && self.steps.len() <= 3 && self.steps.iter().all(is_turn)
    }

    fn replace_cube(&mut self, cube: Cube) {
        let shown = self.shown_cube();
        if shown != cube {
            self.steps.push(Step::Replaced(shown));
        }
        (self.cube, self.attempt, self.wants_deal) = (cube, None, false);
        self.view.settle();
    }

    fn turn(&mut self, turn: Move, cx: &mut Context) {
        self.view.turn(turn, cx.now);
        match &mut self.attempt {
            Some(attempt) => attempt.solve.turn(turn, cx.now, cx.wall),
            None => {
                self.cube = self.cube.turned(turn);
                self.steps.push(Step::Turn(turn));
            }
        }
        self.finish_if_solved(cx);
    }

    fn undo(&mut self, cx: &mut Context) {
        let turned = match &mut self.attempt {
            Some(attempt) => attempt.solve.undo(cx.now, cx.wall),
            None => match self.steps.pop() {
                Some(Step::Turn(turn)) => {
                    self.cube = self.cube.turned(turn.inverse());
                    Some(turn.inverse())
                }
                Some(Step::Replaced(cube)) => {
                    self.cube = cube;
                    None
                }
                None => None,
            },
        };
        match turned {
            Some(turn) => self.view.turn(turn, cx.now),
            None => self.view.settle(),
        }
        self.finish_if_solved(cx);
    }

    fn deal(&mut self, cx: &mut Context) {
        let event = &cx.store.current(SessionKind::Keyboard).event;
        if !event.is_scrambled_here() {
            let (name, key) = (event.name().to_owned(), cx.keymap.label(Action::Sessions));
            return cx.notify(
                Level::Warn,
                format!("This session is for {name}. Press {key} to pick a 3x3 one."),
            );
        }
        let scramble = self.next_scramble.take().or_else(|| cx.scrambles.take());
        self.wants_deal = scramble.is_none();
        if let Some(scramble) = scramble {
            let inspection = cx.settings.inspection.then(|| Inspection::begin(cx.now));
            let solve = KeyboardSolve::new(Cube::SOLVED.after(&scramble), inspection);
            self.attempt = Some(Attempt { scramble, solve });
            self.view.settle();
        }
    }

    fn finish_if_solved(&mut self, cx: &mut Context) {
        if self.is_running() && self.shown_cube().is_solved() {
            self.finish(None, cx);
        }
    }

    fn finish(&mut self, penalty: Option<Penalty>, cx: &mut Context) {
        let Some(Attempt { scramble, solve }) = self.attempt.take() else { return };
        let timed = solve.result(cx.now);
        let result = SolveResult::new(timed.time(), penalty.unwrap_or(timed.penalty()));
        let record = Solve::new(result, Method::Keyboard, &scramble.to_string())
            .started_at(solve.started().unwrap_or(cx.wall))
            .with_recording(solve.recording());
        self.last =
            Some(Finished { id: record.id, result, turns: solve.turn_count(), is_deleted: false });
        self.figures.record(record, cx);
        self.cube = solve.cube();
        self.steps.clear();
    }

    fn delete_or_restore_last(&mut self, cx: &mut Context) {
        let Some(last) = &mut self.last else {
            return cx.notify(
                Level::Info,
                "No solve yet in this run. The Timer tab lists earlier ones.",
            );
        };
        last.is_deleted ^= true;
        if last.is_deleted {
            cx.store.apply(Change::DeleteSolve(last.id));
            let key = cx.keymap.label(Action::DeleteLast);
            cx.notify(Level::Info, format!("Deleted {}. {key} brings it back.", last.result));
        } else {
            cx.store.apply(Change::RestoreSolve(last.id));
            cx.notify(Level::Info, format!("Brought back {}.", last.result));
        }
    }

    fn act(&mut self, action: Action, cx: &mut Context) {
        match action {
            Action::Undo => self.undo(cx),
            Action::GiveUp if self.is_running() => self.finish(Some(Penalty::Dnf), cx),
            _ if self.is_running() => {}
            Action::GiveUp if self.attempt.is_none() => self.wants_deal = false,
            Action::GiveUp | Action::Reset => self.replace_cube(Cube::SOLVED),
            Action::Deal => self.deal(cx),
            Action::DeleteLast => self.delete_or_restore_last(cx),
            Action::Replay => match cx.store.current(SessionKind::Keyboard).solves().last() {
                Some(solve) => cx.send(TabId::Train, Handoff::Replay(solve.id)),
                None => cx.notify(Level::Info, "There is no solve to replay yet."),
            },
            Action::Sessions => Manager::open(SessionKind::Keyboard, cx),
            Action::ToSolve => cx.send(TabId::Solve, Handoff::Cube(self.shown_cube())),
            Action::ToLearn => cx.send(TabId::Learn, Handoff::Cube(self.shown_cube())),
        }
    }

    /// Moves become the next scramble, and a state becomes the cube.
    fn paste(&mut self, text: &str, cx: &mut Context) {
        match (text.parse::<Cube>(), text.parse::<Alg>()) {
            (Err(error), _) => cx.notify(Level::Bad, format!("Cannot use that paste: {error}")),
            (Ok(cube), Ok(moves)) if Cube::SOLVED.after(&moves) == cube => {
                self.receive(Handoff::Scramble(moves), cx);
            }
            (Ok(cube), _) => self.replace_cube(cube),
        }
    }
}

impl Screen for CubeTab {
    fn update(&mut self, input: &Input, cx: &mut Context) {
        if let Some(action) = cx.command::<Action>(input) {
            self.lit = None;
            self.act(action, cx);
        } else if let Some(moves) = cx.moves(input) {
            self.lit = input.pressed();
            moves.iter().for_each(|&turn| self.turn(turn, cx));
        } else if let (Input::Paste(text), false) = (input, self.is_running()) {
            self.paste(text, cx);
        }
        if self.wants_deal {
            self.wants_deal = false;
            self.deal(cx);
        }
        if self.attempt.as_mut().and_then(|attempt| attempt.solve.take_call(cx.now)).is_some() {
            cx.bell();
        }
        if self.next_scramble.is_none() {
            self.next_scramble = cx.scrambles.take();
        }
    }

    fn draw(&self, area: Rect, buf: &mut Buffer, cx: &Context) {
        view::draw(self, area, buf, cx);
    }

    fn hints(&self, cx: &Context) -> Vec<Hint> {
        view::hints(self, cx)
    }

    fn commands(&self, _cx: &Context) -> Vec<&'static CommandSet> {
        COMMANDS.into()
    }

    fn focus(&self, _cx: &Context) -> Focus {
        let inspects = self.attempt.as_ref().is_some_and(|it| it.solve.inspection().is_some());
        if inspects || self.is_running() { Focus::Clock } else { Focus::Normal }
    }

    fn next_tick(&self, cx: &Context) -> Option<Instant> {
        let clock = self.attempt.as_ref().and_then(|attempt| attempt.solve.next_tick(cx.now));
        clock.into_iter().chain(self.view.next_tick(cx)).min()
    }

    fn receive(&mut self, handoff: Handoff, _cx: &mut Context) {
        match handoff {
            Handoff::Cube(cube) => self.replace_cube(cube),
            Handoff::Scramble(scramble) => {
                self.replace_cube(self.shown_cube());
                self.next_scramble = Some(scramble);
            }
            Handoff::Replay(_) => {}
        }
    }
}
