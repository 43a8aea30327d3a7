//! A long, random and badly timed stream of UOP commands, held against a model of what is owed.
//!
//! `SOAK_COMMANDS`, `SOAK_SEED` and `SOAK_BINARY` make it longer, different, or about another build.

use std::collections::VecDeque;
use std::time::Duration;
use std::{env, thread};

use fastrand::Rng;
use outflank::{Colour, Game, Move, Position};

use super::client::{Client, engine};
use crate::support::OUTFLANK;

const COMMANDS: u64 = 3000;
/// Every reply is collected after at most so many commands.
const LONGEST_ROUND: u64 = 40;
/// What the allocator may keep for itself.
#[cfg(target_os = "linux")]
const SLACK_KIB: u64 = 8 << 10;

struct Soak {
    client: Client,
    rng: Rng,
    /// `None` after a refused position.
    position: Option<Position>,
    /// For each `go` that has no `bestmove` yet, the moves that it may answer.
    searches: VecDeque<Vec<Move>>,
    /// Every other reply that is owed, by its start. Some overtake others.
    replies: Vec<String>,
    /// Whether a search waits for `stop`.
    endless: bool,
}

impl Soak {
    fn run(&mut self, commands: u64) {
        for _ in 0..commands {
            let line = self.command();
            self.client.send(line);
            match self.rng.u64(..LONGEST_ROUND) {
                0 => self.collect(),
                1..8 => thread::sleep(Duration::from_micros(self.rng.u64(..1500))),
                _ => {}
            }
        }
        self.collect();
    }

    fn command(&mut self) -> String {
        match self.rng.u8(..20) {
            0..5 => self.go(),
            5..9 => self.position(),
            9..12 => self.stop(),
            12 => "ponderhit".into(),
            13 | 14 => self.owed("isready", "readyok"),
            15 | 16 => self.query(),
            17 => self.option(),
            18 => self.owed("setoption hash 0", "error"),
            _ if self.rng.bool() => {
                self.position = None;
                self.owed("position startpos moves a1", "error")
            }
            _ => {
                self.position = Some(Position::START);
                "newgame".into()
            }
        }
    }

    fn owed(&mut self, command: &str, reply: &str) -> String {
        self.replies.push(reply.into());
        command.into()
    }

    fn stop(&mut self) -> String {
        self.endless = false;
        "stop".into()
    }

    fn go(&mut self) -> String {
        let n = self.rng.u32(1..=6);
        let limit = match self.rng.u8(..9) {
            0 => "infinite".into(),
            1 => format!("ponder movetime {n}"),
            2 => format!("depth {n}"),
            3 => format!("nodes {}", n.pow(5)),
            4 => format!("movetime {}", n - 1),
            5 => format!("btime {0} wtime {0} binc 1 winc 1", 10 * n),
            6 => format!("solve movetime {n}"),
            7 => format!("wld nodes {}", n.pow(5)),
            _ => "infinite solve".into(),
        };
        self.endless |= limit.starts_with("infinite") || limit.starts_with("ponder");
        let mut moves = self.position.map(Position::legal_moves).unwrap_or_default();
        let mut line = format!("go {limit}");
        if self.position.is_none() {
            self.replies.push("error".into());
        } else if let Some(only) = self.rng.choice(moves.clone()).filter(|_| n == 1) {
            (line, moves) = (format!("{line} searchmoves {only}"), vec![only]);
        }
        self.searches.push_back(moves);
        line
    }

    fn position(&mut self) -> String {
        let mut game = Game::new();
        for _ in 0..self.rng.u8(..70) {
            let mv = self.rng.choice(game.position().legal_moves());
            mv.into_iter().for_each(|mv| game.play(mv).unwrap());
        }
        self.position = Some(game.position());
        if self.rng.bool() {
            return format!("position board {}", game.position());
        }
        game.moves().fold("position startpos moves".into(), |line, mv| format!("{line} {mv}"))
    }

    fn query(&mut self) -> String {
        let discs = |position: Position| {
            format!("response {} {}", position.count(Colour::Black), position.count(Colour::White))
        };
        self.owed("query discs", &self.position.map_or("error".into(), discs))
    }

    fn option(&mut self) -> String {
        let options = [("level", 12), ("threads", 4), ("hash", 6), ("multipv", 3), ("seed", 6)];
        let (name, most) = self.rng.choice(options).unwrap();
        format!("setoption {name} {}", self.rng.u8(1..=most).min(6))
    }

    /// Reads until nothing is owed. Anything that was not owed fails.
    fn collect(&mut self) {
        if self.endless {
            let stop = self.stop();
            self.client.send(stop);
        }
        while !self.searches.is_empty() || !self.replies.is_empty() {
            let line = self.client.reply();
            if let Some(answer) = line.strip_prefix("bestmove ") {
                let legal = self.searches.pop_front().expect("a bestmove without a go");
                let is_legal = answer.parse().map_or(legal.is_empty(), |mv| legal.contains(&mv));
                assert!(is_legal, "{line} is not among {legal:?}");
            } else {
                let is_it =
                    |reply: &String| line == *reply || line.starts_with(&format!("{reply} "));
                let owed = self.replies.iter().position(is_it).expect(&line);
                self.replies.remove(owed);
            }
        }
    }

    /// The engine's memory with the same options each time.
    #[cfg(target_os = "linux")]
    fn resting_kib(&mut self) -> u64 {
        let options = "setoption level 6\nsetoption threads 1\nsetoption hash 1\nisready";
        assert_eq!(self.client.ask(options), "readyok");
        self.client.memory("VmRSS")
    }
}

#[test]
fn every_go_gets_one_legal_move_and_memory_stays_flat() {
    let setting = |name, default| env::var(name).map_or(default, |text| text.parse().unwrap());
    let (commands, seed) = (setting("SOAK_COMMANDS", COMMANDS), setting("SOAK_SEED", 1));
    let binary = env::var("SOAK_BINARY").unwrap_or(OUTFLANK.into());
    let mut soak = Soak {
        client: Client::of(&mut engine(&binary, "--threads 3 --hash 4")),
        rng: Rng::with_seed(seed),
        position: Some(Position::START),
        searches: VecDeque::new(),
        replies: Vec::new(),
        endless: false,
    };
    soak.run(commands / 5);
    #[cfg(target_os = "linux")]
    let early = soak.resting_kib();
    soak.run(commands - commands / 5);
    #[cfg(target_os = "linux")]
    {
        let late = soak.resting_kib();
        println!("{early} KiB after a fifth of {commands} commands, and {late} KiB after all");
        assert!(late < early + SLACK_KIB);
    }
    assert_eq!(soak.client.finish(), [""; 0]);
}
