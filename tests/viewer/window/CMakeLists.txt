if(NOT TARGET lockstep::viewer OR NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
    return()
endif()

lockstep_tests(viewer lockstep::replay)
target_compile_definitions(viewer_tests PRIVATE LOCKSTEP_REPLAYCLI="$<TARGET_FILE:replaycli>")
add_dependencies(viewer_tests replaycli)
