//! One cube seen six ways: with each axis upright, and each of those inverted.

use super::cubies::Cubies;
use super::symmetry::Symmetry;
use super::turn::{Turn, Turns};
use crate::cube::Pieces;
use crate::notation::Alg;

pub(super) struct View {
    pub(super) cube: Cubies,
    /// The turns that no symmetry of this cube makes the same as an earlier turn.
    pub(super) distinct_turns: Turns,
    pub(super) is_inverse: bool,
    tilt: usize,
}

impl View {
    /// Views that are images of earlier ones are left out. The inverted ones come last.
    pub(super) fn all(pieces: &Pieces) -> Vec<Self> {
        let cube = Cubies::from(pieces);
        let mut views: Vec<Self> = Vec::with_capacity(6);
        for (is_inverse, cube) in [(false, cube), (true, cube.inverse())] {
            for (tilt, symmetry) in Symmetry::tilts().iter().enumerate() {
                let cube = symmetry.cube(&cube);
                let (mut distinct_turns, mut is_new) = (Turns::ALL, true);
                for symmetry in Symmetry::upright() {
                    let image = symmetry.cube(&cube);
                    is_new &= views.iter().all(|view| view.cube != image);
                    if image == cube {
                        distinct_turns =
                            distinct_turns.filter(|&t| t <= symmetry.turn(t)).collect();
                    }
                }
                if is_new {
                    views.push(Self { cube, distinct_turns, is_inverse, tilt });
                }
            }
        }
        views
    }

    /// The moves that solve the real cube, given turns that solve this view of it.
    pub(super) fn solution(&self, turns: &[Turn]) -> Alg {
        let back = &Symmetry::tilts()[(3 - self.tilt) % 3];
        let moves: Alg = turns.iter().map(|&turn| back.turn(turn).to_move()).collect();
        if self.is_inverse { moves.inverse().simplified() } else { moves.simplified() }
    }
}
