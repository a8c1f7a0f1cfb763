//! The key `conventions`.

use super::report::Report;
use crate::model::{Conventions, Gap, Pattern};
use crate::read::syntax::{ApiFile, Text};

pub fn of(file: &ApiFile, report: &mut Report) -> Conventions {
    let has_library = file.library.is_some();
    let usual = Conventions::usual(has_library);
    let Some(stated) = &file.conventions else { return usual };
    let mut read = |text: &Option<Text>, is_for_values| {
        let text = text.as_ref()?;
        match pattern(text, is_for_values, has_library) {
            Ok(pattern) => Some(pattern),
            Err(cause) => {
                report
                    .error("invalid-pattern", text.span, format!("this is no pattern for names: {cause}"))
                    .help("write one such as `\"{prefix}_{name:snake}_t\"`, in quotes");
                None
            }
        }
    };
    // The usual names of values are made from a type's name that ends with `_t`.
    let enumerator = usual.enumerator.or_else(|| stated.r#type.is_some().then(Pattern::usual_enumerator));
    Conventions {
        function: read(&stated.function, false).unwrap_or(usual.function),
        ty: read(&stated.r#type, false).unwrap_or(usual.ty),
        handle: read(&stated.handle, false).unwrap_or(usual.handle),
        constant: read(&stated.constant, false).unwrap_or(usual.constant),
        enumerator: read(&stated.enumerator, true).or(enumerator),
        variable: read(&stated.variable, false).unwrap_or(usual.variable),
        numbering: stated.numbering.as_ref().map_or(usual.numbering, |numbering| numbering.value),
    }
}

fn pattern(text: &str, is_for_values: bool, has_library: bool) -> Result<Pattern, String> {
    let pattern = Pattern::parse(text)?;
    if !pattern.has(Gap::Name) {
        return Err("it lacks `{name}`".to_owned());
    }
    if pattern.has(Gap::Enum) && !is_for_values {
        return Err("only an enumerator has an `{enum}`".to_owned());
    }
    if !has_library && !text.starts_with("{prefix") {
        return Err("without a `library`, it must start with `{prefix}`".to_owned());
    }
    Ok(pattern)
}
