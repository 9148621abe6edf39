//! A Rubik's cube engine, solver and timer, and the terminal app built on them.

pub mod cube;
pub mod notation;
pub mod scramble;
pub mod solver;
pub mod timing;

mod cli;
mod config;
mod draw;
mod files;
#[cfg(any(test, fuzzing))]
mod fuzz;
mod history;
mod learn;
mod limits;
mod random;
mod text;
mod theme;
mod toml_file;
mod train;
mod tui;

pub use cli::run;
#[cfg(fuzzing)]
#[doc(hidden)]
pub use fuzz::check_parser;
