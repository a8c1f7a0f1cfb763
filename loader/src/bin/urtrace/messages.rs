//! What the command tells its user.

use std::fmt::Display;
use std::io::{self, Write};

/// The terminal may be gone, as after a hang-up, and the work must still be finished.
pub fn say(message: impl Display) {
    let _ = writeln!(io::stderr(), "urtrace: {message}");
}
