//! Has the dynamic linker bind several shared objects to each other, and to nothing else in the process.
//!
//! Objects see each other's symbols if they are loaded as the dependencies of one more. That one is made here:
//! it has no code, and only lists them.

use elf::abi::{
    DT_NEEDED, DT_NULL, DT_STRSZ, DT_STRTAB, DT_SYMENT, DT_SYMTAB, PF_R, PF_W, PT_DYNAMIC, PT_GNU_STACK,
    PT_LOAD,
};

const HEADER: usize = 64;
/// The part of a header that says which machine the file is for.
const IDENTITY: usize = 24;
const SEGMENT: usize = 56;
const SEGMENTS: usize = 3;
const SYMBOL: usize = 24;
const ENTRY: usize = 16;
/// A multiple of every page size in use.
const ALIGNMENT: usize = 1 << 16;

/// A 64-bit shared object for the same machine as `model`, which needs the libraries at `paths`.
pub fn needing(paths: &[String], model: &[u8]) -> Vec<u8> {
    let mut names = vec![0];
    let mut entries = Vec::new();
    for path in paths {
        entries.push((DT_NEEDED, names.len()));
        names.extend(path.bytes().chain([0]));
    }
    let symbols = HEADER + SEGMENTS * SEGMENT;
    let strings = symbols + SYMBOL;
    let dynamic = (strings + names.len()).next_multiple_of(ENTRY);
    entries.extend([
        (DT_SYMTAB, symbols),
        (DT_SYMENT, SYMBOL),
        (DT_STRTAB, strings),
        (DT_STRSZ, names.len()),
    ]);
    entries.push((DT_NULL, 0));
    let end = dynamic + entries.len() * ENTRY;

    let mut file = model[..IDENTITY].to_vec();
    // No entry point, the segments next, no sections, no flags.
    file.extend([0, HEADER, 0].into_iter().flat_map(usize::to_ne_bytes).chain([0; 4]));
    file.extend(
        [HEADER, SEGMENT, SEGMENTS, 0, 0, 0].into_iter().flat_map(|half| (half as u16).to_ne_bytes()),
    );
    // Without the last, the linker would make the stack executable.
    for (kind, start, end, alignment) in
        [(PT_LOAD, 0, end, ALIGNMENT), (PT_DYNAMIC, dynamic, end, ENTRY), (PT_GNU_STACK, 0, 0, ENTRY)]
    {
        file.extend([kind, PF_R | PF_W].into_iter().flat_map(u32::to_ne_bytes));
        let size = end - start;
        file.extend([start, start, start, size, size, alignment].into_iter().flat_map(usize::to_ne_bytes));
    }
    file.resize(strings, 0);
    file.extend(names);
    file.resize(dynamic, 0);
    file.extend(
        entries.into_iter().flat_map(|(tag, value)| [tag.to_ne_bytes(), value.to_ne_bytes()]).flatten(),
    );
    file
}
