//! The Learn tab: the course, its coach, and the same coach for the cube in the learner's hands.

mod coach;
mod coaching;
mod commands;
mod contents;
mod demo;
mod markup;
mod navigation;
mod painting;
mod pictures;
mod saver;
mod sitting;
mod summary;
#[cfg(test)]
mod tests;
mod view;

use std::time::Instant;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use self::commands::{Action, OwnAction};
use self::contents::Contents;
use self::demo::Demo;
use self::painting::{PaintAction, Painting};
use self::saver::Saver;
use self::sitting::{Sitting, Subject};
use crate::config::{Command, CommandSet, Keymap};
use crate::cube::Cube;
use crate::learn::{Attempt, Goal, Moment, Obstacle, Progress};
use crate::tui::editor::Paint;
use crate::tui::widgets::cube_view::CubeView;
use crate::tui::{Context, Handoff, Hint, Input, Level, Screen, TabId};

pub(super) const COMMANDS: &[&CommandSet] =
    &[Action::SET, OwnAction::SET, PaintAction::SET, Paint::SET];

pub(super) fn open(cx: &mut Context) -> Box<dyn Screen> {
    let (saver, progress, trouble) = Saver::open(cx);
    let mut learn = Learn {
        sitting: Sitting::new(Subject::Lesson(0), Attempt::new(Goal::None, Cube::SOLVED)),
        page: Page::Cube,
        note: None,
        demo: None,
        draft: None,
        cube_view: CubeView::default(),
        progress,
        saver,
        trouble,
    };
    learn.resume(cx);
    Box::new(learn)
}

struct Learn {
    sitting: Sitting,
    page: Page,
    note: Option<Note>,
    demo: Option<Demo>,
    /// A painting that was left unfinished.
    draft: Option<Box<Painting>>,
    cube_view: CubeView,
    progress: Progress,
    saver: Saver,
    /// Why progress could not be read, to say whenever the tab is shown.
    trouble: Option<String>,
}

enum Page {
    Cube,
    Contents(Contents),
    Summary,
    Painting(Box<Painting>),
}

/// An answer to the last key, which stays until the next.
#[derive(Clone, Debug, PartialEq)]
enum Note {
    WelcomeBack,
    Closed(Obstacle),
    ConfirmSkip,
    ConfirmHelp,
}

impl Learn {
    /// The cube on screen, which during a demonstration is a copy.
    fn moment(&self) -> &Moment {
        self.demo.as_ref().map_or(self.sitting.attempt.now(), |demo| &demo.moment)
    }

    fn update_cube_page(&mut self, input: &Input, cx: &mut Context) {
        let is_own = self.sitting.subject == Subject::OwnCube;
        if let Some(action) = cx.command::<OwnAction>(input).filter(|_| is_own) {
            self.interrupt();
            self.run_own(action, cx);
        } else if let Some(action) = cx.command::<Action>(input) {
            self.run(action, cx);
        } else if let Some(moves) =
            cx.moves(input).filter(|_| !(is_own && self.sitting.attempt.is_passed()))
        {
            self.interrupt();
            self.play(&moves, cx);
        } else {
            return;
        }
        self.save(cx);
    }

    /// Ends a demonstration, and returns the note that was up.
    fn interrupt(&mut self) -> Option<Note> {
        if self.demo.take().is_some() {
            self.cube_view.settle();
        }
        self.note.take()
    }

    fn run(&mut self, action: Action, cx: &mut Context) {
        if action == Action::View {
            return cx.settings.learn_net ^= true;
        }
        let was_watching = self.demo.is_some();
        let note = self.interrupt();
        let cube = self.sitting.attempt.now().cube;
        match action {
            Action::View => {}
            Action::Continue
            | Action::Hint
            | Action::Demonstrate
            | Action::Leave
            | Action::Undo
                if was_watching => {}
            Action::Continue => self.go_on(cx),
            Action::Hint | Action::Demonstrate => self.help(action, note, cx),
            Action::Undo => self.undo(cx),
            Action::Reset => {
                self.sitting.attempt.back_to_checkpoint();
                self.cube_view.settle();
            }
            Action::NewCube => self.new_cube(cx),
            Action::Back => self.go_back(cx),
            Action::Skip => self.skip(note, cx),
            Action::Contents => self.page = Page::Contents(Contents::at(self.progress.current())),
            Action::Summary => self.page = Page::Summary,
            Action::Review => self.review_after(None, cx),
            Action::OwnCube if self.sitting.subject == Subject::OwnCube => self.paint(None),
            Action::OwnCube => self.open_own_cube(),
            Action::Leave if self.sitting.lesson().is_some() => {}
            Action::Leave => self.open_lesson(self.progress.current(), cx),
            Action::LetterKeys => self.swap_keymap(cx),
            Action::SendToCube => cx.send(TabId::Cube, Handoff::Cube(cube)),
            Action::SendToSolve => cx.send(TabId::Solve, Handoff::Cube(cube)),
        }
    }

