//! The syntax that GGF and SGF share: `(;NAME[value]…)`, with variations in nested brackets.

use super::text::unescaped;
use super::{Fault, Record, ggf, sgf};

/// The deepest variation. A game that nests one on every move and pass reaches about 120.
pub const MAX_NESTING: usize = 1000;

/// How far into a line a game may start. Archives put a count before it.
const MAX_PREFIX_CHARS: usize = 80;

const UNCLOSED: Fault = Fault::Truncated("its closing bracket is missing");

/// One value of a property. The name is in capitals, and the value is as written.
pub struct Property<'a> {
    pub name: String,
    pub value: &'a str,
}

/// Where a game starts on the first line of a text.
pub fn start(text: &str) -> Option<usize> {
    if text.starts_with(['%', '#']) {
        return None;
    }
    let prefix = text.char_indices().take(MAX_PREFIX_CHARS).take_while(|&(_, c)| c != '\n');
    prefix.filter(|&(_, c)| c == '(').map(|(at, _)| at).find(|&at| {
        let node = text[at + 1..].trim_start();
        let after_name = node
            .trim_start_matches(|c: char| c == ';' || c.is_whitespace() || c.is_ascii_alphabetic());
        node.is_empty()
            || (node.starts_with(';') && (after_name.is_empty() || after_name.starts_with('[')))
    })
}

/// Reads one game of either format.
pub fn read(text: &mut &str) -> Result<Record, Fault> {
    *text = &text[start(text).unwrap_or(0)..];
    let properties = main_line(text)?;
    let value =
        |name| properties.iter().find(|property| property.name == name).map(|p| p.value.trim());
    match value("GM").map(str::to_lowercase).as_deref() {
        Some("2") => sgf::interpret(&properties),
        None if value("FF").or(value("SZ")).is_some() => sgf::interpret(&properties),
        None | Some("othello" | "reversi") => ggf::interpret(&properties),
        Some(game) if game.starts_with("anti") => Err(Fault::Anti),
        Some("1") => Err(Fault::OtherGame("Go".into())),
        Some(game) => Err(Fault::OtherGame(super::error::excerpt(game))),
    }
}

/// Reads a whole tree, and returns the properties along its first variation.
fn main_line<'a>(text: &mut &'a str) -> Result<Vec<Property<'a>>, Fault> {
    let mut properties = Vec::new();
    let (mut depth, mut on_main_line) = (0, true);
    let (mut name, mut last_opening) = (String::new(), *text);
    while let Some(at) = text.find(['(', ')', '[']) {
        let (before, here) = text.split_at(at);
        *text = &here[1..];
        if here.starts_with('(') {
            (depth, last_opening) = (depth + 1, here);
            if depth > MAX_NESTING {
                return Err(Fault::TooDeep);
            }
        } else if here.starts_with(')') {
            (depth, on_main_line) = (depth - 1, false);
            if depth == 0 {
                return Ok(properties);
            }
        } else {
            // A value without a name is one more value of the property before it.
            let word = before.trim_end().rsplit(|c: char| !c.is_ascii_alphanumeric()).next();
            if let Some(word) = word.filter(|word| !word.is_empty()) {
                name = word.chars().take(8).collect::<String>().to_ascii_uppercase();
            }
            if name == "GM" && depth > 1 {
                *text = last_opening;
                return Err(UNCLOSED);
            }
            let value = take_value(text)?;
            if on_main_line {
                properties.push(Property { name: name.clone(), value });
            }
        }
    }
    *text = "";
    Err(UNCLOSED)
}

/// Reads up to the bracket that closes a value.
fn take_value<'a>(text: &mut &'a str) -> Result<&'a str, Fault> {
    // Names hold brackets that nobody escaped: one that another `]` follows closes nothing.
    let closes = |&at: &usize| {
        let after = &text[at + 1..];
        after.find(['[', ']', ';', '\n']).is_none_or(|next| !after[next..].starts_with(']'))
    };
    let Some(end) = unescaped(text, &[']']).find(closes) else {
        *text = "";
        return Err(UNCLOSED);
    };
    let value = &text[..end];
    // An archive's line that was cut inside a value runs on into the next game.
    if let Some(next_game) = value.rfind("(;GM[").filter(|&at| value[..at].contains('\n')) {
        *text = &text[next_game..];
        return Err(UNCLOSED);
    }
    *text = &text[end + 1..];
    Ok(value)
}
