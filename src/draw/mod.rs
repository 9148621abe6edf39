//! A cube as a grid of cells.
