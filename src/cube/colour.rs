//! The six colours.

use std::fmt;

use super::Face;

/// A sticker's colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Colour {
    /// Starts on the up face.
    White,
    /// Starts on the right face.
    Red,
    /// Starts on the front face.
    Green,
    /// Starts on the down face.
    Yellow,
    /// Starts on the left face.
    Orange,
    /// Starts on the back face.
    Blue,
}

impl Colour {
    /// In the order of the faces they start on.
    pub(crate) const ALL: [Self; 6] =
        [Self::White, Self::Red, Self::Green, Self::Yellow, Self::Orange, Self::Blue];

    /// The face it starts on, with white up and green in front.
    pub(crate) const fn home(self) -> Face {
        Face::ALL[self as usize]
    }

    pub(crate) const fn name(self) -> &'static str {
        ["white", "red", "green", "yellow", "orange", "blue"][self as usize]
    }

    pub(crate) const fn letter(self) -> char {
        self.name().as_bytes()[0].to_ascii_uppercase() as char
    }

    pub(crate) fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|colour| colour.letter() == letter.to_ascii_uppercase())
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
