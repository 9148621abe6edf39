//! Work done on several threads and handed over in its first order.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, mpsc};
use std::thread;

use anyhow::{Context, anyhow};

/// Results that wait for their turn, and what they are then folded into.
struct Line<R, S, F> {
    early: BTreeMap<usize, anyhow::Result<R>>,
    next: usize,
    /// `None` once something has failed.
    total: Option<S>,
    hand_over: F,
}

impl<R, S, F: FnMut(&mut S, R) -> anyhow::Result<()>> Line<R, S, F> {
    /// Tells whether to go on.
    fn join(&mut self, index: usize, result: anyhow::Result<R>) -> anyhow::Result<bool> {
        let Some(mut total) = self.total.take() else { return Ok(false) };
        self.early.insert(index, result);
        while let Some(result) = self.early.remove(&self.next) {
            (self.hand_over)(&mut total, result?)?;
            self.next += 1;
        }
        self.total = Some(total);
        Ok(true)
    }
}

/// Each result is handed over as soon as all before it have been. The first failure returns at
/// once, even while a thread is still waiting for input.
pub(super) fn in_order<T, R: Send + 'static, S: Send + 'static>(
    items: impl Iterator<Item = anyhow::Result<T>> + Send + 'static,
    threads: usize,
    work: impl Fn(usize, T) -> R + Send + Sync + 'static,
    total: S,
    hand_over: impl FnMut(&mut S, R) -> anyhow::Result<()> + Send + 'static,
) -> anyhow::Result<S> {
    const CRASHED: &str = "a solving thread crashed";
    let line = Line { early: BTreeMap::new(), next: 0, total: Some(total), hand_over };
    let shared = Arc::new((Mutex::new(items.enumerate().fuse()), work, Mutex::new(line)));
    let (endings, ended) = mpsc::channel();
    let mut running = 0;
    for _ in 0..threads {
        let (shared, endings) = (Arc::clone(&shared), endings.clone());
        let run = move || -> anyhow::Result<()> {
            let (items, work, line) = &*shared;
            let take = || items.lock().ok()?.next();
            while let Some((index, item)) = take() {
                let result = item.map(|item| work(index, item));
                if !line.lock().map_err(|_| anyhow!(CRASHED))?.join(index, result)? {
                    break;
                }
            }
            Ok(())
        };
        match thread::Builder::new().spawn(move || drop(endings.send(run()))) {
            Ok(_) => running += 1,
            Err(error) if running == 0 => return Err(error).context("cannot start a thread"),
            Err(_) => break,
        }
    }
    drop(endings);
    for _ in 0..running {
        ended.recv().context(CRASHED)??;
    }
    shared.2.lock().ok().and_then(|mut line| line.total.take()).context(CRASHED)
}
