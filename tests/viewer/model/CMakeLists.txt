find_package(rapidcheck CONFIG REQUIRED)

lockstep_tests(playback lockstep::playback lockstep_outpost rapidcheck)
target_compile_definitions(playback_tests PRIVATE LOCKSTEP_OUTPOST_SIM="$<TARGET_FILE:outpost-sim>")
add_dependencies(playback_tests outpost-sim)
