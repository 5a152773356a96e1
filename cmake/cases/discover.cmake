# The part of lockstep_add_cases that CTest runs.
cmake_policy(VERSION 3.22)

# Adds a test for each file that `tool` lists for `paths`, which are relative to `folder`. An emulator may come before the tool.
function(lockstep_discover_cases name tool sim folder paths options)
    if(sim MATCHES "\\.exe$")
        list(APPEND options --exec "\"${sim}\"")
    elseif(NOT sim STREQUAL "")
        string(REPLACE "'" "'\\''" sim "${sim}")
        list(APPEND options --exec "exec '${sim}'")
    endif()
    execute_process(COMMAND ${tool} test --list --json -- ${paths} WORKING_DIRECTORY "${folder}"
                    OUTPUT_VARIABLE lines RESULT_VARIABLE status ERROR_QUIET)
    if(NOT status EQUAL 0)
        # An unbuilt tool, a missing path or an empty folder must not look like a pass. This test fails with the cause.
        add_test("${name}.list" ${tool} test --list -- ${paths})
        set_tests_properties("${name}.list" PROPERTIES WORKING_DIRECTORY "${folder}" LABELS "${name}")
        return()
    endif()
    # No CMake list is made of the lines, since a file's name may hold brackets and semicolons.
    while(lines MATCHES "^([^\n]+)\n(.*)$")
        set(lines "${CMAKE_MATCH_2}")
        string(JSON file GET "${CMAKE_MATCH_1}" file)
        add_test("${name}.${file}" ${tool} test --jobs 1 ${options} -- "${file}")
        set_tests_properties("${name}.${file}" PROPERTIES WORKING_DIRECTORY "${folder}" LABELS "${name}")
    endwhile()
endfunction()
