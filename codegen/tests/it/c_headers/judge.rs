//! Whether a generated header declares what the real one does, as gcc judges. None of `verify`'s code takes part.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use tenon_codegen::model::{Api, CType, Layouts, Member, TypeDef, c_text};

/// Gives each arithmetic type a number.
const KIND: &str = "#define KIND(x) _Generic((x), _Bool: 1, char: 2, signed char: 3, unsigned char: 4, short: 5, \
    unsigned short: 6, int: 7, unsigned: 8, long: 9, unsigned long: 10, long long: 11, unsigned long long: 12, \
    float: 13, double: 14, long double: 15, char *: 16, const char *: 16, default: 0)\n";

pub struct Judge<'a> {
    pub api: &'a Api,
    pub real: &'a Path,
    pub generated: PathBuf,
    /// The real header's own files are at or below these.
    pub own: &'a [&'a Path],
    pub scratch: PathBuf,
    /// The names in `left-out.txt`.
    pub left_out: BTreeSet<String>,
}

impl Judge<'_> {
    pub fn assert_alike(&self) {
        self.has_every_name();
        self.bears_the_real_declarations();
        let facts = self.facts();
        let [real, generated] =
            [self.real, &self.generated].map(|header| self.gcc(header, &facts, &["-S", "-O1"]));
        let mut label = "";
        for (real, generated) in real.lines().zip(generated.lines()) {
            label = if real.starts_with("fact_") { real } else { label };
            assert_eq!(real, generated, "in {label}");
        }
        assert_eq!(real.len(), generated.len());
    }

    /// What gcc makes of `code` after `header`.
    fn gcc(&self, header: &Path, code: &str, options: &[&str]) -> String {
        let source = self.scratch.join("judged.c");
        fs::write(&source, format!("#include \"{}\"\n{code}", header.display())).unwrap();
        let output = Command::new("gcc").args(options).args(["-w", "-o", "-"]).arg(&source).output().unwrap();
        assert!(output.status.success(), "{}: {}", header.display(), String::from_utf8_lossy(&output.stderr));
        String::from_utf8_lossy(&output.stdout).into_owned()
    }

    fn is_own(&self, path: &str) -> bool {
        self.own.iter().any(|own| Path::new(path).starts_with(own))
    }

    /// The real header's own lines, preprocessed but with its `#define`s.
    fn real_code(&self) -> String {
        let (mut code, mut is_own) = (String::new(), false);
        for line in self.gcc(self.real, "", &["-E", "-dD"]).lines() {
            match line.strip_prefix("# ").and_then(|marker| marker.split('"').nth(1)) {
                Some(path) => is_own = self.is_own(path),
                None if is_own => code.extend([line, "\n"]),
                None => {}
            }
        }
        code
    }

    /// Every word that starts with the prefix, but for include guards and what is undefined again.
    fn has_every_name(&self) {
        let (real, generated) = (self.real_code(), self.gcc(&self.generated, "", &["-E", "-dD"]));
        let undefined: BTreeSet<_> = real.lines().filter_map(|line| line.strip_prefix("#undef ")).collect();
        let declared = words(&generated);
        let mut wanted = words(&real);
        wanted.retain(|word| word.trim_start_matches('_').to_lowercase().starts_with(&self.api.prefix));
        assert!(wanted.len() >= self.api.functions.len());
        wanted.retain(|word| !word.trim_end_matches('_').ends_with("_H") && !undefined.contains(word));
        let missing: Vec<_> =
            wanted.difference(&declared).filter(|word| !self.left_out.contains(**word)).collect();
        assert!(missing.is_empty(), "{missing:?}");
    }

    /// C lets a function, a variable or a typedef be declared again only with the same type.
    fn bears_the_real_declarations(&self) {
        let real = self.real_code();
        let lines: Vec<_> = real.lines().filter(|line| !line.trim_start().starts_with('#')).collect();
        let (mut again, mut statement, mut depth) = (String::new(), String::new(), 0);
        for c in lines.join("\n").chars() {
            statement.push(c);
            depth += i32::from(c == '{') - i32::from(c == '}');
            let is_static = statement.trim_start().starts_with("static");
            if depth == 0 && (c == ';' || c == '}' && is_static) {
                if !statement.contains('{') && !is_static {
                    again += &statement;
                }
                statement.clear();
            }
        }
        assert!(again.matches('(').count() >= self.api.functions.len());
        self.gcc(&self.generated, &again, &["-fsyntax-only"]);
    }

    /// C that makes data of every size, offset, value and constant's type.
    fn facts(&self) -> String {
        let api = self.api;
        let (mut code, layouts) = (KIND.to_owned(), Layouts::new(api));
        let values = api.types.iter().filter(|it| !it.spelling.is_internal).filter_map(TypeDef::as_enum);
        let enumerators = values.flat_map(|enumeration| &enumeration.values).map(|value| &value.item);
        for name in api.constants.iter().map(|it| &it.item).chain(enumerators).map(|item| &item.c_name) {
            writeln!(
                code,
                "const __typeof__({name}) fact_{name} = {name}; const int fact_kind_{name} = KIND({name});"
            )
            .unwrap();
        }
        for id in api.type_ids().filter(|&id| !api[id].spelling.is_internal) {
            let definition = &api[id];
            let Some(ty) = definition.spelling.typedef.clone().or_else(|| c_text::tagged(definition)) else {
                continue;
            };
            let is_sized = layouts.of(&CType::Named(id)).size > 0;
            if !is_sized || definition.spelling.is_function {
                continue;
            }
            let label = format!("fact_type_{}", definition.item.c_name);
            writeln!(code, "const long {label}[] = {{sizeof({ty}), _Alignof({ty})}};").unwrap();
            self.field_facts(&ty, &label, "", definition.fields(), &mut code);
        }
        code
    }

    fn field_facts(&self, ty: &str, label: &str, path: &str, fields: &[Member], code: &mut String) {
        for field in fields {
            let name = format!("{path}{}", c_text::member_name(field));
            let label = format!("{label}__{}", field.name);
            let in_place = self
                .api
                .definition(&field.ty)
                .filter(|it| !it.fields().is_empty() && it.spelling.typedef.is_none());
            if let Some(record) = in_place.filter(|it| it.spelling.tag.is_none() && !field.is_indirect()) {
                let path = if field.is_anonymous { name } else { name + "." };
                self.field_facts(ty, &label, &path, record.fields(), code);
            } else if field.is_anonymous {
                continue;
            } else if field.bits.is_some() {
                writeln!(code, "const {ty} {label} = {{.{name} = -1}};").unwrap();
            } else {
                let declared = c_text::declare_exact(self.api, &field.exact_type(), "(*)");
                writeln!(code, "const long {label} = __builtin_offsetof({ty}, {name});").unwrap();
                writeln!(
                    code,
                    "_Static_assert(_Generic(&(({ty} *)0)->{name}, {declared}: 1, default: 0), \"{label}\");"
                )
                .unwrap();
            }
        }
    }
}

fn words(code: &str) -> BTreeSet<&str> {
    code.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').collect()
}
