use super::Kit;
use crate::arguments::Argument;
use crate::{Driver, launch, process};
use ur_adapter::types::{
    KernelArgLocalProperties, KernelArgMemObjProperties, KernelArgPointerProperties,
    KernelArgSamplerProperties, KernelArgValueProperties, MemFlags,
};
use ur_adapter::{Address, Ref, Result, base};

impl<D: Driver> base::Kernel<D> for Kit {
    fn set_arg_value(
        kernel: &Ref<D::Kernel>,
        index: u32,
        _: Option<&KernelArgValueProperties>,
        value: &[u8],
    ) -> Result<()> {
        launch::store::<D>(kernel, index, Argument::Value(value))
    }

    fn set_arg_local(
        kernel: &Ref<D::Kernel>,
        index: u32,
        size: usize,
        _: Option<&KernelArgLocalProperties>,
    ) -> Result<()> {
        launch::store::<D>(kernel, index, Argument::Local(size))
    }

    fn set_arg_pointer(
        kernel: &Ref<D::Kernel>,
        index: u32,
        _: Option<&KernelArgPointerProperties>,
        address: Option<Address>,
    ) -> Result<()> {
        let address = address.unwrap_or(Address::NULL);
        launch::store::<D>(kernel, index, Argument::Pointer(address))
    }

    fn set_arg_sampler(
        kernel: &Ref<D::Kernel>,
        index: u32,
        _: Option<&KernelArgSamplerProperties>,
        sampler: &Ref<D::Sampler>,
    ) -> Result<()> {
        launch::store::<D>(kernel, index, Argument::Sampler(sampler))
    }

    fn set_arg_mem_obj(
        kernel: &Ref<D::Kernel>,
        index: u32,
        properties: Option<&KernelArgMemObjProperties>,
        memory: Option<&Ref<D::Mem>>,
    ) -> Result<()> {
        let access = properties.map_or(MemFlags::READ_WRITE, |given| given.memory_access());
        launch::store::<D>(kernel, index, Argument::memory(memory, access))
    }

    fn release(kernel: Ref<D::Kernel>) -> Result<()> {
        process::release(kernel)
    }
}
