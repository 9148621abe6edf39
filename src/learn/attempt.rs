//! One go at a goal: the cube, every move made on it, and what the coach makes of each.

use std::sync::Arc;

use super::gate::lacking;
use super::{Goal, Position, Route};
use crate::cube::Cube;
use crate::notation::{Layer, Move};
use crate::solver::beginner::{self, Piece, Stage, Step};

/// Older moves can no longer be undone. Far more than any solve takes.
pub(super) const MOVES_KEPT: usize = 2000;

#[derive(Clone, Debug)]
pub(crate) struct Attempt {
    goal: Goal,
    start: Moment,
    trail: Vec<(Move, Moment)>,
}

/// The cube after some move, as the coach sees it.
#[derive(Clone, Debug)]
pub(crate) struct Moment {
    pub(crate) cube: Cube,
    /// `None` once the goal has been reached.
    pub(crate) route: Option<Arc<Route>>,
    pub(crate) at: Position,
    pub(crate) slip: Option<Slip>,
    /// The last move was not the expected one, but broke nothing.
    pub(crate) is_detour: bool,
    /// Counts the steps begun, so that hints can start afresh with each.
    pub(crate) round: usize,
    /// How many moves had been made when the current stage began.
    checkpoint: usize,
}

/// The first move that left the route and broke something.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Slip {
    pub(crate) played: Move,
    pub(crate) expected: Option<Move>,
    /// How many moves to take back, this one included.
    pub(crate) depth: usize,
    /// The cube just before it.
    before: Cube,
}

impl Attempt {
    pub(crate) fn new(goal: Goal, cube: Cube) -> Self {
        let route = match &goal {
            Goal::Drill(moves) => {
                Some(Route::drill(super::deal::solved().after(&moves.inverse()), moves))
            }
            _ => plan(&goal, &cube, None),
        };
        let start = Moment {
            cube,
            route: route.map(Arc::new),
            at: Position::default(),
            slip: None,
            is_detour: false,
            round: 0,
            checkpoint: 0,
        };
        Self { goal, start, trail: Vec::new() }
    }

    pub(crate) fn goal(&self) -> &Goal {
        &self.goal
    }

    pub(crate) fn start(&self) -> Cube {
        self.start.cube
    }

    pub(crate) fn moves(&self) -> impl ExactSizeIterator<Item = Move> {
        self.trail.iter().map(|(turn, _)| *turn)
    }

    pub(crate) fn now(&self) -> &Moment {
        self.trail.last().map_or(&self.start, |(_, moment)| moment)
    }

    /// The gate. Once open, more turns do not close it.
    pub(crate) fn is_passed(&self) -> bool {
        self.now().route.is_none() || self.goal.is_met(&self.now().cube)
    }

    pub(crate) fn play(&mut self, turn: Move) {
        if self.trail.len() >= MOVES_KEPT {
            self.forget_older_half();
        }
        let next = self.judge(turn);
        self.trail.push((turn, next));
    }

    fn forget_older_half(&mut self) {
        let moves: Vec<Move> = self.moves().collect();
        let (older, newer) = moves.split_at(moves.len() / 2);
        // A drill has only one way to begin, so it begins again.
        if matches!(self.goal, Goal::Drill(_)) {
            return self.trail.clear();
        }
        *self = Self::new(self.goal.clone(), self.start().after(older));
        newer.iter().for_each(|&turn| self.play(turn));
    }

    /// Takes back the last move and returns it.
    pub(crate) fn undo(&mut self) -> Option<Move> {
        self.trail.pop().map(|(turn, _)| turn)
    }

    /// Goes back to the start of this step, or from there to the start of the one before.
    pub(crate) fn undo_step(&mut self) {
        self.undo();
        while self.now().at != Position::default() || self.now().slip.is_some() {
            self.undo();
        }
    }

    /// Goes back to where the current stage began.
    pub(crate) fn back_to_checkpoint(&mut self) {
        self.trail.truncate(self.now().checkpoint);
    }

