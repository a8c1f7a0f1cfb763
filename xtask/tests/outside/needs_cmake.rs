//! C and C++ projects, against a release tree that has been moved.

use crate::reader::Reader;
use std::process::Command;
use tenon_testing::{output, stage};

/// Both paths to the headers, the list of functions, which must all link, and an initialiser.
const EVERYTHING: &str = r#"
#define UR_NO_DEPRECATION_WARNINGS
#include <unified-runtime/ur_api.h>
#include <ur_api.h>
#include <stdio.h>

void (*functions[])(void) = {
#define _UR_API(name) (void (*)(void))name,
#include <ur_api_funcs.def>
};

int main(void) {
  ur_usm_desc_t desc = UR_USM_DESC_INIT;
  printf("tagged %d\n", desc.stype == UR_STRUCTURE_TYPE_USM_DESC && !desc.pNext && !desc.align);
  return urLoaderInit(0, NULL) || urLoaderTearDown();
}
"#;

const BOTH_LANGUAGES: &str = "
cmake_minimum_required(VERSION 3.16)
project(everything C CXX)
find_package(unified-runtime 99 QUIET)
if(unified-runtime_FOUND)
  message(FATAL_ERROR \"a version from the future is accepted\")
endif()
find_package(unified-runtime 0.12 REQUIRED)
add_compile_options(-pedantic -Wall -Wextra -Werror)
link_libraries(unified-runtime::ur_loader)
add_executable(c main.c)
add_executable(cpp main.cpp)
";

/// A reader whose `$TREE` is a copy of a tree, in their own folder.
fn reader() -> Reader {
    let tree = stage(&["ur-loader", "ur-adapter-native-cpu", "ur-adapter-mock", "ur-conformance"]);
    let mut reader = Reader::new();
    output(Command::new("cp").arg("-a").arg(&tree.dir).arg(reader.folder().join("moved"))).unwrap();
    reader.export("TREE=$PWD/moved");
    reader
}

fn assert_loads_the_moved_loader(reader: &Reader, program: &str) {
    let moved = reader.folder().canonicalize().unwrap().join("moved/lib");
    reader.expect(&format!("ldd {program}"), &format!("\tlibur_loader.so.0 => {}...", moved.display()));
}

#[test]
#[ignore = "needs CMake and pkg-config"]
fn the_manuals_program_builds_both_ways() {
    let mut reader = reader();
    reader.follow("docs/c.md", str::to_owned, |_, _| false);
    assert_loads_the_moved_loader(&reader, "platforms");
    assert_loads_the_moved_loader(&reader, "build/platforms");
}

#[test]
#[ignore = "needs CMake and pkg-config"]
fn the_manuals_cpp_program_builds_with_the_installed_wrapper() {
    reader().follow("docs/cpp.md", str::to_owned, |_, _| false);
}

#[test]
#[ignore = "needs CMake and pkg-config"]
fn every_header_path_and_function_resolves_from_both_languages() {
    let mut reader = reader();
    reader.write("main.c", EVERYTHING);
    reader.write("main.cpp", EVERYTHING);
    reader.write("CMakeLists.txt", BOTH_LANGUAGES);
    reader.expect("cmake -B build -DCMAKE_PREFIX_PATH=$TREE && cmake --build build", "");
    reader.export("PKG_CONFIG_PATH=$TREE/lib/pkgconfig");
    reader.expect("c++ main.cpp -o cpp $(pkg-config --cflags --libs libur_loader) -Wl,-rpath,$TREE/lib", "");
    for program in ["build/c", "build/cpp", "./cpp"] {
        reader.expect(program, "tagged 1");
        assert_loads_the_moved_loader(&reader, program);
    }
}
