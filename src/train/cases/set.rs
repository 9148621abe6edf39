//! Sets of cases, and naming a set or a case on the command line.

use std::str::FromStr;

use rand::Rng;

use super::{Case, Step};
use crate::cube::Pieces;
use crate::{random, text};

/// Cases that are learnt together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Set {
    TwoLookOll,
    TwoLookPll,
    F2l,
    Oll,
    Pll,
}

impl Set {
    /// In the order that people learn them.
    pub(crate) const ALL: [Self; 5] =
        [Self::TwoLookOll, Self::TwoLookPll, Self::F2l, Self::Oll, Self::Pll];

    fn id(self) -> &'static str {
        ["2look-oll", "2look-pll", "f2l", "oll", "pll"][self as usize]
    }

    pub(crate) fn title(self) -> &'static str {
        ["2-look OLL", "2-look PLL", "F2L", "OLL", "PLL"][self as usize]
    }

    pub(crate) fn cases(self) -> Vec<Case> {
        Case::all().filter(|&case| self.contains(case)).collect()
    }

    fn contains(self, case: Case) -> bool {
        // The second look has the cases in which the first has nothing to do.
        let skips = |first| Case::recognise(first, &super::solved_by(case.algorithm())).is_none();
        match (self, case.step()) {
            (Self::F2l, Step::F2l) | (Self::Oll, Step::Oll) | (Self::Pll, Step::Pll) => true,
            (Self::TwoLookOll, Step::OrientEdges) => true,
            (Self::TwoLookPll, Step::PermuteCorners) => true,
            (Self::TwoLookOll, Step::Oll) => skips(Step::OrientEdges),
            (Self::TwoLookPll, Step::Pll) => skips(Step::PermuteCorners),
            _ => false,
        }
    }
}

/// A set such as `oll`, or one case such as `pll:T`. It is never empty.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Selection(Vec<Case>);

impl Selection {
    /// A random state of one of its cases, each as likely as another, set up on the up face.
    pub(crate) fn random_state(&self, rng: &mut impl Rng) -> Pieces {
        self.0[random::below(rng, self.0.len())].random_state(rng)
    }
}

/// A name that is neither a set nor a case.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no case `{name}`: {advice}")]
pub(crate) struct UnknownCase {
    name: String,
    advice: String,
}

impl FromStr for Selection {
    type Err = UnknownCase;

    fn from_str(name: &str) -> Result<Self, UnknownCase> {
        let set = Set::ALL.into_iter().find(|set| set.id().eq_ignore_ascii_case(name.trim()));
        let cases = set.map(Set::cases).or_else(|| Case::from_id(name).map(|case| vec![case]));
        cases.map(Self).ok_or_else(|| UnknownCase {
            name: text::printable(name).into_owned(),
            advice: advice(name),
        })
    }
}

fn advice(name: &str) -> String {
    let prefix = name.split(':').next().unwrap_or_default().trim();
    let Some(step) = Step::ALL.into_iter().find(|step| step.id().eq_ignore_ascii_case(prefix))
    else {
        let sets = Set::ALL.map(Set::id).join(", ");
        return format!("give a set ({sets}) or one case, such as oll:27 or pll:T");
    };
    let names: Vec<_> = Case::all().filter(|case| case.step() == step).map(Case::name).collect();
    match step {
        Step::F2l | Step::Oll => format!("they run from {0}:1 to {0}:{1}", step.id(), names.len()),
        _ => format!("after `{}:` comes one of {}", step.id(), names.join(", ")),
    }
}
