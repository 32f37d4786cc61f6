//! A set of boards, any of which will do as the end of a path.

/// A set of boards, any of which will do as the end of a path.
pub struct Target;
