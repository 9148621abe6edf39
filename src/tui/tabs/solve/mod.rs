//! The Solve tab: enter a cube, then follow its solution.

mod export;
mod playback;
mod playback_view;
mod route;
mod search;
#[cfg(test)]
mod tests;
mod typing;

use std::time::Instant;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use crate::config::{Command, CommandSet, commands};
use crate::cube::{Corner, Cube, Edge, Pieces};
use crate::random;
use crate::tui::editor::{Editor, Paint};
use crate::tui::{Context, Focus, Handoff, Hint, Input, Screen, TabId};
use export::{Export, ExportDialog};
use playback::{Play, Playback};
use route::Method;
use typing::{Type, Typed, Typing};

commands! {
    enum Solve in "solve", "Solve", beside ["paint", "playback"] {
        Go = "solve" ["enter"] "Solve the cube",
        Edit = "edit" ["esc", "e"] "Go back to the net",
        Type = "type" ["t", "/"] "Type or paste a state or a scramble",
        Random = "random" ["x"] "Take a random cube",
        Method = "method" ["m"] "Switch between the short and the beginner's solution",
        Export = "export" ["c"] "Copy or save the cube or its solution",
        ToCube = "send-to-cube" ["k"] "Send the cube to the keyboard cube",
        ToLearn = "send-to-learn" ["l"] "Send the cube to Learn",
    }
}

pub(super) const COMMANDS: &[&CommandSet] =
    &[Solve::SET, Paint::SET, Play::SET, Type::SET, Export::SET];

