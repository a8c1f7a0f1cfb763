//! Memory of every kind, each block with a model of what it should hold.

use super::test::State;
use super::*;
use std::{ptr, slice};

/// Bytes around each block that no command may touch. It keeps the alignment that allocators give.
const GUARD: usize = 256;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Device,
    Host,
    Shared,
    /// Host memory that the adapter has not been told of.
    Plain,
    Buffer,
}

impl Kind {
    pub const USM: [Self; 3] = [Self::Device, Self::Host, Self::Shared];
    /// What a kernel can take.
    pub const ARGUMENTS: [Self; 4] = [Self::Device, Self::Host, Self::Shared, Self::Buffer];
}

/// A run of bytes in a modelled block.
#[derive(Clone, Copy)]
pub struct Memory {
    test: Test,
    pub kind: Kind,
    /// The buffer's handle, or an address.
    base: *mut c_void,
    /// Where this run starts, from `base`.
    pub offset: usize,
    pub len: usize,
    model: usize,
    /// Where `base` lies in the model. It is negative if the model starts further on.
    origin: isize,
}

// SAFETY: it only names memory; cases order their use of it through the API.
unsafe impl Send for Memory {}
// SAFETY: as above.
unsafe impl Sync for Memory {}

pub(super) struct Model {
    whole: Memory,
    expected: Vec<u8>,
    /// The bytes of guard before what the case sees.
    lead: usize,
}

impl State {
    /// `len` bytes of noise, with guard bytes after them and, unless they are a buffer, before.
    pub fn memory(&'static self, kind: Kind, len: usize) -> Memory {
        let lead = if kind == Kind::Buffer { 0 } else { GUARD };
        let size = lead + len + GUARD;
        let base = match kind {
            Kind::Buffer => {
                let flags = ur_mem_flags_t::READ_WRITE;
                self.own(make!(urMemBufferCreate(self.context, flags, size, null())).succeeds()).cast()
            }
            Kind::Plain => self.plain(size),
            _ => self.own_usm(self.allocate(kind, size, null(), null_mut()).succeeds()),
        };
        let whole = self.adopt(kind, base, size);
        self.models.lock()[whole.model].lead = lead;
        whole.part(lead, len)
    }

    pub fn words(&'static self, kind: Kind, count: usize) -> Memory {
        self.memory(kind, count * 4)
    }

    pub fn zeros(&'static self, kind: Kind, words: usize) -> Memory {
        let memory = self.words(kind, words);
        memory.write(&vec![0; memory.len]);
        memory
    }

    /// Whole pages of ordinary memory, which last until the case ends.
    pub fn plain(&self, size: usize) -> *mut c_void {
        // SAFETY: it takes no pointer.
        let address = unsafe { libc::aligned_alloc(4096, size.next_multiple_of(4096)) };
        assert!(!address.is_null(), "the host is out of memory");
        // SAFETY: it came from the C allocator, and the case's queues have finished by then.
        self.defer(0, move || unsafe { libc::free(address) });
        address
    }

    /// Skips the case if the device lacks this kind of USM.
    pub fn needs_usm(&self, kind: Kind) {
        let support = match kind {
            Kind::Device => DeviceInfo::USM_DEVICE_SUPPORT,
            Kind::Host => DeviceInfo::USM_HOST_SUPPORT,
            _ => DeviceInfo::USM_SINGLE_SHARED_SUPPORT,
        };
        self.needs_flags(support, ur_device_usm_access_capability_flags_t::ACCESS.0);
    }

    pub fn allocate(
        &self,
        kind: Kind,
        size: usize,
        desc: *const ur_usm_desc_t,
        pool: ur_usm_pool_handle_t,
    ) -> Outcome<*mut c_void> {
        self.needs_usm(kind);
        match kind {
            Kind::Device => make!(urUSMDeviceAlloc(self.context, self.device, desc, pool, size)),
            Kind::Host => make!(urUSMHostAlloc(self.context, desc, pool, size)),
            _ => make!(urUSMSharedAlloc(self.context, self.device, desc, pool, size)),
        }
    }

    /// Has an allocation freed when the case ends, or by `give_back` of its address.
    pub fn own_usm(&self, address: *mut c_void) -> *mut c_void {
        let context = self.context;
        self.defer(address.addr(), move || call!(urUSMFree(context, address)).succeeds());
        address
    }

    /// Fills memory that the case made itself with noise, and models it from now on.
    pub fn adopt(&'static self, kind: Kind, base: *mut c_void, len: usize) -> Memory {
        let noise = self.noise(len);
        let whole = self.model(kind, base, &noise);
        whole.write(&noise);
        whole
    }

    /// Models memory that should hold `contents` already.
    pub fn model(&'static self, kind: Kind, base: *mut c_void, contents: &[u8]) -> Memory {
        self.model_from(kind, base, 0, contents)
    }

    /// As `model`, for the bytes from `offset` on.
    pub fn model_from(
        &'static self,
        kind: Kind,
        base: *mut c_void,
        offset: usize,
        contents: &[u8],
    ) -> Memory {
        let mut models = self.models.lock();
        let (len, origin) = (contents.len(), -(offset as isize));
        let whole = Memory { test: self, kind, base, offset, len, model: models.len(), origin };
        models.push(Model { whole, expected: contents.to_vec(), lead: 0 });
        whole
    }

