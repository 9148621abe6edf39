//! The smallest changes that would make an impossible cube real.

use super::{Corner, Edge, Face, Painted, Slot};

impl Painted {
    /// How many of the 20 places show a piece that exists.
    pub(super) fn real_pieces(&self) -> usize {
        Corner::ALL.into_iter().filter(|&slot| self.shows_a_piece(slot)).count()
            + Edge::ALL.into_iter().filter(|&slot| self.shows_a_piece(slot)).count()
    }

    fn shows_a_piece<const N: usize, S: Slot<N>>(&self, slot: S) -> bool {
        let mut faces = [Face::U; N];
        for (face, sticker) in faces.iter_mut().zip(slot.stickers()) {
            match Face::ALL.into_iter().find(|face| self[face.centre()] == self[sticker]) {
                Some(home) => *face = home,
                None => return false,
            }
        }
        S::showing(faces).is_some()
    }
}
