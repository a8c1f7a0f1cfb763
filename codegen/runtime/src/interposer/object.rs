//! The tables by which the dynamic linker binds a 64-bit ELF object, as they lie in memory.

use super::audit::LinkMap;
use libc::{Elf64_Ehdr, Elf64_Phdr, Elf64_Sym};
use std::ffi::{CStr, c_int};
use std::fs::File;
use std::io;
use std::ops::Range;
use std::os::unix::fs::FileExt;
use std::ptr::{with_exposed_provenance, with_exposed_provenance_mut};

// The tags of the dynamic section.
const PLT_RELOCATIONS_SIZE: usize = 2;
const HASH: usize = 4;
const STRINGS: usize = 5;
const SYMBOLS: usize = 6;
const RELOCATIONS: usize = 7;
const RELOCATIONS_SIZE: usize = 8;
const SONAME: usize = 14;
const PLT_RELOCATIONS: usize = 23;
const GNU_HASH: usize = 0x6fff_fef5;
const VERSIONS: usize = 0x6fff_fff0;

/// Marks a version of a symbol that only old programs are bound to.
const HIDDEN_VERSION: u16 = 0x8000;

#[repr(C)]
pub struct Relocation {
    /// Where the value is written, without the bias.
    pub offset: usize,
    pub kind: u32,
    pub symbol: u32,
    pub addend: isize,
}

pub struct Object<'a> {
    map: &'a LinkMap,
}

/// The pages of one part of an object, with what may be done to them.
pub struct Segment {
    pub pages: Range<usize>,
    pub protection: c_int,
}

impl<'a> Object<'a> {
    /// # Safety
    /// The object must stay mapped while this lives.
    pub unsafe fn new(map: &'a LinkMap) -> Self {
        Self { map }
    }

    fn value(&self, tag: usize) -> Option<usize> {
        let mut entry = self.map.dynamic;
        loop {
            // SAFETY: a program that is linked statically has no such section, and in any other a zero tag ends it.
            match *unsafe { entry.as_ref() }? {
                [0, _] => return None,
                [found, value] if found == tag => return Some(value),
                _ => entry = entry.wrapping_add(1),
            }
        }
    }

    fn table<T>(&self, tag: usize) -> Option<*mut T> {
        // The dynamic linker adds the bias in place, unless the section cannot be written.
        let value = self.value(tag)?;
        Some(with_exposed_provenance_mut(if value < self.map.bias { value + self.map.bias } else { value }))
    }

