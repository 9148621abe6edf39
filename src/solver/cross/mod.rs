//! Shortest crosses.
