include(second_build.cmake)

add_subdirectory(minimal)
add_subdirectory(outpost)
add_subdirectory(desyncs)
add_subdirectory(box2d)
