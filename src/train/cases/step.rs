//! The steps that have named cases: what each needs, looks at and achieves.

use std::sync::LazyLock;

use rand::Rng;

use crate::cube::{Colour, Corner, Cube, Edge, Face, Pieces, stages};
use crate::notation::{Alg, Layer, Move};
use crate::random;

const TOP_CORNERS: [Corner; 4] = [Corner::Urf, Corner::Ufl, Corner::Ulb, Corner::Ubr];
const TOP_EDGES: [Edge; 4] = [Edge::Ur, Edge::Uf, Edge::Ul, Edge::Ub];
const LAST_PAIR: (Corner, Edge) = (Corner::Dfr, Edge::Fr);

/// What a step sees of a state. It is the same for all states of one case.
pub(super) type Pattern = [[u8; 4]; 2];

/// A step of a solve that is done with one algorithm.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Step {
    F2l,
    /// The first look of two-look OLL.
    OrientEdges,
    Oll,
    /// The first look of two-look PLL.
    PermuteCorners,
    Pll,
}

/// The top layer turned by none to three quarters.
pub(super) fn top_turns() -> &'static [Pieces; 4] {
    static TURNS: LazyLock<[Pieces; 4]> =
        LazyLock::new(|| [0, 1, 2, 3].map(|n| Pieces::of(Move::new(Layer::U, n).as_slice())));
    &TURNS
}

impl Step {
    pub(crate) const ALL: [Self; 5] =
        [Self::F2l, Self::OrientEdges, Self::Oll, Self::PermuteCorners, Self::Pll];

    pub(super) fn id(self) -> &'static str {
        ["f2l", "eo", "oll", "cp", "pll"][self as usize]
    }

    pub(crate) fn title(self) -> &'static str {
        ["F2L", "Edges", "OLL", "Corners", "PLL"][self as usize]
    }

    pub(super) fn table(self) -> &'static str {
        match self {
            Self::F2l => include_str!("f2l.tsv"),
            Self::OrientEdges => include_str!("eo.tsv"),
            Self::Oll => include_str!("oll.tsv"),
            Self::PermuteCorners => include_str!("cp.tsv"),
            Self::Pll => include_str!("pll.tsv"),
        }
    }

    /// What must be done before it, in words.
    pub(super) fn needs(self) -> &'static str {
        match self {
            Self::F2l => "the cross or another pair",
            Self::OrientEdges | Self::Oll => "the first two layers",
            Self::PermuteCorners | Self::Pll => "the first two layers or the top face",
        }
    }

    /// Whether all that comes before it is done, with the cross at the bottom.
    pub(super) fn is_ready(self, cube: &Cube) -> bool {
        match self {
            Self::F2l => {
                let mut others = stages::pairs(Face::D).filter(|&pair| pair != LAST_PAIR);
                stages::cross_done(cube, Face::D) && others.all(|p| stages::pair_done(cube, p))
            }
            Self::OrientEdges | Self::Oll => stages::f2l_done(cube, Face::D),
            Self::PermuteCorners | Self::Pll => stages::oll_done(cube, Face::D),
        }
    }

    /// Whether it and all before it are done, in any hold.
    pub(crate) fn is_done(self, cube: &Cube, bottom: Colour) -> bool {
        let cube = cube.with_bottom(bottom);
        match self {
            Self::Pll => cube.is_solved(),
            _ => {
                self.is_ready(&cube)
                    && self.pattern(&cube.pieces()) == self.pattern(&Pieces::SOLVED)
            }
        }
    }

    /// The algorithm with the fewest extra moves that make it do this step on this cube: a change
    /// of side and a turn of the top before it, and a turn of the top after it.
    pub(crate) fn lined_up(self, algorithm: &[Move], cube: &Cube) -> Option<Alg> {
        let bottom = cube.centre(Face::D);
        let top = bottom.home().opposite().home_colour();
        let sides = if self == Self::F2l { 4 } else { 1 };
        let tries = (0..sides * 16).map(|n| {
            let before = [Move::new(Layer::Y, n / 16), Move::new(Layer::U, n / 4)];
            let mut moves: Alg = before.into_iter().flatten().chain(algorithm.to_vec()).collect();
            // The algorithm may have tipped the top to another side.
            moves.extend(Move::new(cube.after(&moves).face_of(top).layer(), n));
            moves.simplified()
        });
        tries
            .filter(|moves| self.is_done(&cube.after(moves), bottom))
            .min_by_key(|moves| moves.len())
    }

    pub(super) fn pattern(self, pieces: &Pieces) -> Pattern {
        // Turning the top after an algorithm renames its pieces, which only these steps can see.
        let permutes = matches!(self, Self::PermuteCorners | Self::Pll);
        let renamings = &top_turns()[..if permutes { 4 } else { 1 }];
        let renamed = renamings.iter().map(|before| before.then(pieces));
        let turned = renamed.flat_map(|state| top_turns().map(|after| state.then(&after)));
        turned.map(|state| self.look(&state)).min().unwrap_or_default()
    }

    fn look(self, pieces: &Pieces) -> Pattern {
        let twists = TOP_CORNERS.map(|slot| pieces.twists()[slot as usize]);
        let flips = TOP_EDGES.map(|slot| pieces.flips()[slot as usize]);
        let corners = TOP_CORNERS.map(|slot| pieces.corners()[slot as usize] as u8);
        let edges = TOP_EDGES.map(|slot| pieces.edges()[slot as usize] as u8);
        match self {
            Self::F2l => {
                let places = pieces.inverse();
                let (corner, edge) = (LAST_PAIR.0 as usize, LAST_PAIR.1 as usize);
                let (corner_at, edge_at) = (places.corners()[corner], places.edges()[edge]);
                let turns = (places.twists()[corner], places.flips()[edge]);
                [[corner_at as u8, turns.0, edge_at as u8, turns.1], [0; 4]]
            }
            Self::OrientEdges => [flips, [0; 4]],
            Self::Oll => [flips, twists],
            Self::PermuteCorners => [corners, [0; 4]],
            Self::Pll => [corners, edges],
        }
    }

    /// A uniformly random state in which this step has just been done, or has all but the last
    /// turn of the top layer.
    pub(super) fn random_finish(self, rng: &mut impl Rng) -> Pieces {
        let skipped = self.pattern(&Pieces::SOLVED);
        loop {
            let layer = random::shuffled(&Pieces::SOLVED, &TOP_CORNERS, &TOP_EDGES, rng);
            let twists = if self as u8 >= Self::Oll as u8 { [0; 8] } else { layer.twists() };
            let flips = if self == Self::F2l { layer.flips() } else { [0; 12] };
            match Pieces::new(layer.corners(), twists, layer.edges(), flips) {
                Ok(state) if self.pattern(&state) == skipped => return state,
                _ => {}
            }
        }
    }
}
