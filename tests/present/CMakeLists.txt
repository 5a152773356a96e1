lockstep_tests(present lockstep::present)
target_compile_definitions(present_tests PRIVATE LOCKSTEP_SAMPLES_DIR="${PROJECT_SOURCE_DIR}/samples")
