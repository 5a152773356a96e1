find_package(TBB 2021 CONFIG QUIET)
if(NOT TBB_FOUND)
    message(STATUS "oneTBB was not found: leaving out lockstep::threads")
    return()
endif()

lockstep_library(threads)
target_link_libraries(lockstep_threads PUBLIC lockstep::sim PRIVATE TBB::tbb)
target_compile_definitions(lockstep_threads INTERFACE LOCKSTEP_WITH_THREADS)
