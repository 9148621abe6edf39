//! A cube as corners and edges, relative to its centres as held.

use super::painted::identify;
use super::{Corner, Cube, Edge, Slot, Unsolvable};
use crate::notation::Move;

/// Which piece is in each slot and how it is turned. It is always solvable.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Pieces {
    corners: [Corner; 8],
    twists: [u8; 8],
    edges: [Edge; 12],
    flips: [u8; 12],
}

impl Pieces {
    pub(crate) const SOLVED: Self =
        Self { corners: Corner::ALL, twists: [0; 8], edges: Edge::ALL, flips: [0; 12] };

    /// Each array is indexed by slot. A twist counts clockwise thirds.
    pub(crate) fn new(
        corners: [Corner; 8],
        twists: [u8; 8],
        edges: [Edge; 12],
        flips: [u8; 12],
    ) -> Result<Self, Unsolvable> {
        let (twists, flips) = (twists.map(|twist| twist % 3), flips.map(|flip| flip % 2));
        if !Corner::ALL.iter().all(|piece| corners.contains(piece))
            || !Edge::ALL.iter().all(|piece| edges.contains(piece))
        {
            Err(Unsolvable::MissingPiece)
        } else if twists.iter().sum::<u8>() % 3 != 0 {
            Err(Unsolvable::Twist)
        } else if flips.iter().sum::<u8>() % 2 != 0 {
            Err(Unsolvable::Flip)
        } else if Self::is_odd(&corners) != Self::is_odd(&edges) {
            Err(Unsolvable::Parity)
        } else {
            Ok(Self { corners, twists, edges, flips })
        }
    }

    /// Whether it takes an odd number of swaps to sort these pieces.
    pub(crate) fn is_odd<T: Ord>(pieces: &[T]) -> bool {
        let smaller_later =
            |(at, piece)| pieces[at..].iter().filter(|&other| other < piece).count();
        pieces.iter().enumerate().map(smaller_later).sum::<usize>() % 2 == 1
    }

    pub(crate) fn corners(&self) -> [Corner; 8] {
        self.corners
    }

    pub(crate) fn twists(&self) -> [u8; 8] {
        self.twists
    }

    pub(crate) fn edges(&self) -> [Edge; 12] {
        self.edges
    }

    pub(crate) fn flips(&self) -> [u8; 12] {
        self.flips
    }

    /// The cube in this state with white up and green in front.
    pub(crate) fn to_cube(self) -> Cube {
        self.with_centres_of(&Cube::SOLVED)
    }

    /// The cube in this state with the same centres as another.
    pub(crate) fn with_centres_of(self, model: &Cube) -> Cube {
        fn fill<const N: usize, S: Slot<N>>(cube: &mut Cube, pieces: &[S], turns: &[u8]) {
            for ((slot, piece), &turned) in S::EVERY.iter().zip(pieces).zip(turns) {
                for (place, face) in piece.faces().into_iter().enumerate() {
                    let sticker = slot.stickers()[(place + usize::from(turned)) % N];
                    cube.0[sticker.index()] = cube.centre(face);
                }
            }
        }
        let mut cube = *model;
        fill(&mut cube, &self.corners, &self.twists);
        fill(&mut cube, &self.edges, &self.flips);
        cube
    }

    /// What these moves do to a solved cube.
    pub(crate) fn of(moves: &[Move]) -> Self {
        Cube::SOLVED.after(moves).pieces()
    }

    /// The state reached by doing to this one what `next` does to a solved cube.
    pub(crate) fn then(&self, next: &Self) -> Self {
        use std::array::from_fn;
        Self {
            corners: next.corners.map(|from| self.corners[from as usize]),
            twists: from_fn(|at| (self.twists[next.corners[at] as usize] + next.twists[at]) % 3),
            edges: next.edges.map(|from| self.edges[from as usize]),
            flips: from_fn(|at| self.flips[next.edges[at] as usize] ^ next.flips[at]),
        }
    }

    pub(crate) fn inverse(&self) -> Self {
        let mut inverse = Self::SOLVED;
        for (slot, piece) in Corner::ALL.into_iter().zip(self.corners) {
            inverse.corners[piece as usize] = slot;
            inverse.twists[piece as usize] = (3 - self.twists[slot as usize]) % 3;
        }
        for (slot, piece) in Edge::ALL.into_iter().zip(self.edges) {
            inverse.edges[piece as usize] = slot;
            inverse.flips[piece as usize] = self.flips[slot as usize];
        }
        inverse
    }
}

impl Cube {
    pub(crate) fn pieces(&self) -> Pieces {
        // A `Cube` holds only real pieces.
        let corners = Corner::ALL.map(|slot| identify(self, slot).unwrap_or((slot, 0)));
        let edges = Edge::ALL.map(|slot| identify(self, slot).unwrap_or((slot, 0)));
        Pieces {
            corners: corners.map(|(piece, _)| piece),
            twists: corners.map(|(_, twist)| twist),
            edges: edges.map(|(piece, _)| piece),
            flips: edges.map(|(_, flip)| flip),
        }
    }
}
