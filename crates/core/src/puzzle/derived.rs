//! Moves that a file defines by other moves, such as `F` by `[x: U]`.
//!
//! A definition may use any name in the file, even a later one. So all are read first, and then each
//! is worked out once those that it uses are known. Any that are left over use each other in a circle.

use super::moves::{Dialect, Move};
use super::scramble::{Item, Name, Vocabulary, effect, parse, turns};
use crate::error::{Result, refuse};
use crate::perm::Perm;
use crate::text::quoted;

/// Whether a move is searched, unless the user lists others.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Searched,
    /// Unless it is an earlier searched move under another name, or the inverse of one.
    SearchedIfNew,
    Unsearched,
}

pub(super) struct Definition {
    pub(super) name: String,
    pub(super) text: String,
    pub(super) role: Role,
    pub(super) line: u64,
}

/// A definition that has been read, but not worked out.
struct Pending {
    /// Its place among all the names.
    name_index: usize,
    items: Vec<Item>,
    /// The names that it uses, less some that have been seen to be known.
    needs: Vec<usize>,
}

/// The permutation that each definition comes to.
pub(super) fn work_out(
    definitions: &[Definition],
    given: &[Move],
    cells: usize,
) -> Result<Vec<Perm>> {
    let mut pending = read_all(definitions, given)?;
    let mut perms: Vec<Option<Perm>> = given.iter().map(|known| Some(known.perm.clone())).collect();
    perms.resize(given.len() + definitions.len(), None);
    while !pending.is_empty() {
        let ready = pending.iter_mut().position(|next| next.is_ready(&perms));
        let Some(ready) = ready else {
            let Definition { name, line, .. } = &definitions[on_a_circle(&pending) - given.len()];
            refuse!(*line => "the move {} is defined in terms of itself", quoted(name));
        };
        let Pending {
            name_index, items, ..
        } = pending.remove(ready);
        let perm_of = |index: usize| perms[index].as_ref().expect("all that it needs is known");
        perms[name_index] = Some(effect(&items, cells, &perm_of));
    }
    Ok(perms.drain(given.len()..).flatten().collect())
}

fn read_all(definitions: &[Definition], given: &[Move]) -> Result<Vec<Pending>> {
    let given_names = given.iter().map(|known| (&known.name, Some(&known.perm)));
    let new_names = definitions
        .iter()
        .map(|definition| (&definition.name, None));
    let names = given_names.chain(new_names).map(|(text, perm)| Name {
        text,
        perm,
        is_defined: true,
        is_searched: false,
    });
    let vocabulary = Vocabulary::new(names.collect(), Dialect::Cubing);

    let mut pending = Vec::new();
    for (name_index, definition) in (given.len()..).zip(definitions) {
        let items = parse(&definition.text, &vocabulary, None)
            .map_err(|error| error.at(definition.line))?;
        let needs = turns(&items).iter().map(|turn| turn.name_index).collect();
        pending.push(Pending {
            name_index,
            items,
            needs,
        });
    }
    Ok(pending)
}

impl Pending {
    fn is_ready(&mut self, perms: &[Option<Perm>]) -> bool {
        while self.needs.pop_if(|index| perms[*index].is_some()).is_some() {}
        self.needs.is_empty()
    }
}

/// Each of these waits for another of them, so following the waits for long enough leads to a circle.
fn on_a_circle(stuck: &[Pending]) -> usize {
    let mut current = &stuck[0];
    for _ in stuck {
        let awaited = current.needs.last();
        let next = stuck
            .iter()
            .find(|other| Some(&other.name_index) == awaited);
        current = next.expect("a stuck definition waits for another");
    }
    current.name_index
}
