//! A real cube, as 54 stickers.

use std::fmt;
use std::ops::Index;

use super::{Colour, Face, Sticker, geometry};
use crate::notation::Move;

/// A cube that can be solved, as it is held. Slices and rotations move its centres.
///
/// ```
/// use cubeterm::cube::{Colour, Cube, Face};
/// use cubeterm::notation::Alg;
///
/// let cube = Cube::SOLVED.after(&"(R U R' U')6 x".parse::<Alg>()?);
/// assert!(cube.is_solved());
/// assert_eq!(cube.face(Face::U), [Colour::Green; 9]);
/// # Ok::<(), cubeterm::notation::NotationError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Cube(pub(super) [Colour; 54]);

impl Cube {
    /// Solved, with white up and green in front.
    pub const SOLVED: Self = {
        let mut stickers = [Colour::White; 54];
        let mut index = 0;
        while index < 54 {
            stickers[index] = Sticker::ALL[index].face().home_colour();
            index += 1;
        }
        Self(stickers)
    };

    /// The cube after one move.
    #[must_use]
    pub fn turned(&self, turn: Move) -> Self {
        let mut turned = *self;
        for (&colour, to) in self.0.iter().zip(geometry::destinations(turn)) {
            turned.0[to.index()] = colour;
        }
        turned
    }

    /// The cube after a sequence of moves.
    #[must_use]
    pub fn after(&self, moves: &[Move]) -> Self {
        moves.iter().fold(*self, |cube, &turn| cube.turned(turn))
    }

    /// Whether each face has one colour, in any hold.
    pub fn is_solved(&self) -> bool {
        Sticker::ALL.into_iter().all(|sticker| self.matches_centre(sticker))
    }

    /// A face's colours row by row, seen from outside: the sides with U above, U with B above,
    /// and D with F above.
    pub fn face(&self, face: Face) -> [Colour; 9] {
        face.stickers().map(|sticker| self[sticker])
    }

    pub(crate) fn centre(&self, face: Face) -> Colour {
        self[face.centre()]
    }

    /// The face whose centre has this colour.
    pub(crate) fn face_of(&self, colour: Colour) -> Face {
        Face::ALL.into_iter().find(|&face| self.centre(face) == colour).unwrap_or(colour.home())
    }

    pub(crate) fn matches_centre(&self, sticker: Sticker) -> bool {
        self[sticker] == self.centre(sticker.face())
    }
}

impl Default for Cube {
    fn default() -> Self {
        Self::SOLVED
    }
}

impl Index<Sticker> for Cube {
    type Output = Colour;

    fn index(&self, sticker: Sticker) -> &Colour {
        &self.0[sticker.index()]
    }
}

/// The facelet string: each sticker named by the face that its colour starts on.
impl fmt::Display for Cube {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0.iter().map(|colour| colour.home().letter()).collect::<String>())
    }
}

impl fmt::Debug for Cube {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Cube({self})")
    }
}
