//! The engine's line protocols: text in, [`Engine`] calls, text out.
//!
//! `input` cuts the client's bytes into lines, `inbox` decides which of them may overtake a running
//! search, and `link` holds the threads that do so. On top of these, each protocol is a `Session`
//! that carries out one line at a time and is written as if nothing else ever happened.

mod gtp;
#[cfg(feature = "fuzzing")]
pub(crate) mod hurried;
mod inbox;
pub(crate) mod input;
mod link;
mod nboard;
pub(crate) mod output;
mod uop;

use std::io::{self, BufRead, Write};
use std::iter;

use self::gtp::Gtp;
use self::input::{Line, Lines};
use self::nboard::NBoard;
use self::uop::Uop;
use crate::engine::Engine;
use crate::search::Limits;

const NAME: &str = "Outflank";
const VERSION: &str = env!("CARGO_PKG_VERSION");

/// The protocols that the engine speaks.
#[derive(Clone, Copy, PartialEq, Eq, Debug, clap::ValueEnum)]
pub enum Protocol {
    /// Outflank's own protocol, which UGI clients can use too
    #[value(alias = "ugi")]
    Uop,
    /// The protocol of the NBoard GUI
    Nboard,
    /// The Go Text Protocol, as Quarry, GoGui and match scripts speak it
    Gtp,
}

impl Protocol {
    /// The protocol of a client that begins with this line.
    fn detect(first: &Line) -> Self {
        if first.command().0.starts_with("nboard") {
            Self::Nboard
        } else if gtp::Request::parse(first).is_some_and(|request| request.is_distinctive()) {
            Self::Gtp
        } else {
            Self::Uop
        }
    }
}

/// The engine as the command line set it up.
pub struct Player {
    /// The engine, with its options set.
    pub engine: Engine,
    /// The limits of a search for which the client gives none.
    pub limits: Limits,
}

impl Player {
    fn moves_instantly(&self) -> bool {
        self.engine.options().level.is_instant()
    }

    /// The client's limits, or the command line's if the client gave none.
    fn limits(&self, asked: Limits) -> Limits {
        if asked.is_bare() { Limits { moves: asked.moves, ..self.limits.clone() } } else { asked }
    }
}

/// Answers a client until it quits or its input ends. With no protocol given, its first line decides.
pub fn serve(
    protocol: Option<Protocol>,
    player: Player,
    input: impl BufRead + Send + 'static,
    output: impl Write + Send + 'static,
) -> io::Result<()> {
    let mut lines = Lines::new(input);
    let Some(first) = lines.next() else { return Ok(()) };
    let protocol = protocol.unwrap_or_else(|| Protocol::detect(&first));
    let lines = iter::once(first).chain(lines);
    match protocol {
        Protocol::Uop => link::run(Uop::new(player), lines, output),
        Protocol::Nboard => link::run(NBoard::new(player), lines, output),
        Protocol::Gtp => link::run(Gtp::new(player), lines, output),
    }
}
