//! What a `todo` can say is not known of a member.

pub const DIRECTION_AND_LENGTH: &str = "direction and length";
pub const LENGTH: &str = "length";
pub const LENGTH_AND_OWNERSHIP: &str = "length and ownership";
pub const OWNERSHIP: &str = "ownership";
pub const DIRECTION_AND_OWNERSHIP: &str = "direction and ownership";
pub const POINTEE: &str = "what it points to";
pub const ITEMS: &str = "what its items point to";
pub const ENDING: &str = "whether a NUL ends it";
pub const RELEASE: &str = "whether the call releases it";
pub const CALLED: &str = "when it is called";
pub const ARGUMENTS: &str = "what arguments it holds";
