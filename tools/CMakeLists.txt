add_subdirectory(play)
add_subdirectory(viewer/model)
add_subdirectory(replaycli)
