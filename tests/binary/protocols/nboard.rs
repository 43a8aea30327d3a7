//! The habits of the NBoard GUI.

use outflank::{Game, Move, Position};

use super::client::{Client, engine, keep_data_in};
use super::{BLOCKED, ENDGAME, ENDGAME_SCORES, WIPE_OUT, game_after, starting};
use crate::support::{Folder, OUTFLANK};

fn greeted(flags: &str) -> Client {
    let mut client = Client::start(flags);
    assert_eq!(client.ask("nboard 2"), "set myname Outflank");
    client
}

fn word(mv: Move) -> String {
    mv.to_string().replace("pass", "pa").to_uppercase()
}

/// A game as the GUI sends it, with these clock tags and so many seconds for each move.
fn set_game(game: &Game, clocks: &str, seconds: &str) -> String {
    let board = game.start().to_string().replace('X', "*");
    let mut ggf = format!("(;GM[Othello]PC[NBoard]PB[x]PW[y]RE[?]{clocks}TY[8]BO[8 {board}]");
    for (position, mv) in game.turns() {
        let side = position.side().to_string()[..1].to_uppercase();
        ggf += &format!("{side}[{}/-1,50/{seconds}]", word(*mv));
    }
    format!("set game {ggf};)")
}

/// Sends a burst that ends in `go`, and checks the form of the answer.
#[track_caller]
fn go(client: &mut Client, burst: &str) -> Move {
    assert_eq!(client.ask(format!("{burst}\nping 1\ngo")), "pong 1");
    let answer = client.reply();
    let fields: Vec<_> = answer.strip_prefix("=== ").expect(&answer).split('/').collect();
    assert!(fields.len() == 3 && fields[1..].iter().all(|field| field.parse::<f64>().is_ok()));
    fields[0].replace("PA", "pass").parse().unwrap()
}

#[test]
fn a_whole_game_is_played_with_written_passes() {
    let (mut client, mut game) = (greeted(""), game_after(BLOCKED));
    let mut burst = set_game(&game, "TI[0]", "") + "\nset contempt 0\nset depth 2";
    while game.outcome().is_none() {
        let mv = go(&mut client, &burst);
        assert!(game.position().legal_moves().contains(&mv));
        game.play(mv).unwrap();
        let forms = ["move #", "move #/1.50", "move #//0.2", "move #/-1,50/0,2", "#"];
        burst = forms[game.turns().len() % forms.len()].replace('#', &word(mv));
    }
    assert_eq!(client.finish(), [""; 0]);
}

#[test]
fn a_new_position_and_ping_end_a_running_hint_but_not_the_next() {
    let mut client = greeted("-o OwnBook=false");
    client.send("set depth 60\nping 1\nhint 4");
    client.until("nodestats");
    let endgame = Game::starting_at(ENDGAME.parse().unwrap());
    client.send(set_game(&endgame, "TI[0]", "") + "\nping 2\nhint 64");
    client.until("pong 2");
    let lines = client.finish();
    let hints = starting("search ", &lines);
    let is_here =
        |line: &&str| ENDGAME_SCORES.iter().any(|(mv, _)| line[7..9] == mv.to_uppercase());
    assert!(hints.iter().all(is_here), "{hints:#?}");
    for (mv, score) in ENDGAME_SCORES {
        let start = format!("search {}", mv.to_uppercase());
        let last = hints.iter().rfind(|line| line.starts_with(&start)).unwrap();
        assert!(last.ends_with(&format!(" {score}.00 0 100%")), "{last}");
    }
    assert_eq!(lines.last().unwrap(), "status");
}

#[test]
fn an_aborted_go_answers_before_the_pong() {
    let mut client = greeted("-o OwnBook=false");
    assert!(client.ask("move F5\nset depth 60\ngo\nping 7").starts_with("=== "));
    assert_eq!(client.reply(), "pong 7");
    assert_eq!(client.finish(), [""; 0]);
}

#[test]
fn the_movers_clock_is_the_games_less_the_time_of_its_moves() {
    // Only a clock that has run out ends a search to depth 60 in time.
    let mut client = greeted("-o OwnBook=false");
    let game = game_after("f5f4d3f6g5c3b3");
    for burst in [
        set_game(&game, "TI[3:00:00]", "3600"),
        set_game(&game, "TB[9:00:00]TW[0.05//1:00]", ""),
        set_game(&game_after("f5f4d3f6g5"), "TI[9:00:00]", "") + "\nmove C3//32400\nmove B3",
    ] {
        let mv = go(&mut client, &format!("{burst}\nset depth 60"));
        assert!(game.position().legal_moves().contains(&mv));
    }
}

#[test]
fn white_may_move_first_and_a_blocked_side_gets_hints() {
    let mut client = greeted("--depth 2");
    let position: Position = "8/8/8/8/8/8/8/Pp6 w".parse().unwrap();
    let burst = set_game(&Game::starting_at(position), "", "");
    assert_eq!(go(&mut client, &burst).to_string(), "c1");
    client.send(set_game(&game_after(BLOCKED), "", "") + "\nhint 1");
    assert!(client.until("search ").pop().unwrap().starts_with("search PA"));
}

#[test]
fn a_game_that_ends_early_keeps_nobody_waiting() {
    let folder = Folder::new();
    let mut command = engine(OUTFLANK, "--protocol nboard --depth 2");
    let mut client = Client::of(keep_data_in(&mut command, &folder.path("")));
    assert_eq!(go(&mut client, &set_game(&game_after(WIPE_OUT), "TI[1:00]", "1")), Move::Pass);
    client.send("hint 1\nanalyze\nlearn");
    client.until("learned");
    client.send("quit");
    client.exit();
}

#[test]
fn trouble_goes_to_the_status_line_and_unknown_commands_are_ignored() {
    let mut client = greeted("-l 1");
    assert_eq!(client.ask("remove_tree\nset fancy on\nping 3"), "pong 3");
    assert!(client.ask("hint 4294967296").contains("from 1 to 4294967295"));
    assert!(client.ask("ping 9223372036854775808").contains("64 signed bits"));
    let long = format!("set game {}", "(".repeat(1 << 20));
    for command in ["set depth 0", "hint many", "move A1", "set game (;GM[Chess];)", &long] {
        assert!(client.ask(command).starts_with("status error: "));
    }
    assert_eq!(client.ask("go"), "=== PA");
    assert!(client.reply().contains("no position"));
    assert_ne!(go(&mut client, &set_game(&Game::new(), "", "")), Move::Pass);
}
