//! What must be known of a header as a whole before any one declaration is converted: its handles, the functions
//! that release them, and its result codes.

use super::groups::{self, Anchor, Group};
use super::naming::Samples;
use super::words;
use crate::read::c_header::{Header, Keyword, Kind, Signature, Type};
use indexmap::IndexMap;
use std::collections::{HashMap, HashSet};

/// A type that can only be pointed to.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Opaque<'h> {
    /// An index into [`Header::tagged`].
    Struct(usize),
    /// `typedef void CURL;`
    Void(&'h str),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Handle<'h> {
    Typedef(&'h str),
    /// C writes the pointer out: `sqlite3 *`.
    To(Opaque<'h>),
}

pub struct Survey<'h> {
    header: &'h Header,
    pub groups: Vec<Group<'h>>,
    /// The index in `groups` of each constant that is in one.
    pub group_of: HashMap<&'h str, usize>,
    pub results: Option<Results<'h>>,
    /// The handle that a pointer to each opaque type is.
    pub handles: IndexMap<Opaque<'h>, Handle<'h>>,
    pub handle_typedefs: HashSet<&'h str>,
    /// How often each struct is named.
    mentions: HashMap<usize, usize>,
    used_by_value: HashSet<usize>,
    /// No type of the spec can have one of these as its name in C or Rust.
    pub param_names: HashSet<&'h str>,
}

pub struct Results<'h> {
    /// An index into [`Survey::groups`].
    pub group: usize,
    pub success: &'h str,
    /// The type that only result codes have. A plain `int` could be anything.
    pub ty: Option<Kind>,
}

impl<'h> Survey<'h> {
    pub fn of(header: &'h Header) -> Self {
        let groups = groups::find(header);
        let values = groups
            .iter()
            .enumerate()
            .flat_map(|(index, it)| it.values.iter().map(move |name| (*name, index)));
        let mut survey = Self {
            header,
            group_of: values.collect(),
            results: find_results(header, &groups),
            groups,
            handles: IndexMap::new(),
            handle_typedefs: HashSet::new(),
            mentions: HashMap::new(),
            used_by_value: HashSet::new(),
            param_names: HashSet::new(),
        };
        survey.count_uses();
        survey.find_handles();
        survey
    }

    fn count_uses(&mut self) {
        let header = self.header;
        for typedef in header.typedefs.values() {
            walk(&typedef.ty, false, &mut |ty, is_value| self.count_use(ty, is_value));
        }
        header.functions.values().for_each(|function| self.add_param_names(&function.signature));
        for ty in used_types(header, false) {
            walk(ty, true, &mut |ty, is_value| self.count_use(ty, is_value));
        }
    }

    fn count_use(&mut self, ty: &'h Type, is_value: bool) {
        if let Kind::Function(signature) = &ty.kind {
            self.add_param_names(signature);
        }
        if let Kind::Tagged(index) = ty.kind {
            *self.mentions.entry(index).or_default() += 1;
        }
        if is_value && let Kind::Tagged(index) = self.header.kind(ty) {
            self.used_by_value.insert(*index);
        }
    }

    fn add_param_names(&mut self, signature: &'h Signature) {
        self.param_names.extend(
            signature.params.iter().filter_map(|param| Some(param.name.as_ref()?.trim_start_matches('_'))),
        );
    }

    fn find_handles(&mut self) {
        let header = self.header;
        for (name, typedef) in &header.typedefs {
            let Kind::Pointer(to) = &typedef.ty.kind else { continue };
            if let Some(opaque) =
                self.opaque(to).filter(|_| typedef.ty.qualifiers().is_empty() && !to.is_volatile)
            {
                self.handle_typedefs.insert(name);
                if !to.is_const {
                    self.handles.entry(opaque).or_insert(Handle::Typedef(name));
                }
            } else if to.kind == Kind::Void && self.is_used_as_object(name) {
                self.handle_typedefs.insert(name);
            }
        }
        let own_typedefs = header.typedefs.values().filter(|it| header.is_own(&it.origin)).map(|it| &it.ty);
        for ty in used_types(header, true).chain(own_typedefs) {
            walk(ty, true, &mut |ty, _| {
                if let Kind::Pointer(to) = &ty.kind
                    && let Some(opaque) = self.opaque(to)
                {
                    self.handles.entry(opaque).or_insert(Handle::To(opaque));
                }
            });
        }
    }

    /// Whether the typedef `name` of `void *` is an object that functions make and act on, and not any memory.
    fn is_used_as_object(&self, name: &str) -> bool {
        let is_it = |ty: &Type| matches!(&ty.kind, Kind::Typedef(other) if other == name);
        let signatures = || self.header.functions.values().map(|function| &function.signature);
        let is_given = signatures().any(|signature| {
            let is_output = |ty: &Type| matches!(&ty.kind, Kind::Pointer(to) if is_it(to));
            is_it(&signature.returns) || signature.params.iter().any(|param| is_output(&param.ty))
        });
        let is_taken = signatures().any(|signature| signature.params.iter().any(|param| is_it(&param.ty)));
        is_given && is_taken && !is_any_memory(name)
    }

    /// What `ty` is, if a pointer to it is a handle.
    pub fn opaque(&self, ty: &'h Type) -> Option<Opaque<'h>> {
        match &ty.kind {
            Kind::Tagged(index) if self.is_opaque(*index) => Some(Opaque::Struct(*index)),
            Kind::Typedef(name) => {
                let (name, typedef) = self.header.typedefs.get_key_value(name)?;
                match typedef.ty.kind {
                    Kind::Void if is_any_memory(name) || typedef.ty.is_const => None,
                    Kind::Void => Some(Opaque::Void(name)),
                    _ => self.opaque(&typedef.ty),
                }
            }
            _ => None,
        }
    }

    /// A struct that is not defined; or another library's private one, such as `FILE`.
    pub fn is_opaque(&self, index: usize) -> bool {
        let tagged = &self.header.tagged[index];
        let is_foreign = tagged.origin.as_ref().is_none_or(|origin| !self.header.is_own(origin));
        let is_private = is_foreign && tagged.tag.as_ref().is_some_and(|tag| tag.starts_with('_'));
        tagged.keyword != Keyword::Enum
            && (tagged.layout.is_none() || is_private && !self.used_by_value.contains(&index))
    }

    /// The handle whose typedef is all that names this struct, so that the spec needs no item for it.
    pub fn sole_handle(&self, index: usize) -> Option<&'h str> {
        let Some(&Handle::Typedef(name)) = self.handles.get(&Opaque::Struct(index)) else { return None };
        let tagged = &self.header.tagged[index];
        (self.mentions.get(&index) == Some(&1)
            && tagged.typedefs.is_empty()
            && tagged.tag.is_some()
            && tagged.keyword == Keyword::Struct)
            .then_some(name)
    }

    /// The handle that `ty` is.
    pub fn handle(&self, ty: &'h Type) -> Option<Handle<'h>> {
        match &ty.kind {
            Kind::Typedef(name) if self.handle_typedefs.contains(name.as_str()) => {
                Some(Handle::Typedef(name))
            }
            Kind::Typedef(name) => self.handle(&self.header.typedefs[name].ty),
            Kind::Pointer(to) => self.handles.get(&self.opaque(to)?).copied(),
            _ => None,
        }
    }

    pub fn samples(&self) -> Samples<'h> {
        let header = self.header;
        let mut samples = Samples::default();
        for (name, _) in header.functions.iter().filter(|(_, it)| header.is_own(&it.origin)) {
            samples.functions.push(name);
        }
        for (name, _) in header.variables.iter().filter(|(_, it)| header.is_own(&it.origin)) {
            samples.variables.push(name);
        }
        // The convention for handles goes to the commoner kind: those with a typedef, or those without.
        let written_out = self.handles.values().filter(|handle| matches!(handle, Handle::To(_))).count();
        for (name, _) in header.typedefs.iter().filter(|(_, it)| header.is_own(&it.origin)) {
            let is_handle =
                self.handle_typedefs.contains(name.as_str()) && self.handle_typedefs.len() >= written_out;
            if is_handle { &mut samples.handles } else { &mut samples.types }.push(name);
        }
        let constants = header.constants.iter().map(|(name, it)| (name, &it.origin));
        for (name, origin) in constants.chain(header.macros.iter().map(|(name, it)| (name, &it.origin))) {
            // A macro in small letters stands for a function, and says nothing of how constants are named.
            let is_function = name.starts_with(char::is_lowercase) && header.macros.contains_key(name);
            if header.is_own(origin) && !self.group_of.contains_key(name.as_str()) && !is_function {
                samples.constants.push(name);
            }
        }
        for group in &self.groups {
            let typedef = match group.anchor {
                Anchor::Enum(index) => header.tagged[index].typedef().map(String::as_str),
                Anchor::Typedef(name) => Some(name),
                Anchor::None => None,
            };
            if let Some(typedef) = typedef.filter(|name| header.is_own(&header.typedefs[*name].origin)) {
                samples.enums.push((typedef, group.values.clone()));
            }
        }
        samples
    }
}

fn is_any_memory(typedef: &str) -> bool {
    words::contains(typedef, &["void", "ptr", "pointer", "data", "addr", "buf"])
}

/// The types of functions, variables and fields: the API's, or all.
fn used_types(header: &Header, only_own: bool) -> impl Iterator<Item = &Type> {
    let is_wanted = move |origin| !only_own || header.is_own(origin);
    let signatures =
        header.functions.values().filter(move |it| is_wanted(&it.origin)).map(|it| &it.signature);
    let of_functions = signatures.flat_map(|it| it.params.iter().map(|param| &param.ty).chain([&it.returns]));
    let variables = header.variables.values().filter(move |it| is_wanted(&it.origin)).map(|it| &it.ty);
    let records = header.tagged.iter().filter(move |it| it.origin.as_ref().is_some_and(is_wanted));
    of_functions.chain(variables).chain(records.flat_map(|it| &it.fields).map(|field| &field.ty))
}

/// Visits `ty` and the types that it is made of, each with whether it is used by value.
fn walk<'t>(ty: &'t Type, is_value: bool, visit: &mut dyn FnMut(&'t Type, bool)) {
    visit(ty, is_value);
    match &ty.kind {
        Kind::Pointer(to) => walk(to, false, visit),
        Kind::Array(item, _) => walk(item, true, visit),
        Kind::Function(signature) => {
            walk(&signature.returns, true, visit);
            signature.params.iter().for_each(|param| walk(&param.ty, true, visit));
        }
        _ => {}
    }
}

/// The enum with a value for success that the most functions return; or else the macros that start with one.
fn find_results<'h>(header: &'h Header, groups: &[Group<'h>]) -> Option<Results<'h>> {
    let own = header.functions.values().filter(|function| header.is_own(&function.origin));
    let returned: Vec<_> = own.map(|function| &function.signature.returns).collect();
    let mut best: Option<(usize, Results)> = None;
    for (index, group) in groups.iter().enumerate().filter(|(_, group)| !group.is_flags) {
        let Some(success) = groups::success(header, &group.values) else { continue };
        let (ty, count) = match group.anchor {
            Anchor::Enum(tagged) => {
                let ty = Kind::Tagged(tagged);
                let count = returned.iter().filter(|it| *header.kind(it) == ty).count();
                (Some(ty), count)
            }
            Anchor::Typedef(name) => {
                let ty = Kind::Typedef(name.to_owned());
                let count = returned.iter().filter(|it| it.kind == ty).count();
                (Some(ty), count)
            }
            Anchor::None => {
                let signed = returned.iter().filter(|it| *header.kind(it) == Kind::Scalar("int"));
                let typedefs = signed
                    .filter_map(|it| if let Kind::Typedef(name) = &it.kind { Some(name) } else { None });
                match words::most_frequent(typedefs).filter(|(_, count)| count * 2 > returned.len()) {
                    Some((name, count)) => (Some(Kind::Typedef(name.clone())), count),
                    None => (None, 1),
                }
            }
        };
        // An enum that few functions return is more likely an answer, unless it is named as a result.
        let name = ty.as_ref().map(|kind| header.declare(&Type::plain(kind.clone()), "")).unwrap_or_default();
        let is_likely = match ty {
            Some(_) => {
                count * 5 >= returned.len()
                    || words::contains(&name, &["res", "status", "err", "code", "ret"])
            }
            None => {
                returned.iter().filter(|it| *header.kind(it) == Kind::Scalar("int")).count() * 5
                    >= returned.len()
            }
        };
        if is_likely && count > best.as_ref().map_or(0, |(most, _)| *most) {
            best = Some((count, Results { group: index, success, ty }));
        }
    }
    best.map(|(_, results)| results)
}
