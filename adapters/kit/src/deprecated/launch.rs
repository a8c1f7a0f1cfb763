//! For an adapter that implements [`Launch`](crate::launch::Launch).

#[deprecated = "implement `Driver` and name `Kit` in `export!`, which then supplies these methods"]
#[macro_export]
macro_rules! launch_methods {
    () => {
        #[inline]
        fn kernel_launch_with_args_exp(
            queue: &ur_adapter::Ref<Self::Queue>,
            kernel: &ur_adapter::Ref<Self::Kernel>,
            range: ur_adapter::args::LaunchRange<'_>,
            args: &[ur_adapter::types::ExpKernelArgProperties],
            properties: Option<&ur_adapter::types::KernelLaunchExtProperties>,
            command: ur_adapter::args::Command<'_, Self>,
        ) -> ur_adapter::Result<()> {
            let options = $crate::launch::Options::from_chain(properties)?;
            $crate::launch::launch(queue, kernel, &range, args, options, command)
        }

        fn kernel_launch(
            queue: &ur_adapter::Ref<Self::Queue>,
            kernel: &ur_adapter::Ref<Self::Kernel>,
            range: ur_adapter::args::LaunchRange<'_>,
            properties: Option<&ur_adapter::types::KernelLaunchExtProperties>,
            command: ur_adapter::args::Command<'_, Self>,
        ) -> ur_adapter::Result<()> {
            Self::kernel_launch_with_args_exp(queue, kernel, range, &[], properties, command)
        }

        fn cooperative_kernel_launch_exp(
            queue: &ur_adapter::Ref<Self::Queue>,
            kernel: &ur_adapter::Ref<Self::Kernel>,
            range: ur_adapter::args::LaunchRange<'_>,
            command: ur_adapter::args::Command<'_, Self>,
        ) -> ur_adapter::Result<()> {
            let options = $crate::launch::Options { cooperative: true, ..Default::default() };
            $crate::launch::launch(queue, kernel, &range, &[], options, command)
        }

        fn kernel_launch_custom_exp(
            queue: &ur_adapter::Ref<Self::Queue>,
            kernel: &ur_adapter::Ref<Self::Kernel>,
            range: ur_adapter::args::LaunchRange<'_>,
            properties: &[ur_adapter::types::ExpLaunchProperty],
            command: ur_adapter::args::Command<'_, Self>,
        ) -> ur_adapter::Result<()> {
            let options = $crate::launch::Options::from_list(properties)?;
            $crate::launch::launch(queue, kernel, &range, &[], options, command)
        }
    };
}

#[deprecated = "implement `Driver` and name `Kit` in `export!`, which then supplies these methods"]
#[macro_export]
macro_rules! argument_methods {
    () => {
        fn set_arg_value(
            kernel: &ur_adapter::Ref<Self::Kernel>,
            index: u32,
            _: Option<&ur_adapter::types::KernelArgValueProperties>,
            value: &[u8],
        ) -> ur_adapter::Result<()> {
            $crate::launch::store::<Self>(kernel, index, $crate::arguments::Argument::Value(value))
        }

        fn set_arg_local(
            kernel: &ur_adapter::Ref<Self::Kernel>,
            index: u32,
            size: usize,
            _: Option<&ur_adapter::types::KernelArgLocalProperties>,
        ) -> ur_adapter::Result<()> {
            $crate::launch::store::<Self>(kernel, index, $crate::arguments::Argument::Local(size))
        }

        fn set_arg_pointer(
            kernel: &ur_adapter::Ref<Self::Kernel>,
            index: u32,
            _: Option<&ur_adapter::types::KernelArgPointerProperties>,
            address: Option<ur_adapter::Address>,
        ) -> ur_adapter::Result<()> {
            let address = address.unwrap_or(ur_adapter::Address::NULL);
            $crate::launch::store::<Self>(kernel, index, $crate::arguments::Argument::Pointer(address))
        }

        fn set_arg_sampler(
            kernel: &ur_adapter::Ref<Self::Kernel>,
            index: u32,
            _: Option<&ur_adapter::types::KernelArgSamplerProperties>,
            sampler: &ur_adapter::Ref<Self::Sampler>,
        ) -> ur_adapter::Result<()> {
            $crate::launch::store::<Self>(kernel, index, $crate::arguments::Argument::Sampler(sampler))
        }

        fn set_arg_mem_obj(
            kernel: &ur_adapter::Ref<Self::Kernel>,
            index: u32,
            properties: Option<&ur_adapter::types::KernelArgMemObjProperties>,
            memory: Option<&ur_adapter::Ref<Self::Mem>>,
        ) -> ur_adapter::Result<()> {
            let access =
                properties.map_or(ur_adapter::types::MemFlags::READ_WRITE, |given| given.memory_access());
            $crate::launch::store::<Self>(kernel, index, $crate::arguments::Argument::memory(memory, access))
        }
    };
}
