//! `outflank solve`.

use std::io::{self, Write};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::json;

use super::input::Input;
use super::thinking::Thinking;
use super::unless_closed;
use crate::engine::Level;
use crate::record::Record;
use crate::search::{Goal, Limits, Report, Score};

/// Searches no larger than this are over before threads could share them, so each thread takes
/// positions of its own.
const SMALL_SOLVE: u32 = 18;
const SMALL_DEPTH: u32 = 10;
/// Problem files often start small and grow, so this many positions decide.
const SURVEYED: usize = 1000;

const HEADING: &str = "    #  empty  move   score  answer    seconds           nodes  Mnodes/s";

/// Find the exact score of each position in a file, and check it against the file's answers
#[derive(clap::Args)]
#[command(
    after_help = "With --depth, --movetime or --level it searches instead, and reports the share of best moves
and the mean error. The exit status is 1 if a proof contradicts the file.

Examples:
  outflank solve problems.obf
  outflank solve problems.obf --depth 15 --threads 1 --json"
)]
pub struct Solve {
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    thinking: Thinking,
    /// Play at this level: 1 to 6, easy, medium or grandmaster
    #[arg(short, long)]
    level: Option<Level>,
    /// Print JSON Lines, one for each position
    #[arg(long)]
    json: bool,
}

impl Solve {
    pub fn run(self) -> Result<ExitCode> {
        let mut problems = self.input.open()?;
        let limits = self.limits();
        let first: Vec<_> = problems.by_ref().take(SURVEYED).collect();
        let small = first.iter().all(|(_, problem)| self.is_small(problem));
        let mut crew = self.thinking.crew(first.into_iter().chain(&mut problems), small)?;
        crew.set_option("OwnBook", "false")?;
        crew.set_option("Seed", "1")?;
        crew.set_option("Level", &self.level.unwrap_or(Level::FULL).to_string())?;

        let style = ProgressStyle::with_template("{spinner} {elapsed} {pos} done {wide_msg}")?;
        let bar = ProgressBar::no_length().with_style(style);
        bar.enable_steady_tick(Duration::from_millis(100));
        let mut totals = Totals::default();
        let done = crew.run(
            |engine, control, problem| {
                engine.prepare()?;
                let show = |report: &Report| bar.set_message(progress(report));
                Ok(engine.search(problem.game.position(), &limits, control, show)?)
            },
            |(index, problem), report| {
                let attempt = Attempt { index, problem, report };
                totals.add(&attempt);
                bar.inc(1);
                Ok(bar.suspend(|| self.print(&attempt, totals.positions == 1))?)
            },
        );
        bar.finish_and_clear();
        unless_closed(done)?;
        if !self.json && totals.positions > 0 {
            unless_closed(totals.write(&mut io::stdout(), limits.goal == Goal::Solve))?;
        }
        let (status, wrong) = (problems.finish()?, totals.contradictions);
        ensure!(wrong == 0, "the file's answer is not the proven one in {wrong} of its positions");
        Ok(status)
    }

    fn limits(&self) -> Limits {
        let limits = self.thinking.limits();
        if limits.is_bare() && self.level.is_none() { limits.goal(Goal::Solve) } else { limits }
    }

    fn is_small(&self, problem: &Record) -> bool {
        problem.game.position().empties() <= SMALL_SOLVE
            || self.limits().depth.is_some_and(|depth| depth <= SMALL_DEPTH)
            || self.level.is_some_and(|level| level < Level::FULL)
    }

    fn print(&self, attempt: &Attempt, is_first: bool) -> io::Result<()> {
        let mut out = io::stdout().lock();
        if self.json {
            return writeln!(out, "{}", attempt.json());
        } else if is_first {
            writeln!(out, "{HEADING}")?;
        }
        writeln!(out, "{}", attempt.row())
    }
}

fn progress(report: &Report) -> String {
    let line = report.best();
    let confidence = line.confidence.map_or(String::new(), |percent| format!(" at {percent}%"));
    format!("| depth {}{confidence}: {}", line.depth, score_text(line.score))
}

