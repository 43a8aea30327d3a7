//! `outflank book`, and the engine's use of a book. Only `book-v1.book` has known contents.

use std::collections::HashSet;
use std::fs;

use crate::support::{Folder, OUTFLANK, wait_until};

/// It holds the start, `f5`, `f5d6` and `f5f6`.
const VERSION_1: &[u8] = include_bytes!("../data/book-v1.book");
const GAMES: &str = "f5d6c3d3c4f4\nf5d6c5f4e3c6\nf5f6e6f4e3c5\n";

fn with_old_book() -> Folder {
    let folder = Folder::new();
    fs::write(folder.path("old.book"), VERSION_1).unwrap();
    folder
}

fn size(folder: &Folder, book: &str) -> u64 {
    folder.run(&format!("book info {book} --json")).exits(0).rows()[0]["positions"]
        .as_u64()
        .unwrap()
}

/// What the engine says with the old book.
fn engine(script: &str) -> String {
    with_old_book().feed("-o BookFile=old.book", script).exits(0).out
}

#[test]
fn a_version_1_book_is_read() {
    let run = with_old_book().run("book show f5 --book old.book").exits(0);
    assert_eq!(run.out, include_str!("../data/book-v1.txt"));
}

#[test]
fn a_book_is_built_extended_deepened_and_merged() {
    let folder = with_old_book();
    folder.write("games", GAMES);
    for (book, threads) in [("one", 1), ("three", 3)] {
        folder.run(&format!("book build {book} games --depth 2 -t {threads}")).exits(0);
        assert_eq!(size(&folder, book), 16);
        folder.run(&format!("book extend {book} --positions 40 --depth 2 -t {threads}")).exits(0);
        folder.run(&format!("book deepen {book} --depth 3 -t {threads}")).exits(0);
    }
    assert_eq!(fs::read(folder.path("one")).unwrap(), fs::read(folder.path("three")).unwrap());
    assert_eq!(folder.run("book info one --json").rows()[0]["by_depth"]["3"], 40);

    folder.run("book merge old.book one").exits(0);
    assert_eq!(size(&folder, "old.book"), 40);
    folder.run("book merge copy").exits(0);
    assert_eq!(size(&folder, "copy"), size(&folder, ""));
}

#[test]
fn one_opening_is_extended_in_any_orientation() {
    let folder = with_old_book();
    let extend = |from: &str| {
        folder.run(&format!("book extend old.book --positions 20 --depth 2 --from {from}"))
    };
    let line = |moves: &str| {
        let rows = folder.run(&format!("book show {moves} --book old.book --json")).rows();
        rows[0]["pv"].as_array().unwrap().len()
    };
    extend("f5f5").exits(2).says("f5");
    extend("D3E3").exits(0);
    assert_eq!((size(&folder, "old.book"), line("f5d6"), line("f5f6")), (20, 1, 1));
    assert!(line("f5f4") > 1);
}

#[test]
fn a_killed_build_is_usable_and_goes_on() {
    let folder = Folder::new();
    let job = "book extend book --depth 2 --positions";
    let mut child = folder.command(OUTFLANK, &format!("{job} 1000000")).spawn().unwrap();
    wait_until(|| folder.path("book.unsaved").metadata().is_ok_and(|log| log.len() > 1000));
    folder.run(&format!("{job} 5")).exits(1).says("another process");
    child.kill().unwrap();
    child.wait().unwrap();
    let kept = size(&folder, "book");
    assert!(kept >= 10);
    folder.run(&format!("{job} {}", kept + 5)).exits(0);
    assert_eq!(size(&folder, "book"), kept + 5);
}

