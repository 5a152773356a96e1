lockstep_library(play_window)
target_link_libraries(lockstep_play_window PUBLIC lockstep::net lockstep::play PRIVATE lockstep::devices lockstep::present_sfml)
