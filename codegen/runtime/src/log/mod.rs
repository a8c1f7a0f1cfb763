//! A named logger that an environment variable configures.
//!
//! It uses no thread-local and has no destructor, so it still works while the process exits.
//!
//! ```
//! use tenon_runtime::log::{Level, Logger};
//!
//! static LOG: Logger = Logger::new("DEMO_LOG_GPU", "GPU").with_default(Level::Error);
//! LOG.info(format_args!("found {} devices", 2));
//! ```

mod fork;
mod level;
mod logger;
mod output;
mod settings;
mod stream;

pub use level::Level;
pub use logger::Logger;
