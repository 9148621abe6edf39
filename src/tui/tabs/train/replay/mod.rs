//! A recorded solve, played in real time or move by move.

mod view;

use std::time::{Duration, Instant};

use super::Go;
use super::drill::Subject;
use crate::config::commands;
use crate::history::SolveId;
use crate::notation::Alg;
use crate::timing::Time;
use crate::train::analysis::{Analysis, NotCfop, Reconstruction, Stage};
use crate::tui::widgets::cube_view::CubeView;
use crate::tui::{Context, Hint, Input, Level};

commands! {
    pub(super) enum Action in "train-replay", "Replay", beside [] {
        Play = "play" ["space", "enter"] "Play or pause",
        Back = "back" ["left"] "One move back",
        Forward = "forward" ["right"] "One move forward",
        PreviousStage = "previous-stage" ["up"] "To the start of this stage, or the one before",
        NextStage = "next-stage" ["down"] "To the next stage",
        Start = "start" ["home"] "To the scramble",
        End = "end" ["end"] "To the end",
        Speed = "speed" ["s"] "Full, half, quarter or double speed",
        Drill = "drill" ["d"] "Drill this stage's case",
        Close = "close" ["esc"] "Back to the solves",
    }
}

const SPEEDS: [f64; 4] = [1.0, 0.5, 0.25, 2.0];
/// How often the clock is redrawn while it plays.
const CLOCK_STEP: Duration = Duration::from_millis(100);

pub(super) struct Replay {
    title: String,
    scramble: String,
    solve: Reconstruction,
    analysis: Result<Analysis, NotCfop>,
    shortest_cross: Option<Alg>,
    /// How many moves are on the cube.
    played: usize,
    /// When playing began, and what the solve's clock read then.
    playing: Option<(Instant, Time)>,
    speed: usize,
    cube_view: CubeView,
}

impl Replay {
    pub(super) fn of(id: SolveId, cx: &Context) -> Result<Self, String> {
        let history = cx.store.history();
        let (recorded, (_, place)) =
            history.solve(id).zip(history.locate(id)).ok_or("That solve is gone.")?;
        let solve = Reconstruction::recorded(recorded)
            .map_err(|why| format!("This solve cannot be replayed: {why}."))?;
        let analysis = Analysis::of(&solve);
        let name = place.map_or("Deleted solve".into(), |place| format!("Solve {}", place + 1));
        Ok(Self {
            title: format!("{name} · {}", recorded.result),
            scramble: crate::text::printable(&recorded.scramble).into_owned(),
            shortest_cross: analysis.as_ref().ok().and_then(|found| found.shortest_cross(&solve)),
            solve,
            analysis,
            played: 0,
            playing: None,
            speed: 0,
            cube_view: CubeView::default(),
        })
    }

    fn stages(&self) -> &[Stage] {
        self.analysis.as_ref().map_or(&[], |analysis| &analysis.stages)
    }

    /// The place of the stage that the next move belongs to, or of the last once it is solved.
    fn stage(&self) -> Option<usize> {
        let next = self.played.min(self.solve.moves().len().saturating_sub(1));
        self.stages().iter().position(|stage| stage.span.contains(&next))
    }

    fn time_after(&self, played: usize) -> Time {
        self.solve.time_after(played).unwrap_or(Time::from_millis(0))
    }

    fn clock(&self, now: Instant) -> Time {
        let Some((since, from)) = self.playing else { return self.time_after(self.played) };
        let passed = Time::from((now - since).mul_f64(SPEEDS[self.speed]));
        Time::from_millis(from.millis().saturating_add(passed.millis()))
            .min(self.time_after(usize::MAX))
    }

    pub(super) fn update(&mut self, input: &Input, cx: &mut Context) -> Option<Go> {
        self.catch_up(cx.now);
        let (played, length) = (self.played, self.solve.moves().len());
        let mut starts = self.stages().iter().map(|stage| stage.span.start);
        match cx.command(input)? {
            Action::Play if self.playing.is_some() => self.playing = None,
            Action::Play => {
                self.seek(if played == length { 0 } else { played }, cx.now);
                self.playing = Some((cx.now, self.time_after(self.played)));
            }
            Action::Back => self.seek(played.saturating_sub(1), cx.now),
            Action::Forward => self.seek(played + 1, cx.now),
            Action::PreviousStage => {
                self.seek(starts.rfind(|&at| at < played).unwrap_or(0), cx.now)
            }
            Action::NextStage => {
                self.seek(starts.find(|&at| at > played).unwrap_or(length), cx.now)
            }
            Action::Start => self.seek(0, cx.now),
            Action::End => self.seek(length, cx.now),
            Action::Speed => {
                self.playing = self.playing.map(|_| (cx.now, self.clock(cx.now)));
                self.speed = (self.speed + 1) % SPEEDS.len();
            }
            Action::Drill => {
                self.playing = None;
                match self.stage().map(|place| (place, self.stages()[place].case())) {
                    Some((0, _)) => return Some(Go::Drill(Subject::Cross)),
                    Some((_, Some(case))) => return Some(Go::Drill(Subject::one(case))),
                    _ => cx.notify(Level::Info, "This part of the solve is no named case."),
                }
            }
            Action::Close => return Some(Go::Back),
        }
        None
    }

    fn seek(&mut self, to: usize, now: Instant) {
        let (moves, to) = (self.solve.moves(), to.min(self.solve.moves().len()));
        if to == self.played + 1 {
            self.cube_view.turn(moves[self.played], now);
        } else if to + 1 == self.played {
            self.cube_view.turn(moves[to].inverse(), now);
        } else {
            self.cube_view.settle();
        }
        (self.played, self.playing) = (to, None);
    }

    fn catch_up(&mut self, now: Instant) {
        while self.playing.is_some() && self.time_after(self.played + 1) <= self.clock(now) {
            match self.solve.moves().get(self.played) {
                Some(&turn) => {
                    self.cube_view.turn(turn, now);
                    self.played += 1;
                }
                None => self.playing = None,
            }
        }
    }

    pub(super) fn next_tick(&self, cx: &Context) -> Option<Instant> {
        let next_move = self.playing.map(|(since, from)| {
            let wait = self.time_after(self.played + 1).millis().saturating_sub(from.millis());
            let due = since + Duration::from_millis(wait.into()).div_f64(SPEEDS[self.speed]);
            due.min(cx.now + CLOCK_STEP)
        });
        next_move.into_iter().chain(self.cube_view.next_tick(cx)).min()
    }

    pub(super) fn hints(&self, cx: &Context) -> Vec<Hint> {
        vec![
            cx.hint(Action::Play, if self.playing.is_some() { "pause" } else { "play" }),
            cx.hint_pair([Action::Back, Action::Forward], "move"),
            cx.hint_pair([Action::PreviousStage, Action::NextStage], "stage"),
            cx.hint(Action::Speed, &format!("speed {}x", SPEEDS[self.speed])),
            cx.hint(Action::Drill, "drill stage"),
            cx.hint(Action::Close, "back"),
        ]
    }
}
