lockstep_library(testing)
target_include_directories(lockstep_testing PRIVATE ../diagnose/src)
target_link_libraries(lockstep_testing PUBLIC lockstep::diagnose PRIVATE fmt::fmt)
