//! The explorer, over the server's games and those that the visitor has sent.

use std::sync::Arc;

use serde::Deserialize;
use serde_json::{Value, json};

use super::games;
use super::reply::Failure;
use crate::rules::Position;
use crate::study::explorer::{Database, Exploration, Listed, Row};
use crate::study::filter::{Filter, NamePart};

/// The games that a visitor may send, unless the server says otherwise: twice all of WTHOR, in
/// about 60 MB.
const MOST_OWN_GAMES: usize = 300_000;
const LISTED_GAMES: usize = 25;

/// A filter as it was typed. An empty field is no condition.
#[derive(Default, Debug, Deserialize)]
#[serde(default)]
pub struct FilterText {
    player: String,
    colour: String,
    year: String,
    no_programs: bool,
}

impl FilterText {
    fn filter(&self) -> Result<Filter, Failure> {
        let [player, colour, year] = [&self.player, &self.colour, &self.year]
            .map(|field| Some(field.trim()).filter(|text| !text.is_empty()));
        let colour = colour.map(|colour| serde_json::from_value(colour.into())).transpose();
        Ok(Filter {
            player: player.map(NamePart::new),
            colour: colour.map_err(Failure::malformed)?,
            years: year.map(str::parse).transpose().map_err(Failure::refused)?,
            no_programs: self.no_programs,
            ..Filter::default()
        })
    }
}

pub struct Explorer {
    pub shared: Arc<Database>,
    pub most_own_games: usize,
    own: Database,
    /// How many files were taken, by which the page knows a new session from the one that it filled.
    files: usize,
}

impl Explorer {
    pub fn new() -> Self {
        let (shared, own) = Default::default();
        Self { shared, most_own_games: MOST_OWN_GAMES, own, files: 0 }
    }

    pub fn add(&mut self, file: &[u8]) -> Result<Value, Failure> {
        let added = self.own.add_file(file, self.most_own_games);
        let warning = match added.first_fault {
            _ if added.is_repeat => Some("it was added before".into()),
            _ if !added.is_names && self.own.len() >= self.most_own_games => {
                Some(format!("the explorer is full at {} games", self.most_own_games))
            }
            Some(fault) if added.games == 0 => return Err(fault.into()),
            Some(fault) => Some(format!("{} could not be read, first {fault}", added.faults)),
            None => None,
        };
        self.files += 1;
        Ok(json!({ "games": added.games, "warning": warning }))
    }

    pub fn explore(
        &self,
        position: Position,
        filter: &FilterText,
        skip: usize,
    ) -> Result<Value, Failure> {
        let found = Exploration::of(&[&self.shared, &self.own], position, &filter.filter()?);
        let players =
            found.players.ranked().into_iter().map(|(name, games)| format!("{name} ({games})"));
        let listed = |game: &Listed| {
            let mut listed = games::listed(&game.record);
            listed["at"] = game.after.into();
            listed
        };
        Ok(json!({
            "position": position.to_string(),
            "total": self.shared.len() + self.own.len(),
            "files": self.files,
            "reached": found.games(),
            "moves": found.rows.iter().map(row).collect::<Value>(),
            "players": players.collect::<Value>(),
            "games": found.list(skip, LISTED_GAMES).iter().map(listed).collect::<Value>(),
        }))
    }
}

fn row(Row { mv, opening, tally, .. }: &Row) -> Value {
    json!({
        "move": mv.to_string(),
        "opening": opening,
        "games": tally.games,
        "wins": tally.wins,
        "draws": tally.draws,
        "losses": tally.losses,
        "margin": tally.margin(),
    })
}
