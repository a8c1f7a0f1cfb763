//! All that the interposer knows of the processor.

use super::object::Segment;
use std::{io, ptr};

#[cfg(not(target_arch = "x86_64"))]
compile_error!("an existing library can be traced only on x86-64");

/// The kinds of relocation that write a symbol's address as it is: `64`, `GLOB_DAT` and `JUMP_SLOT`.
pub const WHOLE_ADDRESS_RELOCATIONS: [u32; 3] = [1, 6, 7];

const JUMP_SIZE: usize = 32;

/// For each of `targets`, the address of code that adds one to `counter` and jumps there. It changes no argument,
/// so the function's signature need not be known. The code is never freed.
pub fn counting_jumps(targets: &[usize], counter: usize) -> io::Result<Vec<usize>> {
    let code: Vec<u8> = targets.iter().flat_map(|&target| counting_jump(target, counter)).collect();
    if code.is_empty() {
        return Ok(Vec::new());
    }
    // SAFETY: the mapping is new, and as long as the code.
    let start = unsafe {
        let (protection, flags) =
            (libc::PROT_READ | libc::PROT_WRITE, libc::MAP_PRIVATE | libc::MAP_ANONYMOUS);
        let pages = libc::mmap(ptr::null_mut(), code.len(), protection, flags, -1, 0);
        if pages == libc::MAP_FAILED {
            return Err(io::Error::last_os_error());
        }
        code.as_ptr().copy_to(pages.cast(), code.len());
        pages.expose_provenance()
    };
    let segment = Segment { pages: start..start + code.len(), protection: libc::PROT_READ | libc::PROT_EXEC };
    segment.protect(segment.protection)?;
    Ok(segment.pages.step_by(JUMP_SIZE).collect())
}

/// No call passes anything in `r11`.
fn counting_jump(target: usize, counter: usize) -> [u8; JUMP_SIZE] {
    let parts: [&[u8]; 7] = [
        &[0xf3, 0x0f, 0x1e, 0xfa], // endbr64
        &[0x49, 0xbb],             // mov r11,
        &counter.to_le_bytes(),
        &[0xf0, 0x49, 0xff, 0x03], // lock inc qword ptr [r11]
        &[0x49, 0xbb],             // mov r11,
        &target.to_le_bytes(),
        &[0x41, 0xff, 0xe3, 0xcc], // jmp r11; int3
    ];
    parts.concat().try_into().expect("the parts fill a jump")
}
