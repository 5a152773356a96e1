lockstep_library(playback)
target_link_libraries(lockstep_playback PUBLIC lockstep::replay)
