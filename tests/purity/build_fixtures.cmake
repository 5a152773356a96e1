# Builds fixtures/ in `folder`, with the options most likely to hide a fault or raise a false alarm.
file(REMOVE_RECURSE "${folder}")
execute_process(
    COMMAND "${CMAKE_COMMAND}" -S "${CMAKE_CURRENT_LIST_DIR}/fixtures" -B "${folder}" -G "${generator}"
            "-DCMAKE_CXX_COMPILER=${compiler}" -DCMAKE_BUILD_TYPE=Release -DCMAKE_UNITY_BUILD=ON
    COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND "${CMAKE_COMMAND}" --build "${folder}" --target clean_rules clean_floats exact_program fast_program
    COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND "${CMAKE_COMMAND}" --build "${folder}" --target faulty_floats
    OUTPUT_VARIABLE float_findings ERROR_VARIABLE float_findings)

# The second attempt shows that a failure is not forgotten.
foreach(attempt 1 2)
    execute_process(COMMAND "${CMAKE_COMMAND}" --build "${folder}" --target faulty_rules
        OUTPUT_FILE "${folder}/faulty.log" ERROR_FILE "${folder}/faulty.log" RESULT_VARIABLE status)
    if(status EQUAL 0)
        message(FATAL_ERROR "faulty_rules was built on attempt ${attempt}")
    endif()
endforeach()
file(APPEND "${folder}/faulty.log" "${float_findings}")
