find_package(nlohmann_json CONFIG REQUIRED)

lockstep_tests(cli lockstep::cli nlohmann_json::nlohmann_json)
target_sources(cli_tests PRIVATE tool.cpp)
target_compile_definitions(cli_tests PRIVATE LOCKSTEP_REPLAYCLI="$<TARGET_FILE:replaycli>")
add_dependencies(cli_tests replaycli)
target_include_directories(cli_tests PRIVATE ${PROJECT_SOURCE_DIR}/tools/replaycli/src)
target_link_libraries(cli_tests PRIVATE $<TARGET_NAME_IF_EXISTS:lockstep_net_enet>)
target_compile_definitions(cli_tests PRIVATE
    LOCKSTEP_OUTPOST_CONTENT="${PROJECT_SOURCE_DIR}/samples/outpost/content"
    $<$<BOOL:${LOCKSTEP_WITH_SFML}>:LOCKSTEP_WITH_SFML>)
