lockstep_library(remote)
target_link_libraries(lockstep_remote PUBLIC lockstep::recording lockstep::serve PRIVATE lockstep::process fmt::fmt)
