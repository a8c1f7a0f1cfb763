//! One device's access to another's memory.

use crate::LevelZero;
use crate::device::Device;
use ur_adapter::query::ExpPeerInfo;
use ur_adapter::{Answered, Code, Error, Ref, Result, api};
use ze_sys::*;

/// Access between a context's devices is always on, where it is possible.
impl api::UsmP2p for LevelZero {
    fn enable_peer_access_exp(device: &Ref<Device>, peer: &Ref<Device>) -> Result<()> {
        if !device.can_access(peer)? {
            return Err(Error::new(
                Code::ERROR_INVALID_OPERATION,
                "the device cannot reach the other's memory",
            ));
        }
        Ok(())
    }

    fn disable_peer_access_exp(device: &Ref<Device>, peer: &Ref<Device>) -> Result<()> {
        Self::enable_peer_access_exp(device, peer)
    }

    fn peer_access_get_info_exp(
        device: &Ref<Device>,
        peer: &Ref<Device>,
        query: ExpPeerInfo<'_>,
    ) -> Result<Answered> {
        let (reply, flag) = match query {
            ExpPeerInfo::UrPeerAccessSupport(reply) => (reply, ZE_DEVICE_P2P_PROPERTY_FLAG_ACCESS),
            ExpPeerInfo::UrPeerAtomicsSupport(reply) => (reply, ZE_DEVICE_P2P_PROPERTY_FLAG_ATOMICS),
            _ => return Err(Error::unsupported_query()),
        };
        Ok(reply.set((device.peer_flags(peer)? & flag != 0).into()))
    }
}
