//! A review as text for a terminal.

use super::chart::chart;
use super::prose::{comment, findings, move_text, result, score_text, size_text};
use super::summary::{Grade, Totals};
use super::{Players, Review};
use crate::record::Record;

/// The moves, the course of the game, and the conclusions.
pub fn review_text(record: &Record, review: &Review) -> String {
    let mut text = String::from(" no  side   move  score  best  score   loss\n");
    for mv in &review.moves {
        let played = format!("{}{}", mv.played, Grade::of(mv).mark());
        let (score, best_score) = (score_text(mv.score), score_text(mv.best_score));
        let loss = if mv.best() == mv.played { String::new() } else { size_text(mv.loss()) };
        let (number, side, best) = (mv.number, mv.side(), mv.best());
        let proof = if mv.is_exact() { "exact" } else { "" };
        let row = format!(
            "{number:3}  {side:5}  {played:4}  {score:>5}  {best:4}  {best_score:>5}  {loss:>5}  {proof}"
        );
        text.extend([row.trim_end(), "\n"]);
    }
    text += &format!("\n{}\n{}\n", chart(review), result(record));
    for (finding, _) in findings(record, review) {
        text += &format!("{finding}\n");
    }
    let worst = review.worst();
    if !worst.is_empty() {
        text += "\nWorst mistakes:\n";
    }
    for mv in worst {
        text += &format!("  {:9} {}\n", move_text(mv), comment(mv));
    }
    text
}

/// The headings of the players' table, and a row under them for each player.
pub fn players_table(players: &Players) -> Vec<[String; 7]> {
    let headings = ["games", "moves", "best", "mistakes", "discs lost", "a game", "player"];
    let rows = players.ranked().into_iter().map(|(name, totals)| {
        let Totals { games, moves, best_moves, mistakes, discs_lost, .. } = *totals;
        [
            games.to_string(),
            moves.to_string(),
            format!("{}%", 100 * best_moves / moves.max(1)),
            mistakes.to_string(),
            format!("{discs_lost:.1}"),
            format!("{:.1}", totals.lost_a_game()),
            name.into(),
        ]
    });
    [headings.map(String::from)].into_iter().chain(rows).collect()
}

/// Each player's totals. Names come last, where their widths upset no column.
pub fn players_text(players: &Players) -> String {
    let row = |[games, moves, best, mistakes, lost, mean, name]: [String; 7]| {
        format!("{games:>5}  {moves:>6}  {best:>4}  {mistakes:>8}  {lost:>10}  {mean:>6}  {name}\n")
    };
    players_table(players).into_iter().map(row).collect()
}
