//! The stopwatch under made-up keyboards. All times are milliseconds from the test's start.

use super::Button::{Abort, Other, Trigger};
use super::*;

#[derive(Clone, Copy, Debug)]
struct Keyboard {
    delay: u64,
    interval: u64,
    releases: bool,
}

const XTERM: Keyboard = Keyboard { delay: 660, interval: 40, releases: false };
const KITTY: Keyboard = Keyboard { releases: true, ..XTERM };

struct Desk {
    watch: Stopwatch<char>,
    keyboard: Keyboard,
    rules: Rules,
    zero: Instant,
    now: Instant,
    /// Whether the event loop is on time, or so late that only strokes arrive.
    ticks: bool,
}

impl Desk {
    fn new(keyboard: Keyboard, rules: Rules) -> Self {
        let zero = Instant::now();
        Self { watch: Stopwatch::default(), keyboard, rules, zero, now: zero, ticks: true }
    }

    fn wait(&mut self, until: u64) -> Reading {
        let until = self.zero + Duration::from_millis(until);
        while let Some(due) = self.watch.next_change(self.now).filter(|&d| self.ticks && d <= until)
        {
            assert!(due > self.now, "the event loop would spin");
            self.now = due;
            self.watch.advance(due);
        }
        self.now = until;
        self.watch.reading(until)
    }

    fn send(&mut self, button: Button<char>, stroke: Stroke, at: u64) -> bool {
        self.wait(at);
        self.watch.stroke(button, stroke, self.now, self.rules)
    }

    /// Returns whether the stopwatch took every stroke.
    fn hold(&mut self, button: Button<char>, down: u64, up: u64) -> bool {
        let Keyboard { delay, interval, releases } = self.keyboard;
        let mut taken = self.send(button, Stroke::Press, down);
        for at in (down + delay..up).step_by(interval as usize) {
            taken &= self.send(button, if releases { Stroke::Repeat } else { Stroke::Press }, at);
        }
        if releases {
            self.send(button, Stroke::Release, up);
        }
        taken
    }

    fn tap(&mut self, button: Button<char>, at: u64) -> bool {
        self.hold(button, at, at + 20)
    }

    fn finishes(&mut self) -> Vec<Finish> {
        let finish = |event| if let Event::Finished(finish) = event { Some(finish) } else { None };
        self.watch.take_events().into_iter().filter_map(finish).collect()
    }

    fn results(&mut self) -> Vec<String> {
        self.finishes().iter().map(|finish| finish.result.to_string()).collect()
    }
}

/// The worst error over a release at every millisecond of several repeats.
fn worst_error(keyboard: Keyboard) -> u32 {
    let error = |(up, ticks)| {
        let mut desk = Desk { ticks, ..Desk::new(keyboard, Rules::default()) };
        desk.hold(Trigger, 0, up);
        desk.tap(Other('j'), up + 9_876);
        let [finish] = &desk.finishes()[..] else { panic!("no solve for a release at {up}") };
        finish.result.time().millis().abs_diff(9_876)
    };
    let first = keyboard.delay + keyboard.interval + 1;
    (first..first + 500).flat_map(|up| [(up, true), (up, false)]).map(error).max().unwrap()
}

#[test]
fn without_releases_a_time_is_within_half_a_repeat() {
    assert_eq!(worst_error(XTERM), 20);
    assert_eq!(worst_error(Keyboard { delay: 500, interval: 30, ..XTERM }), 15);
    assert_eq!(worst_error(Keyboard { delay: 500, interval: 84, ..XTERM }), 42);
}

#[test]
fn with_releases_a_time_is_exact_from_the_first_one() {
    assert_eq!(worst_error(KITTY), 0);
}

#[test]
fn a_hold_is_ready_only_after_the_hold_time() {
    let mut desk = Desk::new(KITTY, Rules::default());
    desk.hold(Trigger, 0, 299);
    assert_eq!(desk.wait(2_000), Reading::Waiting);
    desk.send(Trigger, Stroke::Press, 3_000);
    assert_eq!(desk.wait(3_150), Reading::Holding(0.5));
    assert_eq!(desk.wait(3_300), Reading::Ready);
    // No repeats are needed once releases are trusted.
    desk.send(Trigger, Stroke::Release, 9_000);
    assert_eq!(desk.wait(9_500), Reading::Running(Time::from_millis(500)));

    let mut desk = Desk::new(XTERM, Rules { hold: Duration::from_secs(1), ..Rules::default() });
    desk.hold(Trigger, 0, 900);
    assert_eq!(desk.wait(3_000), Reading::Waiting);
    assert_eq!(desk.watch.take_events(), []);
}

#[test]
fn taps_start_nothing_and_ask_about_key_repeat() {
    let mut desk = Desk::new(XTERM, Rules::default());
    for at in [0, 200, 400, 600] {
        desk.tap(Trigger, at);
    }
    assert!(matches!(desk.wait(1_690), Reading::Holding(_)));
    assert_eq!(desk.wait(1_730), Reading::Waiting);
    assert_eq!(desk.watch.take_events(), [Event::NoRepeats]);
    assert_eq!(desk.watch.next_change(desk.now), None);
}

