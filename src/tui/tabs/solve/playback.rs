//! Following a solution: by steps, by jumps, or played by itself.

use std::time::{Duration, Instant};

use super::playback_view::{self, Target};
use super::route::{Method, Route};
use super::search::{Effort, Search};
use crate::config::{Code, commands};
use crate::cube::Cube;
use crate::notation::Alg;
use crate::tui::widgets::TextField;
use crate::tui::widgets::cube_view::CubeView;
use crate::tui::{Context, Hint, Input, Level, Mouse};

commands! {
    pub(super) enum Play in "playback", "Following a solution", beside [] {
        Forward = "forward" ["right"] "Make the next move",
        Back = "back" ["left", "backspace"] "Take back a move",
        Auto = "play" ["space"] "Play or pause",
        Faster = "faster" ["+", "="] "Play faster",
        Slower = "slower" ["-"] "Play slower",
        Start = "start" ["home", "delete"] "Go to the start",
        End = "end" ["end"] "Go to the end",
        NextStage = "next-stage" ["down", "pagedown"] "Go to the next stage",
        PreviousStage = "previous-stage" ["up", "pageup"] "Go to the previous stage",
        Jump = "jump" ["g"] "Jump to a move by its number",
        Search = "search" ["s"] "Search longer for a shorter solution, or stop",
        Adopt = "adopt" ["a"] "Start again with the shorter solution that was found",
    }
}

/// Milliseconds for each move, slowest first.
const PACES: [u64; 7] = [4000, 2500, 1500, 1000, 600, 300, 150];
const USUAL_PACE: usize = 3;
const STEP_TURN: Duration = Duration::from_millis(300);

pub(super) struct Playback {
    start: Cube,
    method: Method,
    pub(super) search: Search,
    beginner: Option<Route>,
    pub(super) view: CubeView,
    pace: usize,
    /// When the next move is made, while it plays by itself.
    due: Option<Instant>,
    /// The question of which move to jump to.
    pub(super) jump: Option<TextField>,
}

impl Playback {
    pub(super) fn new(start: Cube) -> Self {
        Self {
            start,
            method: Method::Short,
            search: Search::default(),
            beginner: None,
            view: CubeView::default(),
            pace: USUAL_PACE,
            due: None,
            jump: None,
        }
    }

    /// Each method keeps its own place.
    pub(super) fn follow(&mut self, method: Method, cx: &mut Context) {
        if method != self.method {
            if self.route().is_some_and(Route::is_midway) {
                let news = "Each method starts from the cube you entered, and keeps its own place.";
                cx.notify(Level::Warn, news);
            }
            self.pause();
            self.view.settle();
        }
        self.method = method;
        match method {
            Method::Beginner => {
                self.beginner.get_or_insert_with(|| Route::for_beginners(&self.start));
            }
            Method::Short if self.search.route.is_some() || self.search.effort().is_some() => {}
            Method::Short if self.start.is_solved() => {
                self.search.route = Some(Route::of(Alg::default()));
            }
            Method::Short => self.search.start(self.start, Effort::First, cx),
        }
    }

    pub(super) fn start(&self) -> Cube {
        self.start
    }

    pub(super) fn method(&self) -> Method {
        self.method
    }

    /// `None` until the search gives its first answer.
    pub(super) fn route(&self) -> Option<&Route> {
        match self.method {
            Method::Short => self.search.route.as_ref(),
            Method::Beginner => self.beginner.as_ref(),
        }
    }

    fn route_mut(&mut self) -> Option<&mut Route> {
        match self.method {
            Method::Short => self.search.route.as_mut(),
            Method::Beginner => self.beginner.as_mut(),
        }
    }

    /// The cube after the moves made so far.
    pub(super) fn cube(&self) -> Cube {
        self.start.after(self.route().map_or(&[], Route::made))
    }

    /// The whole solution and, from its middle, the moves that are left. Each has its name.
    pub(super) fn solutions(&self) -> Vec<(&'static str, Alg)> {
        let Some(route) = self.route().filter(|route| !route.moves.is_empty()) else {
            return Vec::new();
        };
        let rest = ("moves left", route.moves[route.done..].to_vec().into());
        [("solution", route.moves.clone())]
            .into_iter()
            .chain(route.is_midway().then_some(rest))
            .collect()
    }

    pub(super) fn is_playing(&self) -> bool {
        self.due.is_some()
    }

    pub(super) fn is_asking(&self) -> bool {
        self.jump.is_some()
    }

    pub(super) fn pace(&self) -> Duration {
        Duration::from_millis(PACES[self.pace])
    }

    pub(super) fn pause(&mut self) {
        self.due = None;
    }

    /// Stops all work, for while it is not shown.
    pub(super) fn rest(&mut self) {
        self.pause();
        self.search.stop();
        self.jump = None;
    }

    pub(super) fn next_tick(&self, cx: &Context) -> Option<Instant> {
        let counting = self.search.effort() == Some(Effort::Long);
        let next_second = counting.then(|| cx.now + Duration::from_secs(1));
        [self.due, self.view.next_tick(cx), next_second].into_iter().flatten().min()
    }

    pub(super) fn tick(&mut self, cx: &Context) {
        self.search.poll();
        if self.due.is_none_or(|due| cx.now < due) {
            return;
        }
        match self.route() {
            Some(route) if !route.is_finished() => {
                // The rest of the pace is for reading the next move.
                self.go_to(route.done + 1, self.pace() * 3 / 5, cx);
                self.due = Some(cx.now + self.pace());
            }
            _ => self.pause(),
        }
    }

