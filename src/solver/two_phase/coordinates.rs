//! A cube as a few small numbers, and the tables that turn them.

use std::array::from_fn;

use bytemuck::{Pod, Zeroable};

use super::cubies::{Corners, Cubies, Edges};
use super::quartet::{NEAR_PLACES, ORDERS, PLACES, Quartet, RINGS, SLICE, TETRADS};
use super::turn::{TURNS, Turn, Turns};

pub(super) const TWISTS: usize = 2187;
pub(super) const FLIPS: usize = 2048;

/// All that phase 1 must put right.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Coset {
    pub(super) twist: u16,
    pub(super) flip: u16,
    /// Only its place matters to phase 1. Its order comes along for phase 2.
    pub(super) slice: Quartet,
}

impl Coset {
    pub(super) const SOLVED: Self = Self { twist: 0, flip: 0, slice: Quartet::new(PLACES - 1, 0) };

    pub(super) fn of(cube: &Cubies) -> Self {
        Self {
            twist: cube.corners.orientation(),
            flip: cube.edges.orientation(),
            slice: Quartet::of(SLICE, &cube.edges.slots),
        }
    }
}

/// Where every piece is: all that phase 2 must put right.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Arrangement {
    pub(super) tetrads: [Quartet; 2],
    pub(super) rings: [Quartet; 2],
    pub(super) slice: Quartet,
}

impl Arrangement {
    pub(super) fn solved() -> Self {
        Self::of(&Cubies { corners: Corners::solved(), edges: Edges::solved() })
    }

    pub(super) fn of(cube: &Cubies) -> Self {
        Self {
            tetrads: TETRADS.map(|pieces| Quartet::of(pieces, &cube.corners.slots)),
            rings: RINGS.map(|pieces| Quartet::of(pieces, &cube.edges.slots)),
            slice: Quartet::of(SLICE, &cube.edges.slots),
        }
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct TurnTables {
    twists: [[u16; TURNS]; TWISTS],
    flips: [[u16; TURNS]; FLIPS],
    /// What becomes of a quartet that is in order.
    corners: [[Quartet; TURNS]; NEAR_PLACES],
    edges: [[Quartet; TURNS]; PLACES],
    /// One reordering followed by another.
    orders: [[u8; Quartet::STRIDE]; Quartet::STRIDE],
    /// Each face's half turn.
    halves: [[Quartet; 5]; 6],
}

impl TurnTables {
    pub(super) fn fill(&mut self) {
        let turns: [&Cubies; TURNS] = from_fn(|index| Cubies::of(Turn::numbered(index)));
        for (twist, row) in self.twists.iter_mut().enumerate() {
            let corners = Corners::oriented(twist);
            *row = turns.map(|turn| corners.then(&turn.corners).orientation());
        }
        for (flip, row) in self.flips.iter_mut().enumerate() {
            let edges = Edges::oriented(flip);
            *row = turns.map(|turn| edges.then(&turn.edges).orientation());
        }
        for (place, row) in self.corners.iter_mut().enumerate() {
            let slots = Quartet::new(place, 0).slots();
            *row = turns.map(|turn| Quartet::of(slots, &turn.corners.slots));
        }
        for (place, row) in self.edges.iter_mut().enumerate() {
            let slots = Quartet::new(place, 0).slots();
            *row = turns.map(|turn| Quartet::of(slots, &turn.edges.slots));
        }
        let orders: [[u8; 4]; ORDERS] = from_fn(|order| Quartet::new(0, order).slots());
        for (row, first) in self.orders.iter_mut().zip(orders) {
            for (cell, second) in row.iter_mut().zip(&orders) {
                *cell = Quartet::of(first, second).order() as u8;
            }
        }
        for turn in Turns::GATES {
            let Arrangement { tetrads, rings, slice } = Arrangement::of(Cubies::of(turn.half()));
            self.halves[turn.face()] = [tetrads[0], tetrads[1], rings[0], rings[1], slice];
        }
    }

    /// The quartet at `second`'s place, reordered as `first` and then as `second`.
    #[inline]
    fn reordered(&self, first: Quartet, second: Quartet) -> Quartet {
        Quartet::new(second.place(), self.orders[first.order()][second.order()].into())
    }

    #[inline]
    pub(super) fn tetrads(&self, tetrads: [Quartet; 2], turn: Turn) -> [Quartet; 2] {
        let turned = |four: Quartet| self.reordered(four, self.corners[four.place()][turn.index()]);
        [turned(tetrads[0]), turned(tetrads[1])]
    }

    #[inline]
    pub(super) fn edges(&self, edges: Quartet, turn: Turn) -> Quartet {
        self.reordered(edges, self.edges[edges.place()][turn.index()])
    }

    #[inline]
    pub(super) fn rings(&self, rings: [Quartet; 2], turn: Turn) -> [Quartet; 2] {
        [self.edges(rings[0], turn), self.edges(rings[1], turn)]
    }

    #[inline]
    pub(super) fn coset(&self, coset: Coset, turn: Turn) -> Coset {
        Coset {
            twist: self.twists[usize::from(coset.twist)][turn.index()],
            flip: self.flips[usize::from(coset.flip)][turn.index()],
            slice: self.edges(coset.slice, turn),
        }
    }

    /// Where each turn leads. The slice's order is not kept.
    #[inline]
    pub(super) fn neighbours(&self, coset: Coset) -> impl Fn(Turn) -> Coset {
        let twists = &self.twists[usize::from(coset.twist)];
        let flips = &self.flips[usize::from(coset.flip)];
        let slices = &self.edges[coset.slice.place()];
        move |turn| {
            let turn = turn.index();
            Coset { twist: twists[turn], flip: flips[turn], slice: slices[turn] }
        }
    }

    #[inline]
    pub(super) fn arrangement(&self, from: Arrangement, turn: Turn) -> Arrangement {
        Arrangement {
            tetrads: self.tetrads(from.tetrads, turn),
            rings: self.rings(from.rings, turn),
            slice: self.edges(from.slice, turn),
        }
    }

    /// What the arrangement would be had a half turn of this side face come before all else.
    #[inline]
    pub(super) fn preceded(&self, face: usize, from: Arrangement) -> Arrangement {
        let half = &self.halves[face];
        let renamed = |which: usize, four| self.reordered(half[which], four);
        Arrangement {
            tetrads: [renamed(0, from.tetrads[0]), renamed(1, from.tetrads[1])],
            rings: [renamed(2, from.rings[0]), renamed(3, from.rings[1])],
            slice: renamed(4, from.slice),
        }
    }
}
