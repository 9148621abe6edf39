//! The places for corners and edges. A piece is named by the place where it belongs.

use super::{Face, Sticker};

/// A place for a piece with `N` stickers.
pub(crate) trait Slot<const N: usize>: Copy + Eq + 'static {
    /// Every slot of this kind, in order.
    const EVERY: &'static [Self];

    /// Its stickers. Twists and flips are counted from the first; a corner's run clockwise.
    fn stickers(self) -> [Sticker; N];

    fn faces(self) -> [Face; N] {
        self.stickers().map(Sticker::face)
    }

    fn touches(self, face: Face) -> bool {
        self.faces().contains(&face)
    }

    /// Such as "top-front-right".
    fn place_name(self) -> String {
        let mut faces = self.faces();
        faces.sort_by_key(|face| [0, 2, 1][*face as usize % 3]);
        faces.map(Face::name).join("-")
    }

    /// The piece that shows these faces' colours on a slot's stickers, and which of those
    /// stickers is its first. `None` if no piece does, as for a mirror image.
    fn showing(faces: [Face; N]) -> Option<(Self, u8)> {
        (0..N).find_map(|turned| {
            let upright: [Face; N] = std::array::from_fn(|place| faces[(place + turned) % N]);
            let piece = Self::EVERY.iter().find(|piece| piece.faces() == upright)?;
            Some((*piece, turned as u8))
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[rustfmt::skip]
pub(crate) enum Corner { Urf, Ufl, Ulb, Ubr, Dfr, Dlf, Dbl, Drb }

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[rustfmt::skip]
pub(crate) enum Edge { Ur, Uf, Ul, Ub, Dr, Df, Dl, Db, Fr, Fl, Bl, Br }

impl Corner {
    pub(crate) const ALL: [Self; 8] = {
        use Corner::*;
        [Urf, Ufl, Ulb, Ubr, Dfr, Dlf, Dbl, Drb]
    };
}

impl Edge {
    pub(crate) const ALL: [Self; 12] = {
        use Edge::*;
        [Ur, Uf, Ul, Ub, Dr, Df, Dl, Db, Fr, Fl, Bl, Br]
    };
}

impl Slot<3> for Corner {
    const EVERY: &'static [Self] = &Self::ALL;

    fn stickers(self) -> [Sticker; 3] {
        #[rustfmt::skip]
        const NUMBERS: [[usize; 3]; 8] = [
            [8, 9, 20], [6, 18, 38], [0, 36, 47], [2, 45, 11],
            [29, 26, 15], [27, 44, 24], [33, 53, 42], [35, 17, 51],
        ];
        NUMBERS[self as usize].map(|number| Sticker::ALL[number])
    }
}

impl Slot<2> for Edge {
    const EVERY: &'static [Self] = &Self::ALL;

    fn stickers(self) -> [Sticker; 2] {
        #[rustfmt::skip]
        const NUMBERS: [[usize; 2]; 12] = [
            [5, 10], [7, 19], [3, 37], [1, 46],
            [32, 16], [28, 25], [30, 43], [34, 52],
            [23, 12], [21, 41], [50, 39], [48, 14],
        ];
        NUMBERS[self as usize].map(|number| Sticker::ALL[number])
    }
}
