lockstep_library(platform)
target_link_libraries(lockstep_platform PUBLIC lockstep::sim)
if(NOT EMSCRIPTEN)
    find_package(Threads REQUIRED)
    target_link_libraries(lockstep_platform PRIVATE Threads::Threads)
endif()

# A served simulation needs no files, and some of its targets have none.
if(LOCKSTEP_SIM_ONLY)
    set_source_files_properties(src/file.cpp src/worker_pool.cpp PROPERTIES HEADER_FILE_ONLY ON)
    return()
endif()

add_subdirectory(process)
add_subdirectory(threads)
