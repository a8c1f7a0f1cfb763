//! Images, as the driver's arrays. One lives on a single device.

use crate::Cuda;
use crate::context::{Context, Gpus};
use crate::driver::sys::{self, CUarray_format};
use crate::driver::{Array, Handle, Side, copy};
use crate::usm::{at_once, number};
use ur_adapter::query::ImageInfo;
use ur_adapter::types::{
    ImageChannelOrder, ImageChannelType, ImageDesc, ImageFormat, MemType, RectOffset, RectRegion,
};
use ur_adapter::{Address, Answered, Code, Error, Ref, Result};
use ur_adapter_kit::objects::Retiring;
use ur_adapter_kit::transfer::{Extent, Layout, extent};
use ur_adapter_kit::usm::retrying;

pub struct Image {
    pub array: Retiring<Cuda, Array>,
    layout: ImageLayout,
}

#[derive(Clone, Copy)]
struct ImageLayout {
    format: ImageFormat,
    kind: MemType,
    pixel: usize,
    /// Its width, height and depth in pixels. The layers of an array take the first axis that it lacks.
    pixels: [usize; 3],
    descriptor: sys::CUDA_ARRAY3D_DESCRIPTOR,
}

impl ImageLayout {
    #[expect(non_snake_case, reason = "the names of the driver's fields")]
    fn new(format: ImageFormat, desc: &ImageDesc) -> Result<Self> {
        use CUarray_format::*;
        let unsupported = || {
            Error::new(
                Code::ERROR_UNSUPPORTED_IMAGE_FORMAT,
                format!("CUDA has no pixels of {:?} and {:?}", format.channelOrder, format.channelType),
            )
        };
        let NumChannels = match format.channelOrder {
            ImageChannelOrder::R | ImageChannelOrder::A => 1,
            ImageChannelOrder::RG | ImageChannelOrder::RA => 2,
            ImageChannelOrder::RGBA => 4,
            _ => return Err(unsupported()),
        };
        let (Format, channel) = match format.channelType {
            ImageChannelType::UNORM_INT8 | ImageChannelType::UNSIGNED_INT8 => (CU_AD_FORMAT_UNSIGNED_INT8, 1),
            ImageChannelType::SNORM_INT8 | ImageChannelType::SIGNED_INT8 => (CU_AD_FORMAT_SIGNED_INT8, 1),
            ImageChannelType::UNORM_INT16 | ImageChannelType::UNSIGNED_INT16 => {
                (CU_AD_FORMAT_UNSIGNED_INT16, 2)
            }
            ImageChannelType::SNORM_INT16 | ImageChannelType::SIGNED_INT16 => (CU_AD_FORMAT_SIGNED_INT16, 2),
            ImageChannelType::HALF_FLOAT => (CU_AD_FORMAT_HALF, 2),
            ImageChannelType::UNSIGNED_INT32 => (CU_AD_FORMAT_UNSIGNED_INT32, 4),
            ImageChannelType::SIGNED_INT32 => (CU_AD_FORMAT_SIGNED_INT32, 4),
            ImageChannelType::FLOAT => (CU_AD_FORMAT_FLOAT, 4),
            _ => return Err(unsupported()),
        };
        let kind = desc.type_();
        let Width = desc.width();
        let height = desc.height();
        let layers = desc.array_size();
        let (pixels, Height, Depth, layered) = match kind {
            MemType::IMAGE1D => ([Width, 1, 1], 0, 0, 0),
            MemType::IMAGE2D => ([Width, height, 1], height, 0, 0),
            MemType::IMAGE3D => ([Width, height, desc.depth()], height, desc.depth(), 0),
            MemType::IMAGE1D_ARRAY => ([Width, layers, 1], 0, layers, sys::CUDA_ARRAY3D_LAYERED),
            MemType::IMAGE2D_ARRAY => ([Width, height, layers], height, layers, sys::CUDA_ARRAY3D_LAYERED),
            _ => {
                return Err(Error::new(
                    Code::ERROR_INVALID_IMAGE_FORMAT_DESCRIPTOR,
                    format!("an image cannot be {kind:?}"),
                ));
            }
        };
        if pixels.contains(&0) {
            return Err(Error::new(
                Code::ERROR_INVALID_IMAGE_SIZE,
                format!("an image of {pixels:?} has no pixels"),
            ));
        }
        let Flags = layered | sys::CUDA_ARRAY3D_SURFACE_LDST;
        let descriptor = sys::CUDA_ARRAY3D_DESCRIPTOR { Width, Height, Depth, Format, NumChannels, Flags };
        Ok(Self { format, kind, pixel: channel * NumChannels as usize, pixels, descriptor })
    }

