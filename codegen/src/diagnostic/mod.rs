//! Faults found in a spec. Every stage adds to one list, so a run reports them all.

mod echoes;
mod report;

pub use report::Report;

use crate::source::Span;

/// The help for a name that is wrong in a way that cannot be seen.
pub(crate) const NO_BREAK_SPACE: &str = "it has a no-break space (U+00A0): type a plain space";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Severity {
    /// Nothing is generated.
    Error,
    /// The output is still correct.
    Warning,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Diagnostic {
    pub severity: Severity,
    /// A stable name for the kind of fault, such as `unknown-type`.
    pub code: &'static str,
    pub message: String,
    pub span: Span,
    /// Other places that take part, such as the first of two clashing names.
    pub related: Vec<(Span, String)>,
    pub help: Option<String>,
}

impl Diagnostic {
    pub fn related(&mut self, span: Span, label: impl Into<String>) -> &mut Self {
        self.related.push((span, label.into()));
        self
    }

    pub fn help(&mut self, help: impl Into<String>) -> &mut Self {
        self.help = Some(help.into());
        self
    }

    /// Offers the candidate closest to `written`, if one is close enough to be a slip.
    pub fn suggest<S: AsRef<str>>(
        &mut self,
        written: &str,
        candidates: impl IntoIterator<Item = S>,
    ) -> &mut Self {
        if written.contains('\u{a0}') {
            return self.help(NO_BREAK_SPACE);
        }
        // It may look just like the name that was meant.
        if let Some(letter) = written.chars().find(|letter| !letter.is_ascii()) {
            let code = u32::from(letter);
            return self
                .help(format!("it has `{}` (U+{code:04X}), which is not ASCII", letter.escape_debug()));
        }
        match closest(written, candidates) {
            Some(name) => self.help(format!("did you mean `{}`?", name.as_ref())),
            None => self,
        }
    }
}

/// The candidate that `written` is most likely a slip for.
pub fn closest<S: AsRef<str>>(written: &str, candidates: impl IntoIterator<Item = S>) -> Option<S> {
    // A comparison takes the product of two lengths, and nobody mistypes a name this long.
    const LONGEST: usize = 128;
    let written = Some(written.to_lowercase()).filter(|written| written.len() <= LONGEST)?;
    let allowed = (written.len() / 3).max(1);
    let distance = |name: &S| strsim::osa_distance(&written, &name.as_ref().to_lowercase());
    candidates
        .into_iter()
        .filter(|name| name.as_ref().len().abs_diff(written.len()) <= allowed)
        .map(|name| (distance(&name), name))
        .filter(|(distance, _)| *distance <= allowed)
        .min_by(|a, b| (a.0, a.1.as_ref()).cmp(&(b.0, b.1.as_ref())))
        .map(|(_, name)| name)
}

#[derive(Debug, Default, Clone)]
pub struct Diagnostics(pub Vec<Diagnostic>);

impl Diagnostics {
    pub fn error(&mut self, code: &'static str, span: Span, message: impl Into<String>) -> &mut Diagnostic {
        self.add(Severity::Error, code, span, message.into())
    }

    pub fn warning(&mut self, code: &'static str, span: Span, message: impl Into<String>) -> &mut Diagnostic {
        self.add(Severity::Warning, code, span, message.into())
    }

    pub fn has_errors(&self) -> bool {
        self.0.iter().any(|diagnostic| diagnostic.severity == Severity::Error)
    }

    fn add(
        &mut self,
        severity: Severity,
        code: &'static str,
        span: Span,
        message: String,
    ) -> &mut Diagnostic {
        self.0.push_mut(Diagnostic { severity, code, message, span, related: Vec::new(), help: None })
    }
}
