include(second_build.cmake)

add_subdirectory(minimal)
add_subdirectory(outpost)
add_subdirectory(desyncs)
if(NOT LOCKSTEP_SIM_ONLY)
    add_subdirectory(box2d)
endif()
