find_package(TBB 2021 CONFIG QUIET)
lockstep_optional_part(LOCKSTEP_WITH_TBB "${TBB_FOUND}" "lockstep::threads (--threads)" "oneTBB 2021 or later (libtbb-dev)")
if(NOT wanted)
    return()
endif()

lockstep_library(threads)
target_link_libraries(lockstep_threads PUBLIC lockstep::sim PRIVATE TBB::tbb)
target_compile_definitions(lockstep_threads INTERFACE LOCKSTEP_WITH_THREADS)
