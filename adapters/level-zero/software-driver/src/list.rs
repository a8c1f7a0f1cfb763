//! Command lists, immediate and regular.

use crate::Result;
use crate::command::Command;
use crate::device::{Device, Engine};
use crate::entry::expect_type;
use crate::ledger::Id;
use crate::report::require;
use crate::schedule::{self, Goal};
use crate::world::{World, alive, world};
use std::sync::Arc;
use ze_sys::*;

pub struct List {
    pub device: Device,
    pub engine: Engine,
    pub in_order: bool,
    pub mode: Mode,
}

pub enum Mode {
    Immediate { synchronous: bool },
    Regular { commands: Vec<Arc<Command>>, closed: bool },
}

impl World {
    /// Refuses a flag that is newer than the driver.
    pub fn in_order(&self, flags: u32, flag: u32) -> Result<bool> {
        require!(
            flags & flag == 0 || self.settings.api >= 7,
            INVALID_ENUMERATION,
            "in-order lists came in 1.7"
        );
        Ok(flags & flag != 0)
    }

    /// The commands of regular lists, if `stream` can run them now.
    pub fn executable(
        &self,
        stream: Id,
        device: Device,
        engine: Engine,
        lists: &[ze_command_list_handle_t],
    ) -> Result<Vec<Arc<Command>>> {
        let mut all = Vec::new();
        for &handle in lists {
            let list = self.lists.get(handle)?;
            let commands = match &list.mode {
                Mode::Regular { commands, closed: true } => Some(commands),
                _ => None,
            };
            require!(commands.is_some(), INVALID_LIST_TYPE, "the list is immediate, or is not closed");
            let fits = list.engine == engine && list.device.holds(device);
            require!(fits, INVALID_LIST_TYPE, "the list is for another device or group of engines");
            self.ledger.require_same_context(handle.addr(), stream)?;
            self.ledger.require_idle(handle.addr())?;
            all.extend(commands.into_iter().flatten().cloned());
        }
        all.iter().flat_map(|command| &command.uses).try_for_each(|id| self.ledger.require_live(*id))?;
        Ok(all)
    }
}

pub fn zeCommandListCreate(
    context: ze_context_handle_t,
    device: ze_device_handle_t,
    desc: &ze_command_list_desc_t,
    list: &mut ze_command_list_handle_t,
) -> Result {
    expect_type(desc.stype, ZE_STRUCTURE_TYPE_COMMAND_LIST_DESC)?;
    let mut world = alive()?;
    let new = List {
        device: world.device_in(context, device)?,
        engine: world.engine(desc.commandQueueGroupOrdinal)?,
        in_order: world.in_order(desc.flags, ZE_COMMAND_LIST_FLAG_IN_ORDER)?,
        mode: Mode::Regular { commands: Vec::new(), closed: false },
    };
    *list = world.create(|world| &mut world.lists, Some(context.addr()), new)?;
    Ok(())
}

pub fn zeCommandListCreateImmediate(
    context: ze_context_handle_t,
    device: ze_device_handle_t,
    desc: &ze_command_queue_desc_t,
    list: &mut ze_command_list_handle_t,
) -> Result {
    let mut world = alive()?;
    let new = List {
        device: world.device_in(context, device)?,
        engine: world.engine_for(desc)?,
        in_order: world.in_order(desc.flags, ZE_COMMAND_QUEUE_FLAG_IN_ORDER)?,
        mode: Mode::Immediate { synchronous: desc.mode == ZE_COMMAND_QUEUE_MODE_SYNCHRONOUS },
    };
    *list = world.create(|world| &mut world.lists, Some(context.addr()), new)?;
    Ok(())
}

pub fn zeCommandListDestroy(list: ze_command_list_handle_t) -> Result {
    world().destroy(|world| &mut world.lists, list).map(drop)
}

pub fn zeCommandListClose(list: ze_command_list_handle_t) -> Result {
    if let Mode::Regular { closed, .. } = &mut alive()?.lists.get_mut(list)?.mode {
        *closed = true;
    }
    Ok(())
}

pub fn zeCommandListReset(list: ze_command_list_handle_t) -> Result {
    let mut world = alive()?;
    world.ledger.require_idle(list.addr())?;
    if let mode @ Mode::Regular { .. } = &mut world.lists.get_mut(list)?.mode {
        *mode = Mode::Regular { commands: Vec::new(), closed: false };
    }
    Ok(())
}

pub fn zeCommandListHostSynchronize(list: ze_command_list_handle_t, timeout: u64) -> Result {
    let world = alive()?;
    let immediate = matches!(world.lists.get(list)?.mode, Mode::Immediate { .. });
    require!(immediate, INVALID_ARGUMENT, "the list is not immediate");
    schedule::wait(world, Goal::Idle(list.addr()), timeout)
}
