//! The list of a class's students.

/// One row of a roster.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Enrolled {
    /// The student number, as it is written there.
    pub number: String,
    /// The student's name.
    pub name: String,
}
