//! Sessions and solves, the journal that keeps them, and other timers' files.

mod change;
mod event;
mod id;
mod journal;
mod limits;
mod session;
mod solve;
mod state;

pub(crate) use change::Change;
pub(crate) use event::Event;
pub(crate) use id::{SessionId, SolveId};
pub(crate) use journal::{Journal, JournalError, News};
pub(crate) use session::{Session, SessionKind};
pub(crate) use solve::{Method, Solve};
pub(crate) use state::{History, LookupError};
