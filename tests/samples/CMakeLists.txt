find_package(nlohmann_json CONFIG REQUIRED)

lockstep_tests(samples lockstep_minimal lockstep_outpost lockstep_frontier lockstep::replay lockstep::present lockstep_test_heap nlohmann_json::nlohmann_json
    $<TARGET_NAME_IF_EXISTS:lockstep_box2d>)
target_compile_definitions(samples_tests PRIVATE
    LOCKSTEP_GOLDEN_DIR="${PROJECT_SOURCE_DIR}/tests/replays"
    LOCKSTEP_SAMPLES_DIR="${PROJECT_SOURCE_DIR}/samples"
    LOCKSTEP_BIN_DIR="${PROJECT_BINARY_DIR}/bin"
    $<$<BOOL:${LOCKSTEP_SECOND_COMPILER}>:LOCKSTEP_SECOND_BUILD_IS_CLANG>)
add_dependencies(samples_tests replaycli floats-sim floats-sim-libm faulty-sim)
if(TARGET jolt-sim-alt)
    target_compile_definitions(samples_tests PRIVATE LOCKSTEP_WITH_JOLT)
    add_dependencies(samples_tests jolt-sim jolt-sim-alt)
endif()
if(TARGET desyncs-sim-alt)
    add_dependencies(samples_tests desyncs-sim-alt)
endif()
if(TARGET box2d-sim-alt)
    add_dependencies(samples_tests box2d-sim box2d-sim-alt)
endif()

add_test(NAME Minimal.RecordsAndVerifies COMMAND minimal)

set(outpost_cases outpost/cases)
if(TARGET lockstep::script)
    list(APPEND outpost_cases outpost/scripted_cases)
endif()
lockstep_add_cases(outpost PATHS ${outpost_cases})
lockstep_add_cases(frontier PATHS ${PROJECT_SOURCE_DIR}/samples/frontier/cases)
