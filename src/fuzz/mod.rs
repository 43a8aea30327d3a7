//! What must hold for any bytes that a parser is given. Each function panics if it does not.
//!
//! Each has a target in `fuzz/`, and a folder of inputs in `tests/seeds/`.

mod files;
mod protocols;

pub use files::{book, journal, records, weights};
pub use protocols::{gtp, nboard, replies, uop};

/// A message may quote its input, but must not hand it the terminal.
#[track_caller]
fn assert_printable(message: &str) {
    assert!(!message.contains(char::is_control), "{message:?}");
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::path::Path;

    use super::*;

    #[test]
    fn every_seed_passes() {
        let names = ["book", "gtp", "journal", "nboard", "records", "replies", "uop", "weights"];
        let checks = [book, gtp, journal, nboard, records, replies, uop, weights];
        for (name, check) in names.into_iter().zip(checks) {
            let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/seeds").join(name);
            for seed in fs::read_dir(folder).unwrap() {
                check(&fs::read(seed.unwrap().path()).unwrap());
            }
        }
    }
}
