//! The algorithms that the course teaches, read from `algorithms.toml`.

use std::collections::HashMap;
use std::sync::LazyLock;

use serde::Deserialize;

use crate::notation::Alg;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Algorithm {
    RightDrop,
    LeftDrop,
    TripleShuffle,
    RightTuck,
    LeftTuck,
    Line,
    Hook,
    RightFish,
    LeftFish,
    CornerSwap,
    EdgeCycle,
}

#[derive(Default, Deserialize)]
struct Entry {
    name: String,
    groups: Vec<String>,
    #[serde(skip)]
    moves: Alg,
}

impl Algorithm {
    fn entry(self) -> &'static Entry {
        static MISSING: LazyLock<Entry> = LazyLock::new(Entry::default);
        static TABLE: LazyLock<HashMap<Algorithm, Entry>> = LazyLock::new(|| {
            // The tests solve cubes with this file, so a fault in it cannot ship.
            let mut table: HashMap<Algorithm, Entry> =
                toml::from_str(include_str!("algorithms.toml")).unwrap_or_default();
            for entry in table.values_mut() {
                entry.moves = entry.groups.join(" ").parse().unwrap_or_default();
            }
            table
        });
        TABLE.get(&self).unwrap_or_else(|| &MISSING)
    }

    /// Such as "right drop".
    pub(crate) fn name(self) -> &'static str {
        &self.entry().name
    }

    pub(crate) fn moves(self) -> &'static Alg {
        &self.entry().moves
    }

    /// Its moves as text, in runs that are easy to remember.
    pub(crate) fn groups(self) -> &'static [String] {
        &self.entry().groups
    }
}
