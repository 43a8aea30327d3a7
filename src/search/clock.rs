//! How much of a game clock to spend on a move.
//!
//! Once a position is solved the rest of the game is free. So the clock is spread over the moves
//! that come before the solve, whose place is predicted from the measured speed.

use std::time::Duration;

use super::{Clock, Request};

/// The nodes of a typical exact solve with `TYPICAL_EMPTIES` empty squares.
const TYPICAL_NODES: f64 = 1.1e6;
const TYPICAL_EMPTIES: u32 = 20;
/// How much a solve grows with each further empty square.
const GROWTH: f64 = 2.3;
/// Nodes a second assumed until a search has been timed.
const ASSUMED_SPEED: f64 = 15e6;
/// Shorter searches say too little about the speed.
const SHORTEST_SAMPLE: Duration = Duration::from_millis(2);

/// The part of the clock that a solve is expected to fit in, before it is tried.
const SOLVE_PART: f64 = 0.25;
/// The most that one move may take of the clock, unless it is the last before more time comes.
const LARGEST_PART: f64 = 0.65;
/// How many moves' shares are kept for the solve and what follows it.
const SOLVE_MOVES: f64 = 1.5;
/// An iteration that has begun may run to this multiple of the move's share.
const OVERRUN: f64 = 2.5;
/// A new iteration takes about as long as all before it, so none begins past this part of the
/// share.
const LAST_START: f64 = 0.5;
/// A move whose choice or score has just changed may start iterations this much later.
const UNSETTLED: f64 = 1.9;
/// Kept back because a busy host freezes its virtual machines for a tenth of a second at a time.
const RESERVE: Duration = Duration::from_millis(130);
/// The part of a clock that may be spent even if that eats into the reserve. It is small in sudden
/// death, where the reserve can never be made up again.
const FREE_PART: f64 = 0.5;
const FREE_PART_IN_SUDDEN_DEATH: f64 = 0.12;

/// The speed of recent searches, in nodes a second.
#[derive(Clone, Copy)]
pub struct Pace(f64);

impl Default for Pace {
    fn default() -> Self {
        Self(ASSUMED_SPEED)
    }
}

impl Pace {
    pub fn record(&mut self, nodes: u64, time: Duration) {
        if time >= SHORTEST_SAMPLE {
            self.0 = f64::midpoint(self.0, nodes as f64 / time.as_secs_f64());
        }
    }

    /// The most empty squares that a typical solve manages in so many seconds.
    fn solvable(self, seconds: f64) -> f64 {
        (f64::from(TYPICAL_EMPTIES) + (seconds * self.0 / TYPICAL_NODES).log(GROWTH)).max(0.0)
    }
}

/// The time for one move.
#[derive(Clone, Copy, Debug)]
pub struct Budget {
    /// When the search stops, whatever it is doing.
    pub deadline: Option<Duration>,
    /// When it stops starting iterations.
    last_start: Option<Duration>,
}

impl Budget {
    pub fn new(request: &Request, pace: Pace) -> Self {
        let Request { limits, overhead, .. } = *request;
        let movetime = limits.movetime.map(|time| time.saturating_sub(overhead));
        let Some(clock) = limits.clock else {
            return Self { deadline: movetime, last_start: None };
        };
        let forced = request.board.moves().len() <= 1;
        let (last_start, deadline) =
            if forced { (0.0, 0.0) } else { share(clock, request.board.empties(), overhead, pace) };
        let time = |seconds| Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX);
        let deadline = time(deadline).min(movetime.unwrap_or(Duration::MAX));
        Self { deadline: Some(deadline), last_start: Some(time(last_start)) }
    }

    /// Whether another iteration is worth starting after this much time.
    pub fn allows_another_iteration(self, charged: Duration, unsettled: bool) -> bool {
        let stretch = if unsettled { UNSETTLED } else { 1.0 };
        self.last_start.is_none_or(|last| charged.as_secs_f64() < last.as_secs_f64() * stretch)
    }
}

