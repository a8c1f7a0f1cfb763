//! What safe code must not be able to write. Each test that must not compile is one line of this, less its `unsafe`:
//!
//! ```
//! use ur_adapter::Address;
//! let _ = unsafe { Address::new(std::ptr::dangling::<u8>()) };
//! let _ = unsafe { Address::from_usize(0) };
//! let _ = unsafe { Address::NULL.add(0) };
//! ```
//!
//! ```compile_fail
//! let _ = ur_adapter::Address::new(std::ptr::dangling::<u8>());
//! ```
//!
//! ```compile_fail
//! let _ = ur_adapter::Address::from_usize(0);
//! ```
//!
//! ```compile_fail
//! let _ = ur_adapter::Address::NULL.add(0);
//! ```
//!
//! Nor can it set the pointer inside:
//!
//! ```compile_fail
//! let mut address = ur_adapter::Address::NULL;
//! address.0 = std::ptr::dangling_mut();
//! ```
