//! The one engine that every front end drives.

mod error;
#[cfg(not(target_family = "wasm"))]
mod files;
mod level;
mod options;
mod repertoire;
mod setters;
mod settings;
mod skill;
mod taste;

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

pub use error::EngineError;
pub use level::{Level, UnknownLevel};
#[cfg(feature = "cli")]
pub use options::{OPTIONS, OptionKind};
pub use settings::MAX_THREADS;
pub use skill::{Skill, Strength, UnknownSkill};

use self::repertoire::{Repertoire, allow_book};
use self::settings::Options;
use crate::eval::Network;
use crate::rules::Position;
use crate::rules::kernel::Cpu;
use crate::search::{Clock, Control, Goal, Limits, Line, Report, Request, Searcher};
use crate::system::entropy;
use crate::system::time::Instant;

/// The time for a search that was given no limit: a second, less room to answer in.
const DEFAULT_MOVETIME: Duration = Duration::from_millis(950);

/// An Othello player and analyst. Engines share nothing that can change.
///
/// ```
/// use outflank::{Control, Engine, Level, Limits, Position};
///
/// let mut engine = Engine::new();
/// engine.set_strength(Level::MEDIUM);
/// let report = engine.search(Position::START, &Limits::new(), &Control::new(), |_| {})?;
/// assert!(Position::START.legal_moves().contains(&report.best_move().unwrap()));
/// # Ok::<(), outflank::EngineError>(())
/// ```
pub struct Engine {
    options: Options,
    cpu: Cpu,
    rng: fastrand::Rng,
    /// Made when first needed, so that the low levels start at once and stay small.
    searcher: Option<Searcher>,
    /// The strength dial's own, so that no hint or option can change how a step plays.
    dial: Option<Searcher>,
    /// Other weights than the built-in ones.
    network: Option<Arc<Network>>,
    pub(crate) repertoire: Repertoire,
}

impl fmt::Debug for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Engine").field("strength", &self.strength()).finish_non_exhaustive()
    }
}

impl Default for Engine {
    fn default() -> Self {
        Self::new()
    }
}

impl Engine {
    /// An engine with the default options: level 6 on one thread.
    pub fn new() -> Self {
        let (options, cpu) = (Options::default(), Cpu::detect());
        let (rng, repertoire) = (entropy::sequence(options.seed), Repertoire::default());
        Self { options, cpu, rng, searcher: None, dial: None, network: None, repertoire }
    }

    pub(crate) fn options(&self) -> &Options {
        &self.options
    }

