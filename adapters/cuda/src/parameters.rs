//! A launch's arguments, as the driver takes them.

use crate::Cuda;
use smallvec::SmallVec;
use std::ffi::c_void;
use ur_adapter::{Code, Error, Result};
use ur_adapter_kit::arguments::{Argument, Arguments};

/// A launch with no more parameters than this allocates nothing.
const INLINE: usize = 64;
/// Each parameter has a byte at least, and no driver takes more bytes than this.
const MOST: usize = 32_764;
const MOST_ALIGNMENT: usize = 128;

#[derive(Debug, Clone, Copy, PartialEq)]
enum Slot<'a> {
    Missing,
    Value(&'a [u8]),
    /// The driver reads as many of its bytes as the parameter has.
    Word(u64),
    Local(usize),
}

#[derive(Default)]
pub struct Parameters<'a> {
    slots: SmallVec<[Slot<'a>; INLINE]>,
}

pub type Pointers = SmallVec<[*const c_void; INLINE]>;

/// Refuses an argument that the kernel has no such parameter for. An old driver gives no `sizes`.
#[inline]
pub fn check(sizes: Option<&[usize]>, index: u32, argument: &Argument<'_, Cuda>) -> Result<()> {
    let count = sizes.map_or(MOST, <[usize]>::len);
    if index as usize >= count {
        let message = format!("there is no argument {index}: the kernel takes {count}");
        return Err(Error::new(Code::ERROR_INVALID_KERNEL_ARGUMENT_INDEX, message));
    }
    let size = sizes.map(|sizes| sizes[index as usize]);
    let (given, fits) = match argument {
        Argument::Value(bytes) => {
            (bytes.len(), size.map_or((1..=MOST).contains(&bytes.len()), |size| size == bytes.len()))
        }
        Argument::Pointer(_) | Argument::Memory(..) => (8, size.is_none_or(|size| size == 8)),
        Argument::Local(_) | Argument::Sampler(_) => (8, size.is_none_or(|size| size <= 8)),
    };
    if !fits {
        let message =
            format!("argument {index} has {given} bytes, and its parameter {}", size.unwrap_or(MOST));
        return Err(Error::new(Code::ERROR_INVALID_KERNEL_ARGUMENT_SIZE, message));
    }
    Ok(())
}

impl<'a> Parameters<'a> {
    #[inline]
    pub fn gather(&mut self, sizes: Option<&[usize]>, arguments: impl Arguments<'a, Cuda>) -> Result<()> {
        self.slots.resize(sizes.map_or(0, <[usize]>::len), Slot::Missing);
        for argument in arguments {
            let (index, argument) = argument?;
            check(sizes, index, &argument)?;
            if self.slots.len() <= index as usize {
                self.slots.resize(index as usize + 1, Slot::Missing);
            }
            self.slots[index as usize] = match argument {
                Argument::Value(bytes) => Slot::Value(bytes),
                Argument::Pointer(address) => Slot::Word(address.to_usize() as u64),
                Argument::Memory(memory, _) => Slot::Word(memory.word()),
                Argument::Sampler(sampler) => Slot::Word(sampler.word()),
                Argument::Local(size) => Slot::Local(size),
            };
        }
        Ok(())
    }

    /// Adds the place of each value to `pointers`, and gives the bytes of local memory. As DPC++ has it, a
    /// local argument is an offset into one block, which starts with the launch's own `work_group_memory`.
    #[inline]
    pub fn place(&mut self, work_group_memory: usize, pointers: &mut Pointers) -> Result<usize> {
        let mut local = work_group_memory;
        for (index, slot) in self.slots.iter_mut().enumerate() {
            if let Slot::Local(size) = *slot {
                let offset = local
                    .checked_next_multiple_of(size.min(MOST_ALIGNMENT).next_power_of_two())
                    .unwrap_or(local);
                (*slot, local) = (Slot::Word(offset as u64), offset.saturating_add(size));
            }
            pointers.push(match slot {
                Slot::Value(bytes) => bytes.as_ptr().cast(),
                Slot::Word(word) => std::ptr::from_ref(word).cast(),
                _ => {
                    return Err(Error::new(
                        Code::ERROR_INVALID_KERNEL_ARGS,
                        format!("argument {index} is not given"),
                    ));
                }
            });
        }
        Ok(local)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each argument is its index, and its bytes or else the size of its local memory.
    type Given<'a> = (u32, Result<&'a [u8], usize>);

    fn pack<'a>(sizes: Option<&[usize]>, given: &'a [Given<'a>]) -> Result<(Vec<Slot<'a>>, usize), Code> {
        let arguments = given
            .iter()
            .map(|(index, value)| Ok((*index, value.map_or_else(Argument::Local, Argument::Value))));
        let mut parameters = Parameters::default();
        let local =
            parameters.gather(sizes, arguments).and_then(|()| parameters.place(5, &mut Pointers::new()));
        Ok((parameters.slots.to_vec(), local.map_err(|error| error.code)?))
    }

    #[test]
    fn arguments_come_in_any_order_and_local_ones_are_laid_out_by_index() {
        let given = [(3, Err(1000)), (1, Ok(&b"12345678"[..])), (2, Err(6)), (0, Ok(b"1234"))];
        let expected = vec![Slot::Value(b"1234"), Slot::Value(b"12345678"), Slot::Word(8), Slot::Word(128)];
        for sizes in [None, Some(&[4, 8, 4, 4][..])] {
            assert_eq!(pack(sizes, &given), Ok((expected.clone(), 1128)));
        }
        assert_eq!(pack(None, &[(0, Err(usize::MAX)), (1, Err(usize::MAX))]).unwrap().1, usize::MAX);
    }

    #[test]
    fn a_wrong_size_a_wrong_index_and_a_gap_are_refused() {
        let (word, large) = (Ok(&b"1234"[..]), vec![0; 64 << 10]);
        assert_eq!(pack(Some(&[8]), &[(0, word)]), Err(Code::ERROR_INVALID_KERNEL_ARGUMENT_SIZE));
        assert_eq!(pack(None, &[(0, Ok(&large))]), Err(Code::ERROR_INVALID_KERNEL_ARGUMENT_SIZE));
        assert_eq!(pack(Some(&[4]), &[(1, word)]), Err(Code::ERROR_INVALID_KERNEL_ARGUMENT_INDEX));
        assert_eq!(pack(None, &[(u32::MAX, word)]), Err(Code::ERROR_INVALID_KERNEL_ARGUMENT_INDEX));
        assert_eq!(pack(Some(&[4, 4]), &[(0, word)]), Err(Code::ERROR_INVALID_KERNEL_ARGS));
    }
}
