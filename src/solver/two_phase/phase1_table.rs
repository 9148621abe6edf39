//! What is known about the cosets near phase 1's goal.

use std::array::from_fn;

use bytemuck::{Pod, Zeroable};

use super::coordinates::{Coset, FLIPS, TWISTS, TurnTables};
use super::cubies::{Corners, Edges};
use super::memory::prefetch;
use super::quartet::{PLACES, Quartet};
use super::symmetry::{Class, Symmetry, UPRIGHT, undoing};
use super::turn::{TURNS, Turn, Turns};

/// The [`Guide`] holds every coset this near the goal, and the [`Horizon`] those one further.
pub(super) const GUIDED: usize = 7;

const TWIST_CLASSES: usize = 168;
const KEYS: usize = TWIST_CLASSES * PLACES * FLIPS;
const KEY_BITS: u32 = 28;
const SLOT_BITS: u32 = 21;
const SIEVE_BITS: u32 = 24;

/// A coset, seen through a symmetry that takes its twist to the first of its class.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Key(u32);

impl Key {
    const SCATTER: u32 = 0x09e3_779b;
    /// Its product with `SCATTER` is 1.
    const GATHER: u32 = 0x1381_1693;

    #[inline]
    fn scattered(self) -> u32 {
        self.0.wrapping_mul(Self::SCATTER) % (1 << KEY_BITS)
    }

    /// The key with this tag whose own slot is `slot`, or a little before it.
    fn found_at(slot: usize, tag: u32) -> Self {
        let highest = ((slot as u32 + 1) << (KEY_BITS - SLOT_BITS)) - 1;
        let gap = highest.wrapping_sub(tag) % (1 << Signpost::TAG_BITS);
        Self(highest.wrapping_sub(gap).wrapping_mul(Self::GATHER) % (1 << KEY_BITS))
    }

    #[inline]
    fn slot(self) -> usize {
        (self.scattered() >> (KEY_BITS - SLOT_BITS)) as usize
    }

