//! Entering the cube in the learner's hands, or correcting its picture, with the shared editor.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::Line;
use ratatui::widgets::Widget;

use super::{Learn, Page};
use crate::config::{Command, CommandSet, commands};
use crate::cube::Cube;
use crate::tui::editor::{Editor, Paint};
use crate::tui::{Context, Hint, Input};

commands! {
    pub(super) enum PaintAction in "learn-paint", "Learn: entering your cube", beside ["paint"] {
        Teach = "teach" ["enter"] "Learn on this cube",
        Close = "close" ["esc"] "Leave; what is painted stays for next time",
    }
}

pub(super) struct Painting {
    editor: Editor,
    /// The picture that is being corrected; `None` for a new cube.
    corrects: Option<Cube>,
}

impl Painting {
    pub(super) const COMMANDS: [&CommandSet; 2] = [PaintAction::SET, Paint::SET];

    fn areas(area: Rect) -> [Rect; 2] {
        Layout::vertical([Constraint::Length(1), Constraint::Fill(1)]).areas(area)
    }

    pub(super) fn draw(&self, area: Rect, buf: &mut Buffer, cx: &Context) {
        let [header, body] = Self::areas(area);
        let title = match self.corrects {
            None => "Your own cube: show me its colours, and we will solve it together.",
            Some(_) => "No problem. Paint over whatever differs, and we will carry on.",
        };
        Line::styled(title, cx.look.accent()).centered().render(header, buf);
        let onward = format!("Press {} if it is yours.", cx.keymap.label(PaintAction::Teach));
        self.editor.draw(&onward, body, buf, cx);
    }

    pub(super) fn hints(&self, cx: &Context) -> Vec<Hint> {
        let own = [cx.hint(PaintAction::Teach, "teach me"), cx.hint(PaintAction::Close, "back")];
        let moving = cx.hint_pair([Paint::PreviousFace, Paint::NextFace], "face");
        own.into_iter().chain(self.editor.hints(cx)).chain([moving]).collect()
    }
}

impl Learn {
    /// Opens the editor on a picture to correct, or blank; as it was left, if it was left.
    pub(super) fn paint(&mut self, corrects: Option<Cube>) {
        let fresh = || {
            let editor = corrects.map_or_else(|| Editor::blank(&Cube::SOLVED), Editor::of);
            Box::new(Painting { editor, corrects })
        };
        let draft = self.draft.take_if(|draft| draft.corrects == corrects);
        self.page = Page::Painting(draft.unwrap_or_else(fresh));
    }

    /// Shows a cube that would take the place of an unfinished one, to be accepted or left.
    pub(super) fn offer(&mut self, cube: Cube) {
        self.interrupt();
        self.page = Page::Painting(Box::new(Painting { editor: Editor::of(cube), corrects: None }));
    }

    pub(super) fn update_painting(&mut self, input: &Input, cx: &mut Context) {
        let Page::Painting(painting) = &mut self.page else { return };
        match cx.command::<PaintAction>(input) {
            Some(PaintAction::Teach) => {
                let Some(cube) = painting.editor.finish(cx) else { return };
                let (corrects, introduced) = (painting.corrects, self.sitting.introduced);
                self.page = Page::Cube;
                if corrects != Some(cube) {
                    self.adopt(cube);
                    self.sitting.introduced = corrects.and(introduced);
                    self.save(cx);
                }
            }
            Some(PaintAction::Close) => {
                if let Page::Painting(draft) = std::mem::replace(&mut self.page, Page::Cube) {
                    self.draft = Some(draft);
                }
            }
            None => _ = painting.editor.update(input, Painting::areas(cx.area)[1], cx),
        }
    }
}
