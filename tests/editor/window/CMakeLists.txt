if(NOT TARGET lockstep::editor OR NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
    return()
endif()

lockstep_tests(editor lockstep::replay)
target_compile_definitions(editor_tests PRIVATE LOCKSTEP_REPLAYCLI="$<TARGET_FILE:replaycli>"
    LOCKSTEP_OUTPOST_CONTENT="${PROJECT_SOURCE_DIR}/samples/outpost/content")
add_dependencies(editor_tests replaycli)
