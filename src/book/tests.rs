//! Books built by shallow searches, checked for what must hold whatever the evaluation.

use std::collections::HashSet;
use std::fs;
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::draft::Draft;
use super::node::{child, legal_moves};
use super::*;
use crate::rules::{Board, Game, Move, Position, Symmetry, parse_moves};
use crate::search::{Control, Line, Score};

const SHALLOW: Depths = Depths { most: 2, least: 2 };
/// Black must pass after the eighth move.
const WITH_A_PASS: &str = "d3c3b3b2f5a3a1c1e3";
const WIPE_OUT: &str = "d3c5f6f5e6e3b5f4g3f3f2e7e8";

fn game(transcript: &str) -> Game {
    let mut game = Game::new();
    parse_moves(transcript).unwrap().into_iter().for_each(|mv| game.play(mv).unwrap());
    game
}

fn boards_of(transcripts: &[&str]) -> Vec<Board> {
    transcripts.iter().flat_map(|transcript| played::boards(&game(transcript), 60)).collect()
}

fn edit(path: &Path, job: impl FnOnce(&mut Builder) -> Result<(), BookError>) -> Book {
    let control = Control::new();
    let mut builder = Builder::open(path, Book::empty(), &control, &()).unwrap();
    job(&mut builder).unwrap();
    builder.finish().unwrap()
}

fn book_of(transcripts: &[&str], depths: Depths) -> Book {
    let folder = tempfile::tempdir().unwrap();
    edit(&folder.path().join("book"), |book| book.build(boards_of(transcripts), depths))
}

/// Every move within the book is listed with its child's value, and so is one move that is not.
#[track_caller]
fn assert_backed_up(book: &Book) {
    for (board, node) in book.nodes() {
        let (inside, outside): (Vec<_>, Vec<_>) =
            legal_moves(board).into_iter().partition(|&mv| book.get(child(board, mv)).is_some());
        assert_eq!(node.choices.len(), inside.len() + outside.len().min(1));
        for mv in inside {
            let value = -book.get(child(board, mv)).unwrap().value();
            assert!(node.choices.contains(&Choice { mv, value }));
        }
    }
}

#[test]
fn the_built_in_book_is_sound() {
    let book = Book::read(Book::BUILT_IN.bytes()).unwrap();
    assert_eq!(book.lines(Position::START).len(), 4);
}

#[test]
fn a_position_is_stored_once_however_it_is_reached() {
    let tiger = book_of(&["f5d6c3d3c4"], SHALLOW);
    assert_eq!(tiger.len(), 6);
    assert_eq!(book_of(&["f5d6c3d3c4", "c4e3f6e6f5", "d3c5f6f5e6"], SHALLOW), tiger);
    assert_eq!(book_of(&["f5d6c3d3c4", "f5d6c4d3c3"], SHALLOW).len(), 8);
}

#[test]
fn every_orientation_gets_its_own_moves() {
    let book = book_of(&["f5d6c3d3c4f4", "f5d6c3d3c4b3"], SHALLOW);
    let board = game("f5d6c3d3c4").position().board();
    let upright = book.as_seen(board).unwrap();
    for symmetry in Symmetry::ALL {
        let turned = upright.choices.iter().map(|choice| choice.turned(symmetry)).collect();
        assert_eq!(book.as_seen(symmetry.board(board)), Some(Node::new(2, turned)));
    }
}

#[test]
fn values_are_backed_up_through_passes_and_from_the_end_of_a_game() {
    let book = book_of(&[WITH_A_PASS, WIPE_OUT], SHALLOW);
    assert_backed_up(&book);
    assert_eq!(book.lines(game(&WITH_A_PASS[..16]).position())[0].moves[0], Move::Pass);
    assert!(book.lines(game(&WIPE_OUT[..24]).position())[0].score.discs() > 60.0);
}

#[test]
fn extending_deepening_merging_and_learning_keep_a_book_whole() {
    let folder = tempfile::tempdir().unwrap();
    let path = &folder.path().join("book");
    let extended = edit(path, |book| book.extend(Roots::Earliest, 60, 5, SHALLOW));
    assert_eq!(extended.len(), 60);
    assert!(extended.census().all(|(moves, _)| moves <= 5));

    let deepened = edit(path, |book| book.deepen(Depths { most: 5, least: 3 }));
    assert!(deepened.census().all(|(moves, depth)| depth == 5 || (moves > 0 && depth == 3)));

    let merged = edit(path, |book| book.merge(&book_of(&[WIPE_OUT], SHALLOW)));
    assert!(deepened.nodes().all(|(board, node)| merged.get(board).unwrap().depth == node.depth));

    let learned = edit(path, |book| book.learn(&game(WITH_A_PASS), 2));
    assert!(boards_of(&[WIPE_OUT, WITH_A_PASS]).iter().all(|&board| learned.get(board).is_some()));
    [extended, deepened, merged, learned].iter().for_each(assert_backed_up);
}

