lockstep_sim_binary(faulty-sim faulty_sim.cpp)
lockstep_configure(faulty-sim)

lockstep_tests(serve lockstep::cli lockstep_outpost)
target_compile_definitions(serve_tests PRIVATE
    LOCKSTEP_FAULTY_SIM="$<TARGET_FILE:faulty-sim>"
    LOCKSTEP_OUTPOST_SIM="$<TARGET_FILE:outpost-sim>"
    LOCKSTEP_UNKNOWN_REQUEST="${CMAKE_CURRENT_SOURCE_DIR}/unknown_request.py"
    LOCKSTEP_PYTHON_SERVER="${CMAKE_CURRENT_SOURCE_DIR}/counter.py")
add_dependencies(serve_tests faulty-sim outpost-sim)
