lockstep_library(authoring)
target_link_libraries(lockstep_authoring PUBLIC lockstep::replay)