fn score_text(score: Score) -> String {
    format!("{:+.*}", if score.is_exact() { 0 } else { 2 }, score.discs())
}

/// A problem, and what the engine made of it.
struct Attempt {
    index: usize,
    problem: Record,
    report: Report,
}

impl Attempt {
    /// The position's value according to the file.
    fn answer(&self) -> Option<i32> {
        self.problem.scores.iter().map(|&(_, score)| score).max()
    }

    /// What the file says that the chosen move is worth. It need not list every move.
    fn worth_of_move(&self) -> Option<i32> {
        let listed =
            self.problem.scores.iter().find(|(mv, _)| Some(*mv) == self.report.best_move());
        listed.map(|&(_, score)| score)
    }

    /// Whether a proof agrees with the file, or an estimate chose one of its best moves.
    fn is_right(&self) -> Option<bool> {
        let (answer, worth) = (self.answer()?, self.worth_of_move());
        Some(match self.report.best().score {
            Score::Exact(score) => score == answer && worth.is_none_or(|worth| worth == answer),
            Score::Estimate(_) => worth == Some(answer),
        })
    }

    fn move_text(&self) -> String {
        self.report.best_move().map_or("none".into(), |mv| mv.to_string())
    }

    fn json(&self) -> serde_json::Value {
        let (report, line) = (&self.report, self.report.best());
        let score = match line.score {
            Score::Exact(discs) => json!(discs),
            estimate => json!(estimate.discs()),
        };
        json!({
            "index": self.index,
            "empties": self.problem.game.position().empties(),
            "move": self.move_text(),
            "score": score,
            "exact": line.score.is_exact(),
            "depth": line.depth,
            "nodes": report.nodes,
            "ms": report.time.as_micros() as f64 / 1000.0,
            "nps": report.speed(),
            "answer": self.answer(),
            "ok": self.is_right(),
        })
    }

    fn row(&self) -> String {
        let score = self.report.best().score;
        let remark = match self.is_right() {
            Some(false) if score.is_exact() => "  differs from the file",
            Some(false) => "  not a best move",
            _ => "",
        };
        format!(
            "{:5} {:6}  {:4} {:>7} {:>7} {}{remark}",
            self.index,
            self.problem.game.position().empties(),
            self.move_text(),
            score_text(score),
            self.answer().map_or(String::new(), |answer| format!("{answer:+}")),
            work(self.report.time, self.report.nodes),
        )
    }
}

/// The columns for time, nodes and speed.
fn work(time: Duration, nodes: u64) -> String {
    let speed = Report { time, nodes, ..Report::BLANK }.speed();
    format!("{:10.3} {nodes:15} {:9.1}", time.as_secs_f64(), speed as f64 / 1e6)
}

#[derive(Default)]
struct Totals {
    positions: usize,
    time: Duration,
    nodes: u64,
    /// Positions that have an answer in the file. The other counts are among these.
    answered: usize,
    right: usize,
    contradictions: usize,
    error: f64,
}

impl Totals {
    fn add(&mut self, attempt: &Attempt) {
        self.positions += 1;
        self.time += attempt.report.time;
        self.nodes += attempt.report.nodes;
        if let (Some(answer), Some(right)) = (attempt.answer(), attempt.is_right()) {
            let score = attempt.report.best().score;
            self.answered += 1;
            self.right += usize::from(right);
            self.contradictions += usize::from(!right && score.is_exact());
            self.error += (score.discs() - f64::from(answer)).abs();
        }
    }

    fn write(&self, out: &mut impl Write, exact: bool) -> io::Result<()> {
        let Self { answered, right, .. } = *self;
        writeln!(out, "{:34} {}", "total", work(self.time, self.nodes))?;
        if answered == 0 {
            Ok(())
        } else if exact {
            writeln!(out, "{right} of {answered} agree with the file")
        } else {
            let (share, error) = (right as f64 / answered as f64, self.error / answered as f64);
            let found = format!("best move in {right} of {answered} ({:.1}%)", 100.0 * share);
            writeln!(out, "{found}, mean error {error:.2} discs")
        }
    }
}
