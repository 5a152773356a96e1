lockstep_library(play)
target_link_libraries(lockstep_play PUBLIC lockstep::present lockstep::replay)

if(TARGET lockstep::present_sfml)
    add_subdirectory(window)
endif()
