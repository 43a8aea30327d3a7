//! The explorer: what people played in a position, and how it went for them.

mod database;
mod path;
mod rows;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;
use std::collections::BinaryHeap;

pub use self::database::Database;
use self::database::Entry;
use self::path::{Arrival, Target};
pub use self::rows::Row;
use self::rows::Rows;
use super::filter::{Filter, Images, Matched};
use crate::record::Record;
use crate::rules::{Colour, Move, Position};

/// The games that reach a position, in any orientation and by any order of moves.
pub struct Exploration<'a> {
    /// Each move that was chosen here, most games first.
    pub rows: Vec<Row>,
    /// How many games the filter admits, whether they reach the position or not.
    pub admitted: usize,
    /// The players whom the filter's name matched in those games.
    pub players: Matched,
    /// In how many games the move here was dealt. Those are in no row.
    pub dealt: usize,
    visits: Vec<Visit<'a>>,
}

/// A game that reaches the position.
#[derive(Clone, Copy)]
struct Visit<'a> {
    database: &'a Database,
    entry: &'a Entry,
    arrival: Arrival,
}

/// A game in a list.
pub struct Listed {
    /// Its number in its database's files.
    pub number: usize,
    /// The whole game, turned to the orientation asked, with its players, event, date and result.
    pub record: Record,
    /// How many of its moves lead to the position.
    pub after: usize,
}

impl<'a> Exploration<'a> {
    /// Looks through every game of some databases. That takes a few milliseconds for all of WTHOR.
    pub fn of(databases: &[&'a Database], position: Position, filter: &Filter) -> Self {
        let (images, mut players) = (Images::of(position), Matched::default());
        let (mut target, mut visits, mut admitted) = (Target::new(&images), Vec::new(), 0);
        for &database in databases {
            for_each_admitted(database, filter, &mut players, |entry| {
                admitted += 1;
                let arrival = target.arrival(database.path(entry));
                visits.extend(arrival.map(|arrival| Visit { database, entry, arrival }));
            });
        }
        let (mut rows, mut dealt, must_pass) = (Rows::new(position), 0, position.must_pass());
        for &Visit { database, entry, arrival: Arrival { moves, symmetry } } in &visits {
            match database.path(entry).steps.get(moves) {
                None => {}
                Some(_) if moves < entry.dealt.into() => dealt += 1,
                Some(_) if must_pass => rows.count(Move::Pass, entry.result),
                Some(next) => rows.count(symmetry.square(next.square).into(), entry.result),
            }
        }
        Self { rows: rows.ranked(&images), admitted, players, dealt, visits }
    }

    /// How many games reach the position, those that end there included.
    pub fn games(&self) -> usize {
        self.visits.len()
    }

    /// Some of those games, the latest first: `most` of them after the first `skipped`.
    pub fn list(&self, skipped: usize, most: usize) -> Vec<Listed> {
        // Files mostly run from old to new, so from the back few games displace one that is kept.
        let (end, mut latest) = (skipped.saturating_add(most), BinaryHeap::new());
        for (at, visit) in self.visits.iter().enumerate().rev() {
            let place = Reverse((visit.entry.year, at));
            if latest.len() < end {
                latest.push(place);
            } else if let Some(mut oldest) = latest.peek_mut().filter(|oldest| place < **oldest) {
                *oldest = place;
            }
        }
        let listed = |Reverse((_, at))| {
            let Visit { database, entry, arrival } = self.visits[at];
            let record = database.record(entry, arrival.symmetry);
            Listed { number: entry.number, record, after: arrival.moves }
        };
        latest.into_sorted_vec().into_iter().skip(skipped).map(listed).collect()
    }
}

fn for_each_admitted<'a>(
    database: &'a Database,
    filter: &Filter,
    players: &mut Matched,
    mut visit: impl FnMut(&'a Entry),
) {
    let (texts, mut through) = (&database.texts, filter.through.as_ref().map(Target::new));
    // For each name: what the filter makes of it, and in how many games it was the one sought.
    let mut names = vec![(None, 0); texts.places()];
    for entry in &database.entries {
        let [black, white, _] = entry.names;
        let standings = [black, white].map(|name| {
            *names[name as usize].0.get_or_insert_with(|| filter.standing(texts.get(name)))
        });
        if filter.admits_details(entry.number, entry.year, standings)
            && through
                .as_mut()
                .is_none_or(|through| through.arrival(database.path(entry)).is_some())
        {
            names[black as usize].1 += usize::from(filter.is_chosen(Colour::Black, standings[0]));
            names[white as usize].1 += usize::from(filter.is_chosen(Colour::White, standings[1]));
            visit(entry);
        }
    }
    for (place, (_, games)) in (0..).zip(names) {
        if let Some(name) = texts.get(place).filter(|_| games > 0 && filter.player.is_some()) {
            players.add(name, games);
        }
    }
}