    fn judge(&self, turn: Move) -> Moment {
        let last = self.now();
        let cube = last.cube.turned(turn);
        let next = Moment { cube, slip: None, is_detour: false, ..last.clone() };
        let Some(route) = &last.route else { return next };
        if let Some(at) = route.locate(&cube, last.at) {
            return if at.done < route.parts.len() {
                Moment { at, ..next }
            } else {
                self.replanned(next, None)
            };
        }
        if let Some(step) = &route.step {
            if standing(&cube) >= standing(&route.from) {
                let is_level = standing(&cube) == standing(&route.from);
                return self.replanned(next, is_level.then_some(step));
            }
            if let Some((other, at)) = self.other_route(route, &cube) {
                return Moment { route: Some(Arc::new(other)), at, ..next };
            }
        }
        let slip = match last.slip {
            Some(slip) => Slip { depth: slip.depth + 1, ..slip },
            None => Slip {
                played: turn,
                expected: route.rest(last.at).next(),
                depth: 1,
                before: last.cube,
            },
        };
        Moment { slip: Some(slip), ..next }
    }

    /// The learner may rightly have chosen another piece, or another hold, than the coach did.
    fn other_route(&self, route: &Route, cube: &Cube) -> Option<(Route, Position)> {
        if self.now().slip.is_some() {
            return None;
        }
        let mut earlier = self.trail.iter().rev().map(|(_, moment)| moment.cube);
        let whole = earlier.find(|cube| standing(cube) >= standing(&route.from));
        // An algorithm may begin with a turn of the top, which alone looks like lining up.
        let tops = [0, 1, 3].map(|quarters| Move::new(Layer::U, quarters));
        let whole = tops.map(|top| whole.unwrap_or(route.from).after(top.as_slice()));
        let starts = [route.from].into_iter().chain(whole);
        let mut routes = starts.flat_map(|start| beginner::options(&start)).map(Route::of);
        routes.find_map(|other| other.locate(cube, Position::default()).map(|at| (other, at)))
    }

    /// Plans from this cube. A step that was `left` unfinished keeps its piece and its hints.
    fn replanned(&self, next: Moment, left: Option<&Step>) -> Moment {
        let route = plan(&self.goal, &next.cube, left.and_then(|step| step.piece));
        let stage = route.as_ref().and_then(|route| route.step.as_ref()).map(Step::stage);
        let is_new_stage = stage > next.step().map(Step::stage);
        Moment {
            route: route.map(Arc::new),
            at: Position::default(),
            is_detour: left.is_some(),
            round: next.round + usize::from(left.is_none()),
            checkpoint: if is_new_stage { self.trail.len() + 1 } else { next.checkpoint },
            ..next
        }
    }
}

fn plan(goal: &Goal, cube: &Cube, keep_to: Option<Piece>) -> Option<Route> {
    if goal.is_met(cube) {
        return None;
    }
    let options = beginner::options(cube);
    let kept = options.iter().find(|step| keep_to.is_some() && step.piece == keep_to).cloned();
    kept.or_else(|| beginner::best(options)).map(Route::of)
}

/// How far a cube has come: its stage, and in the lower layers how many pieces of it are done.
fn standing(cube: &Cube) -> (usize, usize) {
    match Stage::of(cube) {
        Some(stage) if stage <= Stage::MiddleEdges => {
            (stage as usize, stage.pieces(cube).filter(|&p| stage.is_settled(cube, p)).count())
        }
        Some(stage) => (stage as usize, 0),
        None => (Stage::ALL.len(), 0),
    }
}

impl Moment {
    pub(crate) fn step(&self) -> Option<&Step> {
        self.route.as_ref()?.step.as_ref()
    }

    /// The moves that finish the current step.
    pub(crate) fn rest(&self) -> Vec<Move> {
        self.route.iter().flat_map(|route| route.rest(self.at)).collect()
    }

    /// The earliest work that the slip undid. What the algorithm had moved by then is not its fault.
    pub(crate) fn broken(&self) -> Option<(Stage, Piece)> {
        let (step, slip) = (self.step()?, self.slip?);
        let stage = lacking(&self.cube, step.stage()).filter(|&stage| stage <= step.stage())?;
        // While the cross is being made, its petals are work too.
        let stages = [stage, Stage::Daisy].into_iter();
        let mut pieces = stages.flat_map(|s| s.pieces(&self.cube).map(move |piece| (s, piece)));
        let was_done = |stage: Stage, piece| {
            [step.before, slip.before].iter().all(|cube| stage.is_settled(cube, piece))
        };
        pieces
            .find(|&(stage, piece)| was_done(stage, piece) && !stage.is_settled(&self.cube, piece))
    }
}
