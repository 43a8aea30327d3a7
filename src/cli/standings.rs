//! The standings, as `outflank match` and `outflank report` print them.

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;

use super::{unless_closed, warn};
use crate::arena::{Row, SprtResult, Standings, Verdict};

const SPRT_FAILED: u8 = 3;
const SPRT_UNDECIDED: u8 = 4;

/// How standings are printed.
#[derive(Clone, Copy, clap::Args)]
pub struct Layout {
    /// Add each engine's mean thinking time a game
    // Not by default, so that two runs of the same games print the same.
    #[arg(long)]
    times: bool,
    /// Print JSON Lines
    #[arg(long)]
    json: bool,
}

/// Prints the standings, and gives the exit status that their SPRT calls for.
pub fn print_standings(standings: &Standings, Layout { times, json }: Layout) -> Result<ExitCode> {
    let hide_time = |row: Row| Row { ms_per_game: row.ms_per_game.filter(|_| times), ..row };
    let rows: Vec<_> = standings.rows().map(hide_time).collect();
    let sprt = standings.sprt();
    let lines: Vec<_> = if json {
        let rows = rows.iter().map(serde_json::to_string);
        rows.chain(sprt.iter().map(serde_json::to_string)).collect::<Result<_, _>>()?
    } else {
        table(rows, times).into_iter().chain(sprt.map(sprt_text)).collect()
    };
    // A closed pipe must not turn a failed test into a success.
    unless_closed(writeln!(io::stdout(), "{}", lines.join("\n")))?;
    if standings.repeated() > 0 {
        warn(format_args!(
            "{} of {} games are repeated move for move, so the error bars are too narrow; \
             use more openings",
            standings.repeated(),
            standings.played().len()
        ));
    }
    Ok(match sprt.map(|sprt| sprt.verdict) {
        None | Some(Verdict::Pass) => ExitCode::SUCCESS,
        Some(Verdict::Fail) => SPRT_FAILED.into(),
        Some(Verdict::Undecided) => SPRT_UNDECIDED.into(),
    })
}

/// The first engine's score, on one line.
pub fn live_score(standings: &Standings) -> String {
    let Some(row) = standings.rows().next() else { return String::new() };
    let Row { name, wins, draws, losses, .. } = &row;
    let llr = standings.sprt().map_or(String::new(), |sprt| format!(", LLR {:.2}", sprt.llr));
    format!("{name} +{wins} ={draws} -{losses}, Elo {}{llr}", estimate(row.elo, row.elo_error, 0))
}

/// The engines, best first, under a heading.
fn table(mut rows: Vec<Row>, times: bool) -> Vec<String> {
    let heading = ["engine", "games", "wins", "draws", "losses", "score", "elo", "discs"];
    let heading = heading.into_iter().chain(times.then_some("s/game")).chain(["forfeits"]);
    rows.sort_by(|a, b| b.score.total_cmp(&a.score));
    let mut grid = vec![heading.map(String::from).collect::<Vec<_>>()];
    grid.extend(rows.iter().map(cells));
    let last = grid[0].len() - 1;
    let width = |column: usize| grid.iter().map(|cells| cells[column].chars().count()).max();
    let widths: Vec<_> = (0..last).filter_map(width).collect();
    let line = |cells: &Vec<String>| {
        let figures = cells.iter().zip(&widths).skip(1);
        let figures: String = figures.map(|(cell, width)| format!("  {cell:>width$}")).collect();
        format!("{:2$}{figures}  {}", cells[0], cells[last], widths[0])
    };
    grid.iter().map(line).collect()
}

fn cells(row: &Row) -> Vec<String> {
    let mut cells = vec![
        row.name.clone(),
        row.games.to_string(),
        row.wins.to_string(),
        row.draws.to_string(),
        row.losses.to_string(),
        format!("{:.1}%", 100.0 * row.score),
        estimate(row.elo, row.elo_error, 0),
        estimate(row.margin, row.margin_error, 2),
    ];
    cells.extend(row.ms_per_game.map(|ms| format!("{:.3}", ms / 1e3)));
    cells.push(forfeits(row));
    cells
}

fn forfeits(row: &Row) -> String {
    let lost = row.forfeits;
    let kinds = [
        (lost.time, "time"),
        (lost.illegal, "illegal"),
        (lost.crash, "crash"),
        (lost.resign, "resign"),
    ];
    let forfeits: Vec<_> =
        kinds.iter().filter(|(n, _)| *n > 0).map(|(n, kind)| format!("{n} {kind}")).collect();
    if forfeits.is_empty() { "none".into() } else { forfeits.join(", ") }
}

fn estimate(value: Option<f64>, error: Option<f64>, decimals: usize) -> String {
    match (value, error) {
        (Some(value), Some(error)) => format!("{value:+.decimals$} ± {error:.decimals$}"),
        (Some(value), None) => format!("{value:+.decimals$}"),
        (None, _) => "-".into(),
    }
}

fn sprt_text(SprtResult { llr, verdict, lower, upper, elo0, elo1 }: SprtResult) -> String {
    let verdict = match verdict {
        Verdict::Pass => "pass",
        Verdict::Fail => "fail",
        Verdict::Undecided => "undecided",
    };
    format!(
        "\nSPRT of {elo1} against {elo0} Elo: LLR {llr:.2} ({lower:.2} to {upper:.2}), {verdict}"
    )
}
