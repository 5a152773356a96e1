find_package(Boost 1.74 CONFIG REQUIRED)

lockstep_library(sim)
target_link_libraries(lockstep_sim PUBLIC Boost::headers)
target_compile_definitions(lockstep_sim PUBLIC $<$<BOOL:${LOCKSTEP_CHECKED}>:LOCKSTEP_CHECKED>)
lockstep_check_purity(lockstep_sim EXEMPT src/base/assert.cpp)
