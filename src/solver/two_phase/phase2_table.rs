//! Lower bounds on the turns that phase 2 needs.

use std::array::from_fn;

use bytemuck::{Pod, Zeroable};
use foldhash::HashSet;

use super::coordinates::{Arrangement, TurnTables};
use super::memory::prefetch;
use super::quartet::{NEAR_PLACES, ORDERS, PLACES, Quartet, RINGS, SLICE, TETRADS};
use super::symmetry::{Class, Symmetry, UPRIGHT};
use super::turn::Turns;

const CORNER_ORDERS: usize = NEAR_PLACES * ORDERS * ORDERS;

#[inline]
fn corner_index([first, second]: [Quartet; 2]) -> usize {
    (first.place() * ORDERS + first.order()) * ORDERS + second.order()
}

/// Distances up to `DEPTH`, two to a byte. A cell that was never set is further than that.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct Distances<const BYTES: usize, const DEPTH: usize>([u8; BYTES]);

impl<const BYTES: usize, const DEPTH: usize> Distances<BYTES, DEPTH> {
    pub(super) const DEPTH: usize = DEPTH;

    #[inline]
    fn get(&self, cell: usize) -> usize {
        DEPTH + 1 - usize::from(self.0[cell / 2] >> (cell % 2 * 4) & 0xf)
    }

    /// Distances must be noted in rising order. Tells whether this was the cell's first.
    #[inline]
    fn note(&mut self, cell: usize, distance: usize) -> bool {
        let is_first = self.get(cell) > DEPTH;
        self.0[cell / 2] |= (u8::from(is_first) * (DEPTH + 1 - distance) as u8) << (cell % 2 * 4);
        is_first
    }
}

/// The distances of the corners and the slice, whatever the other edges do.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct CornerBound(Distances<{ CORNER_ORDERS * ORDERS / 2 }, { CornerBound::DEPTH }>);

impl CornerBound {
    const DEPTH: usize = 10;

    pub(super) fn fill(&mut self, turns: &TurnTables) {
        let solved = Arrangement::solved();
        self.0.note(Self::cell(&solved), 0);
        let mut layer = vec![solved];
        for distance in 1..=Self::DEPTH {
            for from in std::mem::take(&mut layer) {
                for turn in Turns::PHASE_2 {
                    let tetrads = turns.tetrads(from.tetrads, turn);
                    let next =
                        Arrangement { tetrads, slice: turns.edges(from.slice, turn), ..from };
                    if self.0.note(Self::cell(&next), distance) && distance < Self::DEPTH {
                        layer.push(next);
                    }
                }
            }
        }
    }

    #[inline]
    fn cell(arrangement: &Arrangement) -> usize {
        corner_index(arrangement.tetrads) * ORDERS + arrangement.slice.order()
    }

    #[inline]
    pub(super) fn prefetch(&self, arrangement: &Arrangement) {
        prefetch(&self.0.0[Self::cell(arrangement) / 2]);
    }

    #[inline]
    pub(super) fn of(&self, arrangement: &Arrangement) -> usize {
        self.0.get(Self::cell(arrangement))
    }
}

/// A number for an arrangement's image. Its bits are well mixed, and no two images share one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Fingerprint(u64);

/// Numbers arrangements so that a table need hold only one of each sixteen symmetric ones.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Fingerprints {
    corners: [Class; CORNER_ORDERS],
    /// Each ring's share of the image: the first ring's quartet, or the second's order.
    rings: [[[u16; UPRIGHT]; NEAR_PLACES * Quartet::STRIDE]; 2],
    slices: [[u8; UPRIGHT]; Quartet::STRIDE],
}

impl Fingerprints {
    pub(super) fn fill(&mut self) {
        let symmetries = Symmetry::upright();
        let tetrads = |index: usize| {
            let place = index / (ORDERS * ORDERS);
            let first = Quartet::new(place, index / ORDERS % ORDERS);
            [first, Quartet::new(NEAR_PLACES - 1 - place, index % ORDERS)]
        };
        Class::sort(&mut self.corners, |index, symmetry| {
            let mut images = tetrads(index);
            for (pieces, four) in TETRADS.into_iter().zip(images) {
                let slot = |slot| symmetries[symmetry].corner_slot(slot);
                let (first_piece, four) = image(pieces, four.slots(), slot);
                images[usize::from(first_piece)] = four;
            }
            corner_index(images)
        });
        let edge_images = |pieces, four: Quartet| -> [(u8, Quartet); UPRIGHT] {
            let slots = four.slots();
            from_fn(|symmetry| image(pieces, slots, |slot| symmetries[symmetry].edge_slot(slot)))
        };
        for order in 0..ORDERS {
            let images = edge_images(SLICE, Quartet::new(PLACES - 1, order));
            self.slices[order] = images.map(|(_, four)| four.order() as u8);
            for four in (0..NEAR_PLACES).map(|place| Quartet::new(place, order)) {
                for (ring, pieces) in self.rings.iter_mut().zip(RINGS) {
                    ring[four.index()] = edge_images(pieces, four).map(|image| match image {
                        (0, first) => ((first.place() * ORDERS + first.order()) * ORDERS) as u16,
                        (_, second) => second.order() as u16,
                    });
                }
            }
        }
    }

