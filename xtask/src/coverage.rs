//! `cargo xtask coverage`

use anyhow::{Context, Result, ensure};
use std::io::Write;
use tenon_codegen::Generator;
use tenon_codegen::coverage::{self, Source};
use tenon_codegen::model::Api;
use tenon_testing::root;

#[derive(clap::Args)]
pub struct Options {
    /// Print this function's method, ready to paste into an adapter.
    function: Option<String>,
    /// Count by topic, in place of a line for each function and query.
    #[arg(long, conflicts_with = "function")]
    summary: bool,
}

pub fn run(options: &Options) -> Result<()> {
    let checked = Generator::new(root().join("spec")).check()?;
    let api = checked.api();
    let text = match &options.function {
        None => tables(api, options.summary)?,
        Some(name) => {
            let function =
                api.adapter_functions().find(|it| [&it.item.c_name, &it.item.name].contains(&name));
            let function = function.with_context(|| format!("adapters have no function `{name}`"))?;
            coverage::signature(api, function).with_context(|| format!("`{name}` needs no method"))?
        }
    };
    // A pager may stop reading.
    let _ = std::io::stdout().write_all(text.as_bytes());
    Ok(())
}

/// Writes the summary to the docs or, with `check`, fails unless it is there.
pub fn publish(api: &Api, check: bool) -> Result<()> {
    let (page, head) = (
        root().join("docs/coverage.md"),
        "# Coverage\n\n`cargo xtask generate` writes this page from the adapters' code.",
    );
    let text = format!("{head}\n\n{}", tables(api, true)?);
    if std::fs::read_to_string(&page).ok().as_ref() != Some(&text) {
        ensure!(!check, "{} is out of date: run `cargo xtask generate`", page.display());
        std::fs::write(page, text)?;
    }
    Ok(())
}

fn tables(api: &Api, is_summary: bool) -> Result<String> {
    let (adapters, mut found) = (root().join("adapters"), Vec::new());
    for entry in adapters.read_dir()? {
        let folder = entry?.path();
        if folder.join("src").is_dir() {
            let source = Source::read(&folder.join("src"), Some(&adapters.join("kit/src")))?;
            found.push((folder.file_name().unwrap_or_default().to_string_lossy().into_owned(), source));
        }
    }
    found.retain(|(_, source)| source.is_adapter());
    found.sort_by(|left, right| left.0.cmp(&right.0));
    let (names, sources): (Vec<_>, Vec<_>) = found.into_iter().unzip();
    let names: Vec<_> = names.iter().map(String::as_str).collect();
    let table = if is_summary { coverage::summary } else { coverage::table };
    let functions = table("Functions", &names, &coverage::functions(api, &sources));
    Ok(format!("{functions}\n{}", table("Queries", &names, &coverage::queries(api, &sources))))
}
