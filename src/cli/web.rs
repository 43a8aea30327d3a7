//! `outflank web`.

use std::ffi::OsString;
use std::io::{self, Write};
use std::net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use axum::http::uri::Authority;
use clap::value_parser;

use super::input;
use super::status::warn;
use crate::protocol::page::MAX_MESSAGE_BYTES;
use crate::study::explorer::Database;
use crate::study::filter::Filter;
use crate::system::threads::cores;
use crate::system::{folders, server};
use crate::web::rooms::{CodeStarts, Store};
use crate::web::{Limits, Server};

/// The engine's seconds for one address in an hour, where others can reach the server.
const SHARED_ENGINE_SECONDS: u32 = 900;
/// The games, of some 200 bytes each, that a tab may add to the explorer there, and where none can.
const SHARED_OWN_GAMES: usize = 20_000;
const PRIVATE_OWN_GAMES: usize = 1_000_000;

/// Serve the board for a browser, and online rooms
#[derive(clap::Args)]
#[command(after_help = "Examples:
  outflank web
  outflank web --games wthor/
  outflank web --listen 0.0.0.0:8064 --no-open")]
pub struct Web {
    /// Where to listen. Port 0 picks a free one
    #[arg(long, value_name = "HOST:PORT", default_value = "127.0.0.1:8064")]
    listen: String,
    /// Keep the rooms in this folder [default: your data folder]
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
    /// Games for the explorer: files in any format, or folders
    #[arg(long, value_name = "FILE", num_args = 1..)]
    games: Vec<OsString>,
    /// Serve this static site, so that visitors' own devices do the thinking
    #[arg(long, value_name = "DIR")]
    site: Option<PathBuf>,
    /// Do not open a browser
    #[arg(long)]
    no_open: bool,
    /// Answer to this host name too
    #[arg(long, value_name = "NAME", value_parser = host_name)]
    host: Vec<String>,
    /// Take visitors' addresses from the X-Forwarded-For of the proxy at this address
    #[arg(long, value_name = "IP")]
    trusted_proxy: Vec<IpAddr>,
    /// Start each room's code with one of these characters, for a proxy to route by
    #[arg(long, value_name = "CHARACTERS")]
    code_starts: Option<CodeStarts>,
    #[command(flatten)]
    limits: LimitFlags,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Limits")]
struct LimitFlags {
    /// Connections to the rooms from one address
    #[arg(long, value_name = "N", default_value_t = 256)]
    max_connections: u32,
    /// Rooms that one address may open in an hour
    #[arg(long, value_name = "N", default_value_t = 200)]
    max_rooms: u32,
    /// Unknown codes that one address may try in an hour
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = value_parser!(u32).range(1..))]
    max_guesses: u32,
    /// Messages on one connection in a minute
    #[arg(long, value_name = "N", default_value_t = 1200, value_parser = value_parser!(u32).range(10..))]
    max_messages: u32,
    /// How long a connection may send nothing, not even the answer to a ping
    #[arg(long, value_name = "S", default_value_t = 60, value_parser = value_parser!(u16).range(6..))]
    max_silence: u16,
    /// The size of a message to the rooms
    #[arg(long, value_name = "BYTES", default_value_t = 4096, value_parser = value_parser!(u32).range(128..))]
    max_message: u32,
    /// The size of a message to the engine, with its file
    #[arg(long, value_name = "BYTES", default_value_t = MAX_MESSAGE_BYTES as u32)]
    #[arg(value_parser = value_parser!(u32).range(1024..=MAX_MESSAGE_BYTES as i64))]
    max_upload: u32,
    /// Connections to the engine from one address. A tab has two
    #[arg(long, value_name = "N", default_value_t = 32)]
    max_engine_connections: u32,
    /// The engine's seconds for one address in an hour [default: 900; any, if only you can connect]
    #[arg(long, value_name = "S")]
    max_engine_seconds: Option<u32>,
    /// Games that a tab may add to the explorer [default: 20000; a million, if only you can connect]
    #[arg(long, value_name = "N")]
    max_own_games: Option<usize>,
    /// Searches at once, each with 64 MiB [default: one fewer than the cores]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=256))]
    max_searches: Option<u16>,
    /// Rooms in all
    #[arg(long, value_name = "N", default_value_t = 250_000)]
    #[arg(value_parser = value_parser!(u32).range(..=10_000_000))]
    max_total_rooms: u32,
    /// Spectators in one room
    #[arg(long, value_name = "N", default_value_t = 100)]
    max_spectators: u32,
    /// The most of a player's lag that is given back on each move
    #[arg(long, value_name = "MS", default_value_t = 500)]
    max_lag: u16,
    /// How long a room is kept while no game runs in it
    #[arg(long, value_name = "S", default_value_t = 3600, value_parser = value_parser!(u32).range(1..))]
    expiry: u32,
}

