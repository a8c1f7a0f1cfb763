use super::Kit;
use crate::Driver;
use crate::commands::queue_flags;
use crate::objects::{Context, Queue};
use ur_adapter::query::QueueInfo;
use ur_adapter::types::QueueProperties;
use ur_adapter::{Answered, Ref, Result, base};

impl<D: Driver> base::Queue<D> for Kit {
    fn create(
        context: &Ref<Context<D>>,
        device: &Ref<D::Device>,
        properties: Option<&QueueProperties>,
    ) -> Result<Ref<Queue<D>>> {
        let flags = queue_flags(properties)?;
        D::check_device(context, device)?;
        Queue::new(context, device, flags)
    }

    fn release(queue: Ref<Queue<D>>) -> Result<()> {
        Queue::release(queue, true);
        Ok(())
    }

    fn get_info(queue: &Ref<Queue<D>>, query: QueueInfo<'_, D>) -> Result<Answered> {
        queue.facts().answer(query, || queue.is_idle())
    }

    fn finish(queue: &Ref<Queue<D>>) -> Result<()> {
        queue.finish()
    }

    /// The driver has each command as soon as it is enqueued.
    fn flush(_: &Ref<Queue<D>>) -> Result<()> {
        Ok(())
    }
}
