//! The network as a whole, and its file.

use super::weights::{Weights, WeightsError};
use super::{Estimated, Network, Value};
use crate::rules::kernel::{Cpu, Portable, with_kernel};
use crate::rules::{Bitboard, Board, Game, Symmetry};
use crate::system::pages::Pages;

fn boards() -> impl Iterator<Item = Board> {
    let mut rng = fastrand::Rng::with_seed(1);
    (0..=60)
        .cycle()
        .take(600)
        .map(move |empties| Game::random(&mut rng, empties).position().board())
}

#[test]
fn every_kernel_gives_the_same_estimate_even_from_weights_that_overflow() {
    let mut noise = Pages::<Weights>::zeroed(1).unwrap();
    fastrand::Rng::with_seed(2).fill(bytemuck::cast_slice_mut(&mut noise));
    for network in [&*Network::built_in(), &Network::new(noise).unwrap()] {
        for (board, cpu) in boards().flat_map(|b| Cpu::available().map(move |cpu| (b, cpu))) {
            let estimate = with_kernel!(cpu, |kernel| network.estimate(kernel, board));
            assert_eq!(estimate, network.estimate(Portable, board));
            let value = estimate.value;
            assert!(board.is_over() || -Value::MAX < value && value < Value::MAX);
        }
    }
}

#[test]
fn boards_get_the_same_estimates_together_as_alone() {
    let network = Network::built_in();
    let many_moves = Board {
        player: Bitboard(0x0000_3c24_243c_0000),
        opponent: Bitboard(0x007e_4242_4242_7e00),
    };
    for board in boards().chain([many_moves]) {
        let children: Vec<_> = board.moves().into_iter().map(|square| board.play(square)).collect();
        let alone: Vec<_> = children.iter().map(|&b| network.estimate(Portable, b)).collect();
        for cpu in Cpu::available() {
            let mut together = Estimated::new();
            with_kernel!(cpu, |kernel| network.estimate_all(kernel, &children, &mut together));
            assert_eq!(together[..], alone, "{board:?}");
        }
    }
    assert_eq!(many_moves.moves().len(), 28);
}

#[test]
fn a_board_is_worth_the_same_however_it_is_turned() {
    let network = Network::built_in();
    for board in boards() {
        let values = Symmetry::ALL.map(|turn| network.evaluate(Portable, turn.board(board)));
        assert_eq!(values, [values[0]; 8], "{board:?}");
    }
}

#[test]
fn a_look_ahead_moves_the_values_in_doubt_the_most() {
    let (network, mut rng) = (Network::built_in(), fastrand::Rng::with_seed(3));
    let mut surprises = Vec::new();
    for _ in 0..2000 {
        let board = Game::random(&mut rng, 24).position().board();
        let estimate = network.estimate(Portable, board);
        let ahead = board.moves().into_iter().map(|s| -network.evaluate(Portable, board.play(s)));
        surprises.extend(ahead.max().map(|best| (estimate.doubt, (best - estimate.value).0.abs())));
    }
    surprises.sort_by_key(|&(doubt, _)| doubt);
    let (quiet, wild) = surprises.split_at(surprises.len() / 2);
    let total = |half: &[(u8, i32)]| half.iter().map(|&(_, surprise)| surprise).sum::<i32>();
    assert!(4 * total(wild) > 5 * total(quiet), "{} against {}", total(wild), total(quiet));
}

#[test]
fn a_file_is_read_back_whole_or_refused_by_name() {
    let file = Network::built_in().weights().encode();
    assert!(Weights::decode(&file).unwrap()[0].encode() == file);
    let changed = |place: usize| {
        let mut file = file.clone();
        file[place] ^= 2;
        Weights::decode(&file).err()
    };
    assert!(matches!(changed(0), Some(WeightsError::Foreign)));
    assert!(matches!(changed(16), Some(WeightsError::Version(3))));
    assert!(matches!(changed(24), Some(WeightsError::Model(name)) if name.starts_with("eated")));
    assert!(matches!(changed(file.len() / 2), Some(WeightsError::Checksum)));
    for length in [20, file.len() - 1] {
        assert!(matches!(Weights::decode(&file[..length]), Err(WeightsError::Length)));
    }
}
