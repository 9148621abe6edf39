//! Text formats of a cube state.
