//! Samplers. The driver has none: DPC++'s kernels sample in software, as a word tells them to.

use crate::Cuda;
use crate::context::Context;
use ur_adapter::query::SamplerInfo;
use ur_adapter::types::{SamplerAddressingMode, SamplerDesc, SamplerFilterMode};
use ur_adapter::{Answered, Error, Ref, Result, api};

pub struct Sampler {
    is_normalized: bool,
    filter: SamplerFilterMode,
    addressing: SamplerAddressingMode,
    context: Ref<Context>,
}

impl Sampler {
    pub fn word(&self) -> u64 {
        u64::from(u32::from(self.is_normalized) | self.filter.0 << 1 | self.addressing.0 << 2)
    }
}

impl api::Sampler for Cuda {
    fn create(context: &Ref<Context>, desc: &SamplerDesc) -> Result<Ref<Sampler>> {
        let filter = desc.filter_mode();
        let addressing = desc.addressing_mode();
        Ok(Ref::new(Sampler {
            is_normalized: desc.normalized_coords(),
            filter,
            addressing,
            context: context.clone(),
        }))
    }

    fn get_info(sampler: &Ref<Sampler>, query: SamplerInfo<'_, Self>) -> Result<Answered> {
        Ok(match query {
            SamplerInfo::Context(reply) => reply.set(&sampler.context),
            SamplerInfo::NormalizedCoords(reply) => reply.set(sampler.is_normalized),
            SamplerInfo::AddressingMode(reply) => reply.set(sampler.addressing),
            SamplerInfo::FilterMode(reply) => reply.set(sampler.filter),
            _ => return Err(Error::unsupported_query()),
        })
    }
}
