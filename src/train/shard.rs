//! Shards: files of whole self-play games, each made without reference to any other.

use std::fmt::Display;
use std::fs;
use std::io;
use std::path::Path;

use bytemuck::{Pod, Zeroable};

use crate::eval::Value;
use crate::rules::{Bitboard, Board};

/// Starts every shard. The last byte is the format's version.
const MAGIC: &[u8; 16] = b"outflank-shard\n\x01";

/// A board and what a search made of it.
#[derive(Clone, Copy, Pod, Zeroable, PartialEq, Debug)]
#[repr(C, packed(2))]
pub struct Sample {
    player: u64,
    opponent: u64,
    /// In the steps of a [`Value`].
    pub value: i16,
    /// If the next sample follows from the search's own move, the sign that turns its value into
    /// this mover's. Otherwise 0.
    pub sequel: i16,
}

impl Sample {
    pub fn new(board: Board, value: Value) -> Self {
        Self {
            player: board.player.0,
            opponent: board.opponent.0,
            value: value.0 as i16,
            sequel: 0,
        }
    }

    pub fn board(self) -> Board {
        Board { player: Bitboard(self.player), opponent: Bitboard(self.opponent) }
    }
}

/// The contents of a shard with these samples.
pub fn encode(samples: &[Sample]) -> Vec<u8> {
    [MAGIC, bytemuck::cast_slice(samples)].concat()
}

pub fn read(path: &Path) -> io::Result<Vec<Sample>> {
    let refusal = |why: &dyn Display| io::Error::other(format!("cannot use {path:?}: {why}"));
    let bytes = fs::read(path).map_err(|error| refusal(&error))?;
    let body =
        bytes.strip_prefix(MAGIC).ok_or_else(|| refusal(&"it is no shard of this version"))?;
    let is_sound =
        |sample: &Sample| sample.player & sample.opponent == 0 && sample.sequel.abs_diff(0) < 2;
    match bytemuck::try_cast_slice(body) {
        Ok(samples) if !samples.is_empty() && samples.iter().all(is_sound) => Ok(samples.to_vec()),
        _ => Err(refusal(&"it is damaged")),
    }
}
