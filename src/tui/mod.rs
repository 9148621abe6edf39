//! The app.

mod store;
