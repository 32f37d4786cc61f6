//! Large arrays, straight from the system: zeroed, on huge pages where it has them, and given back whole.
#![allow(unsafe_code)]

use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};
use std::sync::atomic::AtomicU64;

use bytemuck::Pod;
use memmap2::MmapMut;

use super::Stop;

pub(crate) struct Pages<T> {
    map: MmapMut,
    items: PhantomData<T>,
}

impl<T: Pod> Pages<T> {
    /// A system that refuses the memory is treated as a budget that has run out.
    pub(crate) fn zeroed(len: usize) -> Result<Self, Stop> {
        let map = MmapMut::map_anon(Self::bytes(len)?).map_err(|_| Stop::Memory)?;
        // Lookups are bound by latency, much of it in the page tables. This is only advice.
        #[cfg(target_os = "linux")]
        map.advise(memmap2::Advice::HugePage).ok();
        Ok(Self {
            map,
            items: PhantomData,
        })
    }

    /// Lengthens the array, without a second copy.
    #[cfg(target_os = "linux")]
    pub(crate) fn grow(&mut self, len: usize) -> Result<(), Stop> {
        // SAFETY: the map is anonymous, so there is no file whose end it could pass.
        unsafe {
            self.map.remap(
                Self::bytes(len)?,
                memmap2::RemapOptions::new().may_move(true),
            )
        }
        .map_err(|_| Stop::Memory)
    }

    /// Lengthens the array.
    #[cfg(not(target_os = "linux"))]
    pub(crate) fn grow(&mut self, len: usize) -> Result<(), Stop> {
        let mut longer = Self::zeroed(len)?;
        longer[..self.len()].copy_from_slice(self);
        *self = longer;
        Ok(())
    }

    fn bytes(len: usize) -> Result<usize, Stop> {
        len.checked_mul(size_of::<T>()).ok_or(Stop::Memory)
    }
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
