//! The system's allocator, with huge pages for large blocks, and a message instead of an abort
//! when memory runs out.
//!
//! A large tree is a few large vectors, written once. Faulting them in 4 KiB
//! at a time is a noticeable part of a run; `docs/speed.md` has the figure.

use std::alloc::{GlobalAlloc, Layout, System};

/// Below this, a huge page could waste more than it saves.
const LARGE: usize = 4 << 20;
const PAGE: usize = 4096;

/// For the `yaxx` binary; the library sets no allocator.
pub struct HugePages;

// SAFETY: every request goes unchanged to `System`, and its result comes back unchanged,
// unless the process exits. Nothing unwinds.
unsafe impl GlobalAlloc for HugePages {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        advised(granted(unsafe { System.alloc(layout) }), layout.size())
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        granted(unsafe { System.alloc_zeroed(layout) })
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        advised(
            granted(unsafe { System.realloc(block, layout, size) }),
            size,
        )
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        unsafe { System.dealloc(block, layout) }
    }
}

#[inline]
fn granted(block: *mut u8) -> *mut u8 {
    if block.is_null() {
        yaxx::cli::out_of_memory();
    }
    block
}

#[inline]
fn advised(block: *mut u8, size: usize) -> *mut u8 {
    if size >= LARGE {
        // From the start of the page, so that the block's mapping stays in one piece and can still be moved.
        let lead = block.addr() % PAGE;
        // SAFETY: this advice changes neither the content of memory nor access to it, and may fail harmlessly.
        unsafe {
            libc::madvise(
                block.wrapping_sub(lead).cast(),
                lead + size,
                libc::MADV_HUGEPAGE,
            )
        };
    }
    block
}
