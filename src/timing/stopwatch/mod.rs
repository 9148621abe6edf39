//! The spacebar timer, for terminals that report key releases and for those that do not.
//!
//! It reads no clock: every stroke comes with its time, and [`Stopwatch::advance`] is called at
//! [`Stopwatch::next_change`]. A late call changes no result.

mod echo;
mod hold;
#[cfg(test)]
mod tests;

use std::time::{Duration, Instant};

use echo::Echo;
use hold::Hold;

use super::{Call, Inspection, Penalty, SolveResult, Time};

/// A trigger this soon after a start inferred from silence shows that the link had stalled.
const STALL: Duration = Duration::from_millis(700);
/// X11's, the longest in common use.
const USUAL_REPEAT_DELAY: Duration = Duration::from_millis(660);
const SHORTEST_QUIET: Duration = Duration::from_millis(750);
const TENTH: Duration = Duration::from_millis(100);
const PROGRESS_STEP: Duration = Duration::from_millis(30);

/// They are fixed for an attempt by its first press.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Rules {
    pub(crate) hold: Duration,
    pub(crate) tap_to_start: bool,
    pub(crate) inspection: bool,
    pub(crate) phases: usize,
}

impl Default for Rules {
    fn default() -> Self {
        Self { hold: Duration::from_millis(300), tap_to_start: false, inspection: false, phases: 1 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Button<K> {
    /// Space.
    Trigger,
    /// Esc.
    Abort,
    Other(K),
}

/// A terminal without releases calls its repeats presses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stroke {
    Press,
    Repeat,
    Release,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Finish {
    pub(crate) result: SolveResult,
    /// From the start to the end of each phase but the last.
    pub(crate) splits: Vec<Time>,
    pub(crate) started: Instant,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Event {
    Call(Call),
    Finished(Finish),
    /// The trigger was pressed and never repeated: a short hold, or a keyboard without repeat.
    NoRepeats,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Reading {
    /// Idle, or inspecting.
    Waiting,
    /// From 0 to 1.
    Holding(f64),
    Ready,
    Running(Time),
}

#[derive(Clone, Debug)]
enum State {
    Waiting,
    Holding(Hold),
    Running {
        start: Instant,
        splits: Vec<Time>,
        /// The hold whose silence started the clock.
        inferred_from: Option<Hold>,
    },
}

/// `K` tells the other keys apart.
#[derive(Clone, Debug)]
pub(crate) struct Stopwatch<K> {
    state: State,
    rules: Rules,
    inspection: Option<Inspection>,
    echo: Option<Echo<Button<K>>>,
    has_releases: bool,
    repeat_delay: Option<Duration>,
    events: Vec<Event>,
}

impl<K> Default for Stopwatch<K> {
    fn default() -> Self {
        Self {
            state: State::Waiting,
            rules: Rules::default(),
            inspection: None,
            echo: None,
            has_releases: false,
            repeat_delay: None,
            events: Vec::new(),
        }
    }
}

impl<K: Copy + PartialEq> Stopwatch<K> {
    /// Returns whether the stroke was the stopwatch's, so that it must do nothing else.
    pub(crate) fn stroke(
        &mut self,
        button: Button<K>,
        stroke: Stroke,
        at: Instant,
        rules: Rules,
    ) -> bool {
        self.has_releases |= stroke == Stroke::Release;
        self.advance(at);
        if stroke == Stroke::Release {
            self.release(button, at);
            return true;
        }
        if self.is_echo(button, stroke, at) {
            return true;
        }
        if self.is_idle() {
            self.rules = rules;
        }
        if stroke == Stroke::Repeat && !self.continues_hold(button, at) {
            return button == Button::Trigger || !self.is_idle();
        }
        self.press(button, at)
    }

    /// Acts on the silence up to `now`.
    pub(crate) fn advance(&mut self, now: Instant) {
        if self.echo.as_ref().and_then(Echo::verdict_due).is_some_and(|due| now >= due) {
            self.accept_doubtful();
        }
        if let State::Holding(hold) = self.state
            && !self.has_releases
            && now >= hold.expiry()
        {
            self.state = State::Waiting;
            if hold.lasted(self.rules.hold) {
                self.start(hold.released(), Some(hold));
            } else if hold.repeat_delay().is_none() {
                self.events.push(Event::NoRepeats);
            }
        }
        if !self.is_running() {
            let call = self.inspection.as_mut().and_then(|inspection| inspection.take_call(now));
            self.events.extend(call.map(Event::Call));
        }
    }

    pub(crate) fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }

    fn is_echo(&mut self, button: Button<K>, stroke: Stroke, at: Instant) -> bool {
        let in_attempt = !self.is_idle();
        let may_be_meant = in_attempt && !self.has_releases && stroke == Stroke::Press;
        let gives_up = in_attempt && button == Button::Abort;
        if !gives_up && self.echo.as_mut().is_some_and(|e| e.absorbs(button, at, may_be_meant)) {
            return true;
        }
        // Another key ends any repeating, so a stroke still in doubt was a press.
        self.accept_doubtful() && self.is_echo(button, stroke, at)
    }

    fn accept_doubtful(&mut self) -> bool {
        let Some((button, at)) = self.echo.as_mut().and_then(Echo::take_doubtful) else {
            return false;
        };
        self.echo = None;
        self.press(button, at);
        true
    }

    fn continues_hold(&self, button: Button<K>, at: Instant) -> bool {
        button == Button::Trigger
            && match self.state {
                State::Waiting => false,
                State::Holding(_) => true,
                State::Running { start, inferred_from, .. } => {
                    inferred_from.is_some() && at - start < STALL
                }
            }
    }

    fn press(&mut self, button: Button<K>, at: Instant) -> bool {
        let (continues_hold, was_idle) = (self.continues_hold(button, at), self.is_idle());
        match (&mut self.state, button) {
            (&mut State::Holding(mut hold), _)
            | (&mut State::Running { inferred_from: Some(mut hold), .. }, _)
                if continues_hold =>
            {
                hold.repeat(at);
                self.repeat_delay = hold.repeat_delay().or(self.repeat_delay);
                self.state = State::Holding(hold);
            }
            (State::Running { start, splits, inferred_from }, _) => {
                let (started, time) = (*start, Time::from(at - *start));
                if button != Button::Abort && splits.len() + 1 < self.rules.phases {
                    splits.push(time);
                    *inferred_from = None;
                } else {
                    let splits = std::mem::take(splits);
                    let penalty = match self.inspection.take() {
                        _ if button == Button::Abort => Penalty::Dnf,
                        inspection => inspection.map_or(Penalty::None, |i| i.penalty(started)),
                    };
                    let result = SolveResult::new(time, penalty);
                    self.events.push(Event::Finished(Finish { result, splits, started }));
                    self.state = State::Waiting;
                }
                self.expect_echo(button, at);
            }
            (_, Button::Trigger) if self.rules.inspection && self.inspection.is_none() => {
                self.inspection = Some(Inspection::begin(at));
                self.expect_echo(button, at);
            }
            (_, Button::Trigger) if self.rules.tap_to_start => {
                self.start(at, None);
                self.expect_echo(button, at);
            }
            (_, Button::Trigger) => (self.state, self.echo) = (State::Holding(Hold::new(at)), None),
            (_, Button::Abort) if !was_idle => {
                (self.state, self.inspection, self.echo) = (State::Waiting, None, None);
            }
            // Another key ends the trigger's repeats, which would pass for its release. It was
            // brushed by a hand on its way to the cube, so it is no command either.
            (State::Holding(_), _) => {
                self.state = State::Waiting;
                self.expect_echo(button, at);
            }
            (State::Waiting, _) => return !was_idle,
        }
        true
    }

    fn release(&mut self, button: Button<K>, at: Instant) {
        if let Some(echo) = &mut self.echo {
            echo.release(button);
        }
        match self.state {
            _ if button != Button::Trigger => {}
            State::Holding(hold) if at - hold.pressed >= self.rules.hold => self.start(at, None),
            State::Holding(_) => self.state = State::Waiting,
            // The first release ever seen, after its silence was already taken for it.
            State::Running { inferred_from: Some(_), .. } => self.start(at, None),
            State::Running { .. } | State::Waiting => {}
        }
    }

    fn start(&mut self, start: Instant, inferred_from: Option<Hold>) {
        self.state = State::Running { start, splits: Vec::new(), inferred_from };
    }

    fn expect_echo(&mut self, button: Button<K>, at: Instant) {
        let after_delay = self.repeat_delay.unwrap_or_default() + hold::SLOWEST_REPEAT;
        self.echo = Some(Echo::new(button, at, SHORTEST_QUIET.max(after_delay)));
    }

    /// Neither inspecting, held nor running.
    pub(crate) fn is_idle(&self) -> bool {
        matches!(self.state, State::Waiting) && self.inspection.is_none()
    }

    pub(crate) fn is_running(&self) -> bool {
        matches!(self.state, State::Running { .. })
    }

    /// Whether a key that is `wanted` elsewhere could now be the stopwatch's.
    pub(crate) fn may_claim(&self, now: Instant, wanted: impl Fn(K) -> bool) -> bool {
        let is_wanted = |button: &Button<K>| matches!(*button, Button::Other(key) if wanted(key));
        let echo = self.echo.as_ref().filter(|echo| !echo.is_over(now));
        !self.is_idle() || echo.is_some_and(|e| e.is_mash(now) || e.keys.iter().any(is_wanted))
    }

    /// The countdown, until the solve starts.
    pub(crate) fn inspection(&self) -> Option<Inspection> {
        self.inspection.filter(|_| !self.is_running())
    }

    pub(crate) fn rules(&self) -> Rules {
        self.rules
    }

    /// The ends of the running solve's phases so far.
    pub(crate) fn splits(&self) -> &[Time] {
        match &self.state {
            State::Running { splits, .. } => splits,
            _ => &[],
        }
    }

    pub(crate) fn reading(&self, now: Instant) -> Reading {
        match &self.state {
            State::Waiting => Reading::Waiting,
            State::Running { start, .. } => Reading::Running((now - *start).into()),
            State::Holding(hold) => {
                let (held, mut needed) = (now - hold.pressed, self.rules.hold);
                if hold.lasted(needed) || (self.has_releases && held >= needed) {
                    return Reading::Ready;
                }
                if !self.has_releases {
                    needed = needed.max(self.repeat_delay.unwrap_or(USUAL_REPEAT_DELAY) + TENTH);
                }
                Reading::Holding(held.div_duration_f64(needed).min(1.0))
            }
        }
    }

    /// When the reading changes or silence comes to mean something; never while idle.
    pub(crate) fn next_change(&self, now: Instant) -> Option<Instant> {
        let own = match (&self.state, self.reading(now)) {
            (State::Running { start, .. }, Reading::Running(time)) => {
                Some(*start + TENTH * (time.millis() / 100 + 1))
            }
            (State::Holding(hold), Reading::Ready) => (!self.has_releases).then(|| hold.expiry()),
            (State::Holding(_), _) => Some(now + PROGRESS_STEP),
            _ => None,
        };
        let countdown = self.inspection().and_then(|inspection| inspection.next_change(now));
        [own, countdown, self.echo.as_ref().and_then(|echo| echo.next_change(now))]
            .into_iter()
            .flatten()
            .min()
    }
}
