//! `outflank bench`.

use std::io::{self, Write};
use std::process::ExitCode;

use crate::engine::Engine;
use crate::rules::Position;
use crate::search::{Control, Limits, Report};

const HASH_MIB: &str = "16";

/// Boards from the engine's own games, and the depth for each. The last ones are solved.
const SEARCHES: [(&str, u32); 10] = [
    ("--------------------------XXXO---O-XXX----OO-X----OO------O----- X", 18),
    ("----------OX-O-----OOOX---XOXO----OXXOX----OXOO----------------- X", 16),
    ("--OOOO----OOOO----XOXXX---OOXXXX--OOXXX---OO-------------------- X", 17),
    ("----------OOOO-X--XOOXXX---OOOXX--OOOOXX--OXXXXX---XXX------X--- X", 17),
    ("---X-O----OOOO--OOOOOXX-OOOOXX--OOOOXXX-OOXOXXX---OO-------O---- X", 17),
    ("----------X----OXXXXOO-OXOXOXOXOXOOOOXXOXOOOOOXOXOOXXXX---OXX--- O", 21),
    ("-XXXXX----XOOO--OXOXOXOOXXXOOOOO-XXOOXOO-OXOXXXO--OOO------OO--- X", 20),
    ("----OO----OOOOX-XOOOOXXOXOOXXXXOXOOOOOXOX-XXXOOO--XXXO-----X-O-- X", 20),
    ("--OOOO----OXOO--XOXOOOOOXXOOOOOOXOXOOOOOXOOXOOOOX-XXX------X---- O", 19),
    ("---O-X----XXOO-X-OXXOOXXOOOOXXOXXOOOXOOXOOXOOXXX---XXX----OXXO-- O", 19),
];

/// Search some fixed positions on one thread. The node count is the search's signature
#[derive(clap::Args)]
#[command(after_help = "Example:\n  outflank bench")]
pub struct Bench;

impl Bench {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let mut out = io::stdout().lock();
        let mut engine = Engine::new();
        engine.set_option("Hash", HASH_MIB)?;
        engine.prepare()?;
        writeln!(out, "kernel {}", engine.kernel())?;
        let mut total = Report::BLANK;
        for (board, depth) in SEARCHES {
            let position: Position = board.parse()?;
            engine.new_game();
            let report =
                engine.search(position, &Limits::new().depth(depth), &Control::new(), |_| {})?;
            let (empties, score, nodes) =
                (position.empties(), report.best().score.discs(), report.nodes);
            writeln!(out, "{empties} empty, depth {depth}: {score:+6.2} in {nodes:9} nodes")?;
            total.nodes += report.nodes;
            total.time += report.time;
        }
        writeln!(out, "{} nodes {} nps", total.nodes, total.speed())?;
        Ok(ExitCode::SUCCESS)
    }
}
