lockstep_sim_binary(walker-sim walker_sim.cpp)
lockstep_configure(walker-sim)
lockstep_sim_binary(orchard-sim orchard_sim.cpp)
lockstep_configure(orchard-sim)

lockstep_tests(suite lockstep::replay)
target_compile_definitions(suite_tests PRIVATE
    LOCKSTEP_BIN_DIR="$<TARGET_FILE_DIR:replaycli>"
    LOCKSTEP_WALKER_CASES="${CMAKE_CURRENT_SOURCE_DIR}/cases")
add_dependencies(suite_tests replaycli walker-sim orchard-sim)

lockstep_add_cases(walker PATHS cases SIM walker-sim)
