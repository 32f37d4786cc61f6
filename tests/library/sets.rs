//! Targets that are sets, and sequences above the shortest.
