//! How the kit learns that memory, or any other object, is no longer in use.

/// Stands for the commands that had been enqueued when it was made.
pub trait Fence {
    /// Whether they have all ended. It must not block.
    fn has_passed(&self) -> bool;

    /// Waits for them. Where the driver refuses that, it returns with the fence not passed.
    fn wait(&self);
}

/// For an adapter whose commands have ended when their calls return.
impl Fence for () {
    fn has_passed(&self) -> bool {
        true
    }

    fn wait(&self) {}
}