pub(super) fn open(_cx: &mut Context) -> Box<dyn Screen> {
    let editor = Editor::blank(&Cube::SOLVED);
    Box::new(SolveTab { editor, typing: Typing::new(), mode: Mode::Painting, playback: None })
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Mode {
    Painting,
    Typing,
    Following,
}

struct SolveTab {
    editor: Editor,
    typing: Typing,
    mode: Mode,
    /// Kept while the net is shown, so that a stray key does not lose the user's place.
    playback: Option<Playback>,
}

impl SolveTab {
    fn following(&self) -> Option<&Playback> {
        self.playback.as_ref().filter(|_| self.mode == Mode::Following)
    }

    fn method(&self) -> Method {
        self.playback.as_ref().map_or(Method::Short, Playback::method)
    }

    fn switch_to(&mut self, mode: Mode) {
        self.mode = mode;
        if let Some(playback) = self.playback.as_mut().filter(|_| mode != Mode::Following) {
            playback.rest();
        }
    }

    fn solve(&mut self, method: Method, cx: &mut Context) {
        let Some(cube) = self.editor.finish(cx) else { return };
        let playback = match self.playback.take() {
            Some(same) if same.start() == cube => same,
            _ => Playback::new(cube),
        };
        self.playback.insert(playback).follow(method, cx);
        self.mode = Mode::Following;
    }

    /// The cube in the picture, if it is a real one.
    fn shown_cube(&mut self, cx: &mut Context) -> Option<Cube> {
        self.following().map(Playback::cube).or_else(|| self.editor.finish(cx))
    }

    fn load(&mut self, cube: Cube) {
        self.editor.fill(cube.into());
        self.switch_to(Mode::Painting);
    }

    fn run(&mut self, command: Solve, cx: &mut Context) {
        match command {
            Solve::Go => self.solve(self.method(), cx),
            Solve::Edit => self.switch_to(Mode::Painting),
            Solve::Type => {
                self.typing.begin();
                self.switch_to(Mode::Typing);
            }
            Solve::Random => {
                let (corners, edges) = (&Corner::ALL, &Edge::ALL);
                self.load(
                    random::shuffled(&Pieces::SOLVED, corners, edges, &mut cx.dice()).to_cube(),
                );
            }
            Solve::Method => self.solve(self.method().other(), cx),
            Solve::Export => {
                if let Some(playback) = &mut self.playback {
                    playback.pause();
                }
                if let Some(cube) = self.shown_cube(cx) {
                    cx.open(ExportDialog::new(
                        cube,
                        self.following().map(Playback::solutions).unwrap_or_default(),
                    ));
                }
            }
            Solve::ToCube | Solve::ToLearn => {
                let tab = if command == Solve::ToCube { TabId::Cube } else { TabId::Learn };
                if let Some(cube) = self.shown_cube(cx) {
                    cx.send(tab, Handoff::Cube(cube));
                }
            }
        }
    }

    fn update_typing(&mut self, input: &Input, cx: &mut Context) {
        match self.typing.update(input, cx) {
            Typed::Still => {}
            Typed::Left => self.mode = Mode::Painting,
            Typed::Entered(text) => {
                if self.editor.fill_from_text(&text, cx) {
                    self.typing.finish();
                    self.mode = Mode::Painting;
                    if self.editor.validate().is_ok() {
                        self.solve(self.method(), cx);
                    }
                }
            }
        }
    }
}

impl Screen for SolveTab {
    fn update(&mut self, input: &Input, cx: &mut Context) {
        let playback = self.playback.as_mut();
        match (input, self.mode, playback) {
            (Input::Tick, _, Some(playback)) => playback.tick(cx),
            (_, Mode::Typing, _) => self.update_typing(input, cx),
            (_, Mode::Following, Some(playback)) if playback.is_asking() => {
                playback.update(input, cx);
            }
            (Input::Paste(text), ..) => {
                if self.editor.fill_from_text(text, cx) {
                    self.switch_to(Mode::Painting);
                }
            }
            (_, mode, playback) => match (cx.command::<Solve>(input), playback) {
                (Some(command), _) => self.run(command, cx),
                (None, Some(playback)) if mode == Mode::Following => playback.update(input, cx),
                (None, _) => _ = self.editor.update(input, cx.area, cx),
            },
        }
    }

    fn draw(&self, area: Rect, buf: &mut Buffer, cx: &Context) {
        match self.following() {
            Some(playback) => playback_view::draw(playback, area, buf, cx),
            None if self.mode == Mode::Typing => self.typing.draw(area, buf, cx),
            None => {
                let onward = format!("Press {} to solve it.", cx.keymap.label(Solve::Go));
                self.editor.draw(&onward, area, buf, cx);
            }
        }
    }

    fn hints(&self, cx: &Context) -> Vec<Hint> {
        let hint = |(command, label)| cx.hint(command, label);
        let sharing = [
            (Solve::Export, "copy/save"),
            (Solve::ToLearn, "to Learn"),
            (Solve::ToCube, "to Cube"),
        ];
        let entering = [(Solve::Type, "type"), (Solve::Random, "random")].map(hint);
        match self.following() {
            Some(playback) if playback.is_asking() => playback.hints(cx),
            Some(playback) => {
                let mut hints = playback.hints(cx);
                hints.splice(2..2, [(Solve::Method, "method"), (Solve::Edit, "edit")].map(hint));
                [hints, sharing.map(hint).into(), entering.into()].concat()
            }
            None if self.mode == Mode::Typing => self.typing.hints(cx),
            None => {
                let is_real = self.editor.validate().is_ok();
                let (go, mut hints) = (hint((Solve::Go, "solve")), self.editor.hints(cx));
                hints.extend(entering);
                if is_real {
                    hints.insert(0, go);
                    hints.extend(sharing.map(hint));
                } else {
                    hints.extend([Hint::new("Arrows", "move"), go]);
                }
                hints
            }
        }
    }

    fn commands(&self, _cx: &Context) -> Vec<&'static CommandSet> {
        match self.mode {
            Mode::Painting => vec![Solve::SET, Paint::SET],
            Mode::Typing => vec![Type::SET],
            Mode::Following => vec![Play::SET, Solve::SET],
        }
    }

    fn focus(&self, _cx: &Context) -> Focus {
        let is_text =
            self.mode == Mode::Typing || self.following().is_some_and(Playback::is_asking);
        if is_text { Focus::Text } else { Focus::Normal }
    }

    fn next_tick(&self, cx: &Context) -> Option<Instant> {
        self.following()?.next_tick(cx)
    }

    fn shown(&mut self, cx: &mut Context) {
        // The search may have been stopped before its first answer.
        if let Some(playback) = self.playback.as_mut().filter(|_| self.mode == Mode::Following) {
            playback.follow(playback.method(), cx);
        }
    }

    fn hidden(&mut self) {
        if let Some(playback) = &mut self.playback {
            playback.rest();
        }
    }

    fn receive(&mut self, handoff: Handoff, _cx: &mut Context) {
        if let Handoff::Cube(cube) = handoff {
            self.load(cube);
        } else if let Handoff::Scramble(moves) = handoff {
            self.load(Cube::SOLVED.after(&moves));
        }
    }
}
