//! What happens when the system refuses an ordinary allocation.
//!
//! The library asks before it takes anything large, and stops with its finished work. For the rest
//! Rust would abort, so this ends the program with a message and the status for a lack of memory.
#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::io::{self, Write};

use crate::failure::STOPPED;

#[global_allocator]
static ALLOCATOR: ExitWhenRefused = ExitWhenRefused;

struct ExitWhenRefused;

// SAFETY: every call goes to the system's allocator unchanged, and none unwinds.
unsafe impl GlobalAlloc for ExitWhenRefused {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller keeps the same contract.
        or_exit(unsafe { System.alloc(layout) })
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller keeps the same contract.
        or_exit(unsafe { System.alloc_zeroed(layout) })
    }

    unsafe fn realloc(&self, memory: *mut u8, layout: Layout, new_size: usize) -> *mut u8 {
        // SAFETY: the caller keeps the same contract, and `memory` came from `System`.
        or_exit(unsafe { System.realloc(memory, layout, new_size) })
    }

    unsafe fn dealloc(&self, memory: *mut u8, layout: Layout) {
        // SAFETY: the caller keeps the same contract, and `memory` came from `System`.
        unsafe { System.dealloc(memory, layout) }
    }
}

#[inline]
fn or_exit(memory: *mut u8) -> *mut u8 {
    if memory.is_null() {
        // Neither of these calls allocates.
        let message = b"error: the system refused more memory\n";
        io::stderr().write_all(message).ok();
        signal_hook::low_level::exit(STOPPED.into());
    }
    memory
}
