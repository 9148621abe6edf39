//! The commands that work on every screen.

use super::App;
use crate::config::{GLOBAL, commands};
use crate::tui::context::Effect;
use crate::tui::help::Help;
use crate::tui::palette::Palette;
use crate::tui::sessions::{Export, Import, Manager};
use crate::tui::theme_picker::ThemePicker;
use crate::tui::{Focus, Level, TabId};

commands! {
    pub(in crate::tui) enum Global in GLOBAL, "Everywhere", beside [] {
        NextTab = "next-tab" ["tab"] "Next tab",
        PreviousTab = "previous-tab" ["shift+tab"] "Previous tab",
        Cube = "tab-cube" ["f1"] "Go to Cube",
        Timer = "tab-timer" ["f2"] "Go to Timer",
        Learn = "tab-learn" ["f3"] "Go to Learn",
        Solve = "tab-solve" ["f4"] "Go to Solve",
        Train = "tab-train" ["f5"] "Go to Train",
        Help = "help" ["?"] "Help for this tab",
        Palette = "palette" [":", "ctrl+p"] "Search all commands and settings",
        View = "view" ["f6"] "Isometric or 3D view",
        Ascii = "ascii" ["f7"] "Draw with ASCII only, or not",
        HiddenFaces = "hidden-faces" ["f8"] "Show or hide the three hidden faces",
        OrbitLeft = "orbit-left" ["shift+left"] "Swing the 3D view left",
        OrbitRight = "orbit-right" ["shift+right"] "Swing the 3D view right",
        OrbitUp = "orbit-up" ["shift+up"] "Swing the 3D view up",
        OrbitDown = "orbit-down" ["shift+down"] "Swing the 3D view down",
        OrbitReset = "orbit-reset" ["f9"] "Reset the 3D view",
        Themes = "themes" [] "Pick a theme",
        Sessions = "sessions" [] "Manage sessions",
        Import = "import" [] "Import solves from another timer",
        Export = "export" [] "Export solves",
        Redraw = "redraw" ["ctrl+l"] "Redraw the screen",
        Suspend = "suspend" ["ctrl+z"] "Suspend",
        Quit = "quit" ["ctrl+q", "ctrl+c"] "Quit, with nothing lost",
    }
}

impl Global {
    pub(super) fn is_live(self, focus: Focus) -> bool {
        use Global::*;
        let only_looks = matches!(
            self,
            View | Ascii
                | HiddenFaces
                | OrbitLeft
                | OrbitRight
                | OrbitUp
                | OrbitDown
                | OrbitReset
                | Redraw
        );
        match focus {
            Focus::Normal | Focus::Text => true,
            Focus::Clock => self == Quit || only_looks,
            Focus::EveryKey => self == Quit,
        }
    }
}

/// How many cells of dragging one press of an arrow is worth.
const ORBIT_STEP: (i32, i32) = (4, 2);

impl App {
    pub(super) fn run_global(&mut self, command: Global) {
        let cx = &mut self.cx;
        match command {
            Global::NextTab => cx.show(self.current.next()),
            Global::PreviousTab => cx.show(self.current.previous()),
            Global::Cube => cx.show(TabId::Cube),
            Global::Timer => cx.show(TabId::Timer),
            Global::Learn => cx.show(TabId::Learn),
            Global::Solve => cx.show(TabId::Solve),
            Global::Train => cx.show(TabId::Train),
            Global::Help | Global::Palette => {
                let was_open = self.aid == Some(command);
                if self.aid.take().is_some() {
                    self.overlays.pop();
                }
                let live = self.front().commands(&self.cx);
                match command {
                    _ if was_open => return,
                    Global::Help => self.overlays.push(Box::new(Help::new(self.current, live))),
                    _ => self.overlays.push(Box::new(Palette::new(&live))),
                }
                self.aid = Some(command);
            }
            Global::View if !cx.look.has_pixels() => {
                cx.notify(Level::Info, "The 3D view needs colour, and more than ASCII.");
            }
            Global::View => cx.settings.orbit ^= true,
            Global::Ascii => cx.settings.ascii ^= true,
            Global::HiddenFaces => cx.settings.hidden_faces ^= true,
            Global::OrbitLeft => self.orbit(-ORBIT_STEP.0, 0),
            Global::OrbitRight => self.orbit(ORBIT_STEP.0, 0),
            Global::OrbitUp => self.orbit(0, -ORBIT_STEP.1),
            Global::OrbitDown => self.orbit(0, ORBIT_STEP.1),
            Global::OrbitReset => cx.camera = Default::default(),
            Global::Themes => cx.open(ThemePicker::new(cx)),
            Global::Sessions => Manager::open(self.current.session_kind(), cx),
            Global::Import => Import::open(cx),
            Global::Export => {
                cx.store.wait_until_loaded();
                Export::open(cx.store.current(self.current.session_kind()).id, cx);
            }
            Global::Redraw => cx.effects.push(Effect::Redraw),
            Global::Suspend => cx.effects.push(Effect::Suspend),
            Global::Quit => cx.effects.push(Effect::Quit),
        }
    }

    fn orbit(&mut self, columns: i32, rows: i32) {
        if self.cx.settings.orbit {
            self.cx.camera.drag(columns, rows);
        } else {
            let key = self.cx.keymap.label(Global::View);
            self.cx.notify(Level::Info, format!("The camera moves in the 3D view: press {key}."));
        }
    }
}
