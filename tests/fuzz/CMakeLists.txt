lockstep_sim_binary(vault-sim vault_sim.cpp)
lockstep_configure(vault-sim)

lockstep_tests(fuzz lockstep::cli)
target_sources(fuzz_tests PRIVATE ../cli/tool.cpp)
target_compile_definitions(fuzz_tests PRIVATE LOCKSTEP_VAULT_SIM="$<TARGET_FILE:vault-sim>")
add_dependencies(fuzz_tests vault-sim)
