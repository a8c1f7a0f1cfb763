//! For an adapter that implements [`Allocate`](crate::usm::Allocate) and [`Buffers`](crate::buffer::Buffers).

#[deprecated = "implement `Driver` and name `Kit` in `export!`, which then supplies these methods"]
#[macro_export]
macro_rules! usm_methods {
    () => {
        fn host_alloc(
            context: &$crate::Ref<Self::Context>,
            desc: Option<&$crate::types::UsmDesc>,
            pool: Option<&$crate::Ref<Self::UsmPool>>,
            size: usize,
        ) -> $crate::Result<$crate::Address> {
            let request = $crate::usm::request($crate::types::UsmType::HOST, None, desc, size);
            $crate::usm::allocate::<Self>(context, pool, request)
        }

        fn device_alloc(
            context: &$crate::Ref<Self::Context>,
            device: &$crate::Ref<Self::Device>,
            desc: Option<&$crate::types::UsmDesc>,
            pool: Option<&$crate::Ref<Self::UsmPool>>,
            size: usize,
        ) -> $crate::Result<$crate::Address> {
            let request = $crate::usm::request($crate::types::UsmType::DEVICE, Some(device), desc, size);
            $crate::usm::allocate::<Self>(context, pool, request)
        }

        fn shared_alloc(
            context: &$crate::Ref<Self::Context>,
            device: &$crate::Ref<Self::Device>,
            desc: Option<&$crate::types::UsmDesc>,
            pool: Option<&$crate::Ref<Self::UsmPool>>,
            size: usize,
        ) -> $crate::Result<$crate::Address> {
            let request = $crate::usm::request($crate::types::UsmType::SHARED, Some(device), desc, size);
            $crate::usm::allocate::<Self>(context, pool, request)
        }

        fn free(context: &$crate::Ref<Self::Context>, address: $crate::Address) -> $crate::Result<()> {
            $crate::usm::free::<Self>(context, address)
        }

        fn get_mem_alloc_info(
            context: &$crate::Ref<Self::Context>,
            address: $crate::Address,
            query: ur_adapter::query::UsmAllocInfo<'_, Self>,
        ) -> $crate::Result<ur_adapter::Answered> {
            $crate::usm::answer::<Self>(context, address, query)
        }

        fn pool_create(
            context: &$crate::Ref<Self::Context>,
            desc: &$crate::types::UsmPoolDesc,
        ) -> $crate::Result<$crate::Ref<Self::UsmPool>> {
            $crate::usm::Pool::<Self>::new(context, desc)
        }

        fn pool_create_exp(
            context: &$crate::Ref<Self::Context>,
            _: &$crate::Ref<Self::Device>,
            desc: &$crate::types::UsmPoolDesc,
        ) -> $crate::Result<$crate::Ref<Self::UsmPool>> {
            $crate::usm::Pool::<Self>::new(context, desc)
        }

        fn pool_destroy_exp(
            _: &$crate::Ref<Self::Context>,
            _: &$crate::Ref<Self::Device>,
            pool: &$crate::Ref<Self::UsmPool>,
        ) -> $crate::Result<()> {
            pool.trim(0);
            Ok(())
        }

        fn pool_get_info(
            pool: &$crate::Ref<Self::UsmPool>,
            query: ur_adapter::query::UsmPoolInfo<'_, Self>,
        ) -> $crate::Result<ur_adapter::Answered> {
            pool.answer(query)
        }

        #[allow(clippy::not_unsafe_ptr_arg_deref, reason = "only the generated shim calls it")]
        fn pool_get_info_exp(
            pool: &$crate::Ref<Self::UsmPool>,
            query: $crate::types::UsmPoolInfo,
            answer: *mut std::ffi::c_void,
            size: ur_adapter::Out<'_, usize>,
        ) -> $crate::Result<()> {
            // SAFETY: the API has the caller give room for the answer.
            unsafe { pool.answer_bytes(query, answer, size) }
        }

        fn pool_set_info_exp(
            pool: &$crate::Ref<Self::UsmPool>,
            setting: $crate::types::UsmPoolInfo,
            value: &[u8],
        ) -> $crate::Result<()> {
            pool.set(setting, value)
        }

        fn pool_get_default_device_pool_exp(
            context: &$crate::Ref<Self::Context>,
            _: &$crate::Ref<Self::Device>,
        ) -> $crate::Result<$crate::Ref<Self::UsmPool>> {
            Ok(<Self as $crate::usm::Allocate>::heap(context).default_pool().clone())
        }

        fn pool_get_device_pool_exp(
            context: &$crate::Ref<Self::Context>,
            device: &$crate::Ref<Self::Device>,
        ) -> $crate::Result<$crate::Ref<Self::UsmPool>> {
            Ok(<Self as $crate::usm::Allocate>::heap(context).device_pool(device))
        }

        fn pool_set_device_pool_exp(
            context: &$crate::Ref<Self::Context>,
            device: &$crate::Ref<Self::Device>,
            pool: &$crate::Ref<Self::UsmPool>,
        ) -> $crate::Result<()> {
            <Self as $crate::usm::Allocate>::heap(context).set_device_pool(device, pool);
            Ok(())
        }

        fn pool_trim_to_exp(
            _: &$crate::Ref<Self::Context>,
            _: &$crate::Ref<Self::Device>,
            pool: &$crate::Ref<Self::UsmPool>,
            bytes: usize,
        ) -> $crate::Result<()> {
            pool.trim(bytes);
            Ok(())
        }
    };
}

