//! Exit statuses, and errors as the user sees them.

use std::fmt::Display;
use std::io::{self, Write};

use magicboard::{Error, Stop};
use magicboard_core::internal::text::visible;

pub(crate) type Status = u8;
pub(crate) const DONE: Status = 0;
pub(crate) const NO_SOLUTION: Status = 1;
pub(crate) const BAD_INPUT: Status = 2;
pub(crate) const STOPPED: Status = 3;
pub(crate) const INTERRUPTED: Status = 130;

pub(crate) type Result<T = Status> = std::result::Result<T, Failure>;

pub(crate) struct Failure {
    /// Empty for a closed pipe, which ends the program quietly.
    pub(crate) message: String,
    status: Status,
}

impl Failure {
    pub(crate) fn new(status: Status, message: impl Display) -> Self {
        Self {
            message: message.to_string(),
            status,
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
                let mut message = format!("{subject}: line {line}: {cause}");
                if let Some(text) = excerpt {
                    message += &format!("\n{line:>6} | {text}");
                }
                Self::new(BAD_INPUT, message)
            }
            Error::Write(error) if error.kind() == io::ErrorKind::BrokenPipe => Self::new(DONE, ""),
            Error::Stopped(stop) => {
                let cause = advice(stop);
                Self::new(STOPPED, format!("{subject} was not finished: {cause}"))
            }
            error => Self::new(BAD_INPUT, format!("{subject}: {error}")),
        }
    }

    pub(crate) fn report(self) -> Status {
        if !self.is_closed_pipe() {
            tell(format!("error: {}", self.message));
        }
        self.status
    }

    fn is_closed_pipe(&self) -> bool {
        self.message.is_empty()
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        match error {
            Error::TooLarge { can_be_stored, .. } => {
                let or_store = match can_be_stored {
                    true => "keep the work on disk with --store DIR, ",
                    false => "",
                };
                let ways = format!(
                    "{or_store}raise --memory, or count the nearer boards with --max-moves"
                );
                Self::new(STOPPED, format!("{error}: {ways}"))
            }
            Error::DiskTooSmall { .. } => Self::new(STOPPED, error),
            Error::Stopped(stop) => Self::new(STOPPED, advice(stop)),
            error => Self::new(BAD_INPUT, error),
        }
    }
}

/// A failed write to stdout.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::about("stdout", Error::Write(error))
    }
}

/// The status of a result that has been printed. It stands even if nobody was left to read it.
pub(crate) fn after_printing<E: Into<Failure>>(
    printed: std::result::Result<(), E>,
    status: Status,
) -> Result {
    match printed.map_err(Into::into) {
        Err(failure) if !failure.is_closed_pipe() => Err(failure),
        _ => Ok(status),
    }
}

/// Why work stopped, and the flag that helps.
pub(crate) fn advice(stop: Stop) -> String {
    match stop {
        Stop::Memory => format!("{stop}; --memory allows more"),
        Stop::MemoryRefused => format!("{stop}, though the budget had room"),
        Stop::Timeout => format!("{stop}; --timeout allows more"),
        _ => stop.to_string(),
    }
}

/// Writes a line to stderr. If that fails there is nobody to tell.
pub(crate) fn tell(line: impl Display) {
    io::stderr().write_all(format!("{line}\n").as_bytes()).ok();
}
