find_package(fmt CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
find_package(rapidcheck CONFIG REQUIRED)

lockstep_tests(replay lockstep::replay lockstep_test_heap rapidcheck fmt::fmt nlohmann_json::nlohmann_json)
# Tests of the format build and take apart chunks with the library's own parts.
target_include_directories(replay_tests PRIVATE ${PROJECT_SOURCE_DIR}/replay/src)
target_link_libraries(replay_tests PRIVATE PkgConfig::zstd)
