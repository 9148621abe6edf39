//! Sessions and solves.
