//! The eOthello data set: rows of an id, the winner and a transcript.
//!
//! A row reads as any other transcript with numbers before it, which leaves only the winner.

use super::{Stated, Verdict};
use crate::rules::Colour;

/// The result in a line, if it is such a row.
pub fn result(line: &str) -> Option<Stated> {
    let mut fields = line.split([',', ';', '\t']).map(|field| field.trim_matches([' ', '"']));
    fields.next()?.parse::<u64>().ok()?;
    let score = match fields.next()? {
        "1" => Verdict::Winner(Colour::Black),
        "-1" => Verdict::Winner(Colour::White),
        "0" => Verdict::Margin(0.0),
        _ => return None,
    };
    (fields.next()?.len() > "f5".len()).then_some(score.into())
}
