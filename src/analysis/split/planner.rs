//! Choosing the jobs of a round.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::bounds::{Bounds, Job, STEP};
use super::proof::{DEEPEST, Proof, children};
use crate::analysis::engines::repeatable_engine;
use crate::analysis::position::analyze;
use crate::engine::{Engine, EngineError};
use crate::rules::{Colour, Move, Position};
use crate::search::{Control, Limits, Line, reply_count};

/// Smaller jobs would take longer to hand out than to do.
const SMALLEST: u32 = 12;
/// Clearing a bound by so many discs saves about as much work as one empty square fewer.
const LEAD_A_SQUARE: f64 = 5.0;
/// How sure a guess is, in percent. Bolder ones save the planner less than their mistakes cost.
const CONFIDENCE: u8 = 92;
/// The depth of the look that orders moves and sizes jobs. Every round repeats it.
const GLANCE_DEPTH: u32 = 2;
/// A move is worth this many discs less to a proof if it leaves twice the replies.
const REPLY_CHARGE: f64 = 10.0;

/// Where a proof stands.
pub enum Stage {
    /// The score, and a move that gets it.
    Proven(i32, Move),
    /// The likely score, and the jobs that would prove it, the hardest first.
    Open(i32, Vec<Job>),
}

/// Finishes a proof, or plans its next round. The guesses are `engine`'s.
pub fn advance(
    proof: &mut Proof,
    engine: &mut Engine,
    control: &Control,
) -> Result<Stage, EngineError> {
    let start = proof.likely_score.map_or_else(|| estimate(proof.root, engine, control), Ok)?;
    let lost_guesses = proof.guesses.is_empty() && !proof.proven.is_empty();
    let (scout, glances) = (repeatable_engine(1, 1)?, HashMap::new());
    let mut planner = Planner { proof, engine, scout, control, glances, favoured: None };
    if lost_guesses && let Some(proven) = planner.without_guesses(start)? {
        return Ok(proven);
    }
    let (score, at_least, no_more) = planner.settle(start)?;
    proof.likely_score = Some(score);
    let leaves: Vec<_> = at_least.leaves.into_iter().chain(no_more.leaves).collect();
    Ok(match at_least.by {
        Some(mv) if leaves.is_empty() => Stage::Proven(score, mv),
        _ => Stage::Open(score, jobs(leaves)),
    })
}

/// A first idea of the root's score.
fn estimate(root: Position, engine: &mut Engine, control: &Control) -> Result<i32, EngineError> {
    let limits = Limits::new().depth(root.empties() / 2);
    let discs = engine.analyze(root, &limits, 1, control, |_| {})?.best().score.discs();
    Ok(STEP * (discs / f64::from(STEP)).round() as i32)
}

/// A question that a job has to answer: is this position worth `goal` or more?
struct Leaf {
    position: Position,
    goal: i32,
    size: f64,
}

/// Whether a position reaches its goal and by which move, if these leaves turn out as guessed.
struct Case {
    by: Option<Move>,
    leaves: Vec<Leaf>,
}

struct Planner<'a> {
    proof: &'a mut Proof,
    engine: &'a mut Engine,
    /// Looks at each position afresh, so that it says the same in every round.
    scout: Engine,
    control: &'a Control,
    glances: HashMap<Position, Vec<Line>>,
    /// A side that is taken to win at every open leaf, in place of guessing.
    favoured: Option<Colour>,
}

