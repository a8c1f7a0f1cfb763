//! The classes of which the kit has little but the release, so that a forked child leaves its parent's objects alone.

use super::Kit;
use crate::{Driver, process};
use std::ffi::CStr;
use ur_adapter::{Address, Out, Ref, Result, base};

impl<D: Driver> base::Program<D> for Kit {
    fn release(program: Ref<D::Program>) -> Result<()> {
        process::release(program)
    }

    fn get_global_variable_pointer(
        device: &Ref<D::Device>,
        program: &Ref<D::Program>,
        name: &CStr,
        size: Out<'_, usize>,
    ) -> Result<Address> {
        let (address, bytes) = D::variable(device, program, name)?;
        size.set(bytes);
        Ok(address)
    }
}

impl<D: Driver> base::Sampler<D> for Kit {
    fn release(sampler: Ref<D::Sampler>) -> Result<()> {
        process::release(sampler)
    }
}

impl<D: Driver> base::PhysicalMem<D> for Kit {
    fn release(memory: Ref<D::PhysicalMem>) -> Result<()> {
        process::release(memory)
    }
}

impl<D: Driver> base::Graph<D> for Kit {
    fn destroy_exp(graph: Ref<D::ExpGraph>) -> Result<()> {
        process::release(graph)
    }

    fn executable_graph_destroy_exp(graph: Ref<D::ExpExecutableGraph>) -> Result<()> {
        process::release(graph)
    }
}