#[test]
fn a_damaged_or_foreign_file_is_named_and_left_alone() {
    let folder = Folder::new();
    let future = [&VERSION_1[..12], &[2], &VERSION_1[13..]].concat();
    let huge = [&VERSION_1[..16], &10_000_001_u32.to_le_bytes(), &VERSION_1[20..]].concat();
    for (bytes, cause) in [
        (&huge[..], "at most 10000000 positions"),
        (&VERSION_1[..VERSION_1.len() - 1], "damaged"),
        (&future, "newer Outflank"),
        (GAMES.as_bytes(), "not an Outflank book"),
        (b"XADEKOOB\x04", "book import"),
    ] {
        fs::write(folder.path("x"), bytes).unwrap();
        for command in ["book info x", "book build x f5", "book merge x", "-o BookFile=x"] {
            folder.run(command).exits(1).says(cause);
        }
        folder.run("book import x y").exits(1).says("cannot import");
        folder.run("book import y x").exits(1).says("exists");
        assert_eq!(fs::read(folder.path("x")).unwrap(), bytes);
        assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 1);
    }
}

#[test]
fn queries_name_the_opening_and_the_book_moves() {
    let script = "position startpos moves f5\nquery book\n\
        position startpos moves d3c5f6f5e6\nquery book\nquery opening\n";
    assert_eq!(engine(script), "response f4 f6 d6\nresponse none\nresponse Tiger\n");
}

#[test]
fn the_book_is_used_only_when_any_good_move_will_do() {
    let uses_book = |script: &str| engine(&format!("{script}\nquit\n")).contains(" book pv ");
    for script in ["go", "go movetime 10", "go btime 1000 wtime 1000"] {
        assert!(uses_book(script), "{script}");
    }
    for limit in ["depth 1", "nodes 9", "searchmoves f5", "infinite", "solve", "wld"] {
        assert!(!uses_book(&format!("go {limit}")), "{limit}");
    }
    for option in ["OwnBook false", "MultiPV 2", "Level 5"] {
        assert!(!uses_book(&format!("setoption {option}\ngo")), "{option}");
    }
}

#[test]
fn the_end_of_a_long_line_is_searched_unless_it_is_from_a_file() {
    let folder = Folder::new();
    folder.run("book merge copy.book").exits(0);
    let best_line = folder.run("book show --json").exits(0).rows()[0]["pv"].clone();
    let moves: Vec<String> = serde_json::from_value(best_line).unwrap();
    let uses_book = |options: &str, played: usize| {
        let script =
            format!("position startpos moves {}\ngo movetime 1\n", moves[..played].join(" "));
        folder.feed(options, &script).exits(0).out.contains(" book pv ")
    };
    let fringe = moves.len() - 4;
    assert!(uses_book("", fringe - 1) && !uses_book("", fringe));
    assert!(uses_book("-o BookFile=copy.book", fringe));
}

#[test]
fn the_seed_picks_among_moves_within_the_allowance() {
    let replies = |discs: u32| -> Vec<String> {
        let game =
            |seed| format!("setoption Seed {seed}\nnewgame\nposition startpos moves f5\ngo\n");
        let games: String = (1..=40).map(game).collect();
        let out = engine(&format!("setoption BookVariety {discs}\n{games}"));
        out.lines().filter_map(|line| line.strip_prefix("bestmove ")).map(String::from).collect()
    };
    let kinds = |discs| replies(discs).into_iter().collect::<HashSet<_>>().len();
    assert_eq!((kinds(0), kinds(64)), (1, 3));
    assert_eq!(replies(64), replies(64));
}

#[test]
fn nboard_shows_and_plays_book_moves() {
    let sources = |script: &str| -> Vec<String> {
        let out = engine(&format!("nboard 2\nset depth 1\n{script}\n"));
        let words = out.lines().filter_map(|line| line.split(' ').next());
        words.filter(|word| ["book", "search", "==="].contains(word)).map(String::from).collect()
    };
    assert_eq!(sources("go"), ["book", "==="]);
    assert_eq!(sources("hint 2"), ["book", "book"]);
    assert_eq!(sources("move f5\nmove d6\nhint 3"), ["book", "search", "search"]);
}