impl Planner<'_> {
    /// Steps to the root's score, with the case that it is reached and the case that no more is.
    fn settle(&mut self, mut score: i32) -> Result<(i32, Case, Case), EngineError> {
        let root = self.proof.root;
        let (mut at_least, mut above) = (self.expand(root, score)?, None);
        while at_least.by.is_none() {
            score -= STEP;
            above = Some(std::mem::replace(&mut at_least, self.expand(root, score)?));
        }
        loop {
            let above = above.take().map_or_else(|| self.expand(root, score + STEP), Ok)?;
            if above.by.is_none() {
                return Ok((score, at_least, above));
            }
            (score, at_least) = (score + STEP, above);
        }
    }

    /// The proof, if the results make one. New guesses might lead away from the tree that they fill.
    fn without_guesses(&mut self, start: i32) -> Result<Option<Stage>, EngineError> {
        let root = self.proof.root;
        self.favoured = Some(root.side().opponent());
        let (score, at_least, _) = self.settle(start)?;
        self.favoured = Some(root.side());
        let is_the_most = self.expand(root, score + STEP)?.by.is_none();
        self.favoured = None;
        Ok(at_least.by.filter(|_| is_the_most).map(|mv| Stage::Proven(score, mv)))
    }

    /// Alpha-beta with a null window, which keeps the leaves that its answer rests on.
    fn expand(&mut self, position: Position, goal: i32) -> Result<Case, EngineError> {
        let mut all = Vec::new();
        for (mv, child) in self.easiest_first(position)? {
            let (is_refuted, leaves) = self.reaches(child, STEP - goal)?;
            if !is_refuted {
                return Ok(Case { by: Some(mv), leaves });
            }
            all.extend(leaves);
        }
        Ok(Case { by: None, leaves: all })
    }

    fn reaches(&mut self, position: Position, goal: i32) -> Result<(bool, Vec<Leaf>), EngineError> {
        if let Some(known) = self.proof.known(position).reach(goal) {
            return Ok((known, Vec::new()));
        }
        let (empties, Proof { root, job_size, .. }) = (position.empties(), &*self.proof);
        let (is_deepest, job_size) = (empties + DEEPEST <= root.empties(), *job_size);
        let lead = self.glance(position)?[0].score.discs() - f64::from(goal - 1);
        let size = f64::from(empties) - lead.abs() / LEAD_A_SQUARE;
        if size > job_size.into() && empties > SMALLEST && !is_deepest {
            let Case { by, leaves } = self.expand(position, goal)?;
            return Ok((by.is_some(), leaves));
        }
        Ok((self.guess(position, goal)?, vec![Leaf { position, goal, size }]))
    }

    fn guess(&mut self, position: Position, goal: i32) -> Result<bool, EngineError> {
        if let Some(side) = self.favoured {
            return Ok(position.side() == side);
        }
        let guessed = self.proof.guesses.entry(position).or_insert(Bounds::ANY);
        if let Some(guess) = guessed.reach(goal) {
            return Ok(guess);
        }
        let (window, confidence) = (Some((goal - STEP, goal)), Some(CONFIDENCE));
        let limits = Limits { window, confidence, ..Limits::new().depth(position.empties()) };
        let report = self.engine.analyze(position, &limits, 1, self.control, |_| {})?;
        let reaches = report.best().score.discs() > (goal - 1).into();
        if reaches {
            guessed.lower = goal;
        } else {
            guessed.upper = goal - STEP;
        }
        Ok(reaches)
    }

    /// A move is the easier to prove the better it is, and the fewer replies it leaves.
    fn easiest_first(&mut self, position: Position) -> Result<Vec<(Move, Position)>, EngineError> {
        let lines = self.glance(position)?;
        let mut children: Vec<_> = children(position).collect();
        children.sort_by_cached_key(|(mv, child)| {
            let line = lines.iter().find(|line| line.moves[0] == *mv);
            let replies = reply_count(child.board().moves());
            let charge = (100.0 * REPLY_CHARGE * f64::from(1 + replies).log2()) as i32;
            Reverse(line.map(|line| line.score.centidiscs() - charge))
        });
        Ok(children)
    }

    fn glance(&mut self, position: Position) -> Result<&[Line], EngineError> {
        if !self.glances.contains_key(&position) {
            self.scout.new_game();
            let limits = Limits::new().depth(GLANCE_DEPTH);
            let report = analyze(&mut self.scout, position, &limits, self.control, |_| {})?;
            self.glances.insert(position, report.lines);
        }
        Ok(&self.glances[&position])
    }
}

/// One job for each position, whose window covers all the questions about it.
fn jobs(mut leaves: Vec<Leaf>) -> Vec<Job> {
    leaves.sort_by(|a, b| b.size.total_cmp(&a.size));
    let (mut jobs, mut places) = (Vec::<Job>::new(), HashMap::new());
    for Leaf { position, goal, .. } in leaves {
        let place = *places.entry(position).or_insert(jobs.len());
        match jobs.get_mut(place) {
            Some(Job { window: (alpha, beta), .. }) => {
                (*alpha, *beta) = ((goal - STEP).min(*alpha), goal.max(*beta));
            }
            None => jobs.push(Job { position, window: (goal - STEP, goal) }),
        }
    }
    jobs
}
