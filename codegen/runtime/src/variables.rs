//! The environment variables by which a trace command, or a user, turns an API's layers on.

/// Their names.
pub struct Variables {
    /// The trace's file.
    pub trace: String,
    /// Shell patterns for the functions that are traced.
    pub filter: String,
    /// The options of the text log.
    pub text_log: String,
    /// A file that the text log is added to.
    pub text_file: String,
    /// Also traces the calls that an existing library makes of its own exports.
    pub inner_calls: String,
    pub validate: String,
    /// Makes leak checking record where in the program each handle and allocation was made.
    pub backtraces: String,
    /// A file that the layers create when they start, as proof that they were used. It lists the traces.
    pub witness: String,
}

impl Variables {
    /// An existing library may read variables that start with its own prefix, so its layers' start with more.
    pub fn prefix_for_library(api_prefix: &str) -> String {
        format!("TENON_{}", api_prefix.to_ascii_uppercase())
    }

    /// `prefix` is in capitals, as `KV` is.
    pub fn new(prefix: &str) -> Self {
        Self {
            trace: format!("{prefix}_TRACE"),
            filter: format!("{prefix}_TRACE_FILTER"),
            text_log: format!("{prefix}_LOG_TRACING"),
            text_file: format!("{prefix}_TENON_TEXT_FILE"),
            inner_calls: format!("{prefix}_TRACE_INNER_CALLS"),
            validate: format!("{prefix}_VALIDATE"),
            backtraces: format!("{prefix}_VALIDATION_BACKTRACES"),
            witness: format!("{prefix}_TENON_WITNESS"),
        }
    }
}
