//! Memory objects: buffers and images.

use crate::Cuda;
use crate::context::Context;
use crate::device::Device;
use crate::driver::{Block, PointerInfo};
use crate::image::Image;
use crate::usm::{address, number};
use ur_adapter::query::{ImageInfo, MemInfo};
use ur_adapter::types::{ImageDesc, ImageFormat, MemFlags, MemNativeProperties, NativeHandle};
use ur_adapter::{Address, Answered, Code, Error, Ref, Result, api};
use ur_adapter_kit::buffer::{Buffer, Buffers};

pub enum Memory {
    Buffer(Buffer<Cuda>),
    Image(Image),
}

impl From<Buffer<Cuda>> for Memory {
    fn from(buffer: Buffer<Cuda>) -> Self {
        Self::Buffer(buffer)
    }
}

impl Memory {
    pub fn image(&self) -> Result<&Image> {
        match self {
            Self::Image(image) => Ok(image),
            Self::Buffer(_) => {
                Err(Error::new(Code::ERROR_INVALID_MEM_OBJECT, "it is a buffer, not an image"))
            }
        }
    }

    /// What a kernel gets for it.
    #[inline]
    pub fn word(&self) -> u64 {
        match self {
            Self::Buffer(buffer) => number(buffer.address),
            Self::Image(image) => image.array.surface,
        }
    }
}

impl Buffers for Cuda {
    #[inline]
    fn buffer(memory: &Memory) -> Result<&Buffer<Self>> {
        match memory {
            Memory::Buffer(buffer) => Ok(buffer),
            Memory::Image(_) => {
                Err(Error::new(Code::ERROR_INVALID_MEM_OBJECT, "it is an image, not a buffer"))
            }
        }
    }
}

impl api::Mem for Cuda {
    ur_adapter_kit::buffer_methods!();

    fn get_info(memory: &Ref<Memory>, query: MemInfo<'_, Self>) -> Result<Answered> {
        let (size, context) = match &**memory {
            Memory::Buffer(buffer) => (buffer.size, &buffer.context),
            Memory::Image(image) => (image.size(), &image.context),
        };
        Ok(match query {
            MemInfo::Size(reply) => reply.set(size),
            MemInfo::Context(reply) => reply.set(context),
            _ => return Err(Error::unsupported_query()),
        })
    }

    fn get_native_handle(memory: &Ref<Memory>, _: Option<&Ref<Device>>) -> Result<NativeHandle> {
        Ok(match &**memory {
            Memory::Buffer(buffer) => buffer.address.to_usize(),
            Memory::Image(image) => image.array.handle.to_native(),
        })
    }

    fn buffer_create_with_native_handle(
        native: NativeHandle,
        context: &Ref<Context>,
        properties: Option<&MemNativeProperties>,
    ) -> Result<Ref<Memory>> {
        let unknown =
            || Error::new(Code::ERROR_INVALID_VALUE, format!("the driver has no allocation at {native:#x}"));
        let info = PointerInfo::of(native as u64)?.ok_or_else(unknown)?;
        let (gpu, is_owned) =
            (context.any_gpu()?, properties.is_some_and(MemNativeProperties::is_native_handle_owned));
        // SAFETY: the caller vouches for the allocation, and gives it up if it says so.
        let (start, block) = unsafe {
            (address(native as u64), is_owned.then(|| Block::adopt(gpu.context, info.kind, info.base)))
        };
        Ok(Ref::new(Buffer::wrap(context, start, info.size - (native - info.base as usize), block).into()))
    }

    fn image_create(
        context: &Ref<Context>,
        flags: MemFlags,
        format: &ImageFormat,
        desc: &ImageDesc,
        host: Option<Address>,
    ) -> Result<Ref<Memory>> {
        let contents = ur_adapter_kit::buffer::contents(flags, host)?;
        Ok(Ref::new(Memory::Image(Image::new(context, *format, desc, contents)?)))
    }

    fn image_create_with_native_handle(
        native: NativeHandle,
        context: &Ref<Context>,
        format: &ImageFormat,
        desc: &ImageDesc,
        properties: Option<&MemNativeProperties>,
    ) -> Result<Ref<Memory>> {
        let is_owned = properties.is_some_and(MemNativeProperties::is_native_handle_owned);
        // SAFETY: the caller vouches for the handle.
        Ok(Ref::new(Memory::Image(unsafe { Image::wrap(context, *format, desc, native, is_owned) }?)))
    }

    fn image_get_info(memory: &Ref<Memory>, query: ImageInfo<'_>) -> Result<Answered> {
        memory.image()?.answer(query)
    }
}
