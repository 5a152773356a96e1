add_subdirectory(replaycli)
