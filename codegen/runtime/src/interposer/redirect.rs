//! Changing a library's tables, so that the program is bound to the layers and the library still to itself.

use super::audit::LinkMap;
use super::object::{Object, Segment};
use super::{Export, Interposer, x86_64};
use crate::validation::UNSEEN_CALLS;
use libc::Elf64_Sym;
use std::collections::BTreeMap;
use std::ffi::CStr;
use std::io;
use std::ptr::{self, with_exposed_provenance, with_exposed_provenance_mut};
use std::sync::atomic::AtomicUsize;

// The types of symbol, in the low half of `st_info`.
const FUNCTION: u8 = 2;
const INDIRECT_FUNCTION: u8 = 10;
const TYPE: u8 = 0xf;

/// Receives what the dynamic linker would have bound the library's own calls to.
static DISCARDED: AtomicUsize = AtomicUsize::new(0);

pub struct Redirection {
    interposer: &'static Interposer,
    /// How far the preloaded copy lies from this one.
    distance: usize,
}

/// A function that the library exports.
struct Definition<'a> {
    number: u32,
    name: &'a CStr,
    symbol: *mut Elf64_Sym,
    address: usize,
    is_indirect: bool,
}

/// Where the calls of one function are to go.
struct Route<'a> {
    function: Definition<'a>,
    from_program: usize,
    /// `None` where the library's own calls must be bound as any others are.
    from_library: Option<usize>,
}

impl Redirection {
    pub fn new(interposer: &'static Interposer, distance: usize) -> Self {
        Self { interposer, distance }
    }

    /// # Safety
    /// The library must be mapped, and neither it nor any object that uses it relocated.
    pub unsafe fn apply(&self, library: &LinkMap) -> io::Result<()> {
        // SAFETY: the caller's promise.
        let object = unsafe { Object::new(library) };
        let mut routes = self.routes(functions(&object, library.bias))?;
        leave_overridden_alone(&object, &mut routes);

        let mut segments = object.segments()?;
        let tables: Vec<_> = table_ends(&object, &routes).collect();
        let writable: Vec<_> = segments.extract_if(.., |it| it.protection & libc::PROT_WRITE != 0).collect();
        segments.retain(|segment| tables.iter().any(|table| segment.pages.contains(table)));
        for segment in &segments {
            segment.protect(libc::PROT_READ | libc::PROT_WRITE)?;
        }
        // SAFETY: the caller's promise, and the tables can now be written.
        unsafe {
            bind_own_calls(&object, library.bias, &routes, &writable);
            for Route { function, from_program, .. } in &routes {
                (*function.symbol).st_value = from_program.wrapping_sub(library.bias) as u64;
                (*function.symbol).st_info = (*function.symbol).st_info & !TYPE | FUNCTION;
            }
        }
        segments.iter().try_for_each(|segment| segment.protect(segment.protection))
    }

    /// A function that no layer needs has none.
    fn routes<'a>(&self, functions: Vec<Definition<'a>>) -> io::Result<Vec<Route<'a>>> {
        let request = self.interposer.request();
        let (validates, filter) = (request.checks().is_some(), request.quiet_filter());
        let (mut routes, mut undescribed) = (Vec::new(), Vec::new());
        for function in functions {
            let Some(export) = self.interposer.export(function.name) else {
                undescribed.push(function);
                continue;
            };
            let is_traced = request.is_tracing() && filter.lets_through(function.name);
            if !is_traced && !validates {
                continue;
            }
            // SAFETY: the preloaded copy is the same file, and relocating it leaves the fields that are set here alone.
            let preloaded = unsafe { &*with_exposed_provenance::<Export>(self.preloaded(export)) };
            preloaded.connect(function.address, function.is_indirect, is_traced);
            let from_library = if is_traced && request.traces_inner_calls() {
                Some(self.preloaded(export.traced))
            } else {
                (!function.is_indirect).then_some(function.address)
            };
            let from_program = self.preloaded(if validates { export.checked } else { export.traced });
            routes.push(Route { function, from_program, from_library });
        }
        if validates {
            routes.extend(self.counted(undescribed)?);
        }
        Ok(routes)
    }

    /// Validation has to know when one of these has run, since it may have made any handle.
    fn counted<'a>(&self, mut functions: Vec<Definition<'a>>) -> io::Result<Vec<Route<'a>>> {
        // Names like `_init`, and those of C++, are no part of a C API.
        functions.retain(|function| !function.is_indirect && !function.name.to_bytes().starts_with(b"_"));
        let targets: Vec<_> = functions.iter().map(|function| function.address).collect();
        let counters = x86_64::counting_jumps(&targets, self.preloaded(&raw const UNSEEN_CALLS))?;
        let route = |(function, from_program): (Definition<'a>, usize)| Route {
            from_library: Some(function.address),
            function,
            from_program,
        };
        Ok(functions.into_iter().zip(counters).map(route).collect())
    }

    /// Where the preloaded copy has what this one has at `own`.
    fn preloaded<T>(&self, own: *const T) -> usize {
        own.addr().wrapping_add(self.distance)
    }
}

