//! The eight ways to turn and mirror the board.

use super::{Bitboard, Board, Square};

/// A rotation or reflection of the board.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Symmetry {
    /// Applied first: rows and columns change places.
    transpose: bool,
    mirror_columns: bool,
    mirror_rows: bool,
}

impl Symmetry {
    /// All eight, starting with the one that changes nothing.
    pub const ALL: [Self; 8] = {
        let mut all = [Self { transpose: false, mirror_columns: false, mirror_rows: false }; 8];
        let mut i = 0;
        while i < 8 {
            all[i] =
                Self { transpose: i & 4 != 0, mirror_rows: i & 2 != 0, mirror_columns: i & 1 != 0 };
            i += 1;
        }
        all
    };

    /// Exchanges left and right.
    #[cfg(feature = "train")]
    pub const MIRROR: Self = Self::ALL[1];

    /// The symmetry that undoes this one.
    pub fn inverse(self) -> Self {
        if self.transpose {
            Self { mirror_columns: self.mirror_rows, mirror_rows: self.mirror_columns, ..self }
        } else {
            self
        }
    }

    /// The image of a set of squares.
    pub fn bitboard(self, Bitboard(mut bits): Bitboard) -> Bitboard {
        if self.transpose {
            // Exchange the off-diagonal 4x4 blocks, then the 2x2 blocks within each, then cells.
            for (shift, blocks) in [
                (28, 0x0000_0000_f0f0_f0f0),
                (14, 0x0000_cccc_0000_cccc),
                (7, 0x00aa_00aa_00aa_00aa),
            ] {
                let differing = (bits ^ bits >> shift) & blocks;
                bits ^= differing | differing << shift;
            }
        }
        if self.mirror_columns {
            bits = bits.reverse_bits().swap_bytes();
        }
        if self.mirror_rows {
            bits = bits.swap_bytes();
        }
        Bitboard(bits)
    }

    /// The image of a square.
    pub fn square(self, square: Square) -> Square {
        Square::wrapping(self.bitboard(square.bit()).0.trailing_zeros())
    }

    /// The image of a board.
    pub fn board(self, board: Board) -> Board {
        Board { player: self.bitboard(board.player), opponent: self.bitboard(board.opponent) }
    }
}

impl Board {
    /// The one image that stands for all eight, and the symmetry that leads to it.
    pub fn canonical(self) -> (Self, Symmetry) {
        let images = Symmetry::ALL.map(|symmetry| (symmetry.board(self), symmetry));
        images.into_iter().min_by_key(|&(image, _)| image).expect("there are eight images")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Game;

    #[test]
    fn symmetries_keep_the_rules_and_can_be_undone() {
        let mut rng = fastrand::Rng::with_seed(3);
        for empties in 0..60 {
            let board = Game::random(&mut rng, empties).position().board();
            for symmetry in Symmetry::ALL {
                let image = symmetry.board(board);
                assert_eq!(image.moves(), symmetry.bitboard(board.moves()));
                assert_eq!(symmetry.inverse().board(image), board);
                assert_eq!(image.canonical().0, board.canonical().0);
            }
        }
    }

    #[test]
    fn an_edge_square_has_eight_images() {
        let b1 = "b1".parse().unwrap();
        let images: Bitboard = Symmetry::ALL.iter().map(|symmetry| symmetry.square(b1)).collect();
        assert_eq!(images, Bitboard::C_SQUARES);
    }
}
