//! Exit statuses, and errors as the user sees them.

use std::fmt::Display;
use std::io::{self, Write};

use magicboard::{Error, Stop, visible};

use crate::units::bytes_text;

pub(crate) type Status = u8;
pub(crate) const DONE: Status = 0;
pub(crate) const NO_SOLUTION: Status = 1;
pub(crate) const BAD_INPUT: Status = 2;
pub(crate) const STOPPED: Status = 3;
pub(crate) const INTERRUPTED: Status = 130;

pub(crate) type Result<T = Status> = std::result::Result<T, Failure>;

pub(crate) struct Failure {
    /// Empty when there is nothing to say.
    pub(crate) message: String,
    status: Status,
    /// What ran out, if that is the failure.
    pub(crate) stop: Option<Stop>,
}

impl Failure {
    pub(crate) fn new(status: Status, message: impl Display) -> Self {
        Self {
            message: message.to_string(),
            status,
            stop: None,
        }
    }

    /// An error that concerns a file or an argument.
    pub(crate) fn about(subject: impl Display, error: Error) -> Self {
        let subject = visible(subject.to_string());
        match error {
            Error::Invalid {
                line: Some(line),
                cause,
                excerpt,
                ..
            } => {
                let excerpt = excerpt
                    .map(|text| format!("\n{line:>6} | {text}"))
                    .unwrap_or_default();
                Self::new(
                    BAD_INPUT,
                    format!("{subject}: line {line}: {cause}{excerpt}"),
                )
            }
            Error::Write(error) if error.kind() == io::ErrorKind::BrokenPipe => error.into(),
            error => Self::new(BAD_INPUT, format!("{subject}: {error}")),
        }
    }

    pub(crate) fn report(self) -> Status {
        if !self.message.is_empty() {
            tell(format!("error: {}", self.message));
        }
        self.status
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        match error {
            Error::TooLarge { needed, budget, .. } => {
                let (needed, budget) = (bytes_text(needed), bytes_text(budget as f64));
                let advice = "raise --memory, or count the nearer boards with --max-moves";
                Self::new(
                    STOPPED,
                    format!("this needs {needed} of memory, and the budget is {budget}: {advice}"),
                )
            }
            Error::Stopped(stop) => Self {
                stop: Some(stop),
                ..Self::new(STOPPED, advice(stop))
            },
            error => Self::new(BAD_INPUT, error),
        }
    }
}

/// A failed write to stdout.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::new(DONE, ""),
            _ => Self::about("stdout", Error::Write(error)),
        }
    }
}

/// Why work stopped, and the flag that helps.
pub(crate) fn advice(stop: Stop) -> String {
    match stop {
        Stop::Memory => format!("{stop}; --memory allows more"),
        Stop::Timeout => format!("{stop}; --timeout allows more"),
        _ => stop.to_string(),
    }
}

/// Writes a line to stderr. If that fails there is nobody to tell.
pub(crate) fn tell(line: impl Display) {
    io::stderr().write_all(format!("{line}\n").as_bytes()).ok();
}
