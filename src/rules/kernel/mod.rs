//! The few routines that a search spends its time in, written once for each kind of CPU.
//!
//! Search code is generic over [`Kernel`], so the compiler makes one copy of it for each kernel,
//! and [`with_kernel`] picks the copy once, above the search. Every kernel gives the same answers.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod cpu;
pub mod fan;
pub mod lanes;
mod lines;
mod mirror;
#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
mod neon;
mod packed;
mod portable;

pub use cpu::Cpu;
pub(crate) use cpu::with_kernel;
pub use fan::Fan;
pub use lanes::Lanes;
pub(crate) use lines::in_line_with;
pub use portable::Portable;

use bytemuck::cast_slice_mut;

use super::{Bitboard, Board, Square};

/// Move generation and vector arithmetic for one kind of CPU. Holding a value proves that this CPU
/// can run it.
pub trait Kernel: Copy + Send + Sync + 'static {
    /// What `OUTFLANK_KERNEL` and `bench` call it.
    const NAME: &str;

    /// The arithmetic that the network runs on, for single vectors and for pairs.
    type Lanes: Lanes;
    type Pairs: Lanes;

    /// The vector that holds the boards after several moves.
    type Fan: Fan;

    fn lanes(self) -> Self::Lanes;
    fn pairs(self) -> Self::Pairs;

    /// Calls `body` from a function that is compiled for this kernel's instructions. See [`tuned`].
    ///
    /// The arguments go one by one, and not inside the closure, so that they stay in registers.
    fn enter<A, B, C, D, R>(self, a: A, b: B, c: C, d: D, body: impl FnOnce(A, B, C, D) -> R) -> R;

    /// The squares that the side to move may play.
    fn moves(self, board: Board) -> Bitboard;

    /// The discs that playing this empty square would flip; none if the move is illegal.
    fn flips(self, board: Board, square: Square) -> Bitboard;

    /// Those of `discs` that are proven stable against `others`.
    ///
    /// A disc is safe along a line if the line is full, if the disc ends it, or if a stable disc of
    /// its own colour stands next to it on that line. It is stable once it is safe along all four.
    fn stable_discs(self, discs: Bitboard, others: Bitboard) -> Bitboard;

    /// The moves of the side to move, and those that its opponent would have.
    #[inline(always)]
    fn moves_of_both(self, board: Board) -> [Bitboard; 2] {
        [self.moves(board), self.moves(board.pass())]
    }

    /// Takes the first of some empty `squares`, one for each lane of a fan. Returns them and their
    /// flips. Lanes that are left over are empty in both.
    #[inline(always)]
    fn fan_out(self, board: Board, squares: &mut Bitboard) -> (Self::Fan, Self::Fan) {
        let (mut taken, mut flips) = ([Self::Fan::splat(0)], [Self::Fan::splat(0)]);
        let lanes = cast_slice_mut(&mut taken).iter_mut().zip(cast_slice_mut(&mut flips));
        for (taken, flips) in lanes {
            let Some(square) = squares.first() else { break };
            (*taken, *flips) = (square.bit().0, self.flips(board, square).0);
            *squares = *squares ^ square.bit();
        }
        (taken[0], flips[0])
    }

    /// The board after a legal move.
    #[inline(always)]
    fn play(self, board: Board, square: Square) -> Board {
        board.apply(square, self.flips(board, square))
    }

    /// How many discs `player` would flip on the last empty square, and how many the other side would.
    #[inline(always)]
    fn last_flips(self, player: Bitboard, square: Square) -> (u32, u32) {
        packed::count_last_flips(player, square)
    }
}

