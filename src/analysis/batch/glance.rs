//! Labels one move deep, which need no search: each is the evaluation of the next board.
//!
//! A search gives the same values, but takes as long again to set itself up and to report.

use std::sync::Arc;

use arrayvec::ArrayVec;

use super::rows::ACTIONS;
use crate::engine::EngineError;
use crate::eval::{Estimated, Network};
use crate::rules::kernel::{Cpu, Kernel, tuned, with_kernel};
use crate::rules::{Board, MAX_MOVES};
use crate::search::Score;

pub struct Glance {
    cpu: Cpu,
    network: Arc<Network>,
}

impl Glance {
    pub fn new() -> Result<Self, EngineError> {
        let cpu = Cpu::chosen().map_err(|error| EngineError::BadKernel(error.to_string()))?;
        Ok(Self { cpu, network: Network::try_built_in().map_err(EngineError::NoMemory)? })
    }

    /// The labels of a board, unless its mover has no square to play.
    pub fn labels(&self, board: Board) -> Option<[f32; ACTIONS]> {
        with_kernel!(self.cpu, |kernel| tuned!(kernel, labels(kernel, &*self.network, board)))
    }
}

#[inline(always)]
fn labels(kernel: impl Kernel, network: &Network, board: Board) -> Option<[f32; ACTIONS]> {
    let (squares, mut labels) = (kernel.moves(board), [f32::NAN; ACTIONS]);
    let (mut boards, mut estimates) = (ArrayVec::<_, MAX_MOVES>::new(), Estimated::new());
    for square in squares {
        boards.push(kernel.play(board, square));
    }
    network.estimate_all(kernel, &boards, &mut estimates);
    for (square, estimate) in squares.into_iter().zip(estimates) {
        let value = -estimate.value;
        labels[square.index()] = Score::Estimate(value.centidiscs()).discs() as f32;
    }
    (!squares.is_empty()).then_some(labels)
}
