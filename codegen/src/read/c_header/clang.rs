//! A safe view of the part of libclang that the reader uses. All of its `unsafe` is here.
//!
//! Two facts make the calls sound. A [`Unit`] exists only once libclang is loaded on its thread, which it cannot
//! leave. A [`Cursor`], a [`Ty`] or a [`File`] borrows the unit that it came from, and libclang answers any question
//! about one of the wrong kind with an invalid value.

#![allow(non_upper_case_globals, reason = "libclang's constants are patterns here")]

use clang_sys::*;
use std::ffi::{CStr, CString, c_void};
use std::hash::{Hash, Hasher};
use std::marker::PhantomData;
use std::ptr;

/// Calls libclang with values of a live unit.
macro_rules! ask {
    ($function:ident($($argument:expr),*)) => {{
        // SAFETY: see the top of this file.
        unsafe { $function($($argument),*) }
    }};
}

/// Loads libclang for this thread, or says why it cannot.
pub fn load() -> Result<(), String> {
    if !is_loaded() {
        clang_sys::load()?;
    }
    // The newest of the functions that are called here or by bindgen.
    if clang_Cursor_isAnonymousRecordDecl::is_loaded() {
        Ok(())
    } else {
        Err("the libclang that was found is older than version 9".to_owned())
    }
}

/// One parsed source file, with all that it includes.
pub struct Unit {
    index: CXIndex,
    unit: CXTranslationUnit,
}

/// An error of the compiler's.
pub struct Fault<'u> {
    pub message: String,
    pub location: Option<Location<'u>>,
}

#[derive(Clone, Copy)]
pub struct Location<'u> {
    pub file: File<'u>,
    pub line: u32,
    pub column: u32,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct File<'u>(CXFile, PhantomData<&'u Unit>);

#[derive(Clone, Copy)]
pub struct Cursor<'u>(CXCursor, PhantomData<&'u Unit>);

#[derive(Clone, Copy)]
pub struct Ty<'u>(CXType, PhantomData<&'u Unit>);

pub enum Number {
    Integer(i128),
    Float(f64),
}

impl Unit {
    /// Parses `text` as if it were the file `name`. `None` if libclang refuses the arguments.
    pub fn parse(name: &str, text: &str, arguments: &[String]) -> Option<Self> {
        load().ok()?;
        let name = CString::new(name).ok()?;
        let arguments: Vec<_> =
            arguments.iter().map(|it| CString::new(it.as_str()).ok()).collect::<Option<_>>()?;
        let pointers: Vec<_> = arguments.iter().map(|argument| argument.as_ptr()).collect();
        let mut source = CXUnsavedFile {
            Filename: name.as_ptr(),
            Contents: text.as_ptr().cast(),
            Length: text.len() as _,
        };
        let mut parsed = Self { index: ask!(clang_createIndex(0, 0)), unit: ptr::null_mut() };
        // SAFETY: the strings outlive the call, which copies what it keeps, and the counts are those of the arrays.
        parsed.unit = unsafe {
            clang_parseTranslationUnit(
                parsed.index,
                name.as_ptr(),
                pointers.as_ptr(),
                pointers.len() as _,
                &raw mut source,
                1,
                CXTranslationUnit_DetailedPreprocessingRecord | CXTranslationUnit_SkipFunctionBodies,
            )
        };
        (!parsed.unit.is_null()).then_some(parsed)
    }

    pub fn root(&self) -> Cursor<'_> {
        Cursor(ask!(clang_getTranslationUnitCursor(self.unit)), PhantomData)
    }

    pub fn errors(&self) -> Vec<Fault<'_>> {
        let mut errors = Vec::new();
        for index in 0..ask!(clang_getNumDiagnostics(self.unit)) {
            let diagnostic = ask!(clang_getDiagnostic(self.unit, index));
            if ask!(clang_getDiagnosticSeverity(diagnostic)) >= CXDiagnostic_Error {
                errors.push(Fault {
                    message: text(ask!(clang_getDiagnosticSpelling(diagnostic))),
                    location: location(ask!(clang_getDiagnosticLocation(diagnostic))),
                });
            }
            ask!(clang_disposeDiagnostic(diagnostic));
        }
        errors
    }
}

impl Drop for Unit {
    fn drop(&mut self) {
        // Both take a null, and nothing borrows the unit any more.
        ask!(clang_disposeTranslationUnit(self.unit));
        ask!(clang_disposeIndex(self.index));
    }
}

