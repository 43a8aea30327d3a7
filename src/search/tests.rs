//! The whole search, held to plain minimax on seeded random boards.

use std::time::{Duration, Instant};

use fastrand::Rng;

use super::node::{Confidence, Effort, Node};
use super::*;
use crate::eval::Value;
use crate::rules::kernel::Portable;
use crate::rules::{Bitboard, Board, Colour, Game, Move, Position};

const TINY_TABLE: usize = 256;
const SMALL_TABLE: usize = 1 << 20;

/// The definition of the final margin. `floor` only skips moves that cannot change it.
fn minimax(board: Board, mut floor: i32, ceiling: i32) -> i32 {
    if board.is_over() {
        return board.final_margin();
    }
    for mv in legal(board) {
        floor = floor.max(-minimax(after(board, mv), -ceiling, -floor));
        if floor >= ceiling {
            break;
        }
    }
    floor
}

fn worth(board: Board, mv: Move) -> i32 {
    -minimax(after(board, mv), -65, 65)
}

fn legal(board: Board) -> Vec<Move> {
    Position::from_board(board, Colour::Black).legal_moves()
}

fn after(board: Board, mv: Move) -> Board {
    Position::from_board(board, Colour::Black).play(mv).expect("lines are legal").board()
}

/// Boards from random games, and lopsided ones that bring passes, early ends and wipe-outs.
fn boards(seed: u64, empties: impl Iterator<Item = u32>) -> Vec<Board> {
    let mut rng = Rng::with_seed(seed);
    let mut boards = Vec::new();
    for empties in empties {
        let board = Game::random(&mut rng, empties).position().board();
        let given = board.opponent & Bitboard(rng.u64(..) | rng.u64(..) | rng.u64(..));
        let lopsided = Board { player: board.player | given, opponent: board.opponent ^ given };
        boards.extend([board, lopsided, lopsided.pass()]);
    }
    boards.retain(|board| !board.is_over());
    boards
}

fn searcher(cpu: Cpu, table_bytes: usize, threads: usize) -> Searcher {
    let mut searcher = Searcher::new(cpu, table_bytes).unwrap();
    searcher.set_threads(threads, threads).unwrap();
    searcher
}

fn request<'a>(
    board: Board,
    limits: &'a Limits,
    lines: usize,
    control: &'a Control,
) -> Request<'a> {
    let (overhead, start) = (Duration::ZERO, Instant::now());
    Request { board, moves: legal(board), lines, limits, overhead, start, control }
}

fn search(searcher: &mut Searcher, board: Board, limits: &Limits, lines: usize) -> Report {
    searcher.search(
        &Network::built_in(),
        &request(board, limits, lines, &Control::new()),
        &mut |_| {},
    )
}

fn solve() -> Limits {
    Limits::new().goal(Goal::Solve)
}

#[test]
fn every_move_gets_its_minimax_score() {
    let boards = boards(1, (1..=11).cycle().take(88));
    assert!(boards.iter().any(|board| board.moves().is_empty()));
    // The tables are never cleared, so they are full of other boards' entries.
    let mut searchers = [
        searcher(Cpu::detect(), SMALL_TABLE, 1),
        searcher(Cpu::detect(), TINY_TABLE, 2),
        searcher(Cpu::Portable(Portable), TINY_TABLE, 1),
    ];
    let mut wipe_outs = 0;
    for board in boards {
        let mut truth: Vec<_> =
            legal(board).iter().map(|&mv| (mv, Score::Exact(worth(board, mv)))).collect();
        wipe_outs += truth.iter().filter(|(_, score)| *score == Score::Exact(64)).count();
        truth.sort_by_key(|&(mv, _)| mv);
        for searcher in &mut searchers {
            let report = search(searcher, board, &solve(), usize::MAX);
            assert!(report.lines.is_sorted_by_key(|line| -line.score.centidiscs()));
            let mut found: Vec<_> =
                report.lines.iter().map(|line| (line.moves[0], line.score)).collect();
            found.sort_by_key(|&(mv, _)| mv);
            assert_eq!(found, truth, "{board:?}");
        }
    }
    assert!(wipe_outs > 0);
}

