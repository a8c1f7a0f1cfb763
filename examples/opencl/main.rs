//! Adds two vectors on the first OpenCL device.

use cl_api::{Context, DeviceType, MemFlags};
use std::error::Error;

const COUNT: usize = 1024;

fn bytes_of(numbers: &[f32]) -> Vec<u8> {
    numbers.iter().flat_map(|number| number.to_ne_bytes()).collect()
}

fn main() -> Result<(), Box<dyn Error>> {
    let platforms = cl_api::platforms()?;
    let devices = platforms.first().ok_or("there is no OpenCL driver")?.devices(DeviceType::ALL)?;
    let device = &devices[0];
    let context = Context::create(&devices[..1], None)?;
    let queue = context.create_queue(device, &[])?;

    let program = context.create_program_with_source(&[include_str!("add.cl")])?;
    if let Err(error) = program.build(&[], None, None) {
        return Err(format!("{error}\n{}", program.build_log(device)?).into());
    }
    let kernel = program.create_kernel(c"add")?;

    let left: Vec<_> = (0..COUNT).map(|i| i as f32).collect();
    let right: Vec<_> = (0..COUNT).map(|i| 2.0 * i as f32).collect();
    let size = size_of::<[f32; COUNT]>();
    let left_buffer = context.create_buffer_from(&bytes_of(&left))?;
    let right_buffer = context.create_buffer_from(&bytes_of(&right))?;
    let sum_buffer = context.create_buffer(MemFlags::WRITE_ONLY, size)?;

    kernel.set_arg_mem(0, &left_buffer)?;
    kernel.set_arg_mem(1, &right_buffer)?;
    kernel.set_arg_mem(2, &sum_buffer)?;
    // SAFETY: the kernel takes three buffers and uses one float of each for a work-item. They are alive, and have that many.
    unsafe { queue.enqueue_nd_range_kernel(&kernel, &[], &[COUNT], &[], &[], None) }?;

    let bytes = queue.read_buffer(&sum_buffer, 0, size, &[], None)?;
    let sum: Vec<_> = bytes.as_chunks().0.iter().copied().map(f32::from_ne_bytes).collect();
    let good = (0..COUNT).filter(|&i| sum[i] == left[i] + right[i]).count();
    println!("{good} of {COUNT} sums are right on {}", device.name()?);
    if good == COUNT { Ok(()) } else { Err("some sums are wrong".into()) }
}
