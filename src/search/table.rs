//! The transposition table: what is known about boards already searched, shared by all threads.
//!
//! A slot holds the whole board, so a hit is never false. It is guarded by a sequence number that
//! is odd during a write: a reader that sees it odd or changed treats the slot as a miss, and a
//! writer that finds it odd gives up. Nobody ever waits.
//!
//! The number's upper half is the era of the write. Slots of an earlier era count as empty, so
//! clearing a table of any size takes no time.

use std::io;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU64, fence};

use bytemuck::{Pod, Zeroable};

use super::hash::hash;
use super::node::{Best, Confidence, Effort, Node};
use crate::eval::Value;
use crate::rules::{Bitboard, Board, Square};
use crate::system::pages::{Pages, prefetch};
use crate::system::product;

const ERA: u64 = 1 << 32;
const NO_SQUARE: u8 = 64;
/// Each search that passes makes an entry as easy to replace as one this much shallower.
const DEPTH_PER_AGE: i32 = 4;
/// `hashfull` looks at this many buckets.
const SAMPLE: usize = 500;

/// What is known about one board.
#[derive(Clone, Copy, Pod, Zeroable, Debug)]
#[repr(C)]
pub struct Entry {
    lower: i16,
    upper: i16,
    depth: u8,
    confidence: u8,
    square: u8,
    search: u8,
}

impl Entry {
    #[inline(always)]
    pub fn effort(self) -> Effort {
        Effort { depth: self.depth.into(), confidence: Confidence(self.confidence) }
    }

    /// The board is worth at least this much.
    #[inline(always)]
    pub fn lower(self) -> Value {
        Value(self.lower.into())
    }

    /// The board is worth at most this much.
    #[inline(always)]
    pub fn upper(self) -> Value {
        Value(self.upper.into())
    }

    /// The move that did best.
    #[inline(always)]
    pub fn square(self) -> Option<Square> {
        Square::from_index(self.square.into())
    }

    /// The node's value, if this entry settles it.
    #[inline(always)]
    pub fn answer(self, node: &Node) -> Option<Value> {
        if self.effort() < node.effort {
            None
        } else if self.lower() >= node.beta || self.lower == self.upper {
            Some(self.lower())
        } else {
            (self.upper() <= node.alpha).then_some(self.upper())
        }
    }

    /// Combines a new result with what was known about the same board.
    #[inline(always)]
    fn update(self, new: Self) -> Self {
        if new.effort() < self.effort() {
            return Self { search: new.search, ..self };
        }
        let (lower, upper) = (self.lower.max(new.lower), self.upper.min(new.upper));
        // Selective searches can contradict each other. Then the newer one counts.
        let merged = if new.effort() == self.effort() && lower <= upper {
            Self { lower, upper, ..new }
        } else {
            new
        };
        // The move must be the one that gave the lower bound. When every move failed low there is
        // none, and the one that failed least is a poorer guess than the old one.
        let raised = new.lower == merged.lower && new.lower() > -Value::MAX;
        let takes_move = new.square != NO_SQUARE && (raised || self.square == NO_SQUARE);
        Self { square: if takes_move { new.square } else { self.square }, ..merged }
    }
}

#[derive(Zeroable)]
struct Slot {
    sequence: AtomicU64,
    player: AtomicU64,
    opponent: AtomicU64,
    entry: AtomicU64,
}

impl Slot {
    /// The contents, which may be torn unless the sequence number shows otherwise.
    #[inline(always)]
    fn peek(&self) -> (Board, Entry) {
        let [player, opponent] = [&self.player, &self.opponent].map(|d| Bitboard(d.load(Relaxed)));
        (Board { player, opponent }, bytemuck::cast(self.entry.load(Relaxed)))
    }

    #[inline(always)]
    fn read(&self, era: u64, board: Board) -> Option<Entry> {
        let sequence = self.sequence.load(Acquire);
        let (stored, entry) = self.peek();
        fence(Acquire);
        let whole = || self.sequence.load(Relaxed) == sequence & !1;
        (stored == board && sequence >= era && whole()).then_some(entry)
    }

    #[inline(always)]
    fn is_empty(&self, era: u64) -> bool {
        self.sequence.load(Relaxed) < era
    }

    #[inline(always)]
    fn write(&self, era: u64, board: Board, new: Entry) {
        let even = self.sequence.load(Relaxed) & !1;
        if self.sequence.compare_exchange(even, even + 1, Acquire, Relaxed).is_err() {
            return;
        }
        fence(Release);
        let (stored, old) = self.peek();
        let entry = if stored == board && even >= era { old.update(new) } else { new };
        self.player.store(board.player.0, Relaxed);
        self.opponent.store(board.opponent.0, Relaxed);
        self.entry.store(bytemuck::cast(entry), Relaxed);
        self.sequence.store(era + (even + 2) % ERA, Release);
    }
}

/// The slots that one board may use: a cache line.
#[derive(Zeroable)]
#[repr(align(64))]
struct Bucket([Slot; 2]);

pub struct Table {
    buckets: Pages<Bucket>,
    /// A multiple of `ERA`.
    era: u64,
    /// Counts searches, wrapping, so that stale entries give way.
    search: u8,
}