#[deprecated = "implement `Driver` and name `Kit` in `export!`, which then supplies these methods"]
#[macro_export]
macro_rules! enqueued_usm_methods {
    () => {
        fn usm_device_alloc_exp(
            queue: &$crate::Ref<Self::Queue>,
            pool: Option<&$crate::Ref<Self::UsmPool>>,
            size: usize,
            _: Option<&$crate::types::ExpAsyncUsmAllocProperties>,
            event_wait_list: &[$crate::Ref<Self::Event>],
            event: ur_adapter::Out<'_, $crate::Ref<Self::Event>>,
        ) -> $crate::Result<$crate::Address> {
            let command = $crate::Command { event_wait_list, event };
            $crate::usm::enqueue_allocation::<Self>(
                queue,
                pool,
                $crate::types::UsmType::DEVICE,
                size,
                command,
            )
        }

        fn usm_shared_alloc_exp(
            queue: &$crate::Ref<Self::Queue>,
            pool: Option<&$crate::Ref<Self::UsmPool>>,
            size: usize,
            _: Option<&$crate::types::ExpAsyncUsmAllocProperties>,
            event_wait_list: &[$crate::Ref<Self::Event>],
            event: ur_adapter::Out<'_, $crate::Ref<Self::Event>>,
        ) -> $crate::Result<$crate::Address> {
            let command = $crate::Command { event_wait_list, event };
            $crate::usm::enqueue_allocation::<Self>(
                queue,
                pool,
                $crate::types::UsmType::SHARED,
                size,
                command,
            )
        }

        fn usm_host_alloc_exp(
            queue: &$crate::Ref<Self::Queue>,
            pool: Option<&$crate::Ref<Self::UsmPool>>,
            size: usize,
            _: Option<&$crate::types::ExpAsyncUsmAllocProperties>,
            event_wait_list: &[$crate::Ref<Self::Event>],
            event: ur_adapter::Out<'_, $crate::Ref<Self::Event>>,
        ) -> $crate::Result<$crate::Address> {
            let command = $crate::Command { event_wait_list, event };
            $crate::usm::enqueue_allocation::<Self>(queue, pool, $crate::types::UsmType::HOST, size, command)
        }

        fn usm_free_exp(
            queue: &$crate::Ref<Self::Queue>,
            _: Option<&$crate::Ref<Self::UsmPool>>,
            address: $crate::Address,
            command: $crate::Command<'_, Self>,
        ) -> $crate::Result<()> {
            $crate::usm::enqueue_free::<Self>(queue, address, command)
        }
    };
}

#[deprecated = "implement `Driver` and name `Kit` in `export!`, which then supplies these methods"]
#[macro_export]
macro_rules! buffer_methods {
    () => {
        fn buffer_create(
            context: &$crate::Ref<Self::Context>,
            flags: $crate::types::MemFlags,
            size: usize,
            properties: Option<&$crate::types::BufferProperties>,
        ) -> $crate::Result<$crate::Ref<Self::Mem>> {
            let host = properties.and_then($crate::types::BufferProperties::host);
            Ok($crate::Ref::new($crate::buffer::Buffer::<Self>::new(context, flags, size, host)?.into()))
        }

        fn buffer_partition(
            parent: &$crate::Ref<Self::Mem>,
            flags: $crate::types::MemFlags,
            _: $crate::types::BufferCreateType,
            region: &$crate::types::BufferRegion,
        ) -> $crate::Result<$crate::Ref<Self::Mem>> {
            Ok($crate::Ref::new($crate::buffer::Buffer::<Self>::part_of(parent, flags, region)?.into()))
        }
    };
}

#[deprecated = "implement `Driver` and name `Kit` in `export!`, which then supplies these methods"]
#[macro_export]
macro_rules! map_methods {
    () => {
        fn mem_buffer_map(
            queue: &$crate::Ref<Self::Queue>,
            memory: &$crate::Ref<Self::Mem>,
            blocking: bool,
            flags: $crate::types::MapFlags,
            offset: usize,
            size: usize,
            command: $crate::Command<'_, Self>,
        ) -> $crate::Result<$crate::Address> {
            $crate::buffer::map::<Self>(
                queue,
                memory,
                blocking,
                flags,
                offset..offset.saturating_add(size),
                command,
            )
        }

        fn mem_unmap(
            queue: &$crate::Ref<Self::Queue>,
            memory: &$crate::Ref<Self::Mem>,
            address: $crate::Address,
            command: $crate::Command<'_, Self>,
        ) -> $crate::Result<()> {
            $crate::buffer::unmap::<Self>(queue, memory, address, command)
        }
    };
}