/// Calls an `#[inline(always)]` function, compiled for a kernel: `tuned!(kernel, f(x, y))`.
///
/// Rust grants instructions function by function. So hot code is all `#[inline(always)]`, and where
/// inlining has to stop, as at a recursive call, the call goes through here. A call that does not
/// is still right, but slow.
macro_rules! tuned {
    ($kernel:expr, $($f:ident)::+($a:expr, $b:expr, $c:expr, $d:expr)) => {
        $kernel.enter($a, $b, $c, $d, #[inline(always)] |a, b, c, d| $($f)::+(a, b, c, d))
    };
    ($kernel:expr, $($f:ident)::+($a:expr, $b:expr, $c:expr)) => {
        $kernel.enter($a, $b, $c, (), #[inline(always)] |a, b, c, ()| $($f)::+(a, b, c))
    };
    ($kernel:expr, $($f:ident)::+($a:expr, $b:expr)) => {
        $kernel.enter($a, $b, (), (), #[inline(always)] |a, b, (), ()| $($f)::+(a, b))
    };
}
pub(crate) use tuned;

#[cfg(test)]
mod tests {
    use super::*;

    /// The rule as a person applies it: walk each way over opposing discs to one's own.
    fn flips_by_walking(board: Board, square: Square) -> Bitboard {
        let mut flips = Bitboard::EMPTY;
        for (right, down) in [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)]
        {
            let step = |s: &Square| {
                Square::at(s.column().wrapping_add_signed(right), s.row().wrapping_add_signed(down))
            };
            let ray: Vec<_> = std::iter::successors(step(&square), step).collect();
            let run = ray.iter().take_while(|&&s| board.opponent.contains(s)).count();
            if ray.get(run).is_some_and(|&end| board.player.contains(end)) {
                flips = flips | ray[..run].iter().copied().collect();
            }
        }
        flips
    }

    /// Boards that no game reaches as well, from nearly empty to nearly full.
    fn random_boards() -> impl Iterator<Item = Board> {
        let mut rng = fastrand::Rng::with_seed(4);
        (0..4000).map(move |i| {
            let filled = (0..=i % 5).fold(0, |filled, _| filled | rng.u64(..));
            let own = (0..=i % 3).fold(filled, |own, _| own & rng.u64(..));
            Board { player: Bitboard(own), opponent: Bitboard(filled ^ own) }
        })
    }

    fn check_against_the_rule(kernel: impl Kernel) {
        for board in random_boards() {
            let mut moves = Bitboard::EMPTY;
            for square in board.empty() {
                let flips = flips_by_walking(board, square);
                assert_eq!(kernel.flips(board, square), flips, "{board:?} {square}");
                if !flips.is_empty() {
                    moves = moves | square.bit();
                }
                let last = Board { opponent: !(board.player | square.bit()), ..board };
                let counts = (last.flips(square).len(), last.pass().flips(square).len());
                assert_eq!(kernel.last_flips(last.player, square), counts);
            }
            assert_eq!(kernel.moves(board), moves, "{board:?}");
            assert_eq!(kernel.moves_of_both(board), [moves, board.pass().moves()]);
            let Board { player, opponent } = board;
            assert_eq!(
                kernel.stable_discs(player, opponent),
                Portable.stable_discs(player, opponent)
            );
        }
    }

    fn check_fans<K: Kernel>(kernel: K) {
        let lane = |fan: K::Fan, lane: usize| Bitboard(bytemuck::cast_slice(&[fan])[lane]);
        for board in random_boards().take(500) {
            let (mut left, mut expected) = (board.empty(), board.empty().into_iter());
            while !left.is_empty() {
                let (played, flips) = kernel.fan_out(board, &mut left);
                let player = K::Fan::splat(board.opponent.0) ^ flips;
                let opponent = K::Fan::splat(board.player.0) ^ flips ^ played;
                let replies = fan::moves(player, opponent);
                for i in 0..K::Fan::LANES {
                    let Some(square) = expected.next() else {
                        assert!((lane(played, i) | lane(flips, i)).is_empty());
                        continue;
                    };
                    let child = board.apply(square, flips_by_walking(board, square));
                    assert_eq!(
                        child,
                        Board { player: lane(player, i), opponent: lane(opponent, i) }
                    );
                    assert_eq!(lane(replies, i), child.moves());
                    assert_eq!(lane(replies.count(), i).0, u64::from(child.moves().len()));
                    let grown = (0..16).fold(Bitboard::EMPTY, |known, _| {
                        lane(fan::stable_discs(opponent, player, known), i)
                    });
                    assert_eq!(grown, child.pass().stable(), "{child:?}");
                }
            }
        }
    }

    #[test]
    fn every_kernel_follows_the_rule() {
        for cpu in Cpu::available() {
            with_kernel!(cpu, |kernel| check_against_the_rule(kernel));
            with_kernel!(cpu, |kernel| check_fans(kernel));
        }
    }
}