    pub(super) fn update(&mut self, input: &Input, cx: &mut Context) {
        if self.jump.is_some() {
            return self.answer_jump(input, cx);
        }
        match (input, cx.command::<Play>(input)) {
            (_, Some(command)) => self.run(command, cx),
            (Input::Mouse(Mouse::ScrollDown, _), _) => self.run(Play::Forward, cx),
            (Input::Mouse(Mouse::ScrollUp, _), _) => self.run(Play::Back, cx),
            (&Input::Mouse(Mouse::Click, at), _) => match playback_view::target(self, at, cx) {
                Some(Target::Move(index)) => self.step_to(index, cx),
                Some(Target::Method(method)) => self.follow(method, cx),
                None => {}
            },
            _ => {}
        }
    }

    pub(super) fn hints(&self, cx: &Context) -> Vec<Hint> {
        if self.is_asking() {
            return vec![Hint::new("Enter", "jump"), Hint::new("Esc", "back")];
        }
        let mut hints = vec![
            cx.hint_pair([Play::Back, Play::Forward], "step"),
            cx.hint(Play::Auto, if self.is_playing() { "pause" } else { "play" }),
        ];
        if self.is_playing() {
            hints.push(cx.hint_pair([Play::Slower, Play::Faster], "speed"));
        }
        hints.extend(match (self.method, self.search.effort()) {
            (Method::Beginner, _) => {
                Some(cx.hint_pair([Play::PreviousStage, Play::NextStage], "stage"))
            }
            (_, Some(Effort::Long)) => Some(cx.hint(Play::Search, "stop")),
            _ => (!self.search.is_proven()).then(|| cx.hint(Play::Search, "search longer")),
        });
        hints.push(cx.hint(Play::Jump, "go to"));
        hints
    }

    fn run(&mut self, command: Play, cx: &mut Context) {
        let Some(route) = self.route() else { return };
        match command {
            Play::Forward => self.step_to(route.done + 1, cx),
            Play::Back => self.step_to(route.done.saturating_sub(1), cx),
            Play::Start => self.step_to(0, cx),
            Play::End => self.step_to(route.moves.len(), cx),
            Play::NextStage | Play::PreviousStage if self.method == Method::Short => {}
            Play::NextStage => self.step_to(route.next_section(), cx),
            Play::PreviousStage => self.step_to(route.previous_section(), cx),
            Play::Auto if self.is_playing() => self.pause(),
            Play::Auto => {
                let from = if route.is_finished() { 0 } else { route.done };
                self.go_to(from, Duration::ZERO, cx);
                self.search.is_followed |= self.method == Method::Short;
                self.view.show_in_3d(true);
                self.due = Some(cx.now + self.pace() * 2 / 5);
            }
            Play::Faster => self.set_pace(self.pace + 1, cx),
            Play::Slower => self.set_pace(self.pace.saturating_sub(1), cx),
            Play::Jump => {
                self.pause();
                self.jump = Some(TextField::new(""));
            }
            Play::Search => self.search_longer(cx),
            Play::Adopt if self.method == Method::Short && self.search.offer.is_some() => {
                self.pause();
                self.view.settle();
                self.search.take_offer();
            }
            Play::Adopt => cx.notify(Level::Info, "No shorter solution is waiting."),
        }
    }

    fn set_pace(&mut self, pace: usize, cx: &mut Context) {
        self.pace = pace.min(PACES.len() - 1);
        self.due = self.due.map(|due| due.min(cx.now + self.pace()));
        cx.notify(Level::Info, format!("Playing takes {} s a move.", self.pace().as_secs_f32()));
    }

    fn search_longer(&mut self, cx: &mut Context) {
        self.follow(Method::Short, cx);
        if self.search.effort() == Some(Effort::Long) {
            self.search.stop();
        } else if self.search.is_proven() {
            cx.notify(Level::Info, "No shorter solution exists.");
        } else {
            // Asking at the first move is asking for another solution.
            if !self.is_playing() && self.route().is_none_or(|route| route.done == 0) {
                self.search.is_followed = false;
                self.search.take_offer();
            }
            self.search.start(self.start, Effort::Long, cx);
        }
    }

    fn answer_jump(&mut self, input: &Input, cx: &mut Context) {
        let last = self.route().map_or(0, |route| route.moves.len());
        let Some(field) = &mut self.jump else { return };
        match input.pressed().map(|key| key.code) {
            Some(Code::Esc) => self.jump = None,
            Some(Code::Enter) => match field.text().trim().parse::<usize>() {
                Ok(number) if (1..=last).contains(&number) => {
                    self.jump = None;
                    self.step_to(number - 1, cx);
                }
                _ => cx.notify(Level::Warn, format!("Type a number from 1 to {last}.")),
            },
            _ => _ = field.update(input),
        }
    }

    fn step_to(&mut self, done: usize, cx: &Context) {
        self.pause();
        self.view.show_in_3d(false);
        self.go_to(done, STEP_TURN, cx);
    }

    fn go_to(&mut self, done: usize, turn_length: Duration, cx: &Context) {
        let Some(route) = self.route_mut() else { return };
        let (from, done) = (route.done, done.min(route.moves.len()));
        if from == done {
            return;
        }
        route.done = done;
        let turn = route.moves[from.min(done)];
        match (from.abs_diff(done), done > from) {
            (1, true) => self.view.turn_over(turn, cx.now, turn_length),
            (1, false) => self.view.turn_over(turn.inverse(), cx.now, turn_length),
            _ => self.view.settle(),
        }
        self.search.is_followed |= self.method == Method::Short;
    }
}
