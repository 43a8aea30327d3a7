//! GTP, with the habits of each client that speaks it.

use outflank::{Colour, Game, Move};

use super::client::{Client, batch};
use super::{BLOCKED, WIPE_OUT, game_after};

struct Gtp(Client);

impl Gtp {
    fn start(flags: &str) -> Self {
        Self(Client::start(flags))
    }

    /// The next answer, without the one empty line that ends it.
    #[track_caller]
    fn answer(&self) -> String {
        let lines: Vec<_> = self.0.lines().take_while(|line| !line.is_empty()).collect();
        assert!(lines[0].starts_with(['=', '?']), "{lines:?}");
        lines.join("\n")
    }

    #[track_caller]
    fn ask(&mut self, command: &str) -> String {
        self.0.send(command);
        self.answer()
    }

    /// Sends commands in one burst. All must succeed; the last one's text is returned.
    #[track_caller]
    fn demand(&mut self, commands: &str) -> String {
        self.0.send(commands);
        let texts = commands.lines().map(|command| {
            let answer = self.answer();
            answer.strip_prefix('=').unwrap_or_else(|| panic!("{command}: {answer}")).trim().into()
        });
        texts.collect::<Vec<String>>().pop().unwrap()
    }

    /// Plays a game's moves, with its passes implied.
    fn set_up(&mut self, game: &Game) {
        self.demand("clear_board");
        for (position, mv) in game.turns().iter().filter(|(_, mv)| *mv != Move::Pass) {
            self.demand(&format!("play {} {mv}", position.side()));
        }
    }
}

/// Plays a game out between two engines, which get `before(side)` ahead of each `genmove`.
fn play_out(engines: &mut [Gtp; 2], passes: bool, before: impl Fn(Colour) -> String) -> Game {
    let mut game = game_after(BLOCKED);
    engines.iter_mut().for_each(|engine| engine.set_up(&game));
    while game.outcome().is_none() {
        let side = game.position().side();
        let mut mv = Move::Pass;
        if !game.position().must_pass() {
            let burst = format!("{}genmove {side}", before(side));
            mv = engines[side as usize].demand(&burst).parse().unwrap();
            engines[side.opponent() as usize].demand(&format!("play {side} {mv}").to_uppercase());
        } else if passes {
            engines.iter_mut().for_each(|engine| drop(engine.demand(&format!("play {side} pass"))));
        }
        assert!(game.position().legal_moves().contains(&mv));
        game.play(mv).unwrap();
    }
    game
}

fn final_score(game: &Game) -> String {
    match game.outcome().unwrap().margin {
        0 => "0".into(),
        margin => format!("{}+{}", if margin > 0 { 'B' } else { 'W' }, margin.abs()),
    }
}

#[test]
fn quarry_starts_in_a_burst_and_never_sends_a_pass() {
    let mut engines = ["-l 3", "-l 4"].map(Gtp::start);
    for engine in &mut engines {
        engine.0.send("protocol_version\nname\nversion\nlist_commands");
        let [protocol, name, version, commands] = [(); 4].map(|()| engine.answer());
        assert_eq!([protocol, name], ["= 2", "= Outflank"]);
        assert_eq!(version, concat!("= ", env!("CARGO_PKG_VERSION")));
        assert!(commands.contains("\nlist_games\nset_game\n") && !commands[2..].contains(' '));
        assert_eq!(engine.demand("list_games"), "Othello");
        engine.demand("set_game Othello\nboardsize 8\nclear_board\ntime_settings 600 0 0");
    }
    play_out(&mut engines, false, |side| format!("time_left {side} 600 0\n"));
    engines.into_iter().for_each(|engine| assert_eq!(engine.0.finish(), [""; 0]));
}

#[test]
fn egaroucid_skips_the_greeting_and_passes_even_after_the_end() {
    let mut engines = ["-l 2 -t 1", "-l 1 -t 1"].map(Gtp::start);
    let game = play_out(&mut engines, true, |_| String::new());
    for mut engine in engines {
        engine.demand(&format!("play {} pass", game.position().side()));
        assert_eq!(engine.demand("final_score"), final_score(&game));
        assert_eq!(engine.ask("quit"), "=");
        assert_eq!(engine.0.exit(), [""; 0]);
    }
}

#[test]
fn neural_reversi_sends_both_clocks_which_may_read_zero() {
    // With a depth of 60 and no clock, no move would ever come.
    let mut engines = ["--depth 60 --hash 1"; 2].map(Gtp::start);
    engines[0].demand("name\nversion\ntime_settings 60 2 0");
    engines[1].demand("name\nversion\ntime_settings 0 1 0");
    play_out(&mut engines, false, |_| "time_left black 0 0\ntime_left white 0 0\n".into());
}