#[test]
fn every_kernel_solves_alike_whichever_answer_is_expected() {
    let mut boards = boards(9, (0..=12).cycle().take(52));
    // More moves than a shortlist has places.
    let crowded = self::boards(10, [11, 12].repeat(200).into_iter());
    boards.extend(crowded.into_iter().filter(|board| board.moves().len() > 8).take(6));
    assert!(boards.last().unwrap().moves().len() > 8);
    for board in boards {
        let truth = minimax(board, -65, 65);
        let alphas = [-64, truth - 2, truth, 62].map(|alpha| alpha.clamp(-64, 62));
        for (alpha, expects_yes) in alphas.into_iter().flat_map(|a| [(a, false), (a, true)]) {
            let solve = |cpu| {
                with_kernel!(cpu, |kernel| {
                    let cache = &mut endgame::Cache::default();
                    let mut solver = endgame::Solver::new(kernel, cache);
                    (solver.solve(board, alpha, expects_yes), solver.nodes)
                })
            };
            let (bound, nodes) = solve(Cpu::detect());
            let sound = if truth > alpha { alpha + 1..=truth } else { truth..=alpha };
            assert!(sound.contains(&bound), "{board:?} {alpha}");
            assert!(Cpu::available().all(|cpu| solve(cpu) == (bound, nodes)), "{board:?} {alpha}");
        }
    }
}

#[test]
fn boards_large_enough_to_split_and_prune_get_their_minimax_score() {
    let mut searchers =
        [1, 2, 16].map(|threads| searcher(Cpu::detect(), SMALL_TABLE / threads, threads));
    for board in boards(2, [13, 14].into_iter()) {
        let truth = Score::Exact(minimax(board, -65, 65));
        for searcher in &mut searchers {
            // A selective search leaves entries that a proof must not trust.
            search(searcher, board, &Limits::new().depth(9), 2);
            assert_eq!(search(searcher, board, &solve(), 1).best().score, truth, "{board:?}");
        }
    }
}

#[test]
fn threads_and_tiny_tables_do_not_change_a_proof() {
    let mut searchers = [(SMALL_TABLE, 1), (SMALL_TABLE, 16), (TINY_TABLE, 2)]
        .map(|(table, threads)| searcher(Cpu::detect(), table, threads));
    for board in boards(3, [16, 17, 18].into_iter()) {
        let scores = searchers.each_mut().map(|searcher| {
            search(searcher, board, &solve(), 2)
                .lines
                .iter()
                .map(|line| line.score)
                .collect::<Vec<_>>()
        });
        assert!(
            scores[0][0].is_exact() && scores.iter().all(|other| *other == scores[0]),
            "{board:?}"
        );
    }
}

/// The definition of a value short of the end, if nothing is pruned.
fn blended_minimax<K: Kernel>(worker: &mut Worker<K>, board: Board, depth: u32) -> Value {
    if depth == 0 || board.is_over() {
        return worker.evaluate(board);
    } else if board.moves().is_empty() && depth > 1 {
        return -blended_minimax(worker, board.pass(), depth);
    }
    let searched = if depth == 1 {
        worker.look_one_move_ahead(board, Value::INFINITY)
    } else {
        let children = board.moves().into_iter().map(|square| board.play(square));
        children.map(|child| -blended_minimax(worker, child, depth - 1)).max().unwrap()
    };
    worker.blend(&Node::new(board, Effort::shallow(depth), searched, searched)).value(searched)
}

