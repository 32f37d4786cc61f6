//! What a package allows a submission, for each test.

/// One search takes a Python program a fifth of this, and a search for each case takes far more.
pub(super) const SECONDS: u32 = 1;
pub(super) const MEBIBYTES: u32 = 256;
