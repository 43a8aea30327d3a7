//! The example exchanges in the documents, replayed against the binary.

use super::client::{batch, replay};
use super::{after, starting};

const SPECIFICATION: &str = include_str!("../../../protocol.md");
const GUIDE: &str = include_str!("../../../docs/guis.md");

#[test]
fn every_example_exchange_is_true() {
    for document in [SPECIFICATION, GUIDE] {
        let blocks = document.split("```exchange").skip(1);
        let scripts: Vec<_> = blocks.map(|block| block.split_once("```").unwrap().0).collect();
        assert!(scripts.len() >= 2);
        scripts.into_iter().for_each(|script| replay("", script.trim_start()));
    }
}

#[test]
fn every_option_and_gtp_command_is_documented() {
    for option in starting("option name ", &batch("", "uop")) {
        let row = format!("| `{}` | ", after("name", option));
        assert!(SPECIFICATION.contains(&row), "protocol.md has no row for {option}");
    }
    for command in batch("", "list_commands").iter().filter(|line| !line.is_empty()) {
        let name = command.trim_start_matches("= ");
        assert!(GUIDE.contains(&format!("`{name}")), "docs/guis.md lacks {name}");
    }
}
