//! The API-neutral code that generated code calls.
