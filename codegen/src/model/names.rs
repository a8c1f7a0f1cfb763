//! Every derived name, so that all outputs agree on them.

use super::{Api, Digits, Function, Item, Member, Table, TypeDef};

/// The table and the trait of the functions that have no class.
pub const NO_CLASS: &str = "Global";

/// The words of a name in any case: `USMFill2D` has `USM`, `Fill` and `2D`.
pub fn words(name: &str) -> Vec<&str> {
    words_with(Digits::Attached, name)
}

fn words_with(digits: Digits, name: &str) -> Vec<&str> {
    let mut words = Vec::new();
    for part in name.split(|c: char| !c.is_ascii_alphanumeric()).filter(|part| !part.is_empty()) {
        let bytes = part.as_bytes();
        let lower = |at: usize| bytes.get(at).is_some_and(u8::is_ascii_lowercase);
        let upper = |at: usize| bytes.get(at).is_some_and(u8::is_ascii_uppercase);
        let digit = |at: usize| bytes[at].is_ascii_digit();
        let mut start = 0;
        for at in 1..bytes.len() {
            let capital = upper(at) && (lower(at - 1) || lower(at + 1));
            let at_digit = match digits {
                // A digit starts a word only with a capital of its own: `Fill2D`, but `Win32Name`.
                Digits::Attached => digit(at) && lower(at - 1) && upper(at + 1) && !lower(at + 2),
                Digits::StartWord => digit(at) && lower(at - 1),
                Digits::EndWord => upper(at) && digit(at - 1),
            };
            if capital || at_digit {
                words.push(&part[start..at]);
                start = at;
            }
        }
        words.push(&part[start..]);
    }
    words
}

/// What follows `start` in `name`, if `name` starts with those whole words, in any case, and has more.
pub(crate) fn without_start<'a>(name: &'a str, start: &str) -> Option<&'a str> {
    let (head, rest) = name.split_at_checked(start.len())?;
    if !head.eq_ignore_ascii_case(start) {
        return None;
    }
    let ends_word = words(name).iter().any(|word| word.as_bytes().as_ptr_range().end == rest.as_ptr());
    let rest = rest.trim_start_matches('_');
    (ends_word && !rest.is_empty()).then_some(rest)
}

/// Whether `written` is `meant` but for its case, or for a letter: two, in a long name.
pub(crate) fn is_slip_for(written: &str, meant: &str) -> bool {
    let allowed = match meant.len() {
        ..4 => 0,
        4..7 => 1,
        _ => 2,
    };
    written != meant
        && written.len().abs_diff(meant.len()) <= allowed
        && strsim::osa_distance(&written.to_ascii_lowercase(), &meant.to_ascii_lowercase()) <= allowed
}

/// Whether `c_name` is so plain that a program may well have it for itself.
pub(crate) fn is_one_word(c_name: &str) -> bool {
    !c_name.contains('_') && words(c_name).len() == 1
}

pub fn snake(name: &str) -> String {
    words(name).join("_").to_ascii_lowercase()
}

pub fn shouting(name: &str) -> String {
    words(name).join("_").to_ascii_uppercase()
}

/// What to use in place of a name that the key `digits` has changed.
pub fn advice(c_name: &str) -> String {
    format!("Use `{c_name}`.")
}

impl Digits {
    /// As [`snake`], with the words parted in this way.
    pub fn snake(self, name: &str) -> String {
        words_with(self, name).join("_").to_ascii_lowercase()
    }

    pub fn shouting(self, name: &str) -> String {
        self.snake(name).to_ascii_uppercase()
    }

    /// `name` in snake case by the default rule, if that differs. What is made from it stays, deprecated.
    pub fn former_snake(self, name: &str) -> Option<String> {
        if self == Self::Attached {
            return None;
        }
        Some(snake(name)).filter(|former| *former != self.snake(name))
    }
}

/// `usm_desc` gives `UsmDesc`.
pub fn pascal(name: &str) -> String {
    let capitalised = |word: &str| word[..1].to_ascii_uppercase() + &word[1..].to_ascii_lowercase();
    words(name).into_iter().map(capitalised).collect()
}

