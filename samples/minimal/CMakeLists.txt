add_library(lockstep_minimal INTERFACE)
target_include_directories(lockstep_minimal INTERFACE include)
target_link_libraries(lockstep_minimal INTERFACE lockstep::sim)

if(NOT LOCKSTEP_SIM_ONLY)
    add_executable(minimal main.cpp)
    target_link_libraries(minimal PRIVATE lockstep_minimal lockstep::replay)
    lockstep_configure(minimal)
endif()

lockstep_sim_binary(minimal-sim serve.cpp lockstep_minimal)
lockstep_configure(minimal-sim)
