//! The rows of `--json`. Their fields are a promise to scripts.

use serde::{Serialize, Serializer};

use super::Review;
use crate::record::Record;
use crate::rules::Move;
use crate::search::{Line, Score};

/// One legal move of a position.
#[derive(Serialize)]
struct LineRow<'a> {
    index: usize,
    #[serde(rename = "move")]
    mv: String,
    #[serde(serialize_with = "discs")]
    score: Score,
    depth: u32,
    exact: bool,
    #[serde(serialize_with = "words")]
    pv: &'a [Move],
}

/// One move of a game.
#[derive(Serialize)]
struct MoveRow<'a> {
    game: usize,
    number: usize,
    side: String,
    player: Option<&'a str>,
    #[serde(rename = "move")]
    mv: String,
    best: String,
    #[serde(serialize_with = "discs")]
    score: Score,
    #[serde(serialize_with = "discs")]
    best_score: Score,
    #[serde(serialize_with = "discs")]
    loss: Score,
    exact: bool,
    #[serde(serialize_with = "words")]
    pv: &'a [Move],
}

/// A line of JSON for each legal move of the position with this number.
pub fn line_rows(index: usize, lines: &[Line]) -> String {
    json_lines(lines.iter().map(|line| LineRow {
        index,
        mv: line.moves[0].to_string(),
        score: line.score,
        depth: line.depth,
        exact: line.score.is_exact(),
        pv: &line.moves,
    }))
}

/// A line of JSON for each move of the game with this number.
pub fn move_rows(game: usize, record: &Record, review: &Review) -> String {
    json_lines(review.moves.iter().map(|mv| MoveRow {
        game,
        number: mv.number,
        side: mv.side().to_string(),
        player: record.player(mv.side()).name.as_deref(),
        mv: mv.played.to_string(),
        best: mv.best().to_string(),
        score: mv.score,
        best_score: mv.best_score,
        loss: mv.loss(),
        exact: mv.is_exact(),
        pv: &mv.best_line,
    }))
}

fn json_lines(rows: impl Iterator<Item = impl Serialize>) -> String {
    rows.map(|row| serde_json::to_string(&row).expect("a row is plain data") + "\n").collect()
}

/// A proven score is an integer.
fn discs<S: Serializer>(score: &Score, serializer: S) -> Result<S::Ok, S::Error> {
    match *score {
        Score::Exact(discs) => discs.serialize(serializer),
        Score::Estimate(_) => score.discs().serialize(serializer),
    }
}

fn words<S: Serializer>(moves: &&[Move], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(moves.iter().map(Move::to_string))
}
