//! How far every placing of the four bottom edges is from a finished cross.

use std::sync::LazyLock;

use crate::cube::{Edge, Pieces};
use crate::notation::Move;

pub(super) const EDGES: [Edge; 4] = [Edge::Dr, Edge::Df, Edge::Dl, Edge::Db];
pub(super) const FACE_TURNS: usize = 18;
/// An edge is in one of twelve slots, one of two ways round.
const PLACES: usize = 24;
const UNREACHED: u8 = u8::MAX;

/// Where each of [`EDGES`] is: twice its slot, plus its flip.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Placing(pub(super) [u8; 4]);

impl Placing {
    pub(super) fn of(pieces: &Pieces) -> Self {
        let places = pieces.inverse();
        Self(EDGES.map(|edge| place(&places, edge as usize)))
    }

    fn index(self) -> usize {
        self.0.iter().fold(0, |index, &place| index * PLACES + usize::from(place))
    }
}

fn place(inverse: &Pieces, edge: usize) -> u8 {
    inverse.edges()[edge] as u8 * 2 + inverse.flips()[edge]
}

pub(super) struct Table {
    /// Where each face turn takes an edge from each place.
    turns: Vec<[u8; PLACES]>,
    distances: Vec<u8>,
    /// The placings at each distance.
    pub(super) shells: Vec<Vec<Placing>>,
}

pub(super) static TABLE: LazyLock<Table> = LazyLock::new(Table::build);

impl Table {
    fn build() -> Self {
        let carried = |turn: Move| {
            let places = Pieces::of(&[turn.inverse()]);
            std::array::from_fn(|from| place(&places, from / 2) ^ (from % 2) as u8)
        };
        let mut table = Self {
            turns: Move::all().take(FACE_TURNS).map(carried).collect(),
            distances: vec![UNREACHED; PLACES.pow(4)],
            shells: Vec::new(),
        };
        let mut shell = vec![Placing::of(&Pieces::SOLVED)];
        table.distances[shell[0].index()] = 0;
        while !shell.is_empty() {
            let mut next = Vec::new();
            for &placing in &shell {
                for turn in 0..FACE_TURNS {
                    let turned = table.turned(placing, turn);
                    let distance = &mut table.distances[turned.index()];
                    if *distance == UNREACHED {
                        *distance = table.shells.len() as u8 + 1;
                        next.push(turned);
                    }
                }
            }
            table.shells.push(std::mem::replace(&mut shell, next));
        }
        table
    }

    /// `turn` is a face turn's [`Move::index`].
    pub(super) fn turned(&self, placing: Placing, turn: usize) -> Placing {
        let carry = &self.turns[turn];
        Placing(placing.0.map(|place| carry[usize::from(place)]))
    }

    pub(super) fn distance(&self, placing: Placing) -> usize {
        self.distances[placing.index()].into()
    }
}
