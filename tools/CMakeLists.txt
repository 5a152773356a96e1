add_compile_options(${LOCKSTEP_TOOL_OPTIMISATION})

add_subdirectory(play)
add_subdirectory(viewer/model)
add_subdirectory(gui)
add_subdirectory(viewer/window)
add_subdirectory(editor/model)
add_subdirectory(editor/window)
add_subdirectory(replaycli)
