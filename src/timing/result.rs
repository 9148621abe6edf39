//! What one solve came to: its time, its penalty, and what the two count as together.

use std::fmt;

use super::Time;

/// What a solve is penalised with. A worse penalty compares as greater.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Penalty {
    /// The time stands.
    #[default]
    None,
    /// Two seconds are added.
    PlusTwo,
    /// Did not finish.
    Dnf,
}

impl Penalty {
    pub(crate) const TWO_SECONDS: Time = Time::from_millis(2000);
}

/// What a solve or an average counts as. A DNF is worse than any time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Score {
    /// A time in whole hundredths of a second.
    Time(Time),
    /// Did not finish.
    Dnf,
}

impl Score {
    /// The time, unless this is a DNF.
    pub const fn time(self) -> Option<Time> {
        match self {
            Self::Time(time) => Some(time),
            Self::Dnf => None,
        }
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Time(time) => time.fmt(f),
            Self::Dnf => f.pad("DNF"),
        }
    }
}

/// A solve's time on the clock, with its penalty kept apart.
///
/// ```
/// use cubeterm::timing::{Penalty, SolveResult, Time};
///
/// let result = SolveResult::new(Time::from_millis(12_340), Penalty::PlusTwo);
/// assert_eq!(result.to_string(), "14.34+");
/// assert_eq!("14.34+".parse(), Ok(result));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SolveResult {
    time: Time,
    penalty: Penalty,
}

impl SolveResult {
    /// A result whose `time` does not include the penalty.
    pub const fn new(time: Time, penalty: Penalty) -> Self {
        Self { time, penalty }
    }

    /// The time on the clock, without the penalty.
    pub const fn time(self) -> Time {
        self.time
    }

    /// The penalty.
    pub const fn penalty(self) -> Penalty {
        self.penalty
    }

    /// What it counts as in every statistic: the time plus the penalty, cut to hundredths.
    pub const fn score(self) -> Score {
        let time = match self.penalty {
            Penalty::None => self.time,
            Penalty::PlusTwo => self.time.saturating_add(Penalty::TWO_SECONDS),
            Penalty::Dnf => return Score::Dnf,
        };
        Score::Time(Time::from_hundredths(time.hundredths()))
    }

    /// For a narrow column: a DNF without its time.
    pub(crate) fn brief(self) -> String {
        match self.penalty {
            Penalty::Dnf => Score::Dnf.to_string(),
            _ => self.to_string(),
        }
    }
}

/// `9.87`, `14.34+` with the two seconds included, `DNF(12.34)`, or `DNF` if it has no time.
impl fmt::Display for SolveResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.penalty {
            Penalty::PlusTwo => f.pad(&format!("{}+", self.score())),
            Penalty::Dnf if self.time > Time::ZERO => f.pad(&format!("DNF({})", self.time)),
            _ => self.score().fmt(f),
        }
    }
}