#[test]
fn windows_do_not_change_a_blended_value() {
    let (network, control, limits) = (Network::built_in(), Control::new(), Limits::new());
    for board in boards(13, (6..50).step_by(3)) {
        let (memory, scratch) = (Memory::new(SMALL_TABLE).unwrap(), &mut Scratch::default());
        let request = request(board, &limits, 1, &control);
        let watch = Watch::new(&request, Pace::default());
        let team = Team::new(&memory, &network, &watch, 1);
        let mut worker = Worker::new(Portable, 0, &team, scratch);
        let truth = blended_minimax(&mut worker, board, 3);
        let effort = Effort { depth: 3, confidence: Confidence::CERTAIN };
        let mut search =
            |alpha, beta| worker.search(&Node::new(board, effort, alpha, beta)).unwrap();
        assert!(search(truth - Value::STEP, truth) >= truth, "{board:?}");
        assert!(search(truth, truth + Value::STEP) <= truth, "{board:?}");
        assert_eq!(search(-Value::INFINITY, Value::INFINITY), truth, "{board:?}");
    }
}

#[test]
fn a_line_is_as_long_as_its_search_is_deep() {
    let mut rng = Rng::with_seed(14);
    for empties in [25, 35, 45, 55] {
        let board = Game::random(&mut rng, empties).position().board();
        let searcher = &mut searcher(Cpu::detect(), SMALL_TABLE, 1);
        let line = search(searcher, board, &Limits::new().depth(7), 1).best().clone();
        assert_eq!(line.moves.iter().filter(|&&mv| mv != Move::Pass).count(), 7, "{board:?}");
    }
}

#[test]
fn a_proven_line_ends_in_its_score() {
    let mut searcher = searcher(Cpu::detect(), SMALL_TABLE, 1);
    for board in boards(4, 1..=15) {
        let line = search(&mut searcher, board, &solve(), 1).best().clone();
        let end = line.moves.iter().fold(board, |board, &mv| after(board, mv));
        let sign = if line.moves.len().is_multiple_of(2) { 1 } else { -1 };
        assert!(end.is_over(), "{board:?}");
        assert_eq!(Score::Exact(sign * end.final_margin()), line.score);
    }
}

#[test]
fn who_wins_is_told_by_a_true_bound() {
    let mut searcher = searcher(Cpu::detect(), SMALL_TABLE, 2);
    for board in boards(5, (1..=10).cycle().take(60)) {
        let limits = Limits::new().goal(Goal::WinLossDraw);
        for line in search(&mut searcher, board, &limits, usize::MAX).lines {
            let (Score::Exact(score), truth) = (line.score, worth(board, line.moves[0])) else {
                panic!("no proof for {board:?}");
            };
            match line.bound {
                Some(Bound::Lower) => assert!(0 < score && score <= truth),
                Some(Bound::Upper) => assert!(truth <= score && score < 0),
                None => assert_eq!((score, truth), (0, 0)),
            }
        }
    }
}

#[test]
fn a_window_gives_the_score_inside_it_and_a_true_bound_outside() {
    let (mut searcher, mut rng) = (searcher(Cpu::detect(), SMALL_TABLE, 1), Rng::with_seed(1));
    for board in boards(10, (1..=10).cycle().take(100)) {
        let alpha = rng.i32(-70..66);
        let beta = rng.i32(alpha.max(-65) + 1..=alpha.max(-65) + 30);
        let limits = Limits { window: Some((alpha, beta)), ..solve() };
        let line = search(&mut searcher, board, &limits, 1).best().clone();
        let (score, truth) = (line.score.centidiscs() / 100, minimax(board, -65, 65));
        match line.bound {
            Some(Bound::Lower) => assert!(beta <= score && score <= truth),
            Some(Bound::Upper) => assert!(truth <= score && score <= alpha),
            None => assert_eq!(score, truth),
        }
    }
}

#[test]
fn an_iteration_cut_short_leaves_the_last_one_s_lines_whole() {
    for board in boards(11, [30, 40].into_iter()) {
        let (limits, control) = (Limits::new().nodes(60_000), Control::new());
        let mut last = Vec::new();
        let report = searcher(Cpu::detect(), SMALL_TABLE, 1).search(
            &Network::built_in(),
            &request(board, &limits, 3, &control),
            &mut |report| last = report.lines.clone(),
        );
        assert!(report.lines == last || report.best().depth > last[0].depth);
    }
}

