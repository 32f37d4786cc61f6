//! The languages of a report, and how a message is defined in all of them.

/// The language in which a report is written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Locale {
    /// English.
    #[default]
    English,
    /// Simplified Chinese.
    Chinese,
}

/// Makes a method of [`Locale`] from each `name(arguments) { english, chinese }`. Each text must use
/// every argument, or it does not compile.
macro_rules! messages {
    ($(
        $(#[$doc:meta])*
        $visibility:vis fn $name:ident($($argument:ident),*) { $english:literal, $chinese:literal, }
    )+) => {
        impl $crate::catalogue::locale::Locale {
            $(
                $(#[$doc])*
                $visibility fn $name(self, $($argument: impl std::fmt::Display),*) -> String {
                    match self {
                        Self::English => format!($english, $($argument = $argument),*),
                        Self::Chinese => format!($chinese, $($argument = $argument),*),
                    }
                }
            )+
        }

        #[cfg(test)]
        pub(super) const TEXTS: &[[&str; 2]] = &[$([$english, $chinese]),+];
    };
}
pub(super) use messages;
