lockstep_tests(authoring lockstep::authoring lockstep_outpost)
target_compile_definitions(authoring_tests PRIVATE "LOCKSTEP_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\"")
