//! Device memory that another process can open.

use crate::Cuda;
use crate::context::{Context, Gpus};
use crate::device::Device;
use crate::driver::{MemoryKind, PointerInfo, cu, cu_get, sys};
use crate::platform::device_of;
use crate::usm::{address, number};
use parking_lot::Mutex;
use std::collections::BTreeMap;
use ur_adapter::{Address, Code, Error, Opaque, Ref, Result, api};
use ur_adapter_kit::process;

/// The driver's handle of a whole block, and then the offset of the allocation in it.
const TOKEN_SIZE: usize = size_of::<sys::CUipcMemHandle>() + size_of::<u64>();

/// The tokens that have been given out, by their addresses.
static TOKENS: Mutex<BTreeMap<usize, Vec<u8>>> = Mutex::new(BTreeMap::new());

fn block_of(memory: Address) -> Result<PointerInfo> {
    match PointerInfo::of(number(memory))? {
        Some(info) if info.kind == MemoryKind::Device => Ok(info),
        _ => Err(Error::new(Code::ERROR_INVALID_VALUE, format!("{memory:?} is not device memory"))),
    }
}

impl api::Ipc for Cuda {
    fn get_mem_handle_exp(context: &Ref<Context>, memory: Address) -> Result<(Opaque, usize)> {
        let block = block_of(memory)?;
        // SAFETY: an allocation starts there.
        let handle = context
            .gpu(device_of(block.device)?)?
            .context
            .with(|| unsafe { cu_get!(cuIpcGetMemHandle(block.base)) })?;
        let mut token =
            [&handle.reserved.map(i8::cast_unsigned)[..], &(number(memory) - block.base).to_ne_bytes()]
                .concat();
        let place = token.as_mut_ptr();
        TOKENS.lock().insert(place.addr(), token);
        Ok((Opaque(place.cast()), TOKEN_SIZE))
    }

    fn put_mem_handle_exp(_: &Ref<Context>, token: Opaque) -> Result<()> {
        if TOKENS.lock().remove(&token.0.addr()).is_none() {
            return Err(Error::new(Code::ERROR_INVALID_VALUE, "it is no token of this process"));
        }
        Ok(())
    }

    fn open_mem_handle_exp(context: &Ref<Context>, device: &Ref<Device>, token: &[u8]) -> Result<Address> {
        let (TOKEN_SIZE, Some(handle), Some(offset)) = (token.len(), token.first_chunk(), token.last_chunk())
        else {
            let message = format!("a token has {TOKEN_SIZE} bytes, not {}", token.len());
            return Err(Error::new(Code::ERROR_INVALID_VALUE, message));
        };
        let handle = sys::CUipcMemHandle { reserved: handle.map(u8::cast_signed) };
        let flags = sys::CUipcMem_flags::CU_IPC_MEM_LAZY_ENABLE_PEER_ACCESS as u32;
        // SAFETY: the caller vouches for the token, so the offset lies in the block.
        unsafe {
            Ok(address(
                context.gpu(device)?.context.with(|| cu_get!(cuIpcOpenMemHandle_v2(handle, flags)))?
                    + u64::from_ne_bytes(*offset),
            ))
        }
    }

    fn close_mem_handle_exp(context: &Ref<Context>, memory: Address) -> Result<()> {
        if process::is_forked_child() {
            return Ok(());
        }
        let block = block_of(memory)?;
        context.finish()?;
        // SAFETY: no command uses it any more, and the driver refuses a block that was not opened.
        Ok(context.any_gpu()?.context.with(|| unsafe { cu!(cuIpcCloseMemHandle(block.base)) })?)
    }
}
