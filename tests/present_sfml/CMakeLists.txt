lockstep_tests(present_sfml lockstep::present_sfml)
target_compile_definitions(present_sfml_tests PRIVATE LOCKSTEP_REPLAYCLI="$<TARGET_FILE:replaycli>")
add_dependencies(present_sfml_tests replaycli)

if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
    # Selenium is a package of the system's Python.
    add_test(NAME Pages.InChromium
             COMMAND xvfb-run -a /usr/bin/python3 ${CMAKE_CURRENT_SOURCE_DIR}/pages_test.py $<TARGET_FILE:replaycli>)
    set_tests_properties(Pages.InChromium PROPERTIES ENVIRONMENT LSAN_OPTIONS=detect_leaks=0)
endif()