#[test]
fn a_search_cut_short_is_never_exact_and_spoils_nothing() {
    let mut reference = searcher(Cpu::detect(), SMALL_TABLE, 1);
    let mut interrupted = searcher(Cpu::detect(), SMALL_TABLE, 2);
    for board in boards(6, [14, 16].into_iter()) {
        let truth = search(&mut reference, board, &solve(), 1).best().score;
        for nodes in (0..20).map(|power| 1 << power) {
            let report = search(&mut interrupted, board, &solve().nodes(nodes), 1);
            assert!(legal(board).contains(&report.best_move().unwrap()));
            assert!(!report.best().score.is_exact() || report.best().score == truth);
        }
        assert_eq!(search(&mut interrupted, board, &solve(), 1).best().score, truth);
    }
}

#[test]
fn a_depth_limit_is_exact_only_once_it_reaches_the_end() {
    let mut searcher = searcher(Cpu::detect(), SMALL_TABLE, 1);
    for board in boards(7, [9].into_iter()) {
        for depth in [8, 9, 8, 30] {
            let line = search(&mut searcher, board, &Limits::new().depth(depth), 1).best().clone();
            assert_eq!((line.depth, line.score.is_exact()), (depth.min(9), depth >= 9));
        }
    }
}

#[test]
fn every_kernel_visits_the_same_nodes() {
    let results = |cpu| {
        let mut searcher = searcher(cpu, SMALL_TABLE, 1);
        let result = |board: Board| {
            let limits = Limits::new().depth(if board.empties() > 20 { 7 } else { 20 });
            let report = search(&mut searcher, board, &limits, 2);
            (report.lines, report.nodes)
        };
        boards(8, [15, 30, 45].into_iter()).into_iter().map(result).collect::<Vec<_>>()
    };
    let all: Vec<_> = Cpu::available().map(results).collect();
    assert!(all.iter().all(|other| *other == all[0]));
}

#[test]
fn the_plain_search_agrees_with_minimax_at_the_end() {
    for board in boards(9, 1..=8) {
        let (limits, control) = (Limits::new(), Control::new());
        let request = request(board, &limits, usize::MAX, &control);
        for line in plain::score_every_move(&request, 60, crate::eval::classic::positional).lines {
            assert_eq!(line.score, Score::Exact(worth(board, line.moves[0])));
        }
    }
}

#[test]
fn a_wipe_out_is_seen_coming_at_any_depth() {
    let mut searcher = searcher(Cpu::detect(), SMALL_TABLE, 1);
    for moves in [
        "d3c3b3d2e1d6d7e3f4",
        "c4c3e6f4c2e7d3b1f5b3d2f6b2d1b4b5",
        "c4c5e6c3b2e3c6d6f2b7b6b3a2b5a6b4b8",
    ] {
        let mut game = Game::new();
        crate::rules::parse_moves(moves).unwrap().into_iter().for_each(|mv| game.play(mv).unwrap());
        let (victim, _) = game.turns()[game.turns().len() - 2];
        let (winner, _) = game.turns()[game.turns().len() - 1];
        for depth in [2, 3, 8] {
            let limits = Limits::new().depth(depth);
            let report = search(&mut searcher, victim.board(), &limits, 1);
            assert!(
                victim.play(report.best_move().unwrap()) != Ok(winner)
                    || report.best().score.discs() == -64.0
            );
            let report = search(&mut searcher, winner.board(), &limits.depth(depth - 1), 1);
            assert_eq!(report.best().score.discs(), 64.0, "{moves} at depth {depth}");
        }
    }
}

