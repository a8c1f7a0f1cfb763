//! A driver that has no kernels need not say how to launch one.

use super::{Driver, Queue};
use crate::arguments::{Argument, Arguments, StoredArguments};
use crate::launch::{Launch, Options};
use ur_adapter::absent::Kernel;
use ur_adapter::args::{Command, LaunchRange};
use ur_adapter::{Ref, Result};

impl<D: Driver<Kernel = Kernel>> Launch for D {
    fn launch<'a>(
        _: &Ref<Queue<D>>,
        kernel: &Ref<Kernel>,
        _: &LaunchRange<'_>,
        _: impl Arguments<'a, Self>,
        _: Options,
        _: Command<'_, Self>,
    ) -> Result<()> {
        match **kernel {}
    }

    fn stored_arguments(kernel: &Kernel) -> &StoredArguments<Self> {
        match *kernel {}
    }

    fn check_argument(kernel: &Kernel, _: u32, _: &Argument<'_, Self>) -> Result<()> {
        match *kernel {}
    }
}
