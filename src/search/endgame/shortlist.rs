//! Up to eight moves of a small endgame, all played and ranked at once.

use bytemuck::{Zeroable, cast, cast_slice_mut};
use wide::u16x8;

use super::counts::{odd_quadrants, stable_discs_to_beat};
use super::question::{Known, LAST_EMPTIES};
use crate::rules::kernel::{Fan, Kernel, fan};
use crate::rules::{Bitboard, Board, MAX_DISCS};

const PLACES: usize = 8;
/// A key is a move's cost with its place in the bits below, so the least is found without branches.
const PLACE_BITS: u32 = PLACES.ilog2();
/// The key of a place that has no move, or whose move has been taken out.
const VACANT: u16 = u16::MAX;

/// What counts against a move: each reply that it leaves, each reply in a corner once more, each
/// square that the mover has not secured, and playing in a quadrant with an even number of empty
/// squares. Fitted to the size of proofs, and rounded to powers of two.
const REPLY_COST: u32 = 16;
const UNSECURED_COST: u32 = 4;
const EVEN_QUADRANT_COST: u64 = 8;

/// Below this size, stable discs are sought only if the mover has more discs than would be enough.
const STABILITY_EMPTIES: u32 = 8;

/// The board after a move, with what was found out in order to rank it.
#[derive(Clone, Copy)]
pub struct Successor {
    pub board: Board,
    /// Not sought for the last few squares, which have no use for them.
    pub replies: Bitboard,
    /// Stable discs of the side that has moved.
    pub secured: Bitboard,
}

/// One set of squares for each place, aligned for any fan.
#[derive(Clone, Copy, Zeroable)]
#[repr(align(64))]
struct Sets([u64; PLACES]);

pub struct Shortlist {
    /// The two sides' discs, the replies and the secured discs.
    sets: [Sets; 4],
    keys: u16x8,
}

impl Shortlist {
    #[inline(always)]
    pub fn new() -> Self {
        Self { sets: Zeroable::zeroed(), keys: u16x8::splat(VACANT) }
    }

    /// Takes the first eight of some empty `squares`, and lists those that are moves. It stops, and
    /// returns true, at one whose stable discs alone make the margin more than `alpha`.
    #[inline(always)]
    pub fn fill<K: Kernel>(
        &mut self,
        kernel: K,
        board: Board,
        Known { empty, stable }: Known,
        squares: &mut Bitboard,
        alpha: i32,
    ) -> bool {
        let splat = |Bitboard(set)| K::Fan::splat(set);
        let (odd, needed) = (odd_quadrants(empty), stable_discs_to_beat(alpha));
        let seeks_stable = empty.len() >= STABILITY_EMPTIES || board.player.len() > needed;
        let seeks_replies = empty.len() - 1 > LAST_EMPTIES;
        for group in 0..PLACES / K::Fan::LANES {
            let (played, flips) = kernel.fan_out(board, squares);
            let illegal = flips.where_empty();
            let player = splat(board.opponent) ^ flips;
            let opponent = splat(board.player) ^ flips ^ played.without(illegal);
            let (mut secured, mut replies) = (K::Fan::zeroed(), K::Fan::zeroed());
            if seeks_stable {
                secured = fan::stable_discs(opponent, player, stable & board.player);
                if secured.count().any_above(u64::from(needed) - 1) {
                    return true;
                }
            }
            if seeks_replies {
                replies = fan::moves(player, opponent);
            }
            let cost = cost(replies, secured, played & splat(odd));
            self.list(group, [player, opponent, replies, secured], cost, illegal);
            if squares.is_empty() {
                break;
            }
        }
        false
    }

    /// Fills the places of one fan.
    #[inline(always)]
    fn list<F: Fan>(&mut self, group: usize, sets: [F; 4], cost: F, illegal: F) {
        for (Sets(sets), fan) in self.sets.iter_mut().zip(sets) {
            cast_slice_mut(sets)[group] = fan;
        }
        let mut places = [VACANT; PLACES];
        for lane in 0..F::LANES {
            places[group * F::LANES + lane] = (group * F::LANES + lane) as u16;
        }
        let keys = cost << PLACE_BITS | illegal & F::splat(VACANT.into());
        self.keys &= keys.narrow() | cast::<_, u16x8>(places);
    }

    /// The boards after the moves that are still listed.
    #[inline(always)]
    pub fn boards(&self) -> impl Iterator<Item = Board> {
        let listed = self.keys.to_array().into_iter().enumerate().filter(|&(_, key)| key != VACANT);
        listed.map(|(place, _)| self.successor(place).board)
    }

    #[inline(always)]
    fn successor(&self, place: usize) -> Successor {
        let set = |which: usize| Bitboard(self.sets[which].0[place]);
        Successor {
            board: Board { player: set(0), opponent: set(1) },
            replies: set(2),
            secured: set(3),
        }
    }

    /// Takes out the move that seems cheapest.
    #[inline(always)]
    pub fn next(&mut self) -> Option<Successor> {
        let least = self.keys.to_array().into_iter().fold(VACANT, u16::min);
        if least == VACANT {
            return None;
        }
        self.keys |= self.keys.simd_eq(u16x8::splat(least));
        Some(self.successor(usize::from(least) % PLACES))
    }
}

#[inline(always)]
fn cost<F: Fan>(replies: F, secured: F, played_if_odd: F) -> F {
    let corners = replies & F::splat(Bitboard::CORNERS.0);
    let unsecured = F::splat(MAX_DISCS as u64) - secured.count();
    ((replies.count() + corners.count()) << REPLY_COST.ilog2())
        + (unsecured << UNSECURED_COST.ilog2())
        + (played_if_odd.where_empty() & F::splat(EVEN_QUADRANT_COST))
}
