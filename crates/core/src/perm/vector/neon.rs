//! The backend for 64-bit ARM.
#![allow(unsafe_code)]

use std::arch::aarch64::*;

use super::operations::{BitShuffle, Lane, Vector};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Neon(());

impl Neon {
    pub(super) fn detect() -> Option<Self> {
        std::arch::is_aarch64_feature_detected!("neon").then_some(Self(()))
    }
}

impl Vector for Neon {
    #[inline(always)]
    fn lookup(self, table: Lane, indices: Lane) -> Lane {
        // SAFETY: `self` proves that the CPU has NEON, and each pointer is to 16 bytes.
        unsafe {
            let mut found = [0; 16];
            vst1q_u8(
                found.as_mut_ptr(),
                vqtbl1q_u8(vld1q_u8(table.as_ptr()), vld1q_u8(indices.as_ptr())),
            );
            found
        }
    }

    #[inline(always)]
    fn or_shuffled(self, targets: &mut [Lane; 4], sources: [&Lane; 4], shuffle: &BitShuffle) {
        let masks = shuffle.exchange_masks();
        for (target, source) in targets.iter_mut().zip(sources) {
            // SAFETY: `self` proves that the CPU has NEON, and each pointer is to 16 bytes.
            unsafe {
                let mut bits = vld1q_u8(self.lookup(*source, shuffle.bytes).as_ptr());
                for (mask, distance) in masks.iter().zip([4, 2, 1]) {
                    let lower = vld1q_u8(mask.as_ptr());
                    let up = vdupq_n_s8(distance);
                    let down = vdupq_n_s8(-distance);
                    let kept = vbslq_u8(vshlq_u8(lower, up), vshlq_u8(bits, up), bits);
                    bits = vbslq_u8(lower, vshlq_u8(bits, down), kept);
                }
                vst1q_u8(
                    target.as_mut_ptr(),
                    vorrq_u8(vld1q_u8(target.as_ptr()), bits),
                );
            }
        }
    }
}

#[inline(always)]
pub(super) fn prefetch<T>(item: &T) {
    // SAFETY: a prefetch is only a hint, and changes no register or memory.
    unsafe {
        std::arch::asm!("prfm pldl2keep, [{}]", in(reg) item, options(nostack, readonly, preserves_flags))
    }
}
