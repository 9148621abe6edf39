//! What the keys do to the cube on the table: turns, undo, hints and demonstrations.

use super::{Action, Demo, Learn, Note, OwnAction, Subject, demo};
use crate::learn::Hint;
use crate::notation::Move;
use crate::tui::{Context, Level};

impl Learn {
    pub(super) fn play(&mut self, moves: &[Move], cx: &Context) {
        for &turn in moves {
            self.sitting.introduced = self.sitting.new_stage().or(self.sitting.introduced);
            self.sitting.attempt.play(turn);
            self.cube_view.turn(turn, cx.now);
        }
    }

    fn take_back(&mut self, moves: usize, cx: &Context) {
        for turn in std::iter::from_fn(|| self.sitting.attempt.undo()).take(moves) {
            self.cube_view.turn(turn.inverse(), cx.now);
        }
    }

    pub(super) fn undo(&mut self, cx: &Context) {
        let attempt = &mut self.sitting.attempt;
        if self.sitting.subject == Subject::OwnCube && attempt.now().slip.is_none() {
            attempt.undo_step();
            self.cube_view.settle();
        } else {
            self.take_back(1, cx);
        }
    }

    /// Takes back everything since a slip. False if there was none.
    fn mend_slip(&mut self, cx: &Context) -> bool {
        let slip = self.sitting.attempt.now().slip;
        slip.inspect(|slip| self.take_back(slip.depth, cx)).is_some()
    }

    /// Gives the next hint, and after the last one a demonstration.
    pub(super) fn help(&mut self, action: Action, note: Option<Note>, cx: &mut Context) {
        if self.sitting.attempt.now().route.is_none() {
            let key = cx.keymap.label(Action::Continue);
            return cx.notify(Level::Info, format!("Nothing to solve here. Press {key} to go on."));
        }
        if self.sitting.is_alone() {
            if note != Some(Note::ConfirmHelp) {
                return self.note = Some(Note::ConfirmHelp);
            }
            self.sitting.helped = true;
            // A slip that went unflagged is explained before it is mended.
            if self.sitting.attempt.now().slip.is_some() {
                return;
            }
        }
        if self.mend_slip(cx) && action == Action::Hint {
            return self.sitting.ask(Hint::Moves);
        }
        self.sitting.introduced = self.sitting.new_stage().or(self.sitting.introduced);
        match self.sitting.hint().next().filter(|_| action == Action::Hint) {
            Some(hint) => self.sitting.ask(hint),
            None => {
                self.sitting.ask(Hint::Moves);
                self.demo = Some(Demo::new(self.sitting.attempt.now(), cx.now));
            }
        }
    }

    pub(super) fn advance_demo(&mut self, cx: &Context) {
        let Some(demo) = self.demo.as_mut().filter(|demo| demo.due <= cx.now) else { return };
        match demo.advance(cx.now) {
            Some(turn) => self.cube_view.turn_over(turn, cx.now, demo::TURN),
            None => self.demo = None,
        }
    }

    /// The learner has done the step on the cube in their hands.
    pub(super) fn confirm_step(&mut self, cx: &Context) {
        if let Some(stage) = self.sitting.new_stage() {
            self.sitting.introduced = Some(stage);
        } else if self.sitting.attempt.now().route.is_none() {
            self.open_lesson(self.progress.current(), cx);
        } else if !self.mend_slip(cx) {
            self.play(&self.sitting.attempt.now().rest(), cx);
        }
    }

    pub(super) fn run_own(&mut self, action: OwnAction, cx: &Context) {
        let now = self.sitting.attempt.now();
        match action {
            OwnAction::Repaint => self.paint(Some(now.cube)),
            OwnAction::Backward => self.take_back(1, cx),
            OwnAction::Forward if now.route.is_none() => {}
            OwnAction::Forward if now.slip.is_some() || self.sitting.new_stage().is_some() => {
                self.confirm_step(cx);
            }
            OwnAction::Forward => self.play(now.rest().first().copied().as_slice(), cx),
        }
    }
}
