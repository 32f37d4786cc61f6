//! A file for each judge system, which lays a problem out as that system imports it.

mod domjudge;
mod entries;
mod hustoj;
mod hydro;
mod luogu;
mod plain;

pub(super) use domjudge::domjudge;
pub(super) use hustoj::hustoj;
pub(super) use hydro::hydro;
pub(super) use luogu::luogu;
pub(super) use plain::plain;
