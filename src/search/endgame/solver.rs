//! The solver's search, down to the last three squares.
//!
//! The two sides of a proof have different work. The side that wins needs one move, and the
//! cheapest: it `choose`s from a `shortlist`, and is done once it has enough stable discs. The other
//! side must `try_all` its moves, so ranking them would be wasted.

use std::ops::RangeInclusive;

use super::cache::{Cache, Key};
use super::question::{Known, LAST_EMPTIES, NO_MARGIN, Question};
use super::shortlist::{Shortlist, Successor};
use crate::rules::kernel::{Fan, Kernel, tuned};
use crate::rules::{Bitboard, Board, MAX_DISCS};

/// The boards on which the side that seems to lose does not rank its moves. On larger ones, a wrong
/// guess would cost too much.
const UNRANKED_EMPTIES: RangeInclusive<u32> = LAST_EMPTIES + 1..=9;
/// The smallest boards whose children are looked up in the cache before any is searched.
const TRANSPOSITION_EMPTIES: u32 = 9;

pub struct Solver<'a, K> {
    pub(super) kernel: K,
    cache: &'a mut Cache,
    pub nodes: u64,
}

impl<'a, K: Kernel> Solver<'a, K> {
    #[inline(always)]
    pub fn new(kernel: K, cache: &'a mut Cache) -> Self {
        cache.used = true;
        Self { kernel, cache, nodes: 0 }
    }

    /// A bound on the final margin that shows whether it is above `alpha`, which must be even. A
    /// right guess of the answer makes it quicker.
    #[inline(always)]
    pub fn solve(&mut self, board: Board, alpha: i32, expects_yes: bool) -> i32 {
        let lost = self.kernel.stable_discs(board.opponent, board.player);
        let kept = self.kernel.stable_discs(board.player, board.opponent);
        let (floor, ceiling) =
            (2 * kept.len() as i32 - MAX_DISCS, MAX_DISCS - 2 * lost.len() as i32);
        if floor > alpha {
            floor
        } else if ceiling <= alpha {
            ceiling
        } else {
            let known = Known { empty: board.empty(), stable: kept | lost };
            self.ask(board, known, Question { alpha, expects_yes })
        }
    }

    #[inline(always)]
    fn ask(&mut self, board: Board, known: Known, question: Question) -> i32 {
        if known.empty.len() <= LAST_EMPTIES {
            tuned!(self.kernel, Self::solve_last(self, board, known.empty, question.alpha))
        } else {
            tuned!(self.kernel, Self::choose(self, board, known, question))
        }
    }

    /// Tries first the moves that seem cheapest.
    #[inline(always)]
    fn choose(&mut self, board: Board, known: Known, question: Question) -> i32 {
        self.nodes += 1;
        let (alpha, empties) = (question.alpha, known.empty.len());
        let key = Key::of(board, empties);
        if let Some(bound) = self.cache.answer(key, alpha) {
            return bound;
        }
        // A fan with room for every empty square finds out by itself which are moves.
        let fits = empties as usize <= K::Fan::LANES;
        let mut squares = if fits { known.empty } else { self.kernel.moves(board) };
        let mut shortlist = Shortlist::new();
        if shortlist.fill(self.kernel, board, known, &mut squares, alpha) {
            return alpha + 2;
        }
        if empties >= TRANSPOSITION_EMPTIES
            && let Some(bound) = self.recall_cutoff(&shortlist, empties, alpha)
        {
            return bound;
        }
        let mut best = self.try_shortlist(&mut shortlist, known, question);
        if !squares.is_empty() && best <= alpha {
            // There were more moves than places.
            best = best.max(self.try_all(board, known, squares, alpha));
        } else if best == NO_MARGIN {
            return self.pass(board, known, question);
        }
        self.cache.put(key, alpha, best);
        best
    }

    /// The margin of a listed move that the cache knows to be above `alpha`.
    #[inline(always)]
    fn recall_cutoff(&self, shortlist: &Shortlist, empties: u32, alpha: i32) -> Option<i32> {
        for board in shortlist.boards() {
            if let Some(reply) = self.cache.answer(Key::of(board, empties - 1), -alpha - 2)
                && -reply > alpha
            {
                return Some(-reply);
            }
        }
        None
    }

    #[inline(always)]
    fn try_shortlist(
        &mut self,
        shortlist: &mut Shortlist,
        known: Known,
        mut question: Question,
    ) -> i32 {
        let unranked = UNRANKED_EMPTIES.contains(&(known.empty.len() - 1));
        let mut best = NO_MARGIN;
        while let Some(Successor { board, replies, secured }) = shortlist.next() {
            let known = Known { empty: board.empty(), stable: known.stable | secured };
            let reply = if question.expects_yes && unranked {
                self.refute(board, known, replies, question.reversed().alpha)
            } else {
                self.ask(board, known, question.reversed())
            };
            best = best.max(-reply);
            if best > question.alpha {
                break;
            }
            // Once the best move has failed, the others most likely will.
            question.expects_yes = false;
        }
        best
    }

    /// Answers for the side that is expected to lose, whose moves are known already.
    #[inline(always)]
    fn refute(&mut self, board: Board, known: Known, moves: Bitboard, alpha: i32) -> i32 {
        self.nodes += 1;
        if moves.is_empty() {
            return self.pass(board, known, Question { alpha, expects_yes: false });
        }
        let key = Key::of(board, known.empty.len());
        if let Some(bound) = self.cache.answer(key, alpha) {
            return bound;
        }
        let best = self.try_all(board, known, moves, alpha);
        self.cache.put(key, alpha, best);
        best
    }

    /// Tries moves that are expected to fail, in the order of the squares.
    #[inline(always)]
    fn try_all(&mut self, board: Board, known: Known, moves: Bitboard, alpha: i32) -> i32 {
        let question = Question { alpha, expects_yes: false }.reversed();
        let mut best = NO_MARGIN;
        for square in moves {
            let known = Known { empty: known.empty ^ square.bit(), ..known };
            best = best.max(-self.ask(self.kernel.play(board, square), known, question));
            if best > alpha {
                break;
            }
        }
        best
    }

    #[inline(always)]
    pub(super) fn pass(&mut self, board: Board, known: Known, question: Question) -> i32 {
        if self.kernel.moves(board.pass()).is_empty() {
            return board.final_margin();
        }
        -self.ask(board.pass(), known, question.reversed())
    }
}
