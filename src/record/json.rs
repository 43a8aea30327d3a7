//! JSON values, one after another or in an array: Othello Quest's games and our own journals.

use serde_json::{Deserializer, Value};

use super::journal::{End, Line, Winner};
use super::{Fault, Player, Reason, Record, Stated, Verdict, board, quest};
use crate::rules::{Colour, Game};

/// Whether an object starts here, perhaps as the first of an array.
pub fn starts(text: &str) -> bool {
    let object = text.strip_prefix('[').unwrap_or(text).trim_start();
    object
        .strip_prefix('{')
        .map(str::trim_start)
        .is_some_and(|rest| rest.is_empty() || rest.starts_with('"'))
}

/// Reads one object. A journal has some that are no games.
pub fn read(text: &mut &str) -> Result<Option<Record>, Fault> {
    *text = text.strip_prefix('[').unwrap_or(text);
    let mut values = Deserializer::from_str(text).into_iter::<Value>();
    match values.next() {
        Some(Ok(value)) => {
            *text = text[values.byte_offset()..].trim_start_matches([',', ']', ' ']);
            let is_journal = ["format", "moves"].iter().any(|&field| value[field].is_string());
            if is_journal { journal_game(&value) } else { quest::interpret(&value).map(Some) }
        }
        Some(Err(error)) if !error.is_eof() => {
            *text = text.find("\n{").map_or("", |next| &text[next..]);
            Err(Fault::Json(error))
        }
        _ => {
            *text = "";
            Err(Fault::Truncated("its closing brace is missing"))
        }
    }
}

fn journal_game(value: &Value) -> Result<Option<Record>, Fault> {
    let Line::Game(line) = Line::parse(value.to_string().as_bytes())? else { return Ok(None) };
    let start = line.start.as_deref().map(board::parse).transpose()?;
    let mut record = Record::from(Game::starting_at(start.unwrap_or_default()));
    record.play_all(&line.moves)?;
    (record.black, record.white) = (Player::named(&line.black), Player::named(&line.white));
    let score = match (line.margin, line.winner) {
        (Some(margin), _) => Verdict::Margin(margin.into()),
        (None, Winner::Black) => Verdict::Winner(Colour::Black),
        (None, Winner::White) => Verdict::Winner(Colour::White),
        (None, Winner::Draw) => Verdict::Margin(0.0),
    };
    let reason = match line.end {
        End::Normal => None,
        End::Time => Some(Reason::Time),
        End::Resign => Some(Reason::Resignation),
        End::Illegal | End::Crash => Some(Reason::Forfeit),
    };
    record.result = Some(Stated { score, reason });
    Ok(Some(record))
}