    #[inline]
    fn through(&self, arrangement: &Arrangement, class: Class, symmetry: usize) -> Fingerprint {
        let ring = |which: usize| self.rings[which][arrangement.rings[which].index()][symmetry];
        let slice = self.slices[arrangement.slice.order()][symmetry];
        let edges = u64::from(ring(0) + ring(1)) << 5 | u64::from(slice);
        Fingerprint((u64::from(class.number) << 21 | edges).wrapping_mul(0x9e37_79b9_7f4a_7c15))
    }

    #[inline]
    pub(super) fn of(&self, arrangement: &Arrangement) -> Fingerprint {
        let class = self.corners[corner_index(arrangement.tetrads)];
        self.through(arrangement, class, class.symmetry())
    }

    /// Every fingerprint that an arrangement's images have.
    #[inline]
    fn all_of(&self, arrangement: &Arrangement) -> impl Iterator<Item = Fingerprint> {
        let class = self.corners[corner_index(arrangement.tetrads)];
        class.symmetries().map(move |symmetry| self.through(arrangement, class, symmetry))
    }

    /// The arrangements one turn from `layer` that are not images of any `seen`.
    fn next_layer(
        &self,
        turns: &TurnTables,
        layer: &[Arrangement],
        seen: &mut HashSet<Fingerprint>,
    ) -> Vec<Arrangement> {
        let is_new = |next: &Arrangement| self.all_of(next).min().is_some_and(|n| seen.insert(n));
        layer.iter().flat_map(|&from| neighbours(turns, from)).filter(is_new).collect()
    }
}

fn neighbours(turns: &TurnTables, from: Arrangement) -> impl Iterator<Item = Arrangement> {
    Turns::PHASE_2.map(move |turn| turns.arrangement(from, turn))
}

/// The image of some pieces in some slots: the lowest of the pieces they become, and where.
fn image(pieces: [u8; 4], slots: [u8; 4], symmetry: impl Fn(u8) -> u8) -> (u8, Quartet) {
    let mut images: [_; 4] = from_fn(|which| (symmetry(pieces[which]), symmetry(slots[which])));
    images.sort_unstable();
    (images[0].0, Quartet::in_slots(images.map(|(_, slot)| slot)))
}

/// Whole arrangements' distances, hashed by fingerprint. Each has two cells, and a cell holds the
/// least distance of those that share it.
pub(super) type NearBound = Distances<{ 2 << 20 }, 8>;
pub(super) type FarBound = Distances<{ 8 << 20 }, 9>;

impl<const BYTES: usize, const DEPTH: usize> Distances<BYTES, DEPTH> {
    pub(super) fn fill(&mut self, turns: &TurnTables, fingerprints: &Fingerprints) {
        let mut layer = vec![Arrangement::solved()];
        let mut seen = HashSet::from_iter([fingerprints.of(&layer[0])]);
        self.note_all(fingerprints, layer.iter().copied(), 0);
        for distance in 1..DEPTH {
            layer = fingerprints.next_layer(turns, &layer, &mut seen);
            for few in layer.chunks(64) {
                self.note_all(fingerprints, few.iter().copied(), distance);
            }
        }
        // Nothing goes on from the last layer, so its repeats need not be weeded out.
        for few in layer.chunks(8) {
            self.note_all(fingerprints, few.iter().flat_map(|&f| neighbours(turns, f)), DEPTH);
        }
    }

    fn note_all(
        &mut self,
        fingerprints: &Fingerprints,
        arrangements: impl Iterator<Item = Arrangement>,
        distance: usize,
    ) {
        let mut cells = Vec::with_capacity(256);
        for arrangement in arrangements {
            for fingerprint in fingerprints.all_of(&arrangement) {
                self.prefetch(fingerprint);
                cells.extend(Self::cells(fingerprint));
            }
        }
        for cell in cells {
            self.note(cell, distance);
        }
    }

    /// Both are in one line of the processor's cache.
    #[inline]
    fn cells(Fingerprint(bits): Fingerprint) -> [usize; 2] {
        let first = (bits >> (63 - BYTES.ilog2())) as usize;
        [first, first ^ ((bits >> 32) as usize % 128)]
    }

    #[inline]
    pub(super) fn prefetch(&self, fingerprint: Fingerprint) {
        prefetch(&self.0[Self::cells(fingerprint)[0] / 2]);
    }

    #[inline]
    pub(super) fn of(&self, fingerprint: Fingerprint) -> usize {
        let [first, second] = Self::cells(fingerprint);
        self.get(first).max(self.get(second))
    }
}

#[cfg(test)]
mod tests {
    use super::super::tables::Tables;
    use super::*;

    #[test]
    fn layers_have_the_counts_that_reid_published_and_no_bound_exceeds_them() {
        let Tables { turns, fingerprints, corner_bound, near_bound, far_bound, .. } =
            Tables::whole();
        let mut layer = vec![Arrangement::solved()];
        let mut seen = HashSet::from_iter([fingerprints.of(&layer[0])]);
        let published = [1, 10, 67, 456, 3079, 19_948, 123_074, 736_850, 4_185_118, 22_630_733];
        for (distance, count) in published.into_iter().enumerate() {
            if distance > 0 {
                layer = fingerprints.next_layer(turns, &layer, &mut seen);
            }
            let mut images = 0;
            for arrangement in &layer {
                let own = fingerprints.of(arrangement);
                images += UPRIGHT / fingerprints.all_of(arrangement).filter(|&f| f == own).count();
                assert!(corner_bound.of(arrangement) <= distance);
                assert!(near_bound.of(own) <= distance && far_bound.unwrap().of(own) <= distance);
            }
            assert_eq!(images, count);
        }
    }
}
