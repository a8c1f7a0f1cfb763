//! A driver that is missing, broken or old.

use crate::{driver, on_cuda, scenario, tree};
use tempfile::{TempDir, tempdir};
use tenon_testing::output;

fn listing(driver: &TempDir) -> String {
    let listed = on_cuda(tree().bin("urinfo")).env("LD_LIBRARY_PATH", driver.path()).output().unwrap();
    String::from_utf8(listed.stdout).unwrap()
}

#[test]
fn a_driver_that_cannot_be_loaded_is_the_reason_for_no_platform() {
    // An empty file hides a real driver too.
    let folder = tempdir().unwrap();
    std::fs::write(folder.path().join("libcuda.so.1"), "").unwrap();
    let listed = listing(&folder);
    assert!(listed.contains("the NVIDIA driver cannot be loaded: "), "{listed}");
}

#[test]
fn a_driver_that_cannot_start_says_why() {
    let listed = listing(&driver("old_driver.c", &["-DBROKEN"]));
    assert!(listed.contains("CUDA_ERROR_SYSTEM_DRIVER_MISMATCH"), "{listed}");
}

#[test]
fn an_old_driver_loses_only_what_it_lacks() {
    let driver = driver("old_driver.c", &[]);
    assert!(listing(&driver).starts_with("[cuda:0] gpu: Old GPU"), "{}", listing(&driver));
    let printed =
        output(scenario("only_the_newer_launch_is_missing").env("LD_LIBRARY_PATH", driver.path())).unwrap();
    let (launch, error) = printed.split_once('\n').unwrap();
    assert_eq!(launch, "1 group of 32, last argument 7");
    assert!(error.contains("CUDA_ERROR_OUT_OF_MEMORY") && error.contains("the driver's own text"), "{error}");
}
