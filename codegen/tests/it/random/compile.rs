//! Compiles the output of several specs, with one run of Cargo.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use tenon_codegen::emit::{headers::namespaces, rust};
use tenon_codegen::model::{Api, CType, Layout, Layouts, Type, c_text};

pub struct Workspace {
    root: PathBuf,
    packages: Vec<String>,
    failures: String,
}

fn entries(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> = folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths
}

impl Workspace {
    pub fn new() -> Self {
        let root = Path::new(env!("CARGO_TARGET_TMPDIR")).join("random-specs");
        if root.exists() {
            fs::remove_dir_all(&root).unwrap();
        }
        Self { root, packages: Vec::new(), failures: String::new() }
    }

    pub fn folder(&self, seed: u64) -> PathBuf {
        self.root.join(seed.to_string())
    }

    /// Compiles the headers of one spec, and adds its packages.
    pub fn add(&mut self, seed: u64, api: &Api) {
        let generated = self.folder(seed).join("generated");
        for header in entries(&generated.join("include")) {
            if header.extension().is_some_and(|end| end == "h") {
                self.compile_header(&header);
            }
        }
        let source = format!("#include <{0}.hpp>\n#include <{0}.hpp>\n", api.prefix);
        self.failures.extend(crate::cpp::compile("c++", &generated, &source).err());
        let packages = entries(&generated).into_iter().filter(|part| part.join("Cargo.toml").exists());
        self.packages.extend(packages.map(|part| part.display().to_string()));
        self.hold_layouts(seed, api);
        if api.library.is_none() {
            self.add_user(seed, api, "adapter", "pub struct Mine;\npart::export!(Mine {});");
            self.add_user(seed, api, "dispatch", "part::export!();");
        }
    }

    /// Has both compilers check the size and the alignment that the model gives each type.
    fn hold_layouts(&mut self, seed: u64, api: &Api) {
        let (layouts, mut in_rust) = (Layouts::new(api), String::new());
        let mut in_c: String =
            namespaces(api).iter().map(|name| format!("#include <{name}_api.h>\n")).collect();
        for id in api.type_ids() {
            let definition = api.definition(&Type::Named(id)).unwrap_or(&api[id]);
            if definition.spelling.is_internal
                || definition.storage.is_opaque && definition.storage.size.is_none()
            {
                continue;
            }
            let Layout { size, align } = layouts.of(&CType::Named(id));
            let (name, spelt) =
                (rust::ident(&api[id].item.c_name), c_text::declare(api, &CType::Named(id), ""));
            in_c += &format!(
                "_Static_assert(sizeof({spelt}) == {size} && _Alignof({spelt}) == {align}, \"{name}\");\n"
            );
            in_rust += &format!(
                "const _: () = assert!(size_of::<part::{name}>() == {size} && align_of::<part::{name}>() == {align});\n"
            );
        }
        let source = self.folder(seed).join("layouts.c");
        fs::write(&source, in_c).unwrap();
        self.run(
            Command::new("cc")
                .args(["-fsyntax-only", "-w", "-I"])
                .arg(self.folder(seed).join("generated/include"))
                .arg(source),
        );
        self.add_user(seed, api, "sys", &in_rust);
    }

    /// Twice over, and with each initialiser in use.
    fn compile_header(&mut self, header: &Path) {
        let (text, name) = (fs::read_to_string(header).unwrap(), header.display());
        let uses = text.lines().zip(text.lines().skip(1)).filter_map(|(comment, definition)| {
            let ty = comment.strip_prefix("/** Initialises `")?.split('`').next()?;
            let initialiser = definition.split(' ').nth(1)?;
            Some(format!("{ty} use_of_{initialiser} = {initialiser};\n"))
        });
        let source = header.parent().unwrap().join("../../use.c");
        fs::write(&source, format!("#include \"{name}\"\n#include \"{name}\"\n{}", uses.collect::<String>()))
            .unwrap();
        for (compiler, language) in [("cc", ["-xc", "-std=c99"]), ("c++", ["-xc++", "-std=c++17"])] {
            let flags =
                ["-fsyntax-only", "-pedantic", "-Wall", "-Wextra", "-Werror", "-Wno-deprecated-declarations"];
            self.run(Command::new(compiler).args(language).args(flags).arg(&source));
        }
    }

    /// A package that expands the macros of the generated package `part`.
    fn add_user(&mut self, seed: u64, api: &Api, part: &str, code: &str) {
        let (folder, name) = (self.folder(seed).join(format!("{part}-user")), api.package_name(part));
        fs::create_dir_all(folder.join("src")).unwrap();
        let manifest = format!(
            "[package]\nname = \"{name}-user\"\nedition = \"2024\"\n\n[dependencies]\n\
             part = {{ package = \"{name}\", path = \"../generated/{part}\" }}\n"
        );
        fs::write(folder.join("Cargo.toml"), manifest).unwrap();
        fs::write(folder.join("src/lib.rs"), code).unwrap();
        self.packages.push(folder.display().to_string());
    }

    /// What the compilers have said against all that was added.
    pub fn compile(mut self) -> String {
        let codegen = Path::new(env!("CARGO_MANIFEST_DIR"));
        let manifest = format!(
            "[workspace]\nresolver = \"3\"\nmembers = {:?}\n\n[workspace.dependencies]\ntenon-runtime.path = {:?}\n",
            self.packages,
            codegen.join("runtime"),
        );
        fs::write(self.root.join("Cargo.toml"), manifest).unwrap();
        fs::copy(codegen.join("../Cargo.lock"), self.root.join("Cargo.lock")).unwrap();
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args([
            "check",
            "--offline",
            "--quiet",
            "--keep-going",
            "--message-format=short",
            "--target-dir",
        ]);
        self.run(
            cargo
                .arg(self.root.with_extension("target"))
                .env("CARGO_INCREMENTAL", "0")
                .current_dir(&self.root),
        );
        self.failures
    }

    fn run(&mut self, command: &mut Command) {
        let output = command.output().unwrap();
        if !output.status.success() {
            self.failures += &format!("{command:?}\n{}", String::from_utf8_lossy(&output.stderr));
        }
    }
}
