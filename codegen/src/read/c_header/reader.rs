//! One walk over a parsed header.

#![allow(non_upper_case_globals, reason = "libclang's constants are patterns here")]

use super::clang::{Cursor, File, Location, Number, Unit};
use super::files::Inclusion;
use super::macros::{ADDRESS_PROBE, DEFINED_PROBE, Definitions, VALUE_PROBE};
use super::*;
use clang_sys::*;
use std::collections::{HashMap, HashSet};

pub struct Reader<'u> {
    pub header: Header,
    with_comments: bool,
    files: HashMap<File<'u>, usize>,
    pub tagged: HashMap<Cursor<'u>, usize>,
    pub tagged_cursors: Vec<Cursor<'u>>,
    macros: HashMap<String, Cursor<'u>>,
    /// The probes that compiled, by their names.
    probes: HashMap<String, Cursor<'u>>,
}

impl<'u> Reader<'u> {
    pub fn new(with_comments: bool) -> Self {
        Self {
            header: Header::default(),
            with_comments,
            files: HashMap::new(),
            tagged: HashMap::new(),
            tagged_cursors: Vec::new(),
            macros: HashMap::new(),
            probes: HashMap::new(),
        }
    }

    pub fn read(mut self, unit: &'u Unit, definitions: &Definitions) -> Header {
        let errors = unit.errors();
        let failed_lines: HashSet<_> = errors.iter().filter_map(|error| Some(error.location?.line)).collect();
        let mut probe_file = None;
        for cursor in unit.root().children() {
            if cursor.kind() == CXCursor_MacroExpansion {
                continue;
            }
            let Some(location) = cursor.location() else {
                let forced = self.inclusion(cursor);
                self.header.forced.extend(forced);
                continue;
            };
            if probe_file.is_none()
                && !self.files.contains_key(&location.file)
                && location.file.path() == PROBES
            {
                probe_file = Some(location.file);
            }
            if probe_file != Some(location.file) {
                self.declaration(cursor, location);
            } else if cursor.kind() == CXCursor_VarDecl && !failed_lines.contains(&location.line) {
                self.probes.insert(cursor.spelling(), cursor);
            }
        }
        let mut next = self.read_tagged_from(0);
        for (name, definition) in definitions {
            self.read_macro(name, definition);
            next = self.read_tagged_from(next);
        }
        self.header
    }

    /// Reads the content of the tagged types from `next` on, and of those that they lead to. Gives their number.
    fn read_tagged_from(&mut self, mut next: usize) -> usize {
        while let Some(&cursor) = self.tagged_cursors.get(next) {
            match self.header.tagged[next].keyword {
                Keyword::Enum => self.read_enumerators(next, cursor),
                Keyword::Struct | Keyword::Union => self.read_fields(next, cursor),
            }
            next += 1;
        }
        next
    }

    pub fn place(&mut self, location: Location<'u>) -> Place {
        Place { file: self.file(location.file), line: location.line, column: location.column }
    }

    fn file(&mut self, file: File<'u>) -> usize {
        *self.files.entry(file).or_insert_with(|| {
            self.header.files.push(HeaderFile::load(Path::new(&file.path())));
            self.header.files.len() - 1
        })
    }

    pub fn origin(&mut self, cursor: Cursor<'u>) -> Option<Origin> {
        let place = self.place(cursor.location()?);
        let comment = match cursor.kind() {
            _ if !self.with_comments => String::new(),
            CXCursor_MacroDefinition => comments::of_macro(&self.header.files[place.file], place.line),
            _ => comments::plain(&cursor.comment()),
        };
        Some(Origin { place, comment, is_guard: false })
    }

    fn declaration(&mut self, cursor: Cursor<'u>, location: Location<'u>) {
        match cursor.kind() {
            CXCursor_InclusionDirective => {
                let includer = self.file(location.file);
                let Some(mut inclusion) = self.inclusion(cursor) else { return };
                let includer = &mut self.header.files[includer];
                inclusion.is_quoted =
                    includer.line(location.line).contains(&format!("\"{}\"", inclusion.spelling));
                includer.inclusions.push(inclusion);
            }
            CXCursor_MacroDefinition => _ = self.macros.insert(cursor.spelling(), cursor),
            CXCursor_StructDecl | CXCursor_UnionDecl | CXCursor_EnumDecl => _ = self.tagged(cursor),
            CXCursor_TypedefDecl | CXCursor_FunctionDecl | CXCursor_VarDecl => {
                let Some(origin) = self.origin(cursor) else { return };
                match cursor.kind() {
                    CXCursor_TypedefDecl => self.typedef(cursor, origin),
                    _ => self.symbol(cursor, origin),
                }
            }
            _ => {}
        }
    }

    fn inclusion(&mut self, cursor: Cursor<'u>) -> Option<Inclusion> {
        Some(Inclusion {
            file: self.file(cursor.included_file()?),
            spelling: cursor.spelling(),
            is_quoted: false,
        })
    }

    fn typedef(&mut self, cursor: Cursor<'u>, origin: Origin) {
        let name = cursor.spelling();
        if self.header.typedefs.contains_key(&name) {
            return;
        }
        let ty = self.ty(cursor.underlying_type(), Some(cursor));
        if let Type { kind: Kind::Tagged(index), is_const: false, is_volatile: false } = ty {
            self.header.tagged[index].typedefs.push(name.clone());
        }
        self.header.typedefs.insert(name, Typedef { origin, ty, layout: types::layout(cursor.ty()) });
    }

