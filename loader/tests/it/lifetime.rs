use crate::support::{run, scenario, stub};

#[test]
fn init_and_teardown_are_counted_and_can_be_repeated() {
    run(&mut scenario("loader", "counted_init"));
}

#[test]
fn a_configuration_is_counted_and_turns_on_only_layers_that_exist() {
    run(&mut scenario("loader", "configuration"));
}

#[test]
fn a_null_handle_is_an_error_with_no_layer_on() {
    run(&mut scenario("loader", "null_handles"));
}

#[test]
fn an_empty_slot_is_unsupported() {
    let folder = tempfile::tempdir().unwrap();
    let stub = stub(folder.path(), "hip", "HIP", "GPU", &[]);
    run(scenario("loader", "empty_slot").env("UR_ADAPTERS_FORCE_LOAD", stub));
}

#[test]
fn getters_check_their_arguments_and_fill_no_more_than_the_table() {
    run(&mut scenario("loader", "getters"));
}

#[test]
fn the_log_is_silent_about_a_sound_start_until_its_variable_sets_a_level() {
    assert_eq!(run(&mut scenario("loader", "devices")).1, "");
    let (_, log) = run(scenario("loader", "devices").env("UR_LOG_LOADER", "level:info"));
    assert!(log.contains("<LOADER>[INFO]: loaded adapter native_cpu from "), "{log}");
    let (_, log) = run(scenario("loader", "devices").env("UR_LOG_LOADER", "level:loud"));
    assert!(log.starts_with("<LOADER>[ERROR]: UR_LOG_LOADER is ignored"), "{log}");
}

#[test]
fn release_and_teardown_need_no_thread_local() {
    let folder = tempfile::tempdir().unwrap();
    for moment in ["as_a_thread_ends", "as_the_process_exits"] {
        for layers in ["", "UR_LAYER_FULL_VALIDATION", "UR_LAYER_FULL_VALIDATION,UR_LAYER_TRACING"] {
            let mut program = scenario("teardown", moment);
            program.env("UR_ENABLE_LAYERS", layers);
            if layers.contains("TRACING") {
                program.env("UR_LOG_TRACING", "level:info").env("UR_TRACE", folder.path().join(moment));
            }
            let (printed, said) = run(&mut program);
            assert_eq!(printed, "released", "{moment} under `{layers}`");
            assert!(
                !said.contains("panicked") && !said.contains("Retained"),
                "{moment} under `{layers}`: {said}"
            );
        }
    }
}
