//! The online rooms under load, and under `kill -9`.
//!
//! Each command starts its own server on loopback, stops by itself, and fails if a move is lost.

mod server;
mod table;

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::Parser;
use serde_json::json;
use tokio::sync::{Barrier, Semaphore};
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep, sleep_until};

use self::server::{Launcher, Server};
use self::table::{Client, Fault, Table};

/// The games that are being set up at any moment.
const SETTING_UP: usize = 32;
/// A server is killed within so many milliseconds of being ready, and of being started.
const LONGEST_LIFE_MS: u64 = 500;
const LONGEST_START_MS: u64 = 30;

#[derive(Parser)]
struct Bench {
    #[command(subcommand)]
    command: Option<Command>,
    /// The binary to run as the server
    #[arg(long, global = true, default_value = env!("CARGO_BIN_EXE_outflank"))]
    server: PathBuf,
    /// Cargo passes this
    #[arg(long, hide = true, global = true)]
    bench: bool,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Measure how long a move takes to reach the opponent, and the server's memory
    Load(Load),
    /// Kill the server at random moments, and look for every move that was shown
    Kills(Kills),
}

#[derive(clap::Args, Clone, Copy)]
struct Load {
    /// Games at once
    #[arg(long, default_value_t = 9000)]
    games: usize,
    /// Seconds between a game's moves
    #[arg(long, default_value_t = 5.0)]
    pace: f64,
    /// Resign each game after so many moves
    #[arg(long, default_value_t = 60)]
    moves: u32,
    /// How many such batches to play, one after another
    #[arg(long, default_value_t = 1)]
    batches: usize,
}

#[derive(clap::Args)]
struct Kills {
    #[arg(long, default_value_t = 200)]
    kills: usize,
    /// Games at once, each played as fast as it can be
    #[arg(long, default_value_t = 100)]
    games: usize,
}

#[tokio::main]
async fn main() -> Result<()> {
    let Bench { command, server: binary, .. } = Bench::parse();
    let launcher = Launcher { binary, data: tempfile::tempdir()? };
    match command {
        Some(Command::Load(load)) => load.run(&launcher).await,
        Some(Command::Kills(kills)) => kills.run(&launcher).await,
        None => {
            println!("Name a command: cargo bench --bench rooms -- --help");
            Ok(())
        }
    }
}

impl Load {
    async fn run(self, launcher: &Launcher) -> Result<()> {
        let server = launcher.start()?;
        println!("batch   games    moves  median ms  99% ms  most ms  server MiB  peak MiB");
        for batch in 1..=self.batches {
            let mut delays = self.play_batch(&server.address).await?;
            delays.sort_unstable();
            ensure!(!delays.is_empty(), "no move was played");
            let at =
                |percent: usize| 1e3 * delays[(delays.len() - 1) * percent / 100].as_secs_f64();
            let [median, high, most] = [50, 99, 100].map(at);
            let (games, moves, [now, peak]) = (self.games, delays.len(), server.memory());
            println!(
                "{batch:5} {games:7} {moves:8} {median:10.1} {high:7.1} {most:8.1} {now:>11} {peak:>9}"
            );
        }
        Ok(())
    }

    /// Sets up every game, and then plays them all. Returns each move's delay.
    async fn play_batch(self, address: &str) -> Result<Vec<Duration>> {
        let all_games = Arc::new(Barrier::new(self.games));
        let (setting_up, mut games) = (Arc::new(Semaphore::new(SETTING_UP)), JoinSet::new());
        for _ in 0..self.games {
            let turn = setting_up.clone().acquire_owned().await?;
            let (address, all_games) = (address.to_owned(), all_games.clone());
            games.spawn(async move {
                let mut table = Table::open(&address).await?;
                drop(turn);
                table.idle_until(all_games.wait()).await?;
                let delays = self.play(&mut table).await?;
                table.resign().await?;
                anyhow::Ok(delays)
            });
        }
        let mut delays = Vec::new();
        while let Some(game) = games.join_next().await {
            delays.extend(game??);
        }
        Ok(delays)
    }

    async fn play(self, table: &mut Table) -> Result<Vec<Duration>> {
        let pace = Duration::try_from_secs_f64(self.pace)?;
        let (start, mut delays) = (Instant::now() + pace.mul_f64(fastrand::f64()), Vec::new());
        for number in 0..self.moves {
            table.idle_until(sleep_until(start + pace * number)).await?;
            let Some(delay) = table.play().await? else { break };
            delays.push(delay);
        }
        Ok(delays)
    }
}

/// The moves that each room has shown.
type Shown = HashMap<String, String>;

impl Kills {
    async fn run(self, launcher: &Launcher) -> Result<()> {
        let mut all = Shown::new();
        let mut server = launcher.start()?;
        for _ in 0..self.kills {
            let games = (0..self.games).map(|_| play_until_killed(server.address.clone()));
            let games: JoinSet<_> = games.collect();
            sleep(Duration::from_millis(fastrand::u64(..LONGEST_LIFE_MS))).await;
            drop(server);
            let mut shown = Shown::new();
            for game in games.join_all().await {
                shown.extend(game?);
            }

            let starting = launcher.spawn()?;
            sleep(Duration::from_millis(fastrand::u64(..LONGEST_START_MS))).await;
            drop(starting);

            server = launcher.start()?;
            check(&server, &shown).await?;
            all.extend(shown);
        }
        check(&server, &all).await?;
        let moves: usize = all.values().map(|moves| moves.len() / "f5".len()).sum();
        ensure!(moves > 0, "no move was played");
        println!("{} kills lost none of {moves} moves in {} games", self.kills, all.len());
        Ok(())
    }
}

async fn play_until_killed(address: String) -> Result<Shown> {
    let mut shown = Shown::new();
    while let Ok(mut table) = Table::open(&address).await {
        let ended = table.play_to_the_end().await;
        shown.insert(table.room, table.shown);
        match ended {
            Err(error) if error.is::<Fault>() => return Err(error),
            Err(_killed) => break,
            Ok(()) => {}
        }
    }
    Ok(shown)
}

async fn check(server: &Server, shown: &Shown) -> Result<()> {
    let mut spectator = Client::connect(&server.address).await?;
    for (room, moves) in shown {
        spectator.send(json!({ "type": "join", "room": room })).await?;
        let stored = spectator.state(|state| state.room == *room).await?.moves;
        ensure!(stored.starts_with(moves), "room {room} showed {moves}, and now has {stored}");
    }
    Ok(())
}
