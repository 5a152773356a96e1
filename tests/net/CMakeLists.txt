lockstep_tests(net lockstep::net lockstep_minimal lockstep_outpost)
# Tests of bad peers speak the protocol with the library's own parts.
target_include_directories(net_tests PRIVATE ${PROJECT_SOURCE_DIR}/net/src)
