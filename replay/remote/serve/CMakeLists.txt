lockstep_library(serve)
target_link_libraries(lockstep_serve PUBLIC lockstep::sim PRIVATE lockstep::platform)
