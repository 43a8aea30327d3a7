//! What UOP's commands do while a search runs, and how a conversation ends.

use std::cell::RefCell;
use std::io::{BufRead, BufReader, Write};

use super::client::{Client, batch, engine, replay};
use super::{ENDGAME, WIPE_OUT, after, best_move, starting};
use crate::support::{OUTFLANK, Run, wait_until};

#[test]
fn isready_overtakes_a_search_and_other_commands_wait() {
    replay(
        "",
        "> go depth 60
        > query discs
        > position startpos moves f5
        > query legal
        > isready
        readyok
        > stop
        bestmove ...
        response 2 2
        response f4 d6 f6
        > stop
        > ponderhit
        > isready
        readyok",
    );
}

#[test]
fn an_endless_search_answers_a_query_only_if_nothing_waits_before_it() {
    for go in ["go infinite", "go ponder"] {
        let script = format!(
            "> {go}
            > query discs
            response 2 2
            > query nonsense
            error unknown query \"nonsense\"
            > position startpos moves f5
            > query discs
            > isready
            readyok
            > stop
            bestmove ...
            response 4 1"
        );
        replay("", &script);
    }
}

#[test]
fn an_endless_search_holds_its_move_back_and_keeps_reporting() {
    let solved = format!("position board {ENDGAME}");
    let over = format!("position startpos moves {WIPE_OUT}");
    let cases = [
        (&solved, "go infinite", "stop", "bestmove g8"),
        (&solved, "go ponder btime 0 wtime 0", "ponderhit", "bestmove g8"),
        (&solved, "setoption level 1\ngo ponder solve", "stop", "bestmove g8"),
        (&over, "go infinite\nponderhit", "stop", "bestmove none"),
    ];
    let clients = cases.map(|(position, go, release, best)| {
        let mut client = Client::start("");
        client.send(format!("{position}\n{go}"));
        (client, release, best)
    });
    for (mut client, release, best) in clients {
        let lines = client.lines().inspect(|line| assert!(line.starts_with("info "), "{line}"));
        assert!(lines.filter(|line| line.contains(" exact ")).nth(1).is_some());
        assert_eq!(client.ask("isready"), "readyok");
        assert_eq!(client.ask(release), best);
    }
}

#[test]
fn ponderhit_starts_the_clock() {
    let mut client = Client::start("");
    client.send("go ponder depth 60 movetime 0");
    client.until("info depth 4");
    best_move(&client.ask("ponderhit"));
}

#[test]
fn stop_ends_every_go_before_it_and_none_after() {
    let lines = batch("", "go infinite\ngo solve\ngo ponder\nstop\nstop\ngo depth 5");
    assert_eq!(starting("bestmove", &lines).len(), 4);
    assert_eq!(after("depth", &lines[lines.len() - 2]), "5");
}

#[test]
fn a_thousand_searches_stopped_in_one_burst_get_a_thousand_moves() {
    for flags in ["", "-t 2", "-l 1"] {
        let mut client = Client::start(flags);
        client.send("go infinite\nstop\n".repeat(1000) + "isready");
        let lines = client.until("readyok");
        assert_eq!(starting("bestmove", &lines).into_iter().map(best_move).count(), 1000);
        assert_eq!(client.finish(), [""; 0]);
    }
}

#[test]
fn quit_stops_searches_and_waits_for_their_replies() {
    let mut client = Client::start("");
    client.send("go solve\nquery discs\ngo infinite\nquit\nquery legal");
    let mut lines = client.exit();
    lines.retain(|line| !line.starts_with("info"));
    assert_eq!((starting("bestmove", &lines).len(), lines.len()), (2, 3));
    assert_eq!(lines[1], "response 2 2");
}

#[test]
fn the_end_of_input_stops_only_endless_searches() {
    let lines = batch("", "go infinite\ngo ponder\ngo depth 6\nquery discs");
    assert_eq!(starting("bestmove", &lines).len(), 3);
    assert_eq!(after("depth", &lines[lines.len() - 3]), "6");
    assert_eq!(lines[lines.len() - 1], "response 2 2");
    assert_eq!(batch("", ""), [""; 0]);
}

#[test]
fn a_closed_pipe_ends_a_search_and_the_engine_quietly() {
    for input in ["go solve", "go infinite", "nboard 2\nset depth 60\nhint 1"] {
        let mut child = engine(OUTFLANK, "").spawn().unwrap();
        writeln!(child.stdin.as_ref().unwrap(), "{input}").unwrap();
        BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let child = RefCell::new(child);
        wait_until(|| child.borrow_mut().try_wait().unwrap().is_some());
        assert_eq!(Run::from(child.into_inner().wait_with_output().unwrap()).exits(0).err, "");
    }
}