/// `text` with each name for which `replacement` has another replaced. A field, which follows a dot, stays.
pub(crate) fn replace_words(text: &str, replacement: impl Fn(&str) -> Option<String>) -> String {
    let is_separator = |c: char| !c.is_ascii_alphanumeric() && c != '_';
    let mut replaced = String::new();
    for part in text.split_inclusive(is_separator) {
        let word = part.trim_end_matches(is_separator);
        match replacement(word) {
            Some(other) if !replaced.ends_with('.') => replaced.extend([&other, &part[word.len()..]]),
            _ => replaced.push_str(part),
        }
    }
    replaced
}

/// The enumerator that keeps the C enum `c_name` 32 bits wide: `UR_RESULT_FORCE_UINT32`.
pub fn widener_c_name(c_name: &str) -> String {
    format!("{}_FORCE_UINT32", macro_stem(c_name))
}

/// The macro that initialises the tagged struct `c_name`: `UR_USM_DESC_INIT`.
pub fn initialiser_c_name(c_name: &str) -> String {
    format!("{}_INIT", macro_stem(c_name))
}

/// `ur_usm_desc_t` gives `UR_USM_DESC`.
pub(crate) fn macro_stem(c_name: &str) -> String {
    c_name.strip_suffix("_t").unwrap_or(c_name).to_ascii_uppercase()
}

impl Item {
    /// Its name for an output that has no namespaces: `device`, but `zes_device`.
    pub fn qualified_name(&self, api: &Api) -> String {
        self.qualify(api, &self.name)
    }

    pub fn qualify(&self, api: &Api, name: &str) -> String {
        let namespace = &api[self.topic].namespace;
        if *namespace == api.prefix { name.to_owned() } else { format!("{namespace}_{name}") }
    }
}

impl Member {
    /// The plain name of each of `members`, or its whole name in snake case if two would be the same.
    pub fn short_names(members: &[Member]) -> Vec<String> {
        let plain: Vec<_> = members.iter().map(Member::plain_name).collect();
        let short = |(member, name): (&Member, &String)| {
            if plain.iter().filter(|other| *other == name).count() > 1 {
                snake(&member.name)
            } else {
                name.clone()
            }
        };
        members.iter().zip(&plain).map(short).collect()
    }

    /// Its name in snake case, without a prefix that only says "pointer" or "handle":
    /// `phEventWaitList` gives `event_wait_list`.
    pub fn plain_name(&self) -> String {
        match words(&self.name).as_slice() {
            ["h" | "p" | "ph" | "pp" | "pph" | "pfn", rest @ ..]
                if rest.first().is_some_and(|word| word.starts_with(char::is_uppercase)) =>
            {
                rest.join("_").to_ascii_lowercase()
            }
            _ => snake(&self.name),
        }
    }

    /// Its field in the function's parameter block: `phQueue`.
    pub fn params_field(&self) -> String {
        format!("p{}", self.name)
    }
}

impl Function {
    /// The struct that points to each argument: `ur_enqueue_usm_fill_params_t`.
    pub fn params_c_name(&self, api: &Api) -> String {
        format!("{}_{}_params_t", api[self.item.topic].namespace, api.digits.snake(&self.item.name))
    }

    /// The other name of that struct, which is deprecated: see [`Digits::former_snake`].
    pub fn former_params_c_name(&self, api: &Api) -> Option<String> {
        Some(format!(
            "{}_{}_params_t",
            api[self.item.topic].namespace,
            api.digits.former_snake(&self.item.name)?
        ))
    }

    /// The other name of the printer, which is deprecated too.
    pub fn former_printer_c_name(&self, api: &Api) -> Option<String> {
        let former = printer(&api[self.item.topic].namespace, &self.former_params_c_name(api)?);
        (former != self.printer_c_name(api)).then_some(former)
    }

    /// The type of a pointer to it: `ur_pfnEnqueueUSMFill_t`.
    pub fn pointer_c_name(&self, api: &Api) -> String {
        format!("{}_pfn{}_t", api[self.item.topic].namespace, self.item.name)
    }

    /// The function that prints its parameter block: `urPrintEnqueueUsmFillParams`.
    pub fn printer_c_name(&self, api: &Api) -> String {
        printer(&api[self.item.topic].namespace, &self.params_c_name(api))
    }

    /// Its name as a method of its class: `usm_fill`, but `zes_get_properties`.
    pub fn method_name(&self, api: &Api) -> String {
        let name = snake(self.name_in_class());
        self.item.qualify(api, &if name.is_empty() { snake(&self.item.name) } else { name })
    }