impl File<'_> {
    pub fn path(self) -> String {
        text(ask!(clang_getFileName(self.0)))
    }
}

impl<'u> Cursor<'u> {
    fn other(cursor: CXCursor) -> Option<Self> {
        (ask!(clang_Cursor_isNull(cursor)) == 0).then_some(Self(cursor, PhantomData))
    }

    pub fn kind(self) -> CXCursorKind {
        self.0.kind
    }

    pub fn spelling(self) -> String {
        text(ask!(clang_getCursorSpelling(self.0)))
    }

    /// Where it is written, or where the macro that makes it is used. `None` for what the compiler itself defines.
    pub fn location(self) -> Option<Location<'u>> {
        location(ask!(clang_getCursorLocation(self.0)))
    }

    pub fn last_line(self) -> Option<u32> {
        let extent = ask!(clang_getCursorExtent(self.0));
        location(ask!(clang_getRangeEnd(extent))).map(|end| end.line)
    }

    pub fn ty(self) -> Ty<'u> {
        Ty(ask!(clang_getCursorType(self.0)), PhantomData)
    }

    pub fn children(self) -> Vec<Self> {
        extern "C" fn visit(child: CXCursor, _parent: CXCursor, list: CXClientData) -> CXChildVisitResult {
            push(list, child);
            CXChildVisit_Continue
        }
        collect(|list| _ = ask!(clang_visitChildren(self.0, visit, list)))
    }

    /// The same cursor for every declaration of one thing.
    pub fn canonical(self) -> Self {
        Self(ask!(clang_getCanonicalCursor(self.0)), PhantomData)
    }

    pub fn definition(self) -> Option<Self> {
        Self::other(ask!(clang_getCursorDefinition(self.0)))
    }

    pub fn is_expression(self) -> bool {
        ask!(clang_isExpression(self.kind())) != 0
    }

    pub fn is_exported(self) -> bool {
        ask!(clang_getCursorLinkage(self.0)) == CXLinkage_External
    }

    pub fn is_thread_local(self) -> bool {
        ask!(clang_getCursorTLSKind(self.0)) != CXTLS_None
    }

    pub fn is_deprecated(self) -> bool {
        ask!(clang_getCursorAvailability(self.0)) == CXAvailability_Deprecated
    }

    pub fn comment(self) -> String {
        text(ask!(clang_Cursor_getRawCommentText(self.0)))
    }

    pub fn included_file(self) -> Option<File<'u>> {
        let file = ask!(clang_getIncludedFile(self.0));
        (!file.is_null()).then_some(File(file, PhantomData))
    }

    /// What a typedef names.
    pub fn underlying_type(self) -> Ty<'u> {
        Ty(ask!(clang_getTypedefDeclUnderlyingType(self.0)), PhantomData)
    }

    /// The integer type of an enum.
    pub fn integer_type(self) -> Ty<'u> {
        Ty(ask!(clang_getEnumDeclIntegerType(self.0)), PhantomData)
    }

    pub fn enumerator_value(self, is_signed: bool) -> i128 {
        if is_signed {
            ask!(clang_getEnumConstantDeclValue(self.0)).into()
        } else {
            ask!(clang_getEnumConstantDeclUnsignedValue(self.0)).into()
        }
    }

    /// A field's offset in bits.
    pub fn offset(self) -> Option<u64> {
        ask!(clang_Cursor_getOffsetOfField(self.0)).try_into().ok()
    }

    pub fn bit_width(self) -> Option<u32> {
        ask!(clang_getFieldDeclBitWidth(self.0)).try_into().ok()
    }

    /// The value of a variable's initialiser, if it is a number.
    pub fn evaluate(self) -> Option<Number> {
        let result = ask!(clang_Cursor_Evaluate(self.0));
        if result.is_null() {
            return None;
        }
        let number = match ask!(clang_EvalResult_getKind(result)) {
            CXEval_Int if ask!(clang_EvalResult_isUnsignedInt(result)) != 0 => {
                Some(Number::Integer(ask!(clang_EvalResult_getAsUnsigned(result)).into()))
            }
            CXEval_Int => Some(Number::Integer(ask!(clang_EvalResult_getAsLongLong(result)).into())),
            CXEval_Float => Some(Number::Float(ask!(clang_EvalResult_getAsDouble(result)))),
            _ => None,
        };
        ask!(clang_EvalResult_dispose(result));
        number
    }
}

