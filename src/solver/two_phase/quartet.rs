//! Four pieces as one number. Five quartets hold a cube's whole permutation, and the tables that
//! turn them fit in the processor's nearest cache.

use bytemuck::{Pod, Zeroable};

/// Ways to choose four of the twelve edge slots.
pub(super) const PLACES: usize = 495;
/// Ways to choose four of eight slots. They are the first of the [`PLACES`].
pub(super) const NEAR_PLACES: usize = 70;
/// Ways to order four pieces.
pub(super) const ORDERS: usize = 24;

/// The corners' two tetrads. Half turns never mix them, nor the three slices of edges.
pub(super) const TETRADS: [[u8; 4]; 2] = [[0, 2, 5, 7], [1, 3, 4, 6]];
/// The edges of the S and M slices, which phase 2 keeps in the U and D layers.
pub(super) const RINGS: [[u8; 4]; 2] = [[0, 2, 4, 6], [1, 3, 5, 7]];
/// The edges between the U and D layers.
pub(super) const SLICE: [u8; 4] = [8, 9, 10, 11];

/// Which slots the pieces are in, and in what order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct Quartet(u16);

impl Quartet {
    /// Orders are spaced out to a power of two.
    pub(super) const STRIDE: usize = 32;

    pub(super) const fn new(place: usize, order: usize) -> Self {
        Self((place * Self::STRIDE + order) as u16)
    }

    pub(super) const fn index(self) -> usize {
        self.0 as usize
    }

    pub(super) const fn place(self) -> usize {
        self.index() / Self::STRIDE
    }

    pub(super) const fn order(self) -> usize {
        self.index() % Self::STRIDE
    }

    /// Where these pieces are, given every piece's slot.
    pub(super) fn of(pieces: [u8; 4], slots: &[u8]) -> Self {
        Self::in_slots(pieces.map(|piece| slots[usize::from(piece)]))
    }

    pub(super) fn in_slots(slots: [u8; 4]) -> Self {
        let (mut place, mut order) = (0, 0);
        for (piece, slot) in slots.into_iter().enumerate() {
            let lower = |among: &[u8]| among.iter().filter(|&&other| other < slot).count();
            place += usize::from(CHOOSE[lower(&slots) + 1][usize::from(slot)]);
            order = order * (4 - piece) + lower(&slots[piece..]);
        }
        Self::new(place, order)
    }

    pub(super) fn slots(self) -> [u8; 4] {
        let mut place = self.place() as u16;
        let mut slots = [0; 4];
        for (rank, slot) in slots.iter_mut().enumerate().rev() {
            let ways = &CHOOSE[rank + 1];
            let highest = ways.partition_point(|&count| count <= place) - 1;
            place -= ways[highest];
            *slot = highest as u8;
        }
        for (piece, weight) in [6, 2, 1].into_iter().enumerate() {
            slots[piece..=piece + self.order() / weight % (4 - piece)].rotate_right(1);
        }
        slots
    }
}

/// `CHOOSE[k][n]` is the number of ways to choose `k` of `n`.
const CHOOSE: [[u16; 12]; 5] = {
    let mut ways = [[1; 12], [0; 12], [0; 12], [0; 12], [0; 12]];
    let mut cell = 0;
    while cell < 4 * 11 {
        let (k, n) = (1 + cell / 11, 1 + cell % 11);
        ways[k][n] = ways[k][n - 1] + ways[k - 1][n - 1];
        cell += 1;
    }
    ways
};

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_quartet_survives_a_round_trip() {
        for place in 0..PLACES {
            for order in 0..ORDERS {
                let quartet = Quartet::new(place, order);
                assert_eq!(Quartet::in_slots(quartet.slots()), quartet);
                assert_eq!(quartet.slots().iter().all(|&slot| slot < 8), place < NEAR_PLACES);
            }
        }
    }
}
