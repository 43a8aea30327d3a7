//! What UOP's `go` finds, and how it is reported.

use super::client::{Client, batch, engine, without};
use super::{BLOCKED, ENDGAME, ENDGAME_SCORES, after, best_move, game_after, starting};
use crate::support::OUTFLANK;

/// The last `info` line and the `bestmove` of a search.
#[track_caller]
fn last_words(flags: &str, input: &str) -> (String, String) {
    let mut lines = batch(flags, input);
    let best = lines.pop().unwrap();
    (lines.pop().unwrap(), best)
}

#[test]
fn a_piped_search_reports_and_moves() {
    let lines = batch("-o OwnBook=false", "position startpos moves f5 d6\ngo movetime 30");
    let (best, reports) = lines.split_last().unwrap();
    for report in reports {
        let words: Vec<_> = report.split(' ').filter(|w| w.parse::<i64>().is_err()).collect();
        assert_eq!(words[..10].join(" "), "info depth multipv score cp nodes nps time hashfull pv");
        game_after(
            &format!("f5d6{}", report.split_once(" pv ").unwrap().1.replace(' ', ""))
                .replace("pass", ""),
        );
    }
    assert_eq!(after("pv", reports.last().unwrap()), best_move(best).to_string());
}

#[test]
fn the_first_limit_reached_ends_a_search() {
    const FAR: &str =
        "depth 60 nodes 999999999999 movetime 9999999 btime 999999999 wtime 999999999";
    let end = |limit| last_words("", &format!("go {FAR} {limit}")).0;
    assert_eq!(after("depth", &end("depth 3")), "3");
    assert!(after("nodes", &end("nodes 2000")).parse::<u64>().unwrap() < 4000);
    for at_once in ["movetime 0", "movetime -5", "btime 0", "p1time -20"] {
        assert_eq!(after("depth", &end(at_once)), "1", "{at_once}");
    }
    assert_eq!(after("depth", &end("depth 3 wtime 0")), "3", "the other side's clock is no limit");
}

#[test]
fn a_limit_never_deepens_a_level() {
    for (level, limit, depth) in [("easy", 9, "1"), ("medium", 9, "4"), ("GrandMaster", 2, "2")] {
        let (info, _) = last_words("", &format!("setoption level {level}\ngo depth {limit}"));
        assert_eq!(after("depth", &info), depth);
    }
}

#[test]
fn a_score_is_exact_only_when_it_is_proven() {
    let end = |flags, go| last_words(flags, &format!("position board {ENDGAME}\ngo {go}"));
    for (flags, go) in [("", "depth 14"), ("", "depth 60"), ("-l 1", "solve"), ("-t 2", "solve")] {
        let (info, best) = end(flags, go);
        assert!(info.starts_with("info depth 14 multipv 1 score exact 18 nodes"), "{info}");
        assert_eq!(best, "bestmove g8");
    }
    for go in ["depth 13", "solve depth 5", "solve nodes 100", "wld movetime 0"] {
        assert_eq!(after("score", &end("", go).0), "cp", "{go}");
    }
}

#[test]
fn wld_bounds_the_score_on_the_right_side() {
    let end = |only| last_words("-l 2", &format!("position board {ENDGAME}\ngo wld {only}")).0;
    let (won, lost) = (end(""), end("searchmoves a4 g2"));
    let score = |info| after("exact", info).parse::<i32>().unwrap();
    assert!((1..=18).contains(&score(&won)) && won.contains(" lowerbound "), "{won}");
    assert!((-22..0).contains(&score(&lost)) && lost.contains(" upperbound "), "{lost}");
    // Black takes a1 and b1, and White's three discs stay.
    let (drawn, _) = last_words("", "position fen PPP5/8/8/8/8/8/8/1Pp5 b\ngo wld movetime 20000");
    assert!(drawn.contains(" score exact 0 nodes "), "{drawn}");
}

#[test]
fn multipv_ends_with_a_line_for_each_move_best_first() {
    let lines = batch("-o MultiPV=99", format!("position board {ENDGAME}\ngo solve"));
    let last = &lines[lines.len() - 1 - ENDGAME_SCORES.len()..];
    for ((rank, info), (_, score)) in (1..).zip(last).zip(ENDGAME_SCORES) {
        assert!(info.contains(&format!(" multipv {rank} score exact {score} nodes ")), "{info}");
        assert!(ENDGAME_SCORES.contains(&(after("pv", info), score)), "{info}");
    }
    assert_eq!(last[ENDGAME_SCORES.len()], "bestmove g8");
}

#[test]
fn searchmoves_narrows_the_choice_at_every_level() {
    for level in 1..=6 {
        let input = format!("position board {ENDGAME}\ngo searchmoves G2 g2 depth 2");
        assert_eq!(last_words(&format!("-l {level}"), &input).1, "bestmove g2");
    }
}

#[test]
fn a_forced_move_is_searched_except_under_a_game_clock() {
    let end = |go| last_words("", &format!("position startpos moves {BLOCKED}\ngo depth 5 {go}"));
    for (go, depth) in [("", "5"), ("movetime 999999", "5"), ("btime 999999 wtime 999999", "1")] {
        let (info, best) = end(go);
        assert_eq!((after("depth", &info), best.as_str()), (depth, "bestmove pass"));
    }
}

#[test]
fn the_ponder_option_adds_the_expected_reply() {
    let (info, best) = last_words("-o ponder=TRUE", &format!("position board {ENDGAME}\ngo solve"));
    assert_eq!(best, format!("bestmove g8 ponder {}", after("g8", &info)));
}

#[test]
fn newgame_makes_searches_repeat_on_either_kernel() {
    const SEARCHES: &str = "newgame\nposition startpos moves f5 d6\ngo depth 7\ngo nodes 9000";
    let run = |client: &mut Client| {
        client.send(SEARCHES);
        let searches = [client.until("bestmove"), client.until("bestmove")];
        searches.map(|lines| without(&["nps", "time"], &lines[lines.len() - 2]))
    };
    let mut client = Client::start("");
    let mut portable = engine(OUTFLANK, "");
    let first = run(&mut client);
    assert_eq!(run(&mut client), first);
    assert_eq!(run(&mut Client::of(portable.env("OUTFLANK_KERNEL", "portable"))), first);
}

#[test]
fn position_keeps_the_table() {
    let mut client = Client::start("");
    let mut nodes = || {
        client.send(format!("position startpos\nposition board {ENDGAME}\ngo solve"));
        after("nodes", client.until("bestmove").iter().nth_back(1).unwrap()).parse::<u64>().unwrap()
    };
    assert!(nodes() > nodes());
}

#[test]
fn a_seed_repeats_a_low_level_whatever_is_solved_in_between() {
    let choices = |seed, between: &str| {
        let turn = format!("{between}position startpos\ngo\n").repeat(20);
        let lines = batch("-l 1", format!("setoption seed {seed}\n{turn}"));
        starting("bestmove", &lines).join(" ").replace("bestmove g8 ", "")
    };
    let solve = format!("position board {ENDGAME}\ngo solve\n");
    assert_eq!(choices(7, ""), choices(7, &solve));
    assert_ne!(choices(7, ""), choices(8, ""));
    assert_ne!(choices(0, ""), choices(0, ""));
}
