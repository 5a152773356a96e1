lockstep_library(play)
target_link_libraries(lockstep_play PUBLIC lockstep::present lockstep::replay)

if(LOCKSTEP_WITH_SFML)
    add_subdirectory(window)
endif()