    /// To the driver, the layers of a row are slices.
    fn for_driver(&self, [x, y, z]: [usize; 3]) -> [usize; 3] {
        if self.kind == MemType::IMAGE1D_ARRAY { [x * self.pixel, z, y] } else { [x * self.pixel, y, z] }
    }
}

impl Image {
    pub fn new(
        context: &Ref<Context>,
        format: ImageFormat,
        desc: &ImageDesc,
        contents: Option<Address>,
    ) -> Result<Self> {
        let layout = ImageLayout::new(format, desc)?;
        let cuda = context.any_gpu()?.context;
        let array = retrying(|| match Array::new(cuda, &layout.descriptor).map_err(Error::from) {
            Err(error) if error.code == Code::ERROR_INVALID_VALUE => {
                Err(Error { code: Code::ERROR_INVALID_IMAGE_SIZE, ..error })
            }
            made => made,
        })?;
        let image = Self { array: Retiring::new(context, array), layout };
        if let Some(contents) = contents {
            let extent = layout.for_driver(layout.pixels);
            let from = host_side(contents, desc.row_pitch(), desc.slice_pitch(), extent)?;
            let to = Side::Array { array: image.array.handle, origin: [0; 3] };
            // SAFETY: the caller vouches for the contents.
            at_once(cuda, |mut stream| unsafe { copy(&mut stream, to, from, extent) })?;
        }
        Ok(image)
    }

    /// # Safety
    /// `native` must be an array of this shape that outlives the result.
    pub unsafe fn wrap(
        context: &Ref<Context>,
        format: ImageFormat,
        desc: &ImageDesc,
        native: usize,
        is_owned: bool,
    ) -> Result<Self> {
        let layout = ImageLayout::new(format, desc)?;
        // SAFETY: the caller's promise.
        let array =
            unsafe { Array::wrap(context.any_gpu()?.context, Handle::from_native(native), is_owned) }?;
        Ok(Self { array: Retiring::new(context, array), layout })
    }

    pub fn size(&self) -> usize {
        self.layout.pixels.iter().product::<usize>() * self.layout.pixel
    }

    /// A box of pixels as one side of a copy, and its extent in bytes.
    pub fn side(&self, origin: RectOffset, region: RectRegion) -> Result<(Side, Extent)> {
        let origin = [origin.x, origin.y, origin.z].map(|at| at as usize);
        let region = extent(region);
        let pixels = self.layout.pixels;
        if (0..3).any(|axis| origin[axis].saturating_add(region[axis]) > pixels[axis]) {
            return Err(Error::new(
                Code::ERROR_INVALID_SIZE,
                format!("{region:?} pixels at {origin:?} do not lie in {pixels:?}"),
            ));
        }
        Ok((
            Side::Array { array: self.array.handle, origin: self.layout.for_driver(origin) },
            self.layout.for_driver(region),
        ))
    }

    pub fn answer(&self, query: ImageInfo<'_>) -> Result<Answered> {
        let ImageLayout { format, pixel, descriptor, .. } = self.layout;
        let row = descriptor.Width * pixel;
        let is_layered = descriptor.Flags & sys::CUDA_ARRAY3D_LAYERED != 0;
        Ok(match query {
            ImageInfo::Format(reply) => reply.set(format),
            ImageInfo::ElementSize(reply) => reply.set(pixel),
            ImageInfo::RowPitch(reply) => reply.set(row),
            ImageInfo::SlicePitch(reply) => {
                reply.set(if descriptor.Depth == 0 { 0 } else { row * descriptor.Height.max(1) })
            }
            ImageInfo::Width(reply) => reply.set(descriptor.Width),
            ImageInfo::Height(reply) => reply.set(descriptor.Height),
            ImageInfo::Depth(reply) => reply.set(if is_layered { 0 } else { descriptor.Depth }),
            ImageInfo::ArraySize(reply) => reply.set(if is_layered { descriptor.Depth } else { 0 }),
            ImageInfo::NumMipLevels(reply) | ImageInfo::NumSamples(reply) => reply.set(0),
            _ => return Err(Error::unsupported_query()),
        })
    }
}

pub fn host_side(start: Address, row_pitch: usize, slice_pitch: usize, extent: Extent) -> Result<Side> {
    let Layout { row_pitch, slice_pitch, .. } =
        Layout::pitched(RectOffset::default(), row_pitch, slice_pitch, extent)?;
    Ok(Side::Linear { address: number(start), row_pitch, slice_pitch })
}
