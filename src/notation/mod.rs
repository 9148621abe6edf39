//! Moves and sequences as text.
