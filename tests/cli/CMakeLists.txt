lockstep_tests(cli lockstep::cli)
target_sources(cli_tests PRIVATE tool.cpp)
target_compile_definitions(cli_tests PRIVATE
    LOCKSTEP_REPLAYCLI="$<TARGET_FILE:replaycli>"
    LOCKSTEP_SHARED_INPUTS="${PROJECT_SOURCE_DIR}/../shared/inputs")
add_dependencies(cli_tests replaycli)
target_include_directories(cli_tests PRIVATE ${PROJECT_SOURCE_DIR}/tools/replaycli/src)