/// The seconds after which no iteration starts, and after which the search stops.
fn share(clock: Clock, empties: u32, overhead: Duration, pace: Pace) -> (f64, f64) {
    let (remaining, increment) = (clock.remaining.as_secs_f64(), clock.increment.as_secs_f64());
    let moves_left = clock.moves_to_go.unwrap_or(u32::MAX).min(empties.div_ceil(2)).max(1);
    let later_moves = f64::from(moves_left - 1);
    let overheads =
        overhead.as_secs_f64() + later_moves * (overhead.as_secs_f64() - increment).max(0.0);
    let spare = less_reserve((remaining - overheads).max(0.0), clock);
    let most = if moves_left == 1 { spare } else { spare * LARGEST_PART };

    let before_solve = (f64::from(empties) - pace.solvable(spare * SOLVE_PART)) / 2.0;
    if before_solve <= 0.0 {
        return (most * LAST_START, most);
    }
    let moves = (before_solve + SOLVE_MOVES).min(f64::from(moves_left));
    let share = (spare + increment * (moves - 1.0)) / moves * importance(empties);
    (share.min(most) * LAST_START, (share * OVERRUN).min(most))
}

fn less_reserve(seconds: f64, clock: Clock) -> f64 {
    let sudden_death = clock.increment.is_zero() && clock.moves_to_go.is_none();
    let free_part = if sudden_death { FREE_PART_IN_SUDDEN_DEATH } else { FREE_PART };
    (seconds - RESERVE.as_secs_f64()).max(seconds * free_part)
}

/// Openings are forgiving, and extra depth buys little there.
fn importance(empties: u32) -> f64 {
    match empties {
        53.. => 0.5,
        45.. => 0.8,
        _ => 1.1,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const OVERHEAD: Duration = Duration::from_millis(2);

    #[test]
    fn a_game_of_overrun_moves_stays_within_the_clock() {
        for (millis, increment) in [(250, 0), (400, 0), (100, 10), (10_000, 100), (7_200_000, 0)] {
            let mut clock =
                Clock::new(Duration::from_millis(millis), Duration::from_millis(increment));
            for empties in (1..=60).rev().step_by(2) {
                let (_, deadline) = share(clock, empties, OVERHEAD, Pace::default());
                let spent = Duration::from_secs_f64(deadline) + OVERHEAD;
                assert!(spent < clock.remaining, "{millis} ms, {empties} empties");
                clock.remaining = clock.remaining - spent + clock.increment;
            }
        }
    }

    #[test]
    fn a_freeze_at_the_end_of_a_move_does_not_lose_the_game() {
        const FREEZE: Duration = Duration::from_millis(110);
        for millis in (130..1000).step_by(10) {
            let clock = Clock::new(Duration::from_millis(millis), Duration::ZERO);
            for empties in 1..=60 {
                let (_, deadline) = share(clock, empties, OVERHEAD, Pace::default());
                let spent = Duration::from_secs_f64(deadline) + FREEZE;
                assert!(spent < clock.remaining, "{millis} ms, {empties} empties");
            }
        }
    }

    #[test]
    fn a_faster_machine_stakes_its_clock_on_the_solve_sooner() {
        let clock = Clock::new(Duration::from_secs(10), Duration::ZERO);
        let last_start = |speed| share(clock, 26, OVERHEAD, Pace(speed)).0;
        assert!(last_start(1e9) > 2.0 * last_start(1e6));
    }

    #[test]
    fn the_last_move_of_a_period_may_use_nearly_all_of_it() {
        let clock =
            Clock { moves_to_go: Some(1), ..Clock::new(Duration::from_secs(5), Duration::ZERO) };
        let (_, deadline) = share(clock, 40, OVERHEAD, Pace::default());
        assert!((4.8..5.0).contains(&deadline));
    }
}