    fn swap_keymap(&mut self, cx: &mut Context) {
        if cx.settings.keymap == Keymap::LETTERS {
            cx.settings.keymap =
                self.progress.other_keymap.clone().unwrap_or(Keymap::DEFAULT.into());
            cx.notify(Level::Info, format!("The keys are now the {} layout.", cx.settings.keymap));
        } else {
            self.progress.other_keymap =
                Some(std::mem::replace(&mut cx.settings.keymap, Keymap::LETTERS.into()));
            cx.notify(
                Level::Good,
                "Letter keys are on: type a move's letter, with Shift to reverse.",
            );
        }
    }

    /// Contents and the summary close on their own key too, and pass other commands through.
    fn update_reference_page(&mut self, input: &Input, cx: &mut Context) {
        let mut chosen = None;
        if let Page::Contents(contents) = &mut self.page {
            let is_page_key = matches!(cx.command(input), Some(Action::Contents | Action::Summary));
            if !is_page_key && contents.update(input) {
                return;
            }
            chosen = Some(contents.chosen());
        }
        let Some(action) = cx.command::<Action>(input) else { return };
        let is_shortcut =
            matches!(action, Action::Summary | Action::Contents | Action::Review | Action::OwnCube);
        if !is_shortcut && !matches!(action, Action::Continue | Action::Leave) {
            return;
        }
        self.page = Page::Cube;
        match (action, chosen) {
            (Action::Continue, Some(index)) => self.jump_to(index, cx),
            (Action::Summary, None) | (Action::Contents, Some(_)) => {}
            _ if is_shortcut => self.run(action, cx),
            _ => {}
        }
        self.save(cx);
    }
}

impl Screen for Learn {
    fn update(&mut self, input: &Input, cx: &mut Context) {
        match (input, &self.page) {
            (Input::Tick, _) => self.advance_demo(cx),
            (_, Page::Cube) => self.update_cube_page(input, cx),
            (_, Page::Contents(_) | Page::Summary) => self.update_reference_page(input, cx),
            (_, Page::Painting(_)) => self.update_painting(input, cx),
        }
        self.cube_view.show_in_3d(self.demo.is_some());
    }

    fn draw(&self, area: Rect, buf: &mut Buffer, cx: &Context) {
        match &self.page {
            Page::Cube => view::draw(self, area, buf, cx),
            Page::Contents(contents) => contents.draw(&self.progress, area, buf, cx),
            Page::Summary => summary::draw(area, buf, cx),
            Page::Painting(painting) => painting.draw(area, buf, cx),
        }
    }

    fn hints(&self, cx: &Context) -> Vec<Hint> {
        match &self.page {
            Page::Cube => view::hints(self, cx),
            Page::Contents(_) => vec![
                Hint::new("↑↓", "choose"),
                cx.hint(Action::Continue, "open"),
                cx.hint(Action::Leave, "close"),
                cx.hint(Action::Review, "review"),
                cx.hint(Action::Summary, "algorithms"),
            ],
            Page::Summary => vec![cx.hint(Action::Leave, "close")],
            Page::Painting(painting) => painting.hints(cx),
        }
    }

    fn commands(&self, _cx: &Context) -> Vec<&'static CommandSet> {
        match (&self.page, self.sitting.subject) {
            (Page::Painting(_), _) => Painting::COMMANDS.into(),
            (Page::Cube, Subject::OwnCube) => vec![Action::SET, OwnAction::SET],
            _ => vec![Action::SET],
        }
    }

    fn next_tick(&self, cx: &Context) -> Option<Instant> {
        self.demo.iter().map(|demo| demo.due).chain(self.cube_view.next_tick(cx)).min()
    }

    fn shown(&mut self, cx: &mut Context) {
        if let Some(trouble) = &self.trouble {
            cx.notify(Level::Bad, trouble);
        }
    }

    fn receive(&mut self, handoff: Handoff, cx: &mut Context) {
        let Handoff::Cube(cube) = handoff else { return };
        if self.unfinished_own_cube().is_some() {
            self.offer(cube);
        } else {
            self.adopt(cube);
            self.save(cx);
        }
    }
}