#[test]
fn a_stalled_link_returns_to_ready() {
    let mut desk = Desk::new(XTERM, Rules::default());
    desk.hold(Trigger, 0, 1_000);
    assert!(matches!(desk.wait(1_300), Reading::Running(_)));
    for at in [1_380; 10].into_iter().chain([1_420, 1_460]) {
        desk.send(Trigger, Stroke::Press, at);
    }
    assert_eq!(desk.wait(1_470), Reading::Ready);
    desk.tap(Trigger, 6_480);
    assert_eq!(desk.results(), ["5.00"]);
}

#[test]
fn another_key_cancels_the_hold() {
    for keyboard in [XTERM, KITTY] {
        let mut desk = Desk::new(keyboard, Rules::default());
        for at in [0, 660, 700, 740] {
            desk.send(Trigger, Stroke::Press, at);
        }
        assert!(desk.hold(Other('x'), 760, 1_600));
        if keyboard.releases {
            desk.send(Trigger, Stroke::Release, 1_700);
        }
        assert_eq!(desk.wait(5_000), Reading::Waiting);
    }
}

#[test]
fn a_held_stopping_key_starts_nothing() {
    for keyboard in [XTERM, KITTY, Keyboard { delay: 900, ..XTERM }] {
        for stop in [Trigger, Other('d'), Abort] {
            let mut desk = Desk::new(keyboard, Rules::default());
            desk.hold(Trigger, 0, 1_500);
            assert!(desk.hold(stop, 5_000, 7_000), "{keyboard:?} {stop:?}");
            assert_eq!(desk.wait(10_000), Reading::Waiting);
            assert_eq!(desk.finishes().len(), 1);
        }
    }
}

#[test]
fn mashed_keys_are_ignored_but_a_later_command_is_not() {
    let mut desk = Desk::new(XTERM, Rules::default());
    desk.hold(Trigger, 0, 1_000);
    assert!(desk.tap(Trigger, 5_000) && desk.tap(Other('\t'), 5_030));
    assert!(desk.watch.may_claim(desk.now + TENTH * 5, |key| key == '\t'));
    assert!(!desk.watch.may_claim(desk.now + TENTH * 5, |key| key == '?'));
    assert!(!desk.tap(Other('2'), 5_400));
    assert!(desk.tap(Other('\t'), 5_690));
    assert!(!desk.tap(Other('\t'), 6_600));
    assert_eq!(desk.results(), ["4.00"]);
}

#[test]
fn escape_stops_as_a_dnf_in_any_phase() {
    let mut desk = Desk::new(KITTY, Rules { phases: 4, ..Rules::default() });
    desk.hold(Trigger, 0, 1_000);
    desk.tap(Abort, 3_500);
    assert_eq!(desk.results(), ["DNF(2.50)"]);
}

#[test]
fn a_held_key_splits_once_and_a_quick_phase_still_counts() {
    for keyboard in [XTERM, KITTY] {
        let mut desk = Desk::new(keyboard, Rules { phases: 4, ..Rules::default() });
        desk.hold(Trigger, 0, 1_000);
        desk.hold(Trigger, 3_000, 4_500);
        for at in [8_000, 8_400, 9_060] {
            desk.tap(Trigger, at);
        }
        assert_eq!(desk.wait(9_300), Reading::Waiting);
        let [finish] = &desk.finishes()[..] else { panic!("{keyboard:?}") };
        assert_eq!(finish.splits, [2_000, 7_000, 7_400].map(Time::from_millis));
        assert_eq!(finish.result.time().millis(), 8_060);
    }
}

#[test]
fn a_tap_starts_on_the_press_however_long_it_lasts() {
    for keyboard in [XTERM, KITTY] {
        let mut desk = Desk::new(keyboard, Rules { tap_to_start: true, ..Rules::default() });
        desk.hold(Trigger, 0, 1_500);
        desk.hold(Trigger, 4_000, 6_000);
        desk.tap(Trigger, 8_000);
        desk.tap(Trigger, 8_500);
        assert_eq!(desk.wait(10_000), Reading::Waiting);
        assert_eq!(desk.results(), ["4.00", "0.50"]);
    }
}

#[test]
fn inspection_is_judged_at_the_release_and_does_not_leak() {
    for keyboard in [XTERM, KITTY] {
        for (release, result) in [(14_960, "5.00"), (15_000, "7.00+"), (18_000, "DNF(5.00)")] {
            let mut desk = Desk::new(keyboard, Rules { inspection: true, ..Rules::default() });
            desk.hold(Trigger, 0, 1_200);
            assert!(desk.tap(Other('n'), 2_000));
            desk.hold(Trigger, release - 1_000, release);
            let calls = [Call::EightSeconds, Call::TwelveSeconds].map(Event::Call);
            assert_eq!(desk.watch.take_events(), calls);
            desk.tap(Trigger, release + 5_000);
            desk.rules.inspection = false;
            desk.hold(Trigger, 30_000, 31_000);
            desk.tap(Trigger, 34_000);
            assert_eq!(desk.results(), [result, "3.00"]);
        }
    }
}

#[test]
fn escape_gives_up_an_inspection_without_a_solve() {
    let mut desk = Desk::new(XTERM, Rules { inspection: true, ..Rules::default() });
    desk.tap(Trigger, 0);
    assert!(desk.tap(Abort, 100));
    desk.wait(20_000);
    assert!(desk.watch.is_idle() && desk.watch.take_events().is_empty());
}
