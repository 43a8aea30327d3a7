//! Iterative deepening: a plan of ever more thorough iterations, each ordering the moves for the
//! next.
//!
//! Iterations go one move deeper each time. Near the end of the game they jump to the last move,
//! and climb from there through rising confidence to the proof.

use std::cmp::Reverse;

use super::node::{Confidence, Effort, Node};
use super::root::RootMove;
use super::splits::Closing;
use super::watch::Aborted;
use super::wipe_out::{self, Fate};
use super::worker::Worker;
use super::{Bound, Goal, Limits, Report, Request};
use crate::eval::Value;
use crate::rules::kernel::{Kernel, tuned};
use crate::rules::{Board, MAX_DISCS, Move};

/// Deepening stops this many moves short of the end, where a selective solve costs no more.
const JUMP_TO_END: u32 = 7;
/// And so many more if only a bound is asked for, which may cost less than finding the value.
const SPARED_BY_A_WINDOW: u32 = 8;
const LADDER: [Rung; 4] = [
    Rung { confidence: Confidence::BOLD, from_empties: 15, reach: 6 },
    Rung { confidence: Confidence::USUAL, from_empties: 17, reach: 5 },
    Rung { confidence: Confidence::CAREFUL, from_empties: 20, reach: 3 },
    Rung { confidence: Confidence::NEARLY_CERTAIN, from_empties: 26, reach: 1 },
];
/// A value that falls by this much from one iteration to the next earns the move more time.
const WORRYING_DROP: Value = Value::discs(1);

/// A selective iteration to the end of the game.
struct Rung {
    confidence: Confidence,
    /// The empty squares from which it saves the proof time.
    from_empties: u32,
    /// It costs about as much as an iteration that stops this many moves short of the end.
    reach: u32,
}

/// The iterations after the first, for a board with so many empty squares.
fn plan(empties: u32, limits: &Limits) -> Vec<Effort> {
    let depth_limit = limits.depth.unwrap_or(u32::MAX);
    let asked = limits.confidence.map(Confidence::at_least);
    if depth_limit < empties && !limits.thrifty {
        // Whoever asks for a depth wants its answer, and not the most depth for the time.
        let last =
            Effort { depth: depth_limit, confidence: asked.unwrap_or(Confidence::NEARLY_CERTAIN) };
        let last = (depth_limit > 1).then_some(last);
        return (2..depth_limit).map(Effort::shallow).chain(last).collect();
    }
    let jump = empties.saturating_sub(JUMP_TO_END);
    let spared = if limits.window.is_some() { SPARED_BY_A_WINDOW } else { 0 };
    let deepening = (2..=jump.saturating_sub(spared).min(depth_limit)).map(Effort::shallow);
    let last = Effort { depth: empties, confidence: asked.unwrap_or(Confidence::CERTAIN) };
    let selective = (LADDER.into_iter())
        .filter(|rung| rung.confidence < last.confidence)
        .filter(|rung| empties >= rung.from_empties && empties - rung.reach <= depth_limit)
        .map(|rung| Effort { depth: empties, confidence: rung.confidence });
    // Below the ladder, the proof is the only way past the jump.
    let needed = if empties < LADDER[0].from_empties { jump } else { empties };
    deepening.chain(selective).chain((needed <= depth_limit).then_some(last)).collect()
}

/// The values beyond which an iteration that reaches the end needs only a bound, if there are such.
fn window(limits: &Limits) -> Option<(Value, Value)> {
    let value = |discs: i32| Value::discs(discs.clamp(-MAX_DISCS - 1, MAX_DISCS + 1));
    // Margins are even, so a window with none inside it becomes a null window, which is far quicker.
    let tightened = |(alpha, beta)| {
        let last_inside = Value::discs((value(beta) - Value::STEP).margin_below());
        (value(alpha), last_inside.max(value(alpha)) + Value::STEP)
    };
    let asked = limits.window.map(tightened);
    asked.or((limits.goal == Goal::WinLossDraw).then_some((-Value::STEP, Value::STEP)))
}

/// Brings the moves that force a short wipe-out to the front, and those that allow one to the back.
fn hunt_wipe_outs(request: &Request, moves: &mut [RootMove]) {
    let depth = request.limits.depth.unwrap_or(u32::MAX);
    for root in moves.iter_mut() {
        root.fate = wipe_out::fate(request.board, root.mv, depth);
        root.value = match root.fate {
            Fate::WipesOut(_) => Value::MAX,
            Fate::Open => root.value,
            Fate::WipedOut(_) => -Value::MAX,
        };
    }
    sort_best_first(moves);
}

fn sort_best_first(moves: &mut [RootMove]) {
    moves.sort_by_key(|root| (root.fate, Reverse(root.value)));
}

/// How a known value is reported if it lies outside the window.
fn bound_in(value: Value, (alpha, beta): (Value, Value)) -> Option<Bound> {
    (value >= beta).then_some(Bound::Lower).or((value <= alpha).then_some(Bound::Upper))
}