#[test]
fn extending_deepens_nothing_past_its_last_move() {
    let folder = tempfile::tempdir().unwrap();
    let (path, deeper) = (&folder.path().join("book"), Depths { most: 8, least: 2 });
    let built = edit(path, |book| book.build(boards_of(&[WIPE_OUT]), SHALLOW));
    let extended = edit(path, |book| book.extend(Roots::Earliest, built.len(), 2, deeper));
    assert!(extended.census().any(|(_, depth)| depth > SHALLOW.most));
    assert!(extended.census().all(|(moves, depth)| moves <= 2 || depth == SHALLOW.most));
}

#[test]
fn dealt_openings_are_all_extended_however_bad() {
    let folder = tempfile::tempdir().unwrap();
    let (path, openings) = (&folder.path().join("book"), ["f5d6c3d3", "d3c3b3b2"]);
    let built = edit(path, |book| book.build(boards_of(&openings), SHALLOW));
    let extended = edit(path, |book| book.extend(Roots::Dealt(4), 40, 30, SHALLOW));
    let early = |book: &Book| book.census().filter(|&(moves, _)| moves <= 4).count();
    assert_eq!(early(&extended), early(&built));
    for opening in openings {
        assert!(extended.lines(game(opening).position())[0].moves.len() > 1, "{opening}");
    }
    edit(path, |book| {
        let error = book.extend(Roots::Dealt(50), 60, 60, SHALLOW).unwrap_err();
        assert_eq!(error.to_string(), "it has no position 50 moves from the start");
        Ok(())
    });
}

#[test]
fn of_several_openings_the_more_level_is_extended_first() {
    let [level, lost] = ["f5d6c3d3", "f5d6"].map(|it| game(it).position().board().canonical().0);
    let deviation = |board| legal_moves(board)[0];
    let node = |board, value| (board, Node::new(2, vec![Choice { mv: deviation(board), value }]));
    let draft = Draft { nodes: [node(level, 100), node(lost, -1300)].into() };
    assert_eq!(
        draft.frontier(&[lost, level], 30),
        [level, lost].map(|it| child(it, deviation(it)))
    );
    assert_eq!(draft.concessions(&[lost, level])[&lost], 2 * DISC);
    assert_eq!(draft.concessions(&[lost])[&lost], 0);
}

#[test]
fn the_commonest_positions_are_chosen() {
    let mut played = Played::new(3);
    ["f5d6c3d3", "c4e3f6e6", "f5f6e6f4"].iter().for_each(|moves| played.count(&game(moves)));
    let chosen: HashSet<_> = played.commonest(4).into_iter().collect();
    assert_eq!(chosen, boards_of(&["f5d6c3"]).into_iter().collect());
}

/// Counts searches, and stops the work after so many.
struct Fuse(Control, AtomicUsize, usize);

impl Progress for Fuse {
    fn searched(&self) {
        if self.1.fetch_add(1, Relaxed) + 1 >= self.2 {
            self.0.stop();
        }
    }
}

#[test]
fn a_build_that_dies_keeps_each_finished_search_and_resumes() {
    let games = [WITH_A_PASS, WIPE_OUT];
    let whole = book_of(&games, SHALLOW);
    for searches in [1, 7, 15] {
        let folder = tempfile::tempdir().unwrap();
        let (path, log) = (folder.path().join("book"), folder.path().join("book.unsaved"));
        let fuse = Fuse(Control::new(), AtomicUsize::new(0), searches);
        let mut builder = Builder::open(&path, Book::empty(), &fuse.0, &fuse).unwrap();
        assert!(matches!(builder.build(boards_of(&games), SHALLOW), Err(BookError::Stopped)));
        assert!(matches!(Builder::open(&path, Book::empty(), &fuse.0, &()), Err(BookError::Busy)));
        drop(builder);
        let done = fuse.1.load(Relaxed);
        assert_eq!(Book::load(&path).unwrap().len(), done);

        let entries = fs::read(&log).unwrap();
        fs::write(&log, &entries[..entries.len() - 1]).unwrap();
        assert_eq!(Book::load(&path).unwrap().len(), done - 1, "a torn entry is dropped");

        assert_eq!(edit(&path, |book| book.build(boards_of(&games), SHALLOW)), whole);
        assert!(!log.exists());

        fs::write(&path, book_of(&["f5"], SHALLOW).bytes()).unwrap();
        fs::write(&log, entries).unwrap();
        assert_eq!(Book::load(&path).unwrap().len(), 2, "another book's log is ignored");
    }
}