    /// The name of the CPU kernel in use: `avx512`, `avx2`, `neon` or `portable`.
    pub fn kernel(&self) -> &'static str {
        self.cpu.name()
    }

    /// Forgets all that earlier searches learned, and restarts the random sequence.
    pub fn new_game(&mut self) {
        self.searchers().for_each(Searcher::forget);
        self.set_seed(self.options.seed);
        self.repertoire.variety = Default::default();
    }

    /// The book's moves in a position, best first, if the book is in use.
    pub fn book_lines(&self, position: Position) -> Vec<Line> {
        self.repertoire.lines(position)
    }

    /// A move from the book, if the options allow one and it has one.
    pub(crate) fn book_move(&mut self, position: Position, clock: Option<Clock>) -> Option<Report> {
        let allowed = self.strength() == Level::FULL.into() && self.options.multi_pv == 1;
        allowed.then(|| self.repertoire.choose(position, clock, &mut self.rng))?
    }

    /// Whether a move takes mere microseconds, in any position.
    pub(crate) fn moves_instantly(&self) -> bool {
        matches!(self.strength(), Strength::Level(level) if level.is_instant())
    }

    /// Loads the weights and claims the table's memory, so that the next search need not.
    pub fn prepare(&mut self) -> Result<(), EngineError> {
        if self.strength() == Level::FULL.into() {
            self.searcher()?.prepare();
        }
        if !matches!(self.strength(), Strength::Level(level) if level < Level::FULL) {
            self.network()?;
        }
        Ok(())
    }

    /// Chooses a move at the engine's level. A search at level 6 calls `progress` after each
    /// iteration but the last.
    pub fn search(
        &mut self,
        position: Position,
        limits: &Limits,
        control: &Control,
        mut progress: impl FnMut(&Report),
    ) -> Result<Report, EngineError> {
        if allow_book(limits)
            && let Some(report) = self.book_move(position, limits.clock)
        {
            return Ok(report);
        }
        let proves = matches!(limits.goal, Goal::Solve | Goal::WinLossDraw);
        let strength = if proves { Level::FULL.into() } else { self.strength() };
        self.think(position, limits, strength, self.options.multi_pv, control, &mut progress)
    }

    /// Scores the best `lines` moves at full strength, whatever the level and without the book.
    /// It has no effect on how levels 1 to 5 go on to play.
    pub fn analyze(
        &mut self,
        position: Position,
        limits: &Limits,
        lines: usize,
        control: &Control,
        mut progress: impl FnMut(&Report),
    ) -> Result<Report, EngineError> {
        self.think(position, limits, Level::FULL.into(), lines.max(1), control, &mut progress)
    }

    fn think(
        &mut self,
        position: Position,
        limits: &Limits,
        strength: Strength,
        lines: usize,
        control: &Control,
        progress: &mut dyn FnMut(&Report),
    ) -> Result<Report, EngineError> {
        let (start, board) = (Instant::now(), position.board());
        if position.is_over() {
            return Ok(Report::game_over(board, limits.goal));
        }
        limits.moves.iter().try_for_each(|&mv| position.play(mv).map(drop))?;
        let mut moves = position.legal_moves();
        moves.retain(|mv| limits.moves.is_empty() || limits.moves.contains(mv));
        let limits =
            if limits.is_bare() { &limits.clone().movetime(DEFAULT_MOVETIME) } else { limits };
        let overhead = self.options.move_overhead;
        let request = Request { board, moves, lines, limits, overhead, start, control };
        let report = self.choose(strength, &request, progress)?;
        tracing::debug!(%position, nodes = report.nodes, time = ?report.time, best = ?report.best());
        Ok(report)
    }

    fn choose(
        &mut self,
        strength: Strength,
        request: &Request,
        progress: &mut dyn FnMut(&Report),
    ) -> Result<Report, EngineError> {
        Cpu::chosen().map_err(|error| EngineError::BadKernel(error.to_string()))?;
        if let Strength::Level(level) = strength
            && let Some(style) = level.style()
        {
            return Ok(style.play(request, &mut self.rng));
        }
        let network = self.network()?;
        if let Strength::Skill(skill) = strength {
            let searcher = made(&mut self.dial, self.cpu, skill::TABLE_BYTES)?;
            return Ok(skill.play(searcher, &network, request, &mut self.rng));
        }
        Ok(self.searcher()?.search(&network, request, progress))
    }

    fn network(&self) -> Result<Arc<Network>, EngineError> {
        match &self.network {
            Some(network) => Ok(Arc::clone(network)),
            #[cfg(not(target_family = "wasm"))]
            None => Network::try_built_in().map_err(EngineError::NoMemory),
            #[cfg(target_family = "wasm")]
            None => Err(EngineError::NoWeights),
        }
    }

    fn searcher(&mut self) -> Result<&mut Searcher, EngineError> {
        made(&mut self.searcher, self.cpu, self.options.hash_bytes)
    }

    fn searchers(&mut self) -> impl Iterator<Item = &mut Searcher> {
        self.searcher.iter_mut().chain(&mut self.dial)
    }
}

/// The searcher in a slot, made now if this is its first use.
fn made(slot: &mut Option<Searcher>, cpu: Cpu, bytes: usize) -> Result<&mut Searcher, EngineError> {
    let searcher = slot.take().map_or_else(|| Searcher::new(cpu, bytes), Ok);
    Ok(slot.insert(searcher.map_err(EngineError::NoMemory)?))
}
