//! A kernel's arguments, whether they come with a launch or were stored before it.

use crate::headroom;
use crate::order::Likeness;
use parking_lot::{RwLock, RwLockReadGuard};
use smallvec::SmallVec;
use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};
use ur_adapter::types::{ExpKernelArgProperties, ExpKernelArgPropertiesValue as Given, MemFlags};
use ur_adapter::{Address, Code, Error, Objects, Ref, Result};

pub enum Argument<'a, A: Objects> {
    Value(&'a [u8]),
    /// It may be null, which is also how a null memory object arrives.
    Pointer(Address),
    /// A buffer or an image, with what the kernel does to it.
    Memory(&'a Ref<A::Mem>, MemFlags),
    /// The bytes that each work-group gets.
    Local(usize),
    Sampler(&'a Ref<A::Sampler>),
}

impl<'a, A: Objects> Argument<'a, A> {
    pub fn memory(memory: Option<&'a Ref<A::Mem>>, access: MemFlags) -> Self {
        match memory {
            Some(memory) => Self::Memory(memory, access),
            None => Self::Pointer(Address::NULL),
        }
    }
}

/// Arguments, each with the index of its parameter, in no particular order.
pub trait Arguments<'a, A: Objects>: Iterator<Item = Result<(u32, Argument<'a, A>)>> + Clone {}

impl<'a, A: Objects, I: Iterator<Item = Result<(u32, Argument<'a, A>)>> + Clone> Arguments<'a, A> for I {}

/// The arguments that a caller passes with a launch.
#[inline]
pub fn given<A: Objects>(args: &[ExpKernelArgProperties]) -> impl Arguments<'_, A> {
    args.iter().map(
        #[inline(always)]
        |arg| {
            let argument = match arg.value::<A>()? {
                Given::Value(bytes) => Argument::Value(bytes),
                Given::Pointer(address) => Argument::Pointer(address.unwrap_or(Address::NULL)),
                Given::MemObj(tuple) => Argument::memory(tuple.mem::<A>()?, tuple.flags()),
                Given::Local => Argument::Local(arg.size()),
                Given::Sampler(sampler) => Argument::Sampler(sampler),
                _ => {
                    return Err(Error::new(
                        Code::ERROR_UNSUPPORTED_ENUMERATION,
                        "an argument is of an unknown kind",
                    ));
                }
            };
            Ok((arg.index(), argument))
        },
    )
}

/// Launches of one kernel, over one range and with the same arguments, are alike.
#[inline]
pub fn likeness<'a, A: Objects>(
    kernel: &Ref<A::Kernel>,
    global_size: &[usize],
    arguments: impl Arguments<'a, A>,
) -> Likeness {
    Likeness::of((Ref::addr(kernel), global_size), |hasher| {
        // An argument that cannot be read fails the launch.
        for argument in arguments {
            let Ok((_, argument)) = argument else { return };
            match argument {
                Argument::Value(bytes) => hasher.write(bytes),
                Argument::Pointer(address) => address.hash(hasher),
                Argument::Memory(memory, _) => Ref::addr(memory).hash(hasher),
                Argument::Local(size) => size.hash(hasher),
                Argument::Sampler(sampler) => Ref::addr(sampler).hash(hasher),
            }
        }
    })
}

/// A value of up to this size needs no allocation.
const INLINE_BYTES: usize = 32;

enum Owned<A: Objects> {
    Value(SmallVec<[u8; INLINE_BYTES]>),
    Pointer(Address),
    Memory(Ref<A::Mem>, MemFlags),
    Local(usize),
    Sampler(Ref<A::Sampler>),
}

/// Copies of arguments, such as a recorded launch keeps.
pub struct ArgumentList<A: Objects>(BTreeMap<u32, Owned<A>>);

impl<A: Objects> Default for ArgumentList<A> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

impl<A: Objects> ArgumentList<A> {
    pub fn copy_of<'a>(arguments: impl Arguments<'a, A>) -> Result<Self> {
        let mut list = Self::default();
        for argument in arguments {
            let (index, argument) = argument?;
            list.try_set(index, argument)?;
        }
        Ok(list)
    }

    pub fn set(&mut self, index: u32, argument: Argument<'_, A>) {
        let owned = match argument {
            Argument::Value(bytes) => Owned::Value(SmallVec::from_slice(bytes)),
            Argument::Pointer(address) => Owned::Pointer(address),
            Argument::Memory(memory, access) => Owned::Memory(memory.clone(), access),
            Argument::Local(size) => Owned::Local(size),
            Argument::Sampler(sampler) => Owned::Sampler(sampler.clone()),
        };
        self.0.insert(index, owned);
    }

    /// As [`Self::set`], but a value that there is no room to copy is an error, and does not abort the process.
    pub fn try_set(&mut self, index: u32, argument: Argument<'_, A>) -> Result<()> {
        match argument {
            Argument::Value(bytes) if bytes.len() > INLINE_BYTES => {
                self.0.insert(index, Owned::Value(headroom::copy_of(bytes)?.into()));
            }
            _ => self.set(index, argument),
        }
        Ok(())
    }

    /// In the order of their indices.
    pub fn iter(&self) -> impl Arguments<'_, A> {
        self.0.iter().map(|(index, owned)| {
            let argument = match owned {
                Owned::Value(bytes) => Argument::Value(bytes),
                Owned::Pointer(address) => Argument::Pointer(*address),
                Owned::Memory(memory, access) => Argument::Memory(memory, *access),
                Owned::Local(size) => Argument::Local(*size),
                Owned::Sampler(sampler) => Argument::Sampler(sampler),
            };
            Ok((*index, argument))
        })
    }
}

/// What `urKernelSetArg*` have stored on a kernel.
pub struct StoredArguments<A: Objects>(RwLock<ArgumentList<A>>);

impl<A: Objects> Default for StoredArguments<A> {
    fn default() -> Self {
        Self(RwLock::default())
    }
}

impl<A: Objects> StoredArguments<A> {
    pub fn set(&self, index: u32, argument: Argument<'_, A>) {
        self.0.write().set(index, argument);
    }

    pub fn try_set(&self, index: u32, argument: Argument<'_, A>) -> Result<()> {
        self.0.write().try_set(index, argument)
    }

    pub fn read(&self) -> RwLockReadGuard<'_, ArgumentList<A>> {
        self.0.read()
    }
}
