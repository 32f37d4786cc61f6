//! A verdict as both kinds of page show it.

use super::html::Html;
use crate::stress::Verdict;

/// The word that the table and the CSV have, and what it means.
pub(super) fn write(html: &mut Html, verdict: Verdict) {
    let locale = html.locale;
    let tag = match verdict {
        Verdict::Pass => "span class='verdict good'",
        Verdict::NoProgram | Verdict::Absent => "span class=verdict",
        _ => "span class='verdict bad'",
    };
    let gloss = match verdict {
        Verdict::Pass => locale.gloss_pass(),
        Verdict::Wrong => locale.gloss_wrong(),
        Verdict::Timeout => locale.gloss_timeout(),
        Verdict::MemoryLimit => locale.gloss_memory_limit(),
        Verdict::Crash => locale.gloss_crash(),
        Verdict::CompileError => locale.gloss_compile_error(),
        Verdict::NoProgram => locale.gloss_no_program(),
        Verdict::Absent => locale.gloss_absent(),
    };
    html.leaf(tag, verdict);
    html.leaf("span class=gloss", gloss);
}
