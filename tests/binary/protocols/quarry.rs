//! A whole game in the real Quarry, on a screen of its own.

use std::io::{BufRead, BufReader};
use std::process::Child;

use outflank::Game;

use crate::support::{Folder, OUTFLANK, Run, wait_until};

const SIDES: [&str; 2] = ["black", "white"];

/// Quarry's settings, which fill in its whole New Game dialog: two minutes each.
fn settings() -> String {
    let engines = [("black", "--level 5"), ("white", "--level 4")].map(|(side, flags)| {
        format!(
            r#"[GTP Engine "{side}"]
            Screen name format = "{side}"
            Name = "Outflank"
            Command line = "{} {flags} --log {side}.log"
            Supported games = "Reversi"
            "#,
            shell_words::quote(OUTFLANK)
        )
    });
    let game = r#"[New Game Parameters]
        Game = "Reversi"
        Black is computer = true
        Engine playing black = "black"
        White is computer = true
        Engine playing white = "white"
        [New Reversi Game Parameters]
        Time control type = 1
        Time limit for game = 2:00"#;
    (engines.concat() + game).lines().map(|line| format!("{}\n", line.trim())).collect()
}

/// A program that ends with the test.
struct Background(Child);

impl Drop for Background {
    fn drop(&mut self) {
        // Unlike a kill, this lets the X server remove its socket.
        let process = rustix::process::Pid::from_child(&self.0);
        let _ = rustix::process::kill_process(process, rustix::process::Signal::TERM);
        let _ = self.0.wait();
    }
}

/// The game as one engine has seen it: the moves that it was told, and those that it answered.
fn game_in(log: &str) -> Game {
    let told = |line: &str| line.split_once(" < play ")?.1.split_once(' ')?.1.parse().ok();
    let answered = |line: &str| line.split_once(" > = ")?.1.parse().ok();
    let mut game = Game::new();
    for mv in log.lines().filter_map(|line| told(line).or_else(|| answered(line))) {
        game.play(mv).unwrap();
    }
    game
}

#[test]
#[ignore = "needs quarry, Xvfb and xdotool"]
fn quarry_plays_a_whole_game_with_clocks() {
    let folder = Folder::new();
    folder.write(".quarry", &settings());
    let mut xvfb =
        folder.command("Xvfb", "-displayfd 1 -screen 0 1024x768x24 -nolisten tcp -noreset");
    let mut screen = Background(xvfb.spawn().unwrap());
    let number = BufReader::new(screen.0.stdout.as_mut().unwrap()).lines().next();
    let display = format!(":{}", number.expect("Xvfb has failed").unwrap());
    let on_screen = |program, arguments: &str| {
        let mut command = folder.command(program, arguments);
        command.env("DISPLAY", &display).env("HOME", folder.path("")).env("LC_ALL", "C");
        command.env("PATH", format!("{}:/usr/games", std::env::var("PATH").unwrap()));
        command
    };
    let xdotool = |arguments: &str| Run::from(on_screen("xdotool", arguments).output().unwrap());
    let _quarry = Background(on_screen("quarry", "").spawn().unwrap());

    // With no window manager, windows open in the corner and keys go to the one under the pointer.
    for (window, keys) in [("Control Center", "alt+n"), ("New Game", "alt+f alt+p")] {
        wait_until(|| {
            xdotool(&format!("search --onlyvisible --name '{window}'")).status == Some(0)
        });
        xdotool(&format!("mousemove 60 60 key --delay 300 {keys}")).exits(0);
    }
    let logs = || SIDES.map(|side| folder.read(&format!("{side}.log")));
    wait_until(|| logs().iter().all(|log| game_in(log).outcome().is_some()));

    let logs = logs();
    assert_eq!(game_in(&logs[0]), game_in(&logs[1]));
    for (side, log) in SIDES.iter().zip(logs) {
        assert!(
            log.contains("< time_settings 120 0 0") && log.contains(&format!("< time_left {side}"))
        );
        assert!(!log.contains("> ?"), "{log}");
    }
}
