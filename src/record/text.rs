//! A window that slides over a text file, so that parsers can work on plain string slices.

use std::io::{self, Read};

use encoding_rs::{Decoder, UTF_8};

/// The longest record. A game with a comment on every move takes a few thousand bytes.
pub const MAX_RECORD_BYTES: usize = 1 << 20;

const CHUNK_BYTES: u64 = 1 << 16;

/// Pairs of characters that are one. In Shift JIS and Big5 a letter's second byte can be a
/// backslash, which follows what the first byte became and must escape nothing.
const PAIRS: [[char; 2]; 2] = [['\r', '\n'], [char::REPLACEMENT_CHARACTER, '\\']];

/// The unread part of a file: UTF-8, or UTF-16 after a byte-order mark, with any line ends.
pub struct Window<R> {
    source: R,
    /// `None` once the source has run out.
    decoder: Option<Decoder>,
    text: String,
    start: usize,
    line: usize,
    /// The last character decoded, which may be the first of a pair.
    last: Option<char>,
}

impl<R: Read> Window<R> {
    pub fn new(source: R) -> Self {
        let decoder = Some(UTF_8.new_decoder());
        Self { source, decoder, text: String::new(), start: 0, line: 1, last: None }
    }

    /// The line on which the unread text starts.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The unread text: more than the longest record, or else all that is left.
    pub fn unread(&mut self) -> io::Result<&str> {
        if self.decoder.is_some() && self.text.len() - self.start <= MAX_RECORD_BYTES {
            self.text.drain(..self.start);
            self.start = 0;
            while self.decoder.is_some() && self.text.len() < 2 * MAX_RECORD_BYTES {
                self.read_chunk()?;
            }
        }
        Ok(&self.text[self.start..])
    }

    /// Marks this many bytes as read.
    pub fn advance(&mut self, bytes: usize) {
        self.line += self.text[self.start..][..bytes].matches('\n').count();
        self.start += bytes;
    }

    fn read_chunk(&mut self) -> io::Result<()> {
        let Some(decoder) = &mut self.decoder else { return Ok(()) };
        let mut bytes = Vec::new();
        let is_last =
            self.source.by_ref().take(CHUNK_BYTES).read_to_end(&mut bytes)? < CHUNK_BYTES as usize;
        let room = decoder.max_utf8_buffer_length(bytes.len()).expect("a chunk is small");
        let mut chunk = String::with_capacity(room);
        let _ = decoder.decode_to_string(&bytes, &mut chunk, is_last);
        if is_last {
            self.decoder = None;
        }
        let is_pair = |next| PAIRS.contains(&[self.last.unwrap_or(' '), next]);
        let fresh = chunk.strip_prefix(is_pair).unwrap_or(&chunk);
        let join = |text: String, pair: &[char; 2]| {
            text.replace(&String::from_iter(pair), &pair[0].to_string())
        };
        // Joining files leaves their byte-order marks in the middle.
        self.text += &PAIRS.iter().fold(fresh.replace('\u{feff}', ""), join).replace('\r', "\n");
        self.last = chunk.chars().next_back();
        Ok(())
    }
}

/// Moves a cursor past its first line, and returns that line.
pub fn take_line<'a>(text: &mut &'a str) -> &'a str {
    let (line, rest) = text.split_once('\n').unwrap_or((text, ""));
    *text = rest;
    line
}

/// Moves a cursor past the characters that pass a test, and returns them.
pub fn take_while<'a>(text: &mut &'a str, test: impl Fn(char) -> bool) -> &'a str {
    let (taken, rest) = text.split_at(text.find(|letter| !test(letter)).unwrap_or(text.len()));
    *text = rest;
    taken
}

/// The offsets at which one of `marks` stands without a backslash before it.
pub fn unescaped(text: &str, marks: &[char]) -> impl Iterator<Item = usize> {
    let mut escaped = false;
    text.char_indices().filter_map(move |(offset, letter)| {
        let found = marks.contains(&letter) && (!escaped || letter == '\n');
        escaped = letter == '\\' && !escaped;
        found.then_some(offset)
    })
}

/// Text on one line, with a backslash before each backslash and each `mark`.
pub fn escape(text: &str, mark: char) -> String {
    text.replace(char::is_control, " ")
        .replace(char::REPLACEMENT_CHARACTER, "?")
        .replace('\\', r"\\")
        .replace(mark, &format!("\\{mark}"))
}

/// Drops each backslash and keeps the character after it.
pub fn unescape(text: &str) -> String {
    let mut letters = text.chars();
    std::iter::from_fn(|| {
        letters.next().and_then(|c| if c == '\\' { letters.next() } else { Some(c) })
    })
    .collect()
}