    /// A function or a variable. A later declaration replaces an earlier one, which it can only add to.
    fn symbol(&mut self, cursor: Cursor<'u>, origin: Origin) {
        let name = cursor.spelling();
        let ty = self.ty(cursor.ty(), Some(cursor));
        let label = cursor.children().into_iter().find(|child| child.kind() == CXCursor_AsmLabelAttr);
        let label = label.map(Cursor::spelling).filter(|label| *label != name);
        let is_function = cursor.kind() == CXCursor_FunctionDecl;
        let reason = match (self.header.kind(&ty).clone(), label) {
            (_, Some(label)) => format!("its symbol has another name, `{label}`"),
            _ if is_function && !cursor.is_exported() => {
                "it is a static function, which no library exports".to_owned()
            }
            (Kind::Function(signature), _) => {
                let function =
                    Function { origin, signature: *signature, is_deprecated: cursor.is_deprecated() };
                self.header.functions.insert(name, function);
                return;
            }
            _ if is_function => "it does not have C's calling convention".to_owned(),
            _ if cursor.is_thread_local() => "it is a variable of each thread".to_owned(),
            _ if cursor.is_exported() => {
                self.header.variables.insert(name, Variable { origin, ty });
                return;
            }
            _ => match self.value(cursor, &ty).filter(|_| cursor.ty().canonical().is_const()) {
                Some(value) => {
                    let constant = Constant { origin, ty: ty.unqualified(), value, form: Form::Static };
                    self.header.constants.insert(name, constant);
                    return;
                }
                None => "it is a static variable, and neither a constant number nor constant text".to_owned(),
            },
        };
        self.header.functions.shift_remove(&name);
        self.header.unlinkable.insert(name, Unlinkable { origin, reason });
    }

    /// What `variable` is initialised with, if that is a number or text.
    fn value(&self, variable: Cursor<'u>, ty: &Type) -> Option<Value> {
        match self.header.kind(ty) {
            Kind::Scalar(_) | Kind::Tagged(_) => match variable.evaluate()? {
                Number::Integer(value) => Some(Value::Integer(value)),
                Number::Float(value) => Some(Value::Float(value)),
            },
            Kind::Array(item, _) | Kind::Pointer(item) if item.kind == Kind::Scalar("char") => {
                let literal = initialiser(variable, &[CXCursor_UnexposedExpr, CXCursor_ParenExpr])?;
                (literal.kind() == CXCursor_StringLiteral).then_some(())?;
                macros::unquoted(&literal.spelling()).map(Value::Text)
            }
            _ => None,
        }
    }

    fn read_macro(&mut self, name: &str, definition: &Definition) {
        let Some(&cursor) = self.macros.get(name) else { return };
        let is_defined = self.probes.contains_key(&format!("{DEFINED_PROBE}{name}"));
        // `#define RED RED` only lets the preprocessor see an enumerator.
        if !is_defined || definition.params.is_none() && definition.tokens == [name] {
            return;
        }
        let Some(mut origin) = self.origin(cursor) else { return };
        origin.is_guard =
            is_guard(name, definition, &self.header.files[origin.place.file], origin.place.line);
        let (name, definition) = (name.to_owned(), definition.clone());
        let Some((ty, value)) = self.probed(&name) else {
            self.header.macros.insert(name, Macro { origin, definition });
            return;
        };
        if self.header.constants.get(&name).is_some_and(|enumerator| enumerator.value == value) {
            return;
        }
        let last_line = cursor.last_line().unwrap_or(origin.place.line);
        self.header
            .constants
            .insert(name, Constant { origin, ty, value, form: Form::Define { definition, last_line } });
    }

    fn probed(&mut self, name: &str) -> Option<(Type, Value)> {
        let probe = *self.probes.get(&format!("{VALUE_PROBE}{name}"))?;
        // The probe's own type has lost the typedef that a cast names.
        let ty = self.ty(initialiser(probe, &[])?.ty(), None).unqualified();
        if let Some(value) = self.value(probe, &ty) {
            return Some((ty, value));
        }
        let address = self.probes.get(&format!("{ADDRESS_PROBE}{name}"))?;
        match (self.header.kind(&ty), address.evaluate()?) {
            (Kind::Pointer(_), Number::Integer(address)) => Some((ty, Value::Integer(address))),
            _ => None,
        }
    }
}

/// The expression that initialises `variable`, without the `wrappers` round it.
fn initialiser<'u>(variable: Cursor<'u>, wrappers: &[CXCursorKind]) -> Option<Cursor<'u>> {
    let mut expression = variable.children().into_iter().rfind(|child| child.is_expression())?;
    while wrappers.contains(&expression.kind()) {
        expression = expression.children().pop()?;
    }
    Some(expression)
}

/// Whether the macro only keeps its file from being read twice.
fn is_guard(name: &str, definition: &Definition, file: &HeaderFile, line: u32) -> bool {
    let upper = name.trim_end_matches('_').to_ascii_uppercase();
    let is_named_so = upper.ends_with("_H") || upper.contains("_H_") || upper.contains("INCLUDED");
    let is_plain =
        definition.params.is_none() && (definition.tokens.is_empty() || definition.tokens == ["1"]);
    if !is_plain || !is_named_so && !upper.ends_with(&format!("{}H", file.stem().to_ascii_uppercase())) {
        return false;
    }
    let condition =
        file.lines(1, line).lines().rfind(|text| text.trim_start_matches(['#', ' ', '\t']).starts_with("if"));
    condition.is_some_and(|text| text.contains(name) && (text.contains("ifndef") || text.contains('!')))
}
