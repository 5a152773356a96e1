add_subdirectory(minimal)
add_subdirectory(outpost)