    /// Its field in its table: `pfnUSMFill`.
    pub fn slot_name(&self) -> String {
        format!("pfn{}", self.name_in_class())
    }
}

impl TypeDef {
    /// The name of the choice that its union `field` and that one's tag make together.
    pub fn tagged_union_name(&self, api: &Api, field: &Member) -> String {
        format!("{}_{}", self.item.qualified_name(api), field.plain_name())
    }

    /// The function that prints a value of it, for an enum or a struct: `urPrintUsmDesc`.
    pub fn printer_c_name(&self, api: &Api) -> Option<String> {
        (self.as_enum().is_some() || self.as_struct().is_some())
            .then(|| printer(&api[self.item.topic].namespace, &self.item.c_name))
    }
}

/// The printer of the C type `c_name`. An underscore stays before a digit: `urPrintExpDevice_2dBlock`.
fn printer(namespace: &str, c_name: &str) -> String {
    let stem = c_name.strip_prefix(&format!("{namespace}_")).unwrap_or(c_name);
    let words = stem.strip_suffix("_t").unwrap_or(stem).split('_').filter(|word| !word.is_empty());
    let capitalised = |word: &str| match word.split_at(word.ceil_char_boundary(1)) {
        (first, _) if first.as_bytes()[0].is_ascii_digit() => format!("_{word}"),
        (first, rest) => first.to_ascii_uppercase() + rest,
    };
    format!("{namespace}Print{}", words.map(capitalised).collect::<String>())
}

impl Table {
    /// `ur_enqueue_exp_dditable_t`
    pub fn c_name(&self, api: &Api) -> String {
        format!("{}_{}_dditable_t", api.prefix, api.digits.snake(&self.name))
    }

    /// Its other name, which is deprecated: see [`Digits::former_snake`].
    pub fn former_c_name(&self, api: &Api) -> Option<String> {
        Some(format!("{}_{}_dditable_t", api.prefix, api.digits.former_snake(&self.name)?))
    }

    /// `urGetEnqueueExpProcAddrTable`
    pub fn getter_c_name(&self, api: &Api) -> String {
        format!("{}Get{}ProcAddrTable", api.prefix, self.name)
    }

    /// `ur_pfnGetEnqueueExpProcAddrTable_t`
    pub fn getter_pointer_c_name(&self, api: &Api) -> String {
        format!("{}_pfnGet{}ProcAddrTable_t", api.prefix, self.name)
    }
}

impl Api {
    /// The struct of all frozen tables: `ur_dditable_t`.
    pub fn whole_table_c_name(&self) -> String {
        format!("{}_dditable_t", self.prefix)
    }

    /// The function that prints any function's parameter block: `urPrintFunctionParams`.
    pub fn params_printer_c_name(&self) -> String {
        format!("{}PrintFunctionParams", self.prefix)
    }

    /// The one export that our adapters have beyond the table getters: `urTenonHandshake`.
    pub fn handshake_c_name(&self) -> String {
        format!("{}TenonHandshake", self.prefix)
    }

    /// The functions that steer the mock adapter: `urMockSetHook` and so on.
    pub fn mock_c_names(&self) -> [String; 6] {
        ["SetHook", "Fail", "CallCount", "LiveHandles", "NewHandle", "Reset"]
            .map(|name| format!("{}Mock{name}", self.prefix))
    }

    /// Its folder of headers and its CMake package: `unified-runtime`.
    pub fn project_name(&self) -> String {
        let words: Vec<_> =
            self.name.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
        if words.is_empty() { self.prefix.clone() } else { words.join("-").to_ascii_lowercase() }
    }

    /// A generated package: `ur-sys`.
    pub fn package_name(&self, part: &str) -> String {
        format!("{}-{part}", self.prefix)
    }

    /// A generated package as Rust code names it: `ur_sys`.
    pub fn crate_name(&self, part: &str) -> String {
        format!("{}_{part}", self.prefix)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn digits_stay_with_the_word_that_they_belong_to() {
        assert_eq!(shouting("EnqueueUSMFill2D"), "ENQUEUE_USM_FILL_2D");
        assert_eq!(snake("UsmP2PEnablePeerAccessExp"), "usm_p2p_enable_peer_access_exp");
        assert_eq!(snake("Win32Name"), "win32_name");
        assert_eq!(snake("ProgramCreateWithIL"), "program_create_with_il");
        assert_eq!(pascal("exp_device_2d_block"), "ExpDevice2dBlock");
    }
}
