use super::*;

const START: &str = "---------------------------OX------XO---------------------------";

#[test]
fn a_game_survives_a_chain_of_formats_with_its_names_and_result() {
    let mut text = pgn("Ann [GM]", "Bob", DRAW).replace(" *", " 32-32");
    for format in ["ggf", "sgf", "pgn"] {
        text = pipe(&format!("convert - --to {format}"), text).quiet().out;
    }
    for tag in ["[Black \"Ann [GM]\"]", "[White \"Bob\"]", "[Result \"32-32\"]"] {
        assert!(text.contains(tag), "{text}");
    }
    assert_eq!(pipe("convert - --to transcript", text).quiet().out, format!("{DRAW}\n"));
}

#[test]
fn the_text_itself_may_be_several_words_and_start_with_dashes() {
    let rows: Vec<_> = (0..8).map(|row| &START[8 * row..][..8]).collect();
    for board in [START.into(), rows.join(" ")] {
        assert_eq!(
            run(&format!("convert {board} X --to obf")).quiet().out,
            format!("{START} X;\n")
        );
    }
    let numbered = "convert 1. d3 c3 2. b3 b2 3. f5 a3 4. a1 c1 5. -- e3 --to transcript";
    assert_eq!(run(numbered).quiet().out, format!("{WITH_PASS}\n"));
}

#[test]
fn a_mistyped_file_name_is_a_missing_file() {
    for name in
        ["game.pgn", "games", "f5d6.txt", "games/round-a1", "/no/f5d6", "tiger_f5d6", "- g.ggf"]
    {
        run(&format!("convert {name}")).refuses("no such file");
    }
    run("convert f5d6a1").refuses("move 3 is illegal: a1");
    run("convert f5 --to docx").exits(2);
}

#[test]
fn game_and_after_pick_a_position() {
    let games = format!("f5a1\n{WITH_PASS}\n{WIPE_OUT}\n");
    assert_eq!(pipe("convert - --game 2 --after 3", &games).quiet().out, "d3c3b3\n");
    pipe("convert - --game 4", &games).refuses("there is no game 4");
    pipe("convert - --game 2 --after 10", &games).refuses("no move 10");
}

#[test]
fn bad_games_are_placed_and_counted_and_the_rest_are_read() {
    let folder = Folder::new();
    folder.write("club.txt", &format!("{DRAW}\nf5d6d6\n{WIPE_OUT}\n"));
    let Run { status, out, err } = folder.run("convert club.txt");
    assert_eq!((status, out), (Some(1), format!("{DRAW}\n{WIPE_OUT}\n")));
    let fault = "error: club.txt: game 2 (line 2): move 3 is illegal: d6 is already taken";
    assert_eq!(err, format!("{fault}\nskipped 1 of 3 games\n"));
}

#[test]
fn a_wthor_score_is_checked_against_the_moves() {
    let file = |stored: u8| {
        let header = [20, 24, 1, 31, 1, 0, 0, 0, 0, 0, 0xcf, 0x07, 8, 0, 24, 0];
        let moves = DRAW.as_bytes().chunks(2).map(|mv| 10 * (mv[1] - b'0') + mv[0] - b'a' + 1);
        let game = [0, 0, 0, 0, 0, 0, stored, stored].into_iter().chain(moves).chain([0, 0]);
        header.into_iter().chain(game).collect::<Vec<_>>()
    };
    assert_eq!(pipe("convert -", file(32)).quiet().out, format!("{DRAW}\n"));
    let Run { status, out, err } = pipe("convert -", file(33));
    assert_eq!((status, out), (Some(0), format!("{DRAW}\n")));
    assert!(err.starts_with("warning") && err.contains("31-31"), "{err}");
}

