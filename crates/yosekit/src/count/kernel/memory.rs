//! Memory for entries and for machine code, straight from the system.

use memmap2::{Mmap, MmapMut};

use super::Entry;
use crate::{Error, ErrorKind, Result};

/// Zeroed entries whose pages cost nothing until they are touched.
pub struct Memory(MmapMut);

impl Memory {
    pub fn new(entries: usize) -> Result<Self> {
        pages(entries.saturating_mul(size_of::<Entry>())).map(Self)
    }

    pub fn entries(&mut self) -> &mut [Entry] {
        // SAFETY: any bits are an entry.
        unsafe { self.0.align_to_mut().1 }
    }
}

/// A copy of `code` that can be run, and no longer written.
pub(super) fn executable(code: &[u8]) -> Result<Mmap> {
    let mut pages = pages(code.len())?;
    pages.copy_from_slice(code);
    pages.make_exec().map_err(|cause| refusal(code.len(), &cause))
}

fn pages(bytes: usize) -> Result<MmapMut> {
    let map = MmapMut::map_anon(bytes).map_err(|cause| refusal(bytes, &cause))?;
    // The passes stride through their vectors and code, so small pages would thrash the address cache. It is only advice.
    #[cfg(target_os = "linux")]
    let _ = map.advise(memmap2::Advice::HugePage);
    Ok(map)
}

fn refusal(bytes: usize, cause: &std::io::Error) -> Error {
    Error::new(
        ErrorKind::System,
        format!("cannot get {} of memory: {cause}", bytesize::ByteSize(bytes as u64)),
    )
}