#[test]
fn any_damage_is_refused_and_a_forged_checksum_does_no_harm() {
    let book = book_of(&[WITH_A_PASS], SHALLOW);
    let (bytes, sealed) = (book.bytes(), book.bytes().len() - 4);
    for at in 0..bytes.len() {
        assert!(Book::read(&bytes[..at]).is_err());
        let mut changed = bytes.to_vec();
        changed[at] ^= 1 << (at % 8);
        assert!(Book::read(changed.as_slice()).is_err());

        let checksum = crc32fast::hash(&changed[..sealed]);
        changed[sealed..].copy_from_slice(&checksum.to_le_bytes());
        if let Ok(forged) = Book::read(changed.as_slice()) {
            assert!(Book::read(Draft::of(&forged).pack().unwrap().bytes()).is_ok());
        }
    }
}

/// Edax's header for so many positions.
fn edax_header(count: usize) -> Vec<u8> {
    [b"XADEKOOB\x04\x05".as_slice(), &[0; 28], &(count as u32).to_le_bytes()].concat()
}

/// A book in Edax's format: for each game's last position, the links and then the leaf.
fn edax_book(positions: &[(&str, &[(i8, u8)])]) -> Vec<u8> {
    let mut bytes = edax_header(positions.len());
    for (transcript, moves) in positions {
        let board = game(transcript).position().board();
        bytes.extend([board.player.0, board.opponent.0].map(u64::to_le_bytes).as_flattened());
        bytes.extend([0; 22]);
        bytes.extend([moves.len() as u8 - 1, 21]);
        bytes.extend(moves.iter().flat_map(|&(score, mv)| [score.cast_unsigned(), mv]));
    }
    bytes
}

#[test]
fn an_edax_book_keeps_its_moves_and_values() {
    let (c3, c5, pass, none) = (18, 34, 64, 65);
    let blocked = &WITH_A_PASS[..16];
    let bytes = edax_book(&[
        ("f5d6", &[(-1, c5), (2, c3)]),
        (blocked, &[(22, pass), (-127, none)]),
        (WIPE_OUT, &[(-64, none)]),
    ]);
    let book = edax::import(bytes.as_slice(), None).unwrap();
    let shown = |transcript| -> Vec<_> {
        let lines = book.lines(game(transcript).position());
        lines.iter().map(|l| format!("{} {} {}", l.moves[0], l.score.discs(), l.depth)).collect()
    };
    assert_eq!(shown("f5d6"), ["c3 2 21", "c5 -1 21"]);
    assert_eq!(shown("c4e3"), ["f6 2 21", "f4 -1 21"]);
    assert_eq!(shown(blocked), ["pass 22 21"]);
    assert_eq!((book.len(), edax::import(bytes.as_slice(), Some(2)).unwrap().len()), (2, 1));
    assert!((0..bytes.len()).all(|end| edax::import(&bytes[..end], None).is_err()));
}

#[test]
fn an_exported_book_comes_back_with_its_values_rounded() {
    let mut bytes = Vec::new();
    edax::export(&Book::BUILT_IN, &mut bytes).unwrap();
    let back = edax::import(bytes.as_slice(), None).unwrap();
    assert_eq!(back.len(), Book::BUILT_IN.len());
    for ((board, node), (_, copy)) in Book::BUILT_IN.nodes().zip(back.nodes()) {
        assert_eq!((copy.depth, copy.choices.len()), (node.depth, node.choices.len()));
        for Choice { mv, value } in node.choices {
            let rounded = copy.choices.iter().find(|choice| choice.mv == mv).unwrap().value;
            assert!((rounded - value).abs() <= 50, "{mv} in {board:?}");
        }
    }
}