impl Web {
    pub fn run(self) -> Result<ExitCode> {
        let data = self.data.clone().or_else(folders::data);
        let data = data.context("there is no home folder to keep the rooms in: use --data")?;
        let listener = TcpListener::bind(&self.listen)
            .with_context(|| format!("cannot listen on {:?}", self.listen))?;
        let address = listener.local_addr()?;
        let games = self.games()?;
        let cannot_keep = || format!("cannot keep the rooms in {:?}", Store::file_in(&data));
        std::fs::create_dir_all(&data).with_context(cannot_keep)?;
        self.site.as_deref().map_or(Ok(()), |site| check_site(site, &data))?;
        let store = Store::open(&data).with_context(cannot_keep)?;

        let is_private = address.ip().is_loopback() && self.host.is_empty();
        let limits = self.limits.limits(is_private && self.trusted_proxy.is_empty());
        let hosts = self.host.into_iter().chain(host_name(&self.listen)).collect();
        let proxies = self.trusted_proxy.iter().map(IpAddr::to_canonical).collect();
        let (site, code_starts) = (self.site, self.code_starts.unwrap_or_default());
        let server = Server { listener, store, games, site, hosts, proxies, code_starts, limits };
        server.run(|| {
            // A server goes on whether or not anybody reads this.
            let _ = writeln!(io::stdout(), "listening on http://{address}");
            if !self.no_open && server::has_desktop() {
                open_browser(address);
            }
        })?;
        Ok(ExitCode::SUCCESS)
    }

    fn games(&self) -> Result<Database> {
        let mut database = Database::default();
        if self.games.is_empty() {
            return Ok(database);
        } else if self.site.is_some() {
            warn("--games is not used with --site, where visitors bring their own files");
            return Ok(database);
        }
        let mut games = input::open(&self.games, Filter::default(), None)?;
        games.by_ref().for_each(|(number, record)| database.add(number, &record));
        games.finish()?;
        ensure!(!database.is_empty(), "--games holds no game");
        Ok(database)
    }
}

impl LimitFlags {
    fn limits(&self, is_private: bool) -> Limits {
        let engine_seconds = if is_private { u32::MAX } else { SHARED_ENGINE_SECONDS };
        let own_games = if is_private { PRIVATE_OWN_GAMES } else { SHARED_OWN_GAMES };
        Limits {
            message_bytes: self.max_message as usize,
            upload_bytes: self.max_upload as usize,
            messages: self.max_messages,
            silence: Duration::from_secs(self.max_silence.into()),
            connections: self.max_connections,
            engine_connections: self.max_engine_connections,
            new_rooms: self.max_rooms,
            guesses: self.max_guesses,
            engine_seconds: self.max_engine_seconds.unwrap_or(engine_seconds),
            own_games: self.max_own_games.unwrap_or(own_games),
            searches: self.max_searches.map_or((cores() - 1).max(1), usize::from),
            rooms: self.max_total_rooms as usize,
            spectators: self.max_spectators as usize,
            lag: Duration::from_millis(self.max_lag.into()),
            expiry: Duration::from_secs(self.expiry.into()),
        }
    }
}

/// A host's name, without its port.
fn host_name(text: &str) -> Result<String, &'static str> {
    let host = text.parse::<Authority>().map_err(|_| "it takes a name such as othello.example")?;
    Ok(host.host().into())
}

fn check_site(site: &Path, data: &Path) -> Result<()> {
    ensure!(site.join("index.html").is_file(), "{site:?} is not a site: it has no index.html");
    let is_exposed = data.canonicalize()?.starts_with(site.canonicalize()?);
    ensure!(!is_exposed, "{data:?} is inside the site, where anybody could read the rooms' tokens");
    Ok(())
}

fn open_browser(mut address: SocketAddr) {
    if address.ip().is_unspecified() {
        address.set_ip(Ipv4Addr::LOCALHOST.into());
    }
    if let Err(error) = open::that_detached(format!("http://{address}")) {
        warn(format!("cannot open a browser: {error}"));
    }
}
