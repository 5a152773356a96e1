lockstep_tests(formats lockstep::replay)
target_compile_definitions(formats_tests PRIVATE LOCKSTEP_FORMATS_DIR="${CMAKE_CURRENT_SOURCE_DIR}")