#[test]
fn an_exported_position_has_its_links_and_then_its_leaf() {
    let (c3, c5, f4, none) = (18, 34, 29, 65);
    let bytes = edax_book(&[("f5d6", &[(-1, c5), (2, c3)]), ("f5d6c3", &[(-2, f4), (-127, none)])]);
    let mut exported = Vec::new();
    edax::export(&edax::import(bytes.as_slice(), None).unwrap(), &mut exported).unwrap();
    let (board, turn) = game("f5d6").position().board().canonical();
    let code = |name: &str| turn.square(name.parse().unwrap()).index() as u8;
    let discs = [board.player.0, board.opponent.0].map(u64::to_le_bytes);
    let rest = [2, 0, 0, 0, 4, 0, 1, 21, 2, code("c3"), 0xff, code("c5")];
    let expected = [discs.as_flattened(), &[0; 16], &rest].concat();
    assert!(exported.windows(expected.len()).any(|position| position == expected));
}

#[test]
fn a_bad_edax_book_is_refused() {
    let refusal = |bytes: Vec<u8>| edax::import(bytes.as_slice(), None).unwrap_err().to_string();
    assert!(refusal(edax_book(&[("f5d6", &[(0, 0)])])).contains("makes no sense"));
    assert!(refusal(edax_book(&[("f5d6", &[(65, 18)])])).contains("makes no sense"));
    assert!(refusal([edax_header(0), vec![0]].concat()).contains("goes on"));
    assert!(refusal(edax_header(MAX_POSITIONS)).contains("ends too early"));
    assert!(refusal(edax_header(MAX_POSITIONS + 1)).contains("at most"));
}

#[test]
fn variety_spends_each_sides_allowance_over_the_whole_game() {
    let lines = [0, -150, -201].map(|value| Line::new(Vec::new(), Score::Estimate(value), 1));
    let (mut variety, mut rng) = (Variety::default(), fastrand::Rng::with_seed(1));
    let mut totals = HashSet::new();
    for _ in 0..200 {
        let mut given_up = [0; 2];
        for &(position, _) in game(WIPE_OUT).turns() {
            let line = variety.choose(position, lines.to_vec(), 2, &mut rng).unwrap();
            given_up[position.side() as usize] -= line.score.centidiscs();
        }
        totals.insert(given_up);
    }
    assert_eq!(totals, HashSet::from([[0, 0], [0, 150], [150, 0], [150, 150]]));
}

#[test]
fn variety_gives_up_nothing_after_twelve_moves() {
    let lines = [0, -1].map(|value| Line::new(Vec::new(), Score::Estimate(value), 1));
    let mut rng = fastrand::Rng::with_seed(1);
    let mut varies = |transcript| {
        let position = game(transcript).position();
        let mut choose = || Variety::default().choose(position, lines.to_vec(), 64, &mut rng);
        (0..50).any(|_| choose().unwrap().score.centidiscs() < 0)
    };
    assert!(varies("f5d6c3d3c4f4c5b3c2e3d2"));
    assert!(!varies("f5d6c3d3c4f4c5b3c2e3d2c6"));
}

#[test]
fn dealt_moves_take_their_share_of_the_allowance() {
    let lines = [0, -100, -101].map(|value| Line::new(Vec::new(), Score::Estimate(value), 1));
    let mut rng = fastrand::Rng::with_seed(1);
    let mut worst = |transcript| {
        let position = game(transcript).position();
        let mut choose = || Variety::default().choose(position, lines.to_vec(), 2, &mut rng);
        (0..200).map(|_| choose().unwrap().score.centidiscs()).min().unwrap()
    };
    assert_eq!(["f5", "f5d6c3d3c4f4", "f5d6c3d3c4f4c5b3"].map(&mut worst), [-101, -100, 0]);
}

#[test]
fn sixty_seeds_open_in_well_over_thirty_ways_even_if_set_before_every_move() {
    let opening = |seed| {
        let (mut variety, mut position) = (Variety::default(), Position::START);
        let step = |_| {
            let lines = Book::BUILT_IN.lines(position);
            let line = variety.choose(position, lines, 2, &mut fastrand::Rng::with_seed(seed))?;
            position = position.play(line.moves[0]).unwrap();
            Some(position.board().canonical().0)
        };
        (0..12).map_while(step).collect::<Vec<_>>()
    };
    // One set of seeds gives three lines more or fewer by chance.
    let ways = |set: u64| (1..=60).map(|i| opening(60 * set + i)).collect::<HashSet<_>>().len();
    assert!((0..10).map(ways).sum::<usize>() / 10 >= 32);
}
