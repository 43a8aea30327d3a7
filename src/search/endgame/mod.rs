//! The exact solver for the last dozen squares, where nearly all the nodes of a proof are.
//!
//! It answers one question: is the final margin above `alpha`? Margins are whole, even discs. The
//! result is a lower bound if it is above `alpha`, and an upper bound if not. The fewer squares are
//! left, the less a node may cost, so each size has its own routine.

mod cache;
mod last;

use arrayvec::ArrayVec;

pub use self::cache::Cache;
use crate::rules::kernel::Kernel;
use crate::rules::{Bitboard, Board, MAX_DISCS, stable_discs};

/// The largest boards that the solver takes. Larger ones repay the shared table and the network.
pub const SOLVER_EMPTIES: u32 = 11;
/// The largest boards whose moves are ordered by parity alone.
const PARITY_EMPTIES: u32 = 6;

/// Below any margin.
const NO_MARGIN: i32 = -MAX_DISCS - 2;

pub struct Solver<'a, K> {
    kernel: K,
    cache: &'a mut Cache,
    pub nodes: u64,
}

impl<'a, K: Kernel> Solver<'a, K> {
    #[inline(always)]
    pub fn new(kernel: K, cache: &'a mut Cache) -> Self {
        Self { kernel, cache, nodes: 0 }
    }

    /// A bound on the final margin that shows whether it is above `alpha`, which must be even.
    #[inline(always)]
    pub fn solve(&mut self, board: Board, alpha: i32) -> i32 {
        match board.empties() {
            ..=4 => self.solve_few(board, alpha),
            5..=PARITY_EMPTIES => self.solve_by_parity(board, alpha),
            _ => self.solve_by_mobility(board, alpha),
        }
    }

    /// Tries first the moves that leave the fewest replies.
    fn solve_by_mobility(&mut self, board: Board, alpha: i32) -> i32 {
        self.kernel.enter(
            #[inline(always)]
            move || {
                self.nodes += 1;
                if let Some(known) = self.cache.answer(board, alpha) {
                    return known;
                }
                if let Some(ceiling) = stability_ceiling(self.kernel, board, alpha) {
                    return ceiling;
                }
                let moves = self.kernel.moves(board);
                if moves.is_empty() {
                    return self.solve_pass(board, alpha);
                }
                let odd = odd_quadrants(board.empty());
                let mut children = ArrayVec::<(u32, Board), { SOLVER_EMPTIES as usize }>::new();
                for square in moves {
                    let child = self.kernel.play(board, square);
                    let cost = 2 * reply_count(self.kernel.moves(child))
                        + u32::from(!odd.contains(square));
                    children.push((cost, child));
                }
                let mut best = NO_MARGIN;
                while best <= alpha
                    && let Some(key) = children.iter().zip(0..).map(|(c, i)| c.0 * 16 + i).min()
                {
                    let (_, child) = children.swap_remove(key as usize % 16);
                    best = best.max(-self.solve(child, -alpha - 2));
                }
                self.cache.put(board, alpha, best);
                best
            },
        )
    }

    /// Tries first the quadrants with an odd number of empty squares, to get the last move there.
    fn solve_by_parity(&mut self, board: Board, alpha: i32) -> i32 {
        self.kernel.enter(
            #[inline(always)]
            move || {
                self.nodes += 1;
                if let Some(ceiling) = stability_ceiling(self.kernel, board, alpha) {
                    return ceiling;
                }
                let moves = self.kernel.moves(board);
                if moves.is_empty() {
                    return self.solve_pass(board, alpha);
                }
                let odd = odd_quadrants(board.empty());
                let mut best = NO_MARGIN;
                for squares in [moves & odd, moves & !odd] {
                    for square in squares {
                        best = best.max(-self.solve(self.kernel.play(board, square), -alpha - 2));
                        if best > alpha {
                            return best;
                        }
                    }
                }
                best
            },
        )
    }

    #[inline(always)]
    fn solve_pass(&mut self, board: Board, alpha: i32) -> i32 {
        if self.kernel.moves(board.pass()).is_empty() {
            return board.final_margin();
        }
        -self.solve(board.pass(), -alpha - 2)
    }
}

/// The most that the mover can get, if the opponent's stable discs keep that to `alpha` or less.
#[inline(always)]
pub fn stability_ceiling<K: Kernel>(kernel: K, board: Board, alpha: i32) -> Option<i32> {
    let ceiling = |lost: Bitboard| MAX_DISCS - 2 * lost.len() as i32;
    // Each empty square leaves some discs unstable, so with many there is no point in looking.
    if ceiling(board.opponent) + 2 * board.empties() as i32 > alpha {
        return None;
    }
    let ceiling = ceiling(stable_discs(kernel, board.opponent, board.player));
    (ceiling <= alpha).then_some(ceiling)
}

/// The number of replies, with a corner counting double.
#[inline(always)]
pub fn reply_count(replies: Bitboard) -> u32 {
    replies.len() + (replies & Bitboard::CORNERS).len()
}

/// The quadrants that hold an odd number of these squares.
#[inline(always)]
fn odd_quadrants(Bitboard(mut squares): Bitboard) -> Bitboard {
    // Fold each quadrant onto its first square, then spread that square over the quadrant.
    for shift in [16, 8, 2, 1] {
        squares ^= squares >> shift;
    }
    Bitboard((squares & 0x0000_0011_0000_0011) * Bitboard::QUADRANTS[0].0)
}