#[test]
fn every_form_of_time_control_limits_a_move() {
    let mut engine = Gtp::start("--depth 60 --hash 1");
    for clock in [
        "time_settings 1 0 0",
        "time_settings 0 0.05 1",
        "time_settings 0 1 30",
        "time_settings 60 300 10\ntime_left white 0 3",
        "time_settings 600 0 0\ntime_left white -1 0",
    ] {
        let commands = format!("{clock}\nplay b f5\ngenmove w");
        engine.demand("clear_board");
        assert!(["f4", "d6", "f6"].contains(&engine.demand(&commands).as_str()));
    }
}

#[test]
fn gogui_takes_the_engine_as_its_referee() {
    let mut referee = Gtp::start("-l 1");
    assert_eq!(referee.demand("gogui-rules_game_id"), "Othello");
    assert_eq!(referee.demand("gogui-rules_board_size"), "8");
    assert_eq!(referee.demand("komi 6.5\ngogui-rules_legal_moves"), "D3 C4 F5 E6");
    let board = referee.demand("play B D3\ngogui-rules_board");
    assert_eq!(board.lines().collect::<Vec<_>>()[3..6], ["...XO...", "...XX...", "...X...."]);

    referee.set_up(&game_after(BLOCKED));
    assert_eq!(referee.demand("gogui-rules_side_to_move"), "black");
    assert_eq!(referee.demand("gogui-rules_legal_moves"), "pass");
    assert_eq!(referee.demand("play B PASS\ngogui-rules_side_to_move"), "white");

    referee.set_up(&game_after(WIPE_OUT));
    assert_eq!(referee.demand("gogui-rules_legal_moves"), "");
    assert!(referee.demand("gogui-rules_final_result").starts_with("Black wins by 64"));
    assert_eq!(referee.demand("final_score"), "B+64");
    assert_eq!([referee.demand("genmove w"), referee.demand("genmove b")], ["pass", "pass"]);
}

#[test]
fn gogui_interrupts_a_search_with_a_comment() {
    let mut engine = Gtp::start("--depth 60");
    engine.0.send("gogui-interrupt\nplay b f5\nreg_genmove w\n# interrupt");
    assert_eq!([engine.answer(), engine.answer()], ["=", "="]);
    assert!(["= f4", "= d6", "= f6"].contains(&engine.answer().as_str()));
    assert_eq!(engine.demand("gogui-rules_side_to_move"), "white");
}

#[test]
fn undo_takes_back_one_command_with_either_style_of_pass() {
    let mut engine = Gtp::start("-l 1");
    assert_eq!(engine.ask("undo"), "? cannot undo");
    engine.set_up(&game_after(BLOCKED));
    let blocked = engine.demand("showboard");
    for commands in ["play w e3", "genmove w", "play b pass\nplay w e3", "genmove b\ngenmove w"] {
        engine.demand(commands);
        commands.lines().for_each(|_| drop(engine.demand("undo")));
        assert_eq!(engine.demand("gogui-rules_legal_moves"), "pass", "{commands}");
        assert_eq!(engine.demand("showboard"), blocked);
    }
}

#[test]
fn a_failure_says_why_and_changes_nothing() {
    let mut engine = Gtp::start("--protocol gtp");
    let long = format!("play b {}", "f".repeat(1 << 20));
    for (command, failure) in [
        ("12 fly", "?12 unknown command"),
        ("boardsize 10", "? unacceptable size"),
        ("set_game Go", "? unsupported game"),
        ("play b", "? syntax error"),
        ("play red f5", "? syntax error: \"red\""),
        ("play b j9", "? syntax error: \"j9\""),
        ("time_left b NaN 0", "? syntax error"),
        ("play b a1", "? illegal move"),
        ("play b pass", "? illegal move"),
        ("play w f4", "? illegal move"),
        ("genmove w", "? illegal move"),
        ("final_score", "? cannot score"),
        (&long, "? the line is longer"),
    ] {
        let answer = engine.ask(command);
        assert!(answer.starts_with(failure), "{answer}");
    }
    assert_eq!(engine.demand("gogui-rules_legal_moves"), "D3 C4 F5 E6");
}

#[test]
fn ids_comments_and_control_characters_are_as_the_specification_says() {
    let input =
        "1 known_command play # why not\r\n# nothing\n\n2\tknown_com\x07mand fly\n3 quit\nname";
    assert_eq!(batch("", input), ["=1 true", "", "=2 false", "", "=3", ""]);
}

#[test]
fn a_number_past_its_limit_is_told_the_limit() {
    let lines = super::client::batch("", "time_settings 1 1 4294967296");
    assert!(lines[0].starts_with('?') && lines[0].ends_with("0 to 4294967295"), "{lines:?}");
}
