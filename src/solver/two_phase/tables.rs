//! The tables of this process. The basic ones solve any cube; the deep ones make long searches
//! faster and never change an answer, so they are loaded only when they will pay.

use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, Once, OnceLock, mpsc};
use std::thread;
use std::time::Duration;

use bytemuck::{Pod, Zeroable};

use super::cache::{self, Miss};
use super::coordinates::TurnTables;
use super::memory::Block;
use super::phase1_table::{Guide, Horizon, Keys};
use super::phase2_table::{CornerBound, FarBound, Fingerprint, Fingerprints, NearBound};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Basic {
    guide: Guide,
    near_bound: NearBound,
    corner_bound: CornerBound,
    fingerprints: Fingerprints,
    keys: Keys,
    turns: TurnTables,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Deep {
    far_bound: FarBound,
    horizon: Horizon,
}

static BASIC: OnceLock<Block<Basic>> = OnceLock::new();
static DEEP: OnceLock<Block<Deep>> = OnceLock::new();
static NOTICE: Mutex<Option<String>> = Mutex::new(None);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Tier {
    Basic,
    Deep,
}

#[derive(Clone, Copy)]
pub(super) struct Tables {
    pub(super) turns: &'static TurnTables,
    pub(super) keys: &'static Keys,
    pub(super) guide: &'static Guide,
    pub(super) fingerprints: &'static Fingerprints,
    pub(super) corner_bound: &'static CornerBound,
    pub(super) near_bound: &'static NearBound,
    pub(super) horizon: Option<&'static Horizon>,
    pub(super) far_bound: Option<&'static FarBound>,
}

impl Tables {
    /// This tier or a better one; `None` if the wait is cancelled, and loading then goes on.
    pub(super) fn wait_for(
        tier: Tier,
        folder: Option<&Path>,
        cancel: Option<&AtomicBool>,
    ) -> Option<Self> {
        let is_ready = DEEP.get().is_some() || (tier == Tier::Basic && BASIC.get().is_some());
        if let Some(cancel) = cancel.filter(|_| !is_ready) {
            let (sender, loaded) = mpsc::channel();
            let folder = folder.map(Path::to_owned);
            let load = move || sender.send(Self::load(tier, folder.as_deref())).is_ok();
            let _ = thread::Builder::new().name("tables".into()).spawn(load);
            let glance = Duration::from_millis(2);
            while let Err(mpsc::RecvTimeoutError::Timeout) = loaded.recv_timeout(glance) {
                if cancel.load(Relaxed) {
                    return None;
                }
            }
        }
        Some(Self::load(tier, folder))
    }

    fn load(tier: Tier, folder: Option<&Path>) -> Self {
        let mut is_deep_cut = false;
        let basic = BASIC.get_or_init(|| {
            let is_cut = |folder| cache::has_wrong_size::<Deep>(&cache::path(folder, "deep"));
            is_deep_cut = folder.is_some_and(is_cut);
            cached(folder, "basic", Basic::fill)
        });
        if tier == Tier::Deep || is_deep_cut {
            DEEP.get_or_init(|| cached(folder, "deep", |deep: &mut Deep| deep.fill(basic)));
        }
        Self {
            turns: &basic.turns,
            keys: &basic.keys,
            guide: &basic.guide,
            fingerprints: &basic.fingerprints,
            corner_bound: &basic.corner_bound,
            near_bound: &basic.near_bound,
            horizon: DEEP.get().map(|deep| &deep.horizon),
            far_bound: DEEP.get().map(|deep| &deep.far_bound),
        }
    }

    /// The best lower bound at hand on the turns that phase 2 needs.
    #[inline]
    pub(super) fn phase2_bound(&self, fingerprint: Fingerprint) -> usize {
        self.far_bound.map_or_else(|| self.near_bound.of(fingerprint), |far| far.of(fingerprint))
    }

    #[inline]
    pub(super) fn prefetch_phase2_bound(&self, fingerprint: Fingerprint) {
        match self.far_bound {
            Some(far) => far.prefetch(fingerprint),
            None => self.near_bound.prefetch(fingerprint),
        }
    }

    #[cfg(test)]
    pub(super) fn whole() -> Self {
        Self::load(Tier::Deep, None)
    }
}

impl Basic {
    fn fill(&mut self) {
        let Self { guide, near_bound, corner_bound, fingerprints, keys, turns } = self;
        turns.fill();
        let phase1 = || {
            keys.fill();
            guide.fill(turns, keys);
        };
        let phase2 = || {
            fingerprints.fill();
            corner_bound.fill(turns);
            near_bound.fill(turns, fingerprints);
        };
        side_by_side(phase1, phase2);
    }
}

impl Deep {
    fn fill(&mut self, basic: &Basic) {
        side_by_side(
            || self.horizon.fill(&basic.turns, &basic.keys, &basic.guide),
            || self.far_bound.fill(&basic.turns, &basic.fingerprints),
        );
    }
}

/// Runs both, on two threads if a second can be had.
fn side_by_side(first: impl FnOnce(), mut second: impl FnMut() + Send) {
    let was_spawned = thread::scope(|scope| {
        let was_spawned = thread::Builder::new().spawn_scoped(scope, &mut second).is_ok();
        first();
        was_spawned
    });
    if !was_spawned {
        second();
    }
}

fn cached<T: Pod>(folder: Option<&Path>, name: &str, fill: impl FnOnce(&mut T)) -> Block<T> {
    static FIRST_DAMAGE: Once = Once::new();
    let path = folder.map(|folder| cache::path(folder, name));
    match (path.as_deref().map(cache::read), folder) {
        (Some(Ok(table)), _) => return table,
        (Some(Err(Miss::Damaged)), Some(folder)) => FIRST_DAMAGE.call_once(|| {
            let folder = folder.display();
            let text = format!("The solver's cache was damaged and has been rebuilt ({folder}).");
            let _ = NOTICE.lock().map(|mut notice| notice.replace(text));
        }),
        _ => {}
    }
    let mut table = Block::zeroed();
    fill(&mut table);
    // Without a cache the only loss is the time to build it again.
    let _ = path.map(|path| cache::write(&path, &*table));
    table
}

pub(in crate::solver) fn prepare(folder: Option<&Path>) {
    Tables::load(Tier::Deep, folder);
}

pub(in crate::solver) fn take_notice() -> Option<String> {
    NOTICE.lock().ok()?.take()
}

#[cfg(all(test, target_endian = "little"))]
mod tests {
    use xxhash_rust::xxh3::xxh3_64;

    use super::*;

    #[test]
    fn the_tables_are_those_of_this_cache_version() {
        Tables::whole();
        let basic = xxh3_64(bytemuck::bytes_of::<Basic>(BASIC.get().unwrap()));
        let deep = xxh3_64(bytemuck::bytes_of::<Deep>(DEEP.get().unwrap()));
        assert_eq!(
            (basic, deep),
            (17677388935790838721, 12584954101912923262),
            "changed tables need a new cache::VERSION"
        );
    }
}