#[test]
fn an_output_file_is_replaced_only_by_a_complete_one() {
    let folder = Folder::new();
    let old = "f5d6\nf5a1\n";
    folder.write("games.ggf", old);
    for input in ["f5a1", "missing.pgn", "games.ggf"] {
        let run = folder.run(&format!("convert {input} --output games.ggf"));
        assert_eq!((run.status, folder.read("games.ggf").as_str()), (Some(1), old));
    }
    for part in ["--game 1", "--after 1"] {
        folder.run(&format!("convert games.ggf {part} -o ./games.ggf")).refuses("would be lost");
        assert_eq!(folder.read("games.ggf"), old);
    }
    folder.write("games.ggf", "f5d6");
    folder.run("convert games.ggf --output games.ggf").quiet();
    assert!(folder.read("games.ggf").ends_with("B[f5]W[d6];)\n"));
    assert_eq!(std::fs::read_dir(folder.path("")).unwrap().count(), 1);
}

#[test]
fn a_dash_is_standard_input_among_files_and_standard_output() {
    let folder = Folder::new();
    folder.write("g.ggf", "f5d6");
    assert_eq!(pipe_in(&folder, "convert g.ggf - -o -", "c4e3").quiet().out, "f5d6\nc4e3\n");
    assert_eq!(pipe_in(&folder, "convert - g.ggf", "c4e3").quiet().out, "c4e3\nf5d6\n");
    assert_eq!(run("convert f5-d6_c3").quiet().out, "f5d6c3\n");
}

#[test]
fn an_extension_that_is_only_read_needs_a_format() {
    for name in ["x.wtb", "x.JSON"] {
        run(&format!("convert f5 -o {name}")).refuses("read but not written");
        run(&format!("convert f5 -o {name} --to ggf")).quiet();
    }
}

#[test]
fn our_own_diagrams_read_back() {
    for moves in ["f5 d6 c3", "d3 c3 b3 b2 f5 a3 a1 c1 e3"] {
        let board = run(&format!("convert {moves} --to obf")).out;
        let played = pipe("play --two-players --state game", moves.replace(' ', "\n") + "\n").out;
        let last_diagram = &played[played.rfind("   a  b").unwrap()..];
        for text in [last_diagram, &run(&format!("analyze {moves} --depth 1")).out] {
            assert_eq!(pipe("convert - --to obf", text).quiet().out, board, "{text}");
        }
    }
}

#[test]
fn a_closed_pipe_hides_no_failure() {
    let folder = Folder::new();
    folder.write("good.txt", "f5d6\n");
    folder.write("bad.txt", "f5a1\nf5d6\n");
    folder.write("wrong.obf", &format!("XO{} X; C1:+62;", "-".repeat(62)));
    let status = |arguments: &str| {
        let (_, closed) = std::io::pipe().unwrap();
        folder.command(OUTFLANK, arguments).stdout(closed).output().unwrap().status.code()
    };
    for command in
        ["convert", "analyze --depth 1", "review --depth 1", "solve --depth 1", "book show"]
    {
        assert_eq!(status(&format!("{command} good.txt")), Some(0), "{command}");
        assert_eq!(status(&format!("{command} bad.txt")), Some(1), "{command}");
    }
    assert_eq!(status("solve wrong.obf --json"), Some(1));
}

#[cfg(unix)]
#[test]
fn an_interrupted_conversion_leaves_nothing_behind() {
    use std::io::Write;

    use rustix::process::{Pid, Signal, kill_process};

    for signal in [Signal::TERM, Signal::KILL] {
        let folder = Folder::new();
        folder.write("games.pgn", "old");
        let mut command = folder.command(OUTFLANK, "convert - -o games.pgn");
        let mut child = command.stdin(std::process::Stdio::piped()).spawn().unwrap();
        // More than a pipe holds, so the conversion is under way once this is written.
        child
            .stdin
            .as_ref()
            .unwrap()
            .write_all(format!("{DRAW}\n").repeat(10_000).as_bytes())
            .unwrap();
        kill_process(Pid::from_child(&child), signal).unwrap();
        assert!(!child.wait().unwrap().success());
        assert_eq!(folder.read("games.pgn"), "old");
        assert_eq!(std::fs::read_dir(folder.path("")).unwrap().count(), 1);
    }
}
