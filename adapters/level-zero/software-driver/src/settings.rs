//! What `ZE_SOFTWARE_DRIVER` and `zeSoftwareSet` choose: `name=number`, with commas between.

use std::time::Duration;

pub struct Settings {
    /// Picks the order of unordered commands, their delays, and when the timers first wrap.
    pub seed: u64,
    pub devices: usize,
    pub subdevices: usize,
    pub copy_engine: bool,
    /// The devices say that they are GPUs, for clients that take no other kind.
    pub gpu: bool,
    /// The minor version of the API that the driver has.
    pub api: u32,
    /// The longest that a command is held back while the host waits for nothing.
    pub delay: Duration,
    /// The bytes that all allocations together may take.
    pub memory: usize,
    /// Counts down with each object or allocation made; the one that reaches zero is refused.
    pub refuse: u64,
    pub lost: bool,
    /// The timers move only by `advance`.
    pub frozen: bool,
    /// Ticks added to the timers.
    pub advance: u64,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            seed: 1,
            devices: 1,
            subdevices: 0,
            copy_engine: true,
            gpu: false,
            api: 17,
            delay: Duration::from_millis(4),
            memory: 4 << 30,
            refuse: 0,
            lost: false,
            frozen: false,
            advance: 0,
        }
    }
}

impl Settings {
    pub fn apply(&mut self, text: &str) -> Result<(), String> {
        for item in text.split(',').map(str::trim).filter(|item| !item.is_empty()) {
            let parsed =
                item.split_once('=').and_then(|(name, value)| Some((name, value.trim().parse().ok()?)));
            let (name, value): (_, u64) = parsed.ok_or_else(|| format!("`{item}` is not `name=number`"))?;
            match name.trim() {
                "devices" | "subdevices" if value > 8 => return Err(format!("`{item}`: the most is 8")),
                "api" if !(4..=17).contains(&value) => return Err(format!("`{item}`: it is from 4 to 17")),
                "seed" => self.seed = value,
                "devices" => self.devices = value as usize,
                "subdevices" => self.subdevices = value as usize,
                "copy_engine" => self.copy_engine = value != 0,
                "gpu" => self.gpu = value != 0,
                "api" => self.api = value as u32,
                "delay" => self.delay = Duration::from_millis(value),
                "memory" => self.memory = value as usize,
                "refuse" => self.refuse = value,
                "lost" => self.lost |= value != 0,
                "frozen" => self.frozen = value != 0,
                "advance" => self.advance = self.advance.wrapping_add(value),
                _ => return Err(format!("no setting is called `{name}`")),
            }
        }
        Ok(())
    }
}

/// SplitMix64: a well-mixed number for each value of `state`.
pub fn scramble(state: u64) -> u64 {
    let mixed = state.wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let mixed = (mixed ^ mixed >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    mixed ^ mixed >> 31
}
