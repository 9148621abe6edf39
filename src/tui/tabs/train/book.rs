//! The app's live copy of the drill records, kept in step with the log in the background.

use std::io;
use std::sync::{Arc, Mutex, PoisonError, mpsc};

use crate::text::counted;
use crate::train::records::{Entry, Log, Records, Update};
use crate::tui::{Context, Job, Level};

pub(super) struct Book {
    records: Records,
    log: Arc<Mutex<Log>>,
    /// What each read or save found that other instances had written.
    updates: (mpsc::Sender<Update>, mpsc::Receiver<Update>),
    /// Answers with what went wrong, if anything.
    reading: Option<Job<Option<String>>>,
}

impl Book {
    pub(super) fn new(cx: &Context) -> Self {
        Self {
            records: Records::default(),
            log: Arc::new(Mutex::new(Log::in_folder(&cx.paths.data))),
            updates: mpsc::channel(),
            reading: None,
        }
    }

    pub(super) fn records(&self) -> &Records {
        &self.records
    }

    pub(super) fn refresh(&mut self, cx: &mut Context) {
        let sync = self.syncing(Vec::new());
        self.reading = Some(cx.spawn(|worker| worker.send(sync().err().map(|e| e.to_string()))));
    }

    pub(super) fn add(&mut self, entry: Entry, cx: &mut Context) {
        self.poll(cx);
        self.records.apply(&entry);
        cx.write("your drills", self.syncing(vec![entry]));
    }

    pub(super) fn poll(&mut self, cx: &mut Context) {
        for update in self.updates.1.try_iter() {
            update.entries.iter().for_each(|entry| self.records.apply(entry));
            if update.damaged > 0 {
                let (lines, file) = (counted(update.damaged, "damaged line"), Log::FILE_NAME);
                let text = format!("Passed over {lines} in {file}; the rest is loaded.");
                cx.notify(Level::Warn, text);
            }
        }
        if let Some(cause) = self.reading.as_ref().and_then(Job::poll).flatten() {
            cx.notify(Level::Bad, format!("Could not read your drills: {cause}"));
        }
    }

    fn syncing(&self, entries: Vec<Entry>) -> impl FnOnce() -> io::Result<()> + Send + use<> {
        let (log, updates) = (Arc::clone(&self.log), self.updates.0.clone());
        move || {
            let mut log = log.lock().unwrap_or_else(PoisonError::into_inner);
            let (update, outcome) = log.sync(entries);
            // Nobody listens once the app is closing.
            updates.send(update).ok();
            outcome.map_err(|cause| io::Error::other(format!("{}: {cause}", log.path().display())))
        }
    }
}