impl<K: Kernel> Worker<'_, K> {
    /// The life of the thread that was asked to search.
    pub fn lead(mut self, request: &Request, progress: &mut dyn FnMut(&Report)) -> Report {
        let _closing = Closing(&self.team.splits);
        let board = request.board;
        let mut moves = self.first_iteration(board, &request.moves);
        hunt_wipe_outs(request, &mut moves);
        let mut unsettled = false;
        for effort in plan(board.empties(), request.limits) {
            let watch = self.team.watch;
            self.check_limits();
            let in_time =
                watch.charged().is_none_or(|t| watch.budget.allows_another_iteration(t, unsettled));
            if !in_time || self.check().is_err() {
                break;
            }
            let report = self.report(request, &moves);
            progress(&report);
            let before = moves.clone();
            if self.iterate(request, effort, &mut moves).is_err() {
                // Half an iteration proves nothing about the position, but a better move is worth
                // having. The old lines are not read again: it has overwritten them in the table.
                if request.lines > 1 || moves[0].mv == before[0].mv {
                    return Report { lines: report.lines, ..self.report(request, &[]) };
                }
                moves = vec![RootMove { effort: before[0].effort, bound: None, ..moves[0] }];
                break;
            }
            unsettled =
                moves[0].mv != before[0].mv || moves[0].value + WORRYING_DROP < before[0].value;
        }
        self.report(request, &moves)
    }

    /// Scores every move one move deep. Nothing interrupts this, so there is always an answer.
    pub fn first_iteration(&mut self, board: Board, moves: &[Move]) -> Vec<RootMove> {
        let mut moves: Vec<_> = moves.iter().copied().map(RootMove::new).collect();
        for root in &mut moves {
            root.effort = Effort::shallow(1);
            root.value = -match root.mv {
                Move::Place(square) => self.evaluate(board.play(square)),
                Move::Pass => tuned!(
                    self.kernel,
                    Self::look_one_move_ahead(&mut *self, board.pass(), Value::INFINITY)
                ),
            };
        }
        sort_best_first(&mut moves);
        moves
    }

    /// Finds the best move, then the best of the rest, until there are enough lines.
    fn iterate(
        &mut self,
        request: &Request,
        effort: Effort,
        moves: &mut [RootMove],
    ) -> Result<(), Aborted> {
        let board = request.board;
        let window = window(request.limits).filter(|_| effort.depth == board.empties());
        let lines = request.lines.min(moves.len());
        let doomed = moves.partition_point(|root| root.fate <= Fate::Open);
        for line in 0..lines {
            if moves[line].fate != Fate::Open {
                let bound = window.and_then(|window| bound_in(moves[line].value, window));
                moves[line] = RootMove { bound, effort, ..moves[line] };
            } else if let Some((alpha, beta)) = window {
                let node = Node::new(board, effort, alpha, beta);
                self.find_in_window(&node, &mut moves[line..doomed])?;
            } else {
                self.find_best(board, effort, &mut moves[line..doomed])?;
            }
        }
        sort_best_first(&mut moves[..lines]);
        Ok(())
    }

    fn report(&mut self, request: &Request, moves: &[RootMove]) -> Report {
        let lines = moves.iter().take(request.lines).map(|root| self.line(request.board, root));
        let lines = lines.collect();
        self.count_nodes();
        let effort = self.team.watch.report();
        Report { lines, hashfull: self.team.table.hashfull(effort.nodes), ..effort }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_thrifty_depth_buys_as_much_of_the_ending_as_it_can_afford() {
        let limits = Limits { thrifty: true, ..Limits::new().depth(24) };
        let last = |empties| plan(empties, &limits).pop().unwrap();
        assert_eq!(last(31), Effort::shallow(24));
        assert_eq!(last(29), Effort { depth: 29, confidence: Confidence::USUAL });
        assert_eq!(last(27), Effort { depth: 27, confidence: Confidence::CAREFUL });
        assert_eq!(last(24), Effort::exact(24));
    }

    #[test]
    fn a_confidence_that_is_asked_for_is_that_of_the_last_iteration() {
        let last = |empties, percent| {
            let limits = Limits { confidence: Some(percent), ..Limits::new().depth(24) };
            plan(empties, &limits).pop().unwrap()
        };
        assert_eq!(last(40, 73), Effort::shallow(24));
        assert_eq!(last(40, 100), Effort { depth: 24, confidence: Confidence::CERTAIN });
        assert_eq!(last(22, 87), Effort { depth: 22, confidence: Confidence::CAREFUL });
        assert_eq!(last(22, 100), Effort::exact(22));
    }

    #[test]
    fn a_thrifty_search_never_stops_short_of_its_depth() {
        for depth in 2..=60 {
            let limits = Limits { thrifty: true, ..Limits::new().depth(depth) };
            for empties in 1..=60 {
                let last = plan(empties, &limits).pop().unwrap();
                assert!(last.depth >= depth.min(empties), "depth {depth}, {empties} empties");
            }
        }
    }
}