impl Interposer {
    fn export(&self, name: &CStr) -> Option<&'static Export> {
        let place = self.exports.binary_search_by_key(&name, |export| export.name).ok()?;
        Some(&self.exports[place])
    }
}

/// An old version of a function is left out, unless it is the current one too: it may take other arguments.
fn functions<'a>(library: &Object<'a>, bias: usize) -> Vec<Definition<'a>> {
    let mut functions = Vec::new();
    for (number, name, symbol) in library.definitions() {
        // SAFETY: it is one of the table's symbols.
        let (kind, value) = unsafe { ((*symbol).st_info & TYPE, (*symbol).st_value as usize) };
        if kind == FUNCTION || kind == INDIRECT_FUNCTION {
            let (address, is_indirect) = (bias.wrapping_add(value), kind == INDIRECT_FUNCTION);
            functions.push(Definition { number, name, symbol, address, is_indirect });
        }
    }
    let current = functions.iter().filter(|function| !library.is_old_version(function.number));
    let current: BTreeMap<_, _> = current.map(|function| (function.name, function.address)).collect();
    functions.retain(|function| current.get(function.name) == Some(&function.address));
    functions
}

/// The program, or a library that was loaded earlier, may replace a function for the library's own calls too.
fn leave_overridden_alone(library: &Object<'_>, routes: &mut [Route<'_>]) {
    routes.sort_by_key(|route| route.function.name);
    for (_, name, _) in library.earlier().flat_map(|object| object.definitions()) {
        if let Ok(place) = routes.binary_search_by_key(&name, |route| route.function.name) {
            routes[place].from_library = None;
        }
    }
}

/// An address in each table that is changed.
fn table_ends(library: &Object<'_>, routes: &[Route<'_>]) -> impl Iterator<Item = usize> {
    let symbols = routes.first().map(|route| route.function.symbol.addr());
    let relocations = [library.relocations().next(), library.relocations().last()];
    symbols.into_iter().chain(relocations.into_iter().flatten().map(<*mut _>::addr))
}

/// Fills in each place where the library keeps the address of one of its own functions, and has the dynamic linker
/// write elsewhere. So its own calls are not taken for the program's, and cost nothing.
///
/// # Safety
/// The library must not be relocated yet, and its relocations must be writable.
unsafe fn bind_own_calls(library: &Object<'_>, bias: usize, routes: &[Route<'_>], writable: &[Segment]) {
    let targets = routes.iter().filter_map(|route| Some((route.function.number, route.from_library?)));
    let targets: BTreeMap<_, _> = targets.collect();
    for relocation in library.relocations() {
        // SAFETY: the caller's promise.
        let relocation = unsafe { &mut *relocation };
        let place = bias.wrapping_add(relocation.offset);
        if let Some(&target) = targets.get(&relocation.symbol)
            && x86_64::WHOLE_ADDRESS_RELOCATIONS.contains(&relocation.kind)
            && relocation.addend == 0
            && writable.iter().any(|segment| segment.pages.contains(&place))
        {
            // SAFETY: the dynamic linker would write an address there.
            unsafe { with_exposed_provenance_mut::<usize>(place).write_unaligned(target) };
            relocation.offset = ptr::from_ref(&DISCARDED).expose_provenance().wrapping_sub(bias);
        }
    }
}
