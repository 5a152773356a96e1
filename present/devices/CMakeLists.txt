lockstep_find_sfml()

lockstep_library(devices)
target_link_libraries(lockstep_devices PUBLIC lockstep::present ${sfml_window})