    /// Compares every block with its model. It waits for none of the case's queues.
    #[track_caller]
    pub fn verify(&self) {
        let count = self.models.lock().len();
        for index in 0..count {
            let whole = self.models.lock()[index].whole;
            whole.verify();
        }
    }
}

impl Memory {
    pub fn part(self, offset: usize, len: usize) -> Self {
        assert!(offset + len <= self.len, "the case names bytes outside its memory");
        Self { offset: self.offset + offset, len, ..self }
    }

    /// The same bytes, under the handle of a sub-buffer or at the address of a second mapping.
    pub fn seen_as(self, kind: Kind, base: *mut c_void) -> Self {
        Self { kind, base, offset: 0, origin: self.start() as isize, ..self }
    }

    /// Where it starts in its model.
    fn start(self) -> usize {
        self.offset.wrapping_add_signed(self.origin)
    }

    pub fn address(self) -> *mut c_void {
        assert!(self.kind != Kind::Buffer, "a buffer has no address");
        self.base.wrapping_byte_add(self.offset)
    }

    pub fn buffer(self) -> ur_mem_handle_t {
        assert!(self.kind == Kind::Buffer, "it is not a buffer");
        self.base.cast()
    }

    /// Changes the memory and its model.
    pub fn write(self, bytes: &[u8]) {
        let (queue, from, len) = (self.test.service, bytes.as_ptr().cast(), bytes.len());
        self.expect(bytes);
        match self.kind {
            Kind::Buffer => {
                let (buffer, at) = (self.buffer(), self.offset);
                call!(urEnqueueMemBufferWrite(queue, buffer, true, at, len, from, 0, null(), null_mut()))
                    .succeeds();
            }
            Kind::Device => {
                call!(urEnqueueUSMMemcpy(queue, true, self.address(), from, len, 0, null(), null_mut()))
                    .succeeds();
            }
            // SAFETY: the host can reach these kinds, and `expect` has checked the length.
            _ => unsafe { ptr::copy_nonoverlapping(bytes.as_ptr(), self.address().cast(), len) },
        }
    }

    pub fn read(self) -> Vec<u8> {
        let mut bytes = vec![0_u8; self.len];
        let (queue, to, len) = (self.test.service, bytes.as_mut_ptr().cast(), self.len);
        match self.kind {
            Kind::Buffer => {
                let (buffer, at) = (self.buffer(), self.offset);
                call!(urEnqueueMemBufferRead(queue, buffer, true, at, len, to, 0, null(), null_mut()))
                    .succeeds();
            }
            Kind::Device => {
                call!(urEnqueueUSMMemcpy(queue, true, to, self.address(), len, 0, null(), null_mut()))
                    .succeeds();
            }
            // SAFETY: the host can reach these kinds, and the run lies inside its block.
            _ => unsafe { ptr::copy_nonoverlapping(self.address().cast(), bytes.as_mut_ptr(), len) },
        }
        bytes
    }

    pub fn expected(self) -> Vec<u8> {
        self.test.models.lock()[self.model].expected[self.start()..][..self.len].to_vec()
    }

    pub fn expected_words(self) -> Vec<u32> {
        words_of(&self.expected())
    }

    /// Changes the model of the first bytes.
    pub fn expect(self, bytes: &[u8]) {
        let start = self.part(0, bytes.len()).start();
        self.test.models.lock()[self.model].expected[start..][..bytes.len()].copy_from_slice(bytes);
    }

    pub fn expect_words(self, words: impl IntoIterator<Item = u32>) {
        self.expect(bytes_of(&words.into_iter().collect::<Vec<_>>()));
    }

    /// Changes the model of each word.
    pub fn expect_each(self, change: impl Fn(u32) -> u32) {
        self.expect_words(self.expected_words().into_iter().map(change));
    }

    /// Stops modelling the block, which is about to go.
    pub fn forget(self) {
        self.test.models.lock()[self.model].whole.len = 0;
    }

    /// Frees or releases the block now.
    pub fn free(self) {
        self.forget();
        self.test.give_back(self.base.addr());
    }

    /// Compares this run alone with its model.
    #[track_caller]
    pub fn verify(self) {
        if self.len == 0 {
            return;
        }
        let (actual, expected) = (self.read(), self.expected());
        if actual != expected {
            let wrong: Vec<_> = (0..self.len).filter(|at| actual[*at] != expected[*at]).collect();
            let shown = wrong[0]..self.len.min(wrong[0] + 8);
            let lead = self.test.models.lock()[self.model].lead;
            let first = (self.start() + wrong[0]) as isize - lead as isize;
            let (count, kind, block) = (wrong.len(), self.kind, self.model);
            let (actual, expected) = (&actual[shown.clone()], &expected[shown]);
            panic!(
                "{count} wrong bytes in block {block} ({kind:?}); at {first}: {actual:02x?}, not {expected:02x?}"
            );
        }
    }
}

/// Numbers, in which every byte has a value.
pub trait Number: Copy {}

impl Number for u8 {}
impl Number for u16 {}
impl Number for u32 {}
impl Number for u64 {}
impl Number for usize {}
impl Number for f32 {}

pub fn bytes_of<T: Number>(numbers: &[T]) -> &[u8] {
    // SAFETY: a number has no padding.
    unsafe { slice::from_raw_parts(numbers.as_ptr().cast(), size_of_val(numbers)) }
}

fn words_of(bytes: &[u8]) -> Vec<u32> {
    bytes.as_chunks().0.iter().map(|word| u32::from_ne_bytes(*word)).collect()
}
