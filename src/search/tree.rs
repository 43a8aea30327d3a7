//! Principal-variation alpha-beta: the one move loop of the midgame and the endgame.
//!
//! The move that looks best is searched with the whole window. Each later move only has to prove
//! that it is no better, which a null window does cheaply. Values may fall outside the window.

use super::children::Children;
use super::endgame::Solver;
use super::node::{Best, Node};
use super::watch::Aborted;
use super::worker::Worker;
use crate::eval::Value;
use crate::rules::kernel::{Kernel, tuned};
use crate::rules::{Bitboard, Square};

impl<K: Kernel> Worker<'_, K> {
    /// The value of a node, from whichever part of the search suits its size.
    #[inline(always)]
    pub fn search(&mut self, node: &Node) -> Result<Value, Aborted> {
        let (depth, reaches_end) = (node.effort.depth, node.reaches_end());
        if !reaches_end && depth == 0 {
            Ok(self.evaluate(node.board))
        } else if let Some(bound) = node.beyond_wipe_out() {
            Ok(bound)
        } else if let Some(bound) = self.static_cutoff(node) {
            Ok(bound)
        } else if node.suits_solver() {
            Ok(self.solve(node))
        } else if !reaches_end && depth == 1 {
            Ok(tuned!(self.kernel, Self::search_last_ply(self, node)))
        } else {
            tuned!(self.kernel, Self::search_branch(self, node))
        }
    }

    #[inline(always)]
    fn solve(&mut self, node: &Node) -> Value {
        let mut solver = Solver::new(self.kernel, &mut self.scratch.endgames);
        let margin = solver.solve(node.board, node.alpha.margin_below(), node.expects_cutoff);
        self.nodes += solver.nodes;
        Value::discs(margin)
    }

    #[inline(always)]
    fn search_branch(&mut self, node: &Node) -> Result<Value, Aborted> {
        self.nodes += 1;
        self.check()?;
        let moves = self.kernel.moves(node.board);
        if moves.is_empty() {
            return self.search_pass(node);
        }
        let entry = self.team.table.get(node.board);
        if let Some(value) = entry.and_then(|entry| entry.answer(node)) {
            return Ok(value);
        }
        let best = match self.prune(node)? {
            Some(value) => Best { value, square: None },
            None => {
                let (blend, table_move) =
                    (self.blend(node), entry.and_then(|entry| entry.square()));
                let best = self.search_moves(&blend.window(node), moves, table_move)?;
                Best { value: blend.value(best.value), ..best }
            }
        };
        self.team.table.put(node, best);
        Ok(best.value)
    }

    #[inline(always)]
    fn search_pass(&mut self, node: &Node) -> Result<Value, Aborted> {
        if self.kernel.moves(node.board.pass()).is_empty() {
            return Ok(Value::discs(node.board.final_margin()));
        }
        Ok(-tuned!(self.kernel, Self::search_branch(self, &node.passed()))?)
    }

    /// Tries the table's move before any work on ordering: most often it cuts off at once.
    #[inline(always)]
    fn search_moves(
        &mut self,
        node: &Node,
        moves: Bitboard,
        table_move: Option<Square>,
    ) -> Result<Best, Aborted> {
        let mut best = Best::NONE;
        if let Some(square) = table_move {
            let board = self.kernel.play(node.board, square);
            self.team.table.prefetch(board);
            self.team.foresight.prefetch(board);
            best = Best::of(square, -self.search(&node.child(board))?);
            if best.value >= node.beta || moves == square.bit() {
                return Ok(best);
            }
        }
        let mut children = Children::default();
        best.raise(self.sift(&best.narrow(node), moves, table_move, &mut children));
        if best.value >= node.beta {
            return Ok(best);
        }
        self.rank(&best.narrow(node), &mut children)?;
        let mut tried = usize::from(table_move.is_some());
        while best.value < node.beta && !children.is_empty() {
            best.raise(self.search_next(&best.narrow(node), tried, &mut children)?);
            tried += 1;
        }
        Ok(best)
    }

    /// Takes the next move out of `children` and searches it, or takes several if threads can help.
    #[inline(always)]
    pub fn search_next(
        &mut self,
        node: &Node,
        tried: usize,
        children: &mut Children,
    ) -> Result<Best, Aborted> {
        if self.should_split(node, tried, children.len()) {
            return self.search_together(node, children);
        }
        let Some(child) = children.next() else { return Ok(Best::NONE) };
        // A later move is expected to be no better, and gets the whole window only if it is.
        let mut window = if tried == 0 { *node } else { node.null_window() };
        loop {
            let value = -self.search(&window.child(child.board))?;
            if value < window.beta || value >= node.beta {
                return Ok(Best::of(child.square, value));
            }
            window = *node;
        }
    }
}