impl PartialEq for Cursor<'_> {
    fn eq(&self, other: &Self) -> bool {
        ask!(clang_equalCursors(self.0, other.0)) != 0
    }
}

impl Eq for Cursor<'_> {}

impl Hash for Cursor<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        ask!(clang_hashCursor(self.0)).hash(state);
    }
}

impl<'u> Ty<'u> {
    pub fn kind(self) -> CXTypeKind {
        self.0.kind
    }

    pub fn spelling(self) -> String {
        text(ask!(clang_getTypeSpelling(self.0)))
    }

    pub fn is_const(self) -> bool {
        ask!(clang_isConstQualifiedType(self.0)) != 0
    }

    pub fn is_volatile(self) -> bool {
        ask!(clang_isVolatileQualifiedType(self.0)) != 0
    }

    pub fn canonical(self) -> Self {
        Self(ask!(clang_getCanonicalType(self.0)), PhantomData)
    }

    pub fn declaration(self) -> Cursor<'u> {
        Cursor(ask!(clang_getTypeDeclaration(self.0)), PhantomData)
    }

    /// What `struct x` names.
    pub fn named(self) -> Self {
        Self(ask!(clang_Type_getNamedType(self.0)), PhantomData)
    }

    pub fn pointee(self) -> Self {
        Self(ask!(clang_getPointeeType(self.0)), PhantomData)
    }

    /// The type of the items of an array or a vector.
    pub fn item(self) -> Self {
        Self(ask!(clang_getElementType(self.0)), PhantomData)
    }

    pub fn length(self) -> Option<u64> {
        ask!(clang_getNumElements(self.0)).try_into().ok()
    }

    pub fn size(self) -> Option<u64> {
        ask!(clang_Type_getSizeOf(self.0)).try_into().ok()
    }

    pub fn align(self) -> Option<u64> {
        ask!(clang_Type_getAlignOf(self.0)).try_into().ok()
    }

    pub fn result(self) -> Self {
        Self(ask!(clang_getResultType(self.0)), PhantomData)
    }

    pub fn parameters(self) -> Vec<Self> {
        let count = ask!(clang_getNumArgTypes(self.0)).try_into().unwrap_or(0);
        (0..count).map(|index| Self(ask!(clang_getArgType(self.0, index)), PhantomData)).collect()
    }

    pub fn is_variadic(self) -> bool {
        ask!(clang_isFunctionTypeVariadic(self.0)) != 0
    }

    pub fn has_c_convention(self) -> bool {
        matches!(ask!(clang_getFunctionTypeCallingConv(self.0)), CXCallingConv_C | CXCallingConv_X86_64SysV)
    }

    /// The fields of a struct or a union, those without a name too.
    pub fn fields(self) -> Vec<Cursor<'u>> {
        extern "C" fn visit(field: CXCursor, list: CXClientData) -> CXVisitorResult {
            push(list, field);
            CXVisit_Continue
        }
        collect(|list| _ = ask!(clang_Type_visitFields(self.0, visit, list)))
    }
}

/// The cursors that `visit` gives to [`push`].
fn collect<'u>(visit: impl FnOnce(*mut c_void)) -> Vec<Cursor<'u>> {
    let mut list: Vec<CXCursor> = Vec::new();
    visit((&raw mut list).cast());
    list.into_iter().map(|cursor| Cursor(cursor, PhantomData)).collect()
}

fn push(list: *mut c_void, cursor: CXCursor) {
    // SAFETY: `list` is the vector of `collect`, which does not touch it until the visit has ended.
    unsafe { &mut *list.cast::<Vec<CXCursor>>() }.push(cursor);
}

fn location<'u>(location: CXSourceLocation) -> Option<Location<'u>> {
    let (mut file, mut line, mut column) = (ptr::null_mut(), 0, 0);
    ask!(clang_getExpansionLocation(
        location,
        &raw mut file,
        &raw mut line,
        &raw mut column,
        ptr::null_mut()
    ));
    (!file.is_null()).then_some(Location { file: File(file, PhantomData), line, column })
}

/// Takes over a string that libclang has just given.
fn text(string: CXString) -> String {
    let characters = ask!(clang_getCString(string));
    let mut text = String::new();
    if !characters.is_null() {
        // SAFETY: they end with a NUL, and last until the string is disposed of.
        text = unsafe { CStr::from_ptr(characters) }.to_string_lossy().into_owned();
    }
    ask!(clang_disposeString(string));
    text
}