/// A game so bad that no book has it.
const LEARN: &str = "nboard 2\nset depth 2\nmove d3\nmove c3\nmove b3\nmove b2\nmove f5\nmove a3\n\
    move a1\nmove c1\nlearn\nquit\n";

#[test]
fn nboard_learns_in_the_book_file() {
    let folder = with_old_book();
    assert!(folder.feed("-o BookFile=old.book", LEARN).exits(0).out.ends_with("learned\n"));
    assert_eq!(size(&folder, "old.book"), 10);
}

#[cfg(unix)]
#[test]
fn nboard_otherwise_learns_in_the_users_folder_and_remembers() {
    let folder = Folder::new();
    let hint = || folder.feed("", &LEARN.replace("learn\nquit", "hint 1")).exits(0).out;
    assert!(!hint().contains("\nbook "));
    folder.feed("", LEARN).exits(0);
    assert!(hint().contains("\nbook "));

    folder.write("outflank/learned.book", "spoilt");
    assert!(folder.feed("", LEARN).exits(0).out.contains("learned\nstatus error"));
    assert_eq!(folder.read("outflank/learned.book"), "spoilt");
}

#[cfg(unix)]
#[test]
fn the_script_builds_a_book_of_the_size_and_depth_asked_for() {
    let folder = Folder::new();
    folder.write("games", "f5d6c3d3c4f4f6f3e6e7\nf5f6e6f4e3c5c4e7\n");
    let mut script =
        folder.command(concat!(env!("CARGO_MANIFEST_DIR"), "/book/build.sh"), "b games");
    script.envs([("PLAYED", "20"), ("POSITIONS", "100"), ("DEPTH", "4"), ("MIN_DEPTH", "3")]);
    crate::support::Run::from(script.output().unwrap()).exits(0);
    let info = &folder.run("book info b --json").rows()[0];
    let depths = Vec::from_iter(info["by_depth"].as_object().unwrap().keys());
    assert_eq!(info["positions"], 100);
    assert_eq!(depths, ["3", "4", "6"]);
}

#[cfg(unix)]
#[test]
fn a_named_pipe_is_refused_and_not_waited_for() {
    let folder = Folder::new();
    assert!(folder.command("mkfifo", "pipe").status().unwrap().success());
    for command in ["book info pipe", "book merge pipe"] {
        folder.run(command).exits(1).says("not an Outflank book");
    }
}

#[test]
fn a_book_goes_to_edax_and_back_and_no_file_is_replaced() {
    let folder = with_old_book();
    folder.run("book export old.book book.dat").exits(0);
    folder.run("book import book.dat back.book").exits(0);
    assert_eq!(size(&folder, "back.book"), size(&folder, "old.book"));
    let exported = fs::read(folder.path("book.dat")).unwrap();
    for files in ["book.dat", "old.book", "old.book old.book"] {
        folder.run(&format!("book export {files}")).exits(1).says("exists");
    }
    assert_eq!(fs::read(folder.path("book.dat")).unwrap(), exported);
    assert_eq!(fs::read(folder.path("old.book")).unwrap(), VERSION_1);
}

#[test]
#[cfg(target_os = "linux")]
fn a_merge_that_runs_out_of_memory_says_so_and_harms_nothing() {
    let folder = with_old_book();
    // Reading it takes more than the cap, long before it is seen to be damaged.
    let large = fs::File::create(folder.path("large.book")).unwrap();
    std::io::Write::write_all(&mut &large, VERSION_1)
        .and_then(|()| large.set_len(500 << 20))
        .unwrap();
    let script = r#"-c 'ulimit -d 100000 && exec "$OUTFLANK" book merge old.book large.book'"#;
    crate::support::Run::from(folder.command("sh", script).output().unwrap())
        .exits(1)
        .says("out of memory");
    assert_eq!(fs::read(folder.path("old.book")).unwrap(), VERSION_1);
}
