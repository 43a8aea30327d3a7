//! The one engine that every front end drives.

mod level;
mod options;
mod repertoire;

use std::sync::Arc;
use std::time::{Duration, Instant};
use std::{fmt, io};

pub use level::Level;
pub use options::{OPTIONS, OptionKind, Options};

use self::repertoire::{Repertoire, allow_book};
use crate::eval::Network;
use crate::rules::kernel::Cpu;
use crate::rules::{IllegalMove, Position};
use crate::search::{Control, Goal, Limits, Report, Request, Searcher};

/// The time for a search that was given no limit: a second, less room to answer in.
const DEFAULT_MOVETIME: Duration = Duration::from_millis(950);

/// Why the engine refused a request. It is then unchanged.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum EngineError {
    /// No option has this name.
    #[error("unknown option {0:?}")]
    UnknownOption(String),
    /// The option does not take this value.
    #[error("{option} cannot be {value:?}: {reason}")]
    #[non_exhaustive]
    BadValue {
        /// The option's name.
        option: &'static str,
        /// The value that was refused.
        value: String,
        /// What is wrong with it.
        reason: String,
    },
    /// One of [`Limits::moves`] is not legal.
    #[error(transparent)]
    IllegalMove(#[from] IllegalMove),
    /// The system has no memory for the table.
    #[error("no memory for the table: {0}")]
    NoMemory(io::Error),
}

/// An Othello player and analyst. Engines share nothing that can change.
///
/// ```
/// use outflank::{Control, Engine, Limits, Position};
///
/// let mut engine = Engine::new();
/// engine.set_option("Level", "medium")?;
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
    /// The weights from `EvalFile`, if it is set.
    network: Option<Arc<Network>>,
    pub(crate) repertoire: Repertoire,
}

impl fmt::Debug for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Engine").field("level", &self.options.level).finish_non_exhaustive()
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
        let (rng, repertoire) = (fastrand::Rng::new(), Repertoire::default());
        Self { options, cpu, rng, searcher: None, network: None, repertoire }
    }

    pub(crate) fn options(&self) -> &Options {
        &self.options
    }

    /// The name of the CPU kernel in use: `avx2` or `portable`.
    pub fn kernel(&self) -> &'static str {
        self.cpu.name()
    }

    /// Forgets all that earlier searches learned, and restarts the random sequence.
    pub fn new_game(&mut self) {
        self.forget();
        self.restart_random_sequence();
        self.repertoire.variety = Default::default();
    }

    /// Loads the weights and claims the table's memory, so that the next search need not.
    pub fn prepare(&mut self) -> Result<(), EngineError> {
        if self.options.level == Level::FULL {
            self.network();
            self.searcher()?.prepare();
        }
        Ok(())
    }

    /// Chooses a move at the engine's level. A search at level 6 calls `progress` after each pass
    /// but the last.
    pub fn search(
        &mut self,
        position: Position,
        limits: &Limits,
        control: &Control,
        mut progress: impl FnMut(&Report),
    ) -> Result<Report, EngineError> {
        if allow_book(limits)
            && let Some(report) = self.book_move(position)
        {
            return Ok(report);
        }
        let proves = matches!(limits.goal, Goal::Solve | Goal::WinLossDraw);
        let level = if proves { Level::FULL } else { self.options.level };
        self.think(position, limits, level, self.options.multi_pv, control, &mut progress)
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
        self.think(position, limits, Level::FULL, lines.max(1), control, &mut progress)
    }

    fn think(
        &mut self,
        position: Position,
        limits: &Limits,
        level: Level,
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
        let report = match level.style() {
            Some(style) => style.play(&request, &mut self.rng),
            None => {
                let network = self.network();
                self.searcher()?.search(&network, &request, progress)
            }
        };
        tracing::debug!(%position, nodes = report.nodes, time = ?report.time, best = ?report.best());
        Ok(report)
    }

    fn network(&self) -> Arc<Network> {
        self.network.clone().unwrap_or_else(Network::built_in)
    }

    fn searcher(&mut self) -> Result<&mut Searcher, EngineError> {
        let searcher = match self.searcher.take() {
            Some(searcher) => searcher,
            None => {
                Searcher::new(self.cpu, self.options.hash_bytes).map_err(EngineError::NoMemory)?
            }
        };
        Ok(self.searcher.insert(searcher))
    }

    fn forget(&mut self) {
        if let Some(searcher) = &mut self.searcher {
            searcher.forget();
        }
    }

    fn restart_random_sequence(&mut self) {
        self.rng = match self.options.seed {
            0 => fastrand::Rng::new(),
            seed => fastrand::Rng::with_seed(seed),
        };
    }
}