    pub fn soname(&self) -> Option<&'a CStr> {
        let name = self.table::<libc::c_char>(STRINGS)?.wrapping_add(self.value(SONAME)?);
        // SAFETY: the value is the place of a string in the table.
        Some(unsafe { CStr::from_ptr(name) })
    }

    /// Each symbol that it defines and exports, with its number and its name.
    pub fn definitions(&self) -> Vec<(u32, &'a CStr, *mut Elf64_Sym)> {
        let (Some(symbols), Some(strings)) =
            (self.table::<Elf64_Sym>(SYMBOLS), self.table::<libc::c_char>(STRINGS))
        else {
            return Vec::new();
        };
        let mut definitions = Vec::new();
        for number in 0..self.symbol_count() {
            // SAFETY: the hash table counts the symbols, and each names a string.
            unsafe {
                let symbol = symbols.add(number as usize);
                let is_local = (*symbol).st_info >> 4 == 0;
                if (*symbol).st_shndx != 0 && !is_local {
                    definitions.push((
                        number,
                        CStr::from_ptr(strings.add((*symbol).st_name as usize)),
                        symbol,
                    ));
                }
            }
        }
        definitions
    }

    fn symbol_count(&self) -> u32 {
        // SAFETY: each table is read as its format says.
        unsafe {
            if let Some(hash) = self.table::<[u32; 2]>(HASH) {
                return (*hash)[1];
            }
            let Some(hash) = self.table::<[u32; 4]>(GNU_HASH) else { return 0 };
            let [bucket_count, first_hashed, filter_words, _] = *hash;
            let buckets = hash.add(1).cast::<u64>().add(filter_words as usize).cast::<u32>();
            let chains = buckets.add(bucket_count as usize);
            let starts = std::slice::from_raw_parts(buckets, bucket_count as usize);
            let Some(mut last) = starts.iter().copied().filter(|start| *start != 0).max() else { return 0 };
            // The lowest bit marks the end of a chain.
            while *chains.add((last - first_hashed) as usize) & 1 == 0 {
                last += 1;
            }
            last + 1
        }
    }

    pub fn is_old_version(&self, symbol: u32) -> bool {
        // SAFETY: the table has an item for each symbol.
        self.table::<u16>(VERSIONS)
            .is_some_and(|all| unsafe { *all.add(symbol as usize) } & HIDDEN_VERSION != 0)
    }

    pub fn relocations(&self) -> impl Iterator<Item = *mut Relocation> {
        let of_table = |(table, size)| {
            let first = self.table::<Relocation>(table).unwrap_or_default();
            let count = self.value(size).unwrap_or(0) / size_of::<Relocation>();
            (0..count).map(move |index| first.wrapping_add(index))
        };
        [(RELOCATIONS, RELOCATIONS_SIZE), (PLT_RELOCATIONS, PLT_RELOCATIONS_SIZE)]
            .into_iter()
            .flat_map(of_table)
    }

    /// The objects that were loaded before it, which come first in the search for a symbol.
    pub fn earlier(&self) -> impl Iterator<Item = Self> {
        // SAFETY: the dynamic linker holds its lock, so each object in its list stays.
        let previous =
            |map: &LinkMap| unsafe { with_exposed_provenance::<LinkMap>(map.previous.addr()).as_ref() };
        std::iter::successors(previous(self.map), move |map| previous(map)).map(|map| Self { map })
    }

    /// They are read from its file, since its headers need not be mapped.
    pub fn segments(&self) -> io::Result<Vec<Segment>> {
        let file = File::open(self.map.path())?;
        // SAFETY: it has no precondition, and both headers are plain integers.
        let (page, header) =
            unsafe { (libc::sysconf(libc::_SC_PAGESIZE) as usize, read::<Elf64_Ehdr>(&file, 0)?) };
        let mut segments = Vec::new();
        for index in 0..u64::from(header.e_phnum) {
            // SAFETY: as above.
            let part: Elf64_Phdr =
                unsafe { read(&file, header.e_phoff + index * u64::from(header.e_phentsize)) }?;
            if part.p_type == libc::PT_LOAD {
                let start = self.map.bias + part.p_vaddr as usize;
                let pages = start / page * page..(start + part.p_memsz as usize).next_multiple_of(page);
                segments.push(Segment { pages, protection: protection(part.p_flags) });
            }
        }
        Ok(segments)
    }
}

impl Segment {
    pub fn protect(&self, protection: c_int) -> io::Result<()> {
        // SAFETY: the pages are those of an object that nothing uses yet.
        let result = unsafe {
            libc::mprotect(with_exposed_provenance_mut(self.pages.start), self.pages.len(), protection)
        };
        if result == 0 { Ok(()) } else { Err(io::Error::last_os_error()) }
    }
}

fn protection(flags: u32) -> c_int {
    let mut protection = 0;
    for (flag, right) in
        [(libc::PF_R, libc::PROT_READ), (libc::PF_W, libc::PROT_WRITE), (libc::PF_X, libc::PROT_EXEC)]
    {
        if flags & flag != 0 {
            protection |= right;
        }
    }
    protection
}

/// # Safety
/// Any bytes must be a `T`.
unsafe fn read<T>(file: &File, offset: u64) -> io::Result<T> {
    let mut bytes = vec![0; size_of::<T>()];
    file.read_exact_at(&mut bytes, offset)?;
    // SAFETY: the caller's promise.
    Ok(unsafe { bytes.as_ptr().cast::<T>().read_unaligned() })
}
