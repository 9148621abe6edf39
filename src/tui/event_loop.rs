//! Reads messages, updates the app, carries out its effects and draws.

use std::io::{self, IsTerminal};
use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::{Duration, Instant, SystemTime};

use anyhow::{Context as _, bail};

use super::app::{App, Options, Preferences};
use super::context::{Effect, Task};
use super::scrambles::Scrambles;
use super::terminal::{self, Event, Message, Terminal};
use super::{Focus, Input, Level};
use crate::config::Paths;
use crate::scramble::Scrambler;
use crate::solver::Solver;

/// Under a flood of input, a frame is still drawn this often.
const LONGEST_DRAIN: Duration = Duration::from_millis(50);

/// Runs the app until it is quit. An error is for printing once the terminal is restored.
pub(crate) fn run(options: Options) -> anyhow::Result<()> {
    let (sender, messages) = mpsc::channel::<Message>();
    let waker = sender.clone();
    let wake: super::job::Waker =
        Arc::new(move || drop(waker.send(Event::Input(Input::Tick).into())));
    let has_terminal = io::stdin().is_terminal() && io::stdout().is_terminal();
    let mut preferences = Preferences::load(&options, Paths::from_environment())?;
    if !has_terminal {
        bail!(
            "the app needs a terminal (over SSH, use `ssh -t`); see `cubeterm --help` for commands that do not"
        );
    }
    let solver = Solver::with_cache(Paths::from_environment().cache);
    let mut scrambler = Scrambler::new(solver.clone());
    let (scrambles, supply) = Scrambles::supplied_by(move || scrambler.scramble(), wake.clone());
    thread::Builder::new().name("scrambles".into()).spawn(supply)?;
    let store = preferences.open_store(&options, &wake)?;
    let mut app = App::start(preferences, solver, scrambles, store, wake);

    let (writes, queue) = mpsc::channel::<Task>();
    let failures = sender.clone();
    let writer = thread::Builder::new().spawn(move || {
        queue.into_iter().for_each(|write| perform(write, &failures));
    })?;
    // Even after a panic, what is waiting to be saved is saved.
    let outcome =
        panic::catch_unwind(AssertUnwindSafe(|| drive(&mut app, &sender, &messages, &writes)));
    drop(writes);
    let saved = app.finish();
    let _ = writer.join();
    saved?;
    match outcome {
        Ok(outcome) => outcome.context("the terminal failed"),
        Err(_) => bail!("cubeterm crashed; every finished solve is saved"),
    }
}

fn perform(task: Task, failures: &Sender<Message>) {
    if let Err(failure) = task() {
        let _ = failures.send(Event::Failure(failure).into());
    }
}

fn drive(
    app: &mut App,
    sender: &Sender<Message>,
    messages: &Receiver<Message>,
    writes: &Sender<Task>,
) -> io::Result<()> {
    let on_panic = sender.clone();
    terminal::catch_signals(sender)?;
    let terminal = Terminal::open(move || drop(on_panic.send(Event::Quit.into())))?;
    terminal::listen(sender)?;
    let mut session = Session { app, terminal, sender, writes, running: true };
    session.app.resize(Terminal::area());
    session.carry_out_effects();

    while session.running {
        if session.draw().is_err() {
            // The connection is gone, but keys that were already read may finish a solve.
            session.running = false;
        }
        let due = session.app.next_tick();
        let first = match due {
            _ if !session.running => messages.try_recv().ok(),
            Some(due) => messages.recv_timeout(due.saturating_duration_since(Instant::now())).ok(),
            None => messages.recv().ok(),
        };
        let draw_by = Instant::now() + LONGEST_DRAIN;
        let mut drained = true;
        for message in first.into_iter().chain(messages.try_iter()) {
            session.handle(message);
            if session.running && Instant::now() > draw_by {
                drained = false;
                break;
            }
        }
        // A deadline is judged only after the keys that came before it.
        if drained
            && session.app.next_tick().into_iter().chain(due).any(|due| due <= Instant::now())
        {
            session.handle(Event::Input(Input::Tick).into());
        }
    }
    Ok(())
}

struct Session<'a> {
    app: &'a mut App,
    terminal: Terminal,
    sender: &'a Sender<Message>,
    writes: &'a Sender<Task>,
    running: bool,
}

impl Session<'_> {
    fn draw(&mut self) -> io::Result<()> {
        self.terminal.set_modes(self.app.cx.settings.mouse, self.app.focus() == Focus::Text)?;
        self.terminal.show(self.app.frame_at(Instant::now()))
    }

    fn handle(&mut self, Message { event, at }: Message) {
        self.app.set_time(at, SystemTime::now() - at.elapsed());
        match event {
            Event::Input(input) => self.app.update(&input),
            Event::Failure(text) => self.app.notify(Level::Bad, text),
            Event::Redraw => self.carry_out(Effect::Redraw),
            Event::Suspend => self.carry_out(Effect::Suspend),
            Event::Quit => self.carry_out(Effect::Quit),
        }
        self.carry_out_effects();
    }

    fn carry_out_effects(&mut self) {
        for effect in self.app.take_effects() {
            self.carry_out(effect);
        }
    }

    fn carry_out(&mut self, effect: Effect) {
        if let Err(error) = self.try_effect(effect) {
            self.app.notify(Level::Bad, error.to_string());
        }
    }

    fn try_effect(&mut self, effect: Effect) -> io::Result<()> {
        match effect {
            Effect::Spawn(work) => {
                let failures = self.sender.clone();
                thread::Builder::new().spawn(move || perform(work, &failures))?;
            }
            Effect::Write(write) => drop(self.writes.send(write)),
            Effect::Copy(text) => self.terminal.copy(&text)?,
            Effect::Bell => self.terminal.ring()?,
            Effect::Redraw => {
                self.terminal.forget_screen();
                self.app.resize(Terminal::area());
            }
            Effect::Suspend => {
                if !self.terminal.suspend()? {
                    self.app.notify(Level::Warn, "There is no shell here to suspend to.".into());
                }
                self.app.resize(Terminal::area());
            }
            Effect::Quit => self.running = false,
        }
        Ok(())
    }
}
