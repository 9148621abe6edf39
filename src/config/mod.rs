//! Paths, settings, keymaps and themes.

mod paths;

pub(crate) use paths::Paths;
