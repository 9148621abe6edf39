//! Kociemba's two-phase search. `docs/solver.md` explains the design.
//!
//! Phase 1 brings a cube into the group ⟨U, D, R2, L2, F2, B2⟩, and phase 2 solves it there.

mod cache;
mod coordinates;
mod cubies;
mod memory;
mod phase1;
mod phase1_table;
mod phase2;
mod phase2_table;
mod quartet;
mod referee;
mod search;
mod symmetry;
mod tables;
mod turn;
mod view;

pub(super) use referee::Goal;
pub(super) use search::search;
pub(super) use tables::{prepare, take_notice};
