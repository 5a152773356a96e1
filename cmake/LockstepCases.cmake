# Makes cases and replays into CTest tests. See docs/reference/test-runner.md.
include_guard(GLOBAL)

# lockstep_add_cases(NAME PATHS path... [SIM target] [TOOL target] [CONTENT folder] [OPTIONS word...])
#
# Adds a test NAME.FILE, with the label NAME, for each case and replay in the paths. They are listed whenever CTest
# runs, so a new file needs no new configuration. SIM is a program that serves the game. TOOL is one that calls
# `lockstep::cli::run`, and replaycli by default. OPTIONS go to its `test` command.
function(lockstep_add_cases name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "SIM;TOOL;CONTENT" "PATHS;OPTIONS")
    if(arg_UNPARSED_ARGUMENTS OR arg_KEYWORDS_MISSING_VALUES OR NOT arg_PATHS)
        message(FATAL_ERROR "Usage: lockstep_add_cases(NAME PATHS path... [SIM target] [TOOL target] "
                            "[CONTENT folder] [OPTIONS word...])")
    endif()
    if(NOT arg_TOOL)
        set(arg_TOOL lockstep::replaycli)
    endif()
    add_custom_target(${name}_programs ALL)
    add_dependencies(${name}_programs ${arg_TOOL} ${arg_SIM})

    if(arg_CONTENT)
        list(APPEND arg_OPTIONS --content "${arg_CONTENT}")
    endif()
    if(NOT "--failures" IN_LIST arg_OPTIONS)
        list(APPEND arg_OPTIONS --failures "${CMAKE_CURRENT_BINARY_DIR}/${name}-failures")
    endif()
    set(sim "")
    if(arg_SIM)
        set(sim "$<TARGET_FILE:${arg_SIM}>")
    endif()
    set(tool ${CMAKE_CROSSCOMPILING_EMULATOR} "$<TARGET_FILE:${arg_TOOL}>")

    set(stem "${CMAKE_CURRENT_BINARY_DIR}/${name}_cases")
    get_property(multi_config GLOBAL PROPERTY GENERATOR_IS_MULTI_CONFIG)
    if(multi_config)
        set(script "${stem}-$<CONFIG>.cmake")
        file(WRITE "${stem}.cmake" "include(\"${stem}-\${CTEST_CONFIGURATION_TYPE}.cmake\")\n")
    else()
        set(script "${stem}.cmake")
    endif()
    file(GENERATE OUTPUT "${script}" CONTENT "\
include([==[${CMAKE_CURRENT_FUNCTION_LIST_DIR}/cases/discover.cmake]==])
lockstep_discover_cases([==[${name}]==] [==[${tool}]==] [==[${sim}]==]
    [==[${CMAKE_CURRENT_SOURCE_DIR}]==] [==[${arg_PATHS}]==] [==[${arg_OPTIONS}]==])
")
    set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES "${stem}.cmake")
endfunction()