    /// With the slot's neighbourhood, this tells a key from every other.
    #[inline]
    fn tag(self) -> u64 {
        u64::from(self.scattered()) % (1 << Signpost::TAG_BITS)
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Keys {
    twists: [Class; TWISTS],
    /// The slice's place, and what its being there adds to the flip.
    slices: [[u32; UPRIGHT]; PLACES],
    flips: [[u16; UPRIGHT]; FLIPS],
    /// The turns that a symmetry takes to a given set, six turns at a time.
    sources: [[[u32; 64]; 3]; UPRIGHT],
}

impl Keys {
    pub(super) fn fill(&mut self) {
        let symmetries = Symmetry::upright();
        Class::sort(&mut self.twists, |twist, symmetry| {
            symmetries[symmetry].corners(&Corners::oriented(twist)).orientation().into()
        });
        for (flip, row) in self.flips.iter_mut().enumerate() {
            let edges = Edges::oriented(flip);
            *row = from_fn(|symmetry| symmetries[symmetry].edges(&edges).orientation());
        }
        for (place, row) in self.slices.iter_mut().enumerate() {
            let slice = Quartet::new(place, 0).slots();
            let mut edges = Edges::solved();
            edges.slots.sort_by_key(|slot| slice.contains(slot));
            *row = from_fn(|symmetry| {
                let symmetry = &symmetries[symmetry];
                let place = Quartet::in_slots(slice.map(|slot| symmetry.edge_slot(slot))).place();
                (place * FLIPS) as u32 | u32::from(symmetry.edges(&edges).orientation())
            });
        }
        for (symmetry, thirds) in self.sources.iter_mut().enumerate() {
            let back = &symmetries[undoing(symmetry)];
            let sources = |bits| Turns::from_bits(bits).map(|turn| back.turn(turn));
            *thirds = from_fn(|third| {
                from_fn(|six| sources((six as u32) << (6 * third)).collect::<Turns>().bits())
            });
        }
    }

    #[inline]
    fn through(&self, coset: Coset, class: Class, symmetry: usize) -> Key {
        let flip = u32::from(self.flips[usize::from(coset.flip) % FLIPS][symmetry]);
        let edges = self.slices[coset.slice.place()][symmetry] ^ flip;
        Key(u32::from(class.number) * (PLACES * FLIPS) as u32 + edges)
    }

    /// A coset's key, and the symmetry that it is seen through.
    #[inline]
    pub(super) fn of(&self, coset: Coset) -> (Key, usize) {
        let class = self.twists[usize::from(coset.twist)];
        (self.through(coset, class, class.symmetry()), class.symmetry())
    }

    /// Every key that a coset's images have.
    #[inline]
    fn all_of(&self, coset: Coset) -> impl Iterator<Item = (Key, usize)> {
        let class = self.twists[usize::from(coset.twist)];
        class.symmetries().map(move |symmetry| (self.through(coset, class, symmetry), symmetry))
    }

    /// The turns that look like these through a symmetry.
    #[inline]
    pub(super) fn sources(&self, seen: Turns, symmetry: usize) -> Turns {
        let (table, bits) = (&self.sources[symmetry % UPRIGHT], seen.bits() as usize);
        Turns::from_bits(
            table[0][bits % 64] | table[1][(bits >> 6) % 64] | table[2][(bits >> 12) % 64],
        )
    }
}

/// One coset's distance from the goal, and the turns that lower it or keep it. Zero is vacant.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct Signpost(u64);

impl Signpost {
    const TAG_BITS: u32 = 25;
    const DISTANCE: u32 = Self::TAG_BITS;
    const NEARER: u32 = Self::DISTANCE + 3;
    const LEVEL: u32 = Self::NEARER + TURNS as u32;

    #[inline]
    pub(super) fn is_vacant(self) -> bool {
        self.0 == 0
    }

    #[inline]
    pub(super) fn distance(self) -> usize {
        (self.0 >> Self::DISTANCE) as usize % 8
    }

    /// The turns after which the goal is less than `left` turns away.
    #[inline]
    pub(super) fn turns_within(self, left: usize) -> Turns {
        let when = |holds: bool, bits: u64| Turns::from_bits(if holds { bits as u32 } else { 0 });
        let distance = self.distance();
        when(distance <= left, self.0 >> Self::NEARER)
            | when(distance < left, self.0 >> Self::LEVEL)
            | when(distance + 1 < left, u64::MAX)
    }
}

/// Bits that tell at one look whether a coset is too far from the goal.
pub(super) trait Sieve {
    /// Which bit stands for the key.
    fn bit(key: Key) -> u32;

    fn byte(&self, bit: u32) -> &u8;

    #[inline]
    fn passes(&self, bit: u32) -> bool {
        self.byte(bit) >> (bit % 8) & 1 == 1
    }
}

/// A hash table of signposts.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Guide {
    signposts: [Signpost; 1 << SLOT_BITS],
    /// Passes every key that has a signpost, and about one in sixteen of the rest.
    sieve: [u8; 1 << (SIEVE_BITS - 3)],
}

impl Guide {
    /// Searches outwards from the goal. Each step, taken back, is a turn that leads nearer.
    pub(super) fn fill(&mut self, turns: &TurnTables, keys: &Keys) {
        let symmetries = Symmetry::upright();
        let back: [[u64; UPRIGHT]; TURNS] = from_fn(|turn| {
            let back = Turn::numbered(turn).inverse();
            from_fn(|symmetry| Turns::only(symmetries[symmetry].turn(back)).bits().into())
        });
        let goal = keys.of(Coset::SOLVED).0;
        let level = u64::from(Turns::PHASE_2.bits()) << Signpost::LEVEL;
        self.claim(goal, 0).0 |= level;
        let mut layer = vec![Coset::SOLVED];
        let mut steps = Vec::new();
        for distance in 1..=GUIDED {
            let mut next_layer = Vec::new();
            for cosets in layer.chunks(8) {
                for (&coset, turn) in cosets.iter().flat_map(|c| Turns::ALL.map(move |t| (c, t))) {
                    let next = turns.coset(coset, turn);
                    for (key, symmetry) in keys.all_of(next) {
                        self.prefetch(key);
                        steps.push((next, key, back[turn.index()][symmetry], symmetry));
                    }
                }
                for (next, key, back, symmetry) in steps.drain(..) {
                    // One image of each coset is enough to go on from.
                    if distance < GUIDED
                        && self.find(key).is_vacant()
                        && keys.of(next).1 == symmetry
                    {
                        next_layer.push(next);
                    }
                    let signpost = self.claim(key, distance);
                    match distance - signpost.distance() {
                        0 => signpost.0 |= back << Signpost::NEARER,
                        1 => signpost.0 |= back << Signpost::LEVEL,
                        _ => {}
                    }
                }
            }
            layer = next_layer;
        }
    }

    /// The key's signpost, which is put up with this distance if it is new.
    fn claim(&mut self, key: Key, distance: usize) -> &mut Signpost {
        let bit = Self::bit(key);
        self.sieve[bit as usize / 8] |= 1 << (bit % 8);
        let signpost = &mut self.signposts[self.slot(key)];
        if signpost.is_vacant() {
            signpost.0 = key.tag() | (distance as u64) << Signpost::DISTANCE;
        }
        signpost
    }

