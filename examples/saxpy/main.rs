//! Computes y = a * x + y on every device that it has a kernel for, and checks the result.
//!
//! usage: saxpy KERNEL_FOLDER

use std::error::Error;
use std::path::PathBuf;
use std::{env, fs, slice};
use ur::{Argument, Backend, Context, Device, Kernel, Memory, Program, Queue};

const COUNT: usize = 1 << 20;

/// How many results are right.
fn saxpy(device: &Device, binary: &[u8]) -> ur::Result<usize> {
    let devices = slice::from_ref(device);
    let context = Context::create(devices, None)?;
    let queue = Queue::create(&context, device, None)?;
    // SAFETY: the binary is this example's kernel.
    let program = unsafe { Program::create_with_binary(&context, devices, &[binary], None) }?;
    program.build(&context, None)?;
    let kernel = Kernel::create(&program, c"saxpy")?;

    let (a, host) = (2.0_f32, (0..COUNT).map(|index| index as f32).collect::<Vec<_>>());
    let (x, y) = (Memory::from_slice(&queue, &host)?, Memory::from_slice(&queue, &vec![1.0_f32; COUNT])?);
    // SAFETY: the kernel takes these three, and touches one item of each array for each work-item.
    unsafe {
        ur::launch(&queue, &kernel, &[COUNT], [Argument::value(&a.to_ne_bytes()), x.argument(), y.argument()])
    }?;
    Ok(y.to_vec()?.into_iter().zip(host).filter(|(y, x)| *y == a * x + 1.0).count())
}

fn main() -> Result<(), Box<dyn Error>> {
    let folder = PathBuf::from(env::args_os().nth(1).ok_or("usage: saxpy KERNEL_FOLDER")?);
    let mut results = Vec::new();
    for device in ur::devices()? {
        let file = match device.platform()?.backend()? {
            Backend::NATIVE_CPU => "saxpy.so",
            Backend::CUDA => "saxpy.ptx",
            _ => {
                println!("{}: skipped, there is no kernel for its backend", device.name()?);
                continue;
            }
        };
        let right = saxpy(&device, &fs::read(folder.join(file))?)?;
        println!("{}: {right} of {COUNT} results are right", device.name()?);
        results.push(right);
    }
    match results.iter().min() {
        Some(&COUNT) => Ok(()),
        Some(_) => Err("some results are wrong".into()),
        None => Err("no device ran the kernel; urinfo says why".into()),
    }
}
