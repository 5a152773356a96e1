find_package(SFML 2.5 CONFIG REQUIRED COMPONENTS window system)

lockstep_library(devices)
target_link_libraries(lockstep_devices PUBLIC lockstep::present sfml-window)
