add_executable(frontier main.cpp)
target_link_libraries(frontier PRIVATE lockstep_frontier lockstep::cli lockstep::play_window)
lockstep_console_program(frontier)
lockstep_configure(frontier)
