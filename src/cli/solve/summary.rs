//! The lengths and times of a whole file's solutions.

use std::collections::BTreeMap;
use std::fmt;
use std::time::Instant;

use super::answer::Outcome;

/// More different lengths than this are not counted one by one.
const LISTED_LENGTHS: usize = 8;

pub(super) struct Summary {
    started: Instant,
    lengths: BTreeMap<usize, usize>,
    milliseconds: Vec<f64>,
    failures: usize,
}

impl Summary {
    pub(super) fn starting_now() -> Self {
        let (lengths, milliseconds) = Default::default();
        Self { started: Instant::now(), lengths, milliseconds, failures: 0 }
    }

    pub(super) fn add(&mut self, outcome: &Outcome) {
        match outcome {
            Ok(answer) => {
                *self.lengths.entry(answer.moves.turn_count()).or_default() += 1;
                self.milliseconds.push(answer.milliseconds());
            }
            Err(_) => self.failures += 1,
        }
    }

    pub(super) fn has_failures(&self) -> bool {
        self.failures > 0
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (solved, seconds) = (self.milliseconds.len(), self.started.elapsed().as_secs_f64());
        write!(out, "{solved} solved, {} failed, in {seconds:.2} s", self.failures)?;
        let (Some(least), Some(most)) = (self.lengths.keys().min(), self.lengths.keys().max())
        else {
            return Ok(());
        };
        let moves: usize = self.lengths.iter().map(|(length, count)| length * count).sum();
        let mean = moves as f64 / solved as f64;
        write!(out, "\nlength: mean {mean:.2}, shortest {least}, longest {most}")?;
        if self.lengths.len() <= LISTED_LENGTHS {
            let counts = self.lengths.iter().map(|(length, count)| format!("{count} of {length}"));
            write!(out, " ({})", counts.collect::<Vec<_>>().join(", "))?;
        }
        let mut times = self.milliseconds.clone();
        times.sort_unstable_by(f64::total_cmp);
        let mean = times.iter().sum::<f64>() / solved as f64;
        let [median, p99, slowest] = [50, 99, 100].map(|p| times[(solved * p).div_ceil(100) - 1]);
        write!(
            out,
            "\ntime in ms: mean {mean:.2}, median {median:.2}, 99th percentile {p99:.2}, slowest {slowest:.2}"
        )
    }
}
