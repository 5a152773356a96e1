lockstep_tests(present_sfml lockstep::present_sfml)
target_compile_definitions(present_sfml_tests PRIVATE LOCKSTEP_REPLAYCLI="$<TARGET_FILE:replaycli>")
add_dependencies(present_sfml_tests replaycli)
