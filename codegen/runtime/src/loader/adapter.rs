//! A loaded adapter, with its functions in the loader's own order.

use super::layout::{Description, Layout};
use super::slot::{self, Index, Nullable};
use super::tables::Tables;
use crate::handshake::Handshake;
use crate::library::Library;
use std::ffi::{CStr, CString};
use std::ptr;
use std::sync::OnceLock;

pub struct Adapter {
    name: String,
    tables: Tables,
    /// Its getters give tables of the loader's own layout, with nothing in them that had to be replaced.
    is_native: bool,
    /// What the loader has found wrong with it, short of a reason to leave it out.
    trouble: OnceLock<CString>,
    library: Library,
}

// SAFETY: the pointers are to functions, which any thread may call.
unsafe impl Send for Adapter {}
// SAFETY: as for `Send`, and nothing changes after it is made but behind a lock.
unsafe impl Sync for Adapter {}

impl Adapter {
    /// Reads the tables of `library`. Unless it has a handshake, they are taken to be in `layout`, or
    /// without one in the layout that its getters suggest.
    ///
    /// # Errors
    /// Why it cannot be used.
    ///
    /// # Safety
    /// What `library` exports under the API's names must be the API's functions.
    pub unsafe fn new(
        api: &'static Description,
        name: &str,
        library: Library,
        layout: Option<&'static Layout>,
    ) -> Result<Self, String> {
        // SAFETY: the caller's promise.
        let tables = unsafe { Tables::read(api, &library, layout) }?;
        let has_own_layout = matches!(tables.layouts[..], [only] if ptr::eq(only, &api.layout));
        let is_native = has_own_layout && tables.captured.is_empty();
        let adapter = Self { name: name.to_owned(), tables, is_native, trouble: OnceLock::new(), library };
        for ((name, _), function) in api.functions.iter().zip(&adapter.tables.functions) {
            if function.is_null() && adapter.tables.captured.contains(name) {
                adapter
                    .note_trouble(&format!("its table has the loader's {name}, and it has none of its own"));
            }
        }
        Ok(adapter)
    }

    /// Whether both are one library under two names, or pass all their calls to the same one.
    pub fn is_same(&self, other: &Self) -> bool {
        self.tables.source == other.tables.source
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn library(&self) -> &Library {
        &self.library
    }

    /// The layouts that it may have, in words. Only the functions on which they agree are used.
    pub fn layout_names(&self) -> String {
        self.tables.layouts.iter().map(|layout| layout.name).collect::<Vec<_>>().join(" or ")
    }

    pub fn handshake(&self) -> Option<&'static Handshake> {
        self.tables.handshake
    }

    /// Why it has found no device, if that is known.
    pub fn absence(&self) -> Option<&CStr> {
        if let Some(trouble) = self.trouble.get() {
            return Some(trouble);
        }
        let reason = (self.handshake()?.absence)();
        // SAFETY: the handshake keeps the text while the library is loaded.
        (!reason.is_null()).then(|| unsafe { CStr::from_ptr(reason) })
    }

    #[inline]
    pub fn get<P: Nullable>(&self, index: Index<P>) -> Option<P::Function> {
        let address = self.functions().get(index.0).copied().unwrap_or_default();
        // SAFETY: an index says the type of its function.
        (!address.is_null()).then(|| unsafe { slot::restore(address) })
    }

    /// By [`Index`], with null for a function that the adapter lacks.
    #[inline]
    pub(super) fn functions(&self) -> &[*mut ()] {
        &self.tables.functions
    }

    pub(super) fn is_native(&self) -> bool {
        self.is_native
    }

    /// The first trouble is kept.
    pub(super) fn note_trouble(&self, trouble: &str) {
        self.trouble.get_or_init(|| CString::new(trouble).unwrap_or_default());
    }

    /// Whether calls can go straight through `table`, which one of its handles points to. An adapter that
    /// fills that by calling its own getters may have been given the loader's.
    ///
    /// # Safety
    /// `table` must be some adapter's.
    pub(super) unsafe fn can_be_called_through(&self, table: *const *mut ()) -> bool {
        // SAFETY: the caller's promise.
        self.is_native && unsafe { self.owns(table) }
    }

    /// Whether `table` is the one that its handles point to.
    ///
    /// # Safety
    /// `table` must be some adapter's.
    pub(super) unsafe fn owns(&self, table: *const *mut ()) -> bool {
        match self.handshake() {
            Some(handshake) => ptr::eq(handshake.table.cast(), table),
            // SAFETY: no table is empty.
            None => !self.tables.first_slot.is_null() && unsafe { table.read() } == self.tables.first_slot,
        }
    }
}
