find_package(nlohmann_json CONFIG REQUIRED)

lockstep_tests(cli lockstep::cli lockstep_outpost nlohmann_json::nlohmann_json)
target_sources(cli_tests PRIVATE tool.cpp)
target_compile_definitions(cli_tests PRIVATE LOCKSTEP_REPLAYCLI="$<TARGET_FILE:replaycli>")
target_compile_definitions(cli_tests PRIVATE LOCKSTEP_FAULTY_SIM="$<TARGET_FILE:faulty-sim>")
add_dependencies(cli_tests replaycli faulty-sim)
# The macros of Windows' header must not reach other files.
set_source_files_properties(windows/tool_test.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_include_directories(cli_tests PRIVATE ${PROJECT_SOURCE_DIR}/tools/replaycli/src)
target_link_libraries(cli_tests PRIVATE $<TARGET_NAME_IF_EXISTS:lockstep_net_enet>)
target_compile_definitions(cli_tests PRIVATE
    LOCKSTEP_OUTPOST_CONTENT="${PROJECT_SOURCE_DIR}/samples/outpost/content"
    $<$<TARGET_EXISTS:lockstep::present_sfml>:LOCKSTEP_WITH_SFML>)