/// Whether the `hunter`, who is the mover or not, forces a wipe-out within so many moves.
fn forces_wipe_out(board: Board, hunter: bool, moves: u32) -> bool {
    if board.is_over() || moves == 0 {
        return if hunter { board.opponent } else { board.player }.is_empty();
    }
    let forces =
        |mv| forces_wipe_out(after(board, mv), !hunter, moves - u32::from(mv != Move::Pass));
    if hunter { legal(board).into_iter().any(forces) } else { legal(board).into_iter().all(forces) }
}

#[test]
fn a_wipe_out_within_five_moves_is_always_played() {
    let (mut searcher, mut rng) = (searcher(Cpu::detect(), SMALL_TABLE, 1), Rng::with_seed(12));
    let mut found = 0;
    while found < 60 {
        // A side that flips all it can, against one that flips little.
        let mut board = Board::START;
        for sign in [-1, 1].repeat(rng.usize(4..14)) {
            let flips = |&square: &_| sign * board.flips(square).len() as i32 + rng.i32(0..3);
            let square = board.moves().into_iter().min_by_key(flips);
            board = board.after(square);
        }
        if board.is_over() || !forces_wipe_out(board, true, 5) {
            continue;
        }
        found += 1;
        for limits in [Limits::new().depth(6), Limits::new().depth(10), solve()] {
            let line = search(&mut searcher, board, &limits, 1).best().clone();
            let end = line.moves.iter().fold(board, |board, &mv| after(board, mv));
            assert_eq!(line.score.discs(), 64.0, "{board:?}");
            assert!(forces_wipe_out(after(board, line.moves[0]), false, 4), "{board:?}");
            assert!(end.player.is_empty(), "{board:?}");
        }
    }
}

#[test]
fn a_move_that_allows_a_wipe_out_within_five_moves_scores_so_and_is_not_played() {
    // After g3 Black has six discs against fifteen, and seems to stand well.
    let mut game = Game::new();
    game.play_all("f5f6e6f4g4d6f3g5h6h4h5h7g6h3e3f7").unwrap();
    let (board, fatal) = (game.position().board(), "g3".parse::<Move>().unwrap());
    let mut searcher = searcher(Cpu::detect(), SMALL_TABLE, 1);
    for limits in [Limits::new().depth(6), Limits::new().depth(10), Limits::new().nodes(20_000)] {
        assert_ne!(search(&mut searcher, board, &limits, 1).best_move(), Some(fatal));
        for line in search(&mut searcher, board, &limits, legal(board).len()).lines {
            let is_doomed = forces_wipe_out(after(board, line.moves[0]), true, 5);
            assert_eq!(line.score.discs() == -64.0, is_doomed, "{line:?}");
        }
    }
}

#[test]
fn a_forced_wipe_out_needs_no_look_at_the_other_moves() {
    // FFO 59, with 34 empty squares.
    let board = "-----------------------O--OOOOO---OOOOOXOOOOXXXX--XXOOXX--XX-O-X X";
    let board = board.parse::<Position>().unwrap().board();
    let limits = solve().nodes(3_000_000);
    let report = search(&mut searcher(Cpu::detect(), SMALL_TABLE, 1), board, &limits, 1);
    assert_eq!(report.best().score, Score::Exact(64));
}

#[test]
fn searches_that_share_a_control_count_their_own_nodes() {
    let (limits, control) = (Limits::new().depth(8), Control::new());
    let request = request(Board::START, &limits, 1, &control);
    let run = |progress: &mut dyn FnMut(&Report)| {
        searcher(Cpu::detect(), SMALL_TABLE, 1)
            .search(&Network::built_in(), &request, progress)
            .nodes
    };
    let alone = run(&mut |_| {});
    assert_eq!(run(&mut |_| assert_eq!(run(&mut |_| {}), alone)), alone);
}

#[test]
fn threads_keep_their_own_memory_in_cache_lines_of_their_own() {
    assert!(align_of::<Scratch>() >= align_of::<crossbeam_utils::CachePadded<u8>>());
}
