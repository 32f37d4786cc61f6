//! Large arrays in anonymous memory maps, charged to the budget. Unlike the heap, a map goes back
//! to the system as soon as it is dropped.
#![allow(unsafe_code)]

use std::io;
use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};
use std::sync::atomic::AtomicU64;

use bytemuck::Pod;
use memmap2::MmapMut;

use super::ledger::{Lease, Ledger};
use crate::error::Stop;

/// An array in a memory map of its own.
pub struct Pages<T> {
    map: MmapMut,
    lease: Lease,
    items: PhantomData<T>,
}

impl<T: Pod> Pages<T> {
    /// Whether [`grow`](Self::grow) needs no second copy. Only Linux can move a mapping.
    pub(crate) const GROWS_IN_PLACE: bool = cfg!(target_os = "linux");

    /// An array of `len` zeros, charged to the ledger.
    pub fn zeroed(len: usize, ledger: &Ledger) -> Result<Self, Stop> {
        let bytes = Self::bytes(len)?;
        Ok(Self {
            lease: ledger.lease(bytes)?,
            map: fresh_map(bytes).map_err(|_| Stop::MemoryRefused)?,
            items: PhantomData,
        })
    }

    /// Becomes a longer array of zeros. Fresh pages take no memory until they are written, and by
    /// then the old ones are gone, so only the difference is charged.
    pub(crate) fn reset(&mut self, len: usize) -> Result<(), Stop> {
        let bytes = Self::bytes(len)?;
        self.lease.grow_to(bytes)?;
        self.map = fresh_map(bytes).map_err(|_| Stop::MemoryRefused)?;
        Ok(())
    }

    /// Makes the first `len` items zeros, and the array at least that long.
    pub(crate) fn clear_first(&mut self, len: usize) -> Result<(), Stop> {
        if len > self.len() {
            return self.reset(len);
        }
        self[..len].fill(T::zeroed());
        Ok(())
    }

    /// Lengthens the array to at least `len`. After a failure it is as it was.
    pub(crate) fn grow(&mut self, len: usize) -> Result<(), Stop> {
        if len <= self.len() {
            return Ok(());
        }
        #[cfg(target_os = "linux")]
        return self.grow_in_place(len);
        #[cfg(not(target_os = "linux"))]
        return self.grow_by_copying(len);
    }

    #[cfg(target_os = "linux")]
    fn grow_in_place(&mut self, len: usize) -> Result<(), Stop> {
        let bytes = Self::bytes(len)?;
        self.lease.grow_to(bytes)?;
        let options = memmap2::RemapOptions::new().may_move(true);
        // SAFETY: the map is anonymous, so there is no file whose end it could pass.
        unsafe { self.map.remap(bytes, options) }.map_err(|_| Stop::MemoryRefused)
    }

    /// Both copies are charged for as long as both exist.
    #[cfg(any(test, not(target_os = "linux")))]
    fn grow_by_copying(&mut self, len: usize) -> Result<(), Stop> {
        let mut longer = Self::zeroed(len, self.lease.ledger())?;
        longer[..self.len()].copy_from_slice(self);
        *self = longer;
        Ok(())
    }

    fn bytes(len: usize) -> Result<usize, Stop> {
        len.checked_mul(size_of::<T>()).ok_or(Stop::Memory)
    }
}

fn fresh_map(bytes: usize) -> io::Result<MmapMut> {
    let map = MmapMut::map_anon(bytes)?;
    // Random lookups spend much of their time on TLB misses, which huge pages avoid. A refusal is
    // harmless.
    #[cfg(target_os = "linux")]
    map.advise(memmap2::Advice::HugePage).ok();
    Ok(map)
}

impl Pages<u64> {
    /// The same words, for several threads to write at once.
    pub(crate) fn as_atomic(&mut self) -> &[AtomicU64] {
        // SAFETY: the layouts are equal, a map is aligned to a page, and the borrow is exclusive.
        unsafe { std::slice::from_raw_parts(self.as_mut_ptr().cast(), self.len()) }
    }
}

impl<T: Pod> Deref for Pages<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        bytemuck::cast_slice(&self.map)
    }
}

impl<T: Pod> DerefMut for Pages<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        bytemuck::cast_slice_mut(&mut self.map)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn growing_by_a_copy_pays_for_both_copies() {
        let ledger = Ledger::new(Some(100 << 20));
        let mut pages = Pages::<u8>::zeroed(30 << 20, &ledger).unwrap();
        pages[7] = 7;
        assert_eq!(pages.grow_by_copying(90 << 20), Err(Stop::Memory));
        pages.grow_by_copying(60 << 20).unwrap();
        assert_eq!((pages[7], pages.len()), (7, 60 << 20));
        assert_eq!(ledger.room_for_tables(), 40 << 20);
    }
}
