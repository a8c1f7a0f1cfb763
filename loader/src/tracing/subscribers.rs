//! The XPTI streams on which profilers hear calls.

use crate::setup::CodeLocation;
use tenon_runtime::fork::Lock;
use tenon_runtime::xpti::{CallStreams, Framework, Location};
use ur_dispatch::DESCRIPTION;

static STREAMS: Lock<Option<&'static CallStreams>> = Lock::new(None);
static CODE_LOCATION: Lock<Option<CodeLocation>> = Lock::new(None);

pub fn start(code_location: Option<CodeLocation>) -> Option<&'static CallStreams> {
    let framework = Framework::get()?;
    *CODE_LOCATION.write() = code_location;
    let (major, minor) = (DESCRIPTION.version >> 16, DESCRIPTION.version & 0xffff);
    let streams = [c"ur.call", c"ur.call.debug"].map(|name| framework.stream(name, major, minor));
    // SAFETY: the API has the callback give strings that outlast the call.
    let streams = unsafe { CallStreams::new(streams, c"Unified Runtime call", locate) };
    Some(*STREAMS.write().insert(Box::leak(Box::new(streams))))
}

pub fn stop() {
    let streams = STREAMS.write().take();
    if let Some(streams) = streams {
        streams.finalize();
    }
}

fn locate() -> Option<Location> {
    let CodeLocation { callback, data } = (*CODE_LOCATION.read())?;
    // SAFETY: the program has registered the callback with this data.
    let at = unsafe { callback(data) };
    Some(Location {
        function: at.functionName,
        file: at.sourceFile,
        line: at.lineNumber,
        column: at.columnNumber,
    })
}