impl Table {
    pub fn new(bytes: usize) -> io::Result<Self> {
        let buckets = Pages::zeroed((bytes / size_of::<Bucket>()).max(1))?;
        Ok(Self { buckets, era: ERA, search: 0 })
    }

    /// Makes the system supply the table's memory, without changing any entry.
    pub fn claim(&self) {
        for Bucket([slot, _]) in self.buckets.one_a_page() {
            slot.sequence.fetch_add(2, Relaxed);
        }
    }

    pub fn clear(&mut self) {
        self.era = self.era.checked_add(ERA).unwrap_or_else(|| {
            bytemuck::fill_zeroes(&mut self.buckets);
            ERA
        });
        self.search = 0;
    }

    pub fn next_search(&mut self) {
        self.search = self.search.wrapping_add(1);
    }

    #[inline(always)]
    fn bucket(&self, board: Board) -> &Bucket {
        let (_, index) = product::halves(hash(board), self.buckets.len() as u64);
        &self.buckets[index as usize]
    }

    #[inline(always)]
    pub fn prefetch(&self, board: Board) {
        prefetch(self.bucket(board));
    }

    #[inline(always)]
    pub fn get(&self, board: Board) -> Option<Entry> {
        let Bucket([first, second]) = self.bucket(board);
        first.read(self.era, board).or_else(|| second.read(self.era, board))
    }

    /// Records the result of a node's search.
    #[inline(always)]
    pub fn put(&self, node: &Node, best: Best) {
        let entry = Entry {
            lower: if best.value > node.alpha { best.value } else { -Value::MAX }.0 as i16,
            upper: if best.value < node.beta { best.value } else { Value::MAX }.0 as i16,
            depth: node.effort.depth as u8,
            confidence: node.effort.confidence.0,
            square: best.square.map_or(NO_SQUARE, |square| square.index() as u8),
            search: self.search,
        };
        let Bucket([first, second]) = self.bucket(node.board);
        let spares_first = self.worth(first, node.board) > self.worth(second, node.board);
        if spares_first { second } else { first }.write(self.era, node.board, entry);
    }

    /// What would be lost by giving a slot to this board.
    #[inline(always)]
    fn worth(&self, slot: &Slot, board: Board) -> i32 {
        let (stored, entry) = slot.peek();
        let age = i32::from(self.search.wrapping_sub(entry.search));
        if slot.is_empty(self.era) {
            i32::MIN + 1
        } else if stored == board {
            i32::MIN
        } else {
            i32::from(entry.depth) - DEPTH_PER_AGE * age
        }
    }

    /// The share of slots that the current search has written, in thousandths. So few `nodes` that
    /// they cannot have written one thousandth spare it the look.
    pub fn hashfull(&self, nodes: u64) -> u32 {
        if nodes < self.buckets.len() as u64 * 2 / 1000 {
            return 0;
        }
        let sample = &self.buckets[..SAMPLE.min(self.buckets.len())];
        let slots = sample.iter().flat_map(|bucket| &bucket.0).filter(|s| !s.is_empty(self.era));
        let written = slots.filter(|slot| slot.peek().1.search == self.search).count();
        (1000 * written / (2 * sample.len())) as u32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn put(table: &Table, board: Board, effort: Effort, value: i32) {
        let node = Node::new(board, effort, -Value::INFINITY, Value::INFINITY);
        table.put(&node, Best { value: Value(value), square: None });
    }

    #[test]
    fn a_guess_neither_answers_nor_replaces_a_proof() {
        let table = Table::new(0).unwrap();
        let proof = Node::new(Board::START, Effort::exact(60), Value(-9), Value(9));
        put(&table, Board::START, Effort::shallow(60), 5);
        assert_eq!(table.get(Board::START).unwrap().answer(&proof), None);
        put(&table, Board::START, proof.effort, 0);
        put(&table, Board::START, Effort::shallow(60), 5);
        assert_eq!(table.get(Board::START).unwrap().answer(&proof), Some(Value(0)));
    }

    #[test]
    fn clearing_forgets_everything_even_when_the_eras_run_out() {
        let mut table = Table::new(0).unwrap();
        table.era = u64::MAX - 2 * ERA + 1;
        for depth in [9, 8, 7] {
            put(&table, Board::START, Effort::shallow(depth), 0);
            assert_eq!(table.get(Board::START).unwrap().effort().depth, depth);
            table.clear();
            assert!(table.get(Board::START).is_none() && table.hashfull(1) == 0);
        }
    }

    #[test]
    fn threads_fighting_over_one_bucket_never_read_a_mixture() {
        let table = Table::new(0).unwrap();
        let board =
            |n: i32| Board { player: Bitboard(1 << (n % 3)), opponent: Bitboard(8 << (n / 3)) };
        std::thread::scope(|scope| {
            for seed in 0..4 {
                let table = &table;
                scope.spawn(move || {
                    let mut rng = fastrand::Rng::with_seed(seed);
                    for _ in 0..200_000 {
                        let (written, read) = (rng.i32(0..9), rng.i32(0..9));
                        put(table, board(written), Effort::shallow(1), written);
                        assert!(table.get(board(read)).is_none_or(|e| e.lower() == Value(read)));
                    }
                });
            }
        });
    }
}
