//! The software driver runs its kernels on Intel's OpenCL runtime.

mod needs_level_zero {
    use crate::tree;
    use std::path::{Path, PathBuf};
    use std::process::Command;
    use std::sync::LazyLock;
    use tenon_testing::{cache, oneapi, output, over_software_driver, root};

    #[derive(Clone, Copy)]
    enum Loader {
        Debian,
        Current,
    }

    fn over_driver(program: impl AsRef<Path>, loader: Loader, settings: &str) -> Command {
        let mut command = over_software_driver(&tree(), program.as_ref(), settings);
        command.env("ZE_ENABLE_VALIDATION_LAYER", "1").env("ZE_ENABLE_PARAMETER_VALIDATION", "1");
        if let Loader::Current = loader {
            command.env("LD_LIBRARY_PATH", cache().join("level-zero/lib"));
        }
        command
    }

    /// What it prints. It must succeed, with no complaint from the driver and nothing leaked.
    fn clean(command: &mut Command) -> String {
        let report = tempfile::NamedTempFile::new().unwrap();
        let printed = output(command.env("ZE_SOFTWARE_DRIVER_REPORT", report.path())).unwrap();
        assert_eq!(std::fs::read_to_string(report).unwrap(), "");
        printed
    }

    fn scenario(name: &str) -> String {
        static PROGRAM: LazyLock<PathBuf> = LazyLock::new(|| {
            let program = tree().bin("level-zero-scenarios");
            tree()
                .compile_scenarios(&root().join("adapters/level-zero/tests/c/scenarios.c"), &program)
                .unwrap();
            program
        });
        let kernels = root().join("adapters/conformance/kernels/built");
        clean(over_driver(&*PROGRAM, Loader::Current, "").arg(name).current_dir(kernels))
    }

    fn conforms(loader: Loader, settings: &str, filters: &[&str]) {
        let mut suite = over_driver(tree().bin("ur-conformance"), loader, settings);
        assert!(clean(suite.args(["--timeout", "120"]).args(filters)).contains(" passed, 0 failed"));
    }

    #[test]
    #[ignore = "needs oneAPI and Level Zero's loaders"]
    fn it_conforms_under_an_old_loader() {
        conforms(Loader::Debian, "seed=1", &[]);
    }

    #[test]
    #[ignore = "needs oneAPI and Level Zero's loaders"]
    fn it_conforms_under_a_current_loader() {
        conforms(Loader::Current, "seed=2", &[]);
    }

    #[test]
    #[ignore = "needs oneAPI and Level Zero's loaders"]
    fn it_conforms_on_two_devices_with_parts() {
        conforms(Loader::Current, "seed=3,devices=2,subdevices=2", &["platform::", "order::", "native::"]);
    }

    #[test]
    #[ignore = "needs oneAPI and Level Zero's loaders"]
    fn a_steady_launch_is_one_append_and_the_argument_that_changed() {
        let counts = scenario("steady_launches");
        assert!(counts.starts_with("2 1 1 0 "), "{counts}");
    }

    macro_rules! scenarios {
        ($($name:ident)*) => {$(
            #[test]
            #[ignore = "needs oneAPI and Level Zero's loaders"]
            fn $name() {
                scenario(stringify!($name));
            }
        )*};
    }

    scenarios! {
        an_offset_is_read_only_as_far_as_it_goes
        a_recycled_event_has_its_own_exact_time
        a_lost_device_is_reported
        exhaustion_empties_the_cache_and_then_is_an_error
        any_refusal_leaks_nothing
    }

    #[test]
    #[ignore = "needs oneAPI and Level Zero's loaders"]
    fn no_driver_is_the_reason_for_no_platform() {
        let mut urinfo = over_driver(tree().bin("urinfo"), Loader::Debian, "devices=0");
        let listed = String::from_utf8(urinfo.output().unwrap().stdout).unwrap();
        assert!(listed.contains("no Level Zero driver has a device"), "{listed}");
    }

    #[test]
    #[ignore = "needs oneAPI and Level Zero's loaders"]
    fn dpnp_passes_its_own_tests() {
        let python = |arguments: &[&str]| {
            let mut python = over_driver(oneapi("2026.2.1").join("bin/python"), Loader::Current, "delay=1");
            python.env("UR_ADAPTERS_FORCE_LOAD", tree().library("ur_adapter_level_zero"));
            output(python.env("ONEAPI_DEVICE_SELECTOR", "level_zero:*").args(arguments)).unwrap()
        };
        assert!(
            python(&["-c", "import dpctl; print(dpctl.SyclDevice().filter_string)"])
                .starts_with("level_zero:")
        );
        let tests = [
            "-m",
            "pytest",
            "-q",
            "-p",
            "no:cacheprovider",
            "--pyargs",
            "dpnp.tests.test_sort",
            "-k",
            "TestSort and axis",
        ];
        assert!(python(&tests).contains(" passed"));
    }
}
