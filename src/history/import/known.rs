//! Recognising the solves of a file that the history already has.

use foldhash::HashMap;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::history::{History, Session, Solve};

/// How a solve is known. Its penalty and its comment may have been edited since.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Identity {
    /// csTimer keeps whole seconds.
    second: Option<i64>,
    ms: u32,
    scramble: u64,
}

impl Identity {
    fn of(solve: &Solve) -> Self {
        let words = solve.scramble.split_whitespace();
        Self {
            second: solve.started.map(|start| start.timestamp()),
            ms: solve.result.time().millis(),
            scramble: words.fold(0, |hash, word| xxh3_64_with_seed(word.as_bytes(), hash)),
        }
    }

    /// All that is sure to survive a table, which cuts times to hundredths, and a spreadsheet,
    /// which may drop a date's seconds.
    fn blurred(self) -> Self {
        Self { second: self.second.map(|second| second / 60 * 60), ms: self.ms / 10 * 10, ..self }
    }

    /// Whether either is the other with digits lost.
    fn resembles(self, other: Self) -> bool {
        let cut = self.blurred();
        let agree = |ours, theirs, cut| ours == theirs || ours == cut || theirs == cut;
        agree(self.second, other.second, cut.second)
            && agree(Some(self.ms.into()), Some(other.ms.into()), Some(cut.ms.into()))
    }
}

/// Where a solve of the file already is.
#[derive(Clone, Copy)]
pub(super) struct Twin<'a> {
    pub(super) session: &'a Session,
    pub(super) is_deleted: bool,
}

/// How many near misses to look through, so that a file of near-copies stays quick.
const NEAR_MISSES: usize = 64;

/// For each of `solves` its twin, if it has one. Each solve here is the twin of at most one, so
/// a file's third copy of a solve is new when the history has two.
pub(super) fn twins<'a>(history: &'a History, solves: &[&Solve]) -> Vec<Option<Twin<'a>>> {
    let mut found = vec![None; solves.len()];
    let mut ours = Vec::with_capacity(history.solve_count());
    ours.extend(everything(history));
    let theirs: Vec<_> = solves.iter().map(|solve| Identity::of(solve)).collect();
    for key in [|exact| exact, Identity::blurred] {
        // Chains of the places in `ours` that share a key, earliest first.
        let mut heads = HashMap::<Identity, u32>::default();
        heads.reserve(ours.len());
        let mut next: Vec<_> = (ours.iter().enumerate().rev())
            .map(|(place, (identity, _))| heads.insert(key(*identity), place as u32))
            .collect();
        next.reverse();
        let mut taken = vec![false; ours.len()];
        for (twin, identity) in found.iter_mut().zip(&theirs).filter(|(twin, _)| twin.is_none()) {
            let Some(head) = heads.get_mut(&key(*identity)) else { continue };
            while let Some(after) = next[*head as usize].filter(|_| taken[*head as usize]) {
                *head = after;
            }
            let chain = std::iter::successors(Some(*head), |&place| next[place as usize]);
            let mut chain = chain.take(NEAR_MISSES).map(|place| place as usize);
            if let Some(place) = chain.find(|&at| !taken[at] && ours[at].0.resembles(*identity)) {
                taken[place] = true;
                *twin = Some(ours[place].1);
            }
        }
        let mut taken = taken.into_iter();
        ours.retain(|_| taken.next() == Some(false));
    }
    found
}

fn everything(history: &History) -> impl Iterator<Item = (Identity, Twin<'_>)> {
    history.sessions().chain(history.deleted_sessions()).flat_map(|session| {
        let kept = session.solves().iter().map(|solve| (solve, !session.is_live()));
        let deleted = session.deleted_solves().iter().map(|solve| (solve, true));
        kept.chain(deleted)
            .map(move |(solve, is_deleted)| (Identity::of(solve), Twin { session, is_deleted }))
    })
}
