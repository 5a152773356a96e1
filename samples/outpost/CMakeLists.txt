lockstep_library(outpost)
target_link_libraries(lockstep_outpost PUBLIC lockstep::sim)
lockstep_check_purity(lockstep_outpost)
