//! Self-play: games that visit the kinds of board that a search meets, scored by a search.
//!
//! A game opens at random, wanders through plausible moves to a random stage, and is played
//! properly from there. A search also spends most of its time one bad move off the good lines, so
//! some such boards are scored too.

use std::io;

use fastrand::Rng;

use super::shard::Sample;
use crate::eval::{Network, Value};
use crate::rules::kernel::{Cpu, with_kernel};
use crate::rules::{Board, Square};
use crate::search::{Confidence, Effort, Searcher};

const TABLE_BYTES: usize = 4 << 20;
/// A game opens with up to so many random moves.
const RANDOM_MOVES: u32 = 10;
/// Proper play starts with a number of empty squares from this range.
const FIRST_SCORED: std::ops::RangeInclusive<u32> = 22..=54;
/// A wandering player misjudges each move by up to one of these amounts, fixed for the game.
const CARELESSNESS: [Value; 4] =
    [Value::discs(2), Value::discs(4), Value::discs(6), Value::discs(12)];
/// The share of scored moves that wander all the same, in percent.
const WANDERING: u32 = 4;
/// The share of boards beside which a random move is scored too, in percent.
const SIDE_LINES: u32 = 40;
/// The leads of a close game.
const CLOSE: Value = Value::discs(8);
/// What a greedy player thinks that a flip is worth.
const GREED: Value = Value::discs(8);

/// How the players wander to the board where scoring starts.
#[derive(Clone, Copy)]
enum Course {
    /// Both play their best.
    Free,
    /// Both steer for this value, as the side with an even number of empty squares sees it.
    Towards(Value),
    /// The side that leaves this parity of empty squares flips all it can. That ends with few discs
    /// for the other side, and few moves for itself.
    Greedy(u32),
}

impl Course {
    /// Most games are close, since only those are decided by the evaluation.
    fn random(rng: &mut Rng) -> Self {
        match rng.u32(..100) {
            0..65 => Self::Towards(Value(rng.i32(-CLOSE.0..=CLOSE.0))),
            65..88 => Self::Free,
            88..97 => Self::Towards(Value(rng.i32(-Value::MAX.0..=Value::MAX.0))),
            _ => Self::Greedy(rng.u32(..2)),
        }
    }
}

/// How hard the players think.
#[derive(Clone, Copy)]
pub struct Strength {
    pub depth: u32,
    /// With this many empty squares or fewer, scores are exact.
    pub exact: u32,
}

pub struct SelfPlay<'a> {
    cpu: Cpu,
    network: &'a Network,
    searcher: Searcher,
    strength: Strength,
    rng: Rng,
}

impl<'a> SelfPlay<'a> {
    pub fn new(network: &'a Network, strength: Strength, seed: u64) -> io::Result<Self> {
        let cpu = Cpu::detect();
        let searcher = Searcher::new(cpu, TABLE_BYTES)?;
        Ok(Self { cpu, network, searcher, strength, rng: Rng::with_seed(seed) })
    }

    /// Plays one game and adds its samples.
    pub fn play_game(&mut self, samples: &mut Vec<Sample>) {
        let carelessness = CARELESSNESS[self.rng.usize(..CARELESSNESS.len())];
        let mut next = std::iter::repeat_with(|| self.open(carelessness)).flatten().next();
        let mut side_lines = Vec::new();
        while let Some(board) = next {
            let (best, value) = self.search(board);
            let wanders = self.rng.u32(..100) < WANDERING;
            let played =
                if wanders { self.wander(board, Course::Free, carelessness) } else { best };
            let child = board.play(played);
            next = ready(child);
            let mut sample = Sample::new(board, value);
            if played == best
                && let Some(next) = next
            {
                sample.sequel = if next == child { -1 } else { 1 };
            }
            samples.push(sample);

            let other = self.random_move(board);
            if other != played && self.rng.u32(..100) < SIDE_LINES {
                side_lines.push(self.side_line(board.play(other)));
            }
        }
        samples.extend(side_lines.into_iter().flatten());
    }

    /// The board where scoring starts, unless the game is over by then.
    fn open(&mut self, carelessness: Value) -> Option<Board> {
        let (first_scored, course) = (self.rng.u32(FIRST_SCORED), Course::random(&mut self.rng));
        let mut board = Board::START;
        for _ in 0..self.rng.u32(1..=RANDOM_MOVES) {
            board = ready(board.play(self.random_move(board)))?;
        }
        while board.empties() > first_scored {
            board = ready(board.play(self.wander(board, course, carelessness)))?;
        }
        Some(board)
    }

    /// A search also evaluates boards whose mover must pass, so those are scored as they are.
    fn side_line(&mut self, board: Board) -> Option<Sample> {
        let next = ready(board)?;
        let (_, value) = self.search(next);
        Some(Sample::new(board, if next == board { value } else { -value }))
    }

    fn search(&mut self, board: Board) -> (Square, Value) {
        let (Strength { depth, exact }, empties) = (self.strength, board.empties());
        let effort = if empties <= exact.max(depth) {
            Effort::exact(empties)
        } else {
            // For a label, depth is worth more than caution.
            Effort { depth, confidence: Confidence::BOLD }
        };
        self.searcher.assess(self.network, board, effort)
    }

    fn evaluate(&self, board: Board) -> Value {
        with_kernel!(self.cpu, |kernel| self.network.evaluate(kernel, board))
    }

    fn wander(&mut self, board: Board, course: Course, carelessness: Value) -> Square {
        let seen = |&square: &Square| {
            self.fault(board.play(square), course) + self.rng.i32(0..=carelessness.0)
        };
        board.moves().into_iter().min_by_key(seen).expect("the mover has a move")
    }

    /// How little the side that has just moved likes a board.
    fn fault(&self, board: Board, course: Course) -> i32 {
        let parity = board.empties() % 2;
        match course {
            Course::Greedy(side) if side == parity => GREED.0 * board.player.len() as i32,
            Course::Towards(aim) => {
                (self.evaluate(board) - if parity == 0 { aim } else { -aim }).0.abs()
            }
            _ => self.evaluate(board).0,
        }
    }

    fn random_move(&mut self, board: Board) -> Square {
        let moves = board.moves();
        moves.into_iter().nth(self.rng.usize(..moves.len() as usize)).expect("the mover has a move")
    }
}

/// The board with a side to move that has a move, unless the game is over.
fn ready(board: Board) -> Option<Board> {
    [board, board.pass()].into_iter().find(|board| !board.moves().is_empty())
}
