//! The question that a search asks of a board.

use super::endgame::SOLVER_EMPTIES;
use crate::eval::Value;
use crate::rules::{Board, Square};

/// The solver prunes nothing on a guess, so a selective search hands over to it later than a proof.
const SELECTIVE_SOLVER_EMPTIES: u32 = 10;

/// How sure a pruning probe must be before it cuts. Surer searches are slower.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub struct Confidence(pub u8);

impl Confidence {
    /// Each level's margin, in 1/16 standard deviations, and its share of a normal distribution.
    const LEVELS: [(i32, u8); 4] = [(10, 47), (18, 73), (28, 92), (41, 99)];

    /// A first guess at the end of the game.
    pub const BOLD: Self = Self(0);
    /// The best use of time in a search that stops short of the end.
    pub const USUAL: Self = Self(1);
    pub const CAREFUL: Self = Self(2);
    pub const NEARLY_CERTAIN: Self = Self(3);
    /// Nothing is pruned on a guess.
    pub const CERTAIN: Self = Self(Self::LEVELS.len() as u8);

    /// The boldest that is sure to so many percent.
    pub fn at_least(percent: u8) -> Self {
        Self(Self::LEVELS.partition_point(|&(_, sure)| sure < percent) as u8)
    }

    /// The safety margin in 1/16 standard deviations, unless no probe may cut.
    #[inline(always)]
    pub fn sixteenths(self) -> Option<i32> {
        Self::LEVELS.get(usize::from(self.0)).map(|&(sixteenths, _)| sixteenths)
    }

    /// As a percentage, unless it is certain.
    pub fn percent(self) -> Option<u8> {
        Self::LEVELS.get(usize::from(self.0)).map(|&(_, percent)| percent)
    }
}

/// How thoroughly a board is searched. A greater effort's result can stand in for a lesser one's.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub struct Effort {
    /// Moves to look ahead: never more than there are empty squares.
    pub depth: u32,
    pub confidence: Confidence,
}

impl Effort {
    /// A search that stops short of the end.
    pub fn shallow(depth: u32) -> Self {
        Self { depth, confidence: Confidence::USUAL }
    }

    /// A proof.
    pub fn exact(empties: u32) -> Self {
        Self { depth: empties, confidence: Confidence::CERTAIN }
    }
}

/// A board, how hard to look at it, and the window of values that matter to the caller.
///
/// A result at or below `alpha` is only an upper bound, and one at or above `beta` a lower bound.
#[derive(Clone, Copy, Debug)]
pub struct Node {
    pub board: Board,
    pub effort: Effort,
    pub alpha: Value,
    pub beta: Value,
    /// Whether one move is expected to reach `beta`, so that the others need no search.
    pub expects_cutoff: bool,
}

impl Node {
    /// A node that asks for the value, if it lies between `alpha` and `beta`.
    #[inline(always)]
    pub fn new(board: Board, effort: Effort, alpha: Value, beta: Value) -> Self {
        Self { board, effort, alpha, beta, expects_cutoff: false }
    }

    /// Whether the search runs to the end of the game.
    #[inline(always)]
    pub fn reaches_end(&self) -> bool {
        self.effort.depth == self.board.empties()
    }

    /// Whether the only question is "better than `alpha`?". Other nodes are on the principal line.
    #[inline(always)]
    pub fn is_null_window(&self) -> bool {
        self.beta == self.alpha + Value::STEP
    }

    /// Whether the search runs to the end of the game and takes nothing on trust.
    #[inline(always)]
    pub fn is_proof(&self) -> bool {
        self.reaches_end() && self.effort.confidence == Confidence::CERTAIN
    }

    /// The empty squares at which a search of this confidence hands over to the solver.
    #[inline(always)]
    pub fn solver_empties(&self) -> u32 {
        let is_certain = self.effort.confidence == Confidence::CERTAIN;
        if is_certain { SOLVER_EMPTIES } else { SELECTIVE_SOLVER_EMPTIES }
    }

    /// Whether the question is one for the solver of the last squares.
    #[inline(always)]
    pub fn suits_solver(&self) -> bool {
        self.reaches_end() && self.effort.depth <= self.solver_empties() && self.is_null_window()
    }

    /// The answer, if the window lies beyond the best or the worst that can happen. It does for all
    /// the other moves, once one of them wipes the opponent out.
    #[inline(always)]
    pub fn beyond_wipe_out(&self) -> Option<Value> {
        if self.alpha >= Value::MAX {
            Some(Value::MAX)
        } else {
            (self.beta <= -Value::MAX).then_some(-Value::MAX)
        }
    }

    /// The value that parts a null window's two answers. At the end of the game it lies between
    /// two final margins, which are even.
    #[inline(always)]
    pub fn threshold(&self) -> Value {
        if self.reaches_end() { Value::discs(self.alpha.margin_below() + 1) } else { self.alpha }
    }

    /// The nearest value on one side of the threshold.
    #[inline(always)]
    pub fn bound(&self, above: bool) -> Value {
        match (self.reaches_end(), above) {
            (true, true) => self.threshold() + Value::discs(1),
            (true, false) => self.threshold() - Value::discs(1),
            (false, true) => self.beta,
            (false, false) => self.alpha,
        }
    }

    /// The same node, asking only "better than `alpha`?", and expecting a no.
    #[inline(always)]
    pub fn null_window(&self) -> Self {
        Self { beta: self.alpha + Value::STEP, expects_cutoff: false, ..*self }
    }

    /// The opponent's side of the question after a move.
    #[inline(always)]
    pub fn child(&self, board: Board) -> Self {
        let effort = Effort { depth: self.effort.depth - 1, ..self.effort };
        Self { board, effort, ..self.passed() }
    }

    /// The opponent's side of the question after a pass, which uses up no depth.
    #[inline(always)]
    pub fn passed(&self) -> Self {
        Self {
            board: self.board.pass(),
            effort: self.effort,
            alpha: -self.beta,
            beta: -self.alpha,
            expects_cutoff: !self.expects_cutoff && self.is_null_window(),
        }
    }
}

/// The best that a node's moves have achieved so far.
#[derive(Clone, Copy, Debug)]
pub struct Best {
    pub value: Value,
    pub square: Option<Square>,
}

impl Best {
    pub const NONE: Self = Self { value: Value(-Value::INFINITY.0), square: None };

    #[inline(always)]
    pub fn of(square: Square, value: Value) -> Self {
        Self { value, square: Some(square) }
    }

    /// Keeps the better of the two.
    #[inline(always)]
    pub fn raise(&mut self, other: Self) {
        if other.value > self.value {
            *self = other;
        }
    }

    /// The node with its window narrowed to what would improve on this.
    #[inline(always)]
    pub fn narrow(&self, node: &Node) -> Node {
        Node { alpha: node.alpha.max(self.value), ..*node }
    }
}
