//! `solve`, `bench`, `perft` and the weights.

use crate::support::{Folder, OUTFLANK, Run};

/// Change this with any change to what the search does, and with nothing else.
const BENCH_NODES: &str = "5893719";

/// Black plays c1 and has every disc.
const WIPE_OUT: &str = "XO-------------------------------------------------------------- X";

/// The positions after so many moves of games between low levels, without answers.
fn problems(folder: &Folder, moves: u32) -> String {
    folder
        .run("match --engine level=4 --engine level=3 --games 12 --seed 1 --journal j.jsonl")
        .exits(0);
    folder.run(&format!("convert j.jsonl --after {moves} --to obf")).out
}

#[test]
fn bench_has_its_signature() {
    let out = Folder::new().run("bench").exits(0).out;
    let words: Vec<_> = out.lines().last().unwrap().split(' ').collect();
    assert_eq!((words[0], words[1], words[3]), (BENCH_NODES, "nodes", "nps"));
}

#[test]
fn the_portable_kernel_can_be_forced_and_searches_the_same_nodes() {
    let folder = Folder::new();
    folder.write("p.obf", &problems(&folder, 46));
    let nodes = |kernel| {
        let mut command = folder.command(OUTFLANK, "solve p.obf --json -t 1");
        let run = Run::from(command.env("OUTFLANK_KERNEL", kernel).output().unwrap()).exits(0);
        run.rows().iter().map(|row| row["nodes"].as_u64().unwrap()).collect::<Vec<_>>()
    };
    assert_eq!(nodes("portable"), nodes(""));
}

#[test]
fn a_kernel_that_does_not_run_here_is_refused() {
    let folder = Folder::new();
    let mut command = folder.command(OUTFLANK, "bench");
    let run = Run::from(command.env("OUTFLANK_KERNEL", "avx3").output().unwrap()).exits(1);
    assert!(run.err.contains("\"avx3\"") && run.err.contains("portable"), "{}", run.err);
}

#[test]
fn perft_gives_the_known_counts() {
    let rows = Folder::new().run("perft 9 --json").exits(0).rows();
    let leaves: Vec<_> = rows.iter().map(|row| row["leaves"].as_u64().unwrap()).collect();
    assert_eq!(leaves, [4, 12, 56, 244, 1396, 8200, 55092, 390216, 3005288]);
}

#[test]
fn solve_keeps_the_order_of_the_file_on_any_number_of_threads() {
    let folder = Folder::new();
    folder.write("p.obf", &problems(&folder, 47));
    let scores = |threads| {
        let rows = folder.run(&format!("solve p.obf --json -t {threads}")).exits(0).rows();
        assert!(
            rows.len() > 8 && rows.iter().all(|row| row["exact"] == true && row["ok"].is_null())
        );
        rows.iter().map(|row| (row["index"].clone(), row["score"].clone())).collect::<Vec<_>>()
    };
    // Two threads take a position each. Eight find too few for that, and share each one.
    assert_eq!(scores(2), scores(1));
    assert_eq!(scores(8), scores(1));
}

#[test]
fn solve_fails_when_a_proof_contradicts_the_file() {
    let folder = Folder::new();
    folder.write("p.obf", &format!("{WIPE_OUT}; C1:+64;\n{WIPE_OUT}; C1:+62;\n"));
    let rows = folder.run("solve p.obf --json").exits(1).says("in 1 of its positions").rows();
    let found: Vec<_> =
        rows.iter().map(|row| format!("{} {} {}", row["move"], row["score"], row["ok"])).collect();
    assert_eq!(found, [r#""c1" 64 true"#, r#""c1" 64 false"#]);
    assert!(folder.run("solve p.obf --game 1").exits(0).out.contains("1 of 1 agree"));
}

#[test]
fn solve_with_a_level_reports_the_share_of_best_moves_and_the_error() {
    let folder = Folder::new();
    // The greedy level takes d1, for two discs, and then leads by three.
    let board = "XOO-----O------------------------------------------------------O X";
    folder.write("p.obf", &format!("{board}; D1:+4; A3:+0;\n{board}; A3:+6; D1:+0;\n"));
    let out = folder.run("solve p.obf --level easy").exits(0).out;
    assert!(out.contains("best move in 1 of 2 (50.0%), mean error 3.00 discs"), "{out}");
}

#[test]
fn a_bad_weights_file_is_refused_and_the_built_in_ones_stay() {
    let folder = Folder::new();
    folder.write("cut.bin", "outflank-weights and no more");
    let score = |first: &str| {
        let out = folder.feed("", &format!("{first}\ngo depth 4\n")).exits(0).out;
        let score = out.rsplit(" score ").next().unwrap().split(" nps").next().unwrap().to_owned();
        (score, out)
    };
    let (built_in, _) = score("");
    for (name, cause) in [("cut.bin", "damaged"), (".", "not a file of Outflank weights")] {
        let (after, out) = score(&format!("setoption name EvalFile value {name}"));
        assert!(out.starts_with("error") && out.lines().next().unwrap().contains(cause), "{out}");
        assert_eq!(after, built_in);
    }
}