    #[inline]
    fn slot(&self, key: Key) -> usize {
        let mut slot = key.slot();
        loop {
            let signpost = self.signposts[slot];
            if signpost.0 % (1 << Signpost::TAG_BITS) == key.tag() || signpost.is_vacant() {
                return slot;
            }
            slot = (slot + 1) % self.signposts.len();
        }
    }

    #[inline]
    pub(super) fn prefetch(&self, key: Key) {
        prefetch(&self.signposts[key.slot()]);
    }

    /// A vacant signpost if the coset is more than [`GUIDED`] turns from the goal.
    #[inline]
    pub(super) fn find(&self, key: Key) -> Signpost {
        self.signposts[self.slot(key)]
    }

    /// Every key with a signpost.
    fn keys(&self) -> impl Iterator<Item = Key> {
        let taken = self.signposts.iter().enumerate().filter(|(_, signpost)| !signpost.is_vacant());
        taken.map(|(slot, signpost)| Key::found_at(slot, signpost.0 as u32))
    }
}

impl Sieve for Guide {
    #[inline]
    fn bit(key: Key) -> u32 {
        key.scattered() >> (KEY_BITS - SIEVE_BITS)
    }

    #[inline]
    fn byte(&self, bit: u32) -> &u8 {
        &self.sieve[bit as usize / 8 % self.sieve.len()]
    }
}

/// Passes exactly the cosets within one turn of a signpost.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Horizon([u8; KEYS / 8]);

impl Horizon {
    pub(super) fn fill(&mut self, turns: &TurnTables, keys: &Keys, guide: &Guide) {
        let mut first_twists = [0; TWIST_CLASSES];
        for (twist, class) in keys.twists.iter().enumerate().rev() {
            first_twists[usize::from(class.number)] = twist as u16;
        }
        // In order of key, the bits being set stay within a few twists' worth of memory.
        let mut near: Vec<u32> = guide.keys().map(|key| key.0).collect();
        near.sort_unstable();
        for key in near.into_iter().map(|key| key as usize) {
            let neighbour = turns.neighbours(Coset {
                twist: first_twists[key / (PLACES * FLIPS)],
                flip: (key % FLIPS) as u16,
                slice: Quartet::new(key / FLIPS % PLACES, 0),
            });
            for turn in Turns::ALL {
                for (Key(bit), _) in keys.all_of(neighbour(turn)) {
                    self.0[bit as usize / 8] |= 1 << (bit % 8);
                }
            }
        }
    }
}

impl Sieve for Horizon {
    #[inline]
    fn bit(key: Key) -> u32 {
        key.0
    }

    #[inline]
    fn byte(&self, bit: u32) -> &u8 {
        &self.0[bit as usize / 8]
    }
}

#[cfg(test)]
mod tests {
    use super::super::tables::Tables;
    use super::*;

    #[test]
    fn distances_have_the_counts_that_reid_published() {
        let tables = Tables::whole();
        let mut twists_in_class = [0; TWIST_CLASSES];
        for class in tables.keys.twists {
            twists_in_class[usize::from(class.number)] += 1;
        }
        let mut counts = [0; GUIDED + 2];
        for key in tables.guide.keys() {
            let twists = twists_in_class[key.0 as usize / (PLACES * FLIPS)];
            counts[tables.guide.find(key).distance()] += twists;
        }
        let classes = tables.horizon.unwrap().0.chunks(PLACES * FLIPS / 8).zip(twists_in_class);
        let ones = |bytes: &[u8]| bytes.iter().map(|byte| byte.count_ones()).sum::<u32>();
        let within_horizon: u32 = classes.map(|(bytes, twists)| ones(bytes) * twists).sum();
        counts[GUIDED + 1] = within_horizon - counts.iter().sum::<u32>();
        assert_eq!(counts, [1, 4, 50, 592, 7156, 87_236, 1_043_817, 12_070_278, 124_946_368]);
    }

    #[test]
    fn signposts_name_exactly_the_turns_that_stay_in_reach() {
        let Tables { turns, keys, guide, .. } = Tables::whole();
        let distance = |coset| {
            let signpost = guide.find(keys.of(coset).0);
            if signpost.is_vacant() { GUIDED + 1 } else { signpost.distance() }
        };
        for walk in (0..TURNS.pow(GUIDED as u32)).step_by(30_011) {
            let mut coset = Coset::SOLVED;
            for step in 0..GUIDED as u32 {
                coset = turns.coset(coset, Turn::numbered(walk / TURNS.pow(step) % TURNS));
                let (key, symmetry) = keys.of(coset);
                for left in 1..=GUIDED {
                    let in_reach = Turns::ALL.filter(|&t| distance(turns.coset(coset, t)) < left);
                    let named = keys.sources(guide.find(key).turns_within(left), symmetry);
                    assert_eq!(named, in_reach.collect());
                }
            }
        }
    }
}
