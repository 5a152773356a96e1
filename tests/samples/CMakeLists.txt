lockstep_tests(samples lockstep_minimal lockstep_outpost lockstep::replay lockstep_test_heap)
target_compile_definitions(samples_tests PRIVATE LOCKSTEP_GOLDEN_DIR="${PROJECT_SOURCE_DIR}/tests/replays")

add_test(NAME Minimal.RecordsAndVerifies COMMAND minimal)
