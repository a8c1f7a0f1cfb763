//! One device's access to another's memory.

use crate::Cuda;
use crate::device::Device;
use crate::driver::sys::CUdevice_P2PAttribute as Attribute;
use crate::driver::{cu, cu_get};
use ur_adapter::query::ExpPeerInfo;
use ur_adapter::{Answered, Error, Ref, Result, api};

impl api::UsmP2p for Cuda {
    fn enable_peer_access_exp(device: &Ref<Device>, peer: &Ref<Device>) -> Result<()> {
        let peer = peer.primary()?.context.handle();
        // SAFETY: primary contexts are kept for good.
        Ok(device.primary()?.context.with(|| unsafe { cu!(cuCtxEnablePeerAccess(peer.0, 0)) })?)
    }

    fn disable_peer_access_exp(device: &Ref<Device>, peer: &Ref<Device>) -> Result<()> {
        let peer = peer.primary()?.context.handle();
        // SAFETY: primary contexts are kept for good.
        Ok(device.primary()?.context.with(|| unsafe { cu!(cuCtxDisablePeerAccess(peer.0)) })?)
    }

    fn peer_access_get_info_exp(
        device: &Ref<Device>,
        peer: &Ref<Device>,
        query: ExpPeerInfo<'_>,
    ) -> Result<Answered> {
        let (reply, attribute) = match query {
            ExpPeerInfo::UrPeerAccessSupport(reply) => {
                (reply, Attribute::CU_DEVICE_P2P_ATTRIBUTE_ACCESS_SUPPORTED)
            }
            ExpPeerInfo::UrPeerAtomicsSupport(reply) => {
                (reply, Attribute::CU_DEVICE_P2P_ATTRIBUTE_NATIVE_ATOMIC_SUPPORTED)
            }
            _ => return Err(Error::unsupported_query()),
        };
        // SAFETY: it takes only numbers and its output.
        let ask = || unsafe { cu_get!(cuDeviceGetP2PAttribute(attribute, device.cuda.0, peer.cuda.0)) };
        Ok(reply.set(if device == peer { 0 } else { ask()? }))
    }
}
